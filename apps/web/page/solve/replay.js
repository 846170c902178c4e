// Steps through a solution on the board, forwards and back, by moves and by stages.

import { slidesBetween, slideWords, tileName } from '../board/speech.js';
import { call } from '../engine/engine.js';
import { copy } from '../ui/clipboard.js';
import { element, enable, input } from '../ui/dom.js';
import { bindCommands } from '../ui/keys.js';
import { announce } from '../ui/messages.js';
import { pace, showPlaying } from '../ui/playback.js';
import { number } from '../ui/words.js';
import { countOf, describeSolution, showLetters } from './letters.js';

/** @import { BoardView } from '../board/board.js' */
/** @import { Slide } from '../board/speech.js' */
/** @import { Solution } from './solution.js' */

/** A longer solution plays several moves at a time. */
const MOST_FRAMES = 2000;
/** How many of the tiles that a multi-tile move pushes ahead of it are named in its instruction. */
const MOST_TILES_NAMED = 3;

export class Replay {
  #board;
  #onPlayed;
  /** @type {Solution} */
  #solution = /** @type {never} */ (undefined);
  #played = 0;
  #timeout = 0;

  /**
   * @param {BoardView} board
   * @param {(played: number) => void} onPlayed
   */
  constructor(board, onPlayed) {
    this.#board = board;
    this.#onPlayed = onPlayed;
    bindCommands(element('replay'), [
      ['replay-next', ['arrowright', '.'], () => this.#stepTo(this.#after(1))],
      ['replay-back', ['arrowleft', ','], () => this.#stepTo(this.#after(-1))],
      ['replay-next-stage', [']'], () => this.#stepTo(this.#nextStage())],
      ['replay-back-stage', ['['], () => this.#stepTo(this.#previousStage())],
      ['replay-play', ['p'], () => (this.#timeout ? this.pause() : this.#play())],
      ['solution-copy', [], () => copy(this.#solution.moves, 'moves')],
    ]);
    const slider = input('replay-position');
    slider.oninput = () => this.#stepTo(this.#solution.playedAt(slider.valueAsNumber));
  }

  /**
   * @param {Solution} solution
   * @param {number} played
   */
  open(solution, played) {
    this.pause();
    this.#solution = solution;
    element('replay').hidden = false;
    element('replay-unsolved').hidden = solution.isSolved;
    for (const part of element('replay').querySelectorAll('.for-stages'))
      part.toggleAttribute('hidden', solution.stages.length === 0);
    describeSolution(solution);
    this.#show(played);
  }

  close() {
    this.pause();
    element('replay').hidden = true;
  }

  pause() {
    clearTimeout(this.#timeout);
    this.#timeout = 0;
    showPlaying(element('replay-play'), false, 'Play');
  }

  #play() {
    const { steps, length } = this.#solution;
    if (this.#played === length) this.#goTo(0);
    showPlaying(element('replay-play'), true, 'Play');
    this.#timeout = setTimeout(
      () => {
        this.#goTo(this.#after(Math.ceil(steps / MOST_FRAMES)));
        if (this.#played < length) this.#play();
        else this.pause();
      },
      1.5 * pace(steps),
    );
  }

  /** How many single-tile moves will have been played after this many more steps. */
  #after(/** @type {number} */ steps) {
    return this.#solution.playedAt(this.#solution.stepAt(this.#played) + steps);
  }

  #nextStage() {
    return this.#solution.stages.find(({ end }) => end > this.#played)?.end ?? this.#played;
  }

  #previousStage() {
    return (
      this.#solution.stages.filter(({ start }) => start < this.#played).at(-1)?.start ??
      this.#played
    );
  }

  /** @param {number} played */
  #stepTo(played) {
    const heading = () => element('replay-stage-title').textContent;
    const before = heading();
    this.pause();
    this.#goTo(played);
    announce(
      `${heading() === before ? '' : `${heading()}. `}${element('replay-words').textContent}`,
    );
  }

  /** @param {number} played */
  #goTo(played) {
    this.#show(Math.min(played, this.#solution.length));
    this.#onPlayed(this.#played);
  }

  /** @param {number} played */
  #show(played) {
    const solution = this.#solution;
    const replayed = (/** @type {number} */ count) =>
      call('board_replay', solution.problem.board.text, solution.moves, count);
    this.#played = played;
    const { board, next } = replayed(played);
    const [slide] = slidesBetween(board.tiles, next.tiles);
    const pushed = slide ? this.#cellsPushed(slide) : [];
    this.#board.show(board.tiles);
    this.#board.highlight(pushed);
    Object.assign(input('replay-position'), {
      max: solution.steps,
      value: solution.stepAt(played),
    });
    for (const id of ['replay-back', 'replay-back-stage']) enable(element(id), played > 0);
    for (const id of ['replay-next', 'replay-next-stage'])
      enable(element(id), played < solution.length);
    const count = `Move ${number(solution.stepAt(played) + 1)} of ${number(solution.steps)}: `;
    element('replay-count').textContent = slide ? count : '';
    element('replay-move').textContent = this.#instruction(slide, pushed);
    showLetters(solution, played);
    this.#showStage();
  }

  /** The cells of the tiles that the next move slides, which lie in a line from the blank. */
  #cellsPushed(/** @type {Slide} */ { from, to }) {
    return Array.from({ length: this.#after(1) - this.#played }, (_, i) => from + i * (from - to));
  }

  /**
   * @param {Slide | undefined} slide
   * @param {number[]} pushed
   */
  #instruction(slide, pushed) {
    const solution = this.#solution;
    if (!slide)
      return solution.isSolved
        ? `Done in ${countOf(solution)}`
        : `Not solved after ${countOf(solution)}`;
    const { puzzle, tiles } = this.#board;
    const behind = pushed
      .slice(1)
      .reverse()
      .map((cell) => tileName(puzzle, tiles[cell]));
    const listed = behind.length > MOST_TILES_NAMED ? `${behind.length} tiles` : behind.join(', ');
    const others = listed && `${listed} and `;
    return `slide ${others}${slideWords(puzzle, slide)}`;
  }

  #showStage() {
    const { stages } = this.#solution;
    const stage = stages.find(({ end }) => end > this.#played) ?? stages.at(-1);
    element('replay-stage-title').textContent = stage
      ? `Stage ${stages.indexOf(stage) + 1} of ${stages.length} · ${stage.title}`
      : '';
    element('replay-stage-why').textContent = stage?.why ?? '';
  }
}
