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

/**
 * Over BiDi, Playwright's tap() silently does nothing, its fill() presses a key at a time, and its
 * screenshot() adds a style sheet that the page's policy refuses. This mends all three.
 */
export async function newPage(context) {
  const page = await context.newPage();
  const bidi = bidiPage(page);
  bidi.rawTouchscreen.tap = (_, x, y) => touch(page, [{ x, y }]);
  bidi.rawKeyboard.sendText = (_, text) =>
    page.evaluate((whole) => document.execCommand('insertText', false, whole), text);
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
