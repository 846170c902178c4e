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

test('walls, partial goals and letters are read, swapped, dealt and replayed', () => {
  for (const [board, goal, swappedGoal] of [
    ['4 1 2/7 = 3/8 0 6', '1 2 3/4 = 6/7 8 0', '2 1 3/4 = 6/7 8 0'],
    ['7 2 4/5 0 6/8 3 1', '1 2 3/* * */* * *', '2 1 3/* * */* * *'],
    ['7 2 4/5 0 6/8 3 1', '0 * */* * */* * 7', '* 0 */* * */* * 7'],
    ['2 1 3/4 5 6/7 0 8', '1 2 3/4 5 6/* * *', '2 1 3/4 5 6/* * *'],
    ['* 2 */1 0 */* 3 *', '1 2 3/* * */* * *', '2 1 3/* * */* * *'],
    ['7 2 4/5 0 6/8 3 1', 'columns:1 2 3/4 5 6/7 8 0', 'columns:2 1 3/4 5 6/7 8 0'],
    ['7 2 4/5 0 6/8 3 1', 'rows:1 2 3/* * */* * *', 'rows:2 1 3/* * */* * *'],
    ['4 1 2/7 = 3/8 0 6', '1 2 */* = */* * *', '2 1 */* = */* * *'],
    ['O N/O 0', 'N O/O 0', 'O N/O 0'],
    ['T A C/D O 0', 'C A T/* * *', 'A C T/* * *'],
  ]) {
    const checked = call('board_check', '', board, goal);
    assert.deepEqual(checked.verdict, record('check', board, '--goal', goal));
    assert.deepEqual([checked.board.text, checked.goal.text], [board, goal]);
    assert.equal(checked.goal.regions, /^(\w+):/.exec(goal)?.[1]);
    assert.equal(call('board_swap', goal, 0, 1).board.text, swappedGoal);
    assert.equal(call('board_swap', board, 0, 1).board.text, board.replace(/(.) (.)/, '$2 $1'));
    const dealt = call('board_scramble', goal, 7n).board.text;
    for (const start of [board, dealt]) {
      const { moves, length } = call('command_solve', start, { goal });
      const end = call('board_replay', start, moves, length).board.text;
      assert.equal(record('solve', end, '--goal', goal).length, 0, `${start} to ${goal}`);
    }
  }
  assert.deepEqual(call('board_check', '', solved('walls:4x3:6,7'), '').puzzle.walls, [5, 6]);
  assert.throws(() => call('board_swap', '4 1 2/7 = 3/8 0 6', 0, 4), /wall cannot be moved/);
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
