// Every view, in each theme, is put to axe-core, and must fit the width of its screen.

import assert from 'node:assert/strict';
import { follow, pageTest, PHONE, require, shows } from './support.js';

const axe = require('axe-core');

async function audit(page, what) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    what,
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${what} is ${width} pixels wide`);
}

async function auditEveryView(page) {
  await page.evaluate(axe.source);
  await audit(page, 'play');
  await follow(page, 'v=1&board=1+2+3/4+5+6/0+7+8&moves=DUL2');
  await follow(page, 'a-bad-link');
  await shows(page, '.findings', 'Move 1');
  await audit(page, 'a won game, with a message');
  for (const opener of ['.findings button', '#play-goal', '#play-paste', '#backup-open']) {
    await page.click(opener);
    await audit(page, `the dialog of ${opener}`);
    await page.click('dialog[open] [aria-label=Close]');
  }

  await follow(page, 'v=1&view=solve&board=2+1+3/4+5+6/0+7+8');
  await audit(page, 'an unsolvable board');
  await page.click('#solve-goals');
  await audit(page, 'the goals');
  await page.keyboard.press('Escape');
  await page.click('#verdict button');
  await page.click('#solve-go');
  await shows(page, '#solution-title', 'shortest');
  await audit(page, 'a solution');

  await follow(page, 'v=1&view=nim&heaps=3+4+17');
  await audit(page, 'nim');

  await follow(page, 'learn');
  for (const lesson of ['cycles', 'parity', 'snake', 'loyd', 'varikon', 'graphs']) {
    await page.check(`#lesson-${lesson}`);
    if (lesson === 'graphs') await page.click('summary');
    await audit(page, lesson);
  }
}

pageTest('every view passes in light, on a desktop', 'play', auditEveryView, {
  colorScheme: 'light',
});
pageTest('every view passes in dark, on a phone', 'play', auditEveryView, {
  ...PHONE,
  colorScheme: 'dark',
});

const glide = (page) => page.$eval('.piece', (piece) => getComputedStyle(piece).transitionDuration);

pageTest('tiles glide', 'play', async (page) => assert.notEqual(await glide(page), '0s'), {
  reducedMotion: 'no-preference',
});

pageTest('but not if motion is reduced, and the theme is remembered', 'play', async (page) => {
  assert.equal(await glide(page), '0s');
  await page.click('#theme');
  await page.reload();
  await page.waitForSelector('[data-theme=dark]');
});
