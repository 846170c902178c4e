// Turns keys, clicks, taps, swipes and hovering into requests to slide. The game checks them.

import { onKey } from '../ui/keys.js';

/** @import { BoardView } from './board.js' */

/**
 * @typedef {object} Slider
 * @property {(axis: number, forward: boolean) => void} slide
 * @property {(cell: number) => void} push
 * @property {() => boolean} [followsHover]
 */

/** @type {[keys: string[], axis: number, forward: boolean][]} */
const DIRECTIONS = [
  [['arrowleft', 'a'], 0, false],
  [['arrowright', 'd'], 0, true],
  [['arrowup', 'w'], 1, false],
  [['arrowdown', 's'], 1, true],
  [['q'], 2, false],
  [['e'], 2, true],
];

const SWIPE_PIXELS = 18;

/**
 * Whether a swipe from a tile heads straight for a blank, and so means that tile.
 * @param {BoardView} board
 * @param {number} cell
 * @param {number} axis
 * @param {boolean} forward
 */
function aimsAtBlank({ puzzle: { places }, tiles }, cell, axis, forward) {
  const [along, beside] = /** @type {('x' | 'y')[]} */ (axis === 0 ? ['x', 'y'] : ['y', 'x']);
  const start = places[cell];
  return places.some(
    (place, other) =>
      tiles[cell] !== 0 &&
      tiles[other] === 0 &&
      place[beside] === start[beside] &&
      place[along] > start[along] === forward,
  );
}

/**
 * @param {BoardView} board
 * @param {Slider} slider
 */
function listenForSwipes(board, slider) {
  /** @type {PointerEvent | undefined} */
  let start;
  board.root.addEventListener('pointerdown', (event) => {
    start = event.pointerType === 'mouse' ? undefined : event;
  });
  board.root.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (!start) return;
    const travel = [clientX - start.clientX, clientY - start.clientY];
    if (Math.hypot(...travel) < SWIPE_PIXELS) return;
    const axis = Math.abs(travel[0]) > Math.abs(travel[1]) ? 0 : 1;
    const cell = board.cellOf(start.target);
    start = undefined;
    if (cell >= 0 && board.puzzle.isGrid && aimsAtBlank(board, cell, axis, travel[axis] > 0))
      slider.push(cell);
    else slider.slide(axis, travel[axis] > 0);
  });
  board.root.addEventListener('pointerup', () => {
    if (start && board.cellOf(start.target) >= 0) slider.push(board.cellOf(start.target));
    start = undefined;
  });
}

/**
 * A player who has used the mouse, on a tile or a menu, expects the next arrow key to slide.
 * @param {HTMLElement} root
 */
function keepKeysOn(root) {
  const focus = () => root.focus({ preventScroll: true });
  let isPointing = false;
  addEventListener('pointerdown', () => (isPointing = true));
  addEventListener('keydown', () => (isPointing = false));
  root.closest('.view')?.addEventListener('change', ({ target }) => {
    if (isPointing && /** @type {HTMLSelectElement} */ (target).value) focus();
  });
  root.addEventListener('mousedown', (event) => {
    event.preventDefault();
    focus();
  });
}

/**
 * @param {BoardView} board
 * @param {Slider} slider
 */
export function listenForSlides(board, slider) {
  const { root } = board;
  /** @param {Event} event */
  const push = ({ target }) => {
    if (board.tiles[board.cellOf(target)] > 0) slider.push(board.cellOf(target));
  };
  for (const [keys, axis, forward] of DIRECTIONS)
    onKey(root, keys, () => slider.slide(axis, forward));
  listenForSwipes(board, slider);
  keepKeysOn(root);

  // A mouse or finger acts before its click event. A click with no pointer event before it comes
  // from the keyboard or a screen reader.
  let pointerActed = false;
  root.addEventListener('pointerdown', (event) => {
    pointerActed = true;
    if (event.pointerType === 'mouse' && event.button === 0) push(event);
  });
  root.addEventListener('click', (event) => {
    if (!pointerActed || event.detail === 0) push(event);
    pointerActed = false;
  });
  root.addEventListener('pointerover', (event) => {
    if (event.pointerType === 'mouse' && slider.followsHover?.()) push(event);
  });
}

/** Keys cannot name every move on a graph or past three axes, so there Tab visits the cells too. */
export function offerCellsToTab(/** @type {BoardView} */ board) {
  const keysSuffice = board.puzzle.isLattice && !board.puzzle.hasFourthAxis;
  for (const cell of board.cells) cell.tabIndex = keysSuffice ? -1 : 0;
}
