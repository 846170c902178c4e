// The board that is open in Solve mine, and the list of earlier ones. Every change to a board comes
// through here, where it is settled whether it may replace what was there.

import { Refusal } from '../engine/engine.js';
import { boardAndGoalText } from '../engine/goals.js';
import { SavedList } from '../ui/saved-list.js';
import { readRecord } from '../ui/storage.js';
import { abridged, number, pretty } from '../ui/words.js';
import { withPictureVerdict } from './picture.js';
import { problemOf, read } from './reading.js';
import { fromStorage, NO_SOLUTION, Solution } from './solution.js';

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
  played: 0,
  /** Whether the player has typed or arranged any of it. */
  isOwn: true,
  /** The id of the picture on its tiles, if it came from a photograph. */
  picture: '',
};

/** @typedef {typeof EMPTY} Entry */

/**
 * What an undo or a redo goes to.
 * @typedef {object} Step
 * @property {Entry} entry
 * @property {boolean} isTyped
 * @property {string} [id] Its id in the list, if the change left it there.
 */

export const EXAMPLE = {
  ...EMPTY,
  board: '5 1 7 3\n9 2 11 4\n13 6 15 8\n0 10 14 12',
  isOwn: false,
};

/**
 * Whether more than one character of either text is gone. Two may be two cells, as in "123456780".
 * @param {Texts} before
 * @param {Texts} after
 */
function isTypedOver(before, after) {
  return /** @type {const} */ (['board', 'goal']).some((field) => {
    const [old, now] = [before[field], after[field]];
    let [head, tail] = [0, 0];
    while (head < old.length && old[head] === now[head]) head++;
    while (
      head + tail < Math.min(old.length, now.length) &&
      old.at(-1 - tail) === now.at(-1 - tail)
    )
      tail++;
    return old.length >= SHORTEST_BOARD && old.length - head - tail > 1;
  });
}

/** Refuses an entry whose solution does not fit its board. */
function solutionOf(/** @type {Entry} */ entry) {
  const saved = fromStorage(entry.solution);
  if (!saved.method) return undefined;
  const solution = new Solution(problemOf(entry), saved);
  if (!Number.isInteger(entry.played) || entry.played < 0 || entry.played > solution.length)
    throw new Refusal('the data is damaged');
  return solution;
}

/** @param {Entry} entry */
function describe(entry) {
  const solution = solutionOf(entry);
  if (!solution && !entry.isOwn && entry.board === EXAMPLE.board) return undefined;
  if (!entry.board.trim() && !entry.goal.trim()) return undefined;
  const { problem } = read(entry);
  const progress =
    solution &&
    `${number(solution.stepAt(entry.played))} of ${number(solution.steps)} moves played`;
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
  /** @type {Solution | undefined} */
  solution;

  #list;
  #onChange;
  /** An edit may overwrite only an entry that an edit in this tab began, and that has no solution. */
  #isEditable = false;
  /** @type {Entry | undefined} Such an entry as it was when it could last be read. */
  #lastRead;
  /** @type {Step[]} */
  #undos = [];
  /** @type {Step[]} */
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
          ? { ...this.entry, solution: NO_SOLUTION, played: 0 }
          : this.entry,
      holdsWork: () => this.entry.isOwn || this.entry.solution.method !== '',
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
   * @param {Partial<Texts & {picture: string}>} fields
   * @param {{asNew?: boolean, isTyped?: boolean}} [options] As new is in an entry of its own.
   */
  edit(fields, { asNew = false, isTyped = false } = {}) {
    const wasRead = this.reading.problem !== undefined;
    const entry = { ...this.entry, ...fields, solution: NO_SOLUTION, played: 0, isOwn: true };
    this.#redos = [];
    // Unreadable text is no step of its own, unless it goes into the list.
    const isStep = wasRead || asNew || !this.#isEditable || !this.canUndo;
    if (isStep) this.#undos.push(this.#stepBack(asNew, isTyped));
    this.#become(entry, asNew);
  }

  /**
   * An edit in a field. Typing over a board, at once or by degrees, leaves that board in the list.
   * So does any typing in a board with a picture, since the text may now be of other tiles.
   * @param {Partial<Texts>} texts
   */
  type(texts) {
    const picture = 'board' in texts ? '' : this.entry.picture;
    const typed = { ...this.entry, ...texts, picture };
    const left = [this.entry, this.#lastRead].find((entry) => entry && isTypedOver(entry, typed));
    if (left && left !== this.entry) {
      if (this.#undos.at(-1)?.entry === left) this.#undos.pop();
      this.entry = left;
      this.#list.changed();
    }
    this.edit(typed, {
      asNew: left !== undefined || picture !== this.entry.picture,
      isTyped: true,
    });
  }

  undo() {
    this.#restore(this.#undos, this.#redos);
  }

  redo() {
    this.#restore(this.#redos, this.#undos);
  }

  /**
   * Saves a solution in the open entry, without disturbing what is on the screen.
   * @param {Entry['solution']} solution Begins with any moves that have been played.
   */
  keepSolution(solution) {
    this.entry = { ...this.entry, solution };
    this.#isEditable = false;
    this.#lastRead = undefined;
    this.#list.changed();
  }

  showSolution() {
    this.#show(this.entry);
  }

  /** @param {Partial<Pick<Entry, 'method' | 'metric' | 'played'>>} fields */
  note(fields) {
    this.entry = { ...this.entry, ...fields };
    this.#list.changed();
  }

  /** @type {(asNew: boolean, isTyped: boolean) => Step} For a change that is about to be made. */
  #stepBack(asNew, isTyped) {
    const isLeft = asNew || !this.#isEditable;
    return { entry: this.entry, isTyped, id: isLeft ? this.#list.id : undefined };
  }

  /**
   * A change that began a new entry is undone by going back to the old one, so that both remain.
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #restore(from, to) {
    const step = from.pop();
    if (!step) return;
    const { entry, isTyped, id } = step;
    const asNew = id !== undefined || (isTyped && isTypedOver(this.entry, entry));
    to.push(this.#stepBack(asNew, isTyped));
    if (id !== undefined) {
      const history = [this.#undos, this.#redos];
      this.#list.switchTo(id);
      [this.#undos, this.#redos] = history;
      // It may have been deleted since, or changed in another tab.
      const isFound = this.entry.board === entry.board && this.entry.goal === entry.goal;
      if (this.#list.id === id && isFound) return this.#onChange();
    }
    this.#become(entry, asNew);
  }

  /**
   * @param {Entry} entry
   * @param {boolean} asNew
   */
  #become(entry, asNew) {
    if (asNew || !this.#isEditable) {
      this.#lastRead = undefined;
      this.#list.replace(() => this.#show(entry), { quietly: !this.entry.solution.method });
    } else {
      this.#show(entry);
      this.#list.changed();
    }
    this.#isEditable = !this.solution;
    if (this.#isEditable && this.reading.problem) this.#lastRead = entry;
  }

  /** @param {Entry} entry */
  #open(entry) {
    const solution = solutionOf(entry);
    this.#isEditable = false;
    this.#lastRead = undefined;
    this.#undos = [];
    this.#redos = [];
    this.#show(entry, solution);
  }

  /** @param {Entry} entry */
  #show(entry, solution = solutionOf(entry)) {
    this.entry = entry;
    this.solution = solution;
    this.reading = solution
      ? { problem: solution.problem }
      : withPictureVerdict(entry, read(entry));
    this.#onChange();
  }
}
