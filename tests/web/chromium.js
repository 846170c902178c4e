// Chromium, through the DevTools protocol. firefox.js has the same functions.

/** The settings that hold for a whole browser: none, as each context has its own. */
export const launchSettings = () => ({});

export async function launch(executablePath) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ],
  });
}

export const newPage = (context) => context.newPage();

/** Puts a finger down on the first point, draws it through the others, and lifts it. */
export async function touch(page, [first, ...others]) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', first);
  for (const point of others) await send('touchMove', point);
  await send('touchEnd');
  await session.detach();
}
