// Links, pasted text and saved data, good and bad.

import assert from 'node:assert/strict';
import { copied, follow, pageTest, press, shows, tiles, visit } from './support.js';

const MARKUP = '<img src=x onerror="window.ran=1">';

const copiedLink = async (page) => (await copied(page, '#play-share')).split('#')[1];

pageTest('a link carries the board and the moves', 'v=1&board=1+2+3/4+5+6/0+7+8', async (page) => {
  await press(page, 's', 's', 'a');
  const link = await copiedLink(page);
  assert.equal(link, 'v=1&view=play&board=1+2+3/4+5+6/0+7+8&moves=D2L');
  await press(page, 'n');
  await visit(page, link);
  assert.equal(await tiles(page), '2 0 3 1 5 6 4 7 8');
  await follow(page, link.replace('play', 'solve'));
  await shows(page, '#replay-words', 'Move 1 of 3: slide 4 down');
});

pageTest(
  'a link carries a game on a graph',
  'v=1&board=theta0:1+2+3+4+5+6+0&moves=1-7+6-1',
  async (page) => {
    assert.equal(await tiles(page), '6 2 3 4 5 0 1');
    await visit(page, await copiedLink(page));
    assert.equal(await tiles(page), '6 2 3 4 5 0 1');
  },
);

pageTest(
  'a link carries colours and their goal',
  'v=1&board=2+1/1+0&goal=1+1/2+0',
  async (page) => {
    assert.equal(await copiedLink(page), 'v=1&view=play&board=2+1/1+0&goal=1+1/2+0');
  },
);

pageTest('a bad link gets a message, and the game goes on', 'v=1&board=1+2/0+3', async (page) => {
  const hostile = encodeURIComponent(MARKUP);
  const links = [
    'nonsense',
    'v=2&board=1+2/3+0',
    'v=1&view=constructor',
    'v=1&board=2+1/3+0',
    'v=1&board=1+2/3+0&board=0+1/3+2',
    'v=1&board=1+2/3+0&moves=UU',
    'v=1&board=1+2/3+0%00',
    'v=1&board=%ff%',
    'v=1&view=nim&heaps=3+400',
    `v=1&board=${hostile}`,
    `v=1&view=solve&board=1+2/3+0&moves=${hostile}`,
    `v=1&view=nim&heaps=${hostile}`,
  ];
  for (const link of links) {
    await follow(page, link);
    assert.match(await page.textContent('.toast'), /^That link could not be opened\. \S/, link);
    assert.equal(await page.locator('img:not(#photo-preview)').count(), 0);
    await page.locator('.toast button').dispatchEvent('click');
  }
  await press(page, 'a');
  assert.equal(await tiles(page), '1 2 3 0');
});

pageTest('pasted markup stays text, also after a reload', 'solve', async (page) => {
  await page.fill('#solve-text', `${MARKUP}</img>`);
  await page.reload();
  await shows(page, '#solve-text-problem', '<img');
  assert.equal(await page.inputValue('#solve-text'), `${MARKUP}</img>`);
  assert.equal(await page.locator('img:not(#photo-preview)').count(), 0);
});

pageTest(
  'damaged data is set aside with a message, and never written over',
  'play',
  async (page) => {
    const names = ['game', 'bests', 'nim', 'mine', 'settings', 'picture'];
    for (const damage of ['first', '{"version":99}']) {
      await page.reload();
      await page.waitForSelector('.view:not([hidden])');
      await page.evaluate(
        ([keys, text]) =>
          addEventListener('pagehide', () =>
            keys.forEach((key) => (localStorage[`fifteen.${key}`] = text)),
          ),
        [names, damage],
      );
      await page.reload();
      await page.waitForSelector('.view:not([hidden])');
      assert.equal(await page.locator('.warning', { hasText: 'set aside' }).count(), names.length);
    }
    const stored = await page.evaluate(() => ({ ...localStorage }));
    for (const name of names) {
      assert.equal(stored[`fifteen.${name}.damaged-1`], 'first');
      assert.equal(stored[`fifteen.${name}.damaged-2`], '{"version":99}');
    }
    assert.equal((await tiles(page)).split(' ').length, 16);
  },
);
