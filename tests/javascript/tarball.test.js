// The tarball, installed outside the checkout: in Node, in TypeScript and from script tags.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as fifteen from 'libfifteen';
import { inRepository, launch, native } from '../web/browser.js';
import {
  assertPageDoesMainJob,
  MAIN_JOB_RESULT,
  MAIN_MODULE,
  MAIN_SCRIPT,
  Project,
  ROOT,
} from './support.js';

const project = new Project();
const [packed] = JSON.parse(project.run('npm', 'pack', '--json', `${ROOT}build/npm`));
project.install('--offline', `./${packed.filename}`);

const browser = await launch();
after(() => browser.close());

test("it is under 300 KB, has the library's version and brings nothing else", () => {
  assert.ok(packed.size < 300_000, `${packed.size} bytes`);
  assert.ok(native('--version').includes(packed.version));
  const { packages } = JSON.parse(readFileSync(project.path('package-lock.json'), 'utf8'));
  assert.deepEqual(Object.keys(packages), ['', 'node_modules/libfifteen']);
});

test('it carries the licences of all that is built in, and so does the page', () => {
  const installed = (name) => project.path(`node_modules/libfifteen/${name}`);
  const page = inRepository('build/web/index.html');
  for (const source of ['LICENSE', 'bindings/javascript/NOTICE']) {
    const lines = readFileSync(inRepository(source), 'utf8').split('\n');
    for (const file of [installed('LICENSE'), installed('build/js/fifteen.js'), page]) {
      const text = readFileSync(file, 'utf8');
      for (const line of lines) assert.ok(text.includes(line), `${file} lacks ${line}`);
    }
  }
});

test('Node does the main job, and then ends', () => {
  assert.equal(project.node(MAIN_MODULE), MAIN_JOB_RESULT);
});

test('memory that the system refuses fails only the call that needs it', () => {
  const script = `import { check, scramble } from 'libfifteen';
    const { code } = await scramble('1000x1000').catch((error) => error);
    console.log(code, (await scramble('2x2')).length, (await check('1 2/3 0')).solvable);`;
  assert.equal(project.node(script, '--wasm-max-mem-pages=64'), 'no_memory 1 true');
});

test('the examples in the manual run', () => {
  for (const page of ['README.md', 'docs/javascript.md']) {
    const examples = readFileSync(inRepository(page), 'utf8').matchAll(/^```js\n(.*?)^```/gms);
    const source = Array.from(examples, ([, example]) => example).join('');
    assert.match(project.node(source), /^31 /, page);
  }
});

test('the declarations have every export, and every field of real records', async () => {
  const { analyse, apply, check, hint, nim, scramble, solve } = fifteen;
  const board = 'A: 7 2 4/5 9 6/8 3 1';
  const [large] = await scramble('6x6', { seed: 1 });
  const results = {
    check: [check(board), check('2 1/3 0')],
    solve: [{ explain: true }, { all: true }, { method: 'astar' }].map((how) => solve(board, how)),
    hint: [hint('RBB BBB/0 BRB//RBR BBR/RRB RRR'), hint('2 1/3 0')],
    analyse: [
      analyse(board, { moves: 'RDLU', explain: true }),
      analyse('2 1/3 0'),
      analyse(large, { moves: '', time: 0.01 }),
    ],
    apply: [apply(board, 'R')],
    scramble: [{ level: 'easy' }, { method: 'walk' }, { distance: 5 }, { unsolvable: true }].map(
      (how) => scramble('3x3', how),
    ),
    nim: [nim([3, 4, 5], { explain: true }), nim([3, 4], { rules: 'kayles' })],
  };
  let source = `import * as fifteen from 'libfifteen';
    const names: Record<keyof typeof fifteen, 0> = {${Object.keys(fifteen).map((name) => `${name}: 0`)}};
    const { moves, length } = await fifteen.solve([[1, 2], new Uint8Array([0, 3])]);
    // @ts-expect-error
    fifteen.solve(15);\n`;
  for (const [name, records] of Object.entries(results))
    source += `const ${name}: Awaited<ReturnType<typeof fifteen.${name}>>[] =
      ${JSON.stringify(await Promise.all(records))};\n`;
  project.write('main.ts', source);
  project.run(
    `${ROOT}node_modules/.bin/tsc`,
    '--noEmit',
    '--strict',
    '--skipDefaultLibCheck',
    '--module',
    'nodenext',
    'main.ts',
  );
});

test('a script tag does the main job in a page that is opened from a file', async () => {
  project.write(
    'index.html',
    `<script src="node_modules/libfifteen/build/js/fifteen.js"></script><script>${MAIN_SCRIPT}</script>`,
  );
  await assertPageDoesMainJob(browser, pathToFileURL(project.path('index.html')).href);
});

test('so does a module script, with the package on another origin', async () => {
  const context = await browser.newContext();
  const imports = { libfifteen: 'https://files.test/index.js' };
  await context.route('https://page.test/', (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: `<script type="importmap">${JSON.stringify({ imports })}</script>
        <script type="module">${MAIN_MODULE}</script>`,
    }),
  );
  await context.route('https://files.test/*', (route) =>
    route.fulfill({
      path: project.path(
        `node_modules/libfifteen/build/js${new URL(route.request().url()).pathname}`,
      ),
      headers: { 'Access-Control-Allow-Origin': '*' },
    }),
  );
  await assertPageDoesMainJob(context, 'https://page.test/');
});

test('the example game is won by following its hints', async () => {
  const page = await browser.newPage();
  await page.goto(inRepository('examples/game.html').href);
  await page.waitForSelector('#board button');
  for (let played = 1; !/^Solved/.test(await page.textContent('#status')); played++) {
    await page.click('#hint');
    await page.click('.hinted');
    await page.waitForSelector(`#status:has-text("${played} move")`);
  }
  assert.deepEqual(await page.locator('#board button').allTextContents(), [
    ...Array.from({ length: 15 }, (_, cell) => `${cell + 1}`),
    '',
  ]);
});
