// The usual goals under plain names, and their small pictures.

import { thumbnail } from '../board/thumbnail.js';
import { BLANK, WALL, WILDCARD } from '../board/tiles.js';
import { call, unlessRefused } from '../engine/engine.js';
import { html } from '../ui/dom.js';
import { isFlat } from '../ui/puzzles.js';
import { withCells } from './cells.js';
import { problemOf } from './reading.js';

/** @import { Board } from '../engine/calls.js' */
/** @import { Problem } from './reading.js' */

/** @typedef {{name: string, text: string, problem: Problem}} Goal The text is for the Goal field. */
/** @typedef {(problem: Problem) => [name: string, text: string | undefined][]} Family */

/** @type {(problem: Problem, goal: string, only?: string) => Board | undefined} */
const goalFor = ({ board }, goal, only) =>
  unlessRefused(() => call('typed_board', board.text, { goal, only }).goal);

/**
 * The tiles in order, stepping over the blank on this cell.
 * @param {Problem} problem
 * @param {number} cell
 */
function blankOn(problem, cell) {
  const last = goalFor(problem, 'last');
  if (!last || !Number.isInteger(cell) || last.tiles[cell] === WALL) return undefined;
  return withCells(last, (cells) => {
    let carried = cells[last.tiles.lastIndexOf(BLANK)];
    for (let i = cell; i < cells.length; i++)
      if (last.tiles[i] !== WALL) [cells[i], carried] = [carried, cells[i]];
  });
}

/** @type {Family} */
export function wholeGoals(problem) {
  const { width, height, blocks } = problem.puzzle;
  if (blocks.length > 0)
    return [
      ['Blue outside', 'blue'],
      ['Red outside', 'red'],
    ];
  if (!isFlat(problem.puzzle) || problem.board.tiles.includes(WILDCARD))
    return [
      ['In order, blank last', 'last'],
      ['In order, blank first', 'first'],
      ['Snail', 'snail'],
    ];
  return [
    ['Blank bottom right', 'last'],
    ['Blank top left', 'first'],
    ['Blank top right', blankOn(problem, width - 1)],
    ['Blank bottom left', blankOn(problem, width * (height - 1))],
    ['Blank in the middle', blankOn(problem, (width * height - 1) / 2)],
    ['Snail', 'snail'],
  ];
}

/** @type {Family} */
export function partialGoals(problem) {
  const last = isFlat(problem.puzzle) ? goalFor(problem, 'last') : undefined;
  const { width } = problem.puzzle;
  /** @param {(cell: number) => boolean} matters */
  const only = (matters) =>
    last &&
    withCells(last, (cells) =>
      last.tiles.forEach((tile, cell) => {
        if (tile !== WALL && !matters(cell)) cells[cell] = '*';
      }),
    );
  return [
    ['Top row only', only((cell) => cell < width)],
    ['Top row and left column', only((cell) => cell < width || cell % width === 0)],
    ['Each tile in its row', 'rows'],
    ['Each tile in its column', 'columns'],
    ['Each tile in its fringe', 'fringe'],
  ];
}

/**
 * Those of a family's goals that this board can have, each once.
 * @param {Family} family
 * @param {Problem} given
 * @returns {Goal[]}
 */
export function goalsOf(family, given) {
  const seen = new Set();
  return family(given).flatMap(([name, text]) => {
    const problem =
      text && unlessRefused(() => problemOf({ board: given.board.text, goal: text, puzzle: '' }));
    if (!problem || seen.has(problem.goal.text)) return [];
    seen.add(problem.goal.text);
    return [{ name, text, problem }];
  });
}

/** The goal's plain name, if it has one. */
export function nameOfGoal(/** @type {Problem} */ problem) {
  const family = problem.isPartial ? partialGoals : wholeGoals;
  return family(problem).find(
    ([, text]) => text && goalFor(problem, text)?.text === problem.goal.text,
  )?.[0];
}

/** A button with a goal's picture and name. */
export function goalButton(/** @type {Goal} */ { name, problem }) {
  const picture = thumbnail(problem.puzzle, problem.goal);
  picture.classList.toggle('by-region', problem.goal.regions !== undefined);
  return html('button', { class: 'goal-button' }, picture, html('span', {}, name));
}
