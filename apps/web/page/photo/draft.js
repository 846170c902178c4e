// What is saved of the work on one photograph, and the board and goal that it comes to.

import { BLANK } from '../board/tiles.js';
import { Refusal } from '../engine/engine.js';
import { checkedJpeg } from '../ui/images.js';
import { readFields } from '../ui/storage.js';

/** @import { Place } from '../engine/calls.js' */

/** @typedef {{blank: number, swaps: number[][]}} Arrangement The blank is -1 until it is marked. */

export const Step = { PHOTO: 0, GRID: 1, BLANK: 2, PIECES: 3 };
export const SIDES = { least: 2, most: 12 };

export const NO_DRAFT = {
  /** The data URL of a JPEG. */
  image: '',
  /** Quarter turns of the image, clockwise. */
  turns: 0,
  columns: 4,
  rows: 4,
  /** @type {Place[]} Clockwise from the top left, as parts of the turned image's sides. */
  corners: [],
  /** @type {Record<string, Arrangement>} One for each grid, so that trying another loses nothing. */
  arrangements: {},
  step: Step.PHOTO,
  /** Whether anything has been marked since the image was chosen, or last went to be solved. */
  isUnfinished: false,
};

/** @typedef {typeof NO_DRAFT} Draft */

const gridKey = (/** @type {Draft} */ { columns, rows, turns }) => `${columns}x${rows}+${turns}`;

/** @type {(draft: Draft) => Arrangement} */
export const arrangementOf = (draft) =>
  draft.arrangements[gridKey(draft)] ?? { blank: -1, swaps: [] };

/** @type {(draft: Draft, changes: Partial<Arrangement>) => Partial<Draft>} */
export const arranged = (draft, changes) => ({
  arrangements: {
    ...draft.arrangements,
    [gridKey(draft)]: { ...arrangementOf(draft), ...changes },
  },
});

/**
 * A new draft, whose grid is a square in the middle of the image.
 * @param {string} image
 * @param {number} aspect The image's width over its height.
 * @returns {Draft}
 */
export function draftOf(image, aspect) {
  const [across, down] = [0.4 * Math.min(1 / aspect, 1), 0.4 * Math.min(aspect, 1)];
  const corners = [0, 1, 2, 3].map((i) => ({
    x: 0.5 + (i === 1 || i === 2 ? across : -across),
    y: 0.5 + (i < 2 ? -down : down),
  }));
  return { ...NO_DRAFT, image, corners, step: Step.GRID };
}

/** @type {(draft: Draft) => Partial<Draft>} Turns the image clockwise, and the grid with it. */
export const quarterTurn = ({ turns, columns, rows, corners }) => ({
  turns: (turns + 1) % 4,
  columns: rows,
  rows: columns,
  corners: [3, 0, 1, 2].map((i) => ({ x: 1 - corners[i].y, y: corners[i].x })),
});

/** For each cell of the picture as it is arranged, the cell of its piece in the photograph. */
export function orderOf(/** @type {Draft} */ draft) {
  const order = [...Array(draft.columns * draft.rows).keys()];
  for (const [a, b] of arrangementOf(draft).swaps) [order[a], order[b]] = [order[b], order[a]];
  return order;
}

/** Numbers the pieces in the reading order of the whole picture, which is the goal. */
export function boardAndGoalOf(/** @type {Draft} */ draft) {
  const order = orderOf(draft);
  const gap = order.indexOf(arrangementOf(draft).blank);
  const goal = order.map((_, cell) => (cell === gap ? BLANK : cell + Number(cell < gap)));
  return { board: order.map((_, cell) => goal[order.indexOf(cell)]), goal };
}

/** @type {(value: unknown, least: number, most: number) => boolean} */
export const isIntegerFrom = (value, least, most) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

/** @type {(key: string, given: unknown) => boolean} */
function isArrangement(key, given) {
  const [columns, rows] = key.split(/[x+]/).map(Number);
  const { blank, swaps } = readFields(given, { blank: NaN, swaps: [null] });
  const isCell = (/** @type {unknown} */ cell) => isIntegerFrom(cell, 0, columns * rows - 1);
  const isSwap = (/** @type {unknown} */ swap) =>
    Array.isArray(swap) && swap.length === 2 && swap.every(isCell);
  return isCell(blank) && swaps.every(isSwap);
}

/** Gives a draft's own fields from a stored one, or refuses it. */
export function checkedDraft(/** @type {Draft} */ stored) {
  const draft = readFields(stored, NO_DRAFT);
  if (!draft.image) return NO_DRAFT;
  checkedJpeg(draft.image);
  const parts = draft.corners.flatMap((corner) =>
    Object.values(readFields(corner, { x: NaN, y: NaN })),
  );
  const isSound =
    parts.length === 8 &&
    parts.every((part) => part >= 0 && part <= 1) &&
    [draft.columns, draft.rows].every((side) => isIntegerFrom(side, SIDES.least, SIDES.most)) &&
    isIntegerFrom(draft.turns, 0, 3) &&
    isIntegerFrom(draft.step, Step.PHOTO, Step.PIECES) &&
    Object.entries(draft.arrangements).every(([key, given]) => isArrangement(key, given));
  if (!isSound) throw new Refusal('the data is damaged');
  return draft;
}
