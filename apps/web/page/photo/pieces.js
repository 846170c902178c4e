// The pixels of a picture puzzle: cutting its pieces from a photograph, and putting them together.

import { whiteCanvas } from '../ui/images.js';
import { pieceAspect, rectified } from './perspective.js';

/** @import { Place } from '../engine/calls.js' */

/**
 * Pieces in rows and columns, which fill the canvas.
 * @typedef {{canvas: HTMLCanvasElement, columns: number, rows: number, aspect: number}} Sheet
 */

const SHEET_PIXELS = 840;
const SAMPLES_PER_SIDE = 8;

/**
 * @param {HTMLImageElement} image
 * @param {number} turns Quarter turns, clockwise.
 */
export function turned(image, turns) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const pen = turns % 2 ? whiteCanvas(height, width) : whiteCanvas(width, height);
  pen.translate(pen.canvas.width / 2, pen.canvas.height / 2);
  pen.rotate((turns * Math.PI) / 2);
  pen.drawImage(image, -width / 2, -height / 2);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} photo
 * @param {{corners: Place[], columns: number, rows: number}} grid Corners are parts of the sides.
 * @returns {Sheet}
 */
export function cut(photo, { corners, columns, rows }) {
  const { width, height } = photo.canvas;
  const inPixels = corners.map(({ x, y }) => ({ x: x * width, y: y * height }));
  const aspect = pieceAspect(inPixels, { columns, rows });
  const tall = SHEET_PIXELS / Math.max(columns * aspect, rows);
  const [across, down] = [columns * Math.round(tall * aspect), rows * Math.round(tall)];
  return { canvas: rectified(photo, inPixels, across, down), columns, rows, aspect };
}

/** @type {(sheet: Sheet, cell: number) => [x: number, y: number, width: number, height: number]} */
function boundsOf({ canvas, columns, rows }, cell) {
  const [width, height] = [canvas.width / columns, canvas.height / rows];
  return [(cell % columns) * width, Math.floor(cell / columns) * height, width, height];
}

/**
 * @param {Sheet} sheet
 * @param {number[]} order For each cell, the cell that its piece is taken from.
 * @returns {Sheet}
 */
export function rearranged(sheet, order) {
  const pen = whiteCanvas(sheet.canvas.width, sheet.canvas.height);
  order.forEach((from, to) =>
    pen.drawImage(sheet.canvas, ...boundsOf(sheet, from), ...boundsOf(sheet, to)),
  );
  return { ...sheet, canvas: pen.canvas };
}

/**
 * The two cells whose pieces differ least, by the squared differences of a few samples of each.
 * @param {Sheet} sheet
 * @param {number[]} cells Those to choose from.
 */
export function mostAlike(sheet, cells) {
  const { columns, rows } = sheet;
  const pen = whiteCanvas(columns * SAMPLES_PER_SIDE, rows * SAMPLES_PER_SIDE);
  const small = { ...sheet, canvas: pen.canvas };
  pen.drawImage(sheet.canvas, 0, 0, pen.canvas.width, pen.canvas.height);
  // The rim of a piece is left out, since it may show its neighbour in the photograph.
  const samples = cells.map((cell) => {
    const [x, y, width, height] = boundsOf(small, cell);
    return pen.getImageData(x + 1, y + 1, width - 2, height - 2).data;
  });
  let best = { pair: cells.slice(0, 2), difference: Infinity };
  for (const [i, one] of samples.entries())
    for (const [j, other] of samples.slice(0, i).entries()) {
      const difference = one.reduce((sum, value, k) => sum + (value - other[k]) ** 2, 0);
      if (difference < best.difference) best = { pair: [cells[j], cells[i]], difference };
    }
  return best.pair;
}
