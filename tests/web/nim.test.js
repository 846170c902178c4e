import assert from 'node:assert/strict';
import {
  follow,
  openTab,
  outOfView,
  pageTest,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  shows,
} from './support.js';

const heaps = async (page) => (await page.locator('.heap b').allTextContents()).map(Number);

const stone = (page, heap, stones) =>
  page.locator(`.stone[aria-label^="Take ${stones} of"][aria-label$="heap ${heap + 1}"]`);
const take = (page, heap, stones) => stone(page, heap, stones).click();
const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
const listed = (page) => page.locator('#nim-unfinished li span').allTextContents();

pageTest('leaving a nim-sum of 0 beats the perfect opponent', 'nim', async (page) => {
  await page.selectOption('#nim-opponent', 'Perfect');
  await page.fill('#nim-start', '1 2 4');
  await press(page, 'Enter');
  while ((await page.textContent('#nim-headline')) !== 'You win!') {
    const sizes = await heaps(page);
    const sum = sizes.reduce((a, b) => a ^ b);
    assert.equal(await page.textContent('#nim-columns tfoot td:last-child'), `= ${sum}`);
    const heap = sizes.findIndex((size) => (size ^ sum) < size);
    await take(page, heap, sizes[heap] - (sizes[heap] ^ sum));
    await shows(page, '#nim-headline', /Your turn|You win/);
  }
  assert.deepEqual(await heaps(page), [0, 0, 0]);
});

pageTest(
  'two players’ misère game survives a reload',
  'v=1&view=nim&heaps=3&rules=misere',
  async (page) => {
    await page.selectOption('#nim-opponent', 'Second player');
    await page.selectOption('#nim-first', 'Opponent');
    await page.click('#nim-hint');
    await shows(page, '#nim-commentary', 'Take 2 from heap 1');
    await page.focus('#nim-table');
    await press(page, 'Tab', 'ArrowLeft', 'Enter');
    await page.reload();
    await shows(page, '#nim-headline', 'Player 1 to move');
    await take(page, 0, 1);
    await shows(page, '#nim-headline', 'Player 2 wins');
    await page.click('#nim-undo');
    assert.deepEqual(await heaps(page), [1]);
  },
);

const GAME = 'v=1&view=nim&heaps=3+4+5';

pageTest(
  'no change of set-up loses a game, or shows rules that are not in force',
  GAME,
  async (page) => {
    await page.selectOption('#nim-opponent', 'Second player');
    await take(page, 0, 1);
    await page.selectOption('#nim-rules', 'misere');
    assert.deepEqual(await heaps(page), [3, 4, 5]);
    await take(page, 1, 1);
    await page.fill('#nim-start', '6 7');
    await press(page, 'Enter');
    await take(page, 1, 2);
    await page.click('#nim-new');
    await take(page, 0, 6);

    await page.fill('#nim-start', '3 four');
    await press(page, 'Enter');
    const problem = await page.locator('#nim-start-problem').boundingBox();
    const field = await page.locator('#nim-start').boundingBox();
    assert.ok(problem.y >= field.y + field.height);
    assert.deepEqual(await heaps(page), [0, 7]);
    await page.selectOption('#nim-rules', 'normal');
    await shows(page, '#nim-aim', 'last stone wins');

    await page.reload();
    await shows(page, '#nim-aim', 'last stone wins');
    assert.equal(await page.inputValue('#nim-start'), '3 four');
    assert.deepEqual(await listed(page), [
      '0 7 · misère · two players',
      '6 5 · misère · two players',
      '3 3 5 · misère · two players',
      '2 4 5 · normal · two players',
    ]);
    await page.click('#nim-unfinished li:nth-child(3) button');
    assert.deepEqual(await heaps(page), [3, 3, 5]);
    assert.equal(await page.inputValue('#nim-rules'), 'misere');
  },
);

/** Runs in the page. Holds back timers of at least this delay. window.wake() makes the reply. */
function holdTimers(least) {
  const setTimer = window.setTimeout.bind(window);
  window.setTimeout = (action, delay) => {
    if (delay < least) return setTimer(action, delay);
    if (delay > 500) window.wake = action;
    return -1;
  };
}

pageTest('two tabs that both make the computer’s reply keep one game', GAME, async (page) => {
  await page.selectOption('#nim-opponent', 'Perfect');
  const other = await openTab(page, 'nim');
  await other.evaluate(holdTimers, 100);
  await page.bringToFront();
  await page.evaluate(holdTimers, 500);
  await take(page, 0, 1);
  await shows(other, '#nim-headline', 'thinking');

  // Both reply, and the player moves again before the other tab has had time to save.
  await other.evaluate(() => window.wake());
  await page.evaluate(() => {
    window.wake();
    document.querySelector('[aria-label="Take 1 of 4 stones from heap 2"]').click();
  });
  await shows(other, '#nim-commentary', 'You took 1 from heap 2');
  for (const tab of [other, page]) {
    await tab.reload();
    await shows(tab, '#nim-headline', 'Your turn');
    assert.deepEqual(await heaps(tab), [1, 3, 2]);
    assert.deepEqual(await listed(tab), ['3 4 5 · normal · fallible']);
  }
});

pageTest('the keyboard shows what it would take, and keeps the focus', 'nim', async (page) => {
  await page.selectOption('#nim-opponent', 'Perfect');
  await follow(page, 'v=1&view=nim&heaps=2+1+3');
  await page.focus('#nim-table');
  await press(page, 'Tab', 'ArrowUp', 'ArrowLeft');
  await shows(page, '#nim-offer', 'Take 2 from heap 3, leaving 1');
  assert.equal(await page.locator('.stone.marked').count(), 2);
  await press(page, 'Enter');
  await shows(page, '#nim-commentary', 'The computer took 2 from heap 1');
  assert.equal(await focused(page), 'Take 1 of 1 stone from heap 3');
  await shows(page, '#nim-offer', 'Take 1 from heap 3, leaving 0');
  await press(page, 'Enter');
  await shows(page, '#nim-headline', 'The computer wins');
  assert.equal(await focused(page), 'nim-table');
  await press(page, 'n');
  assert.match(await focused(page), /^Take 1 of/);
});

pageTest(
  'a first tap shows what a second will take',
  'v=1&view=nim&heaps=9+5+3+7',
  async (page) => {
    await page.selectOption('#nim-opponent', 'Second player');
    await page.evaluate(() => scrollTo(0, 0));
    await stone(page, 1, 2).tap();
    await stone(page, 0, 4).tap();
    await shows(page, '#nim-offer', 'Take 4 from heap 1, leaving 5');
    assert.equal(await page.locator('.stone.marked').count(), 4);
    assert.deepEqual(await heaps(page), [9, 5, 3, 7]);
    for (const viewport of [PHONE_ON_ITS_SIDE.viewport, { width: 360, height: 640 }]) {
      await page.setViewportSize(viewport);
      const needed = '.nim-status, .stone, #nim-take, #nim-undo';
      assert.deepEqual(await outOfView(page, needed), [], `${viewport.width} wide`);
      const sides = await page.$$eval('.stone', (stones) =>
        stones.flatMap((each) => [each.offsetWidth, each.offsetHeight]),
      );
      assert.ok(Math.min(...sides) >= 44);
    }
    await stone(page, 0, 4).tap();
    await shows(page, '#nim-commentary', 'Player 1 took 4 from heap 1');
    await stone(page, 2, 3).tap();
    await page.tap('#nim-take');
    await shows(page, '#nim-commentary', 'Player 2 took 3 from heap 3');
    assert.equal(await focused(page), 'Take 1 of 7 stones from heap 4');
  },
  PHONE,
);
