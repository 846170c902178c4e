// A solution written out: what it is, its moves with the next one marked, and how to read them.

import { element, html } from '../ui/dom.js';
import { counted, number } from '../ui/words.js';
import { MOST_LETTERS_SAVED } from './boards.js';

/** @import { Solution } from './solution.js' */

/** A longer solution is shown a page at a time. */
const RUNS_ON_PAGE = 300;

const LETTERS_KEY = 'A tile slides Up, Down, Left or Right into the blank. L2 means L L.';
const CELLS_KEY =
  '2-3 slides the tile on cell 2 to cell 3. Cells are numbered from 1 in reading order.';

/** @param {Solution} solution */
export function countOf({ steps, stepsByRun }) {
  return counted(steps, stepsByRun ? 'multi-tile move' : 'move');
}

/** @param {Solution} solution */
export function titleOf(solution) {
  if (!solution.isSolved) return `${countOf(solution)}, not a whole solution`;
  return countOf(solution) + (solution.saved.isShortest ? ', the shortest' : '');
}

/** @param {Solution} solution */
function factsOf({ saved, moves, length, stepsByRun, isInLetters }) {
  const pushes = moves.replace(/\d/g, '').length;
  const other = stepsByRun
    ? counted(length, 'single-tile move')
    : counted(pushes, 'multi-tile move');
  const { isShortest, lowerBound } = saved;
  return [
    isInLetters && `That is ${other}.`,
    !isShortest && lowerBound > 0 && `No solution has fewer than ${number(lowerBound)}.`,
    moves.length > MOST_LETTERS_SAVED &&
      'It is too long to be saved, so a reload keeps only the board.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {Solution} solution */
export function describeSolution(solution) {
  element('solution-title').textContent = titleOf(solution);
  element('solution-facts').textContent = factsOf(solution);
  element('solution-key').textContent = solution.isInLetters ? LETTERS_KEY : CELLS_KEY;
  element('solution-letters').hidden = solution.length === 0;
}

/**
 * @param {Solution} solution
 * @param {number} played
 */
export function showLetters(solution, played) {
  const { runs, stages } = solution;
  const next = solution.runAt(played);
  const first = RUNS_ON_PAGE * Math.floor(Math.min(next, runs.length - 1) / RUNS_ON_PAGE);
  const stageStarts = new Set(stages.map(({ start }) => start));
  const parts = runs
    .slice(first, first + RUNS_ON_PAGE)
    .flatMap(({ text, start }, index) => [
      start > 0 && stageStarts.has(start) ? html('br') : ' ',
      html(
        first + index === next ? 'mark' : 'span',
        first + index < next ? { class: 'played' } : {},
        text,
      ),
    ]);
  const box = element('solution-moves');
  box.replaceChildren(
    first > 0 ? '…' : '',
    ...parts,
    first + RUNS_ON_PAGE < runs.length ? ' …' : '',
  );
  const mark = box.querySelector('mark');
  box.scrollTop = mark
    ? mark.offsetTop - (box.clientHeight - mark.offsetHeight) / 2
    : box.scrollHeight;
}
