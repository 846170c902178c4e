// A scramble that is pasted together with its moves.

import { NOTATIONS } from './constants.js';
import { call } from './engine.js';

/** @import { TypedBoard } from './calls.js' */

/** The moves that came with a board, in its usual notation. It refuses any that cannot be played. */
export function pastedMoves(/** @type {TypedBoard} */ { board, goal, moves = '', notation = '' }) {
  const index = NOTATIONS.indexOf(notation);
  const options = { moves, notation: index < 0 ? undefined : index };
  return call('typed_moves', board.text, goal.text, options).moves;
}
