// The strip that shows a search at work, with the button that cancels it.

import { Searcher } from '../engine/engine.js';
import { html } from './dom.js';
import { number } from './words.js';

/** @import { Progress } from '../engine/calls.js' */

/** @param {Progress} progress */
function progressWords({ building, lowerBound, bestLength }) {
  if (building) return 'Building pattern databases…';
  if (bestLength > 0) return `Best so far: ${number(bestLength)} moves…`;
  return lowerBound > 0 ? `At least ${number(lowerBound)} moves…` : 'Thinking…';
}

/** Makes a searcher whose progress shows in this element. */
export function searcherShownIn(/** @type {HTMLElement} */ strip) {
  const words = html('span');
  const cancel = html('button', { class: 'small' }, 'Cancel');
  strip.append(html('span', { class: 'spinner' }), words, cancel);
  const searcher = new Searcher((progress) => {
    strip.hidden = !progress;
    if (progress) words.textContent = progressWords(progress);
  });
  cancel.onclick = () => searcher.cancel();
  return searcher;
}
