// Numbers, times and the library's messages, as people read them.

export const number = (/** @type {number | bigint} */ value) => value.toLocaleString('en');

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** Gives 1:07.3. */
export function clock(/** @type {number} */ milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** Moves a second, such as 4.7. */
export const rate = (/** @type {number} */ moves, /** @type {number} */ seconds) =>
  (moves / seconds).toFixed(1);

export const capital = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The library's messages begin in lower case and have no full stop. */
export const sentence = (/** @type {string} */ text) => capital(text).replace(/[^.?!]$/u, '$&.');

/** Gives 4×4 for 4x4. */
export const pretty = (/** @type {string} */ name) => capital(name.replace(/(?<=\d)x(?=\d)/g, '×'));

/**
 * @param {string} text
 * @param {number} length
 */
export function abridged(text, length) {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
