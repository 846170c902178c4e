/* The boards that a path of moves visits, for noticing when a board is reached again.
 *
 * The set has a current board, on which the caller plays moves. Boards are looked up by their
 * Zobrist hash, and a match is then confirmed on a second board that is replayed along the path. So
 * a collision of hashes can hide a repeat, but never invent one. */
#ifndef FIFTEEN_SHORTEN_VISITED_H
#define FIFTEEN_SHORTEN_VISITED_H

#include "model/moves.h"

/* The board that a path starts from. `grid` and `blank` matter only to moves that are directions.
 */
struct path_start {
    const uint32_t *tiles;
    uint32_t cells;
    struct grid grid;
    uint32_t blank;
};

struct replayed_board {
    uint32_t *tiles;
    uint32_t blank; /* The cell that the last move emptied. */
};

/* A board's index is the number of the path's moves that lead to it. */
struct visited_set {
    const fifteen_moves *path;
    struct grid grid;
    struct replayed_board current;
    uint64_t hash; /* Of the current board. */

    struct replayed_board witness; /* Confirms matches. It is the path's board at witness_index. */
    size_t witness_index;
    size_t differences; /* The cells on which it differs from the current board. */

    size_t first;     /* The index of the first board in the set. */
    size_t count;     /* Lowering it forgets the later boards. */
    uint64_t *hashes; /* Of the boards, from the first. */
    uint32_t *slots;  /* Open addressing: a place in `hashes`, counted from 1, or 0. */
    size_t slot_count;
};

/* Makes a set that holds the start, with room for `capacity` calls of visited_add(). The path may
 * be written as it goes, as long as it leads to each board in the set. Returns false if memory ran
 * out. Call visited_free() either way. */
bool visited_create(struct visited_set *set, struct path_start start, const fifteen_moves *path,
                    size_t capacity);
void visited_free(struct visited_set *set);

/* Forgets every board but the last, which must be the current one, and frees all the room. */
void visited_restart(struct visited_set *set);

/* Plays the move at `index` on the current board, or undoes it. */
void visited_play(struct visited_set *set, const fifteen_moves *moves, size_t index);
void visited_undo(struct visited_set *set, const fifteen_moves *moves, size_t index);

/* Adds the current board as the next on the path. */
void visited_add(struct visited_set *set);

/* Whether the set has the current board, at an index of `earliest` or more. If so, stores that.
 * Confirming takes time in proportion to the distance from the last match. */
bool visited_find(struct visited_set *set, size_t earliest, size_t *index);

#endif
