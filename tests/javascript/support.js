// The native command's answers, and projects outside the checkout that install the package.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { COMMAND, inRepository } from '../web/browser.js';

export const ROOT = fileURLToPath(inRepository(''));
/** One of the two 3×3 boards that need 31 moves. */
export const HARDEST = [
  [8, 6, 7],
  [2, 5, 4],
  [3, 0, 1],
];

/** The records of the native command, given the options as its flags. */
export function nativeRecords(command, input, options = {}) {
  const flags = Object.entries(options).map(([name, value]) =>
    value === true ? `--${name}` : `--${name}=${value}`,
  );
  const { stdout, stderr } = spawnSync(COMMAND, [command, '--json', ...flags, input], {
    encoding: 'utf8',
  });
  assert.ok(stdout, stderr);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Plays moves in the tile notation on a grid, with none of the library's code. */
export function replay(board, moves) {
  const rows = board.split('/').map((row) => row.split(' '));
  for (const [, letter, count] of moves.matchAll(/([UDLR])(\d*)/g))
    for (let step = 0; step < Number(count || 1); step++) {
      const y = rows.findIndex((row) => row.includes('0'));
      const x = rows[y].indexOf('0');
      const [dx, dy] = { U: [0, 1], D: [0, -1], L: [1, 0], R: [-1, 0] }[letter];
      [rows[y][x], rows[y + dy][x + dx]] = [rows[y + dy][x + dx], '0'];
    }
  return rows.map((row) => row.join(' ')).join('/');
}

/** An empty project in a temporary directory, which goes when the process ends. */
export class Project {
  directory = mkdtempSync(join(tmpdir(), 'fifteen project '));

  constructor() {
    process.on('exit', () => rmSync(this.directory, { recursive: true }));
    this.write('package.json', '{"type": "module"}');
  }

  path(name) {
    return join(this.directory, name);
  }

  write(name, text) {
    writeFileSync(this.path(name), text);
  }

  run(command, ...args) {
    return execFileSync(command, args, {
      cwd: this.directory,
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 900_000,
    });
  }

  install(...args) {
    this.run('npm', 'install', '--no-audit', '--no-fund', ...args);
  }

  /** Runs an ES module, which must end by itself, and gives what it prints. */
  node(source, ...flags) {
    return this.run(process.execPath, ...flags, '--input-type=module', '--eval', source).trim();
  }
}

/** The body of an async function that uses the package as `fifteen`, and what it must return. */
const MAIN_JOB = `
  const { length } = await fifteen.solve(${JSON.stringify(HARDEST)});
  const [deal] = await fifteen.scramble('5x5', { seed: 7 });
  const signal = AbortSignal.timeout(100);
  const { name } = await fifteen.solve(deal, { optimal: true, signal }).catch((error) => error);
  const { tile } = await fifteen.hint('1 2/0 3');
  const { solvable } = await fifteen.check('2 1/3 0');
  return [length, name, tile, solvable, (await fifteen.nim([3, 4, 5])).winner].join(' ');`;
export const MAIN_JOB_RESULT = '31 TimeoutError 3 false first';

/** A script that does that job, and shows the result as the page's title or else prints it. */
export const MAIN_SCRIPT = `(async () => {${MAIN_JOB}})().catch(String).then((result) =>
  globalThis.document ? (document.title = result) : console.log(result));`;
export const MAIN_MODULE = `import * as fifteen from 'libfifteen';\n${MAIN_SCRIPT}`;

export async function assertPageDoesMainJob(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), MAIN_JOB_RESULT);
  await page.close();
}
