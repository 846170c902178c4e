// What the reader is studying: a lesson, its example, and a board of their own. All of it is saved.

import { call, Refusal } from '../engine/engine.js';
import { onImport } from '../ui/backup.js';
import { element, select } from '../ui/dom.js';
import { SavedList } from '../ui/saved-list.js';
import { readRecord, Slot, writeRecord } from '../ui/storage.js';
import { abridged } from '../ui/words.js';
import { LESSONS } from './lessons.js';
import { sceneOf } from './scene.js';

/** `example` is the lesson's board as it has been played, or empty if it has not. */
const PLACE = { lesson: 'cycles', graph: 'petersen', example: '', showsOwn: false };
/** `start` is the board as it was brought. */
const OWN = { start: '', board: '', goal: '' };

/** @param {string} text */
function readPlace(text) {
  const place = readRecord(text, PLACE);
  const isGraph = [...select('learn-graph').options].some(({ value }) => value === place.graph);
  if (!Object.hasOwn(LESSONS, place.lesson) || !isGraph) throw new Refusal('the data is damaged');
  if (place.example) sceneOf({ board: place.example, goal: '' });
  return place;
}

/** Refuses what no lesson could show. */
function checkOwn(/** @type {typeof OWN} */ { start, board, goal }) {
  for (const each of [start, board]) sceneOf({ board: each, goal });
  return { start, board, goal };
}

export class Study {
  #slot = new Slot('lesson', 'place in Learn');
  #place = { ...PLACE };
  /** @type {typeof OWN | undefined} */
  #own;
  /** @type {(() => void) | undefined} Is set once what was saved has been read. */
  #onChange;
  #list = new SavedList(element('learn-boards'), {
    name: 'learn-boards',
    noun: 'board',
    defaults: OWN,
    save: () => this.#own ?? OWN,
    holdsWork: () => true,
    load: (own) => this.#load(checkOwn(own)),
    describe: (own) => abridged(checkOwn(own).start, 80),
  });

  /** @param {() => void} onChange Is called after each later change. */
  constructor(onChange) {
    this.#list.resume();
    this.#place = this.#slot.load(readPlace) ?? this.#place;
    this.#onChange = onChange;
    onImport('lesson', (text) => {
      const place = readPlace(text);
      return () => {
        if (!this.#own) this.#list.resume();
        this.#change(place);
      };
    });
  }

  get lesson() {
    return this.#place.lesson;
  }

  get graph() {
    return this.#place.graph;
  }

  get hasOwn() {
    return this.#own !== undefined;
  }

  get showsOwn() {
    return this.#shownOwn !== undefined;
  }

  /** The board that is being shown, and its goal. An example has the usual one. */
  get position() {
    const { lesson, graph, example } = this.#place;
    if (this.#shownOwn) return this.#shownOwn;
    const board = example || (LESSONS[lesson].example ?? call('board_solved', graph).board.text);
    return { board, goal: '' };
  }

  get #shownOwn() {
    return this.#place.showsOwn ? this.#own : undefined;
  }

  /** The reader's own board stays, if it is the one being shown. */
  chooseLesson(/** @type {string} */ lesson) {
    this.#change({ lesson, example: '' });
  }

  chooseGraph(/** @type {string} */ graph) {
    this.#change({ graph, example: '' });
  }

  showOwn(/** @type {boolean} */ showsOwn) {
    this.#change({ showsOwn });
  }

  /**
   * Takes a board as the reader's own. The one before it is kept in the list.
   * @param {{board: string, goal: string}} position
   */
  bring(position) {
    const scene = sceneOf(position);
    // The goal is spelt out, since a Varikon box's usual one would change with a swap.
    const own = { start: scene.board.text, board: scene.board.text, goal: scene.goal.text };
    const begin = () => (this.#own = own);
    if (this.#isOwn(own)) begin();
    else this.#list.replace(begin, { quietly: true });
    this.#list.changed();
    this.showOwn(true);
  }

  /** Puts this in the place of the board that is being shown. */
  setBoard(/** @type {string} */ board) {
    const own = this.#shownOwn;
    if (own) {
      own.board = board;
      this.#list.changed();
    }
    this.#change(own ? {} : { example: board });
  }

  reset() {
    this.setBoard(this.#shownOwn?.start ?? '');
  }

  /** @param {typeof OWN} own */
  #isOwn({ start, goal }) {
    return start === this.#own?.start && goal === this.#own.goal;
  }

  /** A board from the list is shown. Another tab's move on this one changes nothing else here. */
  #load(/** @type {typeof OWN} */ own) {
    const isChosen = this.#onChange && !this.#isOwn(own);
    this.#own = own;
    if (isChosen) this.showOwn(true);
    else this.#onChange?.();
  }

  /** @param {Partial<typeof PLACE>} changes */
  #change(changes) {
    Object.assign(this.#place, changes);
    this.#slot.save(writeRecord(this.#place));
    this.#onChange?.();
  }
}
