// The heaps on the table. Pressing a stone takes it and all those after it.

import { html } from '../ui/dom.js';
import { moveFocus } from '../ui/keys.js';
import { counted } from '../ui/words.js';

/** @import { Nim } from '../engine/calls.js' */

export class Heaps {
  #root;
  #onTake;
  /** @type {{stones: HTMLButtonElement[], count: HTMLElement}[]} */
  #rows = [];
  #start = '';

  /**
   * @param {HTMLElement} root
   * @param {(heap: number, stones: number) => void} onTake
   */
  constructor(root, onTake) {
    this.#root = root;
    this.#onTake = onTake;
  }

  /** @param {Nim} game */
  show({ start, heaps, lastHeap, lastTaken }) {
    const hadFocus = this.#root.contains(document.activeElement);
    if (String(start) !== this.#start) this.#layOut(start);
    this.#rows.forEach(({ stones, count }, heap) => {
      const left = heaps[heap];
      count.textContent = String(left);
      stones.forEach((stone, index) => {
        const taking = left - index;
        stone.disabled = taking <= 0;
        stone.value = String(taking);
        stone.tabIndex = taking === 1 ? 0 : -1;
        stone.ariaLabel =
          taking > 0
            ? `Take ${taking} of ${counted(left, 'stone')} from heap ${heap + 1}`
            : 'Taken';
        stone.classList.toggle(
          'just-taken',
          heap === lastHeap && taking <= 0 && -taking < lastTaken,
        );
        stone.classList.remove('marked');
      });
    });
    if (hadFocus) this.#root.focus({ preventScroll: true });
  }

  /** Highlights the stones that a move would take. */
  highlight(/** @type {number} */ heap, /** @type {number} */ taking) {
    const left = this.#rows[heap].stones.filter(({ disabled }) => !disabled);
    for (const stone of left.slice(-taking)) stone.classList.add('marked');
  }

  /** @param {number[]} start */
  #layOut(start) {
    this.#start = String(start);
    this.#rows = start.map((size, heap) => ({
      count: html('b'),
      stones: Array.from({ length: size }, () => {
        const stone = html('button', { class: 'stone' });
        stone.onclick = () => this.#onTake(heap, Number(stone.value));
        return stone;
      }),
    }));
    const rows = this.#rows.map(({ stones, count }, heap) => {
      const row = html('div', { class: 'stones' }, ...stones);
      row.onkeydown = (event) => moveFocus(event, stones, 1);
      return html('div', { class: 'heap' }, html('span', {}, `Heap ${heap + 1}`, count), row);
    });
    this.#root.replaceChildren(...rows);
  }
}
