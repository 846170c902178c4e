// Personal bests. They are read afresh each time, as another tab may have added to them.

import { GameSlot } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { onImport } from '../ui/backup.js';
import { element } from '../ui/dom.js';
import { Slot } from '../ui/storage.js';
import { clock, number } from '../ui/words.js';

/** @import { Bests, Game } from '../engine/calls.js' */

const slot = new Slot('bests', 'personal bests');

/** The stored records, which are empty if there are none that can be read. */
const records = () => slot.load((text) => call('records_merge', text, '').records) ?? '';

/** The bests for the goal and level of the game in Play. */
export const bests = () => call('game_bests', GameSlot.PLAY, records());

/**
 * Adds the game in Play to the bests. Gives the names of those that it has beaten, or undefined if
 * it does not count.
 * @param {Game} game
 */
export function addToBests({ moves, pushes, seconds }) {
  const stored = records();
  const old = call('game_bests', GameSlot.PLAY, stored);
  const added = call('game_record', GameSlot.PLAY, stored).records;
  if (added === null) return undefined;
  slot.save(added);
  const isBeaten = {
    moves: moves < old.moves,
    'multi-tile moves': pushes < old.pushes,
    time: Math.round(seconds * 1000) < Math.round(old.seconds * 1000),
  };
  return Object.entries(isBeaten).flatMap(([name, is]) => (is || old.wins === 0 ? [name] : []));
}

/** @param {Bests} bests */
export function showBests({ wins, moves, pushes, seconds }) {
  const best = (/** @type {string} */ figure) => `Best ${wins > 0 ? figure : '–'}`;
  element('best-moves').textContent = best(number(moves));
  element('best-pushes').textContent = best(number(pushes));
  element('best-time').textContent = best(clock(seconds * 1000));
}

/** @param {() => void} onChange Called when another tab, or an import, changes the bests. */
export function watchBests(onChange) {
  slot.watch(onChange);
  onImport('bests', (text) => {
    call('records_merge', text, '');
    return () => {
      slot.save(call('records_merge', records(), text).records);
      onChange();
    };
  });
}
