// What the library makes of the texts in the two fields. They reach it untrimmed, since a tab at
// either end may be the empty cell of the blank.

import { call, unlessRefused } from '../engine/engine.js';
import { reasonOf } from '../ui/messages.js';

/** @import { CheckedBoard, TypedBoard } from '../engine/calls.js' */

/** @typedef {{board: string, goal: string, puzzle: string}} Texts The puzzle is '' if none was chosen. */
/** @typedef {CheckedBoard & TypedBoard} Problem */
/** @typedef {{field: 'board' | 'goal', reason: string, shapes: string[]}} Fault */
/** @typedef {{problem: Problem, fault?: undefined} | {problem?: undefined, fault: Fault}} Reading */

/** The grids that are tried for a list which does not show its shape. The widest come first. */
const SIDES = [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2];
const GRIDS = SIDES.flatMap((width) => SIDES.map((height) => `${width}x${height}`));
const LONGEST_LIST_TRIED = 1000;

/** For a text that cannot be read by itself, the grids that it fits with nothing else inferred. */
function shapesOf(/** @type {string} */ board) {
  if (board.length > LONGEST_LIST_TRIED || unlessRefused(() => call('typed_board', board, {})))
    return [];
  return GRIDS.filter((puzzle) => {
    const typed = unlessRefused(() => call('typed_board', board, { puzzle }));
    return typed && !typed.note;
  });
}

/** The chosen puzzle holds for any text that fits it. Other text must show its own. */
function parse(/** @type {Texts} */ { board, goal, puzzle }) {
  const options = { goal: goal.trim() ? goal : undefined };
  const asChosen = () => call('typed_board', board, { ...options, puzzle });
  const asWritten = () => call('typed_board', board, options);
  if (!puzzle) return asWritten();
  // If neither will do, the error that matters is that for the puzzle which the text shows, if any.
  return (
    unlessRefused(asChosen) ??
    unlessRefused(asWritten) ??
    (shapesOf(board).length > 0 ? asChosen() : asWritten())
  );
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
    const shapes = field === 'board' ? shapesOf(texts.board) : [];
    return { fault: { field, reason, shapes } };
  }
}
