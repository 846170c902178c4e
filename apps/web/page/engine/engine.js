// The library as the views see it: quick calls on the page's own thread, long ones in a worker.

import { instantiate, Refusal } from './module.js';

/** @import { Caller, Calls, Progress } from './calls.js' */

/** @type {{code: ArrayBuffer, caller: Caller, workerUrl: string}} */
let engine;

/** @param {string} id */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? '';
}

/** Unpacks the module and the worker's script. A page opened from a file can fetch neither. */
export async function startEngine() {
  const packed = Uint8Array.from(atob(embedded('module')), (byte) => byte.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  const code = await new Response(unpacked).arrayBuffer();
  const script = new Blob([embedded('worker')], { type: 'text/javascript' });
  engine = { code, caller: await instantiate(code), workerUrl: URL.createObjectURL(script) };
}

/** @type {Caller} */
export const call = (name, ...args) => engine.caller(name, ...args);

/** How a long call ends when it is cancelled. */
export class Cancelled extends Error {}

/** Makes long calls, one at a time. Its worker keeps the pattern databases that it builds. */
export class Searcher {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((error: Error) => void) | undefined} */
  #reject;
  #onProgress;

  /** @param {(progress: Progress | null) => void} onProgress Is given null when a call ends. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * Cancels any call that is running, and makes this one.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  call(name, ...args) {
    this.cancel();
    const worker = (this.#worker ??= spawn());
    this.#onProgress({ building: false, lowerBound: 0, bestLength: 0 });
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      worker.onerror = () => this.#abandon(new Refusal('the solver could not run'));
      worker.onmessage = ({ data }) => {
        if (data.progress) return this.#onProgress(data.progress);
        this.#finish();
        if (data.reply) resolve(data.reply);
        else reject(new Refusal(data.error));
      };
      worker.postMessage({ name, args });
    });
  }

  /** Cancelling terminates the worker. A busy one receives no messages, and a page that is opened
   * from a file cannot share memory with it. */
  cancel() {
    if (this.#reject) this.#abandon(new Cancelled());
  }

  /** @param {Error} error */
  #abandon(error) {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#reject?.(error);
    this.#finish();
  }

  #finish() {
    this.#reject = undefined;
    this.#onProgress(null);
  }
}

function spawn() {
  const worker = new Worker(engine.workerUrl);
  worker.postMessage(engine.code);
  return worker;
}
