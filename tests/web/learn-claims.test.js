// What each lesson says of each kind of board is held to what happens when that board is played.

import assert from 'node:assert/strict';
import { follow, pageTest } from './support.js';

const upTo = (last) => Array.from({ length: last }, (_, i) => i + 1).join(' ');
const CUBE = '3 2 1/4 5 6/7 8 9//10 11 26/13 14 15/16 17 18//19 20 21/22 0 24/25 23 12';

/**
 * What the Parity lesson should find, whether its lamps decide or all boards can be solved, whether
 * there is a snake, and the board and goal.
 */
const KINDS = [
  ['Two parities', true, true, '7 2 4/5 0 6/8 3 1', 'first'],
  ['Two parities', true, true, '2 1/3 0'],
  ['Two parities', true, true, 'C A B/E D 0', 'A B C/D E 0'],
  ['Two parities', true, true, CUBE],
  ['Two parities', true, true, 'RBB BBB/RRB 0//RBR BBR/RRR BRB'],
  ['Two parities', true, true, `torus:4x4:${upTo(15)} 0`],
  ['Two parities', true, false, `varikon:3:${upTo(19)} 0`],
  ['Two parities', true, false, '1 2 3/4 5 6/7 0 ='],
  ['Two parities', false, false, '1 = 2/3 4 5/6 7 0'],
  ['Two parities', false, true, 'cycle:6:2 3 1 4 5 0'],
  ['Two parities', false, true, '2 3 1 0 4', '1 2 3 4 0', '5x1'],
  ['Two parities', false, false, 'graph:4:1-2,1-3,1-4:0 2 3 1'],
  ['An odd loop', true, true, `coiled:${upTo(13)} 15 14 0`],
  ['An odd loop', true, true, `petersen:${upTo(9)} 0`],
  ['An odd loop', true, true, `torus:3x3:${upTo(8)} 0`],
  ['An odd loop', false, true, 'theta0:2 1 3 4 5 6 0'],
  ['An odd loop', false, true, 'cycle:5:1 2 3 4 0'],
  ['An odd loop', false, true, 'graph:5:1-2-3-1,3-4-5-3:4 2 3 1 0'],
  ['No lamps', false, false, '2 1 3/4 0 0'],
  ['No lamps', false, false, '2 1 1/2 3 0', '1 1 2/2 3 0'],
  ['No lamps', false, false, '2 1 3/4 5 0', '1 2 */* * *'],
  ['No lamps', false, false, '* 1 */* 2 0'],
  ['No lamps', false, false, '4 1 3/2 5 0', 'rows'],
  ['No lamps', false, false, '0 = 2/1 = 3'],
  ['No lamps', false, false, 'cycle:3:2 1 3', '1 2 3'],
].map(([title, isEnough, hasSnake, board, goal = '', puzzle]) => ({
  title,
  isEnough,
  hasSnake,
  board: puzzle ? `${puzzle}:${board}` : board,
  goal,
}));

/**
 * Runs in the page. Gives what is on screen at first, and after each of some moves and a swap. The
 * moves are a walk of the blank, which goes by the dashed lines if `roundLoop` is set.
 */
function play({ moves, roundLoop }) {
  const all = (selector) => [...document.querySelectorAll(`#view-learn ${selector}`)];
  if (document.querySelector('.toast.problem')) throw new Error('the link was refused');
  const cells = all('.cell');
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const tiles = () => cells.map(({ ariaLabel }) => ariaLabel.split(',')[0]);
  const cellAt = (path, length) => {
    const { x, y } = DOMPoint.fromPoint(path.getPointAtLength(length)).matrixTransform(
      path.getScreenCTM(),
    );
    return boxes.findIndex(
      ({ left, right, top, bottom }) => left < x && x < right && top < y && y < bottom,
    );
  };
  const lines = (selector) =>
    all(selector).map((path) => [cellAt(path, 0), cellAt(path, path.getTotalLength())]);
  const texts = (selector) => all(selector).map(({ textContent }) => textContent);
  const look = () => ({
    tiles: tiles(),
    blank: tiles().indexOf('blank'),
    lamps: texts('.lamp'),
    beads: texts('.bead'),
    cycles: texts('.cycle'),
    isDark: cells.map(({ classList }) => classList.contains('odd')),
    arrows: lines('.arrows path:not(.head)'),
    snake: lines('.snake path'),
    dashed: lines('.odd-edges path'),
    words: all('.panel')[0].innerText.replace(/\s+/g, ' '),
    solvable: all('.verdict.good').length > 0,
  });
  const seen = [look()];
  const slide = (cell) => {
    cells[cell].click();
    if (String(tiles()) !== String(seen.at(-1).tiles)) seen.push(look());
  };
  if (roundLoop) {
    const next = new Map(seen[0].dashed);
    if (!next.has(seen[0].blank)) return [];
    for (let i = 0; i < next.size; i++) slide(next.get(seen.at(-1).blank));
    return seen;
  }
  for (let i = 0, random = 1; i < 200 && seen.length <= moves; i++) {
    random = (random * 16807) % 2147483647;
    if (random % cells.length !== seen.at(-2)?.blank || i % 9 === 8) slide(random % cells.length);
  }
  document.getElementById('learn-swap').click();
  return [...seen, look()];
}

async function visitLesson(page, lesson, { board, goal }, how) {
  await follow(page, `v=1&view=learn&${new URLSearchParams({ lesson, board, goal })}`);
  return page.evaluate(play, how);
}

/** Each look with the one before it, but for the swap at the end. */
const slides = (seen) => seen.slice(1, -1).map((after, i) => [seen[i], after]);
const flips = (before, after) => before.lamps.map((lamp, i) => lamp !== after.lamps[i]);

function checkLamps(seen, { title, isEnough }) {
  for (const { words, lamps, solvable } of seen) {
    assert.equal(/only obstacle: every|In fact every/.test(words), isEnough);
    if (title === 'An odd loop') assert.ok(solvable || !isEnough);
    else if (lamps[0] !== lamps[1] || isEnough) assert.equal(solvable, lamps[0] === lamps[1]);
  }
}

async function checkParity(page, kind, lesson) {
  const moves = lesson === 'parity' ? 4 : 1;
  const seen = await visitLesson(page, lesson, kind, { moves });
  const saysBothFlip = /both lamps flip|flips both[ .](?!lamps, so lamps that)/.test(seen[0].words);
  assert.equal(saysBothFlip, kind.title === 'Two parities');
  if (kind.title === 'No lamps') {
    assert.match(seen[0].words, /^No lamps/);
    return assert.deepEqual(seen[0].lamps, []);
  }
  checkLamps(seen, kind);
  assert.equal(seen.length, moves + 2);
  assert.deepEqual(flips(seen.at(-2), seen.at(-1)), [true, false]);
  for (const { words, lamps, isDark, blank } of seen) {
    if (lesson === 'parity') assert.equal(isDark[blank], lamps[1] === 'odd');
    else if (saysBothFlip) assert.equal(/they never agree/.test(words), lamps[0] !== lamps[1]);
  }
  if (saysBothFlip) {
    for (const pair of slides(seen)) assert.deepEqual(flips(...pair), [true, true]);
    return;
  }
  const trip = await visitLesson(page, lesson, kind, { roundLoop: true });
  assert.equal(trip.at(-1).blank, trip[0].blank);
  assert.deepEqual(flips(trip[0], trip.at(-1)), [true, false]);
}

async function checkSnake(page, kind) {
  const seen = await visitLesson(page, 'snake', kind, { moves: 8 });
  const [{ words, snake, dashed, tiles, beads }] = seen;
  assert.equal(/^No snake/.test(words), !kind.hasSnake);
  if (!kind.hasSnake) return assert.deepEqual(snake, []);
  checkLamps(seen, kind);
  assert.equal(/its lamp never does/.test(words), kind.title === 'Two parities');
  assert.equal(dashed.length > 0, kind.title === 'An odd loop');
  const along = [snake[0][0], ...snake.map(([, to]) => to)].map((cell) => tiles[cell]);
  assert.deepEqual(along.toSpliced(along.indexOf('blank'), 1), beads);
  for (const [before, after] of slides(seen)) {
    const isDashed = dashed.some((ends) => [before, after].every((at) => ends.includes(at.blank)));
    assert.deepEqual(flips(before, after), [isDashed, false]);
  }
}

async function checkCycles(page, kind) {
  const seen = await visitLesson(page, 'cycles', kind, { moves: 4 });
  const count = ({ tiles, cycles, arrows }) => cycles.length + tiles.length - arrows.length;
  if (/either joins two cycles/.test(seen[0].words))
    for (const [before, after] of slides(seen))
      assert.equal(Math.abs(count(after) - count(before)), 1);
  else assert.equal(kind.title, 'No lamps');
  if (kind.board !== CUBE) return;
  for (const { tiles, arrows } of seen) {
    const homes = tiles.map((tile, cell) => [cell, tile === 'blank' ? 26 : tile - 1]);
    assert.deepEqual(new Map(arrows), new Map(homes.filter(([cell, home]) => cell !== home)));
  }
}

const TERMS = /bipartite|cut vert|PGL2|θ0|component|corridor|junction|conjugate|\b[ACS]\d+\b/gi;

/** The lesson and the working each explain their own terms, and name nothing of the command's. */
async function checkWords(page) {
  const parts = await page.$$eval('#view-learn .panel', ([panel]) => {
    const [lesson, working] = [panel.cloneNode(true), panel.querySelector('.working')];
    for (const other of lesson.querySelectorAll('[hidden], details, select, .saved'))
      other.remove();
    return [lesson, working].map((part) => ({
      words: [...part.querySelectorAll('p, h3, dd')].map((one) => one.textContent).join(' '),
      terms: [...part.querySelectorAll('.terms dt')].map((term) => term.textContent).join(' '),
    }));
  });
  for (const { words, terms } of parts) {
    for (const [term] of words.matchAll(TERMS))
      assert.ok(terms.toLowerCase().includes(term.toLowerCase()), term);
    assert.doesNotMatch(words, /the method|--\w|option|command/);
  }
}

pageTest(
  'no lesson says what play disproves, or leaves a term unexplained',
  'learn',
  async (page) => {
    const checks = {
      cycles: checkCycles,
      parity: checkParity,
      loyd: checkParity,
      snake: checkSnake,
      async varikon(_, kind) {
        const [first, swapped] = await visitLesson(page, 'varikon', kind, { moves: 0 });
        const colourOf = ({ words }) => /Can be solved in (\w+)/.exec(words)?.[1];
        const expected = kind.board.startsWith('RBB') ? ['blue', 'red'] : [undefined, undefined];
        assert.deepEqual([first, swapped].map(colourOf), expected);
        assert.equal(/^Not a box/.test(first.words), !expected[0]);
      },
      async graphs(_, kind) {
        const seen = await visitLesson(page, 'graphs', kind, { moves: 1 });
        for (const [before, after] of slides(seen)) assert.equal(after.solvable, before.solvable);
        for (const { words, solvable } of seen) assert.ok(solvable || !/, or all/.test(words));
      },
    };
    for (const kind of KINDS)
      for (const [lesson, check] of Object.entries(checks))
        try {
          await check(page, kind, lesson);
          await checkWords(page);
        } catch (cause) {
          throw new Error(`${lesson} on ${kind.board}: ${cause.message}`, { cause });
        }
  },
);
