#include "scramble/sphere.h"

#include "base/memory.h"
#include "model/board.h"

#include <string.h>

enum { BOARDS_BETWEEN_POLLS = 1024 };

/* Numbers the goal's tiles from 1, and packs it into `board`, which starts as zeros. */
static bool pack_goal(struct sphere *sphere, const struct graph_problem *problem, uint32_t *board)
{
    uint32_t cells = problem->graph->cells;
    uint32_t highest = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        highest = problem->goal[cell] > highest ? problem->goal[cell] : highest;
    uint32_t *indices = memory_allocate(problem->context, (size_t)highest + 1, sizeof *indices);
    if (!indices)
        return false;
    uint32_t kinds = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = problem->goal[cell];
        if (tile != BLANK && indices[tile] == 0)
            sphere->tiles[indices[tile] = ++kinds] = tile;
    }
    sphere->cell_bits = packed_bits(kinds);
    sphere->boards.words = packed_words(cells, sphere->cell_bits);
    for (uint32_t cell = 0; cell < cells; cell++)
        packed_toggle(board, sphere->cell_bits, cell, indices[problem->goal[cell]]);
    memory_free(problem->context, indices);
    return true;
}

static fifteen_status add(struct sphere *sphere, const uint32_t *board, const struct budget *budget)
{
    fifteen_status status = state_set_reserve(&sphere->boards, 1, budget);
    if (status == FIFTEEN_OK)
        state_set_find_or_add(&sphere->boards, board, 0);
    return status;
}

/* Tries the blanks by cell, and their neighbours by cell. */
static fifteen_status expand(struct sphere *sphere, const struct graph *graph, uint32_t *board,
                             const struct budget *budget)
{
    fifteen_status status = FIFTEEN_OK;
    for (uint32_t blank = 0; blank < graph->cells; blank++) {
        if (packed_code(board, sphere->cell_bits, blank) != BLANK)
            continue;
        for (uint32_t i = 0; i < graph_degree(graph, blank) && status == FIFTEEN_OK; i++) {
            uint32_t cell = graph_neighbours(graph, blank)[i];
            uint32_t index = packed_code(board, sphere->cell_bits, cell);
            if (index == BLANK)
                continue;
            packed_toggle(board, sphere->cell_bits, cell, index);
            packed_toggle(board, sphere->cell_bits, blank, index);
            status = add(sphere, board, budget);
            packed_toggle(board, sphere->cell_bits, cell, index);
            packed_toggle(board, sphere->cell_bits, blank, index);
        }
    }
    return status;
}

static fifteen_status check_limits(const struct sphere *sphere, const struct budget *budget)
{
    bool fits =
        sphere->boards.count <= state_set_capacity(sphere->boards.words, budget->limits.memory);
    return fits ? budget_poll(budget) : FIFTEEN_MEMORY_LIMIT;
}

static fifteen_status grow(struct sphere *sphere, const struct graph *graph, uint32_t distance,
                           uint32_t *board, const struct budget *budget)
{
    fifteen_status status = add(sphere, board, budget);
    while (status == FIFTEEN_OK && sphere->distance < distance) {
        uint32_t end = sphere->boards.count;
        for (uint32_t next = sphere->first; next < end && status == FIFTEEN_OK; next++) {
            memcpy(board, state_set_at(&sphere->boards, next),
                   sphere->boards.words * sizeof *board);
            status = expand(sphere, graph, board, budget);
            if (status == FIFTEEN_OK && next % BOARDS_BETWEEN_POLLS == 0)
                status = check_limits(sphere, budget);
        }
        if (sphere->boards.count == end)
            break;
        sphere->first = end;
        sphere->distance++;
    }
    return status;
}

fifteen_status sphere_create(const struct graph_problem *problem, uint32_t distance,
                             const struct budget *budget, struct sphere *sphere)
{
    size_t cells = problem->graph->cells;
    *sphere = (struct sphere){
        .boards.context = problem->context,
        .tiles = memory_allocate(problem->context, cells + 1, sizeof *sphere->tiles),
    };
    uint32_t *board = memory_allocate(problem->context, cells, sizeof *board);
    fifteen_status status = sphere->tiles && board && pack_goal(sphere, problem, board)
                                ? grow(sphere, problem->graph, distance, board, budget)
                                : FIFTEEN_NO_MEMORY;
    memory_free(problem->context, board);
    return status;
}

void sphere_free(struct sphere *sphere)
{
    if (!sphere->boards.context)
        return;
    memory_free(sphere->boards.context, sphere->tiles);
    state_set_free(&sphere->boards);
    *sphere = (struct sphere){0};
}

void sphere_unpack(const struct sphere *sphere, uint32_t index, uint32_t cells, uint32_t *tiles)
{
    const uint32_t *board = state_set_at(&sphere->boards, sphere->first + index);
    for (uint32_t cell = 0; cell < cells; cell++)
        tiles[cell] = sphere->tiles[packed_code(board, sphere->cell_bits, cell)];
}
