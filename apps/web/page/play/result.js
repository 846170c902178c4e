// The card for a solved board: the player's count against the best known, and the wasted moves.

import { GameSlot } from '../engine/constants.js';
import { call } from '../engine/engine.js';
import { element, html, setVariables } from '../ui/dom.js';
import { announce } from '../ui/messages.js';
import { pace, sleep } from '../ui/playback.js';
import { clock, counted, number } from '../ui/words.js';

/** @import { Assessment, Loss } from '../engine/calls.js' */
/** @import { PlayView } from './play.js' */

/** The search for losses uses all its time, and the player is waiting. */
const ASSESSMENT_SECONDS = 2;

/**
 * @param {string} title
 * @param {number} moves
 * @param {number} most
 */
function bar(title, moves, most) {
  const made = html(
    'div',
    { class: 'bar' },
    html('span', {}, title),
    html('i'),
    html('b', {}, number(moves)),
  );
  setVariables(made, { share: moves / Math.max(most, 1) });
  return made;
}

export class Result {
  #view;
  /** A token that is replaced when the board shows something new, which ends any replay. */
  #showing = {};

  /** @param {PlayView} view */
  constructor(view) {
    this.#view = view;
  }

  /** Shows the card if the game is solved, and otherwise hides it. */
  async show(/** @type {boolean} */ isRecord) {
    const { solved, moves, seconds, assisted } = this.#view.game;
    this.#showing = {};
    this.#view.searcher.cancel();
    element('play-result').hidden = !solved;
    element('result-detail').replaceChildren();
    if (!solved) return;

    const title = isRecord ? 'A personal best!' : 'Solved!';
    const summary = `${counted(moves, 'move')} in ${clock(seconds * 1000)}${assisted ? ', with help' : ''}.`;
    element('result-title').textContent = title;
    element('result-summary').textContent = summary;
    element('result-summary').scrollIntoView({ block: 'nearest' });
    announce(`${title} ${summary}`);
    this.#compare(
      await this.#view.searcher.call('game_assess', call('game_save', GameSlot.PLAY).saved, {
        time: ASSESSMENT_SECONDS,
      }),
    );
  }

  /** @param {Assessment} assessment */
  #compare({ bestKnown, lowerBound, losses }) {
    const { moves } = this.#view.game;
    const detail = element('result-detail');
    detail.append(
      bar('You', moves, moves),
      bar(bestKnown === lowerBound ? 'Shortest' : 'Best known', bestKnown, moves),
    );
    if (moves === lowerBound) detail.append(html('p', {}, 'Nobody could have done it in fewer.'));
    if (losses.length === 0) return;
    detail.append(
      html('h3', {}, 'Where moves were lost'),
      html(
        'ul',
        { class: 'losses' },
        ...losses.map((loss) => html('li', {}, this.#lossButton(loss))),
      ),
    );
  }

  /** @param {Loss} loss */
  #lossButton(loss) {
    const { first, length, shorter } = loss;
    const made = html(
      'button',
      { title: 'Replay these moves' },
      html('b', {}, `Moves ${number(first + 1)}–${number(first + length)}`),
      shorter === 0 ? ' went nowhere' : ` could be ${number(shorter)}, not ${number(length)}`,
    );
    made.onclick = () => this.#replay(loss);
    return made;
  }

  /** Replays the loss's moves, and then the solved board. */
  async #replay(/** @type {Loss} */ { first, length }) {
    const { board, game } = this.#view;
    const { moves } = call('game_moves', GameSlot.PLAY);
    const showing = (this.#showing = {});
    board.root.scrollIntoView({ block: 'nearest' });
    board.root.classList.remove('solved');
    for (let played = 0; played <= length; played++) {
      board.show(call('board_replay', game.start.text, moves, first + played).board.tiles);
      await sleep(played % length === 0 ? 900 : pace(length));
      if (this.#showing !== showing) return;
    }
    board.show(game.board.tiles);
    board.root.classList.add('solved');
  }
}
