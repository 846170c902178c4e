import assert from 'node:assert/strict';
import { pageTest, press, shows } from './support.js';

const heaps = async (page) => (await page.locator('.heap b').allTextContents()).map(Number);

const take = (page, heap, stones) =>
  page.getByRole('button', { name: new RegExp(`^Take ${stones} of .* heap ${heap + 1}$`) }).click();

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
    await page.fill('#nim-start', '3');
    await page.selectOption('#nim-opponent', 'Second player');
    await page.selectOption('#nim-first', 'Opponent');
    await page.click('#nim-hint');
    await shows(page, '#nim-commentary', 'Take 2 from heap 1');
    await page.focus('#nim-heaps');
    await press(page, 'Tab', 'ArrowLeft', 'Enter');
    await page.reload();
    await shows(page, '#nim-headline', 'Player 1 to move');
    await take(page, 0, 1);
    await shows(page, '#nim-headline', 'Player 2 wins');
    await page.click('#nim-undo');
    assert.deepEqual(await heaps(page), [1]);
  },
);
