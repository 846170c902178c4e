/* Boards are packed into words and listed as they are found, so the list is the search's queue too.
 */
#include "base/random.h"
#include "bfs/census/methods.h"
#include "platform/pages.h"

#include <math.h>
#include <string.h>

enum { BOARDS_PER_POLL = 1024 };

struct sparse {
    struct canvass *canvass;
    uint32_t bits;     /* For each cell's kind, */
    uint32_t per_word; /* of which a word holds this many. */
    uint32_t words;    /* For each board. */
    uint64_t *boards;
    uint32_t count;
    uint32_t *slots; /* A hash table of one more than each board's index. */
    uint32_t slot_count;
};

static struct sparse plan(const struct canvass *canvass)
{
    struct sparse sparse = {.bits = 1};
    while (canvass->kind_count > 1U << sparse.bits)
        sparse.bits++;
    sparse.per_word = 64 / sparse.bits;
    sparse.words = (canvass->graph->cells + sparse.per_word - 1) / sparse.per_word;
    return sparse;
}

/* With room for rounding, and for the board that is being tried. */
static double most_boards(const struct canvass *canvass)
{
    return ceil(exp(canvass->states_log + 1e-3)) + 1;
}

static double slots_for(double boards)
{
    return ceil(1.5 * boards);
}

double census_sparse_bytes(const struct canvass *canvass)
{
    double boards = most_boards(canvass);
    if (slots_for(boards) > UINT32_MAX)
        return HUGE_VAL;
    return boards * plan(canvass).words * sizeof(uint64_t) + slots_for(boards) * sizeof(uint32_t);
}

static uint64_t *board_at(const struct sparse *sparse, uint32_t index)
{
    return sparse->boards + (size_t)index * sparse->words;
}

static uint64_t kind_at(const struct sparse *sparse, const uint64_t *board, uint32_t cell)
{
    return board[cell / sparse->per_word] >> cell % sparse->per_word * sparse->bits &
           ((1U << sparse->bits) - 1);
}

/* Puts a tile on a blank cell, or takes it off again. */
static void toggle(const struct sparse *sparse, uint64_t *board, uint32_t cell, uint64_t kind)
{
    board[cell / sparse->per_word] ^= kind << cell % sparse->per_word * sparse->bits;
}

/* Keeps the board that lies just past the end of the list, if it is new. */
static void keep_if_new(struct sparse *sparse)
{
    const uint64_t *board = board_at(sparse, sparse->count);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < sparse->words; i++)
        hash = random_mix(hash + board[i]);
    uint32_t slot = (uint32_t)((hash >> 32) * sparse->slot_count >> 32);
    for (; sparse->slots[slot] != 0; slot = slot + 1 < sparse->slot_count ? slot + 1 : 0)
        if (memcmp(board, board_at(sparse, sparse->slots[slot] - 1),
                   sparse->words * sizeof *board) == 0)
            return;
    sparse->slots[slot] = ++sparse->count;
}

static void expand(struct sparse *sparse, const uint64_t *board)
{
    const struct graph *graph = sparse->canvass->graph;
    for (uint32_t to = 0; to < graph->cells; to++) {
        if (kind_at(sparse, board, to) != BLANK)
            continue;
        for (uint32_t i = graph->first[to]; i < graph->first[to + 1]; i++) {
            uint64_t kind = kind_at(sparse, board, graph->neighbours[i]);
            if (kind == BLANK)
                continue;
            uint64_t *next = board_at(sparse, sparse->count);
            memcpy(next, board, sparse->words * sizeof *next);
            toggle(sparse, next, graph->neighbours[i], kind);
            toggle(sparse, next, to, kind);
            keep_if_new(sparse);
        }
    }
}

static fifteen_status list_antipodes(const struct sparse *sparse, uint32_t first)
{
    struct canvass *canvass = sparse->canvass;
    for (uint32_t i = first; i < sparse->count && i - first < MAX_ANTIPODES; i++) {
        fifteen_board *board = canvass_add_antipode(canvass);
        if (!board)
            return FIFTEEN_NO_MEMORY;
        for (uint32_t cell = 0; cell < canvass->graph->cells; cell++)
            board->tiles[cell] = canvass->kinds[kind_at(sparse, board_at(sparse, i), cell)].tile;
    }
    return FIFTEEN_OK;
}

static fifteen_status search(struct sparse *sparse)
{
    struct canvass *canvass = sparse->canvass;
    for (uint32_t cell = 0; cell < canvass->graph->cells; cell++)
        toggle(sparse, sparse->boards, cell, canvass->kind_of[canvass->goal->tiles[cell]]);
    keep_if_new(sparse);
    for (uint32_t first = 0, end = 1;; first = end, end = sparse->count) {
        for (uint32_t i = first; i < end; i++) {
            if (i % BOARDS_PER_POLL == 0) {
                canvass_report(canvass, sparse->count - end);
                fifteen_status status = budget_poll(&canvass->budget);
                if (status != FIFTEEN_OK)
                    return status;
            }
            expand(sparse, board_at(sparse, i));
        }
        if (sparse->count == end)
            return list_antipodes(sparse, first);
        if (!canvass_add_depth(canvass, sparse->count - end))
            return FIFTEEN_NO_MEMORY;
    }
}

fifteen_status census_sparse_count(struct canvass *canvass)
{
    struct sparse sparse = plan(canvass);
    size_t bytes = (size_t)census_sparse_bytes(canvass);
    sparse.canvass = canvass;
    sparse.boards = pages_allocate(bytes, PAGES_DENSE);
    if (!sparse.boards)
        return FIFTEEN_NO_MEMORY;
    sparse.slots = (uint32_t *)board_at(&sparse, (uint32_t)most_boards(canvass));
    sparse.slot_count = (uint32_t)slots_for(most_boards(canvass));
    fifteen_status status = search(&sparse);
    pages_free(sparse.boards, bytes);
    return status;
}
