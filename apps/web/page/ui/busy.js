// The strip that shows a search at work, with the button that cancels it.

import { Thinker } from '../engine/engine.js';
import { html } from './dom.js';
import { number } from './words.js';

/** @import { Progress } from '../engine/calls.js' */

/** @param {Progress} progress */
function progressWords({ building, lowerBound, bestLength }) {
  if (building) return 'Building tables…';
  if (bestLength > 0) return `Best so far: ${number(bestLength)} moves…`;
  return lowerBound > 0 ? `At least ${number(lowerBound)} moves…` : 'Thinking…';
}

/** Makes a thinker whose work shows in this element. */
export function thinkerShownIn(/** @type {HTMLElement} */ strip) {
  const words = html('span');
  const cancel = html('button', { class: 'small' }, 'Cancel');
  strip.append(html('span', { class: 'spinner' }), words, cancel);
  const thinker = new Thinker((progress) => {
    strip.hidden = !progress;
    if (progress) words.textContent = progressWords(progress);
  });
  cancel.onclick = () => thinker.cancel();
  return thinker;
}
