// The worker's side of a call. The first one brings the packed module with it.

import { FifteenError } from './error.js';
import { instantiate } from './module.js';

/** @import { Calls, WorkerMessage } from './calls.js' */

const send = (/** @type {WorkerMessage} */ message) => self.postMessage(message);

/** @type {ReturnType<typeof instantiate> | undefined} */
let instance;

/** @param {MessageEvent<{module: string, name: keyof Calls, args: never}>} message */
self.onmessage = async ({ data: { module, name, args } }) => {
  try {
    const call = await (instance ??= instantiate(module, (progress) => send({ progress })));
    send({ reply: call(name, .../** @type {[]} */ (args)) });
  } catch (error) {
    const isRefusal = error instanceof FifteenError;
    send(isRefusal ? { refusal: error.message, code: error.code } : { failure: String(error) });
  }
};
