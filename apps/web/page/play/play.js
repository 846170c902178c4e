// The Play view: a game, its controls and its counts.

import { BoardView } from '../board/board.js';
import { listenForSlides, offerCellsToTab } from '../board/sliding.js';
import { slideWords } from '../board/speech.js';
import { GameSlot, Level } from '../engine/constants.js';
import { call, randomSeed } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { searcherShownIn } from '../ui/busy.js';
import { element, enable, input, select } from '../ui/dom.js';
import { onKey, REDO_KEYS, UNDO_KEYS } from '../ui/keys.js';
import { share } from '../ui/link.js';
import { announce, attempt, onPress, reasonOf } from '../ui/messages.js';
import { PuzzleMenu } from '../ui/puzzles.js';
import { bindSwitch, settings } from '../ui/settings.js';
import { Slot } from '../ui/storage.js';
import { capital, counted, number } from '../ui/words.js';
import { showBests } from './bests.js';
import { Guide } from './guide.js';
import { startPictures } from './picture.js';
import { Result } from './result.js';
import { Timer } from './timer.js';

/** @import { Game, GameState } from '../engine/calls.js' */
/** @import { Link } from '../ui/link.js' */

const SAVE_DELAY_MILLISECONDS = 200;

export class PlayView {
  board = new BoardView(element('play-board'));
  searcher = searcherShownIn(element('play-busy'));
  /** @type {Game} */
  game = /** @type {never} */ (undefined);

  #slot = new Slot('game', 'saved game');
  #saved = '';
  #pendingSave = 0;
  #timer = new Timer(() => this.#saveSoon());
  #guide = new Guide(this);
  #result = new Result(this);
  #menu = new PuzzleMenu(select('play-puzzle'), input('play-other'), (name) => this.#deal(name));

  constructor() {
    this.#listen();
    startPictures(this.board.root);
    const saved = this.#slot.load((text) => call('game_load', GameSlot.PLAY, text));
    if (saved) this.#begin(saved);
    else this.#deal('4x4');
  }

  /** @param {Link} link */
  open({ board, goal, moves }) {
    this.#begin(call('game_open', GameSlot.PLAY, board, goal, moves));
  }

  /** @param {boolean} shown */
  onShown(shown) {
    this.#timer.run(shown);
    if (!shown) this.#guide.stop();
  }

  position() {
    return boardAndGoalText(this.game.board, this.game.goal);
  }

  /** Shows the game as it now stands. */
  update(/** @type {GameState} */ state) {
    const wasSolved = this.game.solved;
    const slides = this.board.show(state.board.tiles);
    this.game = { ...this.game, ...state };
    this.#showState();
    this.#saveSoon();
    if (slides.length > 0 && slides.length <= 10)
      announce(slides.map((slide) => slideWords(this.board.puzzle, slide)).join(', '));
    if (state.solved !== wasSolved) this.#showOutcome();
  }

  #listen() {
    const view = element('view-play');
    listenForSlides(this.board, {
      slide: (axis, forward) => this.#move(() => call('game_slide', GameSlot.PLAY, axis, forward)),
      push: (cell) => this.#move(() => call('game_push', GameSlot.PLAY, cell)),
      followsHover: () => settings.hover,
    });
    /** @type {[id: string, keys: string[], action: () => unknown][]} */
    const commands = [
      ['play-new', ['n'], () => this.#deal(this.game.puzzle.name)],
      ['play-again', [], () => this.#deal(this.game.puzzle.name)],
      ['play-undo', UNDO_KEYS, () => this.#turn(() => call('game_undo', GameSlot.PLAY))],
      ['play-redo', REDO_KEYS, () => this.#turn(() => call('game_redo', GameSlot.PLAY))],
      ['play-hint', ['h'], () => this.#guide.hint()],
      ['play-step', ['.'], () => this.#guide.step()],
      ['play-auto', ['p'], () => this.#guide.toggle()],
      ['play-share', [], () => this.#share()],
    ];
    for (const [id, keys, action] of commands) {
      onPress(element(id), action);
      onKey(view, keys, action);
    }
    select('play-level').onchange = () => attempt(() => this.#deal(this.game.puzzle.name));
    bindSwitch(input('play-hover'), 'hover');
    addEventListener('pagehide', () => this.#flush());
    document.addEventListener('visibilitychange', () => this.#flush());
  }

  /** @param {string} puzzle */
  #deal(puzzle) {
    const level = Number(select('play-level').value);
    this.#begin(call('game_deal', GameSlot.PLAY, puzzle, level, randomSeed()));
    announce('A new game is ready.');
  }

  /** @param {Game} game */
  #begin(game) {
    this.#guide.stop();
    this.#timer.restart();
    this.game = game;
    this.board.setPuzzle(game.puzzle, game.goal.tiles);
    this.board.show(game.board.tiles);
    offerCellsToTab(this.board);
    this.#menu.show(game.puzzle);
    if (game.level !== Level.GIVEN) select('play-level').value = String(game.level);
    this.#showState();
    this.#showOutcome();
    this.#saveSoon();
  }

  /** A stray key or the resting pointer must not spoil a solved board. */
  #move(/** @type {() => GameState} */ play) {
    if (!this.game.solved) this.#turn(play);
  }

  /** @param {() => GameState} play */
  #turn(play) {
    this.#timer.settle();
    try {
      const state = play();
      this.#guide.stop();
      this.update(state);
    } catch (error) {
      announce(reasonOf(error));
    }
  }

  #showState() {
    const { moves, pushes, canUndo, canRedo, solved, toGo, toGoIsShortest } = this.game;
    element('play-moves').textContent = number(moves);
    element('play-pushes').textContent = number(pushes);
    this.#timer.settle();
    enable(element('play-undo'), canUndo);
    enable(element('play-redo'), canRedo);
    for (const id of ['play-hint', 'play-step', 'play-auto']) enable(element(id), !solved);
    this.board.highlight([]);
    const distance = `${toGoIsShortest ? '' : 'at most '}${counted(toGo, 'move')} to go.`;
    element('play-note').textContent = toGo > 0 && !solved ? capital(distance) : '';
  }

  #showOutcome() {
    this.board.root.classList.toggle('solved', this.game.solved);
    const isRecord = showBests(this.game);
    attempt(() => this.#result.show(isRecord));
  }

  #share() {
    const { moves } = call('game_moves', GameSlot.PLAY);
    const { start, goal } = this.game;
    return share({ view: 'play', ...boardAndGoalText(start, goal), moves });
  }

  #saveSoon() {
    this.#pendingSave ||= setTimeout(() => this.#flush(), SAVE_DELAY_MILLISECONDS);
  }

  /** Saves only what has changed, so that an idle tab does not write over a busy one. */
  #flush() {
    clearTimeout(this.#pendingSave);
    this.#pendingSave = 0;
    const { saved } = call('game_save', GameSlot.PLAY);
    if (saved !== this.#saved) this.#slot.save(saved);
    this.#saved = saved;
  }
}
