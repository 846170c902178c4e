// Keeps the keyboard's focus on something that can be seen.

const isShown = (/** @type {Element} */ part) => part.getClientRects().length > 0;

/** Gives the focus to the board of the open dialog or view, or else to its first control. */
export function focusOnScreen() {
  const within =
    document.querySelector('dialog[open]') ?? document.querySelector('.view:not([hidden])');
  const [first] = ['.board', 'button'].flatMap((selector) =>
    [...(within?.querySelectorAll(selector) ?? [])].filter(
      (part) => part instanceof HTMLElement && part.tabIndex === 0 && isShown(part),
    ),
  );
  /** @type {HTMLElement | undefined} */ (first)?.focus({ preventScroll: true });
}

/** A key often takes away the very control that it was pressed on. */
export function keepFocusOnScreen() {
  let hadFocus = false;
  addEventListener('keydown', ({ target }) => (hadFocus = target !== document.body), true);
  const check = () => {
    const { activeElement, body } = document;
    if (!activeElement || activeElement === body || !isShown(activeElement)) focusOnScreen();
  };
  addEventListener('keyup', () => hadFocus && setTimeout(check));
  addEventListener('hashchange', () => hadFocus && setTimeout(check));
}
