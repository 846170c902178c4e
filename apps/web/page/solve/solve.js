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
import { MethodMenu } from './methods.js';
import { offerPhotos } from './picture.js';
import { boardAlone, problemOf } from './reading.js';
import { Search } from './search.js';
import { fromLink, STAGED_METHODS, NO_SOLUTION } from './solution.js';
import { BoardArea } from './board-area.js';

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
  #area = new BoardArea(this.#boards, (texts) => this.#edit(texts));
  #search = new Search();
  #methods = new MethodMenu((choice) => {
    this.#boards.note(choice);
    this.#methods.show(choice, this.#boards.reading.problem);
  });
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
      field.oninput = () => {
        this.#boards.type({ [name]: field.value });
        const problem = document.getElementById(`${field.id}-problem`);
        for (const part of problem ? [problem, field] : [])
          part.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      };
    }
    const methods = select('solve-method');
    for (const id of SOLVE_BUTTONS)
      onPress(element(id), () => attemptAt(methods, () => this.#solve(), 'Try another method.'));
    onPress(element('replay-solve-on'), () => this.#solveOn());
    onPress(element('solve-goals'), () => this.#offerGoals());
    onPress(element('solve-from-game'), () => this.enter({ ...gamePosition(), isOwn: false }));
    onPress(element('solve-random'), () => this.#shuffle());
    onPress(element('solve-share'), () => this.#share());
    this.#boards.resume();
    offerPhotos(
      this.#area.board,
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
    if (!this.#boards.solution) this.#area.showTab('board');
  }

  /** @param {Link} link */
  open({ board, goal, moves, method: given, metric: counted }) {
    const [method, metric] = [given || 'auto', counted || 'stm'];
    if (method !== 'auto' && !STAGED_METHODS.has(method))
      throw new Refusal('its method is not auto, rows or cycles');
    if (!['stm', 'mtm'].includes(metric)) throw new Refusal('its metric is not stm or mtm');
    if (STAGED_METHODS.has(method) && metric === 'mtm')
      throw new Refusal('the methods rows and cycles count single-tile moves');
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
    this.#area.replay.pause();
  }

  #update() {
    const { entry } = this.#boards;
    const { problem, fault } = this.#boards.reading;
    this.#search.abandon();
    this.#area.update();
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
    this.#methods.show(entry, problem);
    for (const id of [...SOLVE_BUTTONS, 'replay-solve-on'])
      enable(element(id), problem?.verdict.solvable === true);
    enable(element('solve-share'), !fault);
    enable(element('solve-goals'), fault?.field !== 'board');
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
    const { goal } = this.#area.problem;
    const { board } = call('board_scramble', goal.text, randomSeed());
    const { picture } = this.#boards.entry;
    this.enter({ ...boardAndGoalText(board, goal), picture, isOwn: false });
  }

  #share() {
    const { board, goal } = this.#area.problem;
    const { solution } = this.#boards;
    const { method, metric } = solution?.saved ?? this.#methods.choice;
    return share({
      view: 'solve',
      ...boardAndGoalText(board, goal),
      method: STAGED_METHODS.has(method) ? method : '',
      metric: metric === 'mtm' ? metric : '',
      moves: solution?.moves,
    });
  }

  async #solve() {
    const { entry } = this.#boards;
    const { choice } = this.#methods;
    const { method, metric, isShortest } = this.#boards.solution?.saved ?? NO_SOLUTION;
    const isFound =
      method === choice.method &&
      metric === choice.metric &&
      (isShortest || STAGED_METHODS.has(method));
    if (!isFound) {
      // The solution that the board has stays in the list.
      if (entry.solution.method) this.#boards.enter({ ...entry, solution: NO_SOLUTION, played: 0 });
      await this.#search.run(this.#area.problem, choice, (best) => this.#boards.keepSolution(best));
      this.#boards.showSolution();
    }
    this.#beginStepping();
  }

  async #solveOn() {
    const { solution } = this.#boards;
    if (!solution) return;
    await this.#search.run(
      { ...solution.problem, board: solution.end },
      this.#methods.choice,
      (rest) => this.#boards.keepSolution(solution.followedBy(rest)),
    );
    this.#boards.showSolution();
    this.#beginStepping();
  }

  #beginStepping() {
    const { solution } = this.#boards;
    if (!solution || element('view-solve').hidden) return;
    this.#area.showTab('solution');
    element('replay-next').focus({ preventScroll: true });
    scrollTo({ top: 0 });
    announce(`${titleOf(solution)}. ${element('replay-words').textContent}`);
  }
}
