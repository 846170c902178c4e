// The Solve mine view: the player's own board and goal, the verdict, and a solution.

import { listenForSwaps } from '../board/arranging.js';
import { BoardView } from '../board/board.js';
import { Method, Metric } from '../engine/constants.js';
import { call, randomSeed, Refusal, searchSeconds } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { searcherShownIn } from '../ui/busy.js';
import { element, enable, input, select, textArea } from '../ui/dom.js';
import { share } from '../ui/link.js';
import { announce, attempt, onPress, reasonOf } from '../ui/messages.js';
import { PuzzleMenu } from '../ui/puzzles.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';
import { showVerdict } from '../ui/verdict.js';
import { abridged, counted, number } from '../ui/words.js';
import { remediesFor } from './remedies.js';
import { Replay } from './replay.js';

/** @import { CheckedBoard, Solution } from '../engine/calls.js' */
/** @import { Link } from '../ui/link.js' */

const EXAMPLE = { board: '5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12', goal: '' };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Puts a flat grid's rows on lines of their own. */
const asTyped = (/** @type {string} */ text) =>
  /:|\/\//.test(text) ? text : text.replaceAll('/', '\n');

/** Says how to read moves, which are letters on a flat grid with one blank, and otherwise cells. */
function notationKey(/** @type {string} */ notation) {
  return notation === 'cells'
    ? '2-3 slides the tile on cell 2 to cell 3. Cells are numbered from 1 in reading order.'
    : 'U, D, L and R slide a tile up, down, left or right. D2 means DD.';
}

export class SolveView {
  #board = new BoardView(element('solve-board'));
  #replay = new Replay(this.#board);
  #searcher = searcherShownIn(element('solve-busy'));
  #slot = new Slot('mine', 'board in Solve mine');
  #fields = { board: textArea('solve-text'), goal: textArea('solve-goal') };
  #menu = new PuzzleMenu(select('solve-puzzle'), input('solve-other'), (name) =>
    this.#enter({ board: call('board_solved', name).board.text, goal: '' }),
  );
  /** @type {CheckedBoard} The last board and goal that could be read. */
  #checked = call('board_check', '', EXAMPLE.board, EXAMPLE.goal);

  /** @param {() => {board: string, goal: string}} gamePosition */
  constructor(gamePosition) {
    listenForSwaps(this.#board, (a, b) => attempt(() => this.#swap(this.#editing(), a, b)));
    for (const field of Object.values(this.#fields)) field.oninput = () => this.#read();
    element('solve-editing').onchange = () => this.#showBoard();
    onPress(element('solve-go'), () => this.#solve());
    onPress(element('solve-from-game'), () => this.#enter(gamePosition()));
    onPress(element('solve-random'), () => {
      const { board } = call('board_scramble', this.#checked.goal.text, randomSeed());
      this.#enter({ board: board.text });
    });
    onPress(element('solve-share'), () => {
      const { board, goal } = this.#checked;
      return share({
        view: 'solve',
        ...boardAndGoalText(board, goal),
        moves: this.#replay.moves,
      });
    });
    const typed = this.#slot.load((text) => readRecord(text, EXAMPLE)) ?? EXAMPLE;
    this.#fields.board.value = typed.board;
    this.#fields.goal.value = typed.goal;
    this.#read();
  }

  /** @param {Link} link */
  open({ board, goal, moves }) {
    const checked = call('board_check', '', board, goal);
    const start = checked.board.text;
    call('board_replay', start, moves, 0);
    input('solve-editing-board').checked = true;
    this.#enter(boardAndGoalText(checked.board, checked.goal));
    if (moves) this.#replay.open(start, moves, []);
  }

  onShown() {
    this.#replay.pause();
  }

  #editing() {
    return input('solve-editing-board').checked ? 'board' : 'goal';
  }

  /** @param {{board?: string, goal?: string}} texts As the library writes them. */
  #enter({ board, goal }) {
    if (board !== undefined) this.#fields.board.value = asTyped(board);
    if (goal !== undefined) this.#fields.goal.value = asTyped(goal);
    this.#read();
  }

  /** A board that does not show its shape is taken to be of the chosen puzzle, if it fits. */
  #check(/** @type {string} */ board, /** @type {string} */ goal) {
    try {
      return call('board_check', '', board, goal);
    } catch (error) {
      try {
        return call('board_check', this.#checked.puzzle.name, board, goal);
      } catch {
        throw error;
      }
    }
  }

  #read() {
    const [board, goal] = [this.#fields.board.value, this.#fields.goal.value];
    this.#searcher.cancel();
    this.#slot.save(writeRecord({ board, goal }));
    let isRead = false;
    try {
      // A goal's first tab may be the empty cell of its blank.
      this.#checked = this.#check(board, goal.trim() && goal);
      isRead = true;
      const remedies = remediesFor(this.#checked, {
        repair: () => this.#swap('board', ...this.#repairCells()),
        chooseGoal: (name) => this.#enter({ goal: name }),
      });
      showVerdict(element('verdict'), this.#checked.verdict, remedies);
    } catch (error) {
      const unread = { solvable: false, title: 'Not a board yet', reason: reasonOf(error) };
      showVerdict(element('verdict'), unread);
    }
    enable(element('solve-go'), isRead && this.#checked.verdict.solvable);
    enable(element('solve-share'), isRead);
    this.#board.root.classList.toggle('stale', !isRead);
    this.#menu.show(this.#checked.puzzle);
    this.#showBoard();
  }

  #repairCells() {
    const { board, verdict } = this.#checked;
    const { repair = [] } = verdict;
    return /** @type {[number, number]} */ (repair.map((tile) => board.tiles.indexOf(tile)));
  }

  #showBoard() {
    const editing = this.#editing();
    this.#searcher.cancel();
    this.#replay.close();
    element('solution').hidden = true;
    this.#board.setPuzzle(this.#checked.puzzle, this.#checked.goal.tiles);
    this.#board.show(this.#checked[editing].tiles);
    this.#board.highlight(editing === 'board' ? this.#repairCells() : []);
  }

  /**
   * @param {'board' | 'goal'} which
   * @param {number} a
   * @param {number} b
   */
  #swap(which, a, b) {
    // In the middle of a replay, the board to edit is the one on screen.
    const text = which === 'board' ? this.#replay.shown : '';
    this.#enter({
      [which]: call('board_swap', text || this.#checked[which].text, a, b).board.text,
    });
  }

  async #solve() {
    const { puzzle, board, goal } = this.#checked;
    input('solve-editing-board').checked = true;
    this.#showBoard();
    const method = Number(select('solve-method').value);
    const solution = await this.#searcher.call('command_solve', board.text, {
      goal: goal.text,
      method,
      explain: method !== Method.AUTO,
      time: searchSeconds(puzzle),
    });
    if (solution.moves === undefined)
      throw new Refusal('no solution was found in the time allowed');
    this.#describe(solution);
    this.#replay.open(board.text, solution.moves, solution.stages ?? []);
    this.#board.root.scrollIntoView({ block: 'nearest' });
    if (!reducedMotion.matches && solution.moves) this.#replay.play();
  }

  /** @param {Solution} solution */
  #describe({ moves = '', notation, length = 0, optimal, lower_bound, seconds }) {
    const pushes = call('moves_count', this.#checked.board.text, moves, Metric.MTM).length;
    const title = `${counted(length, 'move')}${optimal ? ', the shortest' : ''}`;
    const bound = optimal ? '' : ` No solution has fewer than ${number(lower_bound)} moves.`;
    element('solution').hidden = false;
    element('solution-title').textContent = title;
    element('solution-facts').textContent =
      `${counted(pushes, 'multi-tile move')}, found in ${seconds.toFixed(2)} s.${bound}`;
    element('solution-moves').textContent = abridged(moves, 20_000);
    element('solution-key').textContent = length > 0 ? notationKey(notation) : '';
    announce(title);
  }
}
