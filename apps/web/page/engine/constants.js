// The values of the library's enums that the views pass to the bridge.

export { NOTATIONS } from '../../../../bindings/javascript/src/notations.js';

/** The bridge keeps a game for each of these views. */
export const GameSlot = { PLAY: 0, LEARN: 1 };
export const Level = { EASY: 0, MEDIUM: 1, HARD: 2, GIVEN: 3 };
export const Method = { AUTO: 0, GREEDY: 2, ROWS: 3, CYCLES: 4 };
export const Metric = { STM: 0, MTM: 1 };
export const Proof = { PERMUTATION: 0, SNAKE: 2 };
export const Opponent = { PERFECT: 0, FALLIBLE: 1, HUMAN: 2 };
