// Checks the types and shapes of what a caller gives, and turns it into the strings and numbers that
// the bridge takes. Whether it is a board, a goal or a move is for the library to say.

import { FifteenError } from './error.js';
import { NOTATIONS } from './notations.js';

/** @import * as api from './api.js' */

/** @typedef {(value: unknown, name: string) => unknown} Reader It names the value in its errors. */

const MAX_CELLS = 1_000_000;
const MAX_AXES = 20;

/** @param {unknown} value */
function describe(value) {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise, which needs await';
  if (isList(value)) return 'a list';
  return value && typeof value === 'object' ? 'an object' : String(value);
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 * @param {boolean} [hasRightType]
 */
function mustBe(name, wanted, value, hasRightType = false) {
  const message = `${name} must be ${wanted}, not ${describe(value)}`;
  return hasRightType ? new RangeError(message) : new TypeError(message);
}

/** @type {(value: unknown) => value is ArrayLike<unknown>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isObject = (value) => Object.prototype.toString.call(value) === '[object Object]';

/** @type {(value: unknown, name: string) => string} */
export function text(value, name) {
  if (typeof value !== 'string') throw mustBe(name, 'a string', value);
  return value;
}

/** @type {(value: unknown, name: string) => unknown[]} */
export function array(value, name) {
  if (!Array.isArray(value)) throw mustBe(name, 'an array', value);
  return value;
}

/** @type {(value: unknown, name: string) => boolean} */
function flag(value, name) {
  if (typeof value !== 'boolean') throw mustBe(name, 'true or false', value);
  return value;
}

/** @type {(value: unknown, name: string) => number} */
function seconds(value, name) {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  throw mustBe(name, 'a positive number of seconds', value, typeof value === 'number');
}

/** @type {(most: number) => (value: unknown, name: string) => number} */
const upTo = (most) => (value, name) => {
  const isNumber = typeof value === 'number';
  if (isNumber && Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw mustBe(name, `a whole number from 1 to ${most.toLocaleString('en')}`, value, isNumber);
};

/**
 * Gives the value that a name has in one of the library's enums.
 * @type {(names: string[], first?: number) => (value: unknown, name: string) => number}
 */
const oneOf =
  (names, first = 0) =>
  (value, name) => {
    if (typeof value === 'string' && names.includes(value)) return first + names.indexOf(value);
    throw mustBe(name, `one of ${names.join(', ')}`, value, typeof value === 'string');
  };

/** @type {(value: unknown, name: string) => bigint} */
function wholeNumber(value, name) {
  if (typeof value === 'bigint' && value === BigInt.asUintN(64, value)) return value;
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return BigInt(value);
  const isNumeric = typeof value === 'number' || typeof value === 'bigint';
  throw mustBe(name, 'a whole number below 2^53, or a bigint below 2^64', value, isNumeric);
}

/** @type {(value: unknown, name: string) => string} */
export function wholeNumbers(value, name) {
  if (typeof value === 'string') return value;
  if (!isList(value)) throw mustBe(name, 'a string or a list of numbers', value);
  if (value.length > MAX_CELLS) throw new RangeError(`${name} has more than 1,000,000 numbers`);
  return Array.from(value, (each, index) => wholeNumber(each, `${name}[${index}]`)).join(' ');
}

/** A record gives its seed as text. @type {(value: unknown, name: string) => bigint} */
const seed = (value, name) =>
  wholeNumber(typeof value === 'string' && /^\d{1,20}$/.test(value) ? BigInt(value) : value, name);

/** @type {(value: unknown, name: string) => {min_distance: number, max_distance: number}} */
function distance(value, name) {
  const written = typeof value === 'string' && /^(\d+)(?:-(\d+))?$/.exec(value);
  const given = written ? [written[1], written[2] ?? written[1]].map(Number) : value;
  const ends = Array.isArray(given) && given.length === 2 ? given : [given, given];
  const [least, most] = Array.from(ends, (end) => upTo(1_000_000)(end, name));
  if (least > most) throw new RangeError(`${name} must go from the least to the most`);
  return { min_distance: least, max_distance: most };
}

/** The lengths of a list, of its first item, and so on down to a cell. */
function shapeOf(/** @type {unknown} */ value, /** @type {string} */ name) {
  const shape = [];
  for (let list = value; isList(list); list = list[0])
    if (shape.push(list.length) > MAX_AXES) throw new RangeError(`${name} is nested too deeply`);
  if (shape.includes(0)) throw new FifteenError(`${name} has no cells`);
  if (shape.reduce((count, side) => count * side) > MAX_CELLS)
    throw new FifteenError(`${name} has more than 1,000,000 cells`, 'unsupported');
  return shape;
}

/**
 * Copies nested lists, which must have this shape throughout.
 * @type {(value: unknown, name: string, shape: number[]) => unknown}
 */
function cells(value, name, [side, ...inner]) {
  if (side === undefined) {
    if (typeof value === 'bigint' && Number.isSafeInteger(Number(value))) return Number(value);
    const isSign = typeof value === 'string' && /^[^\s,;/|"'()[\]]*$/.test(value);
    if (value === null || Number.isSafeInteger(value) || isSign) return value;
    throw mustBe(name, 'a whole number, null, or a sign such as "*"', value);
  }
  if (!isList(value)) throw mustBe(name, 'a list, as the first is', value);
  if (value.length !== side)
    throw new FifteenError(`the lists are ragged: ${name} has length ${value.length}, not ${side}`);
  return Array.from(value, (each, index) => cells(each, `${name}[${index}]`, inner));
}

/** @type {(value: unknown, name: string) => unknown} */
function textOrCells(value, name) {
  if (typeof value === 'string') return value;
  if (!isList(value)) throw mustBe(name, 'a string or nested lists', value);
  const shape = shapeOf(value, name);
  const lists = cells(value, name, shape);
  if (shape.length === 1 || !shape.includes(1)) return lists;
  // Without the size, the library would take a single row for a flat list of a square's cells, and
  // a single column for rows of digits.
  return `${shape.reverse().join('x')}:${JSON.stringify(lists)}`;
}

/** @type {(value: unknown, name: string) => string} */
function goal(value, name) {
  const given = textOrCells(value, name);
  return typeof given === 'string' ? given : JSON.stringify(given);
}

/** @type {(value: unknown) => string} */
export function board(value) {
  if (!isObject(value) || !('board' in value)) return goal(value, 'board');
  /** @type {(field: string, read: Reader) => unknown} */
  const optional = (field, read) =>
    value[field] === undefined ? undefined : read(value[field], field);
  return JSON.stringify({
    id: optional('id', (id, name) => (Number.isSafeInteger(id) ? id : text(id, name))),
    board: textOrCells(value.board, 'board'),
    puzzle: optional('puzzle', text),
    goal: optional('goal', textOrCells),
  });
}

/**
 * These two options stay on the caller's thread, so their readers give nothing.
 * @type {(value: unknown, name: string) => void}
 */
function signal(value, name) {
  if (!(value instanceof AbortSignal)) throw mustBe(name, 'an AbortSignal', value);
}

/** @type {(value: unknown, name: string) => void} */
function onProgress(value, name) {
  if (typeof value !== 'function') throw mustBe(name, 'a function', value);
}

const metric = oneOf(['stm', 'mtm']);
const notation = oneOf(NOTATIONS);
const SEARCH = { signal, onProgress, time: seconds, memory: upTo(2 ** 31) };

/** @satisfies {Record<keyof api.BoardOptions, Reader>} */
export const CHECK_OPTIONS = { goal, only: wholeNumbers, puzzle: text, signal };

/** @satisfies {Record<keyof api.ApplyOptions, Reader>} */
export const APPLY_OPTIONS = { ...CHECK_OPTIONS, metric, notation };

/** @satisfies {Record<keyof api.HintOptions, Reader>} */
export const HINT_OPTIONS = { ...CHECK_OPTIONS, ...SEARCH, notation };

/** @satisfies {Record<keyof api.SolveOptions, Reader>} */
export const SOLVE_OPTIONS = {
  ...APPLY_OPTIONS,
  ...SEARCH,
  method: oneOf(['auto', 'manhattan', 'greedy', 'rows', 'cycles', 'beam', 'idastar', 'astar']),
  heuristic: oneOf(['none', 'misplaced', 'manhattan', 'linear-conflict'], 1),
  optimal: flag,
  all: flag,
  explain: flag,
  effort: upTo(1e9),
};

/** @satisfies {Record<keyof api.AnalyseOptions, Reader>} */
export const ANALYSE_OPTIONS = {
  ...APPLY_OPTIONS,
  ...SEARCH,
  moves: text,
  estimates: flag,
  optimal: flag,
  explain: flag,
};

/** @satisfies {Record<keyof api.ScrambleOptions, Reader>} */
export const SCRAMBLE_OPTIONS = {
  ...SEARCH,
  count: upTo(100_000),
  seed,
  goal,
  blanks: upTo(MAX_CELLS),
  method: oneOf(['uniform', 'walk', 'loop', 'direct', 'mixed']),
  level: oneOf(['easy', 'medium', 'hard']),
  distance,
  unsolvable: flag,
  metric,
  notation,
};

/** @satisfies {Record<keyof api.NimOptions, Reader>} */
export const NIM_OPTIONS = { ...SEARCH, rules: text, explain: flag };

/**
 * Reads each option that is given. One that is not among `readers` is an error.
 * @template {Record<string, Reader>} Readers
 * @param {unknown} given
 * @param {Readers} readers
 */
export function options(given = {}, readers) {
  if (!isObject(given)) throw mustBe('options', 'an object', given);
  /** @type {Record<string, unknown>} */
  const read = {};
  // Object.keys alone would miss an option that is inherited, such as a class's getter.
  for (const name of new Set([...Object.keys(given), ...Object.keys(readers)])) {
    const value = given[name];
    if (value === undefined) continue;
    if (!Object.hasOwn(readers, name))
      throw new TypeError(
        `there is no option ${name}; there are ${Object.keys(readers).join(', ')}`,
      );
    read[name] = readers[name](value, name);
  }
  return /** @type {{[Name in Exclude<keyof Readers, 'signal' | 'onProgress'>]?: ReturnType<Readers[Name]>}} */ (
    read
  );
}
