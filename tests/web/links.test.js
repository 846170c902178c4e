// Good links, spoilt at random from a seed. The library's part in reading them is fuzzed in fuzz/.

import assert from 'node:assert/strict';
import { fixture, pageTest } from './support.js';

const ROUNDS = process.env.FIFTEEN_THOROUGH ? 5000 : 200;
const PIECES = [
  ...'0123456789&=+/:-,%#xUDLR<"é→',
  ...['%00', '%0A', '%ff', '%ED%A0%80', '%26', '999999', '&goal=first', '&goal=snail', '&v=1'],
  ...['&__proto__=1', '&moves=', '&heaps=0', 'cycle:', 'learn', 'solve', 'play', 'nim'],
];

function spoiltLinks() {
  let state = 15;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const pick = (list) => list[below(list.length)];
  const good = Object.values(fixture('page-links-1.json'));
  return Array.from({ length: ROUNDS }, () => {
    let link = pick(good);
    for (let changes = 1 + below(2); changes > 0; changes--) {
      const at = 1 + below(link.length);
      const dropped = pick([0, 0, 1, 1, 4, link.length]);
      link = link.slice(0, at) + pick(['', pick(PIECES)]) + link.slice(at + dropped);
    }
    return link;
  });
}

/** Runs in the page. Gives each link's message, if it had one, and whether any view changed. */
async function followAll(links) {
  const shown = () =>
    [...document.querySelectorAll('.cell, .heap b, textarea')]
      .map((part) => part.ariaLabel + (part.value ?? part.textContent))
      .join();
  const outcomes = [];
  for (const link of links) {
    const before = shown();
    await new Promise((resolve) => {
      addEventListener('hashchange', resolve, { once: true });
      location.hash = link;
    });
    const toast = document.querySelector('.toast.problem');
    outcomes.push({ link, message: toast?.textContent, changed: shown() !== before });
    toast?.remove();
  }
  return outcomes;
}

pageTest('a spoilt link opens, or gets a message and changes nothing', 'play', async (page) => {
  const outcomes = await page.evaluate(followAll, spoiltLinks());
  const refused = outcomes.filter(({ message }) => message !== undefined);
  for (const { link, message, changed } of refused) {
    assert.match(message, /^That link could not be opened\. \S/, link);
    assert.ok(!changed, link);
  }
  assert.ok(refused.length > ROUNDS / 10 && refused.length < ROUNDS * 0.95, `${refused.length}`);
});
