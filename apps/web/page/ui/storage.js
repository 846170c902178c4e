// Saves data in localStorage, which replaces a value whole or not at all.

import { Refusal } from '../engine/engine.js';
import { reasonOf, warn } from './messages.js';

/** One stored text. A damaged one is moved to another key, and is never written over. */
export class Slot {
  #key;
  #title;
  #writable = true;

  /**
   * @param {string} name
   * @param {string} title What the player would call it.
   */
  constructor(name, title) {
    this.#key = `fifteen.${name}`;
    this.#title = title;
  }

  /**
   * Gives what `read` makes of the stored text, or undefined if there is none or it is refused.
   * @template Value
   * @param {(text: string) => Value} read
   */
  load(read) {
    const text = this.#stored();
    try {
      return text === null ? undefined : read(text);
    } catch (error) {
      this.reject(error);
      return undefined;
    }
  }

  /** Sets the stored text aside, because of this refusal. */
  reject(/** @type {unknown} */ error) {
    const reason = reasonOf(error);
    warn(
      `Your ${this.#title} could not be read. ${reason} ${this.#setAside(this.#stored() ?? '')}`,
    );
  }

  /** @param {string | null} text Null forgets it. */
  save(text) {
    if (!this.#writable) return;
    try {
      if (text === null) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, text);
    } catch {
      this.#writable = false;
      warn(`This browser has no room for your ${this.#title}, or does not allow saving.`);
    }
  }

  #stored() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  /** @param {string} text */
  #setAside(text) {
    try {
      let copy = 1;
      while (localStorage.getItem(`${this.#key}.damaged-${copy}`) !== null) copy++;
      localStorage.setItem(`${this.#key}.damaged-${copy}`, text);
      localStorage.removeItem(this.#key);
      return `The data was set aside in this browser’s storage as ${this.#key}.damaged-${copy}.`;
    } catch {
      this.#writable = false;
      return 'The data was left as it is, and nothing will be saved over it.';
    }
  }
}

const RECORD_VERSION = 1;

/**
 * Reads what writeRecord() wrote. A field that is missing takes its default.
 * @template {Record<string, string | boolean>} Fields
 * @param {string} text
 * @param {Fields} defaults
 * @returns {Fields}
 */
export function readRecord(text, defaults) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Refusal('the data is damaged');
  }
  if (record?.version !== RECORD_VERSION) throw new Refusal('the data is of an unknown version');
  const fields = { ...defaults, ...record };
  if (Object.keys(defaults).some((name) => typeof fields[name] !== typeof defaults[name]))
    throw new Refusal('the data is damaged');
  return fields;
}

/** @param {Record<string, string | boolean>} fields */
export function writeRecord(fields) {
  return JSON.stringify({ ...fields, version: RECORD_VERSION });
}
