// The Solve mine view: the player's own board and goal, the verdict, and a solution.

import { call, randomSeed, Refusal } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { element, enable, input, select, textArea } from '../ui/dom.js';
import { share } from '../ui/link.js';
import { announce, attemptAt, onPress, showProblem } from '../ui/messages.js';
import { PuzzleMenu, solvedBoard } from '../ui/puzzles.js';
import { Boards } from './boards.js';
import { openGoalDialog } from './goal-dialog.js';
import { nameOfGoal } from './goals.js';
import { notesOn, showFault, showJudgement } from './judgement.js';
import { titleOf } from './letters.js';
import { offerPhotos } from './picture.js';
import { boardAlone, problemOf } from './reading.js';
import { Search } from './search.js';
import { fromLink, LESSONS, NO_SOLUTION } from './solution.js';
import { Stage } from './stage.js';

/** @import { Link } from '../ui/link.js' */
/** @import { Entry } from './boards.js' */
/** @import { Remedies } from './judgement.js' */
/** @import { Texts } from './reading.js' */

/** On a phone the first is off screen, so the second is beside the board. */
const SOLVE_BUTTONS = ['solve-go', 'solve-now'];
const FIELDS = /** @type {const} */ (['board', 'goal']);

/** Puts the rows of each flat grid on lines of their own. */
function asTyped(/** @type {Partial<Texts>} */ texts) {
  const typed = { ...texts };
  for (const field of FIELDS)
    if (typed[field] && !/:|\/\//.test(typed[field]))
      typed[field] = typed[field].replaceAll('/', '\n');
  return typed;
}

export class SolveView {
  #boards = new Boards(element('solve-earlier'), () => this.#update());
  #stage = new Stage(this.#boards, (texts) => this.#edit(texts));
  #search = new Search();
  #fields = { board: textArea('solve-text'), goal: textArea('solve-goal') };
  #menu = new PuzzleMenu(select('solve-puzzle'), input('solve-other'), (name) =>
    this.#choosePuzzle(name),
  );
  /** @type {Remedies} */
  #remedies = {
    replaceBoard: (board) => this.#edit({ board }, true),
    chooseGoal: (goal) => this.#chooseGoal(goal),
    choosePuzzle: (name) => this.#choosePuzzle(name),
  };

  /** @param {() => {board: string, goal: string}} gamePosition */
  constructor(gamePosition) {
    for (const name of FIELDS) {
      const field = this.#fields[name];
      field.oninput = () => this.#boards.type({ [name]: field.value });
    }
    const methods = select('solve-method');
    methods.onchange = () => {
      const [method, metric] = methods.value.split(' ');
      this.#boards.note({ method, metric });
      this.#showMethod();
    };
    for (const id of SOLVE_BUTTONS)
      onPress(element(id), () => attemptAt(methods, () => this.#solve(), 'Try another method.'));
    onPress(element('replay-solve-on'), () => this.#solveOn());
    onPress(element('solve-goals'), () => this.#offerGoals());
    onPress(element('solve-from-game'), () => this.enter({ ...gamePosition(), isOwn: false }));
    onPress(element('solve-random'), () => this.#shuffle());
    onPress(element('solve-share'), () => this.#share());
    this.#boards.resume();
    offerPhotos(
      this.#stage.board,
      () => this.#boards.entry,
      (fields) => this.enter(fields),
    );
  }

  /**
   * Opens a new board. The one that was open stays in the list of earlier boards.
   * @param {Partial<Entry>} fields With the board and the goal as the library writes them.
   */
  enter(fields) {
    this.#boards.enter({ ...fields, ...asTyped(fields) });
    if (!this.#boards.route) this.#stage.showTab('board');
  }

  /** @param {Link} link */
  open({ board, goal, moves, method: given, metric: counted }) {
    const [method, metric] = [given || 'auto', counted || 'stm'];
    if (method !== 'auto' && !LESSONS.has(method))
      throw new Refusal('its method is not auto, rows or cycles');
    if (!['stm', 'mtm'].includes(metric)) throw new Refusal('its metric is not stm or mtm');
    if (LESSONS.has(method) && metric === 'mtm')
      throw new Refusal('a lesson counts single-tile moves');
    const problem = problemOf({ board, goal, puzzle: '' });
    const solution = moves ? fromLink(problem, { moves, method, metric }) : NO_SOLUTION;
    this.enter({
      ...boardAndGoalText(problem.board, problem.goal),
      method,
      metric,
      solution,
      isOwn: false,
    });
  }

  onShown() {
    this.#stage.replay.pause();
  }

  #update() {
    const { entry } = this.#boards;
    const { problem, fault } = this.#boards.reading;
    this.#search.abandon();
    this.#stage.update();
    for (const name of FIELDS) {
      const field = this.#fields[name];
      if (field.value !== entry[name]) field.value = entry[name];
      showProblem(field, fault?.field === name && entry[name] ? fault.reason : undefined);
    }
    if (problem) showJudgement(problem, this.#remedies);
    else showFault(fault, this.#remedies);
    element('solve-notes').replaceChildren(...(problem ? notesOn(problem) : []));
    this.#menu.show(
      problem?.puzzle ?? {
        name: entry.puzzle || '?',
        label: entry.puzzle || 'Choose…',
        blocks: [],
      },
    );
    this.#showMethod();
    for (const id of [...SOLVE_BUTTONS, 'replay-solve-on'])
      enable(element(id), problem?.verdict.solvable === true);
    enable(element('solve-share'), !fault);
    enable(element('solve-goals'), fault?.field !== 'board');
  }

  #showMethod() {
    const { method, metric } = this.#boards.entry;
    const methods = select('solve-method');
    methods.value = `${method} ${metric}`;
    showProblem(methods);
    element('solve-method-hint').textContent = methods.selectedOptions[0]?.dataset.hint ?? '';
  }

  /**
   * Rewrites a field. Of what else was pasted with the board, a goal moves to its own field, and
   * moves stay behind in the list of earlier boards.
   * @param {Partial<Texts>} texts As the library writes them.
   */
  #edit(texts, asNew = false) {
    const { problem } = this.#boards.reading;
    const goal = texts.goal ?? this.#boards.texts.goal;
    const isAsTyped = goal === this.#boards.entry.goal;
    this.#boards.edit(asTyped(isAsTyped ? texts : { ...texts, goal }), {
      asNew: asNew || problem?.moves !== undefined,
    });
  }

  /** A goal of the player's own stays in the list. */
  #chooseGoal(/** @type {string} */ goal) {
    const { problem } = this.#boards.reading;
    this.#edit({ goal }, !problem || !nameOfGoal(problem));
  }

  #offerGoals() {
    const problem = this.#boards.reading.problem ?? boardAlone(this.#boards.entry);
    if (problem) openGoalDialog(problem, (goal) => this.#chooseGoal(goal));
  }

  /** The text stays if it can be read as that puzzle. If not, a new board is begun. */
  #choosePuzzle(/** @type {string} */ given) {
    const solved = solvedBoard(given);
    const puzzle = problemOf({ board: solved, goal: '', puzzle: '' }).puzzle.name;
    const { entry, reading } = this.#boards;
    const before = reading.problem?.puzzle ?? boardAlone(entry)?.puzzle;
    const after = boardAlone({ ...entry, puzzle })?.puzzle;
    if (before?.name === puzzle) this.#menu.show(before);
    else if (after && after.name !== before?.name && (after.name === puzzle || !before))
      this.#boards.edit({ puzzle });
    else this.enter({ board: solved, puzzle, isOwn: false });
  }

  #shuffle() {
    const { goal } = this.#stage.problem;
    const { board } = call('board_scramble', goal.text, randomSeed());
    const { picture } = this.#boards.entry;
    this.enter({ ...boardAndGoalText(board, goal), picture, isOwn: false });
  }

  #share() {
    const { board, goal } = this.#stage.problem;
    const { entry, route } = this.#boards;
    const { method, metric } = route?.solution ?? entry;
    return share({
      view: 'solve',
      ...boardAndGoalText(board, goal),
      method: LESSONS.has(method) ? method : '',
      metric: metric === 'mtm' ? metric : '',
      moves: route?.moves,
    });
  }

  async #solve() {
    const { entry, route } = this.#boards;
    const { method, metric, isShortest } = entry.solution;
    const isFound =
      route &&
      method === entry.method &&
      metric === entry.metric &&
      (isShortest || LESSONS.has(method));
    if (!isFound) this.#boards.solve(await this.#search.run(this.#stage.problem, entry));
    this.#beginStepping();
  }

  async #solveOn() {
    const { entry, route } = this.#boards;
    if (!route) return;
    const rest = await this.#search.run({ ...route.problem, board: route.end }, entry);
    this.#boards.extend(route.followedBy(rest));
    this.#beginStepping();
  }

  #beginStepping() {
    const { route } = this.#boards;
    if (!route || element('view-solve').hidden) return;
    this.#stage.showTab('solution');
    element('replay-next').focus({ preventScroll: true });
    scrollTo({ top: 0 });
    announce(`${titleOf(route)}. ${element('replay-words').textContent}`);
  }
}
