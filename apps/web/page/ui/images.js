// The player's own images, which never leave the browser: taking, reading and storing them.

import { Refusal } from '../engine/engine.js';

const MAX_BYTES = 30e6;
const MAX_PIXELS = 100e6;

/**
 * Decodes an image, turned as its Exif data says. Its size is checked before it is decoded.
 * @param {string} url
 */
export async function loadImage(url) {
  const image = new Image();
  const broken = new Refusal('it is broken, or not a kind of image that this browser reads');
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(broken);
    image.src = url;
  });
  const pixels = image.naturalWidth * image.naturalHeight;
  if (pixels > MAX_PIXELS) throw new Refusal('it has more than 100 million pixels');
  if (pixels === 0) throw broken;
  await image.decode().catch(() => Promise.reject(broken));
  return image;
}

/** @param {File} file */
export async function loadImageFile(file) {
  if (file.size > MAX_BYTES) throw new Refusal('it is larger than 30 MB');
  const url = URL.createObjectURL(file);
  return loadImage(url).finally(() => URL.revokeObjectURL(url));
}

/**
 * Makes a canvas that is white, since JPEG has no transparency, and gives its context.
 * @param {number} width
 * @param {number} height
 */
export function whiteCanvas(width, height) {
  const pen = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!pen) throw new Refusal('this browser has no memory left to draw it');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = 'high';
  return pen;
}

/** Gives back a stored image, or refuses one that is not the data URL of a JPEG. */
export function checkedJpeg(/** @type {string} */ url) {
  if (!/^data:image\/jpeg;base64,[\w+/=]+$/.test(url)) throw new Refusal('the data is damaged');
  return url;
}

/**
 * @param {HTMLInputElement} chooser
 * @param {HTMLElement} dropZone
 * @param {(file: File) => void} use Is given each file that is chosen or dropped.
 */
export function onImageFile(chooser, dropZone, use) {
  const useFirst = (/** @type {FileList | null | undefined} */ files) =>
    files?.[0] && use(files[0]);
  chooser.onchange = () => {
    useFirst(chooser.files);
    chooser.value = '';
  };
  dropZone.ondragover = (event) => event.preventDefault();
  dropZone.ondrop = (event) => {
    event.preventDefault();
    useFirst(event.dataTransfer?.files);
  };
}
