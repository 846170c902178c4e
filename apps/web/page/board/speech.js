// Cells and slides in words, for hints and screen readers.

import { contains, layersOf } from './scenery.js';
import { BLANK, isTile, WALL, WILDCARD } from './tiles.js';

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
 * What is written on a tile.
 * @param {Puzzle} puzzle
 * @param {number} tile
 */
export function tileLabel({ blocks, letters }, tile) {
  return tile === WILDCARD ? '?' : (blocks[tile - 1] ?? letters[tile - 1] ?? String(tile));
}

/**
 * What is on a cell, as it is spoken.
 * @param {Puzzle} puzzle
 * @param {number} tile
 */
export function tileName(puzzle, tile) {
  return (
    { [BLANK]: 'blank', [WALL]: 'wall', [WILDCARD]: 'any tile' }[tile] ?? tileLabel(puzzle, tile)
  );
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
  for (const cell of changed) left.set(before[cell], []);
  for (const cell of changed) left.get(before[cell])?.push(cell);
  return changed
    .filter((to) => isTile(after[to]))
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
  const name = tile === WILDCARD ? 'the ? tile' : tileName(puzzle, tile);
  if (!puzzle.isLattice) return `${name} into the blank`;
  if (Math.hypot(across, down) > 1) return `${name} to ${cellNames(puzzle)[to]}`;
  if (across === 0) return `${name} ${down > 0 ? 'down' : 'up'}`;
  return `${name} ${across > 0 ? 'right' : 'left'}`;
}
