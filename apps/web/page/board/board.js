// A board on screen. The tiles that glide are only a picture. Above them each cell has a button,
// which stays still, for pointers, the keyboard and screen readers.

import { html, setVariables, svg } from '../ui/dom.js';
import { objectUrlOf } from '../ui/images.js';
import { cellTones, homeFinder } from './colours.js';
import { drawScenery, folded, marginOf } from './scenery.js';
import { cellNames, slidesBetween, tileLabel, tileName } from './speech.js';
import { BLANK, digitsOf } from './tiles.js';

/** @import { Board, Puzzle } from '../engine/calls.js' */

/**
 * A picture that is cut exactly into the cells of a flat grid.
 * @typedef {object} CutPicture
 * @property {string} image The data URL of a JPEG.
 * @property {number} aspect A piece's width over its height.
 * @property {number[]} tiles The tile that bears each piece, in reading order.
 */

const MOST_CELLS_UNCROWDED = 400;
/** Drawings stretch with the cells, which a picture may make oblong. */
const STRETCHED = { preserveAspectRatio: 'none', 'aria-hidden': 'true' };

export class BoardView {
  /** @type {Puzzle} As it is drawn: a long row of layers is folded onto several lines. */
  puzzle = /** @type {never} */ (undefined);
  /** @type {number[]} */
  tiles = [];
  /** @type {HTMLButtonElement[]} */
  cells = [];
  /** For drawings over the tiles, in the coordinates of `places`. */
  overlay = svg('svg', { class: 'overlay', ...STRETCHED });

  /** @type {(HTMLElement | undefined)[]} By cell. */
  #pieces = [];
  #pieceLayer = html('div', { 'aria-hidden': 'true' });
  /** @type {number[]} */
  #goal = [];
  /** @type {Board['regions']} */
  #regions;
  #scheme = '';
  #homeOf = homeFinder([]);
  /** @type {number[]} By cell. */
  #tones = [];
  /** @type {CutPicture | undefined} */
  #picture;
  #pictureUrl = '';
  /** @type {string[]} */
  #names = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** The centre of each cell as it is drawn, which is what an overlay must use. */
  get places() {
    return this.puzzle.places;
  }

  /**
   * Lays out an empty puzzle, unless it is the one that is showing.
   * @param {Puzzle} given
   * @param {number[]} goal Tiles take their colours from their cells in the goal, and are grey if
   *   it does not name them.
   * @param {Board['regions']} [regions] The goal's, which then take the place of the colour scheme.
   */
  setPuzzle(given, goal, regions) {
    const puzzle = folded(given);
    const isSame = JSON.stringify(puzzle) === JSON.stringify(this.puzzle);
    if (isSame && String(goal) === String(this.#goal) && regions === this.#regions) return;
    this.puzzle = puzzle;
    this.#goal = goal;
    this.#regions = regions;
    this.#homeOf = homeFinder(goal);
    this.#pieces = [];
    this.#pieceLayer.replaceChildren();
    this.tiles = goal.map(() => -1);
    if (!isSame) this.#layOut();
    this.setColours(this.#scheme);
  }

  /**
   * Chooses the colour scheme, for this puzzle and later ones.
   * @param {string} scheme "fringe" or "plain". Anything else is by rows.
   */
  setColours(scheme) {
    this.#scheme = scheme;
    if (!this.puzzle) return;
    this.#tones = cellTones(this.puzzle, this.#regions ?? scheme);
    this.#colourAll();
  }

  /** Puts a picture on the tiles, whatever the goal is. Without one, they are plain again. */
  setPicture(/** @type {CutPicture | undefined} */ picture) {
    if (picture === this.#picture) return;
    if (picture?.image !== this.#picture?.image) {
      URL.revokeObjectURL(this.#pictureUrl);
      this.#pictureUrl = picture ? objectUrlOf(picture.image) : '';
    }
    this.#picture = picture;
    for (const name of ['pictured', 'cut']) this.root.classList.toggle(name, Boolean(picture));
    setVariables(this.root, {
      picture: picture ? `url("${this.#pictureUrl}")` : 'none',
      aspect: picture?.aspect ?? 1,
    });
    this.#colourAll();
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
      setVariables(piece, this.places[to]);
      this.#colour(piece, tile, to);
    }
    const kept = new Set(this.#pieces);
    for (const piece of before) if (!kept.has(piece)) piece?.remove();
    if (slides.some(({ from }) => from < 0)) setVariables(this.root, { digits: digitsOf(tiles) });
    tiles.forEach((tile, cell) => {
      if (tile !== this.tiles[cell])
        this.cells[cell].ariaLabel = `${tileName(this.puzzle, tile)}, ${this.#names[cell]}`;
    });
    this.tiles = tiles;
    if (tiles.length > MOST_CELLS_UNCROWDED && slides.length > 0)
      this.cells[tiles.indexOf(BLANK)]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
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
    const { width, height, places, walls, isLattice } = this.puzzle;
    const margin = marginOf(this.puzzle);
    const viewBox = `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;
    this.#names = cellNames(this.puzzle);
    this.cells = places.map((place) => {
      const cell = html('button', { class: 'cell', tabindex: -1 });
      setVariables(cell, place);
      return cell;
    });
    for (const cell of walls) this.cells[cell].classList.add('wall');
    const scenery = svg('svg', { viewBox, ...STRETCHED }, ...drawScenery(this.puzzle));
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

  #colourAll() {
    this.#pieces.forEach((piece, cell) => piece && this.#colour(piece, this.tiles[cell], cell));
  }

  /**
   * @param {HTMLElement} piece
   * @param {number} tile
   * @param {number} cell
   */
  #colour(piece, tile, cell) {
    const home = this.#homeOf(tile, cell);
    if (home === undefined) return piece.classList.add('grey');
    const { x, y } = this.places[this.#picture?.tiles.indexOf(tile) ?? home] ?? this.places[home];
    const tone = this.#tones[home];
    setVariables(piece, { 'home-x': x, 'home-y': y, tone });
    piece.classList.toggle('home', this.#regions ? tone === this.#tones[cell] : home === cell);
  }

  /** @param {number} tile */
  #makePiece(tile) {
    const block = this.puzzle.blocks[tile - 1];
    const faces = [...(block ?? '')].map((colour) =>
      html('i', { class: `face-${colour}` }, colour),
    );
    const label = block
      ? html('span', { class: 'faces' }, ...faces)
      : html('span', {}, tileLabel(this.puzzle, tile));
    const piece = html('div', { class: 'piece' }, html('div', { class: 'tile' }, label));
    this.#pieceLayer.append(piece);
    return piece;
  }
}
