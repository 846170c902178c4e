// The menu of puzzles, with a field for any other.

import { call } from '../engine/engine.js';
import { html } from './dom.js';
import { attempt, attemptAt, showProblem } from './messages.js';
import { pretty } from './words.js';

/** @import { Puzzle } from '../engine/calls.js' */

const GRIDS = ['3x3', '4x4', '5x5', '6x6', '8x8', '10x10', '3x2', '4x3'];
const WALLED = [
  { name: 'walls:4x4:6', title: '4x4 with a wall' },
  { name: 'walls:4x4:6,11', title: '4x4 with two walls' },
  { name: 'walls:5x5:13', title: '5x5 round a wall' },
];
const BOXES = ['3x3x2', '3x3x3'];

/** The library's `varikon` has numbered blocks. Here that is `varikon:2`, and `varikon` has colours. */
const VARIKON = { name: 'varikon', solved: 'RBB BBB/RRB BRB//RBR BBR/RRR 0' };
const NUMBERED_VARIKON = { name: 'varikon:2', title: 'Varikon box, numbered' };

/** The text of the usual goal of a puzzle, by its name in the menu. */
export const solvedBoard = (/** @type {string} */ name) =>
  name === VARIKON.name ? VARIKON.solved : call('board_solved', name).board.text;

/** Whether the puzzle is a rectangle, perhaps with walls, and not a box or a graph. */
export const isFlat = (/** @type {Puzzle} */ { isGrid, walls }) => isGrid || walls.length > 0;

/** A puzzle's name in the menu. */
export const nameOf = (/** @type {Pick<Puzzle, 'name' | 'blocks'>} */ { name, blocks }) =>
  name === VARIKON.name && blocks.length === 0 ? NUMBERED_VARIKON.name : name;

/** The menu's options, by heading. The named puzzles come from the library. */
function groups() {
  const sized = (/** @type {string} */ name) => ({ name, title: name });
  return {
    Grids: GRIDS.map(sized),
    Walls: WALLED,
    Boxes: [...BOXES.map(sized), NUMBERED_VARIKON],
    'Named puzzles': call('puzzle_list').puzzles,
  };
}

export class PuzzleMenu {
  #menu;
  #field;
  #current = html('option');

  /**
   * @param {HTMLSelectElement} menu
   * @param {HTMLInputElement} field For the name of another puzzle, inside its label.
   * @param {(name: string) => void} onChoice
   */
  constructor(menu, field, onChoice) {
    this.#menu = menu;
    this.#field = field;
    for (const [label, puzzles] of Object.entries(groups())) {
      const options = puzzles.map(({ name, title }) => new Option(pretty(title), name));
      menu.append(html('optgroup', { label }, ...options));
    }
    menu.append(new Option('Another…', ''));
    menu.onchange = () => {
      this.#showField(!menu.value);
      if (menu.value) attempt(() => onChoice(menu.value));
    };
    field.onchange = () =>
      attemptAt(field, () => onChoice(field.value.trim().replace(/\s*[x×]\s*/gi, 'x')));
  }

  /** @param {Pick<Puzzle, 'name' | 'label' | 'blocks'>} puzzle */
  show(puzzle) {
    const name = nameOf(puzzle);
    this.#current.remove();
    if (![...this.#menu.options].some(({ value }) => value === name)) {
      this.#current = new Option(pretty(puzzle.label), name);
      this.#menu.prepend(this.#current);
    }
    if (this.#field === document.activeElement) this.#menu.focus();
    this.#menu.value = name;
    this.#field.value = '';
    this.#showField(false);
  }

  /** @param {boolean} shown */
  #showField(shown) {
    showProblem(this.#field);
    this.#field.closest('label')?.toggleAttribute('hidden', !shown);
  }
}
