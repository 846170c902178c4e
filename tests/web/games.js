// Playing games in the tests.

import { native, press, tiles } from './support.js';

const KEYS = { U: 'w', L: 'a', D: 's', R: 'd' };

export const REVERSE = { U: 'D', D: 'U', L: 'R', R: 'L' };

/** Gives LLU for L2U. */
export const spelt = (moves) => moves.replace(/(\D)(\d+)/g, (_, way, count) => way.repeat(count));

export const play = (page, moves) => press(page, ...[...spelt(moves)].map((way) => KEYS[way]));

/** A shortest solution of the 3×3 board in Play, from the native command. */
export async function solution(page) {
  return spelt(JSON.parse(native('solve', '--json', await tiles(page))).moves);
}

/** Deals an easy 3×3 game, and leaves the keys with its board. */
export async function dealEasy(page) {
  await page.selectOption('#play-level', 'Easy');
  await page.selectOption('#play-puzzle', '3x3');
  await page.focus('#play-board');
}

export const unfinished = (page) => page.locator('#play-unfinished li span').allTextContents();
