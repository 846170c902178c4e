// What can be done about a board that cannot be solved.

import { tileName } from '../board/speech.js';
import { element, html } from '../ui/dom.js';
import { onPress } from '../ui/messages.js';

/** @import { CheckedBoard } from '../engine/calls.js' */

/**
 * @param {string} label
 * @param {() => void} action
 */
function remedy(label, action) {
  const made = html('button', { class: 'small' }, label);
  onPress(made, () => {
    action();
    element('solve-go').focus();
  });
  return made;
}

/**
 * @param {CheckedBoard} checked
 * @param {{repair: () => void, chooseGoal: (name: string) => void}} actions
 */
export function remediesFor({ puzzle, verdict: { repair = [], other_goals = [] } }, actions) {
  const swap = repair.map((tile) => tileName(puzzle, tile)).join(' and ');
  return [
    ...(swap ? [remedy(`Swap ${swap}`, actions.repair)] : []),
    ...other_goals.map((name) => remedy(`Aim for “${name}”`, () => actions.chooseGoal(name))),
  ];
}
