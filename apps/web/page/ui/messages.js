// Telling the player things: in a toast, a warning, beside a field, or to a screen reader alone.

import { Cancelled, Refusal } from '../engine/engine.js';
import { element, html, icon } from './dom.js';
import { sentence } from './words.js';

const NEWS_MILLISECONDS = 3000;
const OFFER_MILLISECONDS = 10_000;

/**
 * @param {string} kind
 * @param {string} text
 * @param {Record<string, () => unknown>} [offers] Actions, by the label of their button.
 */
function message(kind, text, offers = {}) {
  const close = html('button', { class: 'bare', 'aria-label': 'Dismiss' }, icon('close'));
  const buttons = Object.entries(offers).map(([label, action]) => {
    const offer = html('button', { class: 'bare' }, label);
    onPress(offer, action);
    return offer;
  });
  const made = html('div', { class: kind }, html('p', {}, text), ...buttons, close);
  for (const button of [...buttons, close]) button.addEventListener('click', () => made.remove());
  return made;
}

/**
 * Shows news for a moment. There is only ever one toast.
 * @param {string} text
 * @param {Record<string, () => unknown>} [offers]
 */
export function tell(text, offers) {
  const toast = message('toast', text, offers);
  element('toasts').replaceChildren(toast);
  setTimeout(() => toast.remove(), offers ? OFFER_MILLISECONDS : NEWS_MILLISECONDS);
}

/** Shows why something could not be done, until the player does something else. */
export function complain(/** @type {string} */ text) {
  const toast = message('toast problem', text);
  element('toasts').replaceChildren(toast);
  const dismiss = (/** @type {Event} */ { target }) => {
    if (!toast.contains(/** @type {Node} */ (target))) toast.remove();
  };
  for (const type of ['pointerdown', 'input'])
    addEventListener(type, dismiss, { once: true, capture: true });
}

export function removeToast() {
  element('toasts').replaceChildren();
}

/** Puts what must not be missed above the view, where it covers nothing, until it is dismissed. */
export function warn(/** @type {string} */ text) {
  return element('warnings').appendChild(message('warning', text));
}

/** Tells a screen reader what has happened on the board. */
export function announce(/** @type {string} */ text) {
  element('announcer').textContent = text;
}

/** Opens a dialog, and moves the messages into it meanwhile, since all outside it is inert. */
export function showModal(/** @type {HTMLDialogElement} */ dialog) {
  const regions = [element('toasts'), element('announcer')];
  removeToast();
  dialog.append(...regions);
  dialog.addEventListener(
    'close',
    () => dialog.open || document.querySelector('main')?.append(...regions),
    { once: true },
  );
  dialog.showModal();
}

/** The sentence for a refusal. Any other error is a bug, and is rethrown. */
export function reasonOf(/** @type {unknown} */ error) {
  if (error instanceof Refusal)
    return sentence(error.message.replace('give the option `puzzle`', 'choose the puzzle'));
  throw error;
}

/**
 * @param {() => unknown} action
 * @param {string} lead
 * @param {(text: string) => void} show
 */
async function showRefusal(action, lead, show) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Cancelled)) show(`${lead} ${reasonOf(error)}`.trim());
  }
}

/**
 * Runs an action. A refusal becomes a toast, and a cancelled action ends quietly.
 * @param {() => unknown} action
 * @param {string} [lead] What to say before the reason.
 */
export function attempt(action, lead = '') {
  return showRefusal(action, lead, complain);
}

/**
 * Says what is wrong with a field, on a line below it. With no text, takes that line away.
 * @param {HTMLElement} field
 * @param {string} [text]
 */
export function showProblem(field, text) {
  const id = `${field.id}-problem`;
  document.getElementById(id)?.remove();
  field.ariaInvalid = text ? 'true' : null;
  if (!text) return field.removeAttribute('aria-describedby');
  const line = html('p', { id, class: 'field-problem', role: 'alert' }, text);
  (field.closest('.pair') ?? field.closest('label') ?? field).after(line);
  field.setAttribute('aria-describedby', id);
}

/**
 * Runs an action on what a field holds, as attempt() does, but shows a refusal below the field.
 * @param {HTMLElement} field
 * @param {() => unknown} action
 * @param {string} [lead]
 */
export function attemptAt(field, action, lead = '') {
  showProblem(field);
  return showRefusal(action, lead, (text) => showProblem(field, text));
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
