// The player's latest unaided wins, and their averages.

import { Level } from '../engine/constants.js';
import { onImport } from '../ui/backup.js';
import { element, html } from '../ui/dom.js';
import { onPress } from '../ui/messages.js';
import { nameOf } from '../ui/puzzles.js';
import { readFields, readRecord, Slot, writeRecord } from '../ui/storage.js';
import { clock, counted } from '../ui/words.js';
import { addToBests } from './bests.js';

/** @import { Game } from '../engine/calls.js' */

const MOST_KEPT = 1000;
const MOST_LISTED = 12;

/** `deal` is the same in every copy of one game. `beaten` names the personal bests that it set. */
const SOLVE = {
  deal: '',
  date: 0,
  puzzle: '',
  level: 0,
  start: '',
  moves: 0,
  milliseconds: 0,
  beaten: /** @type {string[]} */ ([]),
};
/** @typedef {typeof SOLVE} Solve */

const slot = new Slot('solves', 'list of times');

const read = (/** @type {string} */ text) =>
  readRecord(text, { solves: [] }).solves.map((solve) => readFields(solve, SOLVE));
/** The oldest first. */
const stored = () => slot.load(read) ?? [];

/** @param {Solve[]} solves */
function add(solves) {
  const byDeal = new Map([...solves, ...stored()].map((solve) => [solve.deal, solve]));
  const sorted = [...byDeal.values()].sort((a, b) => a.date - b.date);
  slot.save(writeRecord({ solves: sorted.slice(-MOST_KEPT) }));
}

/**
 * Counts a won game, unless its deal has been won before. Gives the solve that counts for the deal.
 * @param {Game} game
 * @param {string} deal
 */
export function countWin(game, deal) {
  const earlier = stored().find((solve) => solve.deal === deal);
  const beaten = earlier ? undefined : addToBests(game);
  if (!beaten) return earlier;
  const { puzzle, level, start, moves, seconds } = game;
  const setting = { deal, date: Date.now(), puzzle: nameOf(puzzle), level, start: start.text };
  const solve = { ...setting, moves, milliseconds: Math.round(seconds * 1000), beaten };
  add([solve]);
  return solve;
}

/**
 * The mean time of the latest solves, without the fastest and the slowest, as in competitions.
 * @param {Solve[]} solves
 * @param {number} count
 */
function averageOf(solves, count) {
  if (solves.length < count) return '–';
  const times = solves.slice(-count).map(({ milliseconds }) => milliseconds);
  const middle = times.sort((a, b) => a - b).slice(1, -1);
  return clock(middle.reduce((sum, time) => sum + time) / middle.length);
}

/**
 * Shows the times at the game's puzzle and level.
 * @param {Game} game
 * @param {number} wins All those at that puzzle and level, of which only the latest have times.
 * @param {(start: string) => void} retry
 */
export function showSolves({ puzzle, level }, wins, retry) {
  const solves = stored().filter(
    (solve) => solve.puzzle === nameOf(puzzle) && solve.level === level,
  );
  element('best-wins').textContent =
    level === Level.GIVEN
      ? 'Only a newly dealt board counts for bests and averages.'
      : `${wins > 0 ? counted(wins, 'unaided win') : 'No unaided win yet'} at this size and level.`;
  element('play-times').hidden = solves.length === 0;
  element('average-5').textContent = averageOf(solves, 5);
  element('average-12').textContent = averageOf(solves, 12);
  const items = solves.slice(-MOST_LISTED).map(({ start, moves, milliseconds }) => {
    const time = clock(milliseconds);
    const title = `${time}, ${counted(moves, 'move')}: retry this scramble`;
    const button = html('button', { class: 'small', title, 'aria-label': title }, time);
    onPress(button, () => retry(start));
    return html('li', {}, button);
  });
  element('latest-solves').replaceChildren(...items.reverse());
}

/** @param {() => void} onChange Called when another tab, or an import, changes the solves. */
export function watchSolves(onChange) {
  slot.watch(onChange);
  onImport('solves', (text) => {
    const imported = read(text);
    return () => {
      add(imported);
      onChange();
    };
  });
}
