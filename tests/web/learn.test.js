import assert from 'node:assert/strict';
import { pageTest, press, shows } from './support.js';

const lamps = (page) => page.locator('.lamp').allTextContents();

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
      assert.equal(await page.textContent('.fact:last-child dd'), share, graph);
    }
    assert.equal(await page.locator('.toast').count(), 0);
  },
);
