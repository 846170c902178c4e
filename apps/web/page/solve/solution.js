// A solution as it is saved, and its moves as the runs of letters that a reader follows.

import { Method } from '../engine/constants.js';
import { call, Refusal, unlessRefused } from '../engine/engine.js';
import { readFields } from '../ui/storage.js';

/** @import { Solution as SolutionRecord } from '../engine/calls.js' */
/** @import { Problem } from './reading.js' */

/** The methods that explain themselves in stages, by their names in links and in saved data. */
export const STAGED_METHODS = new Map([
  ['rows', Method.ROWS],
  ['cycles', Method.CYCLES],
]);

const NO_STAGE = { title: '', why: '', length: 0 };

export const NO_SOLUTION = {
  /** "auto", one with stages, or "given" for moves that came in a link, even if they were solved on. */
  method: '',
  metric: 'stm',
  moves: '',
  /** @type {(typeof NO_STAGE)[]} Their lengths are in single-tile moves. */
  stages: [],
  isShortest: false,
  /** 0 if none is known. */
  lowerBound: 0,
};

/** @typedef {typeof NO_SOLUTION} SavedSolution */
/** @typedef {{text: string, start: number, end: number}} Run Such as "R2", and the moves it spans. */

/**
 * @param {string} method
 * @param {SolutionRecord} record
 * @returns {SavedSolution}
 */
export function fromRecord(method, { metric, moves, stages = [], optimal, lower_bound }) {
  if (moves === undefined) throw new Refusal('no solution was found in the time allowed');
  return {
    method,
    metric,
    moves,
    stages: stages.map(({ title, why, length }) => ({ title, why, length })),
    isShortest: optimal,
    lowerBound: lower_bound,
  };
}

/**
 * A method with stages always has the same moves, so a link need not carry them: they are made again.
 * @param {Problem} problem
 * @param {{moves: string, method: string, metric: string}} link
 * @returns {SavedSolution}
 */
export function fromLink({ board, goal }, { moves: given, method, metric }) {
  const { moves } = call('typed_moves', board.text, goal.text, { moves: given });
  const options = { goal: goal.text, method: STAGED_METHODS.get(method), explain: true };
  const staged =
    STAGED_METHODS.has(method) && unlessRefused(() => call('command_solve', board.text, options));
  if (staged && staged.solvable && staged.moves === moves) return fromRecord(method, staged);
  return { ...NO_SOLUTION, method: 'given', metric, moves };
}

/**
 * Checks a solution from storage.
 * @param {unknown} stored
 * @returns {SavedSolution}
 */
export function fromStorage(stored) {
  const solution = readFields(stored, NO_SOLUTION);
  return { ...solution, stages: solution.stages.map((stage) => readFields(stage, NO_STAGE)) };
}

/** A solution's moves, played from its board. Progress, `played`, counts single-tile moves. */
export class Solution {
  /** @type {Run[]} None straddles two stages. */
  runs = [];
  /** In single-tile moves. */
  length = 0;

  /**
   * Refuses moves that cannot be played.
   * @param {Problem} problem
   * @param {SavedSolution} solution
   */
  constructor(problem, solution) {
    const { board, goal } = problem;
    const replayed = call('typed_moves', board.text, goal.text, { moves: solution.moves });
    this.problem = problem;
    this.saved = solution;
    this.moves = replayed.moves;
    this.end = replayed.end;
    this.isSolved = replayed.solved;
    this.isInLetters = /^[A-Z]/.test(this.moves);
    /** In the tile notation, a run of one letter is a multi-tile move. */
    this.stepsByRun = solution.metric === 'mtm' && this.isInLetters;
    let end = 0;
    this.stages = solution.stages.map((stage) => ({
      ...stage,
      start: end,
      end: (end += stage.length),
    }));
    this.#findRuns();
    /** In the solution's metric. */
    this.steps = this.stepsByRun ? this.runs.length : this.length;
  }

  /** The index of the run that is played next, or their count at the end. */
  runAt(/** @type {number} */ played) {
    let [low, high] = [0, this.runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.runs[middle].end > played) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** How many moves of the solution's metric have been played. */
  stepAt(/** @type {number} */ played) {
    return this.stepsByRun ? this.runAt(played) : played;
  }

  /** The single-tile moves in this many of the solution's metric, from none to all. */
  playedAt(/** @type {number} */ step) {
    if (step >= this.steps) return this.length;
    return step <= 0 ? 0 : this.stepsByRun ? this.runs[step].start : step;
  }

  /**
   * These moves, and then those of a solution of the board that they end on.
   * @param {SavedSolution} rest
   * @returns {SavedSolution}
   */
  followedBy({ moves, stages }) {
    const given = { ...NO_STAGE, title: 'The moves in the link', length: this.length };
    return {
      ...this.saved,
      metric: stages.length > 0 ? 'stm' : this.saved.metric,
      moves: `${this.moves} ${moves}`,
      stages: stages.length > 0 ? [given, ...stages] : [],
    };
  }

  #findRuns() {
    let stage = 0;
    for (const [text, letter, count] of this.moves.matchAll(/([A-Z])(\d*)|\d+-\d+/g)) {
      const last = this.length + Number(count || 1);
      while (this.length < last) {
        while (this.stages[stage]?.end <= this.length) stage++;
        const [start, end] = [this.length, Math.min(last, this.stages[stage]?.end ?? last)];
        this.runs.push({
          text: end - start > 1 ? letter + (end - start) : (letter ?? text),
          start,
          end,
        });
        this.length = end;
      }
    }
  }
}
