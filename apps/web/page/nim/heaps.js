// The heaps on the table. A stone stands for a move: taking it and all those after it. That move is
// shown before it is made: under the mouse, at the keyboard's focus, or after a first tap.

import { element, enable, html } from '../ui/dom.js';
import { counted } from '../ui/words.js';

/** @import { Nim } from '../engine/calls.js' */
/** @typedef {{heap: number, stones: number}} Move */

/** With a larger heap, the stones are smaller than a fingertip, so that more can be seen. */
const MOST_STONES_UNCROWDED = 28;

const ADVICE = matchMedia('(hover: none)').matches
  ? 'Tap a stone to choose it and all after it.'
  : 'Click a stone to take it and all after it.';

export class Heaps {
  #table = element('nim-table');
  #root = element('nim-heaps');
  #take = element('nim-take');
  #onTake;
  /** @type {{stones: HTMLButtonElement[], count: HTMLElement}[]} */
  #rows = [];
  /** @type {Pick<Nim, 'start' | 'heaps'>} */
  #game = { start: [], heaps: [] };
  #isPlayable = false;
  /** @type {Move | undefined} The move that waits for a second tap, or for the Take button. */
  #chosen;
  /** Whether the coming click is a finger's or a pen's, which could not hover first. */
  #isTap = false;
  /** The heap that last had the focus. */
  #focused = 0;

  /** @param {(heap: number, stones: number) => void} onTake */
  constructor(onTake) {
    this.#onTake = onTake;
    this.#take.onclick = () => this.#chosen && onTake(this.#chosen.heap, this.#chosen.stones);
    this.#root.onpointerdown = ({ pointerType }) => (this.#isTap = pointerType !== 'mouse');
    this.#root.onpointercancel = () => (this.#isTap = false);
  }

  /** @param {Nim} game */
  show(game) {
    const hadFocus = this.#table.contains(document.activeElement);
    if (String(game.start) !== String(this.#game.start)) this.#layOut(game.start);
    this.#game = game;
    this.#isPlayable = !game.over && !game.computerToMove;
    this.#rows.forEach((_, heap) => this.#showHeap(game, heap));
    this.choose(undefined);
    if (hadFocus) this.#focusNear(this.#focused);
  }

  /** Shows a move, and offers to make it. */
  choose(/** @type {Move | undefined} */ move) {
    this.#chosen = move;
    this.#preview(move);
  }

  /**
   * @param {Nim} game
   * @param {number} heap
   */
  #showHeap({ heaps, lastHeap, lastTaken }, heap) {
    const { stones, count } = this.#rows[heap];
    const left = heaps[heap];
    count.textContent = String(left);
    stones.forEach((stone, index) => {
      const taking = left - index;
      stone.disabled = taking <= 0;
      enable(stone, this.#isPlayable && taking > 0);
      stone.tabIndex = taking === 1 ? 0 : -1;
      stone.ariaLabel =
        taking > 0 ? `Take ${taking} of ${counted(left, 'stone')} from heap ${heap + 1}` : 'Taken';
      stone.classList.toggle('just-taken', heap === lastHeap && taking <= 0 && -taking < lastTaken);
    });
  }

  /** Marks the stones that a move would take, and says so. */
  #preview(/** @type {Move | undefined} */ move) {
    for (const stone of this.#root.querySelectorAll('.marked')) stone.classList.remove('marked');
    this.#take.hidden = !move || move !== this.#chosen;
    const offer = element('nim-offer');
    if (!move || !this.#isPlayable) return offer.replaceChildren(this.#isPlayable ? ADVICE : '');
    const { heap, stones } = move;
    const left = this.#game.heaps[heap];
    for (const stone of this.#rows[heap].stones.slice(left - stones, left))
      stone.classList.add('marked');
    offer.textContent = `Take ${stones} from heap ${heap + 1}, leaving ${left - stones}.`;
    this.#take.textContent = `Take ${stones}`;
  }

  /** Focuses the last stone of this heap, or of the next that has any. With none left, the table. */
  #focusNear(/** @type {number} */ first, step = 1) {
    const { heaps } = this.#game;
    const heap = heaps
      .map((_, i) => (((first + i * step) % heaps.length) + heaps.length) % heaps.length)
      .find((each) => heaps[each] > 0);
    const stone = heap === undefined ? undefined : this.#rows[heap].stones[heaps[heap] - 1];
    (stone ?? this.#table).focus({ preventScroll: !this.#table.querySelector(':focus-visible') });
    // A stone that had the focus already is not told again.
    if (heap !== undefined && stone?.matches(':focus-visible')) this.#preview({ heap, stones: 1 });
  }

  /** @param {Move} move */
  #press(move) {
    const isChosen = move.heap === this.#chosen?.heap && move.stones === this.#chosen.stones;
    const isFirstTap = this.#isTap && !isChosen;
    this.#isTap = false;
    this.#focused = move.heap;
    if (!this.#isPlayable) return;
    if (isFirstTap) this.choose(move);
    else this.#onTake(move.heap, move.stones);
  }

  /**
   * Left and right go along a heap, and up and down from one to another.
   * @param {KeyboardEvent} event
   * @param {number} heap
   * @param {number} index
   */
  #moveFocus(event, heap, index) {
    const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const across = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (along) this.#rows[heap].stones[index + along]?.focus();
    if (across) this.#focusNear(heap + across, across);
    if (along || across) event.preventDefault();
  }

  /**
   * @param {number} heap
   * @param {number} index
   */
  #makeStone(heap, index) {
    const stone = html('button', { class: 'stone' });
    const move = () => ({ heap, stones: this.#game.heaps[heap] - index });
    stone.onclick = () => this.#press(move());
    stone.onkeydown = (event) => this.#moveFocus(event, heap, index);
    stone.onpointermove = ({ pointerType }) => {
      if (pointerType === 'mouse' && !stone.disabled) this.#preview(move());
    };
    stone.onfocus = () => {
      this.#focused = heap;
      if (stone.matches(':focus-visible')) this.#preview(move());
    };
    stone.onpointerleave = stone.onblur = () => this.#preview(this.#chosen);
    return stone;
  }

  /** @param {number[]} start */
  #layOut(start) {
    const rows = start.map((size, heap) => ({
      count: html('b'),
      stones: Array.from({ length: size }, (_, index) => this.#makeStone(heap, index)),
    }));
    this.#root.replaceChildren(
      ...rows.map(({ stones, count }, heap) =>
        html(
          'div',
          { class: 'heap' },
          html('span', {}, `Heap ${heap + 1}`, count),
          html('div', { class: 'stones' }, ...stones),
        ),
      ),
    );
    this.#root.classList.toggle('crowded', Math.max(...start) > MOST_STONES_UNCROWDED);
    this.#rows = rows;
  }
}
