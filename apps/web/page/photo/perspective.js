// Undoing the perspective of a photograph, from the four corners of what is really a rectangle.
// Corners go clockwise from the top left.

import { whiteCanvas } from '../ui/images.js';

/** @import { Place } from '../engine/calls.js' */

/** Pieces that look this nearly square are taken to be so, as a tilted camera shortens one side. */
const SQUARE_TOLERANCE = 1.15;
const MOST_ELONGATION = 3;

/** Whether the corners could be a rectangle's: the outline turns clockwise at each of them. */
export function isConvex(/** @type {Place[]} */ corners) {
  return corners.every((a, i) => {
    const [b, c] = [corners[(i + 1) % 4], corners[(i + 2) % 4]];
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) > 1e-4;
  });
}

/**
 * The projective map that takes the unit square to the corners.
 * @param {Place[]} corners
 * @returns {(u: number, v: number) => Place}
 */
export function homography([a, b, c, d]) {
  const skew = { x: a.x - b.x + c.x - d.x, y: a.y - b.y + c.y - d.y };
  const determinant = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const g = (skew.x * (d.y - c.y) - (d.x - c.x) * skew.y) / determinant;
  const h = ((b.x - c.x) * skew.y - skew.x * (b.y - c.y)) / determinant;
  return (u, v) => {
    const [onA, onB, onD] = [1 - u - v, (g + 1) * u, (h + 1) * v];
    const weight = onA + onB + onD;
    return {
      x: (a.x * onA + b.x * onB + d.x * onD) / weight,
      y: (a.y * onA + b.y * onB + d.y * onD) / weight,
    };
  };
}

/**
 * A piece's width over its height.
 * @param {Place[]} corners In pixels.
 * @param {{columns: number, rows: number}} size
 */
export function pieceAspect(corners, { columns, rows }) {
  const [top, right, bottom, left] = corners.map(({ x, y }, i) =>
    Math.hypot(corners[(i + 1) % 4].x - x, corners[(i + 1) % 4].y - y),
  );
  const aspect = (top + bottom) / columns / ((left + right) / rows);
  if (Math.max(aspect, 1 / aspect) < SQUARE_TOLERANCE) return 1;
  return Math.min(Math.max(aspect, 1 / MOST_ELONGATION), MOST_ELONGATION);
}

/**
 * Draws what lies within the corners as a rectangle, by bilinear interpolation.
 * @param {CanvasRenderingContext2D} photo
 * @param {Place[]} corners In pixels.
 * @param {number} width
 * @param {number} height
 */
export function rectified(photo, corners, width, height) {
  const from = photo.getImageData(0, 0, photo.canvas.width, photo.canvas.height);
  const pen = whiteCanvas(width, height);
  const to = pen.getImageData(0, 0, width, height);
  const [source, target, line] = [from.data, to.data, 4 * from.width];
  const [lastX, lastY] = [from.width - 1.001, from.height - 1.001];
  const map = homography(corners);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const place = map(((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height);
    const x = Math.max(Math.min(place.x - 0.5, lastX), 0);
    const y = Math.max(Math.min(place.y - 0.5, lastY), 0);
    const [across, down] = [x - Math.floor(x), y - Math.floor(y)];
    for (let channel = 0; channel < 3; channel++) {
      const at = Math.floor(y) * line + 4 * Math.floor(x) + channel;
      const upper = source[at] + (source[at + 4] - source[at]) * across;
      const lower = source[at + line] + (source[at + line + 4] - source[at + line]) * across;
      target[4 * pixel + channel] = upper + (lower - upper) * down;
    }
  }
  pen.putImageData(to, 0, 0);
  return pen.canvas;
}
