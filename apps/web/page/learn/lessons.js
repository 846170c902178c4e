// What each lesson starts from, and what it draws and says. Its prose is in learn.html.

import { Proof } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { html } from '../ui/dom.js';
import { counted, number } from '../ui/words.js';
import { drawBox } from './box.js';
import { cyclesOf, drawArrows, drawSnake } from './overlays.js';

/** @import { CheckedBoard, Working } from '../engine/calls.js' */
/** @typedef {CheckedBoard & {working: Working}} Scene */

/**
 * @typedef {object} Lesson
 * @property {string} [board] Without one, the player chooses a graph.
 * @property {number} [proof]
 * @property {boolean} [takesGame] Whether it can be about the board in Play.
 * @property {(scene: Scene) => SVGElement[]} [overlay]
 * @property {(scene: Scene) => Element} [picture]
 * @property {(scene: Scene) => Element[]} facts
 */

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

/** @param {Working} working */
const swapsFact = ({ sign, goal_sign }) =>
  fact('Swaps needed to sort the board', lamp(sign === goal_sign));

/** The snake's cells, as indices from 0. */
const snakeCells = (/** @type {Working} */ { path = [] }) => path.map((cell) => cell - 1);

/** @param {Scene} scene */
function parityFacts({ working }) {
  const distance = working.blank_distance;
  if (distance === null) return [swapsFact(working)];
  const steps = `Blank: ${counted(distance, 'step')} from home`;
  return [swapsFact(working), fact(steps, lamp(distance % 2 === 0))];
}

/** @param {Scene} scene */
function cycleFacts({ board, working }) {
  const chips = cyclesOf(working.homes).map((cycle, index) => {
    const tiles = cycle.map((cell) => board.tiles[cell] || '□');
    return html('span', { class: `cycle ink-${index % 5}` }, `(${tiles.join(' ')})`);
  });
  return [
    fact('Cycles', ...(chips.length > 0 ? chips : ['none: every tile is home'])),
    swapsFact(working),
  ];
}

/** @param {Scene} scene */
function snakeFacts({ board, goal, working }) {
  const atGoal = call('learn_working', goal.text, goal.text, Proof.SNAKE);
  const beads = snakeCells(working)
    .map((cell) => board.tiles[cell])
    .filter((tile) => tile !== 0);
  return [
    fact('Along the snake', ...beads.map((tile) => html('span', { class: 'bead' }, String(tile)))),
    fact('That order is', lamp(working.slots_sign === 1)),
    fact('The goal’s order is', lamp(atGoal.slots_sign === 1)),
  ];
}

/** @param {Scene} scene */
function groupFacts({ goal }) {
  const { name, states, classes } = call('learn_group', goal.text);
  return [
    fact('Group of the moves', name ?? 'unnamed'),
    fact('Boards that can be solved', number(BigInt(states))),
    fact('Share of all boards', classes === '1' ? 'all' : `1 in ${number(BigInt(classes))}`),
  ];
}

/** @param {Scene} scene */
const arrows = ({ puzzle, working }) => drawArrows(puzzle, cyclesOf(working.homes));

/** @type {Record<string, Lesson>} */
export const LESSONS = {
  cycles: {
    board: '1 6 2 4/5 7 3 8/13 10 12 15/9 14 11 0',
    takesGame: true,
    overlay: arrows,
    facts: cycleFacts,
  },
  parity: { board: '1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12', takesGame: true, facts: parityFacts },
  snake: {
    board: '1 2 3 4/5 0 7 8/9 6 10 12/13 14 11 15',
    proof: Proof.SNAKE,
    takesGame: true,
    overlay: ({ puzzle, working }) => drawSnake(puzzle, snakeCells(working)),
    facts: snakeFacts,
  },
  loyd: { board: '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0', overlay: arrows, facts: parityFacts },
  varikon: {
    board: 'RBB BBB/RRB 0//RBR BBR/RRR BRB',
    picture: ({ puzzle, board }) => drawBox(puzzle, board),
    facts: (scene) => [
      fact('It can be solved in', scene.verdict.colour ?? ''),
      ...groupFacts(scene),
    ],
  },
  graphs: { facts: groupFacts },
};
