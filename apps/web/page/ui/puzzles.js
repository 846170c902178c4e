// The menu of puzzles, with a field for any other.

import { call } from '../engine/engine.js';
import { html } from './dom.js';
import { attempt, attemptAt, showProblem } from './messages.js';
import { pretty } from './words.js';

/** @import { Puzzle } from '../engine/calls.js' */

const GRIDS = ['3x3', '4x4', '5x5', '6x6', '8x8', '10x10', '3x2', '4x3'];
const BOXES = ['3x3x2', '3x3x3'];

/** The menu's options, by heading. The named puzzles come from the library. */
function groups() {
  const sized = (/** @type {string} */ name) => ({ name, title: name });
  return {
    Grids: GRIDS.map(sized),
    Boxes: BOXES.map(sized),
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

  /** @param {Pick<Puzzle, 'name' | 'label'>} puzzle */
  show({ name, label }) {
    this.#current.remove();
    if (![...this.#menu.options].some(({ value }) => value === name)) {
      this.#current = new Option(pretty(label), name);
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
