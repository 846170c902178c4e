// Bad calls: each is refused with its cause, and the package goes on.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import {
  analyseBatch,
  apply,
  check,
  FifteenError,
  nim,
  scramble,
  solve,
  solveBatch,
} from 'libfifteen';

const GOOD = '1 2/0 3';

afterEach(async () => {
  assert.equal((await solve(GOOD)).moves, 'L');
  assert.ok((await check(GOOD)).solvable);
});

async function assertRefusals(type, cases) {
  for (const [call, pattern] of cases)
    await assert.rejects(call, (error) => {
      assert.equal(error.constructor, type, error.message);
      assert.match(error.message, pattern);
      return true;
    });
}

test('a wrong type is a TypeError that names the value', () =>
  assertRefusals(TypeError, [
    [() => solve(), /^board must be a string or nested lists, not undefined$/],
    [() => solve(15), /not 15$/],
    [() => solve({}), /not an object$/],
    [() => solve(scramble('2x2')), /needs await/],
    [
      () =>
        solve([
          [1, 2],
          [3, NaN],
        ]),
      /^board\[1\]\[1\] must be a whole number.*not NaN$/,
    ],
    [
      () =>
        solve([
          [1, 2.5],
          [3, 0],
        ]),
      /^board\[0\]\[1\] .*not 2\.5$/,
    ],
    [() => solve([[1, 2], 3]), /^board\[1\] must be a list/],
    [() => solve([1, [2], 3, 0]), /^board\[1\] .*not a list$/],
    [() => solve(['1 2', 3, 0]), /^board\[0\] /],
    [() => solve(new Array(4)), /^board\[0\] .*not undefined$/],
    [() => solve([Symbol('tile')]), /not Symbol\(tile\)$/],
    [() => solve(GOOD, null), /^options must be an object/],
    [() => solve(GOOD, { timeout: 1 }), /^there is no option timeout; there are .*time/],
    [() => solve(GOOD, { time: '1' }), /^time must be .*not "1"$/],
    [() => solve(GOOD, { optimal: 'no' }), /^optimal must be true or false/],
    [
      () =>
        solve(GOOD, {
          goal: [
            [1, 2],
            [3, true],
          ],
        }),
      /^goal\[1\]\[1\] /,
    ],
    [() => solve(GOOD, { signal: new AbortController() }), /^signal must be an AbortSignal/],
    [() => apply(GOOD), /^moves must be a string/],
    [() => scramble(4), /^puzzle must be a string/],
    [() => nim([3, '4']), /^heaps\[1\] /],
    [() => solveBatch(GOOD), /^boards must be an array/],
  ]));

test('a value out of range is a RangeError', () => {
  const endless = [];
  endless.push(endless);
  return assertRefusals(RangeError, [
    [() => solve(endless), /nested too deeply/],
    [() => solve(GOOD, { method: 'best' }), /^method must be one of auto, .*not "best"$/],
    [() => solve(GOOD, { time: 0 }), /^time /],
    [() => solve(GOOD, { memory: 2 ** 32 }), /^memory /],
    [() => scramble('4x4', { count: 1e9 }), /^count must be a whole number from 1 to 100,000/],
    [() => scramble('4x4', { seed: -1 }), /^seed /],
    [() => scramble('4x4', { seed: 2 ** 53 }), /^seed /],
    [() => scramble('4x4', { seed: 2n ** 64n }), /^seed /],
    [() => scramble('4x4', { distance: [9, 3] }), /^distance /],
    [() => nim([3, -4]), /^heaps\[1\] /],
  ]);
});

test('what is no board, or is too large, is a FifteenError', async () => {
  await assertRefusals(FifteenError, [
    [
      () =>
        check([
          [1, 2, 3],
          [4, 0],
        ]),
      /ragged: board\[1\] has length 2, not 3$/,
    ],
    [() => check([]), /has no cells/],
    [() => check([[12], [30]]), /1x2/],
    [
      () =>
        check([
          [1, 1],
          [3, 0],
        ]),
      /\b1\b/,
    ],
    [() => check('1 2/3 0\0 4'), /NUL/],
    [() => check('1 2/3 0\n\n1 2/0 3'), /more than one board/],
    [() => check(Array(1e5).fill(Array(1e5).fill(1))), /more than 1,000,000 cells/],
    [() => solve(GOOD, { goal: '1 2 3/4 5 0' }), /goal/],
    [() => apply(GOOD, 'LL'), /move 2/],
    [() => scramble('4y4'), /4y4/],
    [() => scramble('1000x1000', { count: 11 }), /at most 10,000,000 cells/],
    [() => scramble('2x2', { goal: '1 2/3 0', blanks: 2 }), /blanks/],
    [() => nim('9'.repeat(30)), /too large/],
    [() => nim([3], { rules: 'chess' }), /chess/],
  ]);
  await assert.rejects(check('1 1/3 0'), { name: 'FifteenError', code: 'bad_input' });
});

test('advice names an option, and not a flag', () =>
  assertRefusals(FifteenError, [
    [() => check([1, 2, 3, 4, 5, 0]), /give the option `puzzle`, or/],
    [() => nim('misere: 1 1'), /with the option `rules`, and/],
  ]));

test('a batch names the index of a bad board, before it solves any', async () => {
  const [endless] = await scramble('7x7', { seed: 1 });
  for (const bad of ['1 1/3 0', [[1, 2], [0]], undefined])
    for (const batch of [solveBatch, analyseBatch])
      await assert.rejects(batch([endless, GOOD, bad], { optimal: true }), {
        index: 2,
        message: /^boards\[2\]: \w/,
      });
});

test('too little memory ends only that search', async () => {
  const [deal] = await scramble('4x4', { seed: 1 });
  const { stopped } = await solve(deal, { method: 'astar', memory: 1 << 20 });
  assert.equal(stopped, 'memory');
});
