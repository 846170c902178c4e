// Shares a few threads among any number of calls, in the order in which they were made.

import { findSpawn, Thread } from './thread.js';

/** @import { Calls } from './calls.js' */
/** @import { SearchOptions } from './api.js' */

/** @type {WeakMap<AbortSignal, Set<() => void>>} */
const abortActions = new WeakMap();

/**
 * Returns the function that withdraws the action. A signal gets one listener however many calls
 * share it, since Node warns of a leak at more than ten.
 * @param {AbortSignal} signal
 * @param {() => void} action
 */
function onAbort(signal, action) {
  const actions = abortActions.get(signal) ?? new Set();
  if (!abortActions.has(signal))
    signal.addEventListener('abort', () => actions.forEach((each) => each()));
  abortActions.set(signal, actions.add(action));
  return () => actions.delete(action);
}

export class Pool {
  /** The last to finish is the next to be used, as it is the likeliest to have pattern databases. */
  #idle;
  /** @type {Promise<unknown>} Settles when the latest call has been given its thread. */
  #queue = Promise.resolve();
  /** Wakes the call at the head of the queue. */
  #wake = () => {};

  /** @param {number} size */
  constructor(size) {
    this.#idle = Array.from({ length: size }, () => new Thread());
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   * @param {Pick<SearchOptions, 'signal' | 'onProgress'>} [controls]
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  call(name, args, { signal, onProgress } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      /** @type {Thread | undefined} */
      let running;
      const withdraw =
        signal &&
        onAbort(signal, () => {
          running?.stop(signal.reason);
          reject(signal.reason);
        });
      const run = async (/** @type {Thread} */ thread) => {
        try {
          const spawn = await findSpawn();
          signal?.throwIfAborted();
          running = thread;
          return await thread.call(spawn, { name, args }, onProgress);
        } finally {
          withdraw?.();
          this.#idle.push(thread);
          this.#wake();
        }
      };
      this.#takeThread().then(run).then(resolve, reject);
    });
  }

  #takeThread() {
    const taken = this.#queue.then(async () => {
      if (this.#idle.length === 0) await new Promise((wake) => (this.#wake = () => wake(null)));
      return /** @type {Thread} */ (this.#idle.pop());
    });
    this.#queue = taken;
    return taken;
  }
}
