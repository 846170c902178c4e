// Calls at the same time, aborts and failures of workers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, scramble, solve, solveBatch } from 'libfifteen';
import { Pool } from '../../bindings/javascript/src/pool.js';
import { HARDEST, replay } from './support.js';

const [ENDLESS] = await scramble('7x7', { seed: 1 });

process.on('warning', (warning) => assert.fail(warning));

test('a search reports progress to a free main thread, and an abort ends it', async () => {
  const controller = new AbortController();
  const reason = new Error('enough');
  const onProgress = ({ lower_bound }) => lower_bound > 0 && controller.abort(reason);
  const options = { optimal: true, signal: controller.signal, onProgress };
  await assert.rejects(solve(ENDLESS, options), (error) => error === reason);
  for (const boards of [[HARDEST], []])
    await assert.rejects(solveBatch(boards, options), (error) => error === reason);
  assert.equal(reason.message, 'enough');
  assert.equal((await solve(HARDEST)).length, 31);
});

test('while every worker searches, checks are answered and waiting calls can be aborted', async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const start = (count, { signal }) =>
    Array.from({ length: count }, () =>
      assert.rejects(solve(ENDLESS, { optimal: true, signal }), { name: 'AbortError' }),
    );
  const [first, later, last] = [start(4, running), start(20, waiting), solve(HARDEST)];
  assert.ok((await check(HARDEST)).solvable);
  waiting.abort();
  await Promise.all(later);
  running.abort();
  await Promise.all(first);
  assert.equal((await last).length, 31);
});

test('each of many calls at once gets its own answer', async () => {
  const deals = await scramble('3x3', { count: 300, seed: 1 });
  const solutions = await Promise.all(deals.map((deal) => solve(deal)));
  deals.forEach(({ board, goal }, i) => assert.equal(replay(board, solutions[i].moves), goal));
});

test('an error in onProgress fails the call', async () => {
  const onProgress = () => assert.fail('in the callback');
  await assert.rejects(solve(ENDLESS, { optimal: true, onProgress }), /in the callback/);
});

test('a worker that traps is replaced', async () => {
  const pool = new Pool(1);
  // The slot lies outside the module's memory.
  await assert.rejects(pool.call('game_undo', [2 ** 29]), { code: 'worker_failed' });
  assert.ok((await pool.call('command_check', ['1 2/3 0', {}])).solvable);
});
