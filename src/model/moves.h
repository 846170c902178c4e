#ifndef FIFTEEN_MODEL_MOVES_H
#define FIFTEEN_MODEL_MOVES_H

#include "model/grid.h"

#include <fifteen/context.h>
#include <fifteen/moves.h>

struct slide {
    uint32_t from;
    uint32_t to;
};

/* Turns a list into the slides that undo it. */
void slide_list_invert(struct slide *list, size_t length);
/* Removes each slide that the next one undoes, until none is left. Returns the new length. */
size_t slide_list_simplify(struct slide *list, size_t length);

/* The slide must be legal. */
static inline void slide_play(struct slide slide, uint32_t *tiles)
{
    tiles[slide.to] = tiles[slide.from];
    tiles[slide.from] = 0;
}

/* Whether, on a grid or box, the two are parts of one straight push. */
static inline bool slide_continues(struct slide ahead, struct slide behind)
{
    return behind.to == ahead.from && behind.to - behind.from == ahead.to - ahead.from;
}

static inline struct slide slide_reversed(struct slide slide)
{
    return (struct slide){slide.to, slide.from};
}

/* A sequence of moves, which belongs to no board. On a flat grid with one blank it holds the way
 * the blank goes at each move, and everywhere else slides. */

/* Start one as `fifteen_moves moves = {.context = context}`. A failed allocation is remembered in
 * `failed` and later appends are dropped, so a solver need check only once, at its end. */
struct fifteen_moves {
    fifteen_context *context;
    uint8_t *steps;       /* Each is an enum direction. */
    struct slide *slides; /* Or NULL. If there are slides, there are no steps. */
    size_t length;
    size_t capacity;
    bool failed;
    bool has_lines; /* The slides are on a grid or box, so several may make a straight push. */
    /* They were read as numbers with no board, so both ends of each slide hold its tile less 1. */
    bool names_tiles;
};

/* Makes room for `extra` more steps. */
bool moves_reserve(fifteen_moves *moves, size_t extra);
void moves_append(fifteen_moves *moves, const uint8_t *steps, size_t count);

static inline void moves_push(fifteen_moves *moves, enum direction direction)
{
    if (moves->length < moves->capacity || moves_reserve(moves, 1))
        moves->steps[moves->length++] = (uint8_t)direction;
}

void moves_push_slide(fifteen_moves *moves, struct slide slide);
/* Appends the slides of another sequence from `first` up to `end`. */
void moves_append_slides(fifteen_moves *moves, const fifteen_moves *source, size_t first,
                         size_t end);

/* For the tile and blank notations. */
static inline char move_letter(enum direction direction, fifteen_notation notation)
{
    return (notation == FIFTEEN_NOTATION_TILE ? "DRLU" : "ulrd")[direction];
}

/* The way the blank goes in a slide between neighbours of a flat grid. */
enum direction moves_blank_direction(struct grid grid, struct slide slide);

/* Takes over slides that are legal from `start`, leaving none, and any failure with them. They
 * become directions if the board takes those. Safe on any thread. */
fifteen_moves moves_from_slides(const fifteen_board *start, fifteen_moves *slides);

/* Stores a copy of the moves in the encoding that the board uses: directions if it takes those, and
 * otherwise slides. Fails, naming the move, unless all are legal from `start`. Free the copy with
 * moves_clear(); it is empty on failure. */
fifteen_status moves_for_board(const fifteen_moves *moves, const fifteen_board *start,
                               fifteen_moves *copy);

/* Takes over a draft, leaving it empty, and hands it out for fifteen_moves_free(). If the draft
 * had failed, or memory runs out, this sets the error and gives NULL. */
fifteen_status moves_hand_over(fifteen_moves *draft, fifteen_moves **moves);

/* Frees the steps and leaves an empty sequence. */
void moves_clear(fifteen_moves *moves);

#endif
