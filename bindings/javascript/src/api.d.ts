/**
 * Sliding-tile puzzles and Nim. Every function works in another thread, and resolves to the record
 * that the command `fifteen` of the same name prints under `--json`.
 */

/** A tile's number, 0 or null for a blank, or a sign such as "*" (any tile) or "=" (a wall). */
export type Cell = number | string | null;

/** Rows of cells, layers of rows, or one flat list. Typed arrays will do. */
export type Cells = ArrayLike<Cell | Cells>;

/** Text in any spelling, such as "7 2 4/5 0 6/8 3 1"; nested lists; or a record with a `board`. */
export type Board =
  | string
  | Cells
  | { board: string | Cells; goal?: string | Cells; puzzle?: string; id?: string | number };

/** What is counted: single tiles' steps, or multi-tile moves. */
export type Metric = 'stm' | 'mtm';

/** "tile" is the way that the tile slides, "blank" the way that the blank goes. */
export type Notation =
  'tile' | 'blank' | 'numbers' | 'cells' | 'transpositions' | 'tile-transpositions';

export interface Progress {
  /** Whether it is building pattern databases, and not yet searching. */
  building: boolean;
  seconds: number;
  nodes: number;
  lower_bound: number;
  /** Of the best solution so far, or 0. */
  best_length: number;
}

export interface CallOptions {
  /** Aborting it ends the work at once, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

export interface SearchOptions extends CallOptions {
  /** The most seconds to spend on a board. */
  time?: number;
  /** The most bytes that the search may use: 128 MiB by default, and up to 2 GiB. */
  memory?: number;
  /** Is called about ten times a second. If it throws, the call fails with that error. */
  onProgress?: (progress: Progress) => void;
}

export interface BoardOptions extends CallOptions {
  /** "last", the default, "first", "snail", "rows", "columns", "fringe", or a board. */
  goal?: string | Cells;
  /** The only tiles of the goal that matter, such as "1-5,9,13" or [1, 2, 3]. */
  only?: string | ArrayLike<number>;
  /** For a board that does not show its shape: "3x2", "torus:4x4", "petersen" and so on. */
  puzzle?: string;
}

export interface MovesOptions {
  metric?: Metric;
  /** By default "tile" on a grid with one blank, and otherwise "cells". */
  notation?: Notation;
}

export interface HintOptions extends BoardOptions, SearchOptions {
  notation?: Notation;
}

export interface SolveOptions extends BoardOptions, SearchOptions, MovesOptions {
  method?: 'auto' | 'manhattan' | 'greedy' | 'rows' | 'cycles' | 'beam' | 'idastar' | 'astar';
  /** For the methods "idastar" and "astar". */
  heuristic?: 'none' | 'misplaced' | 'manhattan' | 'linear-conflict';
  /** Search until a solution is proved shortest, as is the default up to 16 cells. */
  optimal?: boolean;
  /** List every shortest solution. */
  all?: boolean;
  /** Solve as a person would, by "rows" or "cycles", and give the stages. */
  explain?: boolean;
  /** A budget in millions of nodes, in place of a time, for a result that can be repeated. */
  effort?: number;
}

export interface AnalyseOptions extends BoardOptions, SearchOptions, MovesOptions {
  /** A player's moves, to be rated. */
  moves?: string;
  /** Give only the estimates, with no search. */
  estimates?: boolean;
  /** Search until everything is proved. */
  optimal?: boolean;
  /** Give the working of the Manhattan distance and the linear conflicts. */
  explain?: boolean;
}

export interface ApplyOptions extends BoardOptions, MovesOptions {}

export interface ScrambleOptions extends SearchOptions, MovesOptions {
  /** How many boards to deal: 1 by default, and up to 100,000. */
  count?: number;
  /** Below 2^64. A seed gives the same boards everywhere. */
  seed?: number | bigint | string;
  goal?: string | Cells;
  blanks?: number;
  method?: 'uniform' | 'walk' | 'loop' | 'direct' | 'mixed';
  level?: 'easy' | 'medium' | 'hard';
  /** The length of each board's shortest solution, or a range such as [20, 30] or "20-30". */
  distance?: number | readonly [number, number] | string;
  unsolvable?: boolean;
}

export interface NimOptions extends SearchOptions {
  /** "normal", the default, "misere", "subtract:1,3,4", "kayles", "wythoff" and so on. */
  rules?: string;
  explain?: boolean;
}

/** The fields that begin every record about a board. */
export interface Problem {
  id?: string | number;
  /** What was inferred in reading the board. */
  note?: string;
  /** Such as "1 2 3/4 5 6/7 0 8". */
  board: string;
  puzzle: string;
  goal: string;
  goal_name?: string;
  /** For a Varikon box given by its colours: those, and the colour that it can be solved in. */
  blocks?: string;
  colour?: string;
}

export interface Verdict extends Problem {
  solvable: boolean;
  reason: string;
  /** If unsolvable: two tiles whose swap makes it solvable, or none if one swap is not enough. */
  repair?: number[];
  /** If unsolvable: the named goals that it can reach. */
  other_goals?: string[];
}

/** What an unsolvable board gets in place of `Answer`: its verdict, and none of the other fields. */
export type Unsolvable<Answer> = Verdict & { solvable: false } & {
  [Field in Exclude<keyof Answer, keyof Verdict>]?: undefined;
};

/** The limit that came before the answer that was asked for. */
export type Stopped = 'time' | 'memory';

export interface Stage {
  title: string;
  why: string;
  moves: string;
  length: number;
  /** After the moves. */
  board: string;
}

export interface Solution extends Problem {
  solvable: true;
  /** These two are absent only if the search `stopped` before it found any solution. */
  moves?: string;
  length?: number;
  notation: Notation;
  metric: Metric;
  /** Whether the solution is proved shortest. */
  optimal: boolean;
  lower_bound: number;
  nodes: number;
  /** With the methods "idastar" and "astar". */
  expanded?: number;
  seconds: number;
  /** The set of pattern databases that the search ended on, or "none". */
  tables: string;
  stopped?: Stopped;
  /** On the Varikon box, a sentence for each move. */
  words?: string[];
  /** With `all`. */
  solutions?: string[];
  /** With `explain`. */
  overview?: string;
  stages?: Stage[];
}

/** A solution, and its first step. A board that is at its goal has none. */
export interface Hint extends Solution {
  move?: string;
  tile?: number;
  /** The cells that the tile slides between, in reading order from 0. */
  from?: number;
  to?: number;
}

export interface Estimates {
  metric: Metric;
  /** None is above the distance. */
  estimates: {
    misplaced: number;
    manhattan: number;
    linear_conflict: number | null;
    pattern_database: number | null;
  };
  tables: string;
  /** With `explain`. Cells, rows and columns count from 1. */
  misplaced_tiles?: { tile: number; cell: number; home: number; distance: number }[];
  conflicts?: { row?: number; column?: number; tiles: number[]; must_leave: number[] }[];
}

/** What a search adds to the estimates. Whatever is not proved is null. */
export interface Distances {
  distance?: number | null;
  lower_bound?: number;
  upper_bound?: number | null;
  /** Every first move of a shortest solution. */
  best_moves?: string[] | null;
  proved_best_moves?: string[];
  undecided_moves?: string[];
  notation?: Notation;
  seconds?: number;
  stopped?: Stopped;
  /** The rest come with the option `moves`. */
  moves?: string;
  length?: number;
  /** From the start, and after each move. */
  distances?: (number | null)[];
  lower_bounds?: number[];
  upper_bounds?: (number | null)[];
  /** The moves, from 1, that did not bring the goal nearer, and a better one for each. */
  mistakes?: number[];
  better_moves?: (string | null)[];
  undecided?: number[];
}

export type Analysis = Estimates &
  ((Problem & Distances & { solvable: true }) | Unsolvable<Distances>);

/** Its `board` is the one after the moves. */
export interface Applied extends Problem {
  solved: boolean;
  length: number;
  metric: Metric;
}

export interface Deal extends Problem {
  seed: string;
  /** The moves from the goal to the board, if the method plays any. */
  moves?: string;
  length?: number;
  notation?: Notation;
  metric?: Metric;
  distance?: number;
  level?: 'easy' | 'medium' | 'hard';
  min_distance?: number;
  max_distance?: number;
  solvable?: false;
}

/** Heaps and their sum are in decimal text, as they may be too large for a number. */
export interface NimAnalysis {
  rules: string;
  position: string;
  /** "first" is the player to move. */
  winner: 'first' | 'second';
  nim_sum: string;
  /** The positions that the first 100 winning moves leave, such as "1 4 5". */
  winning_moves: string[];
  truncated: boolean;
  explanation?: string;
}

/** The library's refusal. A wrong type is a TypeError, and an option out of range a RangeError. */
export class FifteenError extends Error {
  constructor(message: string, code?: FifteenError['code']);
  code:
    | 'bad_input'
    | 'unsolvable'
    | 'unsupported'
    | 'time_limit'
    | 'memory_limit'
    | 'no_memory'
    | 'worker_failed';
  /** In a batch, the index of the board. The other two kinds of error have it too. */
  index?: number;
}

/** Says whether a board can reach its goal, and why. */
export function check(board: Board, options?: BoardOptions): Promise<Verdict>;

/** Finds a shortest solution up to 16 cells, and above that the best that it can in the time. */
export function solve(
  board: Board,
  options?: SolveOptions,
): Promise<Solution | Unsolvable<Solution>>;

/** Names the tile to slide. It searches for a second at most, or ten on a grid of up to 16 cells. */
export function hint(board: Board, options?: HintOptions): Promise<Hint | Unsolvable<Hint>>;

/** Gives a board's estimates, distance and best moves, and the mistakes in a player's moves. */
export function analyse(board: Board, options?: AnalyseOptions): Promise<Analysis>;

/** Reads all the boards, so that a bad one fails the call at once, and then solves each in turn. */
export function solveBatch(
  boards: readonly Board[],
  options?: SolveOptions,
): Promise<(Solution | Unsolvable<Solution>)[]>;

/** The same for `analyse`. */
export function analyseBatch(
  boards: readonly Board[],
  options?: AnalyseOptions,
): Promise<Analysis[]>;

/** Plays moves such as "R2UL", or "12 11" for the tiles of those numbers. */
export function apply(board: Board, moves: string, options?: ApplyOptions): Promise<Applied>;

/** Deals fair boards of a puzzle such as "4x4": always solvable, and never solved. */
export function scramble(puzzle: string, options?: ScrambleOptions): Promise<Deal[]>;

/** Says who wins at Nim or a related game, and how. */
export function nim(
  heaps: string | ArrayLike<number | bigint>,
  options?: NimOptions,
): Promise<NimAnalysis>;
