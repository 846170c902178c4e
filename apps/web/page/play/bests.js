// Personal bests.

import { GameSlot, Level } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { element } from '../ui/dom.js';
import { Slot } from '../ui/storage.js';
import { clock, counted, number } from '../ui/words.js';

/** @import { Game } from '../engine/calls.js' */

const slot = new Slot('bests', 'personal bests');

/**
 * Records the game if it counts, shows the bests for its kind, and says whether it holds one. The
 * records are read afresh, as another tab may have added to them.
 * @param {Game} game
 */
export function showBests(game) {
  const record = (/** @type {string} */ records) => call('game_record', GameSlot.PLAY, records);
  const { updated, wins, moves, pushes, seconds } = slot.load(record) ?? record('');
  if (updated !== null) slot.save(updated);

  const best = (/** @type {string} */ figure) => `Best ${wins > 0 ? figure : '–'}`;
  element('best-moves').textContent = best(number(moves));
  element('best-pushes').textContent = best(number(pushes));
  element('best-time').textContent = best(clock(seconds * 1000));
  element('best-wins').textContent =
    game.level === Level.GIVEN
      ? 'This board was not dealt, so it sets no bests.'
      : `${wins > 0 ? counted(wins, 'unaided win') : 'No unaided win yet'} at this size and level.`;
  const holdsBest = moves === game.moves || pushes === game.pushes || game.seconds < seconds + 0.01;
  return updated !== null && holdsBest;
}
