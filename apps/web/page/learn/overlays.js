// Drawings over a board: cycles as arrows, and the snake.

import { svg } from '../ui/dom.js';

/** @import { Place, Puzzle } from '../engine/calls.js' */

const BEND = 0.3;
const CLEARANCE = 0.27;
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

/**
 * The point just clear of a tile's number, on the way to `aim`.
 * @param {Place} centre
 * @param {Place} aim
 */
function clearOf(centre, aim) {
  const share = CLEARANCE / Math.hypot(aim.x - centre.x, aim.y - centre.y);
  return { x: centre.x + (aim.x - centre.x) * share, y: centre.y + (aim.y - centre.y) * share };
}

/**
 * An arrow bends to one side, so that the two of a swap lie apart.
 * @param {Place} from
 * @param {Place} to
 */
function arrow(from, to) {
  const bend = BEND / Math.sqrt(Math.hypot(to.x - from.x, to.y - from.y));
  const control = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bend,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bend,
  };
  const [tail, tip] = [clearOf(from, control), clearOf(to, control)];
  const degrees = (Math.atan2(to.y - control.y, to.x - control.x) * 180) / Math.PI;
  return [
    svg('path', { d: `M${tail.x} ${tail.y}Q${control.x} ${control.y} ${tip.x} ${tip.y}` }),
    svg('path', {
      class: 'head',
      d: HEAD,
      transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})`,
    }),
  ];
}

/**
 * @param {Puzzle} puzzle
 * @param {number[][]} cycles
 */
export function drawArrows({ places }, cycles) {
  return cycles.map((cycle, index) => {
    const parts = cycle.flatMap((cell, i) =>
      arrow(places[cell], places[cycle[(i + 1) % cycle.length]]),
    );
    return svg('g', { class: `arrows ink-${index % 5}` }, ...parts);
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {number[]} path
 */
export function drawSnake({ places }, path) {
  // It runs below the numbers, to leave them clear.
  const points = path.map((cell) => ({ x: places[cell].x, y: places[cell].y + 0.3 }));
  const turns = points.map(({ x, y }, i) => {
    const before = points[i - 1];
    if (!before) return `M${x} ${y}`;
    if (before.x !== x || !points[i - 2]) return `L${x} ${y}`;
    const swing = x + 0.52 * Math.sign(x - points[i - 2].x);
    return `C${swing} ${before.y} ${swing} ${y} ${x} ${y}`;
  });
  return [
    svg('path', { class: 'snake', d: turns.join('') }),
    svg('circle', { class: 'snake-head', cx: points[0].x, cy: points[0].y, r: 0.09 }),
  ];
}
