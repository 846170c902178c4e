// Finds a solution, and shows the work in a strip. Stopping a search ends its worker, and all that
// it knew. So a quick solution comes first, then ever longer searches, and Stop keeps the best.

import { Method, Metric } from '../engine/constants.js';
import { Cancelled, Refusal, Searcher, searchSeconds } from '../engine/engine.js';
import { element } from '../ui/dom.js';
import { counted } from '../ui/words.js';
import { fromRecord, LESSONS } from './solution.js';

/** @import { Solution } from '../engine/calls.js' */
/** @import { Problem } from './reading.js' */

const EARLY_SECONDS = [0.5, 2];

/**
 * @param {Solution} best
 * @param {Solution} found
 * @returns {Solution}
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

  constructor() {
    element('solve-stop').onclick = () => this.#searcher.cancel();
  }

  /** Ends any run, with no result. */
  abandon() {
    this.#run = undefined;
    this.#searcher.cancel();
    if (element('solve-stop') === document.activeElement) element('solve-go').focus();
    element('solve-busy').hidden = true;
  }

  /**
   * @param {Pick<Problem, 'puzzle' | 'board' | 'goal'>} problem
   * @param {{method: string, metric: string}} choice
   */
  async run({ puzzle, board, goal }, { method, metric }) {
    this.abandon();
    const run = (this.#run = {});
    const lesson = LESSONS.get(method);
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
    /** @type {Solution | undefined} */
    let best;
    try {
      this.#say('Thinking…');
      // In WebKit a smooth scroll would outlast a quick search, and take the solution off screen.
      element('solve-busy').scrollIntoView({ block: 'nearest', behavior: 'instant' });
      best = await solve({ method: lesson ?? Method.GREEDY, explain: lesson !== undefined });
      const most = searchSeconds(puzzle);
      for (const time of [...EARLY_SECONDS.filter((early) => early < most), most]) {
        if (lesson || best.optimal) break;
        if (best.length)
          this.#say(`Best so far: ${counted(best.length, 'move')}. Looking for fewer…`);
        best = better(best, await solve({ time }));
      }
    } catch (error) {
      const isCutShort = error instanceof Cancelled || error instanceof Refusal;
      if (!best || !isCutShort || this.#run !== run) throw error;
    } finally {
      if (this.#run === run) this.abandon();
    }
    return fromRecord(lesson ? method : 'auto', best);
  }

  /** @param {string} words */
  #say(words) {
    element('solve-busy').hidden = false;
    element('solve-progress').textContent = words;
  }
}
