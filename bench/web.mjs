// Usage: node bench/web.mjs [BOARDS]
//
// Times the page's shortest solutions of random 4×4 boards in Chromium, from the press of Solve to
// the answer on screen. Each is the first on a fresh page, so it includes building the tables.

import { launch, native, visit, withPage } from '../tests/web/browser.js';

const count = process.argv[2] ?? '20';
const boards = native('scramble', '4x4', '--seed', '1', '--count', count).trim().split('\n');

function timeSolve() {
  return new Promise((resolve) => {
    const title = document.getElementById('solution-title');
    const started = performance.now();
    const finish = () => resolve({ title: title.textContent, ms: performance.now() - started });
    new MutationObserver(finish).observe(title, { childList: true });
    document.getElementById('solve-go').click();
  });
}

const browser = await launch();
const times = [];
await withPage(browser, 'solve', async (page) => {
  for (const board of boards) {
    await visit(page, `v=1&view=solve&board=${encodeURIComponent(board)}`);
    const { title, ms } = await page.evaluate(timeSolve);
    if (!title.endsWith('shortest')) throw new Error(`${board}: ${title}`);
    times.push(Math.round(ms));
  }
}).finally(() => browser.close());

times.sort((a, b) => a - b);
console.log(`least ${times[0]} ms, median ${times[times.length >> 1]} ms, most ${times.at(-1)} ms`);
