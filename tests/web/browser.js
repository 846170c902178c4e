// Opens the built page in Chromium, from its file, and fails on any error that it logs.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

export const inRepository = (path) => new URL(`../../${path}`, import.meta.url);

export const require = createRequire(import.meta.url);
export const PAGE = inRepository('build/web/index.html');
export const COMMAND = process.env.FIFTEEN_COMMAND ?? fileURLToPath(inRepository('build/fifteen'));
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export function launch() {
  const found = execFileSync(fileURLToPath(inRepository('scripts/find-browser')), {
    encoding: 'utf8',
  });
  return require('playwright-core').chromium.launch({
    executablePath: found.trim(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}

/** Runs the native command, as an independent source of answers. */
export function native(...args) {
  return execFileSync(COMMAND, args, { encoding: 'utf8' });
}

/** Loads the page afresh, at this fragment. */
export async function visit(page, fragment) {
  await page.goto('about:blank');
  await page.goto(`${PAGE}#${fragment}`);
  await page.waitForSelector('.view:not([hidden])');
}

/** Follows a link without loading the page again. */
export function follow(page, fragment) {
  return page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
}

/** Runs `use` on a page with empty storage and no network. */
export async function withPage(browser, fragment, use, options = {}) {
  const context = await browser.newContext({ offline: true, reducedMotion: 'reduce', ...options });
  const problems = [];
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => problems.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('request', (request) => /^http/.test(request.url()) && problems.push(request.url()));
    await visit(page, fragment);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}
