import assert from 'node:assert/strict';
import { cell, follow, pageTest, PHONE, press, shows, swipe, tiles } from './support.js';

const NEARLY = 'v=1&board=1+2+3/4+5+6/0+7+8';
const SOLVED = '1 2 3 4 5 6 7 8 0';

const counts = (page) => page.locator('#play-moves, #play-pushes').allTextContents();

pageTest('keys win a puzzle, and the wasted moves are found', NEARLY, async (page) => {
  await press(page, 'ArrowRight', 's', 'w', 'ArrowLeft', 'a');
  assert.equal(await tiles(page), SOLVED);
  await shows(page, '#result-title', 'Solved!');
  await shows(page, '.losses', /Moves 1–2 went nowhere/);
  assert.deepEqual(await page.locator('.bar').allTextContents(), ['You4', 'Shortest2']);
});

pageTest('a click pushes a row, which is undone and redone as one', NEARLY, async (page) => {
  await cell(page, 8).click();
  assert.deepEqual(await counts(page), ['2', '1']);
  await page.click('#play-undo');
  assert.equal(await tiles(page), '1 2 3 4 5 6 0 7 8');
  await page.click('#play-redo');
  assert.equal(await tiles(page), SOLVED);
});

pageTest('a box with holes is shown in its three layers', 'play', async (page) => {
  await page.selectOption('#play-puzzle', 'varikon:3');
  assert.equal(await page.locator('#play-board .tray').count(), 3);
  assert.match(await cell(page, 9).getAttribute('aria-label'), /layer 2, row 1, column 3$/);
});

pageTest('hovering slides only when it is switched on', NEARLY, async (page) => {
  await cell(page, 7).hover();
  assert.deepEqual(await counts(page), ['0', '0']);
  await page.check('#play-hover');
  await cell(page, 7).hover();
  assert.equal(await tiles(page), '1 2 3 4 5 6 7 0 8');
});

pageTest(
  'a tap and a swipe each make one move',
  NEARLY,
  async (page) => {
    await cell(page, 7).tap();
    assert.equal(await tiles(page), '1 2 3 4 5 6 7 0 8');
    await swipe(page, cell(page, 0), cell(page, 3));
    await shows(page, '#play-moves', '2');
    assert.equal(await tiles(page), '1 2 3 4 0 6 7 5 8');
  },
  PHONE,
);

pageTest('hints finish an easy game on every kind of puzzle', 'play', async (page) => {
  await page.selectOption('#play-level', 'Easy');
  for (const puzzle of ['4x4', '5x5', 'varikon', '3x3x3', 'varikon:3', 'coiled', 'petersen']) {
    await page.selectOption('#play-puzzle', puzzle);
    await page.click('#play-hint');
    await shows(page, '#play-note', /^Slide .* to go/);
    const [toGo] = /\d+(?= moves? to go)/.exec(await page.textContent('#play-note'));
    await press(page, ...'.'.repeat(toGo));
    await shows(page, '#result-summary', new RegExp(`^${toGo} moves? in .*, with help`));
    await shows(page, '#best-wins', 'No unaided win');
  }
});

pageTest(
  'auto-solve can be paused, and then finishes',
  'v=1&board=4+1+2/5+0+3/7+8+6',
  async (page) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.click('#play-auto');
    await shows(page, '#play-moves', '1');
    await page.click('#play-auto:has-text("Pause")');
    await page.clock.runFor(5000);
    assert.deepEqual(await counts(page), ['1', '1']);
    await page.click('#play-auto');
    await page.clock.runFor(5000);
    assert.equal(await tiles(page), SOLVED);
  },
);

pageTest('an unaided win sets a best, which survives a reload', 'play', async (page) => {
  await page.selectOption('#play-puzzle', '3x2');
  await follow(page, 'solve');
  await page.click('#solve-from-game');
  await page.click('#solve-go');
  await shows(page, '#solution-title', 'shortest');
  const moves = (await page.textContent('#solution-moves')).replace(/(\D)(\d)/g, (_, way, count) =>
    way.repeat(count),
  );
  await follow(page, 'play');
  await press(page, ...[...moves].map((way) => ({ U: 'w', L: 'a', D: 's', R: 'd' })[way]));
  await shows(page, '#result-title', 'A personal best!');
  await page.reload();
  await shows(page, '#best-moves', `Best ${moves.length}`);
  await shows(page, '#best-wins', '1 unaided win ');
});

pageTest('a reload keeps the game, its time and its undo', NEARLY, async (page) => {
  await press(page, 's', 'a');
  await shows(page, '#play-time', /0:00\.[1-9]/);
  await page.reload();
  await shows(page, '#play-moves', '2');
  assert.notEqual(await page.textContent('#play-time'), '0:00.0');
  await press(page, 'u');
  assert.equal(await tiles(page), '1 2 3 0 5 6 4 7 8');
});

pageTest(
  'a picture is cut into tiles and kept, and a broken one is refused',
  NEARLY,
  async (page) => {
    const choose = (buffer) =>
      page.setInputFiles('#picture-file', { name: 'a.png', mimeType: 'image/png', buffer });
    await choose(await page.screenshot());
    await page.uncheck('#picture-numbers');
    assert.ok(await page.locator('#play-board .tile span').first().isHidden());
    await choose(Buffer.from('not a picture'));
    await shows(page, '.toast', 'That picture could not be used');
    await page.reload();
    await page.waitForSelector('.pictured.unnumbered');
    await cell(page, 8).click();
    assert.equal(await tiles(page), SOLVED);
  },
);

pageTest(
  'keys alone slide along a fourth axis',
  'v=1&board=2x2x2x2:1+2+3+4+5+6+7+0+9+10+11+12+13+14+15+8',
  async (page) => {
    await page.focus('#play-board');
    await press(page, ...Array(16).fill('Tab'), 'Enter');
    await shows(page, '#result-title', 'Solved');
  },
);

pageTest('a size may be typed with spaces', 'play', async (page) => {
  await page.selectOption('#play-puzzle', '');
  await page.fill('#play-other', '4 X 5');
  await press(page, 'Enter');
  assert.equal((await tiles(page)).split(' ').length, 20);
});
