// The strip that shows a search at work, with the button that cancels it.

import { Searcher } from '../engine/engine.js';
import { html } from './dom.js';
import { number } from './words.js';

/** @import { Progress } from '../engine/calls.js' */

/** @param {Partial<Progress>} progress */
function progressWords({ building, lower_bound = 0, best_length = 0 }) {
  if (building) return 'Building pattern databases…';
  if (best_length > 0) return `Best so far: ${number(best_length)} moves…`;
  return lower_bound > 0 ? `At least ${number(lower_bound)} moves…` : 'Thinking…';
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
