// The figures and lamps that change as a lesson's board is played.

import { tileLabel } from '../board/speech.js';
import { BLANK } from '../board/tiles.js';
import { Proof } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { html } from '../ui/dom.js';
import { counted, number } from '../ui/words.js';
import { cyclesOf, inkOf } from './overlays.js';
import { hasTilesAlike } from './scene.js';

/** @import { Working } from '../engine/calls.js' */
/** @import { Scene } from './scene.js' */

/**
 * @param {string} title
 * @param {(Node | string)[]} value
 */
function fact(title, ...value) {
  return html('div', { class: 'fact' }, html('dt', {}, title), html('dd', {}, ...value));
}

/** @param {boolean} even */
function lamp(even) {
  const parity = even ? 'even' : 'odd';
  return html('span', { class: `lamp ${parity}` }, parity);
}

/** @type {(scene: Scene, cell: number) => string} */
const labelOn = ({ puzzle, board: { tiles } }, cell) =>
  tiles[cell] === BLANK ? '□' : tileLabel(puzzle, tiles[cell]);

/** A count from the library, which is in digits or else a formula. */
const count = (/** @type {string} */ text) =>
  /^\d+$/.test(text) ? number(BigInt(text)) : text.replaceAll('*', '×');

/** The snake's cells, as indices from 0. */
export const snakeCells = (/** @type {Working} */ { path = [] }) => path.map((cell) => cell - 1);

/** @param {Working} working */
export const swapsFact = ({ sign, goal_sign }) => fact('Swaps to sort', lamp(sign === goal_sign));

/** @param {Working} working */
export function parityFacts(working) {
  const steps = working.blank_distance ?? 0;
  return [swapsFact(working), fact(`Blank: ${counted(steps, 'step')}`, lamp(steps % 2 === 0))];
}

/** @type {(scene: Scene, working: Working) => Element} */
export function cyclesFact(scene, { homes }) {
  const chips = cyclesOf(homes).map((cycle, index) => {
    const tiles = cycle.map((cell) => labelOn(scene, cell));
    return html('span', { class: `cycle ${inkOf(index)}` }, `(${tiles.join(' ')})`);
  });
  return fact('Cycles', ...(chips.length > 0 ? chips : ['every tile is home']));
}

/** @type {(scene: Scene, working: Working) => Element[]} */
export function snakeFacts(scene, working) {
  const atGoal = call('learn_working', scene.goal.text, scene.goal.text, Proof.SNAKE);
  const beads = snakeCells(working)
    .filter((cell) => scene.board.tiles[cell] !== BLANK)
    .map((cell) => html('span', { class: 'bead' }, labelOn(scene, cell)));
  return [
    fact('This order', lamp(working.slots_sign === 1)),
    fact('The goal’s', lamp(atGoal.slots_sign === 1)),
    fact('Beads', ...beads),
  ];
}

/** @param {Scene} scene */
export const colourFact = ({ verdict }) => fact('Can be solved in', verdict.colour ?? '');

/** @param {Scene} scene */
export const verdictFact = ({ verdict }) =>
  fact('This board', verdict.solvable ? 'solvable' : 'unsolvable');

/** The group counts boards as if every tile had its own home, and as if blanks could go anywhere. */
export function groupFacts(/** @type {Scene} */ scene) {
  const { name, states, classes } = scene.group;
  const shownName = name?.replaceAll(' x ', ' × ') ?? 'unnamed';
  if (hasTilesAlike(scene)) return [fact('Group, with the tiles told apart', shownName)];
  const share = classes === '1' ? ', or all' : `, or 1 in ${count(classes)}`;
  return [
    fact('Group', shownName),
    fact('Solvable boards', count(states) + (scene.traits.isConnected ? share : '')),
  ];
}
