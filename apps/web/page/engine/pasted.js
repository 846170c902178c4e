// A scramble that is pasted together with its moves.

import { NOTATIONS } from './constants.js';
import { call, Refusal } from './engine.js';

/** @import { TypedBoard } from './calls.js' */

/** The moves that came with a board, in its usual notation. It refuses any that cannot be played. */
export function pastedMoves(/** @type {TypedBoard} */ { board, goal, moves = '', notation }) {
  const index = notation ? NOTATIONS.indexOf(notation) : undefined;
  if (index === -1)
    throw new Refusal(`the notation of the moves is not one of ${NOTATIONS.join(', ')}`);
  return call('typed_moves', board.text, goal.text, { moves, notation: index }).moves;
}
