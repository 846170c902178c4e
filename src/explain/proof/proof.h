/* What every method starts from: the board and the goal as permutations, and a sheet. */
#ifndef FIFTEEN_EXPLAIN_PROOF_PROOF_H
#define FIFTEEN_EXPLAIN_PROOF_PROOF_H

#include "algebra/permutation.h"
#include "explain/proof/writer.h"
#include "theory/decomposition.h"
#include "theory/reason.h"

#include <inttypes.h>

/* Larger boards and longer lists are summarised. */
enum { MOST_SHOWN = 64 };

/* An arrangement with its tiles numbered as fifteen_findings has them. */
struct reading {
    const fifteen_board *board;
    fifteen_permutation *tile_to_cell;
    fifteen_permutation *cell_to_tile;
    uint64_t inversions;
};

struct study {
    fifteen_context *context;
    const fifteen_puzzle *puzzle;
    struct reading start;
    struct reading goal;
    uint32_t cells;
    uint32_t tiles;         /* The other cells are blank. */
    bool has_twins;         /* Two tiles are alike. */
    int64_t blank_distance; /* As in fifteen_findings. */

    /* What the method makes. */
    struct sheet sheet;
    bool solvable;
    uint32_t *path;
    uint32_t *slots;
};

/* The goal must match the board. Either way the study must be freed. */
fifteen_status study_create(const fifteen_board *board, const fifteen_board *goal,
                            struct study *study);
void study_free(struct study *study);

/* One blank and distinct tiles. */
static inline bool study_is_classic(const struct study *study)
{
    return study->tiles + 1 == study->cells && !study->has_twins;
}

static inline bool study_is_small(const struct study *study)
{
    return study->cells <= MOST_SHOWN;
}

static inline bool study_is_row_or_column(const struct study *study)
{
    return study->puzzle->grid.width == 1 || study->puzzle->grid.height == 1;
}

/* Where the tile with that number is, and what the user calls it. */
static inline uint32_t reading_cell(const struct reading *reading, uint32_t number)
{
    return reading->tile_to_cell->images[number];
}

static inline uint32_t reading_tile(const struct reading *reading, uint32_t number)
{
    return reading->board->tiles[reading_cell(reading, number)];
}

/* Counts the pairs whose larger comes first, among those of `count` numbers that are below `limit`.
 * Returns false if memory ran out. */
bool count_inversions(const fifteen_context *context, const uint32_t *numbers, uint32_t count,
                      uint32_t limit, uint64_t *inversions);

/* What several methods say alike. */

/* How much of a list that is too long is shown. */
enum { SAMPLE = 12 };

static inline const char *odd_or_even(uint64_t number)
{
    return number % 2 ? "odd" : "even";
}

/* "1 step", "2 steps" */
void text_append_count(struct text *text, uint64_t count, const char *noun);
/* Cells counted from 1, or cycles. A long list is cut short with "...". */
void text_append_cells(struct text *text, const uint32_t *cells, uint32_t count);
void text_append_some_cycles(struct text *text, const struct cycles *cycles);

/* A row of a table, under a heading. */
void write_row(struct sheet *sheet, const char *heading, const uint32_t *numbers, uint32_t count);

/* The first step, with the boards. Returns its last paragraph, for the method's own convention. */
struct text *write_opening(struct study *study);

/* Records the verdict and begins the last step. Returns its paragraph. */
struct text *write_conclusion(struct study *study, bool solvable);

/* For a puzzle on which parity is the only obstacle: why that is so, or what would mend it. */
void write_parity_moral(struct study *study);

/* The arguments. Each writes its steps on the study's sheet and sets `solvable`. */

fifteen_status argue_by_permutation(struct study *study);

/* These need one blank and distinct tiles, and the first two a flat grid. */
fifteen_status argue_by_inversions(struct study *study);
fifteen_status argue_by_cycles(struct study *study);
fifteen_status argue_by_snake(struct study *study, const fifteen_working_options *options);

#endif
