// What the library makes of the texts in the two fields. They reach it untrimmed, since a tab at
// either end may be the empty cell of the blank.

import { call, Refusal } from '../engine/engine.js';
import { reasonOf } from '../ui/messages.js';

/** @import { CheckedBoard, TypedBoard } from '../engine/calls.js' */

/** @typedef {{board: string, goal: string, puzzle: string}} Texts The puzzle is '' if none was chosen. */
/** @typedef {CheckedBoard & TypedBoard} Problem */
/** @typedef {{field: 'board' | 'goal', reason: string, shapes: string[]}} Fault */
/** @typedef {{problem: Problem, fault?: undefined} | {problem?: undefined, fault: Fault}} Reading */

/**
 * Gives undefined in place of a refusal.
 * @template Value
 * @param {() => Value} make
 */
export function unlessRefused(make) {
  try {
    return make();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

const asksForPuzzle = (/** @type {unknown} */ error) => /choose the puzzle/.test(reasonOf(error));

/** The chosen puzzle holds for any text that fits it. Other text must show its own. */
function parse(/** @type {Texts} */ { board, goal, puzzle }) {
  const options = { goal: goal.trim() ? goal : undefined };
  const asChosen = () => call('typed_board', board, { ...options, puzzle });
  try {
    return (puzzle && unlessRefused(asChosen)) || call('typed_board', board, options);
  } catch (error) {
    if (puzzle && asksForPuzzle(error)) return asChosen();
    throw error;
  }
}

/**
 * Reads the texts, or refuses them.
 * @param {Texts} texts
 * @returns {Problem}
 */
export function problemOf(texts) {
  const typed = parse(texts);
  return { ...typed, ...call('board_check', '', typed.board.text, typed.goal.text) };
}

/** Reads the board whatever its goal says. One with identical tiles needs a goal: itself will do. */
export function boardAlone(/** @type {Texts} */ texts) {
  const withGoal = (/** @type {string} */ goal) =>
    unlessRefused(() => problemOf({ ...texts, goal }));
  return withGoal('') ?? withGoal(texts.board);
}

/**
 * @param {Texts} texts
 * @returns {Reading}
 */
export function read(texts) {
  try {
    return { problem: problemOf(texts) };
  } catch (error) {
    const reason = reasonOf(error);
    const field = texts.goal.trim() && boardAlone(texts) ? 'goal' : 'board';
    const shapes = asksForPuzzle(error) ? (reason.match(/\b\d+x\d+\b/g) ?? []) : [];
    return { fault: { field, reason, shapes } };
  }
}
