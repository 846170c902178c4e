// What the reader is studying: a lesson, its example, and a board of their own. All of it is saved.

import { call, Refusal, unlessRefused } from '../engine/engine.js';
import { onImport } from '../ui/backup.js';
import { element, select } from '../ui/dom.js';
import { SavedList } from '../ui/saved-list.js';
import { readRecord, recallInTab, rememberInTab, Slot, writeRecord } from '../ui/storage.js';
import { abridged } from '../ui/words.js';
import { Examples } from './examples.js';
import { LESSONS } from './lessons.js';
import { sceneOf } from './scene.js';

/** Each tab has its own. A new one begins with the latest that was made in any. */
const CHOICE = { lesson: 'cycles', graph: 'petersen', showsOwn: false };
/** `start` is the board as it was brought. */
const OWN = { start: '', board: '', goal: '' };

/** @param {string} text */
function readChoice(text) {
  const choice = readRecord(text, CHOICE);
  const isGraph = [...select('learn-graph').options].some(({ value }) => value === choice.graph);
  if (!Object.hasOwn(LESSONS, choice.lesson) || !isGraph) throw new Refusal('the data is damaged');
  return choice;
}

/** Refuses what no lesson could show. */
function checkOwn(/** @type {typeof OWN} */ { start, board, goal }) {
  for (const each of [start, board]) sceneOf({ board: each, goal });
  return { start, board, goal };
}

export class Study {
  #slot = new Slot('lesson', 'choice of lesson');
  #examples = new Examples(() => this.#onChange?.());
  #choice = { ...CHOICE };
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
    load: (own, id) => this.#load(checkOwn(own), id),
    describe: (own) => abridged(checkOwn(own).board, 80),
  });

  /** @param {() => void} onChange Is called after each later change. */
  constructor(onChange) {
    this.#list.resume();
    const inTab = unlessRefused(() => readChoice(recallInTab('lesson') ?? ''));
    this.#choice = inTab ?? this.#slot.load(readChoice) ?? this.#choice;
    rememberInTab('lesson', writeRecord(this.#choice));
    this.#onChange = onChange;
    onImport('lesson', (text) => {
      const choice = readChoice(text);
      return () => {
        if (this.#slot.text !== undefined) return;
        if (!this.#own) this.#list.resume();
        this.#change(choice);
      };
    });
  }

  get lesson() {
    return this.#choice.lesson;
  }

  get graph() {
    return this.#choice.graph;
  }

  get hasOwn() {
    return this.#own !== undefined;
  }

  get showsOwn() {
    return this.#shownOwn !== undefined;
  }

  /** The board that is being shown, and its goal. An example has the usual one. */
  get position() {
    if (this.#shownOwn) return this.#shownOwn;
    const board =
      this.#examples.get(this.#exampleName) ??
      LESSONS[this.lesson].example ??
      call('board_solved', this.graph).board.text;
    return { board, goal: '' };
  }

  get #exampleName() {
    return LESSONS[this.lesson].example ? this.lesson : this.graph;
  }

  get #shownOwn() {
    return this.#choice.showsOwn ? this.#own : undefined;
  }

  /** The reader's own board stays, if it is the one being shown. */
  chooseLesson(/** @type {string} */ lesson) {
    this.#change({ lesson });
  }

  chooseGraph(/** @type {string} */ graph) {
    this.#change({ graph });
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
    const isSame = JSON.stringify(own) === JSON.stringify(this.#own);
    const isPlayed = this.#own?.board !== this.#own?.start;
    if (!isSame) this.#list.replace(() => (this.#own = own), { quietly: !isPlayed });
    this.showOwn(true);
  }

  /** Replaces the board that is being shown. */
  setBoard(/** @type {string} */ board) {
    const own = this.#shownOwn;
    if (own) {
      own.board = board;
      this.#list.changed();
    } else {
      this.#examples.set(this.#exampleName, board);
    }
    this.#change({});
  }

  reset() {
    this.setBoard(this.#shownOwn?.start ?? '');
  }

  /**
   * A board from the list is shown. Another tab's move on this one changes nothing else here.
   * @param {typeof OWN} own
   * @param {string} id
   */
  #load(own, id) {
    const isChosen = this.#onChange && id !== this.#list.id;
    this.#own = own;
    if (isChosen) this.showOwn(true);
    else this.#onChange?.();
  }

  /** @param {Partial<typeof CHOICE>} changes */
  #change(changes) {
    Object.assign(this.#choice, changes);
    this.#slot.save(writeRecord(this.#choice));
    rememberInTab('lesson', writeRecord(this.#choice));
    this.#onChange?.();
  }
}
