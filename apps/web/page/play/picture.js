// Picture puzzles from the player's own image, which never leaves the browser.

import { Refusal } from '../engine/engine.js';
import { button, element, input, setVariables } from '../ui/dom.js';
import { attempt } from '../ui/messages.js';
import { bindSwitch } from '../ui/settings.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';

const MAX_BYTES = 30e6;
const MAX_PIXELS = 100e6;
const SIDE = 1024;

const slot = new Slot('picture', 'picture');
let shownUrl = '';

/** Draws the middle square of an image. Its size is known, and checked, before it is decoded. */
async function cropped(/** @type {string} */ url) {
  const image = new Image();
  const broken = new Refusal('it is broken, or not a kind of image that this browser reads');
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(broken);
    image.src = url;
  });
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > MAX_PIXELS) throw new Refusal('it has more than 100 million pixels');
  await image.decode().catch(() => Promise.reject(broken));

  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const pen = canvas.getContext('2d');
  if (!pen || width * height === 0) throw broken;
  const scale = SIDE / Math.min(width, height);
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, SIDE, SIDE);
  pen.drawImage(
    image,
    (SIDE - width * scale) / 2,
    (SIDE - height * scale) / 2,
    width * scale,
    height * scale,
  );
  return canvas;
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
  if (file.size > MAX_BYTES) throw new Refusal('it is larger than 30 MB');
  const url = URL.createObjectURL(file);
  const canvas = await cropped(url).finally(() => URL.revokeObjectURL(url));
  slot.save(writeRecord({ image: canvas.toDataURL('image/jpeg', 0.85) }));
  await showPicture(board, canvas);
}

/** @param {string} text */
function readSaved(text) {
  const { image } = readRecord(text, { image: '' });
  if (!image.startsWith('data:image/jpeg;')) throw new Refusal('the data is damaged');
  return image;
}

/** @param {HTMLElement} board */
export function startPictures(board) {
  const chooser = input('picture-file');
  const use = (/** @type {File | undefined} */ file) =>
    file && attempt(() => usePicture(board, file), 'That picture could not be used.');
  button('picture-choose').onclick = () => chooser.click();
  chooser.onchange = () => {
    use(chooser.files?.[0]);
    chooser.value = '';
  };
  element('view-play').ondragover = (event) => event.preventDefault();
  element('view-play').ondrop = (event) => {
    event.preventDefault();
    use(event.dataTransfer?.files[0]);
  };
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
    cropped(saved).then(
      (canvas) => showPicture(board, canvas),
      (error) => slot.reject(error),
    );
}
