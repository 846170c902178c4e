// What Play says of a finished game: whose it is, its mistakes, bests and averages.

import assert from 'node:assert/strict';
import { dealEasy, play, REVERSE, solution } from './games.js';
import { follow, native, pageTest, press, shows, tiles } from './support.js';

const findings = (page) => page.locator('.findings button').allTextContents();

pageTest('moves from a link are never the reader’s own', 'play', async (page) => {
  await follow(page, 'v=1&board=1+2+3/4+5+6/0+7+8&moves=L2');
  await page.reload();
  await shows(page, '#result-title', 'A solve to review');
  await shows(page, '.bar', 'This solve');
  await press(page, 't', 'n', 'n');
  await page.click('#play-unfinished button:has-text("solved in 2 moves")');
  await shows(page, '#result-title', 'A solve to review');
  await press(page, 'u', 'r');
  await shows(page, '#result-title', 'A solve to review');
  await press(page, 'u', 'a');
  await shows(page, '#result-summary', '2 moves, of which 1 played here');
  await follow(page, 'v=1&board=1+2+3/4+5+6/0+7+8&moves=L');
  await shows(page, '#result-title', 'An unfinished solve');

  // The review of one game, though still running, must not be shown for the next.
  await follow(page, 'v=1&board=7+1+0+3/5+9+2+8/13+6+11+4/10+14+15+12&moves=LRLR');
  await follow(page, 'v=1&board=1+2/3+0');
  await shows(page, '#result-title', 'Already solved');
  assert.ok(await page.isHidden('#result-busy'));
  assert.equal(await page.textContent('#result-detail'), '');
});

pageTest('a pasted solve gets the mistakes that the command finds', 'play', async (page) => {
  const board = '7 0 3/4 2 8/6 1 5';
  const moves = 'U2RD2L2';
  await page.click('#play-paste');
  await page.fill('#paste-text', board);
  await page.click('#paste-go');
  await shows(page, '#paste-text-problem', 'no moves');
  await page.fill('#paste-text', `Scramble: ${board}\nSolution: LR${moves}RL`);
  await page.click('#paste-go');
  for (const metric of ['stm', 'mtm']) {
    const { mistakes, better_moves } = JSON.parse(
      native('analyse', '--json', '--metric', metric, board, '--moves', `LR${moves}RL`),
    );
    await page.check(`#result-${metric}`);
    await shows(page, '#result-detail h3', `${mistakes.length} mistakes`);
    assert.deepEqual(
      (await findings(page)).map((line) => line.replace(/ \S+,/, '')),
      mistakes.map((number, i) => `Move ${number} better ${better_moves[i]}`),
    );
  }
  await page.click('.findings button');
  assert.equal(await tiles(page, 'review'), board.replaceAll('/', ' '));
  await shows(page, '#review-words', /Played L: slide 3 left.*Better/);
});

pageTest('on a large board, wasted runs of moves are found', 'play', async (page) => {
  const { board } = JSON.parse(native('scramble', '7x7', '--seed', '1', '--json'));
  const solved = JSON.parse(native('solve', '--method', 'rows', '--json', board)).moves;
  // A move and its reverse are found with no search, so the machine's speed does not matter.
  const moves = solved[0] + REVERSE[solved[0]] + solved;
  await follow(page, String(new URLSearchParams({ v: 1, board, moves })));
  await shows(page, '#result-detail', /could not be judged.*Where moves were lost/);
  await page.click('.findings:last-child button');
  await shows(page, '#review-words', /^These (could be|went nowhere)/);
});

pageTest('a tie is no personal best, and a retry does not count', 'play', async (page) => {
  // With one seed and no time, every deal and every win is the same.
  await page.evaluate(() => {
    const { getRandomValues } = crypto;
    performance.now = () => 0;
    window.fixDeal = () => {
      crypto.getRandomValues = (seeds) => {
        crypto.getRandomValues = getRandomValues;
        return seeds.fill(7n);
      };
    };
  });
  await dealEasy(page);
  for (const title of ['A personal best!', 'Solved!']) {
    await page.evaluate(() => window.fixDeal());
    await press(page, 'n');
    await play(page, await solution(page));
    assert.equal(await page.textContent('#result-title'), title);
  }
  await press(page, 't');
  await play(page, await solution(page));
  await shows(page, '#best-wins', 'Only a newly dealt board counts');
  await press(page, 'n');
  await shows(page, '#best-wins', '2 unaided wins');
});

const TIMES = [60, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 50];
const solves = TIMES.map((seconds, date) => ({
  deal: `deal${date}`,
  date,
  puzzle: '4x4',
  level: 1,
  start: '1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15',
  moves: 3,
  milliseconds: 1000 * seconds,
}));

pageTest(
  'an average leaves out the fastest and the slowest, and a time can be retried',
  'play',
  async (page) => {
    assert.equal(await page.textContent('#average-5'), '0:10.0');
    assert.equal(await page.textContent('#average-12'), '0:10.7');
    await page.click('#latest-solves button');
    assert.equal(await tiles(page), '1 2 3 4 5 6 7 8 9 10 11 12 0 13 14 15');
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await play(page, 'L');
    await page.clock.runFor(2000);
    await play(page, 'LL');
    await shows(page, '#result-summary', '3 moves in 0:02.0, at 1.5 a second');
  },
  { storage: { 'fifteen.solves': JSON.stringify({ version: 1, solves }) } },
);
