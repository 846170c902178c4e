// The Solve mine view: the player's own board and goal, the verdict, and a solution.

import { listenForSwaps } from '../board/arranging.js';
import { BoardView } from '../board/board.js';
import { randomSeed, Scramble } from '../engine/calls.js';
import { call } from '../engine/engine.js';
import { taskText } from '../engine/goals.js';
import { thinkerShownIn } from '../ui/busy.js';
import { element, enable, input, select, textArea } from '../ui/dom.js';
import { share } from '../ui/link.js';
import { announce, attempt, onPress, reasonOf } from '../ui/messages.js';
import { PuzzleMenu } from '../ui/puzzles.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';
import { showVerdict } from '../ui/verdict.js';
import { abridged, counted, number } from '../ui/words.js';
import { remediesFor } from './remedies.js';
import { Replay } from './replay.js';

/** @import { Solution, Verdict } from '../engine/calls.js' */
/** @import { Link } from '../ui/link.js' */

const EXAMPLE = { board: '5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12', goal: '' };
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Puts a flat grid's rows on lines of their own. */
const asTyped = (/** @type {string} */ text) =>
  /:|\/\//.test(text) ? text : text.replaceAll('/', '\n');

/** Says how to read moves, which are letters on a flat grid with one blank, and otherwise cells. */
function notationKey(/** @type {string} */ moves) {
  if (moves === '') return '';
  return /^\d/.test(moves)
    ? '2-3 slides the tile on cell 2 to cell 3. Cells are numbered from 1 in reading order.'
    : 'U, D, L and R slide a tile up, down, left or right. D2 means DD.';
}

export class SolveView {
  #board = new BoardView(element('solve-board'));
  #replay = new Replay(this.#board);
  #thinker = thinkerShownIn(element('solve-busy'));
  #slot = new Slot('mine', 'board in Solve mine');
  #fields = { board: textArea('solve-text'), goal: textArea('solve-goal') };
  #menu = new PuzzleMenu(select('solve-puzzle'), input('solve-other'), (name) =>
    this.#enter({ board: call('board_solved', name).board.text, goal: '' }),
  );
  /** @type {Verdict} Of the last text that could be read. */
  #verdict = call('board_check', '', EXAMPLE.board, EXAMPLE.goal);

  /** @param {() => {board: string, goal: string}} gamePosition */
  constructor(gamePosition) {
    listenForSwaps(this.#board, (a, b) => attempt(() => this.#swap(this.#editing(), a, b)));
    for (const field of Object.values(this.#fields)) field.oninput = () => this.#read();
    element('solve-editing').onchange = () => this.#showBoard();
    onPress(element('solve-go'), () => this.#solve());
    onPress(element('solve-from-game'), () => this.#enter(gamePosition()));
    onPress(element('solve-random'), () => {
      const { board } = call(
        'board_scramble',
        this.#verdict.goal.text,
        Scramble.UNIFORM,
        randomSeed(),
      );
      this.#enter({ board: board.text });
    });
    onPress(element('solve-share'), () => {
      const { board, goal } = this.#verdict;
      return share({
        view: 'solve',
        ...taskText(board, goal),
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
    const verdict = call('board_check', '', board, goal);
    const start = verdict.board.text;
    call('board_replay', start, moves, 0);
    input('solve-editing-board').checked = true;
    this.#enter(taskText(verdict.board, verdict.goal));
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
        return call('board_check', this.#verdict.puzzle.name, board, goal);
      } catch {
        throw error;
      }
    }
  }

  #read() {
    const [board, goal] = [this.#fields.board.value, this.#fields.goal.value];
    this.#thinker.cancel();
    this.#slot.save(writeRecord({ board, goal }));
    let isRead = false;
    try {
      this.#verdict = this.#check(board, goal.trim());
      isRead = true;
      const remedies = remediesFor(this.#verdict, {
        repair: () => this.#swap('board', ...this.#repairCells()),
        chooseGoal: (name) => this.#enter({ goal: name }),
      });
      showVerdict(element('verdict'), this.#verdict, remedies);
    } catch (error) {
      const unread = { solvable: false, title: 'Not a board yet', reason: reasonOf(error) };
      showVerdict(element('verdict'), unread);
    }
    enable(element('solve-go'), isRead && this.#verdict.solvable);
    enable(element('solve-share'), isRead);
    this.#board.root.classList.toggle('stale', !isRead);
    this.#menu.show(this.#verdict.puzzle);
    this.#showBoard();
  }

  #repairCells() {
    const { board, repair } = this.#verdict;
    return /** @type {[number, number]} */ (repair.map((tile) => board.tiles.indexOf(tile)));
  }

  #showBoard() {
    const editing = this.#editing();
    this.#thinker.cancel();
    this.#replay.close();
    element('solution').hidden = true;
    this.#board.setPuzzle(this.#verdict.puzzle, this.#verdict.goal.tiles);
    this.#board.show(this.#verdict[editing].tiles);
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
      [which]: call('board_swap', text || this.#verdict[which].text, a, b).board.text,
    });
  }

  async #solve() {
    const { board, goal } = this.#verdict;
    input('solve-editing-board').checked = true;
    this.#showBoard();
    const method = Number(select('solve-method').value);
    const solution = await this.#thinker.call('board_solve', board.text, goal.text, method);
    this.#describe(solution);
    this.#replay.open(board.text, solution.moves.text, solution.stages);
    this.#board.root.scrollIntoView({ block: 'nearest' });
    if (!reducedMotion.matches && solution.moves.stm > 0) this.#replay.play();
  }

  /** @param {Solution} solution */
  #describe({ moves, shortest, lowerBound, seconds }) {
    const title = `${counted(moves.stm, 'move')}${shortest ? ', the shortest' : ''}`;
    const bound = shortest ? '' : ` No solution has fewer than ${number(lowerBound)} moves.`;
    element('solution').hidden = false;
    element('solution-title').textContent = title;
    element('solution-facts').textContent =
      `${counted(moves.mtm, 'push', 'pushes')}, found in ${seconds.toFixed(2)} s.${bound}`;
    element('solution-moves').textContent = abridged(moves.text, 20_000);
    element('solution-key').textContent = notationKey(moves.text);
    announce(title);
  }
}
