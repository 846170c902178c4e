// The page's main paths in WebKitGTK. The step "webkit" runs this, under Xvfb.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PAGE } from './browser.js';
import { eventually, Session } from './webdriver.js';

const session = new Session();
before(() => session.start());
after(() => session.end());

/** Runs in the page. WebDriver has no log, so errors are collected there once it has loaded. */
function watchForErrors() {
  window.errors = [];
  for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])
    addEventListener(type, (event) =>
      window.errors.push(`${type}: ${event.message ?? event.reason ?? event.violatedDirective}`),
    );
}

/** Waits until this property of the elements, joined by spaces, matches. */
function shows(selector, pattern, property = 'textContent') {
  const read = (css, name) => [...document.querySelectorAll(css)].map((one) => one[name]).join(' ');
  return eventually(async () =>
    assert.match(await session.evaluate(read, selector, property), pattern),
  );
}

async function started() {
  await session.evaluate(watchForErrors);
  await shows('.view:not([hidden])', /\w/);
}

const assertNoErrors = async () =>
  assert.deepEqual(await session.evaluate(() => window.errors), []);

async function reload() {
  await assertNoErrors();
  await session.send('refresh');
  await started();
}

function pageTest(name, fragment, use) {
  test(name, { timeout: 300_000 }, async () => {
    await session.send('url', { url: 'about:blank' });
    await session.send('url', { url: `${PAGE}#${fragment}` });
    await started();
    await use();
    await assertNoErrors();
  });
}

pageTest(
  'a game is played by keys, survives a reload, and is won',
  'v=1&board=1+2+3/4+5+6/0+7+8',
  async () => {
    await session.press('swa');
    await shows('#play-moves', /^3$/);
    await reload();
    await shows('#play-moves', /^3$/);
    await session.click('#play-board .cell:last-child');
    await shows('#result-title', /^Solved/);
  },
);

pageTest(
  'a worker finds a shortest solution of a 4×4 board',
  'v=1&view=solve&goal=first&board=14+1+9+6/4+8+12+5/7+2+3+0/10+11+13+15',
  async () => {
    await session.click('#solve-go');
    // The twelfth of Korf's hundred boards.
    await shows('#solution-title', /^45 moves, the shortest/);
    await reload();
    await shows('#solve-text', /^14\s+1\s+9\s+6\s/, 'value');
  },
);

pageTest('a lesson follows a move', 'learn', async () => {
  await session.click('label:has(#lesson-parity)');
  await shows('.lamp', /^even even$/);
  await session.click('#learn-swap');
  await shows('#learn-verdict', /Not solvable/);
});

pageTest(
  'Nim answers a move, survives a reload, and is won',
  'v=1&view=nim&heaps=1+1+1',
  async () => {
    await session.click('[aria-label^="Take 1 of"]');
    await eventually(async () => {
      const left = await session.evaluate(
        () => document.querySelectorAll('[aria-label^="Take 1 of"]').length,
      );
      assert.equal(left, 1);
    });
    await reload();
    await shows('#nim-headline', /Your turn/);
    await session.click('[aria-label^="Take 1 of"]');
    await shows('#nim-headline', /You win/);
  },
);
