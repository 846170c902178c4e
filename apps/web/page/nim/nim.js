// The Nim view.

import { Opponent } from '../engine/constants.js';
import { call, randomSeed, Refusal } from '../engine/engine.js';
import { element, enable, input } from '../ui/dom.js';
import { bindCommands, REDO_KEYS, UNDO_KEYS } from '../ui/keys.js';
import { share } from '../ui/link.js';
import { attempt } from '../ui/messages.js';
import { SavedList } from '../ui/saved-list.js';
import { bindSwitch } from '../ui/settings.js';
import { capital } from '../ui/words.js';
import { drawColumns } from './columns.js';
import { Heaps } from './heaps.js';
import { Setup } from './setup.js';

/** @import { Nim } from '../engine/calls.js' */
/** @import { Link } from '../ui/link.js' */

const REPLY_MILLISECONDS = 700;

/**
 * @param {Nim} game
 * @param {number} player
 */
function nameOf({ opponent }, player) {
  if (opponent === Opponent.HUMAN) return `player ${player + 1}`;
  return player === 0 ? 'you' : 'the computer';
}

/** @param {Nim} game */
function headline(game) {
  const name = nameOf(game, game.over ? game.winner : game.toMove);
  if (game.over) return capital(name === 'you' ? 'you win!' : `${name} wins.`);
  if (game.computerToMove) return 'The computer is thinking…';
  return name === 'you' ? 'Your turn' : capital(`${name} to move`);
}

/** @param {Nim} game */
function commentary(game) {
  if (game.lastTaken === 0) return 'Take any number of stones from one heap.';
  return capital(
    `${nameOf(game, 1 - game.toMove)} took ${game.lastTaken} from heap ${game.lastHeap + 1}.`,
  );
}

/** A game's line in the list of unfinished games. */
function description(/** @type {Nim} */ { heaps, misere, opponent }) {
  const against = {
    [Opponent.PERFECT]: 'perfect',
    [Opponent.FALLIBLE]: 'fallible',
    [Opponent.HUMAN]: 'two players',
  }[opponent];
  return `${heaps.join(' ')} · ${misere ? 'misère' : 'normal'} · ${against}`;
}

export class NimView {
  #heaps = new Heaps((heap, stones) => attempt(() => this.#play(call('nim_take', heap, stones))));
  #setup = new Setup(
    (heaps) => this.#deal(heaps),
    () => attempt(() => this.#deal(this.#game.start.join(' '))),
  );
  #list = new SavedList(element('nim-unfinished'), {
    name: 'nim-games',
    noun: 'game of Nim',
    defaults: { saved: '' },
    save: () => ({ saved: this.#game.saved }),
    holdsWork: () => !this.#game.over && (this.#game.canUndo || this.#game.canRedo),
    load: ({ saved }) => this.#begin(call('nim_load', saved)),
    describe: ({ saved }) => {
      const game = call('nim_read', saved);
      return game.over ? undefined : description(game);
    },
    single: { name: 'nim', read: (saved) => ({ saved }) },
  });
  #reply = 0;
  /** @type {Nim} */
  #game = /** @type {never} */ (undefined);

  constructor() {
    bindCommands(element('view-nim'), [
      ['nim-new', ['n'], () => this.#setup.submit()],
      ['nim-undo', UNDO_KEYS, () => this.#play(call('nim_undo'))],
      ['nim-redo', REDO_KEYS, () => this.#play(call('nim_redo'))],
      ['nim-hint', ['h'], () => this.#hint()],
      ['nim-share', [], () => this.#share()],
    ]);
    bindSwitch(input('nim-show-columns'), 'columns', (on) => (element('nim-working').hidden = !on));
    if (!this.#list.resume()) this.#deal('');
  }

  /** @param {Link} link */
  open({ heaps, rules }) {
    if (!heaps) throw new Refusal('it gives no heaps');
    if (!['', 'normal', 'misere'].includes(rules))
      throw new Refusal('its rules are not normal or misere');
    this.#deal(heaps, {
      ...this.#setup.choices,
      misere: rules === 'misere',
      opponentStarts: false,
    });
  }

  /** Begins a game, and keeps the one before it. Empty heaps are dealt at random. */
  #deal(/** @type {string} */ heaps, { misere, opponent, opponentStarts } = this.#setup.choices) {
    this.#list.replace(() =>
      this.#begin(call('nim_new', heaps, misere, opponent, opponentStarts, randomSeed())),
    );
  }

  /** @param {Nim} game */
  #begin(game) {
    this.#setup.show(game);
    element('nim-aim').textContent =
      `Whoever takes the last stone ${game.misere ? 'loses' : 'wins'}.`;
    element('nim-misere-note').hidden = !game.misere;
    this.#show(game);
  }

  /** @param {Nim} game As the player has changed it. */
  #play(game) {
    this.#show(game);
    this.#list.changed();
  }

  /**
   * Every tab that has this game open makes the same reply. So a reply is saved, but not as a
   * change, which could part the tabs or undo a move that was made in the meantime.
   */
  #playReply() {
    this.#show(call('nim_reply'));
    this.#list.sync();
  }

  /** @param {Nim} game */
  #show(game) {
    this.#game = game;
    this.#heaps.show(game);
    element('nim-headline').textContent = headline(game);
    element('nim-commentary').textContent = commentary(game);
    element('nim-columns').replaceChildren(...drawColumns(game));
    element('nim-outlook').textContent = game.over
      ? ''
      : `With best play, ${nameOf(game, game.winner)} will win.`;
    element('nim-new').classList.toggle('primary', game.over);
    enable(element('nim-undo'), game.canUndo);
    enable(element('nim-redo'), game.canRedo);
    enable(element('nim-hint'), !game.over && !game.computerToMove);
    clearTimeout(this.#reply);
    if (game.computerToMove) this.#reply = setTimeout(() => this.#playReply(), REPLY_MILLISECONDS);
  }

  #hint() {
    const { hint, over, computerToMove } = this.#game;
    if (over || computerToMove) return;
    const [heap, stones] = hint;
    if (stones) this.#heaps.choose({ heap, stones });
    element('nim-commentary').textContent = stones
      ? `Take ${stones} from heap ${heap + 1}.`
      : 'No move wins. Take one, and hope for a slip.';
  }

  #share() {
    const { heaps, start, over, misere } = this.#game;
    return share({
      view: 'nim',
      heaps: (over ? start : heaps).join(' '),
      rules: misere ? 'misere' : '',
    });
  }
}
