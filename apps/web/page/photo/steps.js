// Shows a draft at its step, and turns what is done there into changes to the draft.

import { listenForSwaps } from '../board/arranging.js';
import { BoardView } from '../board/board.js';
import { BLANK } from '../board/tiles.js';
import { call } from '../engine/engine.js';
import { element, enable, select } from '../ui/dom.js';
import { loadImage } from '../ui/images.js';
import { moveFocus } from '../ui/keys.js';
import { announce, onPress } from '../ui/messages.js';
import { CornerMarker } from './corners.js';
import { arranged, arrangementOf, NO_DRAFT, orderOf, quarterTurn, SIDES, Step } from './draft.js';
import { isConvex } from './perspective.js';
import { cut, turned } from './pieces.js';

/** @import { Draft } from './draft.js' */
/** @import { Sheet } from './pieces.js' */

const SHEET_QUALITY = 0.9;

export class Steps {
  #draft = NO_DRAFT;
  #change;
  #corners;
  #blankBoard = new BoardView(element('photo-blank-board'));
  #piecesBoard = new BoardView(element('photo-pieces-board'));
  /** @type {{image: string, turns: number, pen: CanvasRenderingContext2D} | undefined} */
  #photo;
  /** @type {{from: unknown[], sheet: Sheet, image: string} | undefined} */
  #cutting;

  /** @param {(changes: Partial<Draft>) => void} change */
  constructor(change) {
    this.#change = change;
    this.#corners = new CornerMarker(element('photo-frame'), (corners) => change({ corners }));
    for (const name of ['rows', 'columns']) {
      const menu = select(`photo-${name}`);
      for (let side = SIDES.least; side <= SIDES.most; side++) menu.add(new Option(String(side)));
      menu.onchange = () => change({ [name]: Number(menu.value) });
    }
    onPress(element('photo-turn'), () => change(quarterTurn(this.#draft)));

    const { root } = this.#blankBoard;
    root.onclick = ({ target }) => this.#markBlank(this.#blankBoard.cellOf(target));
    root.onkeydown = (event) => moveFocus(event, this.#blankBoard.cells, this.#draft.columns);
    listenForSwaps(this.#piecesBoard, (a, b) => this.#swap(a, b));
    onPress(element('photo-undo'), () => this.undo());
  }

  /** The pieces as they lie in the photograph, once a step has shown them. */
  get sheet() {
    return this.#cutting?.sheet;
  }

  /** Refuses an image that cannot be decoded. */
  async show(/** @type {Draft} */ draft) {
    this.#draft = draft;
    const { image, turns, step } = draft;
    if (step === Step.PHOTO) return;
    if (this.#photo?.image !== image || this.#photo.turns !== turns) {
      this.#cutting = undefined;
      element('photo-stage').ariaBusy = 'true';
      const pen = turned(await loadImage(image), turns);
      if (draft !== this.#draft) return;
      this.#photo = { image, turns, pen };
    }
    element('photo-stage').ariaBusy = null;
    if (step === Step.GRID) this.#showGrid(this.#photo.pen);
    if (step === Step.BLANK) this.#showBlank(this.#photo.pen);
    if (step === Step.PIECES) this.#showPieces(this.#photo.pen);
  }

  undo() {
    const { swaps } = arrangementOf(this.#draft);
    if (this.#draft.step !== Step.PIECES || swaps.length === 0) return;
    this.#change(arranged(this.#draft, { swaps: swaps.slice(0, -1) }));
    announce('Swap undone.');
  }

  /** @param {number} blank */
  #markBlank(blank) {
    if (blank < 0) return;
    this.#change(arranged(this.#draft, { blank }));
    announce('Marked as the blank.');
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  #swap(a, b) {
    this.#change(arranged(this.#draft, { swaps: [...arrangementOf(this.#draft).swaps, [a, b]] }));
    announce('Swapped.');
  }

  /** @param {CanvasRenderingContext2D} photo */
  #showGrid(photo) {
    const { rows, columns, corners } = this.#draft;
    this.#corners.show(photo.canvas, this.#draft);
    select('photo-rows').value = String(rows);
    select('photo-columns').value = String(columns);
    element('photo-crossed').hidden = isConvex(corners);
  }

  /** @param {CanvasRenderingContext2D} photo */
  #showBlank(photo) {
    const { blank } = arrangementOf(this.#draft);
    this.#blankBoard.show(this.#layOut(this.#blankBoard, photo));
    this.#blankBoard.highlight(blank < 0 ? [] : [blank]);
    this.#blankBoard.cells.forEach((button, cell) => (button.ariaPressed = String(cell === blank)));
  }

  /** @param {CanvasRenderingContext2D} photo */
  #showPieces(photo) {
    const { blank, swaps } = arrangementOf(this.#draft);
    const tiles = this.#layOut(this.#piecesBoard, photo);
    this.#piecesBoard.show(
      orderOf(this.#draft).map((cell) => (cell === blank ? BLANK : tiles[cell])),
    );
    this.#piecesBoard.highlight([]);
    enable(element('photo-undo'), swaps.length > 0);
  }

  /**
   * Readies a board for the pieces, which are numbered as they lie in the photograph.
   * @param {BoardView} board
   * @param {CanvasRenderingContext2D} photo
   */
  #layOut(board, photo) {
    const { columns, rows, corners } = this.#draft;
    const from = [photo, columns, rows, corners];
    if (!this.#cutting?.from.every((part, i) => part === from[i])) {
      const sheet = cut(photo, this.#draft);
      this.#cutting = { from, sheet, image: sheet.canvas.toDataURL('image/jpeg', SHEET_QUALITY) };
    }
    const { sheet, image } = this.#cutting;
    const solved = call('board_solved', `${columns}x${rows}`).board;
    const tiles = solved.tiles.map((_, cell) => cell + 1);
    board.setPuzzle(call('board_check', '', solved.text, '').puzzle, tiles);
    board.setPicture({ image, aspect: sheet.aspect, tiles });
    return tiles;
  }
}
