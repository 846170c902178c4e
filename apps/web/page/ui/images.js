// The player's own images, which never leave the browser: taking, reading and storing them.

import { Refusal } from '../engine/engine.js';

const MAX_BYTES = 30e6;
const MAX_PIXELS = 100e6;
const MAX_STORED_PIXELS = 2e6;
const MAX_STORED_SIDE = 4096;
const STORED_QUALITY = 0.75;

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
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // This keeps it off the GPU, where WebKit draws it blank once it has been hidden.
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Refusal('this browser has no memory left to draw it');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = 'high';
  return pen;
}

/**
 * The data URL of a JPEG of the image, which is shrunk until it has at most this many characters.
 * @param {HTMLImageElement | HTMLCanvasElement} image
 * @param {number} mostCharacters
 */
export function compactJpeg(image, mostCharacters) {
  const { width, height } = image;
  let scale = Math.min(
    Math.sqrt(MAX_STORED_PIXELS / (width * height)),
    MAX_STORED_SIDE / Math.max(width, height),
    1,
  );
  for (;;) {
    const pen = whiteCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
    const url = pen.canvas.toDataURL('image/jpeg', STORED_QUALITY);
    if (url.length <= mostCharacters) return url;
    scale *= 0.95 * Math.sqrt(mostCharacters / url.length);
  }
}

/** An object URL for a stored JPEG. It is short, so a style sheet can repeat it for every tile. */
export function objectUrlOf(/** @type {string} */ dataUrl) {
  const bytes = Uint8Array.from(atob(dataUrl.split(',')[1]), (byte) => byte.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: 'image/jpeg' }));
}

/** Gives back a stored image, or refuses one that is not the data URL of a JPEG. */
export function checkedJpeg(/** @type {string} */ url) {
  const [, digits = '?'] = /^data:image\/jpeg;base64,([a-z\d+/]+={0,2})$/i.exec(url) ?? [];
  if (digits.length % 4 !== 0) throw new Refusal('the data is damaged');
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
