// Steps through a solution on the board, forwards and back, by moves and by stages.

import { slidesBetween, slideWords, tileName } from '../board/speech.js';
import { call } from '../engine/engine.js';
import { copy } from '../ui/clipboard.js';
import { element, enable, input } from '../ui/dom.js';
import { bindCommands } from '../ui/keys.js';
import { announce } from '../ui/messages.js';
import { pace, showPlaying } from '../ui/playback.js';
import { number } from '../ui/words.js';
import { countOf, describeRoute, showLetters } from './letters.js';

/** @import { BoardView } from '../board/board.js' */
/** @import { Slide } from '../board/speech.js' */
/** @import { Route } from './solution.js' */

/** A longer solution plays several moves at a time. */
const MOST_FRAMES = 2000;
/** Of those that a multi-tile move pushes along behind the first. */
const MOST_TILES_NAMED = 3;

export class Replay {
  #board;
  #onPlace;
  /** @type {Route} */
  #route = /** @type {never} */ (undefined);
  #place = 0;
  #timeout = 0;

  /**
   * @param {BoardView} board
   * @param {(place: number) => void} onPlace
   */
  constructor(board, onPlace) {
    this.#board = board;
    this.#onPlace = onPlace;
    bindCommands(element('replay'), [
      ['replay-next', ['arrowright', '.'], () => this.#stepTo(this.#after(1))],
      ['replay-back', ['arrowleft', ','], () => this.#stepTo(this.#after(-1))],
      ['replay-next-stage', [']'], () => this.#stepTo(this.#nextStage())],
      ['replay-back-stage', ['['], () => this.#stepTo(this.#previousStage())],
      ['replay-play', ['p'], () => (this.#timeout ? this.pause() : this.#play())],
      ['solution-copy', [], () => copy(this.#route.moves, 'moves')],
    ]);
    const slider = input('replay-position');
    slider.oninput = () => this.#stepTo(this.#route.placeOf(slider.valueAsNumber));
  }

  /**
   * @param {Route} route
   * @param {number} place
   */
  open(route, place) {
    this.pause();
    this.#route = route;
    element('replay').hidden = false;
    element('replay-unsolved').hidden = route.isSolved;
    for (const part of element('replay').querySelectorAll('.for-stages'))
      part.toggleAttribute('hidden', route.stages.length === 0);
    describeRoute(route);
    this.#show(place);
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
    const { steps, length } = this.#route;
    if (this.#place === length) this.#goTo(0);
    showPlaying(element('replay-play'), true, 'Play');
    this.#timeout = setTimeout(
      () => {
        this.#goTo(this.#after(Math.ceil(steps / MOST_FRAMES)));
        if (this.#place < length) this.#play();
        else this.pause();
      },
      1.5 * pace(steps),
    );
  }

  /** The place that is this many moves on. */
  #after(/** @type {number} */ steps) {
    return this.#route.placeOf(this.#route.stepAt(this.#place) + steps);
  }

  #nextStage() {
    return this.#route.stages.find(({ end }) => end > this.#place)?.end ?? this.#place;
  }

  #previousStage() {
    return (
      this.#route.stages.filter(({ start }) => start < this.#place).at(-1)?.start ?? this.#place
    );
  }

  /** @param {number} place */
  #stepTo(place) {
    const heading = () => element('replay-stage-title').textContent;
    const before = heading();
    this.pause();
    this.#goTo(place);
    announce(
      `${heading() === before ? '' : `${heading()}. `}${element('replay-words').textContent}`,
    );
  }

  /** @param {number} place */
  #goTo(place) {
    this.#show(Math.min(place, this.#route.length));
    this.#onPlace(this.#place);
  }

  /** @param {number} place */
  #show(place) {
    const route = this.#route;
    const replayed = (/** @type {number} */ count) =>
      call('board_replay', route.problem.board.text, route.moves, count);
    this.#place = place;
    const { board, next } = replayed(place);
    const [slide] = slidesBetween(board.tiles, next.tiles);
    const pushed = slide ? this.#cellsPushed(slide) : [];
    this.#board.show(board.tiles);
    this.#board.highlight(pushed);
    Object.assign(input('replay-position'), { max: route.steps, value: route.stepAt(place) });
    for (const id of ['replay-back', 'replay-back-stage']) enable(element(id), place > 0);
    for (const id of ['replay-next', 'replay-next-stage'])
      enable(element(id), place < route.length);
    const count = `Move ${number(route.stepAt(place) + 1)} of ${number(route.steps)}: `;
    element('replay-count').textContent = slide ? count : '';
    element('replay-move').textContent = this.#instruction(slide, pushed);
    showLetters(route, place);
    this.#showStage();
  }

  /** The cells of the tiles that the next move slides, which lie in a line from the blank. */
  #cellsPushed(/** @type {Slide} */ { from, to }) {
    return Array.from({ length: this.#after(1) - this.#place }, (_, i) => from + i * (from - to));
  }

  /**
   * @param {Slide | undefined} slide
   * @param {number[]} pushed
   */
  #instruction(slide, pushed) {
    const route = this.#route;
    if (!slide)
      return route.isSolved ? `Done in ${countOf(route)}` : `Not solved after ${countOf(route)}`;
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
    const { stages } = this.#route;
    const stage = stages.find(({ end }) => end > this.#place) ?? stages.at(-1);
    element('replay-stage-title').textContent = stage
      ? `Stage ${stages.indexOf(stage) + 1} of ${stages.length} · ${stage.title}`
      : '';
    element('replay-stage-why').textContent = stage?.why ?? '';
  }
}
