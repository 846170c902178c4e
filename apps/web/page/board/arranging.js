// Putting tiles where one likes: drag one onto another cell, or choose two cells in turn.

import { setVariables } from '../ui/dom.js';
import { moveFocus } from '../ui/keys.js';
import { announce } from '../ui/messages.js';

/** @import { BoardView } from './board.js' */

const DRAG_PIXELS = 6;

/**
 * @param {BoardView} board
 * @param {PointerEvent} start
 * @param {(cell: number) => void} onDrop Is given -1 for a drop beside the board.
 */
function drag(board, start, onDrop) {
  const piece = board.pieceOn(board.cellOf(start.target));
  const ended = new AbortController();
  const { signal } = ended;
  let hasMoved = false;
  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    hasMoved ||= Math.hypot(across, down) > DRAG_PIXELS;
    if (!hasMoved || !piece) return;
    piece.classList.add('lifted');
    setVariables(piece, { drag: `${across}px ${down}px` });
  };
  /** @param {PointerEvent} event */
  const drop = ({ type, clientX, clientY }) => {
    ended.abort();
    piece?.classList.remove('lifted');
    if (hasMoved && type === 'pointerup')
      onDrop(board.cellOf(document.elementFromPoint(clientX, clientY)));
  };
  addEventListener('pointermove', follow, { signal });
  addEventListener('pointerup', drop, { signal });
  addEventListener('pointercancel', drop, { signal });
}

/**
 * A finger drags only where the style sheet keeps it from scrolling.
 * @param {BoardView} board
 * @param {(a: number, b: number) => void} swap
 * @param {() => 'swap' | 'point' | 'watch'} [mode] To point is only to go from cell to cell by
 *   keys, and to watch is to do nothing.
 */
export function listenForSwaps(board, swap, mode = () => 'swap') {
  const { root } = board;
  /** The cell that was chosen first, which counts only while the tiles stay as they were. */
  let chosen = { cell: -1, tiles: board.tiles };

  root.addEventListener('pointerdown', (event) => {
    const from = board.cellOf(event.target);
    const drags = event.pointerType === 'mouse' || getComputedStyle(root).touchAction === 'none';
    if (from >= 0 && event.button === 0 && drags && mode() === 'swap')
      drag(board, event, (to) => to >= 0 && to !== from && swap(from, to));
  });
  root.addEventListener('click', ({ target }) => {
    const cell = board.cellOf(target);
    const first = chosen.tiles === board.tiles ? chosen.cell : -1;
    if (cell < 0 || mode() !== 'swap') return;
    chosen = { cell: first < 0 ? cell : -1, tiles: board.tiles };
    board.highlight(first < 0 ? [cell] : []);
    if (first < 0) announce('Chosen. Now choose the cell to swap it with.');
    else if (first !== cell) swap(first, cell);
  });
  root.addEventListener('keydown', (event) => {
    if (mode() === 'watch') return;
    const { places, isLattice } = board.puzzle;
    const row = isLattice ? places.findIndex(({ y }) => y !== places[0].y) : 1;
    moveFocus(event, board.cells, Math.max(row, 1));
  });
}
