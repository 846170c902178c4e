// The menu of methods, with those that cannot serve the board greyed out.

import { element, select } from '../ui/dom.js';
import { showProblem } from '../ui/messages.js';

/** @import { Problem } from './reading.js' */

/** @typedef {{method: string, metric: string}} Choice */

/** @type {(problem: Problem) => string} */
const whyNoMultiTile = ({ hasDirections }) =>
  hasDirections ? '' : 'Multi-tile moves need a flat grid with one blank.';

/** @type {(problem: Problem) => string} */
function whyNoStages({ puzzle, board: { tiles }, hasDirections, isPartial }) {
  const lead = '“Row by row” and “By 3-cycles” need';
  if (!hasDirections || !puzzle.isGrid) return `${lead} a flat grid with one blank and no walls.`;
  if (isPartial) return `${lead} a whole goal.`;
  return new Set(tiles).size < tiles.length ? `${lead} tiles that all differ.` : '';
}

/** The first serves every board. */
const METHODS = [
  { method: 'auto', metric: 'stm', label: 'Fewest moves', hint: 'Each tile’s step is a move.' },
  {
    method: 'auto',
    metric: 'mtm',
    label: 'Fewest multi-tile moves',
    hint: 'Pushing several tiles of a row or column together is one move.',
    whyNot: whyNoMultiTile,
  },
  {
    method: 'rows',
    metric: 'stm',
    label: 'Row by row',
    hint: 'The way a person does it: longer, with each stage explained.',
    whyNot: whyNoStages,
  },
  {
    method: 'cycles',
    metric: 'stm',
    label: 'By 3-cycles',
    hint: 'Three tiles at a time, which shows why half of all boards can be solved.',
    whyNot: whyNoStages,
  },
];

export class MethodMenu {
  #menu = select('solve-method');

  /** @param {(choice: Choice) => void} onChoice */
  constructor(onChoice) {
    this.#menu.append(
      ...METHODS.map(({ method, metric, label }) => new Option(label, `${method} ${metric}`)),
    );
    this.#menu.onchange = () => onChoice(this.choice);
  }

  /** @returns {Choice} */
  get choice() {
    const { method, metric } = METHODS[this.#menu.selectedIndex];
    return { method, metric };
  }

  /**
   * @param {Choice} wanted Is shown if it serves the board.
   * @param {Problem | undefined} problem
   */
  show({ method, metric }, problem) {
    const reasons = METHODS.map(({ whyNot }) => (problem && whyNot?.(problem)) || '');
    reasons.forEach((reason, index) => (this.#menu.options[index].disabled = reason !== ''));
    const wanted = METHODS.findIndex((each) => each.method === method && each.metric === metric);
    const index = reasons[wanted] === '' ? wanted : 0;
    this.#menu.selectedIndex = index;
    showProblem(this.#menu);
    const others =
      [...new Set(reasons)].join(' ').trim() ||
      (index === 0 ? 'Multi-tile moves, and methods in stages, are in this menu too.' : '');
    element('solve-method-hint').textContent = `${METHODS[index].hint} ${others}`;
  }
}
