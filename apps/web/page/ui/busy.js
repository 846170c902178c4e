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

/**
 * Fills a strip. Gives the function that shows words in it or, given none, hides it.
 * @param {HTMLElement} strip
 * @param {string} label Of its button.
 * @param {() => void} stop
 */
export function busyStrip(strip, label, stop) {
  const words = html('span');
  const button = html('button', { class: 'small' }, label);
  button.onclick = stop;
  strip.append(html('span', { class: 'spinner' }), words, button);
  return (text = '') => {
    strip.hidden = !text;
    words.textContent = text;
  };
}

/** Makes a searcher whose progress shows in this element. */
export function searcherShownIn(/** @type {HTMLElement} */ strip) {
  const say = busyStrip(strip, 'Cancel', () => searcher.cancel());
  const searcher = new Searcher((progress) => say(progress ? progressWords(progress) : ''));
  return searcher;
}
