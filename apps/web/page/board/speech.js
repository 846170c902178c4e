// Cells and slides in words, for hints and screen readers.

import { contains, layersOf } from './scenery.js';

/** @import { Puzzle } from '../engine/calls.js' */
/** @typedef {{tile: number, from: number, to: number}} Slide */

/** A name for each cell, such as "row 2, column 3". */
export function cellNames(/** @type {Puzzle} */ puzzle) {
  const layers = layersOf(puzzle);
  return puzzle.places.map(({ x, y }, cell) => {
    const index = layers.findIndex((layer) => contains(layer, { x, y }));
    if (index < 0) return `cell ${cell + 1}`;
    const within = `row ${Math.ceil(y - layers[index].y)}, column ${Math.ceil(x - layers[index].x)}`;
    return layers.length > 1 ? `layer ${index + 1}, ${within}` : within;
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {number} tile
 */
export function tileName(puzzle, tile) {
  return tile === 0 ? 'blank' : (puzzle.blocks[tile - 1] ?? String(tile));
}

/**
 * The tiles that changed cells between two boards.
 * @param {number[]} before
 * @param {number[]} after
 * @returns {Slide[]}
 */
export function slidesBetween(before, after) {
  /** @type {Map<number, number[]>} */
  const left = new Map();
  const changed = [...after.keys()].filter((cell) => before[cell] !== after[cell]);
  for (const cell of changed) left.set(before[cell], [...(left.get(before[cell]) ?? []), cell]);
  return changed
    .filter((to) => after[to] !== 0)
    .map((to) => ({ tile: after[to], from: left.get(after[to])?.shift() ?? -1, to }));
}

/**
 * Gives "12 left", or "3 to layer 2, row 1, column 1".
 * @param {Puzzle} puzzle
 * @param {Slide} slide
 */
export function slideWords(puzzle, { tile, from, to }) {
  const across = puzzle.places[to].x - puzzle.places[from].x;
  const down = puzzle.places[to].y - puzzle.places[from].y;
  const name = tileName(puzzle, tile);
  if (!puzzle.isLattice) return `${name} into the gap`;
  if (Math.hypot(across, down) > 1) return `${name} to ${cellNames(puzzle)[to]}`;
  if (across === 0) return `${name} ${down > 0 ? 'down' : 'up'}`;
  return `${name} ${across > 0 ? 'right' : 'left'}`;
}
