// Nothing is lost: not to a new game, a second tab, a full store, or a browser that clears it.

import assert from 'node:assert/strict';
import { dealEasy, play, REVERSE, solution, unfinished } from './games.js';
import { downloaded, follow, openTab, pageTest, press, shows, tiles, visit } from './support.js';

const NEARLY = 'v=1&board=1+2+3/4+5+6/0+7+8';

/** Waits until the tab has a saved game with these turns. */
const hasSaved = (page, turns) =>
  page.waitForFunction(
    (line) => Object.values(localStorage).some((text) => text.includes(line)),
    `turns ${turns}\\n`,
  );

/** Runs before the page's script. A toast then stays, however slow the machine is. */
function keepToasts() {
  const setTimer = window.setTimeout.bind(window);
  window.setTimeout = (action, delay) => (delay > 1000 ? -1 : setTimer(action, delay));
}

pageTest('every way of beginning a game keeps the last one', NEARLY, async (page) => {
  await page.addInitScript(keepToasts);
  await page.reload();
  await page.waitForSelector('.view:not([hidden])');
  const ways = [
    () => follow(page, 'v=1&board=1+2/0+3'),
    () => press(page, 'n'),
    () => page.click('#play-new'),
    () => page.selectOption('#play-puzzle', '5x5'),
    () => page.selectOption('#play-level', 'Hard'),
    () => page.click('#play-retry'),
  ];
  await play(page, 'DL');
  for (const begin of ways) {
    await begin();
    assert.notEqual(await tiles(page), '1 2 3 5 0 6 4 7 8');
    await page.click('.toast button:has-text("Go back")');
    assert.equal(await tiles(page), '1 2 3 5 0 6 4 7 8');
    await page.focus('#play-board');
  }
  await press(page, 'n', 'n', 'n');
  await page.reload();
  const row = page.locator('#play-unfinished li', { hasText: '3×3, given: 2 moves' });
  await row.locator('[aria-label^=Delete]').click();
  assert.equal(await row.count(), 0);
  await page.click('.toast button:has-text("Undo")');
  await row.locator('button').first().click();
  await press(page, 'u');
  assert.equal(await tiles(page), '1 2 3 0 5 6 4 7 8');
  // Of the three deals that were never played, the last and the one before it are left.
  assert.equal((await unfinished(page)).filter((line) => /hard: no moves/.test(line)).length, 2);
});

pageTest('two tabs follow one game, keep two, and share settings', NEARLY, async (page) => {
  await play(page, 'D');
  await hasSaved(page, '4-7');
  const tab = await openTab(page, 'play');
  await play(tab, 'DL');
  await shows(page, '#play-moves', /^3$/);
  // The idle tab's timer has saved since.
  await page.bringToFront();
  const time = await page.textContent('#play-time');
  await page.waitForFunction(
    (then) => document.querySelector('#play-time').textContent.slice(0, 4) !== then,
    time.slice(0, 4),
  );
  await tab.reload();
  await shows(tab, '#play-moves', /^3$/);

  await follow(tab, 'v=1&board=1+2/0+3&moves=D');
  await hasSaved(page, '1-3');
  await play(page, 'L');
  await Promise.all([page.reload(), tab.reload()]);
  await shows(page, '#play-moves', /^4$/);
  await shows(tab, '#play-unfinished', '3×3, given: 4 moves');
  assert.equal(await tiles(tab), '0 2 1 3');

  await page.click('#theme');
  await tab.waitForSelector('[data-theme=dark]');
  await tab.selectOption('#play-colours', 'fringe');
  await page.waitForFunction(() => document.querySelector('#play-colours').value === 'fringe');
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
});

/** Runs before the page's script. The tab then has no timer, and hears nothing of other tabs. */
function freeze() {
  window.setInterval = () => 0;
  for (const type of ['storage', 'visibilitychange'])
    addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
}

pageTest('tabs that both move keep both games, and one deal counts once', 'play', async (page) => {
  await dealEasy(page);
  const moves = await solution(page);
  await page.context().addInitScript(freeze);
  const tab = await openTab(page, 'play');
  await play(page, moves);
  await shows(page, '#result-title', 'A personal best!');
  await tab.waitForFunction(() => localStorage['fifteen.solves']);
  await tab.waitForFunction(() => Object.values(localStorage).join().includes('recorded 1'));

  await play(tab, moves[0] + REVERSE[moves[0]] + moves);
  await shows(tab, '#result-title', 'Solved again');
  await shows(tab, '#best-wins', '1 unaided win ');
  await Promise.all([page.reload(), tab.reload()]);
  await shows(page, '#result-title', 'A personal best!');
  assert.equal(await page.textContent('#play-moves'), String(moves.length));
  await shows(tab, '#play-moves', new RegExp(`^${moves.length + 2}$`));
});

pageTest('saving goes on after the store has been full', NEARLY, async (page) => {
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++)
      try {
        localStorage[`filler${count}`] = 'x'.repeat(size);
      } catch {
        size >>= 1;
      }
  });
  await play(page, 'DDLL');
  await shows(page, '.warning', 'no room');
  await page.click('.warning button');
  await follow(page, 'v=1&board=1+2/0+3');
  await shows(page, '#play-unfinished', '4 moves');
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (/^filler/.test(key)) delete localStorage[key];
  });
  await play(page, 'D');
  await page.waitForSelector('.warning', { state: 'detached' });
  await page.reload();
  await shows(page, '#play-unfinished', '4 moves');
  assert.equal(await tiles(page), '0 2 1 3');
});

pageTest(
  'a tab that could not save keeps its game beside the other tab’s',
  NEARLY,
  async (page) => {
    await play(page, 'D');
    await hasSaved(page, '4-7');
    const tab = await openTab(page, 'play');
    await page.evaluate(() => {
      const { setItem } = Storage.prototype;
      window.makeRoom = () => (Storage.prototype.setItem = setItem);
      Storage.prototype.setItem = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await play(page, 'D');
    await shows(page, '.warning', 'no room');
    await play(tab, 'LL');
    await shows(page, '#play-unfinished', '3 moves');
    await page.evaluate(() => window.makeRoom());
    await play(page, 'L');
    await hasSaved(tab, '4-7 1-4 2-1');
    await hasSaved(page, '4-7 5-4 6-5');
  },
);

pageTest('a tab in the background does not turn the clock back', NEARLY, async (page) => {
  await play(page, 'D');
  await hasSaved(page, '4-7');
  await page.context().addInitScript(() => (window.setInterval = () => 0));
  const tab = await openTab(page, 'play');
  await page.bringToFront();
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 3_600_000;
  });
  await tab.waitForFunction(() => /milliseconds 3\d{6}/.test(Object.values(localStorage).join()));
  await play(tab, 'D');
  await shows(tab, '#play-time', /^6\d:/);
});

pageTest('an export restores everything, and an import only adds', 'play', async (page) => {
  await dealEasy(page);
  await play(page, await solution(page));
  await follow(page, 'v=1&view=nim&heaps=3+4+5');
  await follow(page, `${NEARLY}&moves=D2`);
  await page.click('#theme');
  await page.click('#backup-open');
  const file = await downloaded(page, '#backup-export');

  await visit(page, 'play', {});
  await dealEasy(page);
  await play(page, await solution(page));
  await follow(page, 'v=1&board=1+2/0+3&moves=D');
  await page.click('#backup-open');
  const choose = (buffer) => page.setInputFiles('#backup-file', { ...file, buffer });
  const spoilt = (from, to) => Buffer.from(String(file.buffer).replace(from, to));
  const refused = [
    [Buffer.from('{"version":1}'), 'not an export'],
    [file.buffer.subarray(0, -9), 'damaged'],
    [spoilt('played 2', 'played 1'), 'damaged'],
    [spoilt('"settings"', '"newer"'), 'does not know'],
  ];
  for (const [buffer, reason] of refused) {
    await choose(buffer);
    await shows(page, '#backup-import-problem', new RegExp(`^Nothing was imported.*${reason}`));
  }
  assert.ok(!(await unfinished(page)).some((line) => /given: 2 moves/.test(line)));

  for (const buffer of [file.buffer, Buffer.concat([Buffer.from('\ufeff'), file.buffer])]) {
    await choose(buffer);
    await shows(page, '#backup-outcome', 'Imported');
  }
  await page.reload();
  await page.waitForSelector('[data-theme=dark] .view:not([hidden])');
  assert.equal(await tiles(page), '0 2 1 3');
  assert.equal((await unfinished(page)).filter((line) => /given: 2 moves/.test(line)).length, 1);
  await dealEasy(page);
  assert.equal(await page.locator('#latest-solves li').count(), 2);
});
