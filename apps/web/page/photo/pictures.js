// The pictures of Solve mine's boards. Many boards may share one, so each is stored once, under an
// id, for as long as any other stored value has that id in it.

import { randomId } from '../engine/engine.js';
import { beforeExport, onImport } from '../ui/backup.js';
import { readRecord, Slot, storedNames, writeRecord } from '../ui/storage.js';
import { checkedPicture, NO_PICTURE } from './result.js';

/** @import { Picture } from './result.js' */

const NAME = 'board-pictures';

/** @type {Map<string, Picture>} Those that this tab has met, by id, so that it can put one back. */
const known = new Map();

const slotOf = (/** @type {string} */ id) => new Slot(`${NAME}.${id}`, 'picture in Solve mine');
const read = (/** @type {string} */ text) => checkedPicture(readRecord(text, NO_PICTURE));

/** @param {string} id */
export function pictureOf(id) {
  const picture = known.get(id) ?? (id ? slotOf(id).load(read) : undefined);
  if (picture) known.set(id, picture);
  return picture;
}

/** Gives an id for the picture. It is stored by tidyPictures(), once something refers to it. */
export function addPicture(/** @type {Picture} */ picture) {
  const same = [...known].find(([, other]) => JSON.stringify(other) === JSON.stringify(picture));
  const id = same?.[0] ?? `p${randomId()}`;
  known.set(id, picture);
  return id;
}

/** Removes each picture that nothing refers to, and stores any that is wanted, as after an Undo. */
export function tidyPictures() {
  const names = storedNames().map((name) => name.split('.'));
  const stored = names
    .filter(([name, id, more]) => name === NAME && id && !more)
    .map(([, id]) => id);
  const ids = new Set([...stored, ...known.keys()]);
  if (ids.size === 0) return;
  const others = names.filter(([name]) => name !== NAME);
  const texts = others.map((name) => new Slot(name.join('.'), '').text ?? '');
  for (const id of ids) {
    const isWanted = texts.some((text) => text.includes(`"${id}"`));
    if (isWanted === stored.includes(id)) continue;
    const picture = pictureOf(id);
    if (!isWanted) slotOf(id).remove();
    else if (picture) slotOf(id).save(writeRecord(picture));
  }
}

/** Call this after the list that refers to pictures is made, so that it is saved before a tidying. */
export function startPictureStore() {
  onImport(NAME, (text, id) => {
    read(text);
    return () => id && slotOf(id).text === undefined && slotOf(id).save(text);
  });
  beforeExport(tidyPictures);
  addEventListener('pagehide', tidyPictures);
  document.addEventListener('visibilitychange', tidyPictures);
  tidyPictures();
}
