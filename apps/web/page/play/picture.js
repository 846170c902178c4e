// Picture puzzles from the player's own image, which never leaves the browser.

import { button, element, input, setVariables } from '../ui/dom.js';
import { checkedJpeg, loadImage, loadImageFile, onImageFile, whiteCanvas } from '../ui/images.js';
import { attempt } from '../ui/messages.js';
import { bindSwitch } from '../ui/settings.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';

const SIDE = 1024;

const slot = new Slot('picture', 'picture');
let shownUrl = '';

/** Draws the middle square of an image. */
function cropped(/** @type {HTMLImageElement} */ image) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const pen = whiteCanvas(SIDE, SIDE);
  const scale = SIDE / Math.min(width, height);
  pen.drawImage(
    image,
    (SIDE - width * scale) / 2,
    (SIDE - height * scale) / 2,
    width * scale,
    height * scale,
  );
  return pen.canvas;
}

/**
 * @param {HTMLElement} board
 * @param {HTMLCanvasElement} [canvas] Without one, the tiles are plain again.
 */
async function showPicture(board, canvas) {
  /** @type {Blob | null | undefined} */
  const blob =
    canvas && (await new Promise((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.9)));
  URL.revokeObjectURL(shownUrl);
  shownUrl = blob ? URL.createObjectURL(blob) : '';
  setVariables(board, { picture: blob ? `url("${shownUrl}")` : 'none' });
  board.classList.toggle('pictured', Boolean(blob));
  element('picture-options').hidden = !blob;
}

/**
 * @param {HTMLElement} board
 * @param {File} file
 */
async function usePicture(board, file) {
  const canvas = cropped(await loadImageFile(file));
  slot.save(writeRecord({ image: canvas.toDataURL('image/jpeg', 0.85) }));
  await showPicture(board, canvas);
}

/** @param {string} text */
function readSaved(text) {
  return checkedJpeg(readRecord(text, { image: '' }).image);
}

/** @param {HTMLElement} board */
export function startPictures(board) {
  const chooser = input('picture-file');
  button('picture-choose').onclick = () => chooser.click();
  onImageFile(chooser, element('view-play'), (file) =>
    attempt(() => usePicture(board, file), 'That picture could not be used.'),
  );
  button('picture-remove').onclick = () => {
    slot.remove();
    showPicture(board);
    button('picture-choose').focus();
  };
  bindSwitch(input('picture-numbers'), 'numbers', (on) =>
    board.classList.toggle('unnumbered', !on),
  );

  const saved = slot.load(readSaved);
  if (saved)
    loadImage(saved).then(
      (image) => showPicture(board, cropped(image)),
      (error) => slot.reject(error),
    );
}
