// A small, still drawing of a goal. Tiles of one colour share a path, so any size is quick to draw.

import { setVariables, svg } from '../ui/dom.js';
import { cellTones, homeFinder } from './colours.js';
import { drawScenery, folded, marginOf } from './scenery.js';
import { tileLabel } from './speech.js';
import { digitsOf, isTile } from './tiles.js';

/** @import { Board, Place, Puzzle } from '../engine/calls.js' */

const MOST_CELLS_LABELLED = 36;
const MOST_TONES = 100;

let clipsMade = 0;

/** @type {(puzzle: Puzzle, places: Place[]) => string} */
function outlines({ isLattice }, places) {
  const shape = isLattice
    ? 'm-.46 -.46h.92v.92h-.92z'
    : 'm-.46 0a.46 .46 0 0 0 .92 0a.46 .46 0 0 0 -.92 0';
  return places.map(({ x, y }) => `M${x} ${y}${shape}`).join('');
}

/** @type {(puzzle: Puzzle, tiles: number[], scheme: string) => SVGElement[]} */
function drawTiles(puzzle, tiles, scheme) {
  const [tones, homeOf] = [cellTones(puzzle, scheme), homeFinder(tiles)];
  /** @type {Map<number, Place[]>} By tone, with -1 for the tiles that have no home. */
  const groups = new Map();
  tiles.forEach((tile, cell) => {
    if (!isTile(tile)) return;
    const home = homeOf(tile, cell);
    const tone = home === undefined ? -1 : Math.round(tones[home] * MOST_TONES) / MOST_TONES;
    if (!groups.has(tone)) groups.set(tone, []);
    groups.get(tone)?.push(puzzle.places[cell]);
  });
  return [...groups].map(([tone, places]) => {
    const path = svg('path', { class: tone < 0 ? 'grey' : 'toned', d: outlines(puzzle, places) });
    setVariables(path, { tone });
    return path;
  });
}

/** @type {(puzzle: Puzzle, tiles: number[]) => SVGElement[]} */
function drawLabels(puzzle, tiles) {
  if (tiles.length > MOST_CELLS_LABELLED) return [];
  const size = 1.1 / Math.max(digitsOf(tiles), puzzle.blocks[0]?.length ?? 0);
  return puzzle.places.flatMap(({ x, y }, cell) => {
    const attributes = { x, y: y + 0.36 * size, 'font-size': size };
    return isTile(tiles[cell]) ? [svg('text', attributes, tileLabel(puzzle, tiles[cell]))] : [];
  });
}

/** @type {(puzzle: Puzzle, tiles: number[], href: string) => SVGElement[]} */
function drawPicture(puzzle, tiles, href) {
  const { width, height, places } = puzzle;
  const id = `thumbnail-clip-${++clipsMade}`;
  const covered = places.filter((_, cell) => isTile(tiles[cell]));
  const fit = { width, height, preserveAspectRatio: 'xMidYMid slice' };
  return [
    svg('clipPath', { id }, svg('path', { d: outlines(puzzle, covered) })),
    svg('image', { href, ...fit, 'clip-path': `url(#${id})` }),
  ];
}

/**
 * Draws a goal as wide as its parent, or as the style sheet says. Screen readers pass over it.
 * @param {Puzzle} given
 * @param {Pick<Board, 'tiles' | 'regions'>} goal
 * @param {object} [options]
 * @param {string} [options.colours] A scheme, as for BoardView.
 * @param {string} [options.picture] The URL of a picture, to be shown whole in place of the colours.
 */
export function thumbnail(given, goal, { colours = '', picture } = {}) {
  const { tiles } = goal;
  const puzzle = folded(given);
  const margin = marginOf(puzzle);
  const viewBox = `${-margin} ${-margin} ${puzzle.width + 2 * margin} ${puzzle.height + 2 * margin}`;
  const drawn = picture
    ? drawPicture(puzzle, tiles, picture)
    : [...drawTiles(puzzle, tiles, goal.regions ?? colours), ...drawLabels(puzzle, tiles)];
  const attributes = { class: 'thumbnail', viewBox, 'aria-hidden': 'true' };
  return svg('svg', attributes, ...drawScenery(puzzle), svg('g', { class: 'tiles' }, ...drawn));
}
