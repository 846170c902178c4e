// Solving a picture puzzle from a photograph. Each photograph is drawn here, from a known scramble.

import assert from 'node:assert/strict';
import {
  cell,
  centre,
  downloaded,
  fixture,
  native,
  pageTest,
  PHONE,
  press,
  require,
  shows,
  swipe,
  tiles,
  visit,
} from './support.js';
import { colourOf, photograph, pieceColours, SCREENSHOT, SKEWED } from './photographs.js';

const stored = (page, name) =>
  page.evaluate(
    (prefix) => Object.entries(localStorage).filter(([key]) => key.startsWith(prefix)),
    `fifteen.${name}.`,
  );

const handle = (page, index) => page.locator('#photo-frame button').nth(index);
const step = (page) => page.textContent('#photo-steps [aria-current]');

async function choose(page, scene) {
  await page.click('#solve-photo');
  await page.setInputFiles('#photo-file', await photograph(page, scene));
  await page.waitForSelector(`#photo-frame canvas[width="${scene.size[0]}"]`);
}

async function dragByMouse(page, from, { x, y }) {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 2 });
  await page.mouse.up();
}

async function markGrid(page, { size, corners, columns, board }, drag) {
  await page.selectOption('#photo-columns', String(columns));
  await page.selectOption('#photo-rows', String(board.length / columns));
  const { x, y, width } = await page.locator('#photo-frame').boundingBox();
  for (const [index, corner] of corners.entries()) {
    const [across, down] = corner.map((pixels) => (pixels * width) / size[0]);
    await drag(page, handle(page, index), { x: x + across, y: y + down });
  }
}

/** Swaps each piece into its place in `whole`. */
async function arrange(page, board, whole) {
  const now = [...board];
  for (const [to, tile] of whole.entries()) {
    const from = now.indexOf(tile);
    if (from === to) continue;
    for (const index of [from, to]) await cell(page, index, 'photo-pieces').click();
    [now[from], now[to]] = [now[to], now[from]];
  }
}

/** Each piece must have its tile's colour right out to its corners, or the cut was askew. */
async function assertPieces(page, view, scene, board) {
  const seen = await pieceColours(page, view);
  board.forEach((tile, index) => {
    for (const colour of tile ? seen[index] : [])
      assert.ok(
        colour.every((value, i) => Math.abs(value - colourOf(scene, tile)[i]) < 24),
        `cell ${index} has ${colour} for tile ${tile}`,
      );
  });
}

async function audit(page) {
  await page.evaluate(require('axe-core').source);
  const { violations } = await page.evaluate(() => window.axe.run('#photo'));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

pageTest('a skewed photograph gives its scramble, solved on the picture', 'solve', async (page) => {
  const { board, goal } = SKEWED;
  await choose(page, SKEWED);
  await markGrid(page, SKEWED, dragByMouse);
  await audit(page);
  await page.click('#photo-next');
  assert.equal(await page.getAttribute('#photo-next', 'aria-disabled'), 'true');
  await cell(page, board.indexOf(0), 'photo-blank').click();
  await page.click('#photo-next');
  await assertPieces(page, 'photo-pieces', SKEWED, board);

  // A wrong swap is undone, even after a reload and a look at another size of grid.
  await dragByMouse(
    page,
    cell(page, 0, 'photo-pieces'),
    await centre(cell(page, 1, 'photo-pieces')),
  );
  await page.reload();
  await page.click('#solve-photo');
  await cell(page, 0, 'photo-pieces').waitFor();
  assert.match(await tiles(page, 'photo-pieces'), /^2 1 3 /);
  await page.click('#photo-steps button:nth-child(2)');
  await page.selectOption('#photo-rows', '5');
  await page.selectOption('#photo-rows', '3');
  await page.click('#photo-steps button:nth-child(4)');
  await page.click('#photo-undo');
  await arrange(page, board, goal);
  await audit(page);
  await page.click('#photo-next');

  assert.equal(await tiles(page, 'solve'), board.join(' '));
  await shows(page, '#verdict h2', /^Solvable/);
  const { length } = JSON.parse(native('solve', '--puzzle', '3x3', board.join(' '), '--json'));
  await shows(page, '#solution-title', `${length} moves`);
  await page.reload();
  await page.uncheck('#solve-numbers');
  assert.equal(await page.locator('#solve-board .tile span:visible').count(), 0);
  await assertPieces(page, 'solve', SKEWED, board);
  await page.focus('#replay-position');
  await press(page, 'End');
  await assertPieces(page, 'solve', SKEWED, goal);

  // Boards share one copy of the picture, which goes with the last of them.
  await page.dispatchEvent('#solve-random', 'click');
  const [[, text], ...copies] = await stored(page, 'board-pictures');
  assert.deepEqual(copies, []);
  assert.ok(text.length < 125_000);
  await page.click('#backup-open');
  const file = await downloaded(page, '#backup-export');
  await press(page, 'Escape');
  const counts = await page.evaluate(() => {
    const count = () =>
      Object.keys(localStorage).filter((key) => key.includes('.board-pictures.')).length;
    const remove = () => document.querySelector('#solve-earlier li:last-child .bare');
    document.querySelector('#solve-plain').click();
    while (remove()) remove().click();
    const afterDeleting = count();
    document.querySelector('.toast button').click();
    return { afterDeleting, afterUndo: count() };
  });
  assert.deepEqual(counts, { afterDeleting: 0, afterUndo: 1 });

  await visit(page, 'solve', {});
  await page.click('#backup-open');
  await page.setInputFiles('#backup-file', file);
  await shows(page, '#backup-outcome', 'Imported');
  await press(page, 'Escape');
  await page.click('#solve-earlier button:has-text("moves played")');
  await assertPieces(page, 'solve', SKEWED, goal);
});

pageTest(
  'on a phone: a turned image, oblong pieces, the blank first, and two pieces that look alike',
  'solve',
  async (page) => {
    const { board, goal, twins } = SCREENSHOT;
    const exchanged = (tile) => twins[1 - twins.indexOf(tile)] ?? tile;
    await choose(page, SCREENSHOT);
    await markGrid(page, SCREENSHOT, swipe);
    await page.click('#photo-next');
    await cell(page, board.indexOf(0), 'photo-blank').click();
    await page.click('#photo-next');
    await arrange(page, board, goal.map(exchanged));
    await page.click('#photo-next');

    assert.equal(await tiles(page, 'solve'), board.map(exchanged).join(' '));
    await shows(page, '#verdict', 'two pieces which look alike are exchanged');
    await page.click(`#verdict button:text("Swap ${twins.join(' and ')}")`);
    await shows(page, '#verdict h2', /^Solvable/);
    assert.equal(await tiles(page, 'solve'), board.join(' '));
    const { width, height } = await cell(page, 0, 'solve').boundingBox();
    assert.ok(Math.abs(width / height - 1.5) < 0.05, `a piece is ${width} by ${height}`);
    await page.check('#solve-editing-goal');
    await assertPieces(page, 'solve', SCREENSHOT, goal);
  },
  PHONE,
);

pageTest(
  'by keyboard, with bad files, a paste and a drop, no work is lost',
  'solve',
  async (page) => {
    await page.click('#solve-photo');
    const broken = { name: 'a.png', mimeType: 'image/png', buffer: Buffer.from('no image') };
    await page.setInputFiles('#photo-file', broken);
    await shows(page, '#photo-choose-problem', 'It is broken');
    await audit(page);

    const send = async (type, scene) => {
      const { buffer, mimeType } = await photograph(page, scene);
      await page.$eval(
        '#photo-instruction',
        (target, [name, bytes, kind]) => {
          const data = { files: [new File([new Uint8Array(bytes)], 'photo', { type: kind })] };
          const event = new Event(name, { bubbles: true });
          target.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
        },
        [type, [...buffer], mimeType],
      );
      await page.waitForSelector(`#photo-frame canvas[width="${scene.size[0]}"]`);
    };
    await send('paste', SKEWED);
    const before = await centre(handle(page, 0));
    await press(page, 'Tab', 'Shift+ArrowRight', 'ArrowDown');
    const after = await centre(handle(page, 0));
    assert.deepEqual([after.x - before.x, after.y - before.y].map(Math.round), [20, 2]);

    await dragByMouse(page, handle(page, 0), await centre(page.locator('#photo-next')));
    await page.waitForSelector('#photo-crossed');
    assert.equal(await page.getAttribute('#photo-next', 'aria-disabled'), 'true');
    await dragByMouse(page, handle(page, 0), before);
    await page.click('#photo-turn');
    await page.waitForSelector(`#photo-frame canvas[width="${SKEWED.size[1]}"]`);
    await page.click('#photo-next');
    await press(page, 'Tab', 'ArrowDown', 'Enter');
    await page.click('#photo-next');
    await press(page, 'Tab', 'ArrowDown', 'Enter', 'ArrowDown', 'Enter', 'ArrowRight', 'Enter');
    await press(page, 'ArrowRight', 'Enter', 'Control+z');
    const arranged = '5 2 3 4 0 6 7 8 9 10 11 12 13 14 15 16';
    assert.equal(await tiles(page, 'photo-pieces'), arranged);

    await press(page, 'Escape');
    await page.click('#solve-photo');
    assert.equal(await step(page), '4 Pieces');
    await send('drop', SCREENSHOT);
    await page.click('#photo-back');
    await page.click('#photo-saved button:has-text("4 rows of 4, 1 swap")');
    await cell(page, 0, 'photo-pieces').waitFor();
    assert.equal(await tiles(page, 'photo-pieces'), arranged);

    // A damaged draft is set aside, and the page goes on.
    await press(page, 'Escape');
    const drafts = await stored(page, 'photo');
    const damaged = drafts.map(([key, text]) => [key, text.replace('[[0,4]]', '[[0,99]]')]);
    await visit(page, 'solve', Object.fromEntries(damaged));
    await shows(page, '#warnings', 'Your saved photo could not be read');
  },
);

pageTest(
  'a photo and a picture of version 1 open',
  'solve',
  async (page) => {
    await assertPieces(page, 'solve', SCREENSHOT, SCREENSHOT.board);
    await page.click('#solve-photo');
    await page.click('#photo-steps button:nth-child(4)');
    await assertPieces(page, 'photo-pieces', SCREENSHOT, SCREENSHOT.goal);
    await press(page, 'Escape');

    // The cards are in one order for the eye and the Tab key, and typed tiles have no picture.
    const tops = () =>
      page.$$eval('#view-solve .panel > :not([hidden])', (cards) =>
        cards.map((card) => card.offsetTop),
      );
    assert.deepEqual(
      await tops(),
      (await tops()).sort((a, b) => a - b),
    );
    await page.waitForSelector('#verdict ~ #solve-fields');
    await page.fill('#solve-text', '3 1 2/0 4 5');
    await page.waitForSelector('#solve-fields:focus-within ~ #verdict');
    assert.ok(await page.isHidden('#solve-picture'));
    await page.click('#solve-undo');
    await assertPieces(page, 'solve', SCREENSHOT, SCREENSHOT.board);
  },
  { storage: fixture('page-photo-1.json') },
);
