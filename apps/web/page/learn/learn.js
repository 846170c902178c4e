// The Learn view: lessons drawn on a board that can be played.

import { BoardView } from '../board/board.js';
import { listenForSlides, offerCellsToTab } from '../board/sliding.js';
import { GameSlot, Proof } from '../engine/constants.js';
import { call, randomSeed, Refusal } from '../engine/engine.js';
import { element, input, select } from '../ui/dom.js';
import { announce, attempt, onPress, reasonOf } from '../ui/messages.js';
import { showVerdict } from '../ui/verdict.js';
import { LESSONS } from './lessons.js';
import { drawWorking } from './working.js';

/** @import { GameState } from '../engine/calls.js' */
/** @import { Scene } from './lessons.js' */

const MOST_CELLS = 100;

export class LearnView {
  #board = new BoardView(element('learn-board'));
  #name = 'cycles';
  /** @type {Scene} */
  #scene = /** @type {never} */ (undefined);

  /** @param {() => {board: string, goal: string}} gamePosition */
  constructor(gamePosition) {
    listenForSlides(this.#board, {
      slide: (axis, forward) => this.#move(() => call('game_slide', GameSlot.LEARN, axis, forward)),
      push: (cell) => this.#move(() => call('game_push', GameSlot.LEARN, cell)),
    });
    for (const name of Object.keys(LESSONS))
      input(`lesson-${name}`).onchange = () => attempt(() => this.#choose(name));
    select('learn-graph').onchange = () => attempt(() => this.#choose('graphs'));
    onPress(element('learn-reset'), () => this.#choose(this.#name));
    onPress(element('learn-swap'), () => this.#swapLastTiles());
    onPress(element('learn-shuffle'), () => {
      const { board } = call('board_scramble', this.#scene.board.text, randomSeed());
      this.#begin(board.text);
    });
    onPress(element('learn-from-game'), () => {
      const { board, goal } = gamePosition();
      this.#begin(board, goal);
    });
    this.#choose(this.#name);
  }

  open() {
    throw new Refusal('a link cannot carry a lesson');
  }

  /** @param {string} name */
  #choose(name) {
    this.#name = name;
    for (const other of Object.keys(LESSONS)) element(`prose-${other}`).hidden = other !== name;
    element('learn-from-game').hidden = !LESSONS[name].takesGame;
    element('view-learn').dataset.lesson = name;
    this.#begin(
      LESSONS[name].board ?? call('board_solved', select('learn-graph').value).board.text,
      '',
    );
  }

  /** The game is given the board as its own goal, since a lesson's may be out of reach. */
  #begin(/** @type {string} */ board, goal = this.#goal()) {
    this.#show(board, goal);
    call('game_open', GameSlot.LEARN, board, board, '');
  }

  /** A Varikon box has only the one goal that it can reach. */
  #goal() {
    return this.#scene.verdict.colour ? '' : this.#scene.goal.text;
  }

  #swapLastTiles() {
    const { tiles, text } = this.#scene.board;
    const [a, b] = [...tiles.keys()].filter((cell) => tiles[cell] !== 0).slice(-2);
    this.#begin(call('board_swap', text, a, b).board.text);
  }

  /** @param {() => GameState} play */
  #move(play) {
    try {
      this.#show(play().board.text, this.#goal());
    } catch (error) {
      announce(reasonOf(error));
    }
  }

  /**
   * @param {string} board
   * @param {string} goal
   */
  #show(board, goal) {
    const lesson = LESSONS[this.#name];
    const checked = call('board_check', '', board, goal);
    if (checked.board.tiles.length > MOST_CELLS)
      throw new Refusal('a lesson has at most 100 cells');
    const working = call('learn_working', board, goal, lesson.proof ?? Proof.PERMUTATION);
    const scene = (this.#scene = { ...checked, working });

    this.#board.setPuzzle(scene.puzzle, scene.goal.tiles);
    this.#board.show(scene.board.tiles);
    offerCellsToTab(this.#board);
    this.#board.overlay.replaceChildren(...(lesson.overlay?.(scene) ?? []));
    element('learn-picture').replaceChildren(lesson.picture?.(scene) ?? '');
    element('learn-facts').replaceChildren(...lesson.facts(scene));
    element('learn-working').replaceChildren(...drawWorking(working));
    showVerdict(element('learn-verdict'), scene.verdict);
  }
}
