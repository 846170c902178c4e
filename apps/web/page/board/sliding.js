// Turns keys, clicks, taps and swipes into requests to slide. The game checks them.

import { onKey } from '../ui/keys.js';
import { layersOf } from './scenery.js';
import { BLANK, isTile } from './tiles.js';

/** @import { BoardView } from './board.js' */

/**
 * @typedef {object} Slider
 * @property {(axis: number, forward: boolean) => void} slide
 * @property {(cell: number) => void} push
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
 * Whether a swipe means the tile that it starts on. On a flat grid it does only if it heads straight
 * for a blank, and otherwise it stands for an arrow key.
 * @param {BoardView} board
 * @param {number} cell
 * @param {number} axis
 * @param {boolean} forward
 */
function meansTile({ puzzle, places, tiles }, cell, axis, forward) {
  if (cell < 0 || !isTile(tiles[cell])) return false;
  if (layersOf(puzzle).length !== 1) return true;
  const [along, beside] = /** @type {('x' | 'y')[]} */ (axis === 0 ? ['x', 'y'] : ['y', 'x']);
  const start = places[cell];
  return places.some(
    (place, other) =>
      tiles[other] === BLANK &&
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
    if (meansTile(board, cell, axis, travel[axis] > 0)) slider.push(cell);
    else if (board.puzzle.isLattice) slider.slide(axis, travel[axis] > 0);
  });
  board.root.addEventListener('pointerup', () => {
    if (start && board.cellOf(start.target) >= 0) slider.push(board.cellOf(start.target));
    start = undefined;
  });
}

/**
 * A player who has used a tile or a menu expects the next arrow key to slide. Only one who came to
 * a menu by keyboard goes through its options with those keys.
 * @param {HTMLElement} root
 * @param {(event: KeyboardEvent) => void} slideBy
 */
function keepKeysOn(root, slideBy) {
  const view = /** @type {HTMLElement} */ (root.closest('.view'));
  const focus = () => root.focus({ preventScroll: true });
  /** @type {EventTarget | null} */
  let pointedAt = null;
  let isBrowsing = false;
  view.addEventListener('pointerdown', ({ target }) => {
    pointedAt = /** @type {Element} */ (target).closest('label')?.control ?? target;
    isBrowsing = false;
  });
  view.addEventListener('keydown', (event) => {
    const { target, key, altKey } = event;
    isBrowsing =
      !altKey && key !== 'Enter' && !(key === ' ' && target instanceof HTMLSelectElement);
    if (!key?.startsWith('Arrow')) pointedAt = null;
    else if (target === pointedAt && target instanceof HTMLSelectElement) {
      event.preventDefault();
      focus();
      slideBy(event);
    }
  });
  view.addEventListener('change', ({ target }) => {
    const field = /** @type {HTMLSelectElement} */ (target);
    if (!isBrowsing && field.value && !field.ariaInvalid && !field.closest('dialog')) focus();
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
  keepKeysOn(root, ({ key }) => {
    for (const [keys, axis, forward] of DIRECTIONS)
      if (keys.includes(key.toLowerCase())) slider.slide(axis, forward);
  });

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
}

/** Keys cannot name every move on a graph or past three axes, so there Tab visits the cells too. */
export function offerCellsToTab(/** @type {BoardView} */ board) {
  const keysSuffice = board.puzzle.isLattice && !board.puzzle.hasFourthAxis;
  for (const cell of board.cells) cell.tabIndex = keysSuffice ? -1 : 0;
}
