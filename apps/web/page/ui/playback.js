// The pace and the Play button, for auto-solve and for the replay of a solution.

import { html, icon } from './dom.js';

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Milliseconds for each move: slow enough to follow, but quicker for a long solution. */
export function pace(/** @type {number} */ length) {
  return Math.min(320, Math.max(10, 20_000 / length));
}

/**
 * @param {HTMLElement} control
 * @param {boolean} playing
 * @param {string} idleLabel
 */
export function showPlaying(control, playing, idleLabel) {
  const label = playing ? 'Pause' : idleLabel;
  if (control.textContent !== label)
    control.replaceChildren(icon(playing ? 'pause' : 'play'), html('span', {}, label));
}
