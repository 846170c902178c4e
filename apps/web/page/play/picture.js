// Picture puzzles from the player's own image, which never leaves the browser.

import { onImport } from '../ui/backup.js';
import { button, element, input } from '../ui/dom.js';
import {
  checkedJpeg,
  loadImage,
  loadImageFile,
  objectUrlOf,
  onImageFile,
  whiteCanvas,
} from '../ui/images.js';
import { attempt, tell } from '../ui/messages.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';

const SIDE = 1024;

const slot = new Slot('picture', 'picture');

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

const read = (/** @type {string} */ text) => checkedJpeg(readRecord(text, { image: '' }).image);

/**
 * Gives the stored picture an address that is short, as each tile repeats it.
 * @returns {Promise<string>} Empty if there is no picture.
 */
async function storedPictureUrl() {
  const saved = slot.load(read);
  const image = saved && (await loadImage(saved).catch((error) => slot.reject(error)));
  return image ? objectUrlOf(saved) : '';
}

/** @param {(url: string) => void} show Is given the address of each picture, or '' for none. */
export function startPictures(show) {
  let shown = Promise.resolve('');
  const showStored = () => {
    shown = shown.then(async (old) => {
      const url = await storedPictureUrl();
      element('picture-options').hidden = !url;
      show(url);
      URL.revokeObjectURL(old);
      return url;
    });
  };
  /** @param {string | undefined} text */
  const store = (text) => {
    if (text === undefined) slot.remove();
    else slot.save(text);
    showStored();
  };
  /** @type {(text: string | undefined, news: string) => void} */
  const change = (text, news) => {
    const old = slot.text;
    store(text);
    if (old) tell(news, { Undo: () => store(old) });
  };
  /** @param {File} file */
  const use = async (file) => {
    const image = cropped(await loadImageFile(file)).toDataURL('image/jpeg', 0.85);
    change(writeRecord({ image }), 'The picture is replaced.');
  };

  const chooser = input('picture-file');
  button('picture-choose').onclick = () => chooser.click();
  onImageFile(chooser, element('view-play'), (file) =>
    attempt(() => use(file), 'That picture could not be used.'),
  );
  button('picture-remove').onclick = () => {
    change(undefined, 'The picture is removed.');
    button('picture-choose').focus();
  };
  slot.watch(showStored);
  onImport('picture', (text) => {
    read(text);
    return () => store(slot.text ?? text);
  });
  showStored();
}
