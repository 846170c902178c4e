// The WebAssembly module, taken out of the built page, against the native command.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { instantiate, Refusal } from '../../apps/web/page/engine/module.js';
import { native, PAGE } from './browser.js';

const page = readFileSync(PAGE);
const [, packed] = /<script id="module"[^>]*>([^<]*)/.exec(page.toString());
const call = await instantiate(gunzipSync(Buffer.from(packed, 'base64')));

const METHODS = ['uniform', 'walk', 'loop', 'direct', 'mixed'];
const solved = (puzzle) => call('board_solved', puzzle).board.text;

test('the whole page is under 500 KB', () => {
  assert.ok(page.length < 500_000, `${page.length} bytes`);
});

test('a seed gives the same scramble as it does natively', () => {
  const cases = [
    ...['2x2', '4x4', '7x3', '20x20'].flatMap((grid) => METHODS.map((method) => [grid, method])),
    ...['3x3x3', 'varikon:3', 'torus:3x3', 'petersen', 'theta0', 'cycle:9'].flatMap((puzzle) => [
      [puzzle, 'uniform'],
      [puzzle, 'walk'],
    ]),
  ];
  for (const [puzzle, method] of cases)
    for (const seed of [0n, 2026n, 2n ** 53n - 1n]) {
      const { board } = call('board_scramble', solved(puzzle), METHODS.indexOf(method), seed);
      const expected = native(
        'scramble',
        '--puzzle',
        puzzle,
        '--method',
        method,
        '--seed',
        `${seed}`,
      );
      assert.equal(board.text, expected.split('#')[0].trim(), `${puzzle} ${method} ${seed}`);
    }
});

test('a random 4×4 gets a solution that replays, as short as the native one', () => {
  for (const seed of [1n, 2n, 3n]) {
    const { text } = call('board_scramble', solved('4x4'), 0, seed).board;
    const { moves, length, optimal } = call('board_solve', text, '', 0);
    assert.ok(optimal);
    assert.equal(length, JSON.parse(native('solve', '--json', text)).length);
    assert.equal(call('board_replay', text, moves, length).board.text, solved('4x4'));
  }
});

test('the module writes the same records as the command', () => {
  const record = (...args) => JSON.parse(native(...args, '--json'));
  for (const board of ['7 2 4/5 0 6/8 3 1', 'RBB BBB/0 BRB//RBR BBR/RRB RRR']) {
    assert.deepEqual(call('board_check', '', board, '').verdict, record('check', board));
    const working = call('learn_working', board, '', 0);
    assert.deepEqual(working, { ...record('explain', board), homes: working.homes });
  }
  const solution = call('board_solve', '7 2 4/5 0 6/8 3 1', '', 3);
  const { seconds, mtm_length } = solution;
  const expected = record('solve', '--method', 'rows', '--explain', '7 2 4/5 0 6/8 3 1');
  assert.deepEqual(solution, { ...expected, seconds, mtm_length });
});

test('every named puzzle can be made', () => {
  const { puzzles } = call('puzzle_list');
  assert.ok(puzzles.some(({ name }) => name === 'petersen'));
  for (const { name } of puzzles)
    assert.ok(call('board_check', '', solved(name), '').verdict.solvable);
});

test('what is too large is refused, and the module goes on', () => {
  assert.throws(() => call('board_solved', '101x100'), /at most 10,000 cells/);
  assert.throws(() => call('nim_new', '9'.repeat(30), false, 0, false, 1n), /too large/);
  assert.throws(() => call('board_check', '', '1 2/3 0\0 4', ''), Refusal);
  assert.equal(solved('2x2'), '1 2/3 0');
});
