// A board on screen. The tiles that glide are only a picture. Above them each cell has a button,
// which stays still, for pointers, the keyboard and screen readers.

import { html, setVariables, svg } from '../ui/dom.js';
import { drawScenery, folded, layersOf, marginOf } from './scenery.js';
import { cellNames, slidesBetween, tileName } from './speech.js';

/** @import { Puzzle } from '../engine/calls.js' */

const MOST_CELLS_UNCROWDED = 400;

export class BoardView {
  /** @type {Puzzle} */
  puzzle = /** @type {never} */ (undefined);
  /** @type {number[]} */
  tiles = [];
  /** @type {HTMLButtonElement[]} */
  cells = [];
  /** For drawings over the tiles, in the puzzle's own coordinates. */
  overlay = svg('svg', { class: 'overlay', 'aria-hidden': 'true' });

  /** @type {(HTMLElement | undefined)[]} By cell. */
  #pieces = [];
  #pieceLayer = html('div', { 'aria-hidden': 'true' });
  /** @type {number[]} */
  #goal = [];
  /** @type {Map<number, {x: number, y: number, tone: number}>} By tile. */
  #homes = new Map();
  /** @type {string[]} */
  #names = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * Lays out an empty puzzle, unless it is the one that is showing.
   * @param {Puzzle} given
   * @param {number[]} goal Tiles take their colours from their cells in the goal.
   */
  setPuzzle(given, goal) {
    const puzzle = folded(given);
    const isSame = JSON.stringify(puzzle) === JSON.stringify(this.puzzle);
    if (isSame && String(goal) === String(this.#goal)) return;
    this.puzzle = puzzle;
    this.#goal = goal;
    this.#findHomes();
    this.#pieces = [];
    this.#pieceLayer.replaceChildren();
    this.tiles = goal.map(() => -1);
    if (!isSame) this.#layOut();
    this.root.style.setProperty('--digits', String(Math.max(2, String(Math.max(...goal)).length)));
  }

  /** Shows the tiles, gliding those that have moved, and returns their slides. */
  show(/** @type {number[]} */ tiles) {
    const slides = slidesBetween(this.tiles, tiles);
    const before = this.#pieces;
    this.#pieces = before.map((piece, cell) =>
      tiles[cell] === this.tiles[cell] ? piece : undefined,
    );
    for (const { tile, from, to } of slides) {
      const piece = before[from] ?? this.#makePiece(tile);
      this.#pieces[to] = piece;
      setVariables(piece, this.puzzle.places[to]);
      piece.classList.toggle('home', this.#goal[to] === tile);
    }
    tiles.forEach((tile, cell) => {
      if (tile !== this.tiles[cell])
        this.cells[cell].ariaLabel = `${tileName(this.puzzle, tile)}, ${this.#names[cell]}`;
    });
    this.tiles = tiles;
    if (tiles.length > MOST_CELLS_UNCROWDED && slides.length > 0)
      this.cells[tiles.indexOf(0)]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    return slides.filter(({ from }) => from >= 0);
  }

  /** Highlights the tiles on these cells, and no others. */
  highlight(/** @type {number[]} */ cells) {
    for (const old of this.root.querySelectorAll('.marked')) old.classList.remove('marked');
    for (const cell of cells) (this.#pieces[cell] ?? this.cells[cell]).classList.add('marked');
  }

  pieceOn(/** @type {number} */ cell) {
    return this.#pieces[cell];
  }

  /** The cell whose button this is, or -1. */
  cellOf(/** @type {EventTarget | null} */ target) {
    return this.cells.indexOf(/** @type {HTMLButtonElement} */ (target));
  }

  #layOut() {
    const { width, height, places, isLattice } = this.puzzle;
    const margin = marginOf(this.puzzle);
    const viewBox = `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;
    this.#names = cellNames(this.puzzle);
    this.cells = places.map((place) => {
      const cell = html('button', { class: 'cell', tabindex: -1 });
      setVariables(cell, place);
      cell.classList.toggle('dark-square', Math.round(place.x + place.y) % 2 === 0);
      return cell;
    });
    const sockets = isLattice
      ? []
      : places.map(({ x, y }) => svg('circle', { cx: x, cy: y, r: 0.42 }));
    const scenery = svg('svg', { viewBox, 'aria-hidden': 'true' }, ...drawScenery(this.puzzle));
    scenery.append(svg('g', { class: 'sockets' }, ...sockets));
    this.overlay.setAttribute('viewBox', viewBox);
    this.root.replaceChildren(
      scenery,
      html('div', {}, ...this.cells),
      this.#pieceLayer,
      this.overlay,
    );
    this.root.classList.toggle('discs', !isLattice);
    this.root.classList.toggle('crowded', places.length > MOST_CELLS_UNCROWDED);
    setVariables(this.root, { width, height, margin });
  }

  /** A grid is shaded by row, a box by layer, and a graph by cell. */
  #findHomes() {
    const { places, isLattice } = this.puzzle;
    const layers = layersOf(this.puzzle).length;
    const bands = layers > 1 ? layers : isLattice ? this.puzzle.height : places.length;
    this.#homes.clear();
    this.#goal.forEach((tile, cell) => {
      const band = Math.floor((cell * bands) / places.length);
      this.#homes.set(tile, { ...places[cell], tone: band / Math.max(bands - 1, 1) });
    });
  }

  /** @param {number} tile */
  #makePiece(tile) {
    const block = this.puzzle.blocks[tile - 1];
    const faces = [...(block ?? '')].map((colour) =>
      html('i', { class: `face-${colour}` }, colour),
    );
    const label = block
      ? html('span', { class: 'faces' }, ...faces)
      : html('span', {}, String(tile));
    const piece = html('div', { class: 'piece' }, html('div', { class: 'tile' }, label));
    const home = this.#homes.get(tile);
    if (home) setVariables(piece, { 'home-x': home.x, 'home-y': home.y, tone: home.tone });
    this.#pieceLayer.append(piece);
    return piece;
  }
}
