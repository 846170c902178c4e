// The dialog that shows a game's mistakes and losses on a board, one at a time.

import { BoardView } from '../board/board.js';
import { slidesBetween, slideWords } from '../board/speech.js';
import { BLANK } from '../board/tiles.js';
import { call } from '../engine/engine.js';
import { dialog, element, enable, html, svg } from '../ui/dom.js';
import { onPress, showModal } from '../ui/messages.js';
import { pace, sleep } from '../ui/playback.js';
import { number } from '../ui/words.js';

/** @import { Board, Game, Loss, Mistake, Place } from '../engine/calls.js' */

const PAUSE_MILLISECONDS = 900;

/** @param {Mistake | Loss} finding */
export function titleOf(finding) {
  return 'played' in finding
    ? `Move ${number(finding.number)}`
    : `Moves ${number(finding.first + 1)}–${number(finding.first + finding.length)}`;
}

/** @param {Mistake | Loss} finding */
export function summaryOf(finding) {
  if ('played' in finding)
    return `${finding.played}, ${finding.better ? `better ${finding.better}` : 'past the goal'}`;
  const { shorter, length } = finding;
  return shorter === 0 ? 'went nowhere' : `could be ${number(shorter)}, not ${number(length)}`;
}

/**
 * An arrow that starts clear of a tile's number.
 * @param {Place} from
 * @param {Place} to
 * @param {string} kind
 */
function arrow(from, to, kind) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg('path', {
    class: `move-arrow ${kind}`,
    d: `M.32 -.05H${length - 0.36}v-.11l.24 .16l-.24 .16v-.11H.32Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

export class Review {
  board = new BoardView(element('review-board'));
  #start = '';
  #moves = '';
  /** @type {(Mistake | Loss)[]} */
  #findings = [];
  #index = 0;
  /** A token that is replaced when the board shows something new, which ends any replay. */
  #showing = {};

  constructor() {
    onPress(element('review-back'), () => this.#show(this.#index - 1));
    onPress(element('review-next'), () => this.#show(this.#index + 1));
    dialog('review').onclose = () => (this.#showing = {});
  }

  /**
   * @param {Game} game
   * @param {string} moves
   * @param {(Mistake | Loss)[]} findings
   * @param {number} index
   */
  open({ puzzle, start, goal }, moves, findings, index) {
    this.#start = start.text;
    this.#moves = moves;
    this.#findings = findings;
    this.board.setPuzzle(puzzle, goal.tiles, goal.regions);
    showModal(dialog('review'));
    return this.#show(index);
  }

  close() {
    dialog('review').close();
  }

  /** @param {number} index */
  async #show(index) {
    const finding = this.#findings[index];
    this.#index = index;
    this.#showing = {};
    enable(element('review-back'), index > 0);
    enable(element('review-next'), index < this.#findings.length - 1);
    element('review-title').textContent = titleOf(finding);
    element('review-place').textContent =
      `${number(index + 1)} of ${number(this.#findings.length)}`;
    this.board.overlay.replaceChildren();
    if ('played' in finding) this.#showMistake(finding);
    else await this.#replay(finding);
  }

  /** @param {number} count */
  #boardAfter(count) {
    return call('board_replay', this.#start, this.#moves, count).board;
  }

  /** @param {Mistake} mistake */
  #showMistake({ first, played, better }) {
    const board = this.#boardAfter(first);
    this.board.show(board.tiles);
    element('review-words').replaceChildren(
      this.#drawMove(board, played, 'played', 'Played'),
      better
        ? this.#drawMove(board, better, 'better', 'Better')
        : html('p', {}, 'The board was already solved.'),
    );
  }

  /**
   * Draws a move's arrows, and gives it in words.
   * @param {Board} board
   * @param {string} move
   * @param {string} kind
   * @param {string} label
   */
  #drawMove({ text, tiles }, move, kind, label) {
    const { places, puzzle, overlay } = this.board;
    const { length } = call('board_replay', text, move, 0);
    const after = call('board_replay', text, move, length).board.tiles;
    const slides = slidesBetween(tiles, after);
    overlay.append(...slides.map(({ from, to }) => arrow(places[from], places[to], kind)));
    const last = slides.find(({ from }) => after[from] === BLANK) ?? slides[0];
    const pushed = length > 1 ? ', with the tiles in its way' : '';
    const words = ` ${move}: slide ${slideWords(puzzle, last)}${pushed}`;
    return html('p', {}, html('b', { class: kind }, label), words);
  }

  /** @param {Loss} loss */
  async #replay(loss) {
    const { first, length } = loss;
    const showing = this.#showing;
    element('review-words').replaceChildren(html('p', {}, `These ${summaryOf(loss)}.`));
    for (let played = 0; played <= length && this.#showing === showing; played++) {
      this.board.show(this.#boardAfter(first + played).tiles);
      await sleep(played === 0 ? PAUSE_MILLISECONDS : pace(length));
    }
  }
}
