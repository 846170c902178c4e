import assert from 'node:assert/strict';
import {
  cell,
  copied,
  downloaded,
  follow,
  openTab,
  outOfView,
  pageTest,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  shows,
  tiles,
  visit,
} from './support.js';

const lamps = (page) => page.locator('.lamp').allTextContents();

const ring = `${Array.from({ length: 21 }, (_, i) => i + 1).join('+')}+0`;

const lesson = (page, name) => page.check(`#lesson-${name}`);

pageTest('a move flips both parities, and a swap only one', 'learn', async (page) => {
  await lesson(page, 'parity');
  assert.deepEqual(await lamps(page), ['even', 'even']);
  await press(page, 'ArrowLeft');
  assert.deepEqual(await lamps(page), ['odd', 'odd']);
  await page.click('#learn-swap');
  assert.deepEqual(await lamps(page), ['even', 'odd']);
  await shows(page, '#learn-verdict', 'Not solvable');
});

pageTest('Loyd’s board has arrows, and stays out of reach', 'learn', async (page) => {
  await lesson(page, 'loyd');
  assert.equal(await page.locator('.arrows .head').count(), 2);
  await press(page, 'ArrowDown');
  assert.equal(await page.locator('.arrows .head').count(), 4);
  await page.click('#learn-shuffle');
  await shows(page, '#learn-verdict', 'Not solvable');
});

pageTest('a move across the snake changes its order but not its parity', 'learn', async (page) => {
  await lesson(page, 'snake');
  const beads = () => page.locator('.bead').allTextContents();
  const before = { beads: await beads(), lamps: await lamps(page) };
  await press(page, 'ArrowUp');
  assert.notDeepEqual(await beads(), before.beads);
  assert.deepEqual(await lamps(page), before.lamps);
});

pageTest(
  'a swap changes a Varikon box’s colour, and graphs show their groups',
  'learn',
  async (page) => {
    await lesson(page, 'varikon');
    await shows(page, '#learn-facts', 'blue');
    await page.click('#learn-swap');
    await shows(page, '#learn-facts', 'red');
    await lesson(page, 'graphs');
    const shares = {
      theta0: '1 in 6',
      'cycle:8': '1 in 720',
      coiled: 'all',
      'torus:3x3': 'all',
      'varikon:3': '1 in 2',
    };
    for (const [graph, share] of Object.entries(shares)) {
      await page.selectOption('#learn-graph', graph);
      assert.equal((await page.textContent('.fact:last-child dd')).split(', or ')[1], share, graph);
    }
    await follow(page, 'v=1&view=learn&lesson=graphs&board=cycle:22:' + ring);
    await shows(page, '#learn-facts', '462, or 1 in 2,432,902,008,176,640,000');
    await follow(page, 'v=1&view=learn&lesson=graphs&board=5x5:' + `22+23+24+${ring}`);
    await shows(page, '#learn-facts', '25!/2, or 1 in 2');
    await shows(page, '#learn-terms', 'factorial');
    assert.equal(await page.locator('.toast').count(), 0);
  },
);

const MINE = 'v=1&view=learn&lesson=parity&board=2+1+3/4+5+6/7+8+0&goal=first';
const board = (page) => tiles(page, 'learn');

pageTest('one’s own board outlasts lessons, reloads, links and an export', MINE, async (page) => {
  await press(page, 'ArrowRight');
  const moved = '2 1 3 4 5 6 7 0 8';
  await lesson(page, 'snake');
  assert.equal(await board(page), moved);
  await page.click('#learn-other');
  await page.click('#learn-swap');
  const example = '1 2 3 4 5 0 7 8 9 6 10 12 13 14 15 11';
  await page.reload();
  await shows(page, '#learn-other', 'My board');
  assert.ok(await page.isChecked('#lesson-snake'));
  assert.equal(await board(page), example);
  await page.click('#learn-other');
  assert.equal(await board(page), moved);
  const link = await copied(page, '#learn-share');
  assert.match(link, /#v=1&view=learn&lesson=snake&board=2\+1\+3\/4\+5\+6\/7\+0\+8&goal=0\+1\+2/);

  for (const bad of ['lesson=toString', 'lesson=loyd&board=1+1/x', 'lesson=loyd&goal=first']) {
    await follow(page, `v=1&view=learn&${bad}`);
    await shows(page, '.toast', 'That link could not be opened');
    assert.ok(await page.isChecked('#lesson-snake'));
    assert.equal(await board(page), moved);
    await page.click('.toast button');
  }

  await page.click('#learn-from-game');
  assert.equal(await board(page), await tiles(page, 'play'));
  await page.press('#learn-boards li button', 'Enter');
  assert.equal(await board(page), moved);

  await page.click('#backup-open');
  const file = await downloaded(page, '#backup-export');
  await visit(page, 'learn', {});
  assert.ok(await page.isChecked('#lesson-cycles'));
  await page.click('#backup-open');
  await page.setInputFiles('#backup-file', file);
  await shows(page, '#backup-outcome', 'Imported');
  await press(page, 'Escape');
  assert.ok(await page.isChecked('#lesson-snake'));
  assert.equal(await board(page), moved);
  await page.click('#learn-reset');
  assert.equal(await board(page), '2 1 3 4 5 6 7 8 0');
});

pageTest('a board comes from Solve mine, whatever its goal', 'solve', async (page) => {
  for (const [goal, label, verdict] of [
    ['first', 'Parity', 'Solvable'],
    ['', 'Full working', 'Not solvable'],
    ['rows', 'Graphs', 'Solvable'],
  ]) {
    await follow(page, `v=1&view=solve&board=2+1/3+0&goal=${goal}`);
    await page.click(`.lesson-links a:has-text("${label}")`);
    await page.waitForSelector('#view-learn:not([hidden])');
    assert.equal(await board(page), '2 1 3 0');
    assert.equal(await page.textContent('#learn-verdict h2'), verdict, goal);
  }
});

pageTest(
  'moves outlast the same link, other lessons, another tab and an import',
  MINE,
  async (page) => {
    await press(page, 'ArrowRight');
    await follow(page, MINE.replace('parity', 'cycles'));
    assert.equal(await board(page), '2 1 3 4 5 6 7 8 0');
    await page.locator('#learn-boards button', { hasText: '7 0 8' }).press('Enter');
    assert.equal(await board(page), '2 1 3 4 5 6 7 0 8');

    await page.click('#learn-other');
    await page.click('#learn-swap');
    await lesson(page, 'parity');
    await page.click('#backup-open');
    const file = await downloaded(page, '#backup-export');
    await press(page, 'Escape');
    await lesson(page, 'cycles');
    await press(page, 'ArrowDown');
    const played = '1 6 2 4 5 7 3 8 13 10 12 0 9 11 14 15';
    assert.equal(await board(page), played);

    const other = await openTab(page, 'learn');
    await lesson(other, 'snake');
    await other.click('#learn-swap');
    await page.bringToFront();
    await page.reload();
    await page.click('#backup-open');
    await page.setInputFiles('#backup-file', file);
    await shows(page, '#backup-outcome', 'Imported');
    assert.ok(await page.isChecked('#lesson-cycles'));
    assert.equal(await board(page), played);
  },
);

pageTest('an idle tab follows the board, and does not undo the lesson', MINE, async (page) => {
  const idle = await openTab(page, 'learn');
  await page.bringToFront();
  await lesson(page, 'loyd');
  await press(page, 'ArrowRight');
  await idle.waitForSelector('#learn-board .cell[aria-label="blank, row 3, column 2"]');
  await page.reload();
  await page.waitForSelector('#learn-board .cell[aria-label="blank, row 3, column 2"]');
  assert.ok(await page.isChecked('#lesson-loyd'));
});

pageTest(
  'arrows scroll what is being read, and tiles slide one at a time',
  'play',
  async (page) => {
    await follow(page, MINE.replace('parity', 'working'));
    await page.waitForSelector('#learn-summary:focus');
    const { y } = await page.locator('#learn-working h3').first().boundingBox();
    assert.ok(y > 0 && y < page.viewportSize().height);
    assert.match(await copied(page, '#learn-share'), /lesson=working/);
    const start = await board(page);
    for (const reading of [
      '#learn-working p',
      '#learn-working td',
      '#learn-task h2',
      '.terms dd',
    ]) {
      await page.locator(reading).first().click();
      await press(page, 'ArrowDown', 'ArrowRight');
      assert.equal(await board(page), start, reading);
    }
    await page.focus('#learn-summary');
    await press(page, 'ArrowDown');
    await cell(page, 6, 'learn').click();
    const toast = await cell(page, 6, 'learn').evaluate((far) => {
      far.click();
      return document.getElementById('toasts').textContent;
    });
    assert.match(toast, /one tile at a time/);
    assert.equal(await board(page), start);
    await press(page, 'ArrowDown');
    assert.equal(await board(page), '2 1 3 4 5 0 7 8 6');
  },
);

const NEEDED = '.lessons, #learn-board, #learn-swap, .task p, .lamp, .fact:first-child';

pageTest(
  'a phone shows the board, the task and the lamps together',
  'learn',
  async (page) => {
    for (const viewport of [{ width: 360, height: 640 }, PHONE_ON_ITS_SIDE.viewport]) {
      await page.setViewportSize(viewport);
      for (const own of ['', 'theta0:2+1+3+4+5+6+0'])
        for (const name of ['cycles', 'parity', 'snake', 'loyd', 'varikon', 'graphs']) {
          await follow(page, `v=1&view=learn&lesson=${name}&board=${own}`);
          assert.deepEqual(await outOfView(page, NEEDED), [], `${name} ${own} ${viewport.width}`);
        }
    }
  },
  PHONE,
);
