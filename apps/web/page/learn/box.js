// A Varikon box in three dimensions, seen from the front, above and to the right.

import { svg } from '../ui/dom.js';

/** @import { Board, Puzzle } from '../engine/calls.js' */

/** From one block to the next; they are drawn apart, so that the rear ones show. */
const PITCH = 1.42;
const DEPTH = { x: 0.5, y: -0.38 };

/** In the order of a block's name: right, top, front. */
const FACES = [
  { side: 'right', d: `M1 0l${DEPTH.x} ${DEPTH.y}v1L1 1Z` },
  { side: 'top', d: `M0 0l${DEPTH.x} ${DEPTH.y}h1L1 0Z` },
  { side: 'front', d: 'M0 0h1v1H0Z' },
];

/** Rear before front, bottom before top, left before right. */
const PAINTING_ORDER = [6, 7, 4, 5, 2, 3, 0, 1];

/**
 * @param {number} cell
 * @param {string | undefined} colours None for the blank.
 */
function drawBlock(cell, colours) {
  const [column, row, layer] = [cell % 2, Math.floor(cell / 2) % 2, Math.floor(cell / 4)];
  const [x, y] = [column + layer * DEPTH.x, row + layer * DEPTH.y].map((at) => at * PITCH);
  const faces = FACES.map(({ side, d }, i) =>
    svg('path', { d, class: colours ? `${side} face-${colours[i]}` : 'gap' }),
  );
  return svg('g', { transform: `translate(${x} ${y})` }, ...faces);
}

/**
 * @param {Puzzle} puzzle
 * @param {Board} board
 */
export function drawBox({ blocks }, { tiles, text }) {
  return svg(
    'svg',
    {
      class: 'box',
      viewBox: '-0.1 -1.02 3.85 3.55',
      role: 'img',
      'aria-label': `The box: ${text}`,
    },
    ...PAINTING_ORDER.map((cell) => drawBlock(cell, blocks[tiles[cell] - 1])),
  );
}
