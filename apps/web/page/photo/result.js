// What a finished draft gives to Solve mine: a board, a goal, and the picture that goes on the tiles.

import { BLANK } from '../board/tiles.js';
import { Refusal } from '../engine/engine.js';
import { checkedJpeg, compactJpeg } from '../ui/images.js';
import { readFields } from '../ui/storage.js';
import { boardAndGoalOf, isIntegerFrom, orderOf, SIDES } from './draft.js';
import { mostAlike, rearranged } from './pieces.js';

/** @import { Draft } from './draft.js' */
/** @import { Sheet } from './pieces.js' */

const MOST_CHARACTERS = 120_000;

export const NO_PICTURE = {
  /** The whole picture, as the data URL of a JPEG. */
  image: '',
  columns: 0,
  /** A piece's width over its height. */
  aspect: 1,
  /** @type {number[]} The tile on each cell of the whole picture. */
  tiles: [],
  /** @type {number[]} The two tiles that look most alike. */
  alike: [],
};

/** @typedef {typeof NO_PICTURE} Picture */
/** @typedef {{board: string, goal: string, picture: Picture}} Result */

/** @type {(tiles: number[], columns: number) => string} */
const written = (tiles, columns) =>
  tiles.map((tile, cell) => (cell === 0 ? '' : cell % columns ? ' ' : '/') + tile).join('');

/** @type {(draft: Draft, sheet: Sheet) => Result} */
export function resultOf(draft, sheet) {
  const { columns, aspect } = sheet;
  const { board, goal } = boardAndGoalOf(draft);
  const whole = rearranged(sheet, orderOf(draft));
  const covered = [...goal.keys()].filter((cell) => goal[cell] !== BLANK);
  const alike = mostAlike(whole, covered).map((cell) => goal[cell]);
  const image = compactJpeg(whole.canvas, MOST_CHARACTERS);
  return {
    board: written(board, columns),
    goal: written(goal, columns),
    picture: { image, columns, aspect, tiles: goal, alike },
  };
}

/** Gives a stored picture, or refuses it. */
export function checkedPicture(/** @type {unknown} */ stored) {
  const picture = readFields(stored, NO_PICTURE);
  const { image, columns, aspect, tiles, alike } = picture;
  if (!image) return NO_PICTURE;
  checkedJpeg(image);
  const isSound =
    [columns, tiles.length / columns].every((side) =>
      isIntegerFrom(side, SIDES.least, SIDES.most),
    ) &&
    aspect > 0 &&
    tiles.every((_, tile) => tiles.includes(tile)) &&
    alike.length === 2 &&
    alike.every((tile) => isIntegerFrom(tile, 1, tiles.length - 1));
  if (!isSound) throw new Refusal('the data is damaged');
  return picture;
}
