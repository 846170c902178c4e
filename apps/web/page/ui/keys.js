// The keyboard.

import { element } from './dom.js';
import { attempt, onPress } from './messages.js';

/** Fields need the keys, and so does whatever is being read and may have to be scrolled. */
function takesKeys(/** @type {EventTarget | null} */ target) {
  const fields = 'textarea, select, input:not([type=checkbox], [type=file])';
  return target instanceof Element && target.closest(`${fields}, .scrolls, .reading, dialog`);
}

/** Shift counts only together with Control or Command. */
function nameOf(/** @type {KeyboardEvent} */ { key = '', ctrlKey, metaKey, shiftKey }) {
  const held = ctrlKey || metaKey ? `ctrl+${shiftKey ? 'shift+' : ''}` : '';
  return held + key.toLowerCase();
}

export const UNDO_KEYS = ['u', 'ctrl+z'];
export const REDO_KEYS = ['r', 'ctrl+y', 'ctrl+shift+z'];

/**
 * Gives keys an action while `owner` is on screen, unless what has the focus needs them.
 * @param {HTMLElement} owner
 * @param {string[]} keys In lower case, with "ctrl+" or "ctrl+shift+" in front for Control or Command.
 * @param {() => unknown} action
 */
export function onKey(owner, keys, action) {
  addEventListener('keydown', (event) => {
    if (!keys.includes(nameOf(event)) || event.altKey || takesKeys(event.target)) return;
    if (owner.closest('[hidden]')) return;
    event.preventDefault();
    attempt(action);
  });
}

/**
 * Gives each action its button and its keys, as onPress() and onKey() do.
 * @param {HTMLElement} owner
 * @param {[buttonId: string, keys: string[], action: () => unknown][]} commands
 */
export function bindCommands(owner, commands) {
  for (const [id, keys, action] of commands) {
    onPress(element(id), action);
    onKey(owner, keys, action);
  }
}

/**
 * Lets the arrow keys move the focus among items that are laid out in rows.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} items
 * @param {number} rowLength
 */
export function moveFocus(event, items, rowLength) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rowLength, ArrowDown: rowLength }[
    event.key
  ];
  if (step === undefined) return;
  event.preventDefault();
  const here = items.indexOf(/** @type {HTMLElement} */ (event.target));
  items[here < 0 ? 0 : here + step]?.focus();
}
