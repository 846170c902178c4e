// The package's functions. api.d.ts describes them, and tsc holds each to its declaration.

import * as read from './arguments.js';
import { FifteenError } from './error.js';
import { Pool } from './pool.js';

/** @import * as api from './api.js' */

export { FifteenError };

/** Each of its workers builds pattern databases of its own, so there are few. */
const searches = new Pool(4);
/** Calls that do not search never wait behind those that do. */
const quickCalls = new Pool(1);

/** @type {typeof api.check} */
export async function check(board, options) {
  const given = read.options(options, read.CHECK_OPTIONS);
  return quickCalls.call('command_check', [read.board(board), given], options);
}

/** @type {typeof api.apply} */
export async function apply(board, moves, options) {
  const given = { ...read.options(options, read.APPLY_OPTIONS), moves: read.text(moves, 'moves') };
  return quickCalls.call('command_apply', [read.board(board), given], options);
}

/** @type {typeof api.solve} */
export async function solve(board, options) {
  const given = read.options(options, read.SOLVE_OPTIONS);
  return searches.call('command_solve', [read.board(board), given], options);
}

/** @type {typeof api.hint} */
export async function hint(board, options) {
  const given = { ...read.options(options, read.HINT_OPTIONS), hint: true };
  return searches.call('command_solve', [read.board(board), given], options);
}

/** @type {typeof api.analyse} */
export async function analyse(board, options) {
  const given = read.options(options, read.ANALYSE_OPTIONS);
  return searches.call('command_analyse', [read.board(board), given], options);
}

/** @type {typeof api.solveBatch} */
export async function solveBatch(boards, options) {
  return batch('command_solve', boards, read.options(options, read.SOLVE_OPTIONS), options);
}

/** @type {typeof api.analyseBatch} */
export async function analyseBatch(boards, options) {
  return batch('command_analyse', boards, read.options(options, read.ANALYSE_OPTIONS), options);
}

/** @type {typeof api.scramble} */
export async function scramble(puzzle, options) {
  const { seed = randomSeed(), distance, ...given } = read.options(options, read.SCRAMBLE_OPTIONS);
  const { deals } = await searches.call(
    'command_scramble',
    [read.text(puzzle, 'puzzle'), seed, { ...given, ...distance }],
    options,
  );
  return deals;
}

/** @type {typeof api.nim} */
export async function nim(heaps, options) {
  const given = read.options(options, read.NIM_OPTIONS);
  return searches.call('command_nim', [read.wholeNumbers(heaps, 'heaps'), given], options);
}

function randomSeed() {
  return BigInt(Math.floor(Math.random() * 2 ** 53));
}

/**
 * @template {'command_solve' | 'command_analyse'} Name
 * @param {Name} name
 * @param {readonly api.Board[]} boards
 * @param {import('./calls.js').Options} given
 * @param {api.SearchOptions} [controls]
 */
async function batch(name, boards, given, controls) {
  const list = read.array(boards, 'boards');
  controls?.signal?.throwIfAborted();
  const texts = [];
  const records = [];
  let index = 0;
  try {
    for (; index < list.length; index++) texts.push(read.board(list[index]));
    for (index = 0; index < texts.length; index++)
      await quickCalls.call('entry_read', [texts[index], given], controls);
    for (index = 0; index < texts.length; index++)
      records.push(
        await searches.call(name, /** @type {never} */ ([texts[index], given]), controls),
      );
    return records;
  } catch (error) {
    if (error instanceof Error && error !== controls?.signal?.reason)
      Object.assign(error, { index, message: `boards[${index}]: ${error.message}` });
    throw error;
  }
}
