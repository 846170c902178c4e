// What lies under the tiles: a tray for each layer, or a graph's edges.

import { svg } from '../ui/dom.js';

/** @import { Place, Puzzle } from '../engine/calls.js' */

const RIM = 0.1;

/**
 * Groups the coordinates of cells into runs that touch.
 * @param {number[]} centres
 */
function runs(centres) {
  /** @type {{from: number, to: number}[]} */
  const found = [];
  for (const centre of [...new Set(centres)].sort((a, b) => a - b)) {
    const last = found.at(-1);
    if (last && centre - last.to < 0.75) last.to = centre + 0.5;
    else found.push({ from: centre - 0.5, to: centre + 0.5 });
  }
  return found;
}

/** The rectangle of each layer, in reading order. A graph has none. */
export function layersOf(/** @type {Puzzle} */ { isLattice, places }) {
  const across = isLattice ? runs(places.map(({ x }) => x)) : [];
  return runs(places.map(({ y }) => y))
    .flatMap((down) =>
      across.map(({ from, to }) => ({
        x: from,
        y: down.from,
        width: to - from,
        height: down.to - down.from,
      })),
    )
    .filter((layer) => places.some((place) => contains(layer, place)));
}

/**
 * @param {{x: number, y: number, width: number, height: number}} layer
 * @param {Place} place
 */
export function contains({ x, y, width, height }, place) {
  return place.x > x && place.x < x + width && place.y > y && place.y < y + height;
}

/**
 * Puts a long row of layers on several lines, so that the tiles can be larger.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function folded(puzzle) {
  const layers = layersOf(puzzle);
  if (layers.length < 3 || puzzle.lines.length > 0 || layers.some(({ y }) => y > 0)) return puzzle;
  const [across, down] = [layers[1].x, puzzle.height + 1];
  const perLine = Math.min(Math.ceil(Math.sqrt((layers.length * down) / across)), layers.length);
  const lineWidth = perLine * across;
  return {
    ...puzzle,
    width: lineWidth - 1,
    height: Math.ceil(layers.length / perLine) * down - 1,
    places: puzzle.places.map(({ x, y }) => ({
      x: x % lineWidth,
      y: y + Math.floor(x / lineWidth) * down,
    })),
  };
}

/**
 * An edge that wraps round is shown as a peg on the rim, at each of its ends.
 * @param {Place} end
 * @param {Place} other
 */
function peg(end, other) {
  const reach = 0.76 / Math.max(Math.abs(end.x - other.x), Math.abs(end.y - other.y));
  const tip = { x: end.x + (end.x - other.x) * reach, y: end.y + (end.y - other.y) * reach };
  return `M${end.x} ${end.y}L${tip.x} ${tip.y}`;
}

/** @param {Puzzle} puzzle */
function edges({ isLattice, places, lines }) {
  let d = '';
  for (let i = 0; i < lines.length; i += 2) {
    const [a, b] = [places[lines[i]], places[lines[i + 1]]];
    d += isLattice ? peg(a, b) + peg(b, a) : `M${a.x} ${a.y}L${b.x} ${b.y}`;
  }
  return svg('path', { class: 'edges', d });
}

/** @param {Puzzle} puzzle */
export function drawScenery(puzzle) {
  const layers = layersOf(puzzle);
  const trays = layers.map(({ x, y, width, height }) =>
    svg('rect', {
      class: 'tray',
      x: x - RIM,
      y: y - RIM,
      width: width + 2 * RIM,
      height: height + 2 * RIM,
      rx: 0.22,
    }),
  );
  const captions = layers.map(({ x, y, width }, index) =>
    svg('text', { class: 'caption', x: x + width / 2, y: y - 0.22 }, `Layer ${index + 1}`),
  );
  return [edges(puzzle), ...trays, ...(layers.length > 1 ? captions : [])];
}

/** How far the scenery reaches past the tiles. */
export function marginOf(/** @type {Puzzle} */ puzzle) {
  if (layersOf(puzzle).length > 1) return 0.45;
  return puzzle.isLattice && puzzle.lines.length > 0 ? 0.32 : RIM;
}
