// The values of the library's enums that the views pass to the bridge.

/** The bridge keeps a game for each of these views. */
export const GameSlot = { PLAY: 0, LEARN: 1 };
export const Level = { EASY: 0, MEDIUM: 1, HARD: 2, GIVEN: 3 };
export const Method = { AUTO: 0 };
export const Metric = { MTM: 1 };
export const Proof = { PERMUTATION: 0, SNAKE: 2 };
export const Opponent = { PERFECT: 0, FALLIBLE: 1, HUMAN: 2 };
