// Links and stored data that a release has written, which every later one must open.

import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { fixture, follow, inRepository, pageTest, shows, tiles, visit } from './support.js';

const heaps = (page) => page.locator('.heap b').allTextContents();

pageTest('links of version 1 open', 'play', async (page) => {
  const links = fixture('page-links-1.json');
  await follow(page, links.play);
  assert.equal(await tiles(page), '2 0 3 1 5 6 4 7 8');
  assert.equal(await page.textContent('#play-moves'), '3');

  await follow(page, links.graph);
  assert.equal(await tiles(page), '1 0 2 0 1 3');
  await page.waitForFunction(() =>
    Object.values(localStorage).some((text) => text.includes('goal torus:3x2:1 1 2/3 0 0\\n')),
  );

  await follow(page, links.solve);
  assert.equal(await tiles(page, 'solve'), '1 4 2 3 0 5 6 7 8');
  assert.equal(await page.inputValue('#solve-goal'), '0 1 2\n3 4 5\n6 7 8');
  await shows(page, '#replay-words', 'Move 1 of 2: slide 4 down');

  await follow(page, links.nim);
  assert.deepEqual(await heaps(page), ['3', '4', '5']);
  assert.equal(await page.inputValue('#nim-rules'), 'misere');
  assert.equal(await page.locator('.problem, .warning').count(), 0);
});

pageTest('storage of version 1 opens', 'play', async (page) => {
  await visit(page, 'play', fixture('page-storage-1.json'));
  assert.equal(await tiles(page), '1 5 2 7 4 3 8 0 6');
  await shows(page, '#best-wins', '1 unaided win');
  assert.equal(await page.textContent('#best-moves'), 'Best 7');
  assert.equal(await page.textContent('#best-pushes'), 'Best 4');
  assert.match(await page.textContent('#best-time'), /^Best 0:01/);
  await page.waitForSelector('#play-board.pictured.unnumbered');
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
  assert.ok(await page.isChecked('#play-hover'));

  await follow(page, 'solve');
  assert.equal(await page.inputValue('#solve-text'), '1 4 2\n3 0 5\n6 7 8');
  assert.equal(await page.inputValue('#solve-goal'), '0 1 2\n3 4 5\n6 7 8');

  await follow(page, 'nim');
  assert.deepEqual(await heaps(page), ['3', '4', '5']);
  assert.equal(await page.inputValue('#nim-rules'), 'misere');
  assert.ok(!(await page.isChecked('#nim-show-columns')));
  assert.equal(await page.locator('.problem, .warning').count(), 0);
});

pageTest('links of version 1 open with their method, metric or lesson', 'play', async (page) => {
  const links = fixture('page-links-1-options.json');
  await follow(page, links.method);
  await shows(page, '#replay-stage-title', 'Stage 1 of 5');
  await follow(page, links.metric);
  await shows(page, '#replay-words', 'Move 1 of 1: slide 8 and 7 left');
  await follow(page, links.lesson);
  assert.ok(await page.isChecked('#lesson-snake'));
  assert.equal(await tiles(page, 'learn'), '2 1 3 4 5 6 7 8 0');
});

const EXPORT = fixture('page-export-1.json');

/** The page must have the values of the export, and have opened the latest of each list. */
async function assertExportIsOpen(page) {
  assert.equal(await tiles(page), '0 1 2 4 wall 3 7 8 6');
  assert.equal(await page.inputValue('#play-colours'), 'fringe');
  await page.click('#play-unfinished button:has-text("easy: solved")');
  await shows(page, '#result-title', 'A personal best!');
  await shows(page, '#best-wins', '1 unaided win ');
  await follow(page, 'solve');
  await shows(page, '#replay-words', 'Move 3 of 48: slide 6 down');
  await shows(page, '#replay-stage-title', 'Stage 1 of 5');
  await follow(page, 'learn');
  assert.ok(await page.isChecked('#lesson-snake'));
  assert.equal(await tiles(page, 'learn'), '2 1 3 4 5 0 7 8 6');
  await follow(page, 'v=1&view=learn&lesson=cycles');
  assert.equal(await tiles(page, 'learn'), '1 6 2 4 5 7 3 8 13 10 12 0 9 14 11 15');
  await follow(page, 'nim');
  assert.deepEqual(await heaps(page), ['1', '5', '7']);
  assert.equal(await page.inputValue('#nim-start'), '2 5 7');
  assert.equal(await page.locator('.problem, .warning').count(), 0);
}

pageTest('the lists of version 1 open, and so does their export', 'play', async (page) => {
  await page.click('#backup-open');
  const file = fileURLToPath(inRepository('tests/fixtures/page-export-1.json'));
  await page.setInputFiles('#backup-file', file);
  await shows(page, '#backup-outcome', 'Imported');
  await shows(page, '#play-unfinished', 'given: 3 moves');

  const values = Object.entries(EXPORT.values).map(([name, text]) => [`fifteen.${name}`, text]);
  await visit(page, 'play', Object.fromEntries(values));
  await assertExportIsOpen(page);
});
