// A board and its goal as text, for links and fields.

import { call, Refusal } from './engine.js';

/** @import { Board } from './calls.js' */

/**
 * The board and goal as text, with the goal left empty if it is the one that would be assumed.
 * @param {Board} board
 * @param {Board} goal
 */
export function boardAndGoalText(board, goal) {
  try {
    if (call('board_check', '', board.text, '').goal.text === goal.text)
      return { board: board.text, goal: '' };
  } catch (error) {
    // A board with repeated tiles has no usual goal.
    if (!(error instanceof Refusal)) throw error;
  }
  return { board: board.text, goal: goal.text };
}
