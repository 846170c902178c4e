// Links that carry a board and moves. A field, once released, keeps its meaning: see docs/web.md.

import { Refusal } from '../engine/engine.js';
import { copy } from './clipboard.js';

const VERSION = '1';
const MAX_LENGTH = 1_000_000;

const FIELDS = /** @type {const} */ ([
  'view',
  'board',
  'goal',
  'moves',
  'method',
  'metric',
  'lesson',
  'heaps',
  'rules',
]);

/** @typedef {Record<typeof FIELDS[number], string>} Link A field that is left out is empty. */

/**
 * @param {string} fragment What follows the "#".
 * @returns {Link}
 */
export function readLink(fragment) {
  if (fragment.length > MAX_LENGTH) throw new Refusal('it is longer than a million characters');
  const given = new URLSearchParams(fragment);
  /** @param {string} name */
  const field = (name) => {
    if (given.getAll(name).length > 1) throw new Refusal(`it gives “${name}” twice`);
    return given.get(name) ?? '';
  };
  if (!field('v')) throw new Refusal('it has no version; a link begins with #v=1');
  if (field('v') !== VERSION) throw new Refusal('it is for another version of this page');
  const link = /** @type {Link} */ (Object.fromEntries(FIELDS.map((name) => [name, field(name)])));
  return { ...link, view: link.view || 'play' };
}

/** Gives the link from its "#" on. One view hands a board to another by following this. */
export function fragmentOf(/** @type {Partial<Link>} */ link) {
  const fields = Object.entries({ v: VERSION, ...link }).filter(([, value]) => value);
  return `#${String(new URLSearchParams(fields)).replace(/%2F|%3A|%2C/g, decodeURIComponent)}`;
}

/** @param {Partial<Link>} link */
export function share(link) {
  const url = location.href.split('#')[0] + fragmentOf(link);
  if (url.length > MAX_LENGTH) throw new Refusal('there are too many moves for a link');
  return copy(url, 'link');
}
