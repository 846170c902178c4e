// Steps through moves on a board, forwards and back.

import { slidesBetween, slideWords } from '../board/speech.js';
import { call } from '../engine/engine.js';
import { element, enable, input } from '../ui/dom.js';
import { announce, onPress } from '../ui/messages.js';
import { pace, showPlaying } from '../ui/playback.js';
import { counted, number } from '../ui/words.js';

/** @import { BoardView } from '../board/board.js' */
/** @import { Stage } from '../engine/calls.js' */

/** A longer solution plays several moves at a time. */
const MOST_FRAMES = 2000;

export class Replay {
  /** The moves, and the board that is on screen. Both are empty while the replay is closed. */
  moves = '';
  shown = '';

  #board;
  #start = '';
  /** @type {Stage[]} */
  #stages = [];
  #length = 0;
  #position = 0;
  #timeout = 0;

  /** @param {BoardView} board */
  constructor(board) {
    this.#board = board;
    onPress(element('replay-back'), () => this.#stepTo(this.#position - 1));
    onPress(element('replay-next'), () => this.#stepTo(this.#position + 1));
    onPress(element('replay-play'), () => (this.#timeout ? this.pause() : this.play()));
    input('replay-position').oninput = () => this.#stepTo(input('replay-position').valueAsNumber);
  }

  /**
   * @param {string} start
   * @param {string} moves
   * @param {Stage[]} stages
   */
  open(start, moves, stages) {
    this.#start = start;
    this.moves = moves;
    this.#stages = stages;
    element('replay').hidden = false;
    this.pause();
    this.#show(0);
  }

  close() {
    this.pause();
    this.moves = this.shown = '';
    element('replay').hidden = true;
  }

  play() {
    if (this.#position === this.#length) this.#show(0);
    showPlaying(element('replay-play'), true, 'Play');
    this.#timeout = setTimeout(
      () => {
        this.#show(Math.min(this.#position + Math.ceil(this.#length / MOST_FRAMES), this.#length));
        if (this.#position < this.#length) this.play();
        else this.pause();
      },
      1.5 * pace(this.#length),
    );
  }

  pause() {
    clearTimeout(this.#timeout);
    this.#timeout = 0;
    showPlaying(element('replay-play'), false, 'Play');
  }

  /** @param {number} position */
  #stepTo(position) {
    this.pause();
    this.#show(position);
    announce(element('replay-words').textContent ?? '');
  }

  /** @param {number} position */
  #show(position) {
    const { length, board, next } = call('board_replay', this.#start, this.moves, position);
    const [slide] = slidesBetween(board.tiles, next.tiles);
    this.shown = board.text;
    this.#length = length;
    this.#position = position;
    this.#board.show(board.tiles);
    this.#board.highlight(slide ? [slide.from] : []);
    Object.assign(input('replay-position'), { max: length, value: position });
    enable(element('replay-back'), position > 0);
    enable(element('replay-next'), position < length);
    element('replay-words').textContent = slide
      ? `Move ${number(position + 1)} of ${number(length)}: slide ${slideWords(this.#board.puzzle, slide)}`
      : `Done in ${counted(length, 'move')}`;
    this.#showStage();
  }

  #showStage() {
    let end = 0;
    const stage =
      this.#stages.find(({ length }) => (end += length) > this.#position) ?? this.#stages.at(-1);
    element('replay-stage').hidden = !stage;
    element('replay-stage-title').textContent = stage?.title ?? '';
    element('replay-stage-why').textContent = stage?.why ?? '';
  }
}
