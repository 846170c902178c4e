// The functions of the C bridge and their replies, with the library's enumerations. Where a reply
// is one of the records in docs/records.md, its type has only the fields that the page reads.

/** The bridge keeps a game for each of these views. */
export const GameSlot = { PLAY: 0, LEARN: 1 };
export const Level = { EASY: 0, MEDIUM: 1, HARD: 2, GIVEN: 3 };
export const Scramble = { UNIFORM: 0 };
export const Proof = { PERMUTATION: 0, SNAKE: 2 };
export const Opponent = { PERFECT: 0, FALLIBLE: 1, HUMAN: 2 };

export const randomSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0];

/** @typedef {{x: number, y: number}} Place */
/** @typedef {{text: string, tiles: number[]}} Board */
/** @typedef {{building: boolean, lowerBound: number, bestLength: number}} Progress */

/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} label
 * @property {boolean} isGrid
 * @property {boolean} isLattice
 * @property {boolean} hasFourthAxis
 * @property {number} width
 * @property {number} height
 * @property {Place[]} places The centre of each cell; a tile is 1 wide.
 * @property {number[]} lines Two cells for each edge that is drawn.
 * @property {string[]} blocks The colours of a Varikon box's tiles, from tile 1.
 */

/**
 * @typedef {object} Verdict The record of `fifteen check`.
 * @property {boolean} solvable
 * @property {string} reason
 * @property {number[]} [repair] Two tiles to swap, or none.
 * @property {string[]} [other_goals]
 * @property {string} [colour] The colour in which a Varikon box can be solved.
 */

/** @typedef {{puzzle: Puzzle, board: Board, goal: Board, verdict: Verdict}} CheckedBoard */

/** @typedef {{title: string, why: string, length: number}} Stage */

/**
 * @typedef {object} Solution The record of `fifteen solve --explain`, with `mtm_length` added.
 * @property {string} moves
 * @property {string} notation
 * @property {number} length
 * @property {number} mtm_length The length in multi-tile moves.
 * @property {boolean} optimal
 * @property {number} lower_bound
 * @property {number} seconds
 * @property {Stage[]} stages
 */

/**
 * @typedef {object} GameState
 * @property {Board} board
 * @property {number} moves
 * @property {number} pushes The same moves, counted as multi-tile moves.
 * @property {number} seconds
 * @property {boolean} solved
 * @property {boolean} assisted
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} toGo
 * @property {boolean} toGoIsShortest
 */

/** @typedef {GameState & {puzzle: Puzzle, start: Board, goal: Board, level: number}} Game */
/** @typedef {{first: number, length: number, shorter: number}} Loss */
/** @typedef {{bestKnown: number, lowerBound: number, losses: Loss[]}} Assessment */
/** @typedef {{wins: number, moves: number, pushes: number, seconds: number}} Bests */

/**
 * @typedef {object} Nim
 * @property {number[]} start
 * @property {number[]} heaps
 * @property {number} nimSum
 * @property {number[]} ones How many heaps have each bit, from the lowest.
 * @property {number[]} hint The heap and stones of a winning move, or nothing.
 * @property {boolean} misere
 * @property {number} opponent
 * @property {boolean} opponentStarts
 * @property {number} toMove
 * @property {number} winner
 * @property {boolean} over
 * @property {boolean} computerToMove
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} lastHeap
 * @property {number} lastTaken
 * @property {string} saved
 */

/** @typedef {{text: string, formula?: string, rows?: string[][], board?: string, moves?: string}} Item */

/**
 * @typedef {object} Working The record of `fifteen explain`, with `homes` and `slots_sign` added.
 * @property {{title: string, items: Item[]}[]} steps
 * @property {boolean} solvable
 * @property {number} sign
 * @property {number} goal_sign
 * @property {?number} blank_distance
 * @property {number[]} [path] The snake's cells, numbered from 1, if that is the proof.
 * @property {number[]} homes For each cell, from 0, the goal cell of the tile that lies on it.
 * @property {number} [slots_sign] The sign of the tiles' order along the snake.
 */

/**
 * @typedef {object} Calls
 * @property {() => {puzzles: {name: string, title: string}[]}} puzzle_list
 * @property {(puzzle: string, board: string, goal: string) => CheckedBoard} board_check
 * @property {(puzzle: string) => {board: Board}} board_solved
 * @property {(board: string, a: number, b: number) => {board: Board}} board_swap
 * @property {(goal: string, method: number, seed: bigint) => {board: Board}} board_scramble
 * @property {(board: string, goal: string, method: number) => Solution} board_solve
 * @property {(board: string, moves: string, count: number) =>
 *   {length: number, board: Board, next: Board}} board_replay
 * @property {(slot: number, puzzle: string, level: number, seed: bigint) => Game} game_deal
 * @property {(slot: number, board: string, goal: string, moves: string) => Game} game_open
 * @property {(slot: number, saved: string) => Game} game_load
 * @property {(slot: number) => {saved: string}} game_save
 * @property {(slot: number, axis: number, forward: boolean) => GameState} game_slide
 * @property {(slot: number, cell: number) => GameState} game_push
 * @property {(slot: number, from: number, to: number) => GameState} game_move
 * @property {(slot: number) => GameState} game_undo
 * @property {(slot: number) => GameState} game_redo
 * @property {(slot: number, seconds: number) => {seconds: number}} game_tick
 * @property {(slot: number) => {moves: string}} game_moves
 * @property {(slot: number) => GameState & {from: number, to: number}} game_hint
 * @property {(saved: string) => {saved: string}} game_plan
 * @property {(saved: string) => Assessment} game_assess
 * @property {(slot: number, records: string) => Bests & {updated: ?string}} game_record
 * @property {(board: string, goal: string, proof: number) => Working} learn_working
 * @property {(goal: string) => {name: ?string, states: string, classes: string}} learn_group
 * @property {(heaps: string, misere: boolean, opponent: number, opponentStarts: boolean,
 *   seed: bigint) => Nim} nim_new
 * @property {(saved: string) => Nim} nim_load
 * @property {(heap: number, stones: number) => Nim} nim_take
 * @property {() => Nim} nim_reply
 * @property {() => Nim} nim_undo
 * @property {() => Nim} nim_redo
 */

/**
 * @typedef {<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) =>
 *   ReturnType<Calls[Name]>} Caller
 */
