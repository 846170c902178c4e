// The package's answers, against the native command's.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fifteen from 'libfifteen';
import { HARDEST, nativeRecords, replay } from './support.js';

const EIGHT = '7 2 4/5 0 6/8 3 1';
const VARIKON = 'RBB BBB/0 BRB//RBR BBR/RRB RRR';

/** Leaves out the fields that depend on the machine, or on the tables that are at hand. */
function without(fields, record) {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !fields.includes(key)));
}

async function assertSameRecord(command, input, options, varying = ['seconds']) {
  const [expected] = nativeRecords(command, input, options);
  const record = await fifteen[command](input, options);
  assert.deepEqual(without(varying, record), without(varying, expected));
}

test('check gives the record of the command', async () => {
  for (const board of [EIGHT, '2 1/3 0', VARIKON, 'A: 7 2 4/5 9 6/8 3 1', '4 1 2/7 = 3/8 0 6'])
    await assertSameRecord('check', board);
  await assertSameRecord('check', EIGHT, { goal: 'snail' });
  await assertSameRecord('check', '2 1 3 4 5 0', { puzzle: '2x3', only: '1-3' });
});

test('solve does, by every method that gives one result', async () => {
  await assertSameRecord('solve', '2 1/3 0');
  await assertSameRecord('solve', EIGHT, { explain: true });
  for (const method of ['manhattan', 'greedy', 'rows', 'cycles'])
    await assertSameRecord('solve', '1 5 2/8 0 3/4 7 6', { method, notation: 'numbers' });
  for (const heuristic of ['none', 'misplaced', 'manhattan', 'linear-conflict'])
    for (const method of ['idastar', 'astar'])
      await assertSameRecord('solve', '1 5 2/8 0 3/4 7 6', { method, heuristic });
  for (const notation of ['tile', 'blank', 'cells', 'transpositions', 'tile-transpositions'])
    await assertSameRecord('solve', '0 1/3 2', { method: 'rows', notation });
  const [{ board }] = await fifteen.scramble('5x4', { seed: 1, distance: 12 });
  await assertSameRecord('solve', board, { method: 'beam', effort: 1 });
});

test('shortest solutions have the same lengths on every kind of problem', async () => {
  const varying = ['seconds', 'nodes', 'tables', 'moves', 'words'];
  for (const options of [{ metric: 'mtm' }, { only: '1-3' }, { goal: 'first' }, { goal: 'rows' }])
    await assertSameRecord('solve', EIGHT, options, varying);
  for (const board of [VARIKON, '4 1 2/7 = 3/8 0 6', 'petersen:2 1 3 4 5 6 7 8 9 0'])
    await assertSameRecord('solve', board, { optimal: true }, varying);
});

test('a random 4×4 gets a shortest solution that replays, and a hint that begins one', async () => {
  for (const deal of await fifteen.scramble('4x4', { count: 3, seed: 1 })) {
    const { moves, length, optimal, move, tile, from, to } = await fifteen.hint(deal, { time: 60 });
    assert.ok(optimal);
    assert.equal(length, nativeRecords('solve', deal.board)[0].length);
    assert.equal(replay(deal.board, moves), deal.goal);
    assert.equal(move, moves[0]);
    const [before, after] = [deal.board, replay(deal.board, move)].map((text) =>
      text.split(/[ /]/),
    );
    assert.deepEqual([before[from], after[to]], [`${tile}`, `${tile}`]);
  }
  assert.equal((await fifteen.hint('1 2/3 0')).move, undefined);
});

test('a limit that ends a proof gives what is known', async () => {
  const [deal] = await fifteen.scramble('6x6', { seed: 1 });
  const { stopped, optimal, lower_bound } = await fifteen.solve(deal, {
    optimal: true,
    time: 0.05,
  });
  assert.deepEqual([stopped, optimal], ['time', false]);
  assert.ok(lower_bound > 50);
});

test('analyse and apply give the records of the commands', async () => {
  for (const options of [
    {},
    { moves: 'RDLU' },
    { estimates: true, explain: true },
    { metric: 'mtm' },
  ])
    await assertSameRecord('analyse', EIGHT, options);
  await assertSameRecord('analyse', '2 1/3 0');
  for (const [moves, options] of [
    ['RDLU', {}],
    ['5 7 2', { metric: 'mtm' }],
    ['lu', { notation: 'blank' }],
  ])
    assert.deepEqual(
      [await fifteen.apply(EIGHT, moves, options)],
      nativeRecords('apply', EIGHT, { moves, ...options }),
    );
});

test('a seed deals the same boards as it does natively', async () => {
  const methods = ['uniform', 'walk', 'loop', 'direct', 'mixed'];
  const cases = [
    ...['2x2', '4x4', '7x3', '20x20'].flatMap((grid) =>
      methods.map((method) => [grid, { method }]),
    ),
    ...['3x3x3', 'varikon:3', 'torus:3x3', 'petersen', 'theta0', 'cycle:9'].flatMap((puzzle) => [
      [puzzle, {}],
      [puzzle, { method: 'walk' }],
    ]),
    ...['easy', 'medium', 'hard'].map((level) => ['3x3', { level }]),
    ...[
      { distance: 12 },
      { distance: '9' },
      { distance: '8-14', metric: 'mtm' },
      { unsolvable: true },
      { blanks: 2 },
      { goal: 'snail' },
    ].map((options) => ['3x3', options]),
  ];
  for (const [puzzle, given] of cases)
    for (const seed of [0, 2n ** 64n - 1n]) {
      const options = { ...given, seed, count: 2 };
      assert.deepEqual(
        await fifteen.scramble(puzzle, options),
        nativeRecords('scramble', puzzle, options),
      );
    }
});

test('without a seed, the record has the one that deals it again', async () => {
  const [[first], [second]] = await Promise.all([fifteen.scramble('5x5'), fifteen.scramble('5x5')]);
  assert.notEqual(first.board, second.board);
  assert.deepEqual(await fifteen.scramble('5x5', { seed: first.seed }), [first]);
});

test('nim gives the record of the command', async () => {
  for (const rules of [
    'normal',
    'misere',
    'subtract:1,3,4',
    'misere:subtract:1,2',
    'kayles',
    'moore:2',
    'wythoff',
  ])
    for (const heaps of ['3 5', '14 9'])
      await assertSameRecord('nim', heaps, { rules, explain: true });
  for (const rules of ['normal', 'misere', 'kayles', 'moore:2'])
    await assertSameRecord('nim', `${2n ** 63n} ${2n ** 60n + 5n}`, { rules });
  assert.deepEqual(await fifteen.nim([3, 4n, 5]), await fifteen.nim('3 4 5'));
});

test('a board is the same as text, as lists and as a record', async () => {
  const expected = await fifteen.check('8 6 7/2 5 4/3 0 1');
  const withBlank = (sign) => HARDEST.map((row) => row.map((tile) => tile || sign));
  const spellings = [
    HARDEST,
    HARDEST.flat(),
    Uint8Array.from(HARDEST.flat()),
    HARDEST.map((row) => BigInt64Array.from(row, BigInt)),
    withBlank(null),
    withBlank('_'),
    { board: HARDEST },
    expected,
  ];
  for (const board of spellings) assert.deepEqual(await fifteen.check(board), expected);
  assert.equal(
    (
      await fifteen.check([
        [
          [1, 2],
          [3, 4],
        ],
        [
          [5, 6],
          [7, 0],
        ],
      ])
    ).puzzle,
    '2x2x2',
  );
  assert.equal((await fifteen.solve(HARDEST, { goal: HARDEST })).length, 0);
  const [deal] = await fifteen.scramble('torus:3x3', { goal: 'first', distance: [4, 4] });
  assert.equal((await fifteen.solve(deal)).length, 4);
});

test('nested lists keep their shape', async () => {
  const row = [[0, 1, 2, 3]];
  for (const board of [row, [row], [[row]], { board: row }])
    assert.equal((await fifteen.solve(board)).moves, 'L3');
  assert.equal((await fifteen.solve(row, { goal: [[1, 0, 2, 3]] })).moves, 'L');
  const board = [
    [1, 2, 3, 0],
    [1, 2, 0, 3],
  ];
  const goal = [
    [1, 2, 0, 3],
    [1, 2, 0, 3],
  ];
  for (const solving of [fifteen.solve(board, { goal }), fifteen.solve({ board, goal })])
    assert.equal((await solving).moves, '3-4');
});

test('an inherited option counts', async () => {
  assert.equal((await fifteen.solve(EIGHT, Object.create({ metric: 'mtm' }))).metric, 'mtm');
});

test('a batch keeps its order, its ids and its unsolvable boards', async () => {
  const boards = [{ id: 7, board: HARDEST }, '2 1/3 0', { id: 'c', board: '1 2/0 3' }];
  const solutions = await fifteen.solveBatch(boards);
  assert.deepEqual(
    solutions.map(({ id, length }) => [id, length]),
    [
      [7, 31],
      [undefined, undefined],
      ['c', 1],
    ],
  );
  const analyses = await fifteen.analyseBatch(boards);
  assert.deepEqual(
    analyses.map(({ distance }) => distance),
    [31, undefined, 1],
  );
});
