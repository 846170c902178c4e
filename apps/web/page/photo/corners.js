// The photograph with a grid over it, whose four corners are moved by pointer or by keys.

import { html, setVariables, svg } from '../ui/dom.js';
import { announce } from '../ui/messages.js';
import { homography, isConvex } from './perspective.js';

/** @import { Place } from '../engine/calls.js' */

const NAMES = ['Top left', 'Top right', 'Bottom right', 'Bottom left'];
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 2;
const SHIFT_KEY_PIXELS = 20;

const clamped = (/** @type {number} */ part) => Math.min(Math.max(part, 0), 1);
const percent = (/** @type {number} */ part) => `${Math.round(part * 100)}%`;

/** @type {(corners: Place[], columns: number, rows: number) => string} */
function gridLines(corners, columns, rows) {
  /** @type {(points: Place[]) => string} */
  const through = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`;
  let d = `${through(corners)}Z`;
  if (!isConvex(corners)) return d;
  const map = homography(corners);
  for (let i = 1; i < columns; i++) d += through([map(i / columns, 0), map(i / columns, 1)]);
  for (let i = 1; i < rows; i++) d += through([map(0, i / rows), map(1, i / rows)]);
  return d;
}

export class CornerMarker {
  #frame;
  #onMove;
  /** @type {Place[]} */
  #corners = [];
  /** A pale line on a dark one shows on any picture. */
  #lines = [svg('path', { class: 'under' }), svg('path')];
  #handles = NAMES.map((name) => html('button', { 'aria-label': `${name} corner` }));
  #drawing = svg(
    'svg',
    { viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    ...this.#lines,
  );

  /**
   * @param {HTMLElement} frame
   * @param {(corners: Place[]) => void} onMove
   */
  constructor(frame, onMove) {
    this.#frame = frame;
    this.#onMove = onMove;
    frame.append(html('canvas'), this.#drawing, ...this.#handles);
    frame.onpointerdown = (event) => event.button === 0 && this.#drag(event);
    this.#handles.forEach((handle, index) => {
      handle.onkeydown = (event) => this.#nudge(event, index);
    });
  }

  /**
   * @param {HTMLCanvasElement} photo
   * @param {{corners: Place[], columns: number, rows: number}} grid
   */
  show(photo, { corners, columns, rows }) {
    if (this.#frame.firstChild !== photo) this.#frame.firstChild?.replaceWith(photo);
    this.#corners = corners;
    setVariables(this.#frame, { shape: photo.width / photo.height });
    for (const line of this.#lines) line.setAttribute('d', gridLines(corners, columns, rows));
    corners.forEach((corner, index) => setVariables(this.#handles[index], corner));
  }

  /**
   * @param {number} index
   * @param {Place} place
   */
  #move(index, { x, y }) {
    const moved = { x: clamped(x), y: clamped(y) };
    this.#onMove(this.#corners.map((corner, i) => (i === index ? moved : corner)));
  }

  /** A handle follows from where it is held. A press anywhere else fetches the nearest corner. */
  #drag(/** @type {PointerEvent} */ start) {
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    const gaps = this.#corners.map(({ x, y }) => ({
      x: left + x * width - start.clientX,
      y: top + y * height - start.clientY,
    }));
    const distances = gaps.map(({ x, y }) => Math.hypot(x, y));
    const index = distances.indexOf(Math.min(...distances));
    const gap = start.target instanceof HTMLButtonElement ? gaps[index] : { x: 0, y: 0 };
    /** @param {PointerEvent} event */
    const follow = ({ pointerId, clientX, clientY }) => {
      if (pointerId !== start.pointerId) return;
      const [x, y] = [clientX + gap.x - left, clientY + gap.y - top];
      this.#move(index, { x: x / width, y: y / height });
    };
    const ended = new AbortController();
    const { signal } = ended;
    addEventListener('pointermove', follow, { signal });
    for (const type of ['pointerup', 'pointercancel'])
      addEventListener(type, () => ended.abort(), { signal });
    start.preventDefault();
    this.#handles[index].focus();
    follow(start);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #nudge(event, index) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { width, height } = this.#frame.getBoundingClientRect();
    const pixels = event.shiftKey ? SHIFT_KEY_PIXELS : KEY_PIXELS;
    const { x, y } = this.#corners[index];
    this.#move(index, { x: x + (arrow[0] * pixels) / width, y: y + (arrow[1] * pixels) / height });
    const moved = this.#corners[index];
    announce(`${percent(moved.x)} across, ${percent(moved.y)} down`);
  }
}
