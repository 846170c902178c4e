// The values among a board's tiles that are not numbered tiles, as include/fifteen/board.h has them.

export const BLANK = 0;
/** In a goal, any tile or a blank. On a board, a tile that does not matter. */
export const WILDCARD = 0x100000;
export const WALL = 0x7fffffff;

/** Whether there is something here to slide. */
export const isTile = (/** @type {number} */ tile) => tile !== BLANK && tile !== WALL;

/** The width of the widest number, in digits, and at least 2. */
export function digitsOf(/** @type {number[]} */ tiles) {
  return String(Math.max(10, ...tiles.filter((tile) => tile < WILDCARD))).length;
}
