// The heaps in binary, with the nim-sum beneath.

import { html } from '../ui/dom.js';

/** @import { Nim } from '../engine/calls.js' */

/** @param {Nim} game */
export function drawColumns({ heaps, ones, nimSum }) {
  const digits = (/** @type {number} */ value) => [...value.toString(2).padStart(ones.length, '0')];
  const isOdd = digits(nimSum).map((digit) => digit === '1');
  /**
   * @param {string} title
   * @param {number} value
   */
  const row = (title, value) =>
    html(
      'tr',
      {},
      html('th', { scope: 'row' }, title),
      ...digits(value).map((digit, column) =>
        html('td', { class: `bit-${digit} ${isOdd[column] ? 'odd' : ''}` }, digit),
      ),
      html('td', {}, `= ${value}`),
    );
  const worths = ones.map((_, bit) => html('th', { scope: 'col' }, String(2 ** bit))).reverse();
  return [
    html('thead', {}, html('tr', {}, html('td'), ...worths, html('td'))),
    html('tbody', {}, ...heaps.map((stones, heap) => row(`Heap ${heap + 1}`, stones))),
    html('tfoot', {}, row('Nim-sum', nimSum)),
  ];
}
