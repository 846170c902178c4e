// Changes to a board or a goal that are made in its text, as the library writes it: walls put up and
// taken down, and tiles that a goal stops asking for.

import { BLANK, WALL, WILDCARD } from '../board/tiles.js';
import { Refusal } from '../engine/engine.js';

/** @import { Board } from '../engine/calls.js' */
/** @import { Problem } from './reading.js' */

/** A cell's text. Any names in front of the board end in a colon. */
const CELL = /[^ /:]+(?![^ /]*:)/g;

const cellsOf = (/** @type {Board} */ { text }) => [...(text.match(CELL) ?? [])];

/**
 * @param {Board} board
 * @param {(cells: string[]) => void} change
 */
export function withCells(board, change) {
  const cells = cellsOf(board);
  change(cells);
  let index = 0;
  return board.text.replace(CELL, () => cells[index++]);
}

/**
 * Turns a tile into a wall, or a wall into the lowest tile that the board lacks. In the goal, the
 * tile that loses its cell to the wall takes that of the tile that is gone.
 * @param {Problem} problem
 * @param {number} cell
 */
export function toggleWall({ puzzle, board, goal }, cell) {
  const tile = board.tiles[cell];
  if (tile === BLANK) throw new Refusal('the blank cannot become a wall');
  const tiles = new Set(board.tiles);
  let lowest = 1;
  while (tiles.has(lowest)) lowest++;
  const text = tile !== WALL ? '=' : (puzzle.letters[lowest - 1] ?? String(lowest));
  return {
    board: withCells(board, (cells) => (cells[cell] = text)),
    goal: withCells(goal, (cells) => {
      const home = goal.tiles.indexOf(tile);
      if (goal.tiles[cell] !== tile && home >= 0) cells[home] = cells[cell];
      cells[cell] = text;
    }),
  };
}

/**
 * Makes a cell of the goal a wildcard, or has it ask for a tile again.
 * @param {Problem} problem
 * @param {number} cell
 * @param {Board} [whole] A goal from which to take that tile, unless another cell has it.
 */
export function toggleWildcard({ board, goal }, cell, whole) {
  if (goal.tiles[cell] === WALL) throw new Refusal('a wall is the same in the board and the goal');
  if (goal.tiles[cell] !== WILDCARD) return withCells(goal, (cells) => (cells[cell] = '*'));
  const unplaced = cellsOf(board);
  for (const placed of cellsOf(goal))
    if (unplaced.includes(placed)) unplaced.splice(unplaced.indexOf(placed), 1);
  const wanted = whole && cellsOf(whole)[cell];
  const [text = '*'] = [...unplaced.filter((each) => each === wanted), ...unplaced];
  return withCells(goal, (cells) => (cells[cell] = text));
}
