// Declaring tests of the page, and reading and working it as a player does.

import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { driver, launch, launchSettings, withPage } from './browser.js';

export * from './browser.js';

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** A file's tests share a browser, but Firefox needs one for each theme, motion and pointer. */
export function browserFor(settings) {
  const key = JSON.stringify(launchSettings(settings));
  if (!browsers.has(key)) browsers.set(key, launch(settings));
  return browsers.get(key);
}

/**
 * Declares a test that begins on a fresh page. Its settings may be those of PHONE or
 * PHONE_ON_ITS_SIDE, `colorScheme: 'dark'`, `reducedMotion: 'no-preference'`, and `storage`.
 */
export function pageTest(name, fragment, use, settings) {
  test(name, { timeout: 300_000 }, async () =>
    withPage(await browserFor(settings), fragment, use, settings),
  );
}

export function fixture(name) {
  return JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8'));
}

/** The tiles of a view's board as a screen reader finds them, such as "1 2 3 0". */
export function tiles(page, view = 'play') {
  return page.$$eval(`#${view}-board .cell`, (cells) =>
    cells.map(({ ariaLabel }) => ariaLabel.split(',')[0].replace('blank', '0')).join(' '),
  );
}

export const cell = (page, index, view = 'play') => page.locator(`#${view}-board .cell`).nth(index);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until the element's text matches. */
export function shows(page, selector, pattern) {
  return page.locator(selector).filter({ hasText: pattern }).first().waitFor();
}

/** The centre of a locator's element. A point {x, y} is its own. */
export async function centre(target) {
  if ('x' in target) return target;
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Draws a finger between two places on the screen, each a locator or a point {x, y}. Only in
 * Chromium can this scroll the page: Firefox sends the events straight to the element.
 */
export async function swipe(page, from, to) {
  const [start, end] = [await centre(from), await centre(to)];
  const along = (part) => ({
    x: start.x + part * (end.x - start.x),
    y: start.y + part * (end.y - start.y),
  });
  await driver.touch(page, [0, 0.25, 0.5, 0.75, 1].map(along));
}

/** Gives those of the shown elements that are not wholly on the screen, or are covered. */
export function outOfView(page, selector) {
  return page.$$eval(selector, (parts) => {
    const shown = parts.filter((part) => part.getClientRects().length > 0);
    if (shown.length === 0) return ['everything'];
    return shown
      .filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const isCovered = (y) => !part.contains(document.elementFromPoint((left + right) / 2, y));
        return (
          top < 0 ||
          bottom > innerHeight ||
          right > innerWidth ||
          [top + 2, bottom - 2].some(isCovered)
        );
      })
      .map(({ id, className, tagName }) => id || className || tagName);
  });
}

/** Clicks, and gives what the page then puts in `window.caught`. */
async function caughtAfterClick(page, button) {
  await (typeof button === 'string' ? page.locator(button) : button).click();
  await page.waitForFunction(() => 'caught' in window);
  return page.evaluate(() => window.caught);
}

/** Clicks a button, by its selector or locator, and gives the text that the page then copies. */
export async function copied(page, button) {
  await page.evaluate(() => {
    delete window.caught;
    navigator.clipboard.writeText = async (text) => void (window.caught = text);
  });
  return caughtAfterClick(page, button);
}

/** Likewise gives the file that the page offers to download, as setInputFiles() takes one. */
export async function downloaded(page, button) {
  await page.evaluate(() => {
    const { createObjectURL } = URL;
    const blobs = new Map();
    URL.createObjectURL = (blob) => {
      const url = createObjectURL(blob);
      blobs.set(url, blob);
      return url;
    };
    delete window.caught;
    HTMLAnchorElement.prototype.click = async function () {
      delete HTMLAnchorElement.prototype.click;
      URL.createObjectURL = createObjectURL;
      const blob = blobs.get(this.href);
      const bytes = [...new Uint8Array(await blob.arrayBuffer())];
      window.caught = { name: this.download, mimeType: blob.type, bytes };
    };
  });
  const { bytes, ...file } = await caughtAfterClick(page, button);
  return { ...file, buffer: Buffer.from(bytes) };
}
