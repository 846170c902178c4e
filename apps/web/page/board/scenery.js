// What lies under the tiles: a tray for each layer with any walls, or a graph's edges.

import { svg } from '../ui/dom.js';

/** @import { Place, Puzzle } from '../engine/calls.js' */

const RIM = 0.1;

/**
 * The length of a layer along one axis. Later layers may have holes, but the first is whole.
 * @param {number[]} centres
 */
function layerSide(centres) {
  const taken = new Set(centres.map(Math.floor));
  let side = 0;
  while (taken.has(side)) side++;
  return side;
}

/** The rectangle of each layer, in reading order. They lie a tile apart. A graph has none. */
export function layersOf(/** @type {Puzzle} */ { isLattice, places }) {
  if (!isLattice) return [];
  const width = layerSide(places.map(({ x }) => x));
  const height = layerSide(places.map(({ y }) => y));
  const layers = places.map(({ x, y }) => ({
    x: Math.floor(x) - (Math.floor(x) % (width + 1)),
    y: Math.floor(y) - (Math.floor(y) % (height + 1)),
    width,
    height,
  }));
  return [...new Map(layers.map((layer) => [`${layer.x} ${layer.y}`, layer])).values()];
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

/** A cross marks each place where a layer has no cell, so that it is not taken for a blank. */
function holes(/** @type {Puzzle} */ puzzle) {
  const cells = new Set(puzzle.places.map(({ x, y }) => `${x - 0.5} ${y - 0.5}`));
  let d = '';
  for (const { x, y, width, height } of layersOf(puzzle))
    for (let i = 0; i < width * height; i++) {
      const corner = `${x + (i % width)} ${y + Math.floor(i / width)}`;
      if (!cells.has(corner)) d += `M${corner}m.38 .38l.24 .24m0 -.24l-.24 .24`;
    }
  return svg('path', { class: 'holes', d });
}

/** Walls are solid blocks, which join where they touch, with joints like brickwork's. */
function walls(/** @type {Puzzle} */ puzzle) {
  /** @param {string} shape */
  const onEach = (shape) =>
    puzzle.walls
      .map((cell) => `M${puzzle.places[cell].x - 0.5} ${puzzle.places[cell].y - 0.5}${shape}`)
      .join('');
  const joints = 'm0 .25h1m-1 .5h1m-.75 -.75v.25m0 .5v.25m.5 -.75v.5';
  return [
    svg('path', { class: 'walls', d: onEach('h1v1h-1z') }),
    svg('path', { class: 'joints', d: onEach(joints) }),
  ];
}

/** A disc for each cell of a graph. */
function sockets(/** @type {Puzzle} */ { isLattice, places }) {
  const discs = isLattice ? [] : places.map(({ x, y }) => svg('circle', { cx: x, cy: y, r: 0.42 }));
  return svg('g', { class: 'sockets' }, ...discs);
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
  return [
    edges(puzzle),
    ...trays,
    holes(puzzle),
    ...walls(puzzle),
    sockets(puzzle),
    ...(layers.length > 1 ? captions : []),
  ];
}

/** How far the scenery reaches past the tiles. */
export function marginOf(/** @type {Puzzle} */ puzzle) {
  if (layersOf(puzzle).length > 1) return 0.45;
  return puzzle.isLattice && puzzle.lines.length > 0 ? 0.32 : RIM;
}
