// The card for a won game, or for moves that were given: their count against the shortest, and
// where they went wrong.

import { GameSlot, Metric } from '../engine/constants.js';
import { call, searchSeconds } from '../engine/engine.js';
import { searcherShownIn } from '../ui/busy.js';
import { element, html, input, setVariables } from '../ui/dom.js';
import { announce, attemptAt, onPress } from '../ui/messages.js';
import { isFlat } from '../ui/puzzles.js';
import { clock, counted, number, rate } from '../ui/words.js';
import { Review, summaryOf, titleOf } from './review.js';

/** @import { Game, Loss, Mistake, Mistakes } from '../engine/calls.js' */
/** @import { Solve } from './solves.js' */

/**
 * @typedef {object} Outcome
 * @property {Game} game
 * @property {number} given How many of its moves came in a link or were pasted.
 * @property {Solve} [solve] The win that counts for its deal.
 */

/** The search for losses uses all its time, and the player is waiting. */
const ASSESSMENT_SECONDS = 2;

const andList = new Intl.ListFormat('en-GB');

/** @returns {[title: string, summary: string]} */
function headline(/** @type {Outcome} */ { game, given, solve }) {
  const { moves, seconds, solved, assisted } = game;
  const count = counted(moves, 'move');
  if (moves === 0) return ['Already solved', 'This board is its goal.'];
  if (!solved) return ['An unfinished solve', `${count}, from a link or a paste. You can play on.`];
  if (given === moves) return ['A solve to review', `${count}, from a link or a paste.`];
  if (given > 0) return ['Finished!', `${count}, of which ${number(moves - given)} played here.`];
  const played = `${count} in ${clock(seconds * 1000)}`;
  if (assisted) return ['Solved!', `${played}, with help.`];
  const summary = seconds > 0 ? `${played}, at ${rate(moves, seconds)} a second.` : `${played}.`;
  if (!solve) return ['Solved!', summary];
  if (solve.moves !== moves || solve.milliseconds !== Math.round(seconds * 1000))
    return ['Solved again', `${summary} Only the first win of a deal counts.`];
  if (solve.beaten.length === 0) return ['Solved!', summary];
  return [
    'A personal best!',
    `${summary} It is your best in ${andList.format(solve.beaten.map(String))}.`,
  ];
}

/** @param {[title: string, moves: number][]} counts */
function bars(counts) {
  const most = Math.max(1, ...counts.map(([, moves]) => moves));
  return counts.map(([title, moves]) => {
    const parts = [html('span', {}, title), html('i'), html('b', {}, number(moves))];
    const bar = html('div', { class: 'bar' }, ...parts);
    setVariables(bar, { share: moves / most });
    return bar;
  });
}

/** @param {Mistakes} found */
function mistakeWords({ mistakes, undecided }) {
  if (undecided > 0)
    return `${counted(undecided, 'move')} could not be judged in the time allowed.`;
  return mistakes.length > 0
    ? 'A mistake is a move that does not bring the goal nearer.'
    : 'Every move brought the goal nearer.';
}

export class Result {
  review = new Review();
  #searcher = searcherShownIn(element('result-busy'));
  /** @type {Outcome | undefined} */
  #outcome;

  constructor() {
    element('result-metric').onchange = () => this.#analyse();
  }

  hide() {
    this.#outcome = undefined;
    this.#searcher.cancel();
    this.review.close();
    element('play-result').hidden = true;
  }

  /** @param {Outcome} outcome */
  show(outcome) {
    const [title, summary] = headline(outcome);
    const { puzzle, moves } = outcome.game;
    this.hide();
    this.#outcome = outcome;
    element('play-result').hidden = false;
    element('result-title').textContent = title;
    element('result-summary').textContent = summary;
    const hasBothMetrics = isFlat(puzzle);
    element('result-metric').hidden = !hasBothMetrics || moves === 0;
    if (!hasBothMetrics) input('result-stm').checked = true;
    announce(`${title} ${summary}`);
    this.#analyse();
  }

  #analyse() {
    attemptAt(element('result-detail'), () => this.#findMistakes(), 'The moves were not reviewed.');
  }

  async #findMistakes() {
    const detail = element('result-detail');
    detail.replaceChildren();
    if (!this.#outcome?.game.moves) return;
    const { game, given } = this.#outcome;
    const { saved } = call('game_save', GameSlot.PLAY);
    const metric = input('result-stm').checked ? Metric.STM : Metric.MTM;
    const time = searchSeconds(game.puzzle);
    const found = await this.#searcher.call('game_mistakes', saved, { time, metric });
    /** @type {[string, number]} */
    const own = [
      !game.solved ? 'So far' : given > 0 ? 'This solve' : 'You',
      metric === Metric.STM ? game.moves : game.pushes,
    ];
    if (found.distance !== undefined) detail.append(...bars([own, ['Shortest', found.distance]]));
    detail.append(
      ...this.#list(game, counted(found.mistakes.length, 'mistake'), found.mistakes),
      html('p', { class: 'hint' }, mistakeWords(found)),
    );
    if (found.undecided === 0 || metric !== Metric.STM) return;

    // Where single moves cannot be judged, runs of them can still be shortened.
    const { bestKnown, losses } = await this.#searcher.call('game_assess', saved, {
      time: ASSESSMENT_SECONDS,
    });
    if (found.distance === undefined) detail.prepend(...bars([own, ['Best known', bestKnown]]));
    detail.append(...this.#list(game, 'Where moves were lost', losses));
  }

  /**
   * @param {Game} game
   * @param {string} heading
   * @param {(Mistake | Loss)[]} findings
   */
  #list(game, heading, findings) {
    if (findings.length === 0) return [];
    const { moves } = call('game_moves', GameSlot.PLAY);
    const items = findings.map((finding, index) => {
      const button = html('button', {}, html('b', {}, titleOf(finding)), ` ${summaryOf(finding)}`);
      onPress(button, () => this.review.open(game, moves, findings, index));
      return html('li', {}, button);
    });
    return [html('h3', {}, heading), html('ul', { class: 'findings' }, ...items)];
  }
}
