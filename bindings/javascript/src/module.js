// Runs the WebAssembly module on this thread: strings and numbers go in, and JSON comes out.

import xz from 'xz-decompress';
import { FifteenError } from './error.js';

/** @import { Caller } from './calls.js' */
/** @import { Progress } from './api.js' */

/**
 * @typedef {object} Runtime
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} allocate
 * @property {(address: number) => void} release
 */

const NOT_IMPLEMENTED = 52;
/** A longer reply could exhaust JavaScript's heap, which ends the process. */
const MAX_REPLY_BYTES = 128 << 20;

/** @param {string} packed The module, compressed with xz, in base 64. */
async function compile(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  // A Blob would not do: in WebKit, the worker of a page that was opened from a file cannot read one.
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  const unpacked = new Response(new xz.XzReadableStream(stream));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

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
      const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
      new DataView(memory()).setBigUint64(result >>> 0, nanoseconds, true);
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
  if (text.includes('\0')) throw new FifteenError('the text has a NUL character in it');
  const bytes = new TextEncoder().encode(`${text}\0`);
  const address = runtime.allocate(bytes.length) >>> 0;
  if (address === 0) throw new FifteenError('out of memory', 'no_memory');
  new Uint8Array(runtime.memory.buffer).set(bytes, address);
  return address;
}

/**
 * @param {Runtime} runtime
 * @param {number} address
 */
function readString(runtime, address) {
  const bytes = new Uint8Array(runtime.memory.buffer, address >>> 0);
  const length = bytes.indexOf(0);
  if (length > MAX_REPLY_BYTES)
    throw new FifteenError('the answer is longer than 128 MiB', 'unsupported');
  return new TextDecoder().decode(bytes.subarray(0, length));
}

/**
 * The library's advice names the command's flags, of which these are options here.
 * @param {string} message
 */
function nameOptions(message) {
  return message.replace(/(?<=give |with )--(puzzle|notation|rules)\b/g, 'the option `$1`');
}

/**
 * Makes an instance with memory of its own, and returns the function that calls into it.
 * @param {string} packed
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Caller>}
 */
export async function instantiate(packed, onProgress) {
  /** @type {Map<string, unknown>} The current call's, with the address of each string. */
  const options = new Map();
  /** @type {(name: number, ifAbsent?: number) => unknown} */
  const option = (name, ifAbsent = 0) => options.get(readString(runtime, name)) ?? ifAbsent;

  const module = await compile(packed);
  const { exports } = await WebAssembly.instantiate(module, {
    wasi_snapshot_preview1: systemCalls(module, () => runtime.memory.buffer),
    Math: { sin: Math.sin, cos: Math.cos, log: Math.log, pow: Math.pow },
    caller: {
      number: option,
      text: option,
      /** @type {(...figures: number[]) => void} */
      progress: (building, seconds, nodes, lower_bound, best_length) =>
        onProgress?.({ building: building !== 0, seconds, nodes, lower_bound, best_length }),
    },
  });
  const runtime = /** @type {Runtime} */ (/** @type {unknown} */ (exports));
  runtime._initialize();

  return (name, ...args) => {
    /** @type {number[]} */
    const addresses = [];
    /** @type {(value: unknown) => unknown} An object holds the call's options. */
    const pass = (value) => {
      if (value instanceof Object)
        for (const [key, each] of Object.entries(value)) options.set(key, pass(each));
      if (typeof value !== 'string') return value;
      addresses.push(writeString(runtime, value));
      return addresses.at(-1);
    };
    try {
      const exported = /** @type {(...args: unknown[]) => number} */ (exports[name]);
      const reply = JSON.parse(readString(runtime, exported(...args.map(pass))));
      if ('error' in reply) throw new FifteenError(nameOptions(reply.error), reply.code);
      return reply;
    } finally {
      options.clear();
      addresses.forEach((address) => runtime.release(address));
    }
  };
}
