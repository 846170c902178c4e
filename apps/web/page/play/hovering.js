// Slide on hover. The pointer cannot reach a control without crossing tiles, so the turns that it
// played on its way out are taken back, and on its way in again it plays none.

import { BLANK } from '../board/tiles.js';
import { settings } from '../ui/settings.js';

/** @import { BoardView } from '../board/board.js' */

/** A pointer that stays still for this long has arrived where it was going. */
const REST_MILLISECONDS = 150;
const CONTROLS = 'button, a, select, input, label, summary';

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * How many of the latest turns each brought the pointer nearer to where it has now pressed.
 * @param {PointerEvent[]} trail Where the pointer began, and where it was at each turn since.
 * @param {PointerEvent} press
 */
function turnsOnTheWay(trail, press) {
  const isNearer = (/** @type {number} */ i) =>
    distance(trail[i], press) < distance(trail[i - 1], press);
  let count = 0;
  while (count < trail.length - 1 && isNearer(trail.length - 1 - count)) count++;
  return count;
}

/**
 * @param {BoardView} board
 * @param {{push: (cell: number) => void, takeBack: (turns: number) => void}} game
 */
export function listenForHover(board, game) {
  const { root } = board;
  /** @type {PointerEvent[]} */
  let trail = [];
  /** The tiles as the trail left them. After any other change, it has nothing to take back. */
  let tiles = board.tiles;
  /** After a control is used, the pointer slides nothing until it rests or reaches the blank. */
  let isReturning = false;
  let restTimeout = 0;

  /** @param {PointerEvent} event */
  function slide(event) {
    const cell = board.cellOf(event.target);
    isReturning &&= board.tiles[cell] !== BLANK;
    if (cell < 0 || isReturning) return;
    if (tiles !== board.tiles) trail = [];
    const before = board.tiles;
    if (before[cell] !== BLANK) game.push(cell);
    tiles = board.tiles;
    if (tiles !== before || trail.length === 0) trail.push(event);
  }

  /** @param {PointerEvent} event */
  function rest(event) {
    if (isReturning) {
      isReturning = false;
      slide(event);
    }
    tiles = board.tiles;
    trail = [event];
  }

  const isOn = (/** @type {PointerEvent} */ event) =>
    settings.hover && event.pointerType === 'mouse';
  root.addEventListener('pointerover', (event) => isOn(event) && slide(event));
  root.addEventListener('pointermove', (event) => {
    clearTimeout(restTimeout);
    if (isOn(event)) restTimeout = setTimeout(() => rest(event), REST_MILLISECONDS);
  });
  root.addEventListener('pointerleave', () => clearTimeout(restTimeout));
  addEventListener('pointerdown', (event) => {
    const target = /** @type {Element} */ (event.target);
    isReturning = !root.contains(target);
    if (isReturning && target.closest(CONTROLS) && tiles === board.tiles)
      game.takeBack(turnsOnTheWay(trail, event));
    trail = [];
  });
}
