// A board that came from a photograph: its picture on the tiles, and what its verdict means.

import { call } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { PhotoDialog } from '../photo/photo.js';
import { addPicture, pictureOf, startPictureStore, tidyPictures } from '../photo/pictures.js';
import { element, input } from '../ui/dom.js';
import { onPress } from '../ui/messages.js';
import { bindSwitch } from '../ui/settings.js';

/** @import { BoardView } from '../board/board.js' */
/** @import { Entry } from './boards.js' */
/** @import { Problem, Reading } from './reading.js' */

/**
 * An entry's picture, unless its board has since been changed to one with other cells or tiles.
 * @param {Entry} entry
 * @param {Problem} problem
 */
function pictureOn(entry, { puzzle, board }) {
  const picture = pictureOf(entry.picture);
  const fits =
    puzzle.isGrid &&
    puzzle.width === picture?.columns &&
    board.tiles.length === picture.tiles.length &&
    picture.tiles.every((tile) => board.tiles.includes(tile));
  return fits ? picture : undefined;
}

/**
 * Any swap of two tiles makes a grid solvable, so offer the one that changes the picture least.
 * @param {Entry} entry
 * @param {Reading} reading
 * @returns {Reading}
 */
export function withPictureVerdict(entry, reading) {
  const { problem } = reading;
  const repair = problem?.verdict.repair && pictureOn(entry, problem)?.alike;
  if (!problem || !repair) return reading;
  const reason =
    'with a picture, this usually means that two pieces which look alike are exchanged. ' +
    `The most alike are ${repair.join(' and ')}, which are marked on the board`;
  return { problem: { ...problem, verdict: { ...problem.verdict, reason, repair } } };
}

/** @type {(board: BoardView, entry: Entry, problem: Problem) => void} */
export function showPicture(board, entry, problem) {
  const picture = pictureOn(entry, problem);
  board.setPicture(picture);
  element('solve-picture').hidden = !picture;
  // A picture's verdict comes before the fields. They stay where they are, so as to keep the focus.
  const [fields, verdict] = [element('solve-fields'), element('verdict')];
  if (Boolean(picture) === (fields.nextElementSibling === verdict))
    fields[picture ? 'before' : 'after'](verdict, element('solve-search'));
}

/**
 * @param {BoardView} board
 * @param {() => Entry} openEntry
 * @param {(fields: Partial<Entry>) => void} enter Opens a new board.
 */
export function offerPhotos(board, openEntry, enter) {
  const photos = new PhotoDialog(({ picture, ...texts }) => {
    const { board: start, goal } = call('board_check', '', texts.board, texts.goal);
    enter({ ...texts, ...boardAndGoalText(start, goal), picture: addPicture(picture) });
    tidyPictures();
    scrollTo({ top: 0 });
    board.root.focus({ preventScroll: true });
    element('solve-go').click();
  });
  onPress(element('solve-photo'), () => photos.open());
  onPress(element('solve-plain'), () => {
    enter({ ...openEntry(), picture: '' });
    element('solve-photo').focus();
  });
  bindSwitch(input('solve-numbers'), 'numbers', (on) =>
    board.root.classList.toggle('unnumbered', !on),
  );
  // A click in the list may delete a board, and one on a toast may bring it back.
  for (const id of ['solve-earlier', 'toasts']) element(id).addEventListener('click', tidyPictures);
  startPictureStore();
}
