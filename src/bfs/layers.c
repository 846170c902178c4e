#include "bfs/layers.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"

#include <string.h>

enum { BOARDS_BETWEEN_POLLS = 1024 };

static void finish_layer(struct bfs *bfs, struct bfs_layer *layer)
{
    uint32_t found = bfs->states.count - bfs->next_first;
    bfs->is_exhausted = found == 0;
    if (found > 0)
        *layer = (struct bfs_layer){bfs->next_first, found, layer->depth + 1, layer->count};
    bfs->next_first = bfs->states.count;
    bfs->expanded = 0;
}

fifteen_status bfs_expand(struct bfs *bfs, struct bfs_layer *layer, struct bfs_layer target,
                          const struct budget *budget)
{
    struct state_set *states = &bfs->states;
    uint32_t parent = layer->first + bfs->expanded;
    struct successors successors = {0};
    while (successors_next(&bfs->puzzle, state_set_at(states, parent), &successors)) {
        if (states->count == states->capacity) {
            fifteen_status status = state_set_reserve(states, 1, budget);
            if (status != FIFTEEN_OK)
                return status;
        }
        uint32_t *child = state_set_candidate(states);
        memcpy(child, state_set_at(states, parent), states->words * sizeof *child);
        packed_play(child, bfs->puzzle.bits, successors.move);
        bfs->has_met |= state_set_insert(states) - target.first < target.count;
        bfs->nodes++;
    }
    if (!bfs->has_met && ++bfs->expanded == layer->count)
        finish_layer(bfs, layer);
    return FIFTEEN_OK;
}

fifteen_status bfs_check_metric(const fifteen_board *goal, fifteen_metric metric)
{
    if ((unsigned)metric > FIFTEEN_METRIC_MTM)
        return FAIL(board_context(goal), FIFTEEN_BAD_INPUT, "there is no metric number %d",
                    (int)metric);
    if (metric == FIFTEEN_METRIC_MTM && goal->puzzle->kind == PUZZLE_GRAPH)
        return FAIL(board_context(goal), FIFTEEN_UNSUPPORTED,
                    "the metric mtm needs the straight lines of a grid or box, and %s is neither; "
                    "use stm",
                    goal->puzzle->name);
    return FIFTEEN_OK;
}

/* Gives each of the goal's tiles a code from 1 up. Returns the highest. */
static uint32_t assign_codes(const fifteen_board *goal, uint32_t *codes, uint32_t *tiles)
{
    uint32_t highest = 0;
    for (uint32_t cell = 0; cell < goal->puzzle->cell_count; cell++) {
        uint32_t tile = goal->tiles[cell];
        if (tile != BLANK && codes[tile] == 0)
            tiles[codes[tile] = ++highest] = tile;
    }
    return highest;
}

static fifteen_status add_goal(struct goal_bfs *search, const fifteen_board *goal, uint32_t *codes,
                               uint32_t most_boards, const struct budget *budget)
{
    struct state_set *states = &search->bfs.states;
    uint32_t cells = goal->puzzle->cell_count;
    unsigned bits = packed_bits(assign_codes(goal, codes, search->tiles));
    search->bfs.puzzle.bits = bits;
    states->words = states->record_words = packed_words(cells, bits);
    states->most =
        most_boards > 0 ? most_boards : state_set_most_in(states->words, budget->limits.memory);
    fifteen_status status = state_set_reserve(states, most_boards > 0 ? most_boards : 1, budget);
    if (status != FIFTEEN_OK)
        return status;
    for (uint32_t cell = 0; cell < cells; cell++)
        packed_toggle(state_set_candidate(states), bits, cell, codes[goal->tiles[cell]]);
    state_set_insert(states);
    return FIFTEEN_OK;
}

fifteen_status goal_bfs_start(struct goal_bfs *search, const fifteen_board *goal,
                              const struct graph *graph, fifteen_metric metric,
                              uint32_t most_boards, const struct budget *budget)
{
    const fifteen_context *context = board_context(goal);
    *search = (struct goal_bfs){
        .bfs = {.puzzle = {.graph = graph, .metric = metric},
                .states = {.context = context},
                .next_first = 1},
        .layer = {.count = 1},
        .tiles = memory_allocate(context, (size_t)graph->cells + 1, sizeof *search->tiles),
    };
    uint32_t *codes = memory_allocate(context, (size_t)board_highest_tile(goal) + 1, sizeof *codes);
    fifteen_status status = search->tiles && codes
                                ? add_goal(search, goal, codes, most_boards, budget)
                                : FIFTEEN_NO_MEMORY;
    memory_free(context, codes);
    return status;
}

void goal_bfs_free(struct goal_bfs *search)
{
    memory_free(search->bfs.states.context, search->tiles);
    state_set_free(&search->bfs.states);
    search->tiles = NULL;
}

fifteen_status goal_bfs_advance(struct goal_bfs *search, const struct budget *budget)
{
    struct bfs *bfs = &search->bfs;
    fifteen_status status = budget_poll(budget);
    while (status == FIFTEEN_OK) {
        status = bfs_expand(bfs, &search->layer, (struct bfs_layer){0}, budget);
        if (bfs->expanded % BOARDS_BETWEEN_POLLS == 0)
            break;
    }
    return status;
}

void goal_bfs_board(const struct goal_bfs *search, uint32_t index, uint32_t *tiles)
{
    const struct packed_puzzle *puzzle = &search->bfs.puzzle;
    const uint32_t *board = state_set_at(&search->bfs.states, search->layer.first + index);
    for (uint32_t cell = 0; cell < puzzle->graph->cells; cell++)
        tiles[cell] = search->tiles[packed_code(board, puzzle->bits, cell)];
}
