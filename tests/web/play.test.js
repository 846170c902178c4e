import assert from 'node:assert/strict';
import { dealEasy, play, solution } from './games.js';
import {
  cell,
  follow,
  pageTest,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  shows,
  swipe,
  tiles,
} from './support.js';

const NEARLY = 'v=1&board=1+2+3/4+5+6/0+7+8';
const SOLVED = '1 2 3 4 5 6 7 8 0';

const counts = (page) => page.locator('#play-moves, #play-pushes').allTextContents();

pageTest('keys win a puzzle, and the mistake is found', NEARLY, async (page) => {
  await press(page, 'ArrowRight', 's', 'w', 'ArrowLeft', 'a');
  assert.equal(await tiles(page), SOLVED);
  await shows(page, '#result-title', 'Solved!');
  await shows(page, '.findings', /Move 1 D, better L/);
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

pageTest('hovering slides, but not on the way to Undo or Redo, or back', NEARLY, async (page) => {
  await cell(page, 7).hover();
  assert.deepEqual(await counts(page), ['0', '0']);
  await page.check('#play-hover');
  // The page's timers now stand still, so the pointer rests only where the test says.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const rest = () => page.clock.runFor(300);
  const glideTo = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 12 });
  };
  for (const index of [6, 3, 0, 1]) await glideTo(cell(page, index));
  await rest();
  assert.equal(await tiles(page), '2 0 3 1 5 6 4 7 8');

  await glideTo(page.locator('#play-undo'));
  await page.click('#play-undo');
  assert.equal(await tiles(page), '0 2 3 1 5 6 4 7 8');
  await glideTo(cell(page, 1));
  assert.equal(await tiles(page), '0 2 3 1 5 6 4 7 8');
  await glideTo(cell(page, 0));
  await rest();
  await glideTo(page.locator('#play-redo'));
  await rest();
  await page.click('#play-redo');
  assert.equal(await tiles(page), '2 0 3 1 5 6 4 7 8');
  await glideTo(cell(page, 2));
  await rest();
  assert.equal(await tiles(page), '2 3 0 1 5 6 4 7 8');
});

pageTest(
  'on a graph, a drag moves the tile that it starts on, or none',
  'v=1&board=petersen:1+2+3+4+5+6+7+8+9+0&goal=first',
  async (page) => {
    // The blank's neighbours are the tiles 3, 6 and 9.
    for (let index = 0; index < 9; index++) {
      await swipe(page, cell(page, index), cell(page, (index + 3) % 10));
      const tileInLastCell = (await tiles(page)).split(' ')[9];
      assert.equal(tileInLastCell, index % 3 === 2 ? String(index + 1) : '0');
      await press(page, 'u');
    }
  },
  PHONE,
);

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
  await dealEasy(page);
  const moves = await solution(page);
  await play(page, moves);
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

pageTest('the goal is shown, in the colours of the tiles', NEARLY, async (page) => {
  const labels = () => page.locator('#goal-small text').allTextContents();
  const tone = (index) =>
    page.$$eval('#play-board .piece', (all, at) => all[at].style.getPropertyValue('--tone'), index);
  assert.deepEqual(await labels(), [...'12345678']);
  assert.notEqual(await tone(0), await tone(3));
  await page.selectOption('#play-colours', 'fringe');
  assert.equal(await tone(0), await tone(3));
  await page.click('#play-goal');
  assert.ok(await page.isVisible('#goal-large svg'));
  await press(page, 'a', 'Escape');
  assert.deepEqual(await counts(page), ['0', '0']);

  await page.selectOption('#play-puzzle', 'varikon');
  assert.match(await tiles(page), /^(([RB]{3}|0) ?){8}$/);
  await page.selectOption('#play-puzzle', 'walls:4x4:6,11');
  assert.deepEqual((await tiles(page)).match(/wall/g), ['wall', 'wall']);
});

pageTest('Ctrl+Shift+Z redoes, and a menu that was clicked keeps no keys', NEARLY, async (page) => {
  await press(page, 's', 's', 'Control+z', 'Control+z', 'Control+Shift+Z');
  assert.deepEqual(await counts(page), ['1', '1']);
  // As after opening the menu and closing it with no choice.
  await page.locator('#play-puzzle').dispatchEvent('pointerdown');
  await page.focus('#play-puzzle');
  await press(page, 'ArrowDown');
  assert.equal(await tiles(page), '0 2 3 1 5 6 4 7 8');
});

for (const [name, settings] of Object.entries({ upright: PHONE, sideways: PHONE_ON_ITS_SIDE })) {
  const check = async (page) => {
    await page.click('#play-hint');
    await shows(page, '#play-note', 'Slide');
    const { height } = page.viewportSize();
    const bottom = name === 'upright' ? (await page.locator('nav').boundingBox()).y : height;
    for (const id of ['play-board', 'play-goal', 'play-undo', 'play-note']) {
      const box = await page.locator(`#${id}`).boundingBox();
      assert.ok(box.y >= 0 && box.y + box.height <= bottom, id);
    }
    await page.selectOption('#play-puzzle', '');
    for (const size of ['nonsense', '500x500']) {
      await page.fill('#play-other', size);
      await press(page, 'Enter');
    }
    await shows(page, '#play-other-problem', 'at most 10,000 cells');
    assert.equal(await page.locator('.toast, .field-problem:not([hidden])').count(), 1);
  };
  pageTest(
    `on a phone held ${name}, a game fits and errors cover nothing`,
    NEARLY,
    check,
    settings,
  );
}

pageTest(
  'a change of view closes a dialog, and keys never drop the focus',
  NEARLY,
  async (page) => {
    const hasFocus = (id) =>
      page.waitForFunction((wanted) => document.activeElement.id === wanted, id);
    await play(page, 'D');
    await press(page, 'n');
    await page.focus('.toast button');
    await press(page, 'Enter');
    await hasFocus('play-board');

    await page.click('#play-goal');
    await follow(page, 'solve');
    assert.equal(await page.locator('dialog[open], .toast').count(), 0);
    await page.focus('#verdict a');
    await press(page, 'Enter');
    await hasFocus('learn-board');
  },
);
