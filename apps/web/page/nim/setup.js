// The menus and the Heaps field. The menus always show the game that is being played.

import { onImport } from '../ui/backup.js';
import { input, select } from '../ui/dom.js';
import { attemptAt } from '../ui/messages.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';

/** @import { Nim } from '../engine/calls.js' */

const read = (/** @type {string} */ text) => readRecord(text, { heaps: '' }).heaps;

export class Setup {
  #field = input('nim-start');
  #rules = select('nim-rules');
  #opponent = select('nim-opponent');
  #first = select('nim-first');
  #slot = new Slot('nim-heaps', 'heaps for Nim');
  #onHeaps;

  /**
   * @param {(heaps: string) => void} onHeaps Begins a game, or refuses the heaps.
   * @param {() => void} onChoice Begins the game again. It does not read the field, so a mistake
   *   there cannot keep a menu's choice from coming into force.
   */
  constructor(onHeaps, onChoice) {
    this.#onHeaps = onHeaps;
    for (const menu of [this.#rules, this.#opponent, this.#first]) menu.onchange = onChoice;
    this.#field.value = this.#slot.load(read) ?? '';
    this.#field.oninput = () => this.#save();
    this.#field.onchange = () => this.submit();
    onImport('nim-heaps', (text) => {
      const heaps = read(text);
      return () => {
        this.#field.value ||= heaps;
        this.#save();
      };
    });
  }

  get choices() {
    return {
      misere: this.#rules.value === 'misere',
      opponent: Number(this.#opponent.value),
      opponentStarts: this.#first.value === 'opponent',
    };
  }

  /** @param {Nim} game */
  show({ misere, opponent, opponentStarts }) {
    this.#rules.value = misere ? 'misere' : 'normal';
    this.#opponent.value = String(opponent);
    this.#first.value = opponentStarts ? 'opponent' : 'player';
  }

  /** Begins a game with the heaps in the field, or says below it what is wrong with them. */
  async submit() {
    await attemptAt(this.#field, () => this.#onHeaps(this.#field.value.trim()));
    document.getElementById('nim-start-problem')?.scrollIntoView({ block: 'nearest' });
  }

  #save() {
    this.#slot.save(writeRecord({ heaps: this.#field.value }));
  }
}
