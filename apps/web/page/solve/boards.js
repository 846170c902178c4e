// The board that is open in Solve mine, and the list of earlier ones. Every change to a board comes
// through here, where it is settled whether it may replace what was there.

import { Refusal } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { SavedList } from '../ui/saved-list.js';
import { readRecord } from '../ui/storage.js';
import { abridged, number, pretty } from '../ui/words.js';
import { withPictureVerdict } from './picture.js';
import { problemOf, read } from './reading.js';
import { fromStorage, NO_SOLUTION, Route } from './solution.js';

/** @import { Reading, Texts } from './reading.js' */

/** The letters of a longer solution would crowd everything else out of the browser's storage. */
export const MOST_LETTERS_SAVED = 500_000;
/** A text that is shorter than any board can be typed again. */
const SHORTEST_BOARD = 7;

const EMPTY = {
  board: '',
  goal: '',
  puzzle: '',
  /** What the next search will use. */
  method: 'auto',
  metric: 'stm',
  solution: NO_SOLUTION,
  /** How many of its single-tile moves have been played. */
  place: 0,
  /** Whether the player has typed or arranged any of it. */
  isOwn: true,
  /** The id of the picture on its tiles, if it came from a photograph. */
  picture: '',
};

/** @typedef {typeof EMPTY} Entry */

export const EXAMPLE = {
  ...EMPTY,
  board: '5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12',
  isOwn: false,
};

/**
 * Whether more than half of either text is gone.
 * @param {Texts} before
 * @param {Texts} after
 */
function isTypedOver(before, after) {
  return /** @type {const} */ (['board', 'goal']).some((field) => {
    const [old, now] = [before[field], after[field]];
    let [head, tail] = [0, 0];
    while (head < old.length && old[head] === now[head]) head++;
    while (head + tail < old.length && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    return old.length >= SHORTEST_BOARD && head + tail < old.length / 2;
  });
}

/** Refuses an entry whose solution does not fit its board. */
function routeOf(/** @type {Entry} */ entry) {
  const solution = fromStorage(entry.solution);
  if (!solution.method) return undefined;
  const route = new Route(problemOf(entry), solution);
  if (!Number.isInteger(entry.place) || entry.place < 0 || entry.place > route.length)
    throw new Refusal('the data is damaged');
  return route;
}

/** @param {Entry} entry */
function describe(entry) {
  const route = routeOf(entry);
  if (!route && !entry.isOwn && entry.board === EXAMPLE.board) return undefined;
  if (!entry.board.trim() && !entry.goal.trim()) return undefined;
  const { problem } = read(entry);
  const progress =
    route && `${number(route.stepAt(entry.place))} of ${number(route.steps)} moves played`;
  const text = abridged(problem?.board.text ?? entry.board, 80);
  return [
    problem ? pretty(problem.puzzle.label) : 'Unfinished',
    entry.picture && 'Picture',
    progress,
    text,
  ]
    .filter(Boolean)
    .join(' · ');
}

export class Boards {
  /** @type {Entry} */
  entry = EXAMPLE;
  /** @type {Reading} */
  reading = read(EXAMPLE);
  /** @type {Route | undefined} */
  route;

  #list;
  #onChange;
  /** Only a draft is edited in place: an entry that an edit in this tab began, and has no solution. */
  #isDraft = false;
  /** @type {Entry | undefined} The draft as it was when it could last be read. */
  #lastRead;
  /** @type {Entry[]} */
  #undos = [];
  /** @type {Entry[]} */
  #redos = [];

  /**
   * @param {HTMLElement} card
   * @param {() => void} onChange
   */
  constructor(card, onChange) {
    this.#onChange = onChange;
    this.#list = new SavedList(card, {
      name: 'boards',
      noun: 'board',
      defaults: EMPTY,
      save: () =>
        this.entry.solution.moves.length > MOST_LETTERS_SAVED
          ? { ...this.entry, solution: NO_SOLUTION, place: 0 }
          : this.entry,
      holdsWork: () => this.entry.isOwn || this.route !== undefined,
      load: (entry) => this.#open(entry),
      describe,
      single: { name: 'mine', read: (text) => readRecord(text, EMPTY) },
    });
  }

  /** The entry's texts, with any goal that was pasted into the board's field moved to its own. */
  get texts() {
    const { board, goal, puzzle } = this.entry;
    const { problem } = this.reading;
    if (goal.trim() || !problem) return { board, goal, puzzle };
    return { board, goal: boardAndGoalText(problem.board, problem.goal).goal, puzzle };
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  get canRedo() {
    return this.#redos.length > 0;
  }

  resume() {
    if (!this.#list.resume()) this.enter(EXAMPLE);
  }

  /**
   * Opens a new board, and keeps the one that was open in the list.
   * @param {Partial<Entry>} fields
   */
  enter(fields) {
    const { method, metric } = this.entry;
    this.#list.replace(() => this.#open({ ...EMPTY, method, metric, ...fields }));
  }

  /**
   * Changes the board or the goal, so that it can be undone.
   * @param {Partial<Texts>} texts
   * @param {{asNew?: boolean}} [options] As new is in an entry of its own, even if this is a draft.
   */
  edit(texts, { asNew = false } = {}) {
    if (this.reading.problem || !this.canUndo) this.#undos.push(this.entry);
    this.#redos = [];
    this.#become({ ...this.entry, ...texts, solution: NO_SOLUTION, place: 0, isOwn: true }, asNew);
  }

  /** An edit in a field. Typing over a board, at once or by degrees, leaves that board in the list. */
  type(/** @type {Partial<Texts>} */ texts) {
    const typed = { ...this.entry, ...texts };
    const left = [this.entry, this.#lastRead].find((entry) => entry && isTypedOver(entry, typed));
    if (left && left !== this.entry) {
      this.entry = left;
      this.#list.changed();
    }
    this.edit(typed, { asNew: left !== undefined });
  }

  undo() {
    this.#restore(this.#undos, this.#redos);
  }

  redo() {
    this.#restore(this.#redos, this.#undos);
  }

  /**
   * Gives the board a solution. Any that it had stays in the list, with the place in it.
   * @param {Entry['solution']} solution
   */
  solve(solution) {
    if (this.route) this.enter({ ...this.entry, solution, place: 0 });
    else this.extend(solution);
  }

  /** @param {Entry['solution']} solution Begins with the moves that the entry has, if any. */
  extend(solution) {
    this.#show({ ...this.entry, solution });
    this.#isDraft = false;
    this.#lastRead = undefined;
    this.#list.changed();
  }

  /** @param {Partial<Pick<Entry, 'method' | 'metric' | 'place'>>} fields */
  note(fields) {
    this.entry = { ...this.entry, ...fields };
    this.#list.changed();
  }

  /**
   * @param {Entry[]} from
   * @param {Entry[]} to
   */
  #restore(from, to) {
    const entry = from.pop();
    if (!entry) return;
    to.push(this.entry);
    this.#become(entry, false);
  }

  /**
   * @param {Entry} entry
   * @param {boolean} asNew
   */
  #become(entry, asNew) {
    if (asNew || !this.#isDraft) {
      this.#lastRead = undefined;
      this.#list.replace(() => this.#show(entry), { quietly: !this.route });
    } else {
      this.#show(entry);
      this.#list.changed();
    }
    this.#isDraft = !this.route;
    // What is left of a board that is being erased may be a smaller one.
    const { board = '' } = this.#lastRead ?? {};
    const isRemnant = board !== entry.board && board.includes(entry.board);
    if (this.#isDraft && this.reading.problem && !isRemnant) this.#lastRead = entry;
  }

  /** @param {Entry} entry */
  #open(entry) {
    const route = routeOf(entry);
    this.#isDraft = false;
    this.#lastRead = undefined;
    this.#undos = [];
    this.#redos = [];
    this.#show(entry, route);
  }

  /** @param {Entry} entry */
  #show(entry, route = routeOf(entry)) {
    this.entry = entry;
    this.route = route;
    this.reading = route ? { problem: route.problem } : withPictureVerdict(entry, read(entry));
    this.#onChange();
  }
}
