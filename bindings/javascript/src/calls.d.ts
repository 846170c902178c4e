// The functions of the C bridge, and their replies. Those after the commands' serve the page; where
// such a reply is one of the records in docs/records.md, its type has only the fields that it reads.

import type * as api from './api.js';

export type { Progress, Solution, Stage, Verdict } from './api.js';

/** The bridge asks for each by name. A value of an enum is its number. */
export type Options = Record<string, unknown>;

export interface Calls {
  command_check(board: string, options: Options): api.Verdict;
  command_apply(board: string, options: Options): api.Applied;
  command_solve(board: string, options: Options): api.Hint | api.Unsolvable<api.Hint>;
  command_analyse(board: string, options: Options): api.Analysis;
  command_scramble(puzzle: string, seed: bigint, options: Options): { deals: api.Deal[] };
  command_nim(heaps: string, options: Options): api.NimAnalysis;
  entry_read(board: string, options: Options): object;

  typed_board(text: string, options: { puzzle?: string; goal?: string; only?: string }): TypedBoard;
  typed_moves(
    board: string,
    goal: string,
    options: { moves: string; notation?: number },
  ): { moves: string; end: Board; solved: boolean };

  puzzle_list(): { puzzles: { name: string; title: string }[] };
  board_check(puzzle: string, board: string, goal: string): CheckedBoard;
  board_solved(puzzle: string): { board: Board };
  board_swap(boardOrGoal: string, a: number, b: number): { board: Board };
  board_scramble(goal: string, seed: bigint): { board: Board };
  board_replay(
    board: string,
    moves: string,
    count: number,
  ): { length: number; board: Board; next: Board };
  moves_count(board: string, moves: string, metric: number): { length: number };
  learn_working(board: string, goal: string, proof: number): Working;
  learn_traits(board: string, goal: string): Traits;
  learn_group(board: string): Group;

  game_deal(slot: number, goal: string, level: number, seed: bigint): Game;
  game_open(slot: number, board: string, goal: string, moves: string): Game;
  game_load(slot: number, saved: string): Game;
  game_read(saved: string): Game;
  game_save(slot: number): { saved: string };
  game_slide(slot: number, axis: number, forward: boolean): GameState;
  game_push(slot: number, cell: number): GameState;
  game_move(slot: number, from: number, to: number): GameState;
  game_undo(slot: number): GameState;
  game_redo(slot: number): GameState;
  game_tick(slot: number, seconds: number): { seconds: number };
  game_moves(slot: number): { moves: string };
  game_hint(slot: number): GameState & { from: number; to: number };
  game_plan(saved: string, options: { time: number }): { saved: string };
  game_assess(saved: string, options: { time: number }): Assessment;
  game_mistakes(saved: string, options: { time: number; metric: number }): Mistakes;
  game_bests(slot: number, records: string): Bests;
  game_record(slot: number, records: string): { records: string | null };
  records_merge(first: string, second: string): { records: string };

  nim_new(
    heaps: string,
    misere: boolean,
    opponent: number,
    opponentStarts: boolean,
    seed: bigint,
  ): Nim;
  nim_load(saved: string): Nim;
  nim_read(saved: string): Nim;
  nim_take(heap: number, stones: number): Nim;
  nim_reply(): Nim;
  nim_undo(): Nim;
  nim_redo(): Nim;
}

export type Caller = <Name extends keyof Calls>(
  name: Name,
  ...args: Parameters<Calls[Name]>
) => ReturnType<Calls[Name]>;

/** After a refusal the instance is sound. After a failure, such as a trap, it may not be. */
export type WorkerMessage =
  | { progress: api.Progress }
  | { reply: unknown }
  | { refusal: string; code: api.FifteenError['code'] }
  | { failure: string };

export type Place = { x: number; y: number };
/** A goal with `regions` asks only that each tile be in its own row, column or fringe. */
export type Board = { text: string; tiles: number[]; regions?: 'rows' | 'columns' | 'fringe' };
export type CheckedBoard = { puzzle: Puzzle; board: Board; goal: Board; verdict: api.Verdict };

export interface TypedBoard {
  board: Board;
  goal: Board;
  isPartial: boolean;
  /** Whether a move is named by its direction, as on a flat grid with one blank. */
  hasDirections: boolean;
  note?: string;
  /** Those that came with the board, and the name of their notation if that came too. */
  moves?: string;
  notation?: string;
}

export interface Puzzle {
  name: string;
  label: string;
  isGrid: boolean;
  isLattice: boolean;
  hasFourthAxis: boolean;
  width: number;
  height: number;
  /** The centre of each cell; a tile is 1 wide. */
  places: Place[];
  /** Two cells for each edge that is drawn. */
  lines: number[];
  /** The colours of a Varikon box's tiles, from tile 1. */
  blocks: string[];
  /** The letters of a board that was typed in them, from tile 1. */
  letters: string[];
  /** The cells that nothing can enter. */
  walls: number[];
}

export type Item = {
  text: string;
  formula?: string;
  rows?: string[][];
  board?: string;
  moves?: string;
};

/** What decides which arguments hold for a board and its goal. Cells count from 0. */
export interface Traits {
  blanks: number;
  walls: number;
  hasWildcards: boolean;
  hasIdenticalTiles: boolean;
  isPartial: boolean;
  isConnected: boolean;
  /** Of each cell from the blank's home, or -1 if no path leads there. */
  distances: number[];
  /** The cells of a loop of odd length that can be reached from there, if there is one. */
  oddLoop: number[];
  /** The cells of two tiles that differ, if any do. */
  swap: number[];
}

/** A number past 64 bits is a formula, such as "25!/2". */
export type Group = { name: string | null; reason: string; states: string; classes: string };

/** The record of `fifteen explain`, with the last three fields added. */
export interface Working {
  steps: { title: string; items: Item[] }[];
  solvable: boolean;
  sign: number;
  goal_sign: number;
  blank_distance: number | null;
  /** The snake's cells, numbered from 1, if that is the proof. */
  path?: number[];
  /** For each cell, from 0, the goal cell of the tile that lies on it. */
  homes: number[];
  /** The sign of the tiles' order along the snake. */
  slots_sign?: number;
  /** The cells, from 0, of each edge along which a move changes that sign. */
  odd_edges?: number[][];
}

export interface GameState {
  board: Board;
  moves: number;
  /** The same moves, counted as multi-tile moves. */
  pushes: number;
  seconds: number;
  solved: boolean;
  assisted: boolean;
  canUndo: boolean;
  canRedo: boolean;
  toGo: number;
  toGoIsShortest: boolean;
}

export type Game = GameState & { puzzle: Puzzle; start: Board; goal: Board; level: number };
export type Loss = { first: number; length: number; shorter: number };
export type Assessment = { bestKnown: number; losses: Loss[] };
/** `number` counts moves of the metric from 1, and `first` the single-tile moves before it. */
export type Mistake = { number: number; first: number; played: string; better?: string };
/** `distance` is that of the start, if it is proved. */
export type Mistakes = { mistakes: Mistake[]; undecided: number; distance?: number };
export type Bests = { wins: number; moves: number; pushes: number; seconds: number };

export interface Nim {
  start: number[];
  heaps: number[];
  nimSum: number;
  /** How many heaps have each bit, from the lowest. */
  ones: number[];
  /** The heap and stones of a winning move, or nothing. */
  hint: number[];
  misere: boolean;
  opponent: number;
  opponentStarts: boolean;
  toMove: number;
  winner: number;
  over: boolean;
  computerToMove: boolean;
  canUndo: boolean;
  canRedo: boolean;
  lastHeap: number;
  lastTaken: number;
  saved: string;
}
