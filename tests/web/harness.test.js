// The other tests rely on these things, each of which a browser's driver can silently leave undone.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { browserFor, openTab, pageTest, PHONE, swipe, withPage } from './support.js';

const QUERIES = ['prefers-color-scheme: dark', 'prefers-reduced-motion: reduce', 'pointer: coarse'];

const matching = (page) =>
  page.evaluate((all) => all.filter((query) => matchMedia(`(${query})`).matches), QUERIES);

/** Runs in the page. */
function causeErrors() {
  console.error('logged');
  document.body.setAttribute('style', 'color: red');
  Promise.reject(new Error('rejected'));
  setTimeout(() => {
    throw new Error('thrown');
  });
}

test('an error or a request fails a test, even in a second tab', async (context) => {
  const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;

  async function misbehave(page) {
    const tab = await openTab(page, 'nim');
    const last = tab.waitForEvent('pageerror', ({ message }) => message === 'thrown');
    await Promise.all([last, tab.evaluate(causeErrors)]);
    await Promise.all([tab.waitForRequest(url), tab.goto(url).catch(() => {})]);
  }
  await assert.rejects(withPage(await browserFor(), 'play', misbehave), (failure) => {
    for (const part of ['logged', 'style-src', 'rejected', 'thrown', url])
      assert.ok(String(failure.actual).includes(part), `${part} is not in ${failure}`);
    return true;
  });
});

pageTest(
  'a page starts light and still, with a mouse, and is given its storage only once',
  'play',
  async (page) => {
    assert.deepEqual(await matching(page), ['prefers-reduced-motion: reduce']);
    await page.evaluate(() => (localStorage.given += ' and changed'));
    await page.reload();
    assert.equal(await page.evaluate(() => localStorage.given), 'stored and changed');
  },
  { storage: { given: 'stored' } },
);

pageTest(
  'a phone has its own width, theme and motion, and is touched',
  'play',
  async (page) => {
    assert.deepEqual(await matching(page), ['prefers-color-scheme: dark', 'pointer: coarse']);
    assert.equal(await page.evaluate(() => document.documentElement.clientWidth), 390);
    await page.evaluate(() => {
      window.seen = [];
      addEventListener(
        'pointerup',
        ({ pointerType, x }) => window.seen.push([pointerType, x]),
        true,
      );
    });
    await page.touchscreen.tap(1, 1);
    const { x, y } = await page.locator('#play-board .cell').first().boundingBox();
    await swipe(page, { x: x + 20, y: y + 20 }, { x: 200, y: y + 20 });
    await page.waitForFunction(() => window.seen.length === 2);
    assert.equal(await page.evaluate(() => window.seen.join(' ')), 'touch,1 touch,200');
  },
  { ...PHONE, colorScheme: 'dark', reducedMotion: 'no-preference' },
);
