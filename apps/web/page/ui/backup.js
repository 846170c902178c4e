// Exports all the saved data to a file, and imports such a file. Each module says how its values
// are joined to those that are here.

import { Refusal } from '../engine/engine.js';
import { dialog, element, html, input } from './dom.js';
import { attemptAt, onPress, showModal } from './messages.js';
import { onUnsavedOvertaken, readRecord, Slot, storedNames, writeRecord } from './storage.js';

const FORMAT = 'fifteen page data';
const MAX_BYTES = 20e6;

/**
 * Checks a value from a file, or refuses it, and gives the action that joins it to what is here.
 * @typedef {(text: string, id: string) => () => void} Importer
 */

/** @type {Map<string, Importer>} */
const importers = new Map();
/** @type {(() => void)[]} */
const savers = [];

/**
 * Has the values of this name, or of this name and an id, exported and imported.
 * @param {string} name
 * @param {Importer} importer
 */
export function onImport(name, importer) {
  importers.set(name, importer);
}

/** @param {() => void} save Stores any change that is waiting. */
export function beforeExport(save) {
  savers.push(save);
}

onUnsavedOvertaken((name, text) => importers.get(name)?.(text, '')());

function exportAll() {
  for (const save of savers) save();
  const names = storedNames().filter(
    (name) => importers.has(name.split('.')[0]) && !name.includes('.damaged-'),
  );
  const values = Object.fromEntries(names.sort().map((name) => [name, new Slot(name, '').text]));
  const file = new Blob([writeRecord({ format: FORMAT, values })], { type: 'application/json' });
  const download = `fifteen-${new Date().toISOString().slice(0, 10)}.json`;
  html('a', { href: URL.createObjectURL(file), download }).click();
  element('backup-outcome').textContent = `Exported as ${download}.`;
}

/** Every value is checked before any is stored. */
async function importAll(/** @type {File} */ file) {
  if (file.size > MAX_BYTES) throw new Refusal('it is larger than 20 MB');
  const text = await file.text();
  if (!text.includes(FORMAT)) throw new Refusal('it is not an export of this page, in UTF-8');
  const actions = Object.entries(readRecord(text, { values: {} }).values).map(([key, value]) => {
    const [, name = '', id = ''] = /^([\w-]+)(?:\.(\w+))?$/.exec(key) ?? [];
    const importer = importers.get(name);
    if (!importer || typeof value !== 'string')
      throw new Refusal('it has data that this version of the page does not know');
    return importer(value, id);
  });
  for (const action of actions) action();
  element('backup-outcome').textContent = 'Imported, and joined to what was here.';
}

export function startBackup() {
  const chooser = input('backup-file');
  onPress(element('backup-open'), () => {
    element('backup-outcome').textContent = '';
    showModal(dialog('backup'));
  });
  onPress(element('backup-export'), exportAll);
  onPress(element('backup-import'), () => chooser.click());
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = '';
    element('backup-outcome').textContent = '';
    if (file) attemptAt(element('backup-import'), () => importAll(file), 'Nothing was imported.');
  };
}
