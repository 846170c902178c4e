// The calls of the bridge that only the page makes, against the native command.

import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { test } from 'node:test';
import { call, Refusal, startEngine } from '../../apps/web/page/engine/engine.js';
import { native, PAGE } from './browser.js';

await startEngine();

const solved = (puzzle) => call('board_solved', puzzle).board.text;
const record = (...args) => JSON.parse(native(...args, '--json'));

test('the whole page is under 600 KB', () => {
  assert.ok(statSync(PAGE).size < 600_000, `${statSync(PAGE).size} bytes`);
});

test('a seed gives the same scramble as it does natively', () => {
  for (const puzzle of ['4x4', '20x20', '3x3x3', 'varikon:3', 'petersen']) {
    const { board } = call('board_scramble', solved(puzzle), 2026n);
    assert.equal(board.text, native('scramble', '--puzzle', puzzle, '--seed', '2026').trim());
  }
});

test('a solution replays, and is counted in multi-tile moves', () => {
  const board = '1 2 3/0 4 5/7 8 6';
  assert.equal(call('board_replay', board, 'L2U', 3).board.text, solved('3x3'));
  assert.equal(call('moves_count', board, 'L2U', 1).length, 2);
});

test('the module writes the same records as the command', () => {
  for (const board of ['7 2 4/5 0 6/8 3 1', 'RBB BBB/0 BRB//RBR BBR/RRB RRR']) {
    assert.deepEqual(call('board_check', '', board, '').verdict, record('check', board));
    const working = call('learn_working', board, '', 0);
    assert.deepEqual(working, { ...record('explain', board), homes: working.homes });
  }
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
