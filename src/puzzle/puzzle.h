/* A puzzle: a graph of cells. A grid stores no edges, as its dimensions imply them. */
#ifndef FIFTEEN_PUZZLE_PUZZLE_H
#define FIFTEEN_PUZZLE_PUZZLE_H

#include "puzzle/grid.h"

#include <fifteen/board.h>

enum { MAX_CELLS = 1000 * 1000, PUZZLE_NAME_SIZE = 24 };

struct fifteen_puzzle {
    fifteen_context *context;
    size_t references;
    uint32_t cell_count;
    struct grid grid;
    char name[PUZZLE_NAME_SIZE];
};

/* Refuses an empty grid, and one of more than MAX_CELLS. */
fifteen_status puzzle_create_grid(fifteen_context *context, uint64_t width, uint64_t height,
                                  fifteen_puzzle **puzzle);

/* Another reference, to be dropped with fifteen_puzzle_free(). */
fifteen_puzzle *puzzle_retain(const fifteen_puzzle *puzzle);

bool puzzle_equal(const fifteen_puzzle *a, const fifteen_puzzle *b);

#endif
