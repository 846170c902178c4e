// The verdict on the board, with what can be done about it, and the ways into the other views.

import { tileName } from '../board/speech.js';
import { call, unlessRefused } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { pastedMoves } from '../engine/pasted.js';
import { element, html } from '../ui/dom.js';
import { fragmentOf } from '../ui/link.js';
import { onPress, reasonOf } from '../ui/messages.js';
import { showVerdict } from '../ui/verdict.js';
import { pretty } from '../ui/words.js';
import { goalButton, goalsOf, wholeGoals } from './goals.js';

/** @import { Link } from '../ui/link.js' */
/** @import { Fault, Problem } from './reading.js' */

/**
 * @typedef {object} Remedies
 * @property {(text: string) => void} replaceBoard
 * @property {(text: string) => void} chooseGoal
 * @property {(name: string) => void} choosePuzzle
 */

/** The two cells whose swap makes the board solvable, or none. */
export function repairCells(/** @type {Problem} */ { board, verdict: { repair = [] } }) {
  return repair.map((tile) => board.tiles.indexOf(tile));
}

/**
 * @param {HTMLElement} button
 * @param {() => void} action
 */
function remedy(button, action) {
  onPress(button, () => {
    action();
    element('solve-go').focus();
  });
  return button;
}

const smallButton = (/** @type {string} */ label) => html('button', { class: 'small' }, label);

/** @type {(label: string, link: Partial<Link>) => HTMLElement} */
const anchor = (label, link) => html('a', { href: fragmentOf(link) }, label);

/**
 * @param {Problem} problem
 * @param {Remedies} remedies
 */
function remediesFor(problem, { replaceBoard, chooseGoal }) {
  const { puzzle, board, verdict } = problem;
  if (verdict.solvable) return [];
  const [a, b] = repairCells(problem);
  const swap = () => replaceBoard(call('board_swap', board.text, a, b).board.text);
  const tiles = verdict.repair?.map((tile) => tileName(puzzle, tile)).join(' and ');
  const goals = goalsOf(wholeGoals, problem)
    .filter((goal) => goal.problem.verdict.solvable)
    .map((goal) => remedy(goalButton(goal), () => chooseGoal(goal.text)));
  const others = html(
    'div',
    { class: 'other-goals' },
    html('p', {}, 'It can reach another goal:'),
    ...goals,
  );
  return [
    ...(tiles ? [remedy(smallButton(`Swap ${tiles}`), swap)] : []),
    ...(goals.length > 0 ? [others] : []),
  ];
}

/** The lessons whose argument applies to the board. There are none if Learn refuses it. */
function lessonLinks(/** @type {Problem} */ { puzzle, board, goal, isPartial }) {
  const traits = unlessRefused(() => call('learn_traits', board.text, goal.text));
  if (!traits) return [];
  const hasParity = !isPartial && !traits.hasIdenticalTiles && traits.blanks === 1;
  const texts = boardAndGoalText(board, goal);
  /** @type {(label: string, lesson?: string) => HTMLElement} */
  const to = (label, lesson = label.toLowerCase()) =>
    anchor(label, { view: 'learn', lesson, ...texts });
  return [
    'See why:',
    hasParity ? to('Parity') : '',
    isPartial ? '' : to('Cycles'),
    to(hasParity && puzzle.isGrid ? 'Snake' : 'Graphs'),
    isPartial ? '' : to('Full working', 'working'),
  ];
}

/**
 * @param {Problem} problem
 * @param {Remedies} remedies
 */
export function showJudgement(problem, remedies) {
  showVerdict(element('verdict'), problem.verdict, remediesFor(problem, remedies));
  const links = lessonLinks(problem);
  const game = { view: 'play', ...boardAndGoalText(problem.board, problem.goal) };
  if (problem.verdict.solvable)
    links.push(anchor(links.length > 0 ? 'Or play it' : 'Play it', game));
  if (links.length > 0) element('verdict').append(html('p', { class: 'lesson-links' }, ...links));
}

/**
 * @param {Fault} fault
 * @param {Remedies} remedies
 */
export function showFault({ field, shapes }, { choosePuzzle }) {
  const reason = 'the verdict will be here as soon as the text can be read';
  showVerdict(
    element('verdict'),
    { solvable: false, title: `Not a ${field} yet`, reason },
    shapes.map((name) =>
      remedy(smallButton(`Read it as ${pretty(name)}`), () => choosePuzzle(name)),
    ),
  );
}

/** Says what was inferred in reading the text, and offers a review of any moves that came with it. */
export function notesOn(/** @type {Problem} */ problem) {
  const { board, goal, note, moves } = problem;
  const inferred = note ? [`In reading this, ${note}. `] : [];
  if (!moves) return inferred;
  try {
    const link = { view: 'play', ...boardAndGoalText(board, goal), moves: pastedMoves(problem) };
    return [...inferred, 'Moves came with this board. ', anchor('Review them in Play', link)];
  } catch (error) {
    return [
      ...inferred,
      `The moves that came with this board cannot be played. ${reasonOf(error)}`,
    ];
  }
}
