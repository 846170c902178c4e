// Feeds the game the time that passes while it is on screen. The game decides what counts.

import { GameSlot } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { element } from '../ui/dom.js';
import { clock } from '../ui/words.js';

const TICK_MILLISECONDS = 100;

export class Timer {
  #interval = 0;
  #last = performance.now();
  #wholeSeconds = 0;
  #onSecond;

  /** @param {() => void} onSecond Called when the game's time reaches another second. */
  constructor(onSecond) {
    this.#onSecond = onSecond;
    document.addEventListener('visibilitychange', () => this.restart());
  }

  /** @param {boolean} running */
  run(running) {
    clearInterval(this.#interval);
    this.restart();
    this.#interval = running ? setInterval(() => this.settle(), TICK_MILLISECONDS) : 0;
  }

  /** Forgets the time since the last tick. */
  restart() {
    this.#last = performance.now();
  }

  /** Brings the game's time up to this moment. */
  settle() {
    const now = performance.now();
    const passed = this.#interval && !document.hidden ? (now - this.#last) / 1000 : 0;
    const { seconds } = call('game_tick', GameSlot.PLAY, passed);
    this.#last = now;
    const [display, text] = [element('play-time'), clock(seconds * 1000)];
    if (display.textContent !== text) display.textContent = text;
    if (Math.floor(seconds) !== this.#wholeSeconds) this.#onSecond();
    this.#wholeSeconds = Math.floor(seconds);
  }
}
