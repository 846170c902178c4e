// The terms that the lessons and the library use, in plain words.

import { html } from '../ui/dom.js';

/** @import { Puzzle } from '../engine/calls.js' */

/** @type {[term: string, pattern: RegExp, meaning: string][]} */
const TERMS = [
  ['Parity', /\bparit/i, 'whether a number, such as that of the swaps, is even or odd.'],
  [
    'Permutation',
    /\bpermut/i,
    'a rearrangement. It is even or odd, as is the number of swaps that make it.',
  ],
  ['Even order', /\b(even|odd) order/, 'one that is an even number of swaps from the goal’s.'],
  ['Product', /\bproducts?\b(?! of the blocks)/i, 'one rearrangement done after another.'],
  ['Identity', /\bidentity/, 'the rearrangement that moves nothing.'],
  ['Inverse', /\binverse/, 'the rearrangement that undoes another.'],
  ['Power', /\bpowers/, 'the same rearrangement, done several times.'],
  ['Conjugate', /\bconjugate/, 'do one rearrangement, then a second, then undo the first.'],
  ['Generate', /\bgenerate/, 'make, when done one after another in every possible way.'],
  ['Graph', /\bgraph\b/i, 'a puzzle of any shape: just cells, and which of them are neighbours.'],
  ['Edge', /\bedges?\b/i, 'the join between two neighbouring cells, along which a tile slides.'],
  [
    'Cycle of cells',
    /cycles? of (odd length|cells)|odd cycle|(is|are|round) (a |the )?cycles?\b(?! \()|on (the |no )?cycles?\b|single cycle|than the cycles/,
    'a loop of neighbours that leads back to its start. Its length is the number of its cells.',
  ],
  ['Cyclic order', /cyclic\s+order/, 'which tile follows which round a loop, wherever you begin.'],
  ['Rotation', /\brotat/, 'moving tiles on round a loop, all by the same number of places.'],
  ['Round trip', /round trip/i, 'any moves that bring the blank back to the cell where it began.'],
  [
    'Bipartite',
    /bipartite/i,
    'the cells can be coloured light and dark so that neighbours always differ. Then every loop has an even number of cells.',
  ],
  ['Cut vertex', /cut vert/i, 'a cell that is the only way between two sides of the puzzle.'],
  ['Block', /\bblocks?\b/i, 'a largest piece of the puzzle that no one cell cuts in two.'],
  ['Bridge', /\bbridge/i, 'a join between two cells that is on no loop.'],
  ['Component', /\bcomponent/, 'a piece of the puzzle with no way in or out.'],
  ['Junction', /\bjunction/, 'a cell with three neighbours or more.'],
  ['Corridor', /\bcorridor/i, 'a single file of cells, in which tiles cannot pass each other.'],
  [
    'Room',
    /\b(a|one|\d+|into) rooms?\b/i,
    'an area in which the blanks let any two tiles change places.',
  ],
  ['Free cell', /free cells/, 'one on which the goal will take any tile.'],
  ['Class', /\bclasses\b/, 'a set of boards that can all reach each other, and no others.'],
  [
    'Wilson’s theorem',
    /Wilson's/,
    'with one blank, on a puzzle that has loops and that no one cell cuts in two, moves make half the orders of the tiles if every loop is even, and otherwise all. Plain rings, and one puzzle of seven cells, are the exceptions (1974).',
  ],
  [
    'θ0, or Theta-0',
    /θ0|theta-?0/i,
    'a ring of six cells, with a seventh that joins two opposite ones. It looks like the Greek letter θ, theta.',
  ],
  [
    'Group',
    /\bgroups?\b/i,
    'all the ways in which moves can rearrange the tiles, with each blank back where it began.',
  ],
  [
    'PGL2(5)',
    /PGL2/,
    'the name of a group with 120 of the 720 orders of six tiles. Any three tiles can go anywhere, and that settles the other three.',
  ],
  ['Group 1', /\bGroup(, with the tiles told apart)? 1\b/, 'no tiles can change places.'],
  [
    '× and ^ in a group',
    /\b[ACS]\d+( ×|\^)|\(5\)( ×|\^)/,
    'the puzzle has several parts, each with its own group. ^4 stands for four that are alike.',
  ],
  ['! after a number', /\d!/, 'its factorial: 5! is 5 × 4 × 3 × 2 × 1.'],
];

/** @type {Record<string, (tiles: string) => string>} The groups that a letter and a number name. */
const FAMILIES = {
  A: (tiles) =>
    `the alternating group: the half of the orders of ${tiles} tiles that an even number of swaps makes.`,
  S: (tiles) => `the symmetric group: every order of ${tiles} tiles.`,
  C: (tiles) =>
    `the cyclic group: ${tiles} tiles can turn round a loop, but never pass each other.`,
};

/**
 * Lists the terms that a text uses, if there are any.
 * @param {string} text
 * @param {Puzzle} puzzle
 * @param {Set<string>} explained Those to leave out. The new ones are added.
 */
export function drawTerms(text, puzzle, explained = new Set()) {
  // The blocks of a Varikon box are its tiles.
  if (puzzle.blocks.length > 0) explained.add('Block');
  const meanings = new Map([
    ...TERMS.filter(([, pattern]) => pattern.test(text)).map(
      ([term, , meaning]) => /** @type {const} */ ([term, meaning]),
    ),
    ...[...text.matchAll(/\b([ACS])(\d+)\b/g)].map(
      ([name, family, tiles]) => /** @type {const} */ ([name, FAMILIES[family](tiles)]),
    ),
  ]);
  const entries = [...meanings].filter(([term]) => !explained.has(term));
  for (const [term] of entries) explained.add(term);
  const rows = entries.map(([term, meaning]) =>
    html('div', {}, html('dt', {}, term), html('dd', {}, meaning)),
  );
  return rows.length > 0 ? [html('dl', { class: 'terms' }, ...rows)] : [];
}
