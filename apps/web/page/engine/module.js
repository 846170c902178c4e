// Runs the WebAssembly module: strings go in, JSON comes out.

/** @import { Caller, Progress } from './calls.js' */

/** An error from the library, such as bad input. The message is meant for the player. */
export class Refusal extends Error {}

/**
 * @typedef {object} Runtime
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} allocate
 * @property {(address: number) => void} release
 */

const NOT_IMPLEMENTED = 52;

/**
 * The module's WASI imports. The library needs only the clock, so the rest are stubs.
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory
 */
function systemCalls(module, memory) {
  const names = WebAssembly.Module.imports(module).map(({ name }) => name);
  return {
    ...Object.fromEntries(names.map((name) => [name, () => NOT_IMPLEMENTED])),
    /** @type {(clock: number, precision: bigint, result: number) => number} */
    clock_time_get(_clock, _precision, result) {
      new DataView(memory()).setBigUint64(
        result,
        BigInt(Math.round(performance.now() * 1e6)),
        true,
      );
      return 0;
    },
  };
}

/**
 * @param {Runtime} runtime
 * @param {string} text
 */
function writeString(runtime, text) {
  // C would stop reading there, and so misread the text.
  if (text.includes('\0')) throw new Refusal('the text has a NUL character in it');
  const bytes = new TextEncoder().encode(`${text}\0`);
  const address = runtime.allocate(bytes.length) >>> 0;
  if (address === 0) throw new Refusal('out of memory');
  new Uint8Array(runtime.memory.buffer).set(bytes, address);
  return address;
}

/**
 * @param {Runtime} runtime
 * @param {number} address
 */
function readString(runtime, address) {
  const bytes = new Uint8Array(runtime.memory.buffer, address >>> 0);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * Makes an instance with memory of its own, and returns the function that calls into it.
 * @param {ArrayBuffer} code
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Caller>}
 */
export async function instantiate(code, onProgress) {
  const module = await WebAssembly.compile(code);
  const { exports } = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: systemCalls(module, () => runtime.memory.buffer),
    page: {
      /** @type {(building: number, lowerBound: number, bestLength: number) => void} */
      progress: (building, lowerBound, bestLength) =>
        onProgress?.({ building: building !== 0, lowerBound, bestLength }),
    },
  });
  const runtime = /** @type {Runtime} */ (/** @type {unknown} */ (exports));
  runtime._initialize();

  return (name, ...args) => {
    /** @type {number[]} */
    const addresses = [];
    /** @param {unknown} value */
    const pass = (value) => {
      if (typeof value !== 'string') return value;
      addresses.push(writeString(runtime, value));
      return addresses.at(-1);
    };
    try {
      const exported = /** @type {(...args: unknown[]) => number} */ (exports[name]);
      const reply = JSON.parse(readString(runtime, exported(...args.map(pass))));
      if ('error' in reply) throw new Refusal(reply.error);
      return reply;
    } finally {
      addresses.forEach((address) => runtime.release(address));
    }
  };
}
