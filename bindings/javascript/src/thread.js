// One worker, in a browser or in Node.js, which makes one call at a time.

import { packedModule, workerScript } from '../../../build/wasm/embedded.js';
import { FifteenError } from './error.js';

/** @import { WorkerMessage } from './calls.js' */
/** @import { Progress } from './api.js' */

/**
 * What the workers of both have in common. Only Node's can keep a process alive.
 * @typedef {Pick<Worker, 'postMessage' | 'terminate'> & {ref?(): void, unref?(): void}} AnyWorker
 */
/** @typedef {(listen: (message: WorkerMessage) => void) => AnyWorker} Spawn */

/** @type {string | undefined} */
let scriptUrl;

/** A blob works from a file, from another origin and through any bundler. @type {Spawn} */
function spawnInBrowser(listen) {
  scriptUrl ??= URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' }));
  const worker = new Worker(scriptUrl);
  worker.onmessage = ({ data }) => listen(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listen({
      failure: event.message ?? 'it could not start; the page must allow worker-src blob:',
    });
  };
  return worker;
}

/** @returns {Promise<Spawn>} */
async function loadSpawnInNode() {
  // The name is in a variable so that bundlers for the browser leave it alone.
  const name = 'node:worker_threads';
  const { Worker } = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  const script = `const self = require('${name}').parentPort;${workerScript}`;
  return (listen) =>
    new Worker(script, { eval: true, execArgv: [] })
      .on('message', listen)
      .on('error', (/** @type {Error} */ error) => listen({ failure: error.message }))
      .on('exit', () => listen({ failure: 'it ended' }));
}

/** @type {Spawn | Promise<Spawn> | undefined} */
let found;
export const findSpawn = () =>
  (found ??= 'Worker' in globalThis ? spawnInBrowser : loadSpawnInNode());

/**
 * @typedef {object} Listener
 * @property {(reply: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {(progress: Progress) => void} [onProgress]
 */

/** Starts its worker when it is first needed, and again after a stop. */
export class Thread {
  /** @type {AnyWorker | undefined} */
  #worker;
  /** @type {Listener | undefined} That of the call which is running. */
  #listener;

  /**
   * @param {Spawn} spawn
   * @param {{name: string, args: unknown[]}} request
   * @param {Listener['onProgress']} onProgress
   */
  call(spawn, request, onProgress) {
    return new Promise((resolve, reject) => {
      const module = this.#worker ? undefined : packedModule;
      const worker = (this.#worker ??= spawn((message) => {
        if (worker === this.#worker) this.#receive(message);
      }));
      worker.postMessage({ ...request, module });
      worker.ref?.();
      this.#listener = { resolve, reject, onProgress };
    });
  }

  /**
   * Fails the call by ending the worker, and its pattern databases with it. A busy worker receives
   * no messages, and few pages may share memory with one.
   * @param {unknown} error
   */
  stop(error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish()?.reject(error);
  }

  /** @param {WorkerMessage} message */
  #receive(message) {
    if ('reply' in message) {
      this.#finish()?.resolve(message.reply);
    } else if ('refusal' in message) {
      const error = new FifteenError(message.refusal, message.code);
      // WebAssembly's memory never shrinks, so only a new worker gives any back.
      if (error.code === 'no_memory') this.stop(error);
      else this.#finish()?.reject(error);
    } else if ('failure' in message) {
      this.stop(new FifteenError(`the worker failed: ${message.failure}`, 'worker_failed'));
    } else {
      try {
        this.#listener?.onProgress?.(message.progress);
      } catch (error) {
        this.stop(error);
      }
    }
  }

  #finish() {
    const listener = this.#listener;
    this.#listener = undefined;
    this.#worker?.unref?.();
    return listener;
  }
}
