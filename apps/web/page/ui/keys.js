// The keyboard.

import { attempt } from './messages.js';

/** @param {EventTarget | null} target */
function takesKeys(target) {
  const fields = 'textarea, select, input:not([type=checkbox], [type=file]), .scrolls';
  return target instanceof Element && target.matches(fields);
}

/**
 * Gives keys an action while `owner` is on screen, unless they are being typed into a field.
 * @param {HTMLElement} owner
 * @param {string[]} keys In lower case, with "ctrl+" in front for Control or Command.
 * @param {() => unknown} action
 */
export function onKey(owner, keys, action) {
  addEventListener('keydown', (event) => {
    const name = (event.ctrlKey || event.metaKey ? 'ctrl+' : '') + event.key?.toLowerCase();
    if (!keys.includes(name) || event.altKey || takesKeys(event.target)) return;
    if (owner.closest('[hidden]')) return;
    event.preventDefault();
    attempt(action);
  });
}

/**
 * Lets the arrow keys move the focus among items that are laid out in rows.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} items
 * @param {number} rowLength
 */
export function moveFocus(event, items, rowLength) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rowLength, ArrowDown: rowLength }[
    event.key
  ];
  if (step === undefined) return;
  event.preventDefault();
  const here = items.indexOf(/** @type {HTMLElement} */ (event.target));
  items[here < 0 ? 0 : here + step]?.focus();
}
