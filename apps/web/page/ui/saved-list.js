// A view's saved work, such as games. Each entry has its own key, so beginning one never replaces
// another. One entry is open in the view, and the others are listed in a card.

import { randomId } from '../engine/engine.js';
import { beforeExport, onImport } from './backup.js';
import { html, icon } from './dom.js';
import { focusOnScreen } from './focus.js';
import { onPress, tell } from './messages.js';
import {
  isAllSaved,
  onStoredElsewhere,
  onUnsavedOvertaken,
  readRecord,
  recallInTab,
  rememberInTab,
  Slot,
  storedNames,
  writeRecord,
} from './storage.js';

const SAVE_DELAY_MILLISECONDS = 200;

/**
 * What a view tells its list.
 * @template {object} Fields
 * @typedef {object} Kind
 * @property {string} name The start of its keys.
 * @property {string} noun What the player would call one entry.
 * @property {Fields} defaults An entry's fields, for readRecord().
 * @property {() => Fields} save Gives the fields of the open entry.
 * @property {() => boolean} holdsWork Whether the open entry has anything of the player's to lose.
 *   One that has not is kept only until the next but one is begun.
 * @property {(fields: Fields, id: string) => void} load Opens an entry, or refuses and changes nothing.
 * @property {(fields: Fields) => string | undefined} describe Gives an entry's line in the list, or
 *   nothing for one that is not to be listed. It refuses whatever `load` would.
 * @property {(fields: Fields) => void} [catchUp] Is given the open entry when another tab saves it
 *   with no change by the player, as a timer does.
 * @property {{name: string, read: (text: string) => Fields}} [single] The one key that release 0.1.0
 *   kept for this view, which is migrated to an entry.
 */

/** `changed` is the time of the player's last change, which also tells tabs whose copy is newer. */
const HEADER = { changed: 0, holdsWork: true };

const DATE_STYLE = /** @type {const} */ ({ dateStyle: 'medium', timeStyle: 'short' });

/** @template {object} Fields */
export class SavedList {
  #kind;
  #card;
  #rows = html('ul', { class: 'saved-list' });
  #id = randomId();
  #changed = 0;
  #isOpen = false;
  /** The timeout of a change that is yet to be saved. */
  #pending = 0;
  /** @type {Map<string, string | undefined>} What `describe` gave, by id and time of change. */
  #lines = new Map();

  /**
   * @param {HTMLElement} card Has a heading, and is hidden while there is nothing to list.
   * @param {Kind<Fields>} kind
   */
  constructor(card, kind) {
    this.#kind = kind;
    this.#card = card;
    card.append(this.#rows);
    onStoredElsewhere((name) => {
      if (!name.startsWith(`${kind.name}.`)) return;
      const stored = name === this.#nameOf(this.#id) && this.#entry(this.#id);
      if (!stored) this.#list();
      else if (stored.changed !== this.#changed) this.sync();
      else this.#slot(this.#id).load(() => kind.catchUp?.(stored));
    });
    onUnsavedOvertaken((name, text) => {
      if (!name.startsWith(`${kind.name}.`)) return;
      const id = randomId();
      if (name === this.#nameOf(this.#id)) this.#setId(id);
      this.#slot(id).save(text);
    });
    addEventListener('pagehide', () => this.sync());
    document.addEventListener('visibilitychange', () => this.sync());
    beforeExport(() => this.sync());
    onImport(kind.name, (text, id) => this.#prepareImport(text, id));
  }

  /** Opens the entry that this tab had before a reload, or else the latest. Gives whether it did. */
  resume() {
    const own = this.#migrate() ?? recallInTab(this.#kind.name);
    const ids = [own, ...this.#entries().map(({ id }) => id)];
    const isResumed = ids.some((id) => id && this.#open(id));
    this.#list();
    return isResumed;
  }

  /**
   * Keeps the open entry in the list, and makes a new one of whatever `begin` puts in the view.
   * @param {() => void} begin Refuses, if at all, before it changes anything.
   * @param {{quietly?: boolean}} [options] Quietly is without a message that offers the way back.
   */
  replace(begin, { quietly = false } = {}) {
    this.sync();
    const left = { id: this.#id, holdsWork: this.#isOpen && this.#kind.holdsWork() };
    this.#whileUnsaved(begin);
    for (const { id, holdsWork } of this.#entries())
      if (!holdsWork && id !== left.id) this.#slot(id).remove();
    this.#setId(randomId());
    this.changed();
    this.sync();
    this.#list();
    if (left.holdsWork && !quietly && isAllSaved())
      tell(`Your other ${this.#kind.noun} is kept.`, { 'Go back': () => this.switchTo(left.id) });
  }

  /** Says that the player has changed the open entry, which is then saved in a moment. */
  changed() {
    this.#pending ||= setTimeout(() => this.sync(), SAVE_DELAY_MILLISECONDS);
  }

  /**
   * Saves the open entry now. If another tab has changed it, this one follows instead; and if both
   * have, they part, and each keeps its own.
   */
  sync() {
    if (!this.#isOpen) return;
    const isChanged = this.#pending !== 0;
    this.#forgetChange();
    const stored = this.#entry(this.#id);
    const fields = this.#kind.save();
    if (stored && stored.changed > this.#changed) {
      if (!isChanged || this.#isSame(stored, fields)) return void this.#open(this.#id);
      this.#setId(randomId());
      this.#list();
    }
    if (isChanged) this.#changed = Math.max(Date.now(), this.#changed + 1);
    const header = { changed: this.#changed, holdsWork: this.#kind.holdsWork() };
    this.#slot(this.#id).save(writeRecord({ ...fields, ...header }));
  }

  /** While the view changes from one entry to another, nothing may be saved under the old id. */
  #whileUnsaved(/** @type {() => void} */ change) {
    const wasOpen = this.#isOpen;
    this.#isOpen = false;
    try {
      change();
    } finally {
      this.#isOpen = wasOpen;
    }
  }

  #forgetChange() {
    clearTimeout(this.#pending);
    this.#pending = 0;
  }

  /**
   * @param {Fields} one
   * @param {Fields} other
   */
  #isSame(one, other) {
    const names = /** @type {(keyof Fields)[]} */ (Object.keys(this.#kind.defaults));
    return names.every((name) => JSON.stringify(one[name]) === JSON.stringify(other[name]));
  }

  #nameOf = (/** @type {string} */ id) => `${this.#kind.name}.${id}`;
  #slot = (/** @type {string} */ id) => new Slot(this.#nameOf(id), `saved ${this.#kind.noun}`);
  #read = (/** @type {string} */ text) => readRecord(text, { ...this.#kind.defaults, ...HEADER });
  #entry = (/** @type {string} */ id) => this.#slot(id).load(this.#read);

  /** The latest first. */
  #entries() {
    return storedNames()
      .map((name) => name.split('.'))
      .filter((parts) => parts.length === 2 && parts[0] === this.#kind.name)
      .flatMap(([, id]) => {
        const entry = this.#entry(id);
        return entry ? [{ ...entry, id }] : [];
      })
      .sort((a, b) => b.changed - a.changed);
  }

  /** @param {string} id */
  #setId(id) {
    this.#id = id;
    this.#isOpen = true;
    rememberInTab(this.#kind.name, id);
  }

  /** @param {string} id */
  #open(id) {
    return this.#slot(id).load((text) => {
      const entry = this.#read(text);
      this.#whileUnsaved(() => this.#kind.load(entry, id));
      this.#forgetChange();
      this.#setId(id);
      this.#changed = entry.changed;
      return true;
    });
  }

  /** That of the open entry. */
  get id() {
    return this.#id;
  }

  /** Opens an entry, if it is still there. */
  switchTo(/** @type {string} */ id) {
    this.sync();
    if (this.#open(id)) this.changed();
    this.#list();
  }

  /** @param {string} id */
  #delete(id) {
    const slot = this.#slot(id);
    const { text = '' } = slot;
    slot.remove();
    this.#list();
    const undo = () => {
      slot.save(text);
      this.#list();
    };
    tell(`The ${this.#kind.noun} is deleted.`, { Undo: undo });
  }

  /** Gives the id of the new entry, if there was anything to migrate. */
  #migrate() {
    if (!this.#kind.single) return undefined;
    const { name, read } = this.#kind.single;
    const single = new Slot(name, `saved ${this.#kind.noun}`);
    const text = single.load((stored) => {
      const fields = read(stored);
      this.#kind.describe(fields);
      return writeRecord({ ...fields, ...HEADER, changed: Date.now() });
    });
    if (!text) return undefined;
    const id = randomId();
    if (this.#slot(id).save(text)) single.remove();
    return id;
  }

  /**
   * An entry is added unless the list has its like.
   * @param {string} text
   * @param {string} id
   */
  #prepareImport(text, id) {
    const entry = this.#read(text);
    const isListed = this.#kind.describe(entry) !== undefined;
    return () => {
      const isKnown = (/** @type {Fields & {id: string, changed: number}} */ own) =>
        this.#isSame(own, entry) || (own.id === id && own.changed === entry.changed);
      if (!isListed || this.#entries().some(isKnown)) return;
      this.#slot(id && this.#slot(id).text === undefined ? id : randomId()).save(text);
      this.#list();
    };
  }

  #list() {
    const hadFocus = this.#rows.contains(document.activeElement);
    const rows = this.#entries().flatMap((entry) => {
      const line = entry.id === this.#id ? undefined : this.#lineOf(entry);
      return line === undefined ? [] : [this.#row(entry, line)];
    });
    this.#rows.replaceChildren(...rows);
    this.#card.hidden = rows.length === 0;
    if (hadFocus) this.#rows.querySelector('button')?.focus({ preventScroll: true });
  }

  /** @param {Fields & {id: string, changed: number}} entry */
  #lineOf(entry) {
    const key = `${entry.id} ${entry.changed}`;
    if (!this.#lines.has(key))
      this.#lines.set(
        key,
        this.#slot(entry.id).load(() => this.#kind.describe(entry)),
      );
    return this.#lines.get(key);
  }

  /**
   * @param {{id: string, changed: number}} entry
   * @param {string} line
   */
  #row({ id, changed }, line) {
    const date = html('small', {}, new Date(changed).toLocaleString([], DATE_STYLE));
    const open = html('button', {}, html('span', {}, line), date);
    const remove = html('button', { class: 'bare', 'aria-label': `Delete ${line}` }, icon('close'));
    onPress(open, () => {
      this.switchTo(id);
      scrollTo({ top: 0 });
      focusOnScreen();
    });
    onPress(remove, () => this.#delete(id));
    return html('li', {}, open, remove);
  }
}
