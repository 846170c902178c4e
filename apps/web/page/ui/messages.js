// Telling the player things: on screen, or to a screen reader alone.

import { Cancelled, Refusal } from '../engine/engine.js';
import { element, html, icon } from './dom.js';
import { sentence } from './words.js';

const NEWS_MILLISECONDS = 3000;
const MAX_TOASTS = 6;

/**
 * @param {string} text
 * @param {string} kind
 */
function toast(text, kind) {
  const toasts = element('toasts');
  const close = html('button', { class: 'bare', 'aria-label': 'Dismiss' }, icon('close'));
  const made = html('div', { class: `toast ${kind}` }, html('p', {}, text), close);
  close.onclick = () => made.remove();
  [...toasts.children].find((old) => old.textContent === text)?.remove();
  toasts.append(made);
  if (toasts.children.length > MAX_TOASTS) toasts.firstElementChild?.remove();
  return made;
}

/** Shows good news for a moment. */
export function tell(/** @type {string} */ text) {
  const made = toast(text, 'news');
  setTimeout(() => made.remove(), NEWS_MILLISECONDS);
}

/** Shows a problem until it is dismissed. */
export function warn(/** @type {string} */ text) {
  toast(text, 'problem');
}

/** Tells a screen reader what has happened on the board. */
export function announce(/** @type {string} */ text) {
  element('announcer').textContent = text;
}

/** The sentence for a refusal. Any other error is a bug, and is rethrown. */
export function reasonOf(/** @type {unknown} */ error) {
  if (error instanceof Refusal)
    return sentence(error.message.replace('give the option `puzzle`', 'choose the puzzle'));
  throw error;
}

/**
 * Runs an action. A refusal becomes a message, and a cancelled action ends quietly.
 * @param {() => unknown} action
 * @param {string} [lead] What to say before the reason.
 */
export async function attempt(action, lead = '') {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Cancelled)) warn(`${lead} ${reasonOf(error)}`.trim());
  }
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} action Attempted at each press, unless the control is greyed out.
 */
export function onPress(control, action) {
  control.addEventListener('click', () => {
    if (control.getAttribute('aria-disabled') !== 'true') attempt(action);
  });
}
