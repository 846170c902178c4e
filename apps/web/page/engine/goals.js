// A board and its goal as text, for links and fields.

import { call, unlessRefused } from './engine.js';

/** @import { Board } from './calls.js' */

/**
 * The board and goal as text, with the goal left empty if it is the one that would be assumed.
 * @param {Board} board
 * @param {Board} goal
 */
export function boardAndGoalText(board, goal) {
  // A board with repeated tiles has no usual goal.
  const usual = unlessRefused(() => call('board_check', '', board.text, '').goal);
  return { board: board.text, goal: usual?.text === goal.text ? '' : goal.text };
}
