// Hints, and auto-solve, which follows them.

import { slideWords } from '../board/speech.js';
import { GameSlot } from '../engine/constants.js';
import { call, searchSeconds } from '../engine/engine.js';
import { element } from '../ui/dom.js';
import { announce } from '../ui/messages.js';
import { pace, showPlaying, sleep } from '../ui/playback.js';
import { loadKeepingTime } from './timer.js';

/** @import { PlayView } from './play.js' */

export class Guide {
  #view;
  /** @type {object | undefined} A token for the run of auto-solve, while one is going on. */
  #run;
  #hintIsShowing = false;

  /** @param {PlayView} view */
  constructor(view) {
    this.#view = view;
  }

  /** Ends auto-solve, and any search, whose answer would be for a board that has changed. */
  stop() {
    this.#hintIsShowing = false;
    this.#setRun(undefined);
    this.#view.searcher.cancel();
  }

  /** Points to the next move or, if it is already doing so, plays it. */
  async hint() {
    if (this.#hintIsShowing) return this.step();
    if (this.#view.game.solved) return;
    this.stop();
    const { from, to, board } = await this.#nextMove();
    const words = `Slide ${slideWords(this.#view.board.puzzle, { tile: board.tiles[from], from, to })}.`;
    this.#view.board.highlight([from]);
    this.#hintIsShowing = true;
    element('play-note').prepend(`${words} `);
    announce(element('play-note').textContent ?? '');
  }

  async step() {
    if (this.#view.game.solved) return;
    this.stop();
    await this.#playNextMove();
  }

  /** Starts or pauses auto-solve. */
  async toggle() {
    const wasRunning = this.#run !== undefined;
    this.stop();
    if (wasRunning) return;
    const run = {};
    this.#setRun(run);
    try {
      while (this.#run === run && !this.#view.game.solved) {
        await this.#playNextMove();
        await sleep(pace(this.#view.game.moves + this.#view.game.toGo));
      }
    } finally {
      if (this.#run === run) this.#setRun(undefined);
    }
  }

  /** @param {object | undefined} run */
  #setRun(run) {
    this.#run = run;
    showPlaying(element('play-auto'), run !== undefined, 'Solve');
  }

  async #playNextMove() {
    const { from, to } = await this.#nextMove();
    this.#view.update(this.#view.playNew(() => call('game_move', GameSlot.PLAY, from, to)));
  }

  async #nextMove() {
    if (this.#view.game.toGo === 0) await this.#plan();
    const hint = call('game_hint', GameSlot.PLAY);
    this.#view.update(hint);
    return hint;
  }

  /** Hands the game to the worker and takes it back, with the time that has passed meanwhile. */
  async #plan() {
    const { saved } = await this.#view.searcher.call(
      'game_plan',
      call('game_save', GameSlot.PLAY).saved,
      { time: searchSeconds(this.#view.game.puzzle) },
    );
    loadKeepingTime(saved);
  }
}
