// The Learn view: lessons drawn on a board that can be played.

import { listenForSlides } from '../board/sliding.js';
import { GameSlot } from '../engine/constants.js';
import { call, randomSeed, Refusal } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { element, input, select } from '../ui/dom.js';
import { share } from '../ui/link.js';
import { announce, attempt, onPress, reasonOf, tell } from '../ui/messages.js';
import { LessonDisplay } from './display.js';
import { LESSONS } from './lessons.js';
import { sceneOf } from './scene.js';
import { Study } from './study.js';

/** @import { GameState } from '../engine/calls.js' */
/** @import { Link } from '../ui/link.js' */
/** @import { Scene } from './scene.js' */

/** A link to "working" opens this lesson, with the full working unfolded. */
const LESSON_OF_WORKING = 'parity';

export class LearnView {
  #display = new LessonDisplay();
  #study = new Study(() => this.#show());
  #details = /** @type {HTMLDetailsElement} */ (element('learn-details'));
  /** @type {Scene} */
  #scene = /** @type {never} */ (undefined);
  /** @type {GameState | undefined} The game through which tiles slide. */
  #game;

  /** @param {() => {board: string, goal: string}} gamePosition */
  constructor(gamePosition) {
    const study = this.#study;
    listenForSlides(this.#display.board, {
      slide: (axis, forward) => this.#move(() => call('game_slide', GameSlot.LEARN, axis, forward)),
      push: (cell) => this.#move(() => call('game_push', GameSlot.LEARN, cell)),
    });
    for (const name of Object.keys(LESSONS))
      input(`lesson-${name}`).onchange = () => attempt(() => study.chooseLesson(name));
    const graphs = select('learn-graph');
    graphs.onchange = () => attempt(() => study.chooseGraph(graphs.value));
    onPress(element('learn-other'), () => study.showOwn(!study.showsOwn));
    onPress(element('learn-reset'), () => study.reset());
    onPress(element('learn-swap'), () => {
      const [a, b] = this.#scene.traits.swap;
      study.setBoard(call('board_swap', this.#scene.board.text, a, b).board.text);
    });
    onPress(element('learn-shuffle'), () =>
      study.setBoard(call('board_scramble', this.#scene.board.text, randomSeed()).board.text),
    );
    onPress(element('learn-from-game'), () => {
      study.bring(gamePosition());
      this.#display.board.root.focus({ preventScroll: true });
      scrollTo({ top: 0 });
    });
    onPress(element('learn-share'), () => this.#share());
    this.#show();
  }

  /** @param {Link} link */
  open({ lesson, board, goal }) {
    const name = lesson === 'working' ? LESSON_OF_WORKING : lesson || this.#study.lesson;
    if (!Object.hasOwn(LESSONS, name)) throw new Refusal('it names no lesson of this page');
    if (goal && !board) throw new Refusal('it gives a goal but no board');
    if (board) this.#study.bring({ board, goal });
    else this.#study.showOwn(false);
    this.#study.chooseLesson(name);
    this.#details.open = lesson === 'working';
    // By then the view has been shown, and the page scrolled to its top.
    if (this.#details.open) requestAnimationFrame(() => this.#showWorking());
  }

  #showWorking() {
    element('learn-summary').focus({ preventScroll: true });
    this.#details.scrollIntoView({ behavior: 'instant' });
  }

  #share() {
    const { lesson } = this.#study;
    return share({
      view: 'learn',
      lesson: this.#details.open && lesson === LESSON_OF_WORKING ? 'working' : lesson,
      ...boardAndGoalText(this.#scene.board, this.#scene.goal),
    });
  }

  /** The lessons are about single moves: after two at once, a lamp would seem not to have flipped. */
  #move(/** @type {() => GameState} */ play) {
    const movesBefore = this.#game?.moves ?? 0;
    try {
      this.#game = play();
    } catch (error) {
      return announce(reasonOf(error));
    }
    if (this.#game.moves === movesBefore + 1) return this.#study.setBoard(this.#game.board.text);
    this.#game = call('game_undo', GameSlot.LEARN);
    tell('In a lesson, slide one tile at a time.');
  }

  #show() {
    const { lesson, position, graph, hasOwn, showsOwn } = this.#study;
    this.#scene = sceneOf(position, LESSONS[lesson].proof);
    this.#display.show(lesson, this.#scene, !showsOwn);
    select('learn-graph').value = graph;
    element('learn-other').hidden = !hasOwn;
    element('learn-other').ariaLabel = showsOwn ? 'Show the example' : 'Show my board';
    element('learn-other').textContent = showsOwn ? 'Example' : 'My board';
    // The game is given the board as its own goal, since the lesson's may be out of reach.
    const { text } = this.#scene.board;
    if (text !== this.#game?.board.text)
      this.#game = call('game_open', GameSlot.LEARN, text, text, '');
  }
}
