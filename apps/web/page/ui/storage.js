// Saves data in localStorage, which replaces a value whole or not at all, and which tabs share.

import { Refusal } from '../engine/engine.js';
import { complain, reasonOf, warn } from './messages.js';

const PREFIX = 'fifteen.';
const RECORD_VERSION = 1;

/** @type {Map<string, string>} What the browser has refused to store, by name. */
const unsaved = new Map();
/** @type {Set<string>} The names of damaged values that could not be set aside. */
const untouchable = new Set();
/** @type {HTMLElement | undefined} The warning that is put up when anything is unsaved. */
let warning;

/**
 * Gives undefined if the browser refuses, as it does when storage is full or forbidden.
 * @template Value
 * @param {() => Value} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const storage = ifAllowed(() => localStorage);

/** @type {(name: string, text: string) => boolean} */
const store = (name, text) =>
  ifAllowed(() => {
    localStorage.setItem(PREFIX + name, text);
    return true;
  }) ?? false;

/** @type {(name: string, text: string) => void} Keeps a text over reloads, for this tab alone. */
export const rememberInTab = (name, text) =>
  ifAllowed(() => sessionStorage.setItem(PREFIX + name, text));
export const recallInTab = (/** @type {string} */ name) =>
  ifAllowed(() => sessionStorage.getItem(PREFIX + name));

export const isAllSaved = () => unsaved.size === 0;

const askBeforeLeaving = (/** @type {Event} */ event) => event.preventDefault();

/** Tries again whatever is unsaved, since there may be room by now. */
function storeUnsaved() {
  for (const [name, text] of unsaved)
    if (!untouchable.has(name) && store(name, text)) unsaved.delete(name);
  if (!isAllSaved()) return;
  warning?.remove();
  removeEventListener('beforeunload', askBeforeLeaving);
}

function warnOfUnsaved() {
  addEventListener('beforeunload', askBeforeLeaving);
  complain('That could not be saved in this browser.');
  if (warning?.isConnected) return;
  warning = warn(
    'This browser has no room for your latest changes, or does not allow saving. They last ' +
      'while this tab is open, and Saved data can export them.',
  );
}

/** The names of all the values, saved or not. */
export function storedNames() {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}

/** @param {(name: string) => void} action Is given each name that another tab changes. */
export function onStoredElsewhere(action) {
  addEventListener('storage', ({ key }) => {
    if (key?.startsWith(PREFIX)) action(key.slice(PREFIX.length));
  });
}

/** @type {((name: string, text: string) => void)[]} */
const rescuers = [];

/**
 * An unsaved text must not be stored over one that another tab has stored since. So it is given up.
 * @param {(name: string, text: string) => void} rescue Is given it, to keep in some other way.
 */
export function onUnsavedOvertaken(rescue) {
  rescuers.push(rescue);
}

onStoredElsewhere((name) => {
  const text = unsaved.get(name);
  if (text === undefined || storage?.getItem(PREFIX + name) === null) return;
  unsaved.delete(name);
  for (const rescue of rescuers) rescue(name, text);
  storeUnsaved();
});

/** One stored text. A damaged one is moved to another key, and is never written over. */
export class Slot {
  #name;
  #title;

  /**
   * @param {string} name
   * @param {string} title What the player would call it.
   */
  constructor(name, title) {
    this.#name = name;
    this.#title = title;
  }

  get text() {
    if (unsaved.has(this.#name) || untouchable.has(this.#name)) return unsaved.get(this.#name);
    return storage?.getItem(PREFIX + this.#name) ?? undefined;
  }

  /**
   * Gives what `read` makes of the stored text, or undefined if there is none or it is refused.
   * @template Value
   * @param {(text: string) => Value} read
   */
  load(read) {
    const { text } = this;
    try {
      return text === undefined ? undefined : read(text);
    } catch (error) {
      this.reject(error);
      return undefined;
    }
  }

  /** Sets the stored text aside, because of this refusal. */
  reject(/** @type {unknown} */ error) {
    warn(`Your ${this.#title} could not be read. ${reasonOf(error)} ${this.#setAside()}`);
  }

  /** Gives whether the browser has stored it. If not, it is held, and tried again at each save. */
  save(/** @type {string} */ text) {
    const wasSaved = !unsaved.has(this.#name);
    unsaved.set(this.#name, text);
    storeUnsaved();
    const isSaved = !unsaved.has(this.#name);
    if (wasSaved && !isSaved) warnOfUnsaved();
    return isSaved;
  }

  remove() {
    unsaved.delete(this.#name);
    if (!untouchable.has(this.#name)) storage?.removeItem(PREFIX + this.#name);
    storeUnsaved();
  }

  /** @param {() => void} action Called when another tab changes the text. */
  watch(action) {
    onStoredElsewhere((name) => name === this.#name && action());
  }

  #setAside() {
    let copy = 1;
    while (storedNames().includes(`${this.#name}.damaged-${copy}`)) copy++;
    const aside = `${this.#name}.damaged-${copy}`;
    if (!store(aside, this.text ?? '')) {
      untouchable.add(this.#name);
      return 'The data was left as it is, and nothing will be saved over it.';
    }
    this.remove();
    return `The data was set aside in this browser’s storage as ${PREFIX}${aside}.`;
  }
}

const kindOf = (/** @type {unknown} */ value) =>
  Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;

/**
 * Gives the fields that `defaults` has, each of the same kind. One that is missing takes its default.
 * @template {object} Fields
 * @param {unknown} given
 * @param {Fields} defaults
 * @returns {Fields}
 */
export function readFields(given, defaults) {
  if (kindOf(given) !== 'object') throw new Refusal('the data is damaged');
  const fields = Object.entries(defaults).map(([name, usual]) => {
    const { [name]: value = usual } = /** @type {Record<string, unknown>} */ (given);
    if (kindOf(value) !== kindOf(usual)) throw new Refusal('the data is damaged');
    return [name, value];
  });
  return /** @type {Fields} */ (Object.fromEntries(fields));
}

/**
 * Reads what writeRecord() wrote, as readFields() does.
 * @template {object} Fields
 * @param {string} text
 * @param {Fields} defaults
 */
export function readRecord(text, defaults) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Refusal('the data is damaged: it is not valid JSON');
  }
  if (record?.version !== RECORD_VERSION) throw new Refusal('the data is of an unknown version');
  return readFields(record, defaults);
}

/** @param {object} fields */
export function writeRecord(fields) {
  return JSON.stringify({ ...fields, version: RECORD_VERSION });
}
