// An unpatched Firefox, through WebDriver BiDi. chromium.js has the same functions.

const NO_NETWORK = { 'network.dns.disabled': true, 'network.proxy.type': 0 };

/** The preferences that stand for a context's settings, where BiDi has no command for them. */
export function launchSettings({ colorScheme, reducedMotion, hasTouch }) {
  const [COARSE, FINE_AND_HOVERING] = [1, 6];
  return {
    'layout.css.prefers-color-scheme.content-override': colorScheme === 'dark' ? 0 : 1,
    'ui.prefersReducedMotion': reducedMotion === 'reduce' ? 1 : 0,
    'ui.primaryPointerCapabilities': hasTouch ? COARSE : FINE_AND_HOVERING,
    'ui.allPointerCapabilities': hasTouch ? COARSE : FINE_AND_HOVERING,
    'ui.useOverlayScrollbars': 1,
    'dom.w3c_touch_events.enabled': hasTouch ? 1 : 0,
  };
}

export async function launch(executablePath, preferences) {
  const { firefox } = await import('playwright-core');
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath,
    firefoxUserPrefs: { ...NO_NETWORK, ...preferences },
    // Without this, a release of Firefox ignores the preference that stops it fetching settings.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
}

/** Playwright's own BiDi side of a page. This is private to it, so its version is pinned. */
const bidiPage = (page) => page._connection.toImpl(page).delegate;

/** Runs in the page. Centres an element unless it is all in view, as Chromium's driver does. */
function scrollIfNeeded(element) {
  const before = element.getBoundingClientRect();
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const after = element.getBoundingClientRect();
  if (before.x !== after.x || before.y !== after.y)
    element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  return element.isConnected ? 'done' : 'error:notconnected';
}

/** Makes a page, and mends what Playwright does differently over BiDi. */
export async function newPage(context) {
  const page = await context.newPage();
  const bidi = bidiPage(page);
  // tap() would silently do nothing.
  bidi.rawTouchscreen.tap = (_, x, y) => touch(page, [{ x, y }]);
  // fill() would press a key for each character, where Chromium inserts the text whole.
  bidi.rawKeyboard.sendText = (_, text) =>
    page.evaluate((whole) => document.execCommand('insertText', false, whole), text);
  // click() would always scroll, which spoils any test of what is on the screen.
  bidi.scrollRectIntoViewIfNeeded = (handle) => handle.evaluate(scrollIfNeeded);
  // screenshot() would add a style sheet, which the page's policy refuses.
  bidi.shouldToggleStyleSheetToSyncAnimations = () => false;
  return page;
}

/** Puts a finger down on the first point, draws it through the others, and lifts it. */
export async function touch(page, points) {
  const [first, ...others] = points.map(({ x, y }) => ({ type: 'pointerMove', x, y }));
  const actions = [
    first,
    { type: 'pointerDown', button: 0 },
    ...others,
    { type: 'pointerUp', button: 0 },
  ];
  const session = bidiPage(page)._session;
  await session.send('input.performActions', {
    context: session.sessionId,
    actions: [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions }],
  });
}
