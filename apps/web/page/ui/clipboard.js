// The clipboard.

import { tell, warn } from './messages.js';
import { capital } from './words.js';

/**
 * Copies the text or, where that is not allowed, shows it.
 * @param {string} text
 * @param {string} what Such as "link".
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    tell(`${capital(what)} copied.`);
  } catch {
    warn(`This browser would not copy the ${what}: ${text}`).scrollIntoView({ block: 'nearest' });
  }
}
