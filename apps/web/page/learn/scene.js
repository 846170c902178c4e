// All that the library says of a board and its goal, for a lesson to draw on.

import { Proof } from '../engine/constants.js';
import { call, unlessRefused } from '../engine/engine.js';

/** @import { CheckedBoard, Group, Traits, Working } from '../engine/calls.js' */

/**
 * A partial goal has no working.
 * @typedef {CheckedBoard & {traits: Traits, group: Group, working?: Working}} Scene
 */

/**
 * The working by the proof that is asked for if it fits the board, or else by the one that fits all.
 * @param {string} board
 * @param {string} goal
 * @param {number} proof
 */
function workingOf(board, goal, proof) {
  return (
    unlessRefused(() => call('learn_working', board, goal, proof)) ??
    call('learn_working', board, goal, Proof.PERMUTATION)
  );
}

/**
 * @param {{board: string, goal: string}} position
 * @returns {Scene}
 */
export function sceneOf({ board, goal }, proof = Proof.PERMUTATION) {
  const traits = call('learn_traits', board, goal);
  const checked = call('board_check', '', board, goal);
  if (traits.isPartial) return { ...checked, traits, group: call('learn_group', board) };
  const group = call('learn_group', checked.goal.text);
  return { ...checked, traits, group, working: workingOf(board, goal, proof) };
}

/** Whether there is a tile that the goal cannot tell from another, or gives no one home. */
export const hasTilesAlike = (/** @type {Scene} */ { traits }) =>
  traits.isPartial || traits.hasIdenticalTiles;
