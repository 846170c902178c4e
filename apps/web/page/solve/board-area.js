// The board on screen, with its three tabs: the board and the goal, which can be arranged, and the
// solution, where a touch changes nothing.

import { listenForSwaps } from '../board/arranging.js';
import { BoardView } from '../board/board.js';
import { call, unlessRefused } from '../engine/engine.js';
import { element, enable, input } from '../ui/dom.js';
import { bindCommands, REDO_KEYS, UNDO_KEYS } from '../ui/keys.js';
import { announce, attempt } from '../ui/messages.js';
import { isFlat } from '../ui/puzzles.js';
import { EXAMPLE } from './boards.js';
import { toggleWall, toggleWildcard } from './cells.js';
import { nameOfGoal } from './goals.js';
import { repairCells } from './judgement.js';
import { showPicture } from './picture.js';
import { problemOf } from './reading.js';
import { Replay } from './replay.js';

/** @import { Board } from '../engine/calls.js' */
/** @import { Boards } from './boards.js' */
/** @import { Problem, Texts } from './reading.js' */

const TABS = /** @type {const} */ (['board', 'goal', 'solution']);

const ARRANGING = 'Arrow keys move between cells, and Enter chooses one.';
const LABELS = {
  board: `Board to arrange. ${ARRANGING}`,
  goal: `Goal to arrange. ${ARRANGING}`,
  solution: 'The solution. The right and left arrow keys step through it.',
};
const MARKING_HINTS = {
  board: 'Choose a tile to make it a wall, or a wall to remove it.',
  goal: 'Choose each tile whose place does not matter.',
};

export class BoardArea {
  board = new BoardView(element('solve-board'));
  replay = new Replay(this.board, (played) => this.#boards.note({ played }));
  /** @type {Problem} The last that could be read. */
  problem = problemOf(EXAMPLE);

  #boards;
  #edit;
  /** @type {Board | undefined} The last goal that was whole. */
  #wholeGoal;

  /**
   * @param {Boards} boards
   * @param {(texts: Partial<Texts>) => void} edit Is given texts as the library writes them.
   */
  constructor(boards, edit) {
    this.#boards = boards;
    this.#edit = edit;
    const { root } = this.board;
    const mode = () => {
      if (this.#tab === 'solution' || boards.reading.fault) return 'watch';
      return this.#isMarking ? 'point' : 'swap';
    };
    listenForSwaps(this.board, (a, b) => attempt(() => this.#swap(a, b)), mode);
    root.addEventListener('click', ({ target }) => {
      const cell = this.board.cellOf(target);
      if (cell >= 0 && mode() === 'point') attempt(() => this.#mark(cell));
    });
    element('solve-editing').onchange = () => this.showTab(this.#tab);
    // A pointer would leave the focus on the tab, where the arrow keys change tabs and do not step.
    input('solve-editing-solution').onclick = ({ detail }) => {
      if (detail === 0) return;
      this.showTab('solution');
      element('replay-next').focus({ preventScroll: true });
    };
    input('solve-marking').onchange = () => this.#show();
    bindCommands(element('solve-tools'), [
      ['solve-undo', UNDO_KEYS, () => boards.undo()],
      ['solve-redo', REDO_KEYS, () => boards.redo()],
    ]);
  }

  /** Shows the open entry: its solution if it has one. */
  update() {
    const { reading, solution } = this.#boards;
    this.problem = reading.problem ?? this.problem;
    if (!this.problem.isPartial) this.#wholeGoal = this.problem.goal;
    element('solve-solution-tab').hidden = !solution;
    if (solution || this.#tab === 'solution') this.showTab(solution ? 'solution' : 'board');
    else this.#show();
  }

  /** @param {typeof TABS[number]} tab */
  showTab(tab) {
    input(`solve-editing-${tab}`).checked = true;
    input('solve-marking').checked = false;
    this.#show();
  }

  get #tab() {
    return TABS.find((tab) => input(`solve-editing-${tab}`).checked) ?? 'board';
  }

  get #isMarking() {
    return input('solve-marking').checked;
  }

  #show() {
    const { reading, solution, entry } = this.#boards;
    const { puzzle, goal } = this.problem;
    const tab = this.#tab;
    const { root } = this.board;
    const hadFocus = element('view-solve').contains(document.activeElement);
    element('view-solve').dataset.tab = tab;
    element('solve-tools').hidden = element('solve-hint').hidden = tab === 'solution';
    root.ariaLabel = LABELS[tab];
    root.classList.toggle('stale', !reading.problem);
    this.board.setPuzzle(puzzle, goal.tiles, goal.regions);
    showPicture(this.board, entry, this.problem);
    if (tab !== 'solution') this.#showArranging(tab);
    else if (solution) this.replay.open(solution, entry.played);
    const isDropped =
      document.activeElement === document.body || document.activeElement?.closest('[hidden]');
    if (hadFocus && isDropped) root.focus({ preventScroll: true });
  }

  /** @param {'board' | 'goal'} tab */
  #showArranging(tab) {
    const canMark =
      tab === 'goal' ? this.problem.puzzle.blocks.length === 0 : isFlat(this.problem.puzzle);
    this.replay.close();
    this.board.show([...this.problem[tab].tiles]);
    this.board.highlight(
      tab === 'board' && this.#boards.reading.problem ? repairCells(this.problem) : [],
    );
    input('solve-marking').checked &&= canMark;
    element('solve-marking-label').hidden = !canMark;
    element('solve-marking-name').textContent = tab === 'board' ? 'Add walls' : 'Leave tiles out';
    element('solve-hint').textContent = this.#hint(tab);
    enable(element('solve-undo'), this.#boards.canUndo);
    enable(element('solve-redo'), this.#boards.canRedo);
  }

  /** @param {'board' | 'goal'} tab */
  #hint(tab) {
    if (this.#boards.reading.fault) return 'Correct the text, or undo, to swap tiles.';
    if (this.#isMarking) return MARKING_HINTS[tab];
    const verdict = this.problem.verdict.solvable ? 'Solvable' : 'Not solvable';
    const name = tab === 'goal' ? nameOfGoal(this.problem) : verdict;
    return `${name ? `${name}. ` : ''}Choose two tiles to swap.`;
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  #swap(a, b) {
    const which = this.#tab === 'goal' ? 'goal' : 'board';
    this.#edit({ [which]: call('board_swap', this.problem[which].text, a, b).board.text });
    announce('Swapped.');
  }

  /** @param {number} cell */
  #mark(cell) {
    const texts = this.#tab === 'goal' ? this.#withWildcard(cell) : this.#withWall(cell);
    // Refuse a change that would leave the text unreadable.
    problemOf({ ...this.#boards.texts, ...texts });
    const hadFocus = this.board.root.contains(document.activeElement);
    this.#edit(texts);
    if (hadFocus) this.board.cells[cell].focus({ preventScroll: true });
    announce(this.board.cells[cell].ariaLabel ?? '');
  }

  /** @param {number} cell */
  #withWildcard(cell) {
    const usual = () => call('typed_board', this.problem.board.text, {}).goal;
    const fits = this.#wholeGoal?.tiles.length === this.problem.goal.tiles.length;
    return {
      goal: toggleWildcard(this.problem, cell, fits ? this.#wholeGoal : unlessRefused(usual)),
    };
  }

  /** A goal that is given by name, or not at all, fits any walls as it is. */
  #withWall(/** @type {number} */ cell) {
    const { board, goal } = toggleWall(this.problem, cell);
    return unlessRefused(() => problemOf({ ...this.#boards.texts, board }))
      ? { board }
      : { board, goal };
  }
}
