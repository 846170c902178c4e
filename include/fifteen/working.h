/* The working that shows whether a board can be solved. It is data: steps, each with a title and a
 * few items, from which a caller makes text or pictures. */
#ifndef FIFTEEN_WORKING_H
#define FIFTEEN_WORKING_H

#include <fifteen/moves.h>
#include <fifteen/permutation.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_working fifteen_working;

/* Each reaches its verdict by its own argument. All but the first need one blank and distinct
 * tiles, and give FIFTEEN_UNSUPPORTED on a board that they do not fit. */
typedef enum fifteen_proof {
    FIFTEEN_PROOF_PERMUTATION, /* Any board. */
    FIFTEEN_PROOF_INVERSIONS,  /* Flat grids. */
    FIFTEEN_PROOF_SNAKE,       /* Puzzles with a path through every cell. */
    FIFTEEN_PROOF_CYCLES,      /* Flat grids. */
} fifteen_proof;

typedef struct fifteen_working_options {
    size_t struct_size;
    fifteen_proof proof;
    /* For the snake: every cell once, each beside the one before. Without it, a path is searched
     * for, and FIFTEEN_TIME_LIMIT means that a fixed effort did not find one. */
    const uint32_t *path;
    size_t path_length;
} fifteen_working_options;

/* For a kind that is not known, show the text by itself. */
typedef enum fifteen_item_kind {
    FIFTEEN_ITEM_PARAGRAPH, /* `text` is whole sentences, with no markup. */
    FIFTEEN_ITEM_FORMULA,   /* `text` names `formula`. */
    FIFTEEN_ITEM_TABLE,     /* `text` is empty. The first row and column of `cells` are headings. */
    FIFTEEN_ITEM_BOARD,     /* `text` names `board`. */
    FIFTEEN_ITEM_MOVES,     /* `text` names `moves`, which start from `board`. */
} fifteen_item_kind;

/* The library owns this struct and the next. Fields that a kind does not use are zero. */
typedef struct fifteen_item {
    fifteen_item_kind kind;
    const char *text;
    const char *formula;
    const char *const *cells; /* Row by row. */
    size_t rows;
    size_t columns;
    const fifteen_board *board;
    const fifteen_moves *moves;
} fifteen_item;

/* The figures, in full however large the board is. Tiles are numbered from 0 in increasing order,
 * with the blanks last and identical tiles in reading order. */
typedef struct fifteen_findings {
    bool solvable;
    const fifteen_permutation *tile_to_cell;
    const fifteen_permutation *cell_to_tile;
    const fifteen_permutation *goal_tile_to_cell;
    uint64_t inversions; /* Pairs of tiles whose larger comes first in reading order. */
    uint64_t goal_inversions;
    int64_t blank_distance; /* From its home; -1 unless there is one blank, with a way there. */
    /* For the snake, and otherwise NULL: every cell in turn, and each tile's slot, from 0. */
    const uint32_t *path;
    const uint32_t *slots;
} fifteen_findings;

/* An unsolvable board is a finding, not a failure. `goal` may be NULL. It takes time n log n for n
 * cells, and past 64 cells the steps summarise. */
fifteen_status fifteen_working_create(const fifteen_board *board, const fifteen_board *goal,
                                      const fifteen_working_options *options,
                                      fifteen_working **working);
void fifteen_working_free(fifteen_working *working);

/* The verdict, and the figures behind it. */
const fifteen_findings *fifteen_working_findings(const fifteen_working *working);
/* The title of each step in turn from 0, then NULL. The last step is the conclusion. */
const char *fifteen_working_title(const fifteen_working *working, size_t step);
/* A step's items in turn from index 0, then NULL. */
const fifteen_item *fifteen_working_item(const fifteen_working *working, size_t step, size_t index);

FIFTEEN_END_API

#endif
