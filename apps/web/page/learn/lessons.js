// What each lesson starts from, whether its argument holds for a board, and what it then shows.

import { Proof } from '../engine/constants.js';
import { drawBox } from './box.js';
import {
  colourFact,
  cyclesFact,
  groupFacts,
  parityFacts,
  snakeCells,
  snakeFacts,
  swapsFact,
  verdictFact,
} from './facts.js';
import { cyclesOf, drawArrows, drawLoop, drawOddEdges, drawSnake } from './overlays.js';
import { hasTilesAlike } from './scene.js';

/** @import { Puzzle, Working } from '../engine/calls.js' */
/** @import { Scene } from './scene.js' */

/**
 * What a lesson makes of one board.
 * @typedef {object} Showing
 * @property {string[]} conditions They choose the passages of learn.html. Among them is "holds", or
 *   else why the lesson's argument does not.
 * @property {Element[]} [facts]
 * @property {SVGElement[]} [overlay]
 * @property {Element} [picture]
 * @property {number[]} [distances] By cell. The cells are then coloured for even and odd.
 */

/**
 * @typedef {object} Lesson
 * @property {string} [example] Without one, the reader chooses a graph.
 * @property {number} [proof]
 * @property {(scene: Scene, drawn: Puzzle) => Showing} show `drawn` has the cells' places on screen.
 */

/** Why a move is not one swap in one permutation, if it is not. */
function obstacleOf(/** @type {Scene} */ { traits }) {
  if (traits.blanks === 0) return 'no-blank';
  if (traits.isPartial) return 'partial';
  if (traits.hasIdenticalTiles) return 'identical';
  return traits.blanks > 1 ? 'blanks' : undefined;
}

/** Whether parity is kept, and whether nothing else keeps a board from the goal. */
function parityConditions(/** @type {Scene} */ { traits, group: { classes } }) {
  const holds = traits.oddLoop.length === 0;
  const isEnough = classes === '1' || (holds && classes === '2');
  return [holds ? 'holds' : 'odd-loop', isEnough ? 'enough' : 'not-enough'];
}

/** @type {(drawn: Puzzle, working: Working) => SVGElement[]} */
const arrows = (drawn, { homes }) => drawArrows(drawn, cyclesOf(homes));

/** @type {Lesson['show']} */
function showCycles(scene, drawn) {
  const { working } = scene;
  if (!working) return { conditions: ['partial'] };
  const obstacle = obstacleOf(scene);
  return {
    conditions: [obstacle ?? 'holds'],
    facts: [...(obstacle ? [] : [swapsFact(working)]), cyclesFact(scene, working)],
    overlay: arrows(drawn, working),
  };
}

/** @type {Lesson['show']} */
function showParity(scene, drawn) {
  const { working, traits } = scene;
  const obstacle = obstacleOf(scene);
  if (obstacle || !working || working.blank_distance === null)
    return { conditions: [obstacle ?? 'cut-off'] };
  const agree = (working.sign === working.goal_sign) === (working.blank_distance % 2 === 0);
  return {
    conditions: [...parityConditions(scene), agree ? 'agree' : 'differ'],
    facts: parityFacts(working),
    overlay: drawLoop(drawn, traits.oddLoop),
    distances: traits.distances,
  };
}

/** @type {Lesson['show']} */
function showLoyd(scene, drawn) {
  const showing = showParity(scene, drawn);
  if (!showing.conditions.includes('holds') || !scene.working) return showing;
  return { ...showing, overlay: arrows(drawn, scene.working), distances: undefined };
}

/** @type {Lesson['show']} */
function showSnake(scene, drawn) {
  const { working, traits } = scene;
  if (!working?.odd_edges)
    return { conditions: [obstacleOf(scene) ?? (traits.walls > 0 ? 'walls' : 'no-path')] };
  return {
    conditions: parityConditions(scene),
    facts: snakeFacts(scene, working),
    overlay: [...drawSnake(drawn, snakeCells(working)), ...drawOddEdges(drawn, working.odd_edges)],
  };
}

/** @param {Scene} scene */
function showGroup(scene) {
  return {
    conditions: [hasTilesAlike(scene) ? 'alike' : 'distinct'],
    facts: [verdictFact(scene), ...groupFacts(scene)],
  };
}

/** @type {Lesson['show']} */
function showVarikon(scene) {
  if (!scene.verdict.colour) {
    const { conditions, facts } = showGroup(scene);
    return { conditions: ['no-box', ...conditions], facts };
  }
  return {
    conditions: ['holds'],
    facts: [colourFact(scene), ...groupFacts(scene)],
    picture: drawBox(scene.puzzle, scene.board),
  };
}

/** @type {Record<string, Lesson>} */
export const LESSONS = {
  cycles: { example: '1 6 2 4/5 7 3 8/13 10 12 15/9 14 11 0', show: showCycles },
  parity: { example: '1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12', show: showParity },
  snake: { example: '1 2 3 4/5 0 7 8/9 6 10 12/13 14 11 15', proof: Proof.SNAKE, show: showSnake },
  loyd: { example: '1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0', show: showLoyd },
  varikon: { example: 'RBB BBB/RRB 0//RBR BBR/RRR BRB', show: showVarikon },
  graphs: { show: showGroup },
};
