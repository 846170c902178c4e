// Finds a solution, and shows the work in a strip. Stopping a search ends its worker, and all that
// it knew. So a quick solution comes first, then ever longer searches, and each best is kept.

import { Method, Metric } from '../engine/constants.js';
import { Cancelled, Refusal, Searcher, searchSeconds } from '../engine/engine.js';
import { busyStrip } from '../ui/busy.js';
import { element } from '../ui/dom.js';
import { counted } from '../ui/words.js';
import { fromRecord, STAGED_METHODS } from './solution.js';

/** @import { Solution as SolutionRecord } from '../engine/calls.js' */
/** @import { Choice } from './methods.js' */
/** @import { SavedSolution } from './solution.js' */
/** @import { Problem } from './reading.js' */

const EARLY_SECONDS = [0.5, 2];

/**
 * @param {SolutionRecord} best
 * @param {SolutionRecord} found
 * @returns {SolutionRecord}
 */
function better(best, found) {
  const winner = (found.length ?? Infinity) <= (best.length ?? Infinity) ? found : best;
  const lower_bound = Math.max(best.lower_bound, found.lower_bound);
  return { ...winner, lower_bound, optimal: winner.optimal || winner.length === lower_bound };
}

export class Search {
  #searcher = new Searcher(() => {});
  /** @type {object | undefined} A token for the run whose result is wanted. */
  #run;
  #say = busyStrip(element('solve-busy'), 'Stop', () => this.#searcher.cancel());

  /** Ends any run, with no result. */
  abandon() {
    this.#run = undefined;
    this.#searcher.cancel();
    if (element('solve-busy').contains(document.activeElement)) element('solve-go').focus();
    this.#say();
  }

  /**
   * @param {Pick<Problem, 'puzzle' | 'board' | 'goal'>} problem
   * @param {Choice} choice
   * @param {(best: SavedSolution) => void} keep Is given the best so far, after each search.
   */
  async run({ puzzle, board, goal }, { method, metric }, keep) {
    this.abandon();
    const run = (this.#run = {});
    const staged = STAGED_METHODS.get(method);
    /** @param {object} options */
    const solve = async (options) => {
      const found = await this.#searcher.call('command_solve', board.text, {
        goal: goal.text,
        metric: metric === 'mtm' ? Metric.MTM : Metric.STM,
        ...options,
      });
      if (!found.solvable) throw new Refusal(found.reason);
      return found;
    };
    /** @type {SolutionRecord | undefined} */
    let best;
    try {
      this.#say('Thinking…');
      // In WebKit a smooth scroll would outlast a quick search, and take the solution off screen.
      element('solve-busy').scrollIntoView({ block: 'nearest', behavior: 'instant' });
      const first = await solve({ method: staged ?? Method.GREEDY, explain: staged !== undefined });
      keep(fromRecord(method, first));
      best = first;
      const most = searchSeconds(puzzle);
      for (const time of [...EARLY_SECONDS.filter((early) => early < most), most]) {
        if (staged || best.optimal) break;
        this.#say(`Best so far: ${counted(best.length ?? 0, 'move')}. Looking for fewer…`);
        best = better(best, await solve({ time }));
        keep(fromRecord(method, best));
      }
    } catch (error) {
      const isCutShort = error instanceof Cancelled || error instanceof Refusal;
      if (!best || !isCutShort || this.#run !== run) throw error;
    } finally {
      if (this.#run === run) this.abandon();
    }
  }
}
