#include "scramble/climber.h"

#include "base/memory.h"
#include "model/moves.h"

#include <string.h>

enum { WORK_BETWEEN_POLLS = 1 << 14 };

bool climber_start(struct climber *climber)
{
    const fifteen_board *goal = climber->goal;
    const fifteen_context *context = board_context(goal);
    climber->blank_count = board_count_blanks(goal);
    climber->blanks = memory_allocate(context, climber->blank_count, sizeof *climber->blanks);
    climber->queue = memory_allocate(context, climber->graph->cells, sizeof *climber->queue);
    climber->homes =
        memory_allocate(context, (size_t)board_highest_tile(goal) + 1, sizeof *climber->homes);
    if (!climber->blanks || !climber->queue || !climber->homes)
        return false;
    for (uint32_t cell = 0; cell < climber->graph->cells; cell++) {
        climber->homes[goal->tiles[cell]].count++;
        climber->homes[goal->tiles[cell]].cell = cell;
    }
    climber_restart(climber);
    return true;
}

void climber_free(struct climber *climber)
{
    const fifteen_context *context = board_context(climber->goal);
    for (uint32_t tile = board_highest_tile(climber->goal); climber->homes && tile > 0; tile--)
        memory_free(context, climber->homes[tile].distances);
    memory_free(context, climber->homes);
    memory_free(context, climber->queue);
    memory_free(context, climber->blanks);
}

void climber_restart(struct climber *climber)
{
    const uint32_t *goal = climber->goal->tiles;
    memcpy(climber->board->tiles, goal, climber->graph->cells * sizeof *goal);
    for (uint32_t cell = 0, count = 0; cell < climber->graph->cells; cell++)
        if (goal[cell] == BLANK)
            climber->blanks[count++] = cell;
    climber->height = 0;
    climber->last = (struct stride){0};
}

static void charge(struct climber *climber, uint32_t work)
{
    climber->work += work;
    if (climber->work < WORK_BETWEEN_POLLS || climber->status != FIFTEEN_OK)
        return;
    climber->work = 0;
    climber->status = climber->bytes > climber->budget->limits.memory
                          ? FIFTEEN_MEMORY_LIMIT
                          : budget_poll(climber->budget);
}

/* Breadth first from all of the tile's homes at once. */
static uint32_t *measure(struct climber *climber, uint32_t tile)
{
    const struct graph *graph = climber->graph;
    uint32_t *distances =
        memory_allocate(board_context(climber->goal), graph->cells, sizeof *distances);
    if (!distances) {
        climber->status = FIFTEEN_NO_MEMORY;
        return NULL;
    }
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        distances[cell] = climber->goal->tiles[cell] == tile ? 0 : UNREACHABLE;
        if (distances[cell] == 0)
            climber->queue[count++] = cell;
    }
    graph_spread(graph, count, distances, climber->queue);
    climber->bytes += graph->cells * sizeof *distances;
    charge(climber, graph->cells);
    return distances;
}

static uint32_t from_home(struct climber *climber, uint32_t tile, uint32_t cell)
{
    const fifteen_puzzle *puzzle = climber->goal->puzzle;
    struct homes *homes = &climber->homes[tile];
    if (homes->count == 1 && puzzle_is_grid(puzzle))
        return grid_distance(puzzle->grid, cell, homes->cell);
    if (!homes->distances && climber->status == FIFTEEN_OK)
        homes->distances = measure(climber, tile);
    return homes->distances ? homes->distances[cell] : 0;
}

static uint32_t height_after(struct climber *climber, struct stride stride)
{
    uint32_t tile = climber->board->tiles[stride.to];
    return climber->height + from_home(climber, tile, stride.from) -
           from_home(climber, tile, stride.to);
}

static void play(struct climber *climber, struct stride stride)
{
    climber->height = height_after(climber, stride);
    slide_play((struct slide){stride.to, stride.from}, climber->board->tiles);
    climber->blanks[stride.blank] = stride.to;
    climber->last = stride;
}

/* Each move in turn replaces the choice so far with its share of the weight so far. */
static bool play_weighted(struct climber *climber, uint32_t gaining, uint32_t other)
{
    const struct graph *graph = climber->graph;
    struct stride chosen = {0};
    uint32_t total = 0;
    for (uint32_t blank = 0; blank < climber->blank_count; blank++) {
        uint32_t cell = climber->blanks[blank];
        charge(climber, 1 + graph_degree(graph, cell));
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++) {
            struct stride stride = {blank, cell, graph_neighbours(graph, cell)[i]};
            if (climber->board->tiles[stride.to] == BLANK ||
                (stride.from == climber->last.to && stride.to == climber->last.from))
                continue;
            uint32_t weight = height_after(climber, stride) > climber->height ? gaining : other;
            total += weight;
            if (weight > 0 && random_below(climber->random, total) < weight)
                chosen = stride;
        }
    }
    if (total > 0)
        play(climber, chosen);
    return total > 0;
}

void climber_wander(struct climber *climber, uint32_t odds)
{
    if (!play_weighted(climber, odds, 1))
        climber_undo(climber, climber->last);
}

bool climber_ascend(struct climber *climber)
{
    return play_weighted(climber, 1, 0);
}

void climber_undo(struct climber *climber, struct stride stride)
{
    play(climber, (struct stride){stride.blank, stride.to, stride.from});
}
