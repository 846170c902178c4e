// The examples as the reader has played them, each under the name of its lesson or graph.

import { Refusal } from '../engine/engine.js';
import { onImport } from '../ui/backup.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';
import { sceneOf } from './scene.js';

const NAME = 'learn-examples';

/** @returns {Record<string, string>} */
function read(/** @type {string} */ text) {
  const { boards } = readRecord(text, { boards: {} });
  for (const board of Object.values(boards)) {
    if (typeof board !== 'string') throw new Refusal('the data is damaged');
    sceneOf({ board, goal: '' });
  }
  return boards;
}

export class Examples {
  #slot = new Slot(NAME, 'examples in Learn');
  #boards = this.#slot.load(read) ?? {};

  /** @param {() => void} onChange Is called when another tab or an import changes them. */
  constructor(onChange) {
    this.#slot.watch(() => {
      this.#boards = this.#slot.load(read) ?? {};
      onChange();
    });
    onImport(NAME, (text) => {
      const imported = read(text);
      return () => {
        this.#save({ ...imported, ...this.#slot.load(read) });
        onChange();
      };
    });
  }

  /** @type {(name: string) => string | undefined} */
  get(name) {
    return this.#boards[name];
  }

  /** @type {(name: string, board: string) => void} An empty board puts the example back. */
  set(name, board) {
    const boards = { ...this.#boards, [name]: board };
    if (!board) delete boards[name];
    this.#save(boards);
  }

  /** @param {Record<string, string>} boards */
  #save(boards) {
    this.#boards = boards;
    this.#slot.save(writeRecord({ boards }));
  }
}
