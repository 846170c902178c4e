// The Play view: a game, its controls and its counts.

import { BoardView } from '../board/board.js';
import { listenForSlides, offerCellsToTab } from '../board/sliding.js';
import { slideWords } from '../board/speech.js';
import { GameSlot, Level } from '../engine/constants.js';
import { call, randomId, randomSeed } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { searcherShownIn } from '../ui/busy.js';
import { element, enable, input, select } from '../ui/dom.js';
import { bindCommands, REDO_KEYS, UNDO_KEYS } from '../ui/keys.js';
import { share } from '../ui/link.js';
import { announce, attempt, reasonOf } from '../ui/messages.js';
import { nameOf, PuzzleMenu, solvedBoard } from '../ui/puzzles.js';
import { SavedList } from '../ui/saved-list.js';
import { bindSwitch } from '../ui/settings.js';
import { abridged, capital, clock, counted, number, pretty } from '../ui/words.js';
import { bests, showBests, watchBests } from './bests.js';
import { Guide } from './guide.js';
import { listenForHover } from './hovering.js';
import { Looks } from './looks.js';
import { listenForPastedSolves } from './pasting.js';
import { Result } from './result.js';
import { countWin, showSolves, watchSolves } from './solves.js';
import { advanceTimeTo, loadKeepingTime, Timer } from './timer.js';

/** @import { Game, GameState } from '../engine/calls.js' */

const LEVEL_NAMES = ['easy', 'medium', 'hard', 'given'];

/** `deal` tells copies of one game from other games. `given` moves came in a link or were pasted. */
const newOrigin = (given = 0) => ({ deal: randomId(), given });

/** A game's line in the list. */
function describe(/** @type {Game} */ { puzzle, board, level, solved, moves, seconds }) {
  const progress = moves > 0 ? `${counted(moves, 'move')}, ${clock(seconds * 1000)}` : 'no moves';
  const kind = `${pretty(puzzle.label)}, ${LEVEL_NAMES[level]}`;
  return solved
    ? `${kind}: solved in ${progress}`
    : `${kind}: ${progress} · ${abridged(board.text, 40)}`;
}

/**
 * The line below the board.
 * @param {Game} game
 * @param {number} given
 */
function noteOn({ puzzle, moves, solved, canRedo, toGo, toGoIsShortest }, given) {
  if (toGo > 0 && !solved)
    return capital(`${toGoIsShortest ? '' : 'at most '}${counted(toGo, 'move')} to go.`);
  if (given > 0 && moves === given && !canRedo) return 'These moves are reviewed below.';
  if (solved) return '';
  if (puzzle.blocks.length > 0)
    return 'Turn the outside all one colour. Each block shows its right, top and front faces.';
  return moves === 0 ? 'Slide the tiles to match the goal.' : '';
}

export class PlayView {
  board = new BoardView(element('play-board'));
  searcher = searcherShownIn(element('play-busy'));
  /** @type {Game} */
  game = /** @type {never} */ (undefined);

  #origin = newOrigin();
  #list = new SavedList(element('play-unfinished'), {
    name: 'games',
    noun: 'game',
    defaults: { saved: '', deal: '', given: 0 },
    save: () => ({ ...call('game_save', GameSlot.PLAY), ...this.#origin }),
    holdsWork: () => {
      const { solved, canUndo, canRedo } = this.game;
      return this.#origin.given > 0 || (!solved && (canUndo || canRedo));
    },
    load: ({ saved, deal, given }) =>
      this.#begin(call('game_load', GameSlot.PLAY, saved), { deal, given }),
    describe: ({ saved }) => describe(call('game_read', saved)),
    catchUp: ({ saved }) => advanceTimeTo(call('game_read', saved).seconds),
    single: { name: 'game', read: (saved) => ({ saved, ...newOrigin() }) },
  });
  #timer = new Timer(
    () => this.#list.sync(),
    () => this.game.moves - this.#origin.given,
  );
  #guide = new Guide(this);
  #result = new Result();
  #looks = new Looks([this.board, this.#result.review.board]);
  #menu = new PuzzleMenu(select('play-puzzle'), input('play-other'), (name) => this.#deal(name));

  constructor() {
    this.#listen();
    if (!this.#list.resume()) this.#deal('4x4');
  }

  /** @param {{board: string, goal: string, moves: string}} link */
  open({ board, goal, moves }) {
    this.#list.replace(() => {
      const game = call('game_open', GameSlot.PLAY, board, goal, moves);
      this.#begin(game, newOrigin(game.moves));
    });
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
    const before = this.game;
    const slides = this.board.show(state.board.tiles);
    this.game = { ...before, ...state };
    this.#showState();
    this.#list.changed();
    if (slides.length > 0 && slides.length <= 10)
      announce(slides.map((slide) => slideWords(this.board.puzzle, slide)).join(', '));
    if (state.moves === before.moves) return;
    this.#showOutcome();
    if (state.solved) element('result-summary').scrollIntoView({ block: 'nearest' });
  }

  #listen() {
    const view = element('view-play');
    const push = (/** @type {number} */ cell) =>
      this.#move(() => call('game_push', GameSlot.PLAY, cell));
    const undo = () => this.#turn(() => call('game_undo', GameSlot.PLAY));
    listenForSlides(this.board, {
      slide: (axis, forward) => this.#move(() => call('game_slide', GameSlot.PLAY, axis, forward)),
      push,
    });
    listenForHover(this.board, { push, mark: () => this.#mark() });
    listenForPastedSolves((solve) => this.open(solve));
    const dealAgain = () => this.#deal(nameOf(this.game.puzzle));
    const retry = () => this.#retry(this.game.start.text);
    bindCommands(view, [
      ['play-new', ['n'], dealAgain],
      ['play-again', [], dealAgain],
      ['play-retry', ['t'], retry],
      ['result-retry', [], retry],
      ['play-undo', UNDO_KEYS, undo],
      ['play-redo', REDO_KEYS, () => this.#turn(() => call('game_redo', GameSlot.PLAY))],
      ['play-hint', ['h'], () => this.#guide.hint()],
      ['play-step', ['.'], () => this.#guide.step()],
      ['play-auto', ['p'], () => this.#guide.toggle()],
      ['play-share', [], () => this.#share()],
    ]);
    select('play-level').onchange = () => attempt(dealAgain);
    bindSwitch(input('play-hover'), 'hover');
    watchBests(() => this.#showRecords());
    watchSolves(() => this.#showRecords());
  }

  /** Gives the way back to the game as it now stands, with what it has to redo. A win stays. */
  #mark() {
    const [{ saved }, { given }] = [call('game_save', GameSlot.PLAY), this.#origin];
    return () => {
      if (this.game.solved) return;
      this.#origin.given = given;
      this.update(loadKeepingTime(saved));
    };
  }

  /** @param {string} puzzle */
  #deal(puzzle) {
    const [goal, level] = [solvedBoard(puzzle), Number(select('play-level').value)];
    this.#list.replace(() =>
      this.#begin(call('game_deal', GameSlot.PLAY, goal, level, randomSeed()), newOrigin()),
    );
    this.#offerBoard('A new game is ready.');
  }

  /** @param {string} start */
  #retry(start) {
    const { board, goal, canUndo, canRedo } = this.game;
    if (canUndo || canRedo || start !== board.text)
      this.open({ board: start, goal: goal.text, moves: '' });
    this.#offerBoard('The scramble is ready again.');
  }

  /** Brings the board back on screen, and gives it the focus if a button had that. */
  #offerBoard(/** @type {string} */ words) {
    if (element('view-play').hidden) return;
    const { root } = this.board;
    if (!document.activeElement?.matches('select, input')) root.focus({ preventScroll: true });
    root.scrollIntoView({ block: 'nearest' });
    announce(words);
  }

  /**
   * @param {Game} game
   * @param {{deal: string, given: number}} origin
   */
  #begin(game, origin) {
    this.game = game;
    this.#origin = origin;
    this.#guide.stop();
    this.#timer.restart();
    this.board.setPuzzle(game.puzzle, game.goal.tiles, game.goal.regions);
    this.board.show(game.board.tiles);
    offerCellsToTab(this.board);
    this.#looks.showGoal(game);
    this.#menu.show(game.puzzle);
    if (game.level !== Level.GIVEN) select('play-level').value = String(game.level);
    this.#showState();
    this.#showOutcome();
    this.#showRecords();
  }

  /** Plays a new turn. A stray key or the resting pointer must not spoil a solved board. */
  #move(/** @type {() => GameState} */ play) {
    if (!this.game.solved) this.#turn(() => this.playNew(play));
  }

  /** A new turn, unlike a redo, takes the place of any given moves that have been undone. */
  playNew(/** @type {() => GameState} */ play) {
    const state = play();
    this.#origin.given = Math.min(this.#origin.given, this.game.moves);
    return state;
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
    const { moves, pushes, canUndo, canRedo, solved } = this.game;
    element('play-moves').textContent = number(moves);
    element('play-pushes').textContent = number(pushes);
    this.#timer.settle();
    enable(element('play-undo'), canUndo);
    enable(element('play-redo'), canRedo);
    for (const id of ['play-hint', 'play-step', 'play-auto']) enable(element(id), !solved);
    this.board.highlight([]);
    element('play-note').textContent = noteOn(this.game, this.#origin.given);
  }

  #showOutcome() {
    const { game } = this;
    const given = Math.min(this.#origin.given, game.moves);
    this.board.root.classList.toggle('solved', game.solved);
    if (game.solved) {
      this.#result.show({ game, given, solve: countWin(game, this.#origin.deal) });
      this.#showRecords();
    } else if (given > 0 && given === game.moves && !game.canRedo)
      this.#result.show({ game, given });
    else this.#result.hide();
  }

  #showRecords() {
    const current = bests();
    showBests(current);
    showSolves(this.game, current.wins, (start) => this.#retry(start));
  }

  #share() {
    const { moves } = call('game_moves', GameSlot.PLAY);
    const { start, goal } = this.game;
    return share({ view: 'play', ...boardAndGoalText(start, goal), moves });
  }
}
