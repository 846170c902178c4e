// The player's preferences.

import { readRecord, Slot, writeRecord } from './storage.js';

const DEFAULTS = { theme: '', hover: false, numbers: true, columns: true };
const slot = new Slot('settings', 'settings');

export const settings = slot.load((text) => readRecord(text, DEFAULTS)) ?? { ...DEFAULTS };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  slot.save(writeRecord(Object.assign(settings, changes)));
}

/**
 * Ties a checkbox to a setting.
 * @param {HTMLInputElement} checkbox
 * @param {'hover' | 'numbers' | 'columns'} name
 * @param {(on: boolean) => void} [apply] Called now, and at each change.
 */
export function bindSwitch(checkbox, name, apply) {
  checkbox.checked = settings[name];
  apply?.(checkbox.checked);
  checkbox.onchange = () => {
    changeSettings({ [name]: checkbox.checked });
    apply?.(checkbox.checked);
  };
}
