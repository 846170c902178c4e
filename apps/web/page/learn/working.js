// The library's step-by-step working, as text and tables.

import { html } from '../ui/dom.js';

/** @import { Item, Working } from '../engine/calls.js' */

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

/** @param {Working} working */
export function drawWorking({ steps }) {
  return steps.flatMap(({ title, items }) => [html('h3', {}, title), ...items.map(drawItem)]);
}
