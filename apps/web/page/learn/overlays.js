// Drawings over a board: cycles as arrows, the snake, and loops of odd length.

import { svg } from '../ui/dom.js';

/** @import { Place, Puzzle } from '../engine/calls.js' */

const BEND = 0.3;
const CLEARANCE = 0.27;
const INKS = 5;
const HEAD = 'M.05 0L-.11 .08V-.08Z';

/** The cycles of more than one point. */
export function cyclesOf(/** @type {number[]} */ images) {
  const seen = new Set();
  return [...images.keys()]
    .map((first) => {
      const cycle = [];
      for (let point = first; !seen.has(point); point = images[point]) {
        seen.add(point);
        cycle.push(point);
      }
      return cycle;
    })
    .filter((cycle) => cycle.length > 1);
}

/** @type {(from: Place, to: Place) => number} */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** Each cell with the next, and the last with the first. */
const stepsRound = (/** @type {number[]} */ cells) =>
  cells.map((cell, i) => [cell, cells[(i + 1) % cells.length]]);

/**
 * The point just clear of a tile's number, on the way to `aim`.
 * @param {Place} centre
 * @param {Place} aim
 */
function clearOf(centre, aim) {
  const share = CLEARANCE / distance(centre, aim);
  return { x: centre.x + (aim.x - centre.x) * share, y: centre.y + (aim.y - centre.y) * share };
}

/** @type {(from: Place, to: Place, bend: number) => Place} The control point of a curve. */
function controlOf(from, to, bend) {
  const share = bend / Math.sqrt(distance(from, to));
  return {
    x: (from.x + to.x) / 2 + (to.y - from.y) * share,
    y: (from.y + to.y) / 2 - (to.x - from.x) * share,
  };
}

/** @type {(from: Place, control: Place, to: Place) => string} */
const curve = (from, control, to) =>
  `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`;

/**
 * An arrow bends to one side, so that the two of a swap lie apart.
 * @param {Place} from
 * @param {Place} to
 */
function arrow(from, to) {
  const control = controlOf(from, to, BEND);
  const tip = clearOf(to, control);
  const degrees = (Math.atan2(to.y - control.y, to.x - control.x) * 180) / Math.PI;
  return [
    svg('path', { d: curve(clearOf(from, control), control, tip) }),
    svg('path', {
      class: 'head',
      d: HEAD,
      transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})`,
    }),
  ];
}

/** The class that gives a cycle its colour. */
export const inkOf = (/** @type {number} */ index) => `ink-${index % INKS}`;

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} cycles
 */
export function drawArrows({ places }, cycles) {
  return cycles.map((cycle, index) => {
    const parts = stepsRound(cycle).flatMap(([from, to]) => arrow(places[from], places[to]));
    return svg('g', { class: `arrows ${inkOf(index)}` }, ...parts);
  });
}

/** Whether an edge wraps round or changes layer, so that its cells do not touch on screen. */
const isJump = (/** @type {Puzzle} */ { isLattice, places }, /** @type {number[]} */ [a, b]) =>
  isLattice && distance(places[a], places[b]) > 1;

/**
 * @param {Puzzle} puzzle
 * @param {number[]} ends
 */
function drawEdge(puzzle, ends) {
  const [from, to] = ends.map((cell) => puzzle.places[cell]);
  const control = controlOf(from, to, isJump(puzzle, ends) ? 2 * BEND : 0);
  return svg('path', { d: curve(clearOf(from, control), control, clearOf(to, control)) });
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} edges
 */
export function drawOddEdges(puzzle, edges) {
  const paths = edges.map((ends) => drawEdge(puzzle, ends));
  return paths.length > 0 ? [svg('g', { class: 'odd-edges' }, ...paths)] : [];
}

/** @type {(puzzle: Puzzle, loop: number[]) => SVGElement[]} */
export const drawLoop = (puzzle, loop) => drawOddEdges(puzzle, stepsRound(loop));

/**
 * On a graph the snake follows the edges. On a lattice it runs below the numbers, to leave them
 * clear, and swings out at the end of each row.
 * @param {Puzzle} puzzle
 * @param {number[]} path
 */
export function drawSnake(puzzle, path) {
  const points = path.map((cell) => ({ x: puzzle.places[cell].x, y: puzzle.places[cell].y + 0.3 }));
  const steps = stepsRound(path).slice(0, -1);
  const paths = steps.map((ends, i) => {
    if (!puzzle.isLattice) return drawEdge(puzzle, ends);
    const [from, to] = [points[i], points[i + 1]];
    if (isJump(puzzle, ends))
      return svg('path', { class: 'jump', d: curve(from, controlOf(from, to, BEND), to) });
    const side = Math.sign(from.x - (points[i - 1] ?? from).x) || 1;
    const swing = from.x === to.x ? from.x + 0.52 * side : from.x;
    return svg('path', {
      d: `M${from.x} ${from.y}C${swing} ${from.y} ${swing} ${to.y} ${to.x} ${to.y}`,
    });
  });
  return [
    svg('g', { class: 'snake' }, ...paths),
    svg('circle', { class: 'snake-head', cx: points[0].x, cy: points[0].y, r: 0.09 }),
  ];
}
