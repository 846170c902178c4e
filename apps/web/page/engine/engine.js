// The JavaScript package as the views use it: quick calls on the page's own thread, and long ones in
// a worker.

import { packedModule } from '../../../../build/wasm/embedded.js';
import { FifteenError } from '../../../../bindings/javascript/src/error.js';
import { instantiate } from '../../../../bindings/javascript/src/module.js';
import { Pool } from '../../../../bindings/javascript/src/pool.js';

/** An error whose message is meant for the player, such as the library's for bad input. */
export { FifteenError as Refusal };

/** @import { Caller, Calls, Progress, Puzzle } from './calls.js' */

/** @type {Caller} */
let caller;

export async function startEngine() {
  caller = await instantiate(packedModule);
}

/** @type {Caller} */
export const call = (name, ...args) => caller(name, ...args);

/**
 * Gives undefined instead of a refusal.
 * @template Value
 * @param {() => Value} make
 */
export function unlessRefused(make) {
  try {
    return make();
  } catch (error) {
    if (error instanceof FifteenError) return undefined;
    throw error;
  }
}

export const randomSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0];
/** Letters and digits, fit for a key in storage. */
export const randomId = () => randomSeed().toString(36);

/**
 * With pattern databases, a search soon proves its solution and ends. Any other search uses all the
 * time that it is given.
 * @param {Puzzle} puzzle
 */
export function searchSeconds({ isGrid, places }) {
  return isGrid && places.length <= 16 ? 30 : 2;
}

/** How a long call ends when it is cancelled. */
export class Cancelled extends Error {}

/** Makes long calls, one at a time. Its worker keeps the pattern databases that it builds. */
export class Searcher {
  #pool = new Pool(1);
  /** @type {AbortController | undefined} That of the call which is running. */
  #running;
  #onProgress;

  /** @param {(progress: Partial<Progress> | null) => void} onProgress Is given null when a call ends. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * Cancels any call that is running, and makes this one.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   */
  async call(name, ...args) {
    this.cancel();
    const running = (this.#running = new AbortController());
    this.#onProgress({});
    try {
      return await this.#pool.call(name, args, {
        signal: running.signal,
        onProgress: this.#onProgress,
      });
    } finally {
      if (this.#running === running) this.#finish();
    }
  }

  cancel() {
    this.#running?.abort(new Cancelled());
    this.#finish();
  }

  #finish() {
    this.#running = undefined;
    this.#onProgress(null);
  }
}
