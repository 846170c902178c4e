// The worker's side of a long call. Its first message is the module's code, and the rest are calls.

import { instantiate } from './module.js';

/** @import { Calls } from './calls.js' */

/** @param {MessageEvent<ArrayBuffer>} first */
self.onmessage = (first) => {
  const ready = instantiate(first.data, (progress) => self.postMessage({ progress }));

  /** @param {MessageEvent<{name: keyof Calls, args: never}>} message */
  self.onmessage = async ({ data: { name, args } }) => {
    try {
      self.postMessage({ reply: (await ready)(name, .../** @type {[]} */ (args)) });
    } catch (error) {
      self.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  };
};
