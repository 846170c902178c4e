// In Solve mine, no typed board, goal or solution in progress is lost without a way back.

import assert from 'node:assert/strict';
import { cell, follow, openTab, pageTest, press, shows, tiles } from './support.js';

const BOARD = '7 2 4/5 0 6/8 3 1';
const OTHER = '1 2 3/4 5 6/0 7 8';
const FIFTEEN_CELLS = '1 2 3 4 5 6 7 8 9 10 11 12 13 0 14';

const typed = (page) => page.inputValue('#solve-text');
const reopen = (page, line) =>
  page.locator('#solve-earlier li > :first-child', { hasText: line }).first().press('Enter');

async function swap(page, ...cells) {
  for (const index of cells) await cell(page, index, 'solve').click();
}

pageTest('a solution and the place in it outlast whatever comes next', 'solve', async (page) => {
  await page.fill('#solve-text', BOARD);
  await page.selectOption('#solve-method', 'Row by row');
  await page.click('#solve-go');
  await shows(page, '#replay-words', 'Move 1 of 48');
  await press(page, ']', 'ArrowRight');
  const state = async () => [
    await typed(page),
    await page.inputValue('#solve-method'),
    await page.innerText('#replay'),
    await tiles(page, 'solve'),
  ];
  const before = await state();
  assert.match(before[2], /Move 13 of 48[^]*Stage 2 of 5/);

  await page.check('#solve-editing-goal');
  await page.check('#solve-editing-solution');
  await press(page, 'ArrowRight', 'ArrowLeft', 'ArrowLeft', 'ArrowRight');
  assert.deepEqual(await state(), before);
  await swap(page, 0, 1);
  assert.deepEqual(await state(), before);
  await page.reload();
  await shows(page, '#replay-words', 'Move');
  assert.deepEqual(await state(), before);

  const interruptions = {
    link: () => follow(page, 'v=1&view=solve&board=1+2/0+3'),
    shuffle: () => page.click('#solve-random'),
    play: () => page.click('#solve-from-game'),
    puzzle: () => page.selectOption('#solve-puzzle', '5x5'),
    typing: () => page.fill('#solve-text', `${BOARD} `),
    goal: () => page.fill('#solve-goal', 'first'),
    swap: () => page.check('#solve-editing-board').then(() => swap(page, 0, 1)),
  };
  for (const [name, interrupt] of Object.entries(interruptions)) {
    await interrupt();
    assert.ok(await page.isHidden('#replay'), name);
    await reopen(page, '12 of 48 moves played');
    assert.deepEqual(await state(), before, name);
  }
});

pageTest(
  'typed text outlasts a choice of puzzle, a swap, a remedy and other text',
  'solve',
  async (page) => {
    await page.fill('#solve-text', '1 2 3 4 5/6 7 8 9 10/11 12 13 14 0');
    await page.fill('#solve-text', FIFTEEN_CELLS);
    await page.fill('#solve-goal', 'first');
    await shows(page, '#solve-text-problem', '5x3 or 3x5');
    await swap(page, 0, 1);
    assert.equal(await typed(page), FIFTEEN_CELLS);
    await page.selectOption('#solve-puzzle', 'Another…');
    await page.fill('#solve-other', '3x5');
    await press(page, 'Enter');
    await page.reload();
    await shows(page, '#verdict h2', /solvable/i);
    assert.equal(await page.inputValue('#solve-puzzle'), '3x5');
    assert.deepEqual(
      [await typed(page), await page.inputValue('#solve-goal')],
      [FIFTEEN_CELLS, 'first'],
    );

    await page.fill('#solve-text', '2 1 3/4 5 6/7 8 0');
    await page.click('#verdict button:has-text("Swap")');
    await reopen(page, '2 1 3/4 5 6/7 8 0');
    await page.fill('#solve-text', OTHER);
    await press(page, ...[...OTHER].map(() => 'Backspace'));
    await page.reload();
    for (const line of [
      OTHER,
      '1 2 3/4 5 6/7 8 9/10 11 12/13 0 14',
      '1 2 3 4 5/6 7 8 9 10/11 12 13 14 0',
    ])
      await shows(page, '#solve-earlier', line);
  },
);

pageTest('a board outlasts one that is pasted over it, and an undo', 'solve', async (page) => {
  const [first, second] = ['11 12/13 0 14 15', '15 11/0 13 14 12'].map(
    (end) => `1 2 3 4/5 6 7 8/9 10 ${end}`,
  );
  const listed = () => page.locator('#solve-earlier li span').allTextContents();
  await page.fill('#solve-text', first);
  await page.fill('#solve-text', second);
  assert.deepEqual(await listed(), [`4×4 · ${first}`]);
  for (const [button, text] of [
    ['undo', first],
    ['redo', second],
    ['undo', first],
  ]) {
    await page.click(`#solve-${button}`);
    assert.equal(await typed(page), text);
  }
  await page.reload();
  await shows(page, '#verdict', 'olvable');
  assert.deepEqual([await typed(page), await listed()], [first, [`4×4 · ${second}`]]);

  await page.fill('#solve-text', '');
  await page.locator('#solve-text').pressSequentially(OTHER);
  await page.click('#solve-undo');
  await page.reload();
  await shows(page, '#solve-earlier', OTHER);
});

pageTest('two tabs each keep what is typed and stepped in them', 'solve', async (page) => {
  await page.fill('#solve-text', BOARD);
  await page.click('#solve-go');
  await shows(page, '#replay-words', 'Move 1 of 20');
  await page.waitForFunction(() =>
    Object.values(localStorage).some((text) => text.includes('"isShortest":true')),
  );
  const tab = await openTab(page, 'solve');
  assert.equal(await typed(tab), BOARD);
  await tab.fill('#solve-text', `${BOARD} # mine`);
  await page.bringToFront();
  await page.click('#replay-next');
  await shows(tab, '#solve-earlier', '1 of 20 moves played');
  for (const each of [page, tab]) await each.reload();
  await shows(page, '#replay-words', 'Move 2 of 20');
  await shows(tab, '#verdict', 'Solvable');
  assert.deepEqual([await typed(page), await typed(tab)], [BOARD, `${BOARD} # mine`]);
});
