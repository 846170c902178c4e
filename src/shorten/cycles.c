/* Cycle removal for grids and graphs, and the removal of single tiles' round trips. */
#include "shorten/cycles.h"

#include "base/memory.h"
#include "shorten/visited.h"

#include <string.h>

enum { GRID_BLOCK_MOVES = (1 << 16) - 1 };

/* Plays the moves from `first` up to `end`, and copies those that are in no cycle to the end of the
 * set's path, which is the front of the same sequence. Returns the path's new length. */
static size_t keep_new_boards(struct visited_set *set, fifteen_moves *moves, size_t first,
                              size_t end)
{
    size_t kept = set->first;
    for (size_t i = first; i < end; i++) {
        size_t earlier;
        visited_play(set, moves, i);
        if (visited_find(set, 0, &earlier)) {
            kept = earlier;
            set->count = kept - set->first + 1;
            continue;
        }
        if (moves->slides)
            moves->slides[kept++] = moves->slides[i];
        else
            moves->steps[kept++] = moves->steps[i];
        visited_add(set);
    }
    return kept;
}

fifteen_status remove_grid_cycles(const struct grid_problem *start, fifteen_moves *moves,
                                  const struct budget *budget)
{
    size_t block = moves->length < GRID_BLOCK_MOVES ? moves->length : GRID_BLOCK_MOVES;
    struct path_start board = {start->home, grid_cells(start->grid), start->grid, start->blank};
    struct visited_set set;
    fifteen_status status =
        visited_create(&set, board, moves, block) ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;

    size_t read = 0;
    size_t kept = 0;
    while (status == FIFTEEN_OK && read < moves->length) {
        size_t end = moves->length - read < block ? moves->length : read + block;
        visited_restart(&set);
        kept = keep_new_boards(&set, moves, read, end);
        read = end;
        status = budget_poll(budget);
    }
    if (kept < read)
        memmove(moves->steps + kept, moves->steps + read, moves->length - read);
    moves->length -= read - kept;
    visited_free(&set);
    return status;
}

/* What the removal of round trips knows of a slide. Slides are counted from 1, so that 0 is
 * none. */
struct trip_move {
    uint32_t tile_before; /* The same tile's previous slide. */
    uint32_t cell_before; /* The previous slide out of the same cell. */
    uint32_t start;       /* The cell on which the tile began, which names it. */
    bool is_cut;
};

struct trip_cell {
    uint32_t start;   /* The cell on which the tile that is here began. */
    uint32_t last;    /* That tile's latest slide. */
    uint32_t left_by; /* The latest slide out of this cell. */
};

/* Cuts a tile's slides from `last` back to `first`, and returns the one before them. */
static uint32_t cut_trip(const fifteen_moves *slides, struct trip_move *records,
                         struct trip_cell *cells, uint32_t first, uint32_t last)
{
    for (; last >= first; last = records[last].tile_before) {
        records[last].is_cut = true;
        struct trip_cell *from = &cells[slides->slides[last - 1].from];
        if (from->left_by == last)
            from->left_by = records[last].cell_before;
    }
    return last;
}

/* A tile has made a round trip when it enters a cell that it was itself the last to leave. */
static void cut_round_trips(fifteen_moves *slides, struct trip_move *records,
                            struct trip_cell *cells)
{
    for (uint32_t i = 1; i <= slides->length; i++) {
        struct trip_cell *from = &cells[slides->slides[i - 1].from];
        struct trip_cell *to = &cells[slides->slides[i - 1].to];
        records[i] = (struct trip_move){from->last, from->left_by, from->start, false};
        from->left_by = i;
        to->start = from->start;
        to->last = i;
        const struct trip_move *leaver = &records[to->left_by];
        if (to->left_by > 0 && !leaver->is_cut && leaver->start == to->start)
            to->last = cut_trip(slides, records, cells, to->left_by, i);
    }
    size_t kept = 0;
    for (size_t i = 0; i < slides->length; i++)
        if (!records[i + 1].is_cut)
            slides->slides[kept++] = slides->slides[i];
    slides->length = kept;
}

static bool remove_round_trips(const struct graph_problem *problem, fifteen_moves *slides)
{
    struct trip_move *records =
        memory_allocate(problem->context, slides->length + 1, sizeof *records);
    struct trip_cell *cells =
        memory_allocate(problem->context, problem->graph->cells, sizeof *cells);
    bool allocated = records && cells;
    for (uint32_t cell = 0; allocated && cell < problem->graph->cells; cell++)
        cells[cell].start = cell;
    if (allocated)
        cut_round_trips(slides, records, cells);
    memory_free(problem->context, records);
    memory_free(problem->context, cells);
    return allocated;
}

void remove_graph_cycles(const struct graph_problem *problem, fifteen_moves *slides)
{
    slides->failed = slides->failed || !remove_round_trips(problem, slides);
    if (slides->failed)
        return;
    struct path_start board = {.tiles = problem->tiles, .cells = problem->graph->cells};
    struct visited_set set;
    if (visited_create(&set, board, slides, slides->length))
        slides->length = keep_new_boards(&set, slides, 0, slides->length);
    else
        slides->failed = true;
    visited_free(&set);
}
