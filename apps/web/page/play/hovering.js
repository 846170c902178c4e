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

/** @typedef {{at: PointerEvent, takeBack?: () => void}} Stop Where the pointer began, or played a turn. */

/**
 * The first of the latest turns that each brought the pointer nearer to where it now is.
 * @param {Stop[]} trail
 * @param {PointerEvent} now
 */
function firstTurnOnTheWay(trail, now) {
  const distances = trail.map(({ at }) => distance(at, now));
  let first = trail.length;
  while (first > 1 && distances[first - 1] < distances[first - 2]) first--;
  return trail.at(first);
}

/**
 * @param {BoardView} board
 * @param {{push: (cell: number) => void, mark: () => () => void}} game `mark` gives the way back to
 *   the game as it stands.
 */
export function listenForHover(board, game) {
  const { root } = board;
  /** @type {Stop[]} */
  let trail = [];
  /** The tiles as the trail left them. After any other change, it has nothing to take back. */
  let tiles = board.tiles;
  /** After the pointer has been at a control, it slides nothing until it rests or reaches the blank. */
  let isReturning = false;
  let restTimeout = 0;

  /** @param {PointerEvent} event */
  function slide(event) {
    const cell = board.cellOf(event.target);
    isReturning &&= board.tiles[cell] !== BLANK;
    if (cell < 0 || isReturning) return;
    if (tiles !== board.tiles) trail = [];
    const [before, takeBack] = [board.tiles, game.mark()];
    if (before[cell] !== BLANK) game.push(cell);
    tiles = board.tiles;
    if (tiles !== before || trail.length === 0) trail.push({ at: event, takeBack });
  }

  /** The pointer has come to rest, or pressed. */
  function arrive(/** @type {PointerEvent} */ event) {
    const target = /** @type {Element} */ (event.target);
    if (root.contains(target)) {
      const wasReturning = isReturning;
      isReturning = false;
      if (wasReturning && event.type === 'pointermove') slide(event);
      tiles = board.tiles;
      trail = [{ at: event }];
    } else if (target.closest(CONTROLS)) {
      if (tiles === board.tiles) firstTurnOnTheWay(trail, event)?.takeBack?.();
      isReturning = true;
      trail = [];
    }
  }

  const isOn = (/** @type {PointerEvent} */ event) =>
    settings.hover && event.pointerType === 'mouse';
  root.addEventListener('pointerover', (event) => isOn(event) && slide(event));
  addEventListener('pointerdown', arrive);
  addEventListener('pointermove', (event) => {
    clearTimeout(restTimeout);
    if (isOn(event)) restTimeout = setTimeout(() => arrive(event), REST_MILLISECONDS);
  });
}
