// Opens the built page from its file, in the browser that $FIFTEEN_BROWSER names.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import * as chromium from './chromium.js';
import * as firefox from './firefox.js';

export const inRepository = (path) => new URL(`../../${path}`, import.meta.url);

export const require = createRequire(import.meta.url);
export const PAGE = inRepository('build/web/index.html');
export const COMMAND = process.env.FIFTEEN_COMMAND ?? fileURLToPath(inRepository('build/fifteen'));
export const BROWSER = process.env.FIFTEEN_BROWSER ?? 'chromium';
export const driver = { chromium, firefox }[BROWSER];
assert.ok(driver, 'FIFTEEN_BROWSER must be chromium or firefox');

/** A page's settings, unless it is given others. */
const USUAL = { colorScheme: 'light', reducedMotion: 'reduce', offline: true };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 740, height: 340 } };

/** Pages can share a browser if this is the same for their settings. */
export const launchSettings = (settings) => driver.launchSettings({ ...USUAL, ...settings });

/** Starts a browser for pages of these settings. */
export function launch(settings) {
  const finder = fileURLToPath(inRepository('scripts/find-browser'));
  const path = execFileSync(finder, [BROWSER], { encoding: 'utf8' }).trim();
  return driver.launch(path, launchSettings(settings));
}

/** Runs the native command, as an independent source of answers. */
export function native(...args) {
  return execFileSync(COMMAND, args, { encoding: 'utf8' });
}

/**
 * Runs in a page that is about to be left, and stops it saving as it goes. An init script would not
 * do: if one touches storage, Chromium now and then keeps nothing that the page stores afterwards.
 */
function replaceStorage(values) {
  localStorage.clear();
  sessionStorage.clear();
  Object.assign(localStorage, values);
  Storage.prototype.setItem = Storage.prototype.removeItem = () => {};
}

/** Loads the page afresh, at this fragment. Any `storage` becomes the whole of its localStorage. */
export async function visit(page, fragment, storage) {
  if (storage) {
    if (page.url() === 'about:blank') await visit(page, 'play');
    await page.evaluate(replaceStorage, storage);
  }
  if (page.url() !== 'about:blank') await page.goto('about:blank');
  await page.goto(`${PAGE}#${fragment}`);
  await page.waitForSelector('.view:not([hidden])');
}

/** Opens another tab, which shares the page's storage and is watched in the same way. */
export async function openTab(page, fragment) {
  const tab = await driver.newPage(page.context());
  await visit(tab, fragment);
  return tab;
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

/**
 * Runs `use` on a page with no network, and fails if any tab throws, logs an error or makes a
 * request. The settings are those of a Playwright context, and `storage` as for visit().
 */
export async function withPage(browser, fragment, use, { storage, ...settings } = {}) {
  const context = await browser.newContext({ ...USUAL, ...settings });
  const problems = [];
  try {
    context.setDefaultTimeout(30_000);
    context.on('weberror', (thrown) => problems.push(thrown.error().stack));
    context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    context.on('request', (request) => /^http/.test(request.url()) && problems.push(request.url()));
    const page = await driver.newPage(context);
    await visit(page, fragment, storage);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}
