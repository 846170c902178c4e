// The library's step-by-step working, as text and tables.

import { html } from '../ui/dom.js';
import { drawTerms } from './terms.js';

/** @import { Item } from '../engine/calls.js' */
/** @import { Scene } from './scene.js' */

/** @param {string[][]} rows The first row and column are headings. */
function table(rows) {
  const lines = rows.map((cells, row) =>
    html(
      'tr',
      {},
      ...cells.map((cell, column) => html(cell && row * column === 0 ? 'th' : 'td', {}, cell)),
    ),
  );
  return html('div', { class: 'scrolls', tabindex: 0 }, html('table', {}, ...lines));
}

/** @param {Item} item */
function drawItem({ text, formula, rows, board, moves }) {
  if (rows) return table(rows);
  const subject = formula ?? moves ?? board;
  return html('p', {}, text, ...(subject === undefined ? [] : [' ', html('code', {}, subject)]));
}

const NO_WORKING =
  'The working compares the board with the goal, tile by tile, so it needs a goal that gives each ' +
  'tile one home. This one does not, and the verdict above has the whole reason.';

/** Each step ends with the terms that it is the first to use. */
export function drawWorking(/** @type {Scene} */ { working, puzzle }) {
  if (!working) return [html('p', {}, NO_WORKING)];
  /** @type {Set<string>} */
  const explained = new Set();
  return working.steps.flatMap(({ title, items }) => {
    const words = [title, ...items.map(({ text }) => text)].join(' ');
    return [html('h3', {}, title), ...items.map(drawItem), ...drawTerms(words, puzzle, explained)];
  });
}
