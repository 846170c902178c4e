// The colours of tiles. The cells are divided into bands, and a tile takes the tone of the band that
// holds it in the goal. The style sheet turns a tone, from 0 to 1, into a hue.

import { layersOf } from './scenery.js';
import { isTile, WILDCARD } from './tiles.js';

/** @import { Puzzle } from '../engine/calls.js' */

const PLAIN_TONE = 0.35;

/**
 * The tone of each cell. Any scheme but "plain" shades a box by layer, and a graph by cell.
 * @param {Puzzle} puzzle
 * @param {string} scheme "columns", "fringe" or "plain". Anything else is by rows.
 */
export function cellTones(puzzle, scheme) {
  const { places, isLattice, width, height } = puzzle;
  const layers = layersOf(puzzle).length;
  /** @type {(bands: number, bandOf: (cell: number) => number) => number[]} */
  const banded = (bands, bandOf) => places.map((_, cell) => bandOf(cell) / Math.max(bands - 1, 1));
  if (scheme === 'plain') return places.map(() => PLAIN_TONE);
  if (layers === 1 && scheme === 'columns') return banded(width, (cell) => cell % width);
  if (layers === 1 && scheme === 'fringe') {
    // The last fringe of a square is one cell, which goes with the fringe before it.
    const last = Math.max(Math.min(width, height) - (width === height ? 2 : 1), 0);
    return banded(last + 1, (cell) => Math.min(cell % width, Math.floor(cell / width), last));
  }
  const bands = layers > 1 ? layers : isLattice ? height : places.length;
  return banded(bands, (cell) => Math.floor((cell * bands) / places.length));
}

/**
 * Makes a function that gives the goal's cell for a tile, or nothing if the goal does not name it.
 * One of several identical tiles is given the cell that it is on, if the goal has its like there.
 * @param {number[]} goal
 * @returns {(tile: number, cell: number) => number | undefined}
 */
export function homeFinder(goal) {
  /** @type {Map<number, number>} */
  const homes = new Map();
  goal.forEach((tile, cell) => {
    if (isTile(tile) && tile !== WILDCARD) homes.set(tile, cell);
  });
  return (tile, cell) => (goal[cell] === tile && homes.has(tile) ? cell : homes.get(tile));
}
