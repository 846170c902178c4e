// The card that says whether a board can be solved.

import { html, icon } from './dom.js';
import { sentence } from './words.js';

/**
 * @param {HTMLElement} card
 * @param {{solvable: boolean, reason: string, title?: string}} verdict
 * @param {HTMLElement[]} remedies
 */
export function showVerdict(card, { solvable, reason, title }, remedies = []) {
  card.className = `verdict ${solvable ? 'good' : 'bad'}`;
  card.replaceChildren(
    html(
      'h2',
      {},
      icon(solvable ? 'tick' : 'close'),
      title ?? (solvable ? 'Solvable' : 'Not solvable'),
    ),
    html('p', {}, sentence(reason)),
    html('div', { class: 'row' }, ...remedies),
  );
}
