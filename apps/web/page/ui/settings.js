// The player's preferences, which all tabs share.

import { onImport } from './backup.js';
import { readRecord, Slot, writeRecord } from './storage.js';

const DEFAULTS = { theme: '', hover: false, numbers: true, columns: true, colours: '' };
const slot = new Slot('settings', 'settings');
/** @type {(() => void)[]} */
const appliers = [];

const read = (/** @type {string} */ text) => readRecord(text, DEFAULTS);
const stored = () => slot.load(read) ?? DEFAULTS;

export const settings = { ...stored() };

function applyStored() {
  Object.assign(settings, stored());
  for (const apply of appliers) apply();
}

slot.watch(applyStored);
onImport('settings', (text) => {
  const imported = read(text);
  return () => changeSettings(imported);
});

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  slot.save(writeRecord({ ...stored(), ...changes }));
  applyStored();
}

/** @param {() => void} apply Called now, and at each change in any tab. */
export function onSettings(apply) {
  appliers.push(apply);
  apply();
}

/**
 * Ties a checkbox to a setting.
 * @param {HTMLInputElement} checkbox
 * @param {'hover' | 'numbers' | 'columns'} name
 * @param {(on: boolean) => void} [apply] Called now, and at each change.
 */
export function bindSwitch(checkbox, name, apply) {
  checkbox.onchange = () => changeSettings({ [name]: checkbox.checked });
  onSettings(() => {
    checkbox.checked = settings[name];
    apply?.(checkbox.checked);
  });
}
