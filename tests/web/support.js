// Declaring tests of the page, and reading and working it as a player does.

import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launch, withPage } from './browser.js';

export * from './browser.js';

let sharedBrowser;
after(async () => (await sharedBrowser)?.close());

/** Declares a test that begins on a fresh page. A file's tests share one browser. */
export function pageTest(name, fragment, use, options) {
  test(name, async () => withPage(await (sharedBrowser ??= launch()), fragment, use, options));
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
