// Feeds the game the time that passes while it is on screen. The game decides what counts.

import { GameSlot } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { element } from '../ui/dom.js';
import { clock, rate } from '../ui/words.js';

const TICK_MILLISECONDS = 100;

/** @type {(id: string, text: string) => void} */
function show(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Puts the game's time forward to this, if it is behind. */
export function advanceTimeTo(/** @type {number} */ seconds) {
  call('game_tick', GameSlot.PLAY, seconds - call('game_tick', GameSlot.PLAY, 0).seconds);
}

/** Goes back to an earlier save of the game, but keeps the time that has passed since. */
export function loadKeepingTime(/** @type {string} */ saved) {
  const { seconds } = call('game_tick', GameSlot.PLAY, 0);
  const game = call('game_load', GameSlot.PLAY, saved);
  advanceTimeTo(seconds);
  return game;
}

export class Timer {
  #interval = 0;
  #last = performance.now();
  #wholeSeconds = 0;
  #onSecond;
  #ownMoves;

  /**
   * @param {() => void} onSecond Called when the game's time reaches another second.
   * @param {() => number} ownMoves How many moves the player has made in that time.
   */
  constructor(onSecond, ownMoves) {
    this.#ownMoves = ownMoves;
    this.#onSecond = onSecond;
    document.addEventListener('visibilitychange', () => this.restart());
  }

  /** @param {boolean} running */
  run(running) {
    clearInterval(this.#interval);
    this.restart();
    this.#interval = running ? setInterval(() => this.#tick(), TICK_MILLISECONDS) : 0;
  }

  /** Forgets the time since the last tick. */
  restart() {
    this.#last = performance.now();
  }

  #tick() {
    const before = this.#wholeSeconds;
    this.#wholeSeconds = Math.floor(this.settle());
    if (this.#wholeSeconds !== before) this.#onSecond();
  }

  /** Brings the game's time up to this moment, and gives it. */
  settle() {
    const now = performance.now();
    const passed = this.#interval && !document.hidden ? (now - this.#last) / 1000 : 0;
    const { seconds } = call('game_tick', GameSlot.PLAY, passed);
    this.#last = now;
    show('play-time', clock(seconds * 1000));
    show('play-rate', seconds >= 1 && this.#ownMoves() > 0 ? rate(this.#ownMoves(), seconds) : '–');
    return seconds;
  }
}
