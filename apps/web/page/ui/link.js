// Links that carry a board and moves. Their format must never change: see docs/web.md.

import { Refusal } from '../engine/engine.js';
import { tell, warn } from './messages.js';

const VERSION = '1';
const MAX_LENGTH = 1_000_000;

/**
 * @typedef {object} Link A field that the link leaves out is empty.
 * @property {string} view
 * @property {string} board
 * @property {string} goal
 * @property {string} moves
 * @property {string} heaps
 * @property {string} rules
 */

/**
 * @param {string} fragment What follows the "#".
 * @returns {Link}
 */
export function readLink(fragment) {
  if (fragment.length > MAX_LENGTH) throw new Refusal('it is longer than a million characters');
  const fields = new URLSearchParams(fragment);
  /** @param {string} name */
  const field = (name) => {
    if (fields.getAll(name).length > 1) throw new Refusal(`it gives “${name}” twice`);
    return fields.get(name) ?? '';
  };
  if (!field('v')) throw new Refusal('it has no version; a link begins with #v=1');
  if (field('v') !== VERSION) throw new Refusal('it is for another version of this page');
  return {
    view: field('view') || 'play',
    board: field('board'),
    goal: field('goal'),
    moves: field('moves'),
    heaps: field('heaps'),
    rules: field('rules'),
  };
}

/** @param {Partial<Link>} link */
function writeLink(link) {
  const fields = Object.entries({ v: VERSION, ...link }).filter(([, value]) => value);
  const fragment = String(new URLSearchParams(fields));
  return `${location.href.split('#')[0]}#${fragment.replace(/%2F|%3A|%2C/g, decodeURIComponent)}`;
}

/** Copies the link or, where that is not allowed, shows it. */
export async function share(/** @type {Partial<Link>} */ link) {
  const url = writeLink(link);
  if (url.length > MAX_LENGTH) throw new Refusal('there are too many moves for a link');
  try {
    await navigator.clipboard.writeText(url);
    tell('Link copied.');
  } catch {
    warn(`This browser would not copy the link, so here it is: ${url}`);
  }
}
