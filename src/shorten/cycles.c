#include "shorten/cycles.h"

#include "base/memory.h"
#include "model/zobrist.h"
#include "shorten/visited.h"

#include <string.h>

enum { BLOCK_MOVES = (1 << 16) - 1 };

/* Plays `count` moves, copies those outside loops to `kept`, and returns their number. */
static size_t cut_block(struct visited_set *visited, struct grid_problem *problem,
                        const uint8_t *steps, size_t count, uint8_t *kept)
{
    struct fingerprint board = {{0}};
    visited_reset(visited);
    visited_add(visited, board);
    for (size_t i = 0; i < count; i++) {
        fingerprint_step(&board, problem, steps[i]);
        size_t seen = visited_find(visited, board);
        if (seen < visited->length) {
            visited->length = seen + 1;
        } else {
            kept[visited->length - 1] = steps[i];
            visited_add(visited, board);
        }
    }
    return visited->length - 1;
}

fifteen_status remove_grid_cycles(const struct grid_problem *start, fifteen_moves *moves,
                                  const struct budget *budget)
{
    size_t block = moves->length < BLOCK_MOVES ? moves->length : BLOCK_MOVES;
    struct visited_set visited;
    struct grid_problem problem = {.context = start->context};
    bool ready =
        visited_create(&visited, start->context, block + 1) && grid_problem_copy(start, &problem);
    fifteen_status status = ready ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;

    size_t read = 0;
    size_t written = 0;
    while (status == FIFTEEN_OK && read < moves->length) {
        size_t count = moves->length - read < block ? moves->length - read : block;
        written +=
            cut_block(&visited, &problem, moves->steps + read, count, moves->steps + written);
        read += count;
        status = budget_poll(budget);
    }
    if (written < read)
        memmove(moves->steps + written, moves->steps + read, moves->length - read);
    moves->length -= read - written;

    grid_problem_free(&problem);
    visited_free(&visited);
    return status;
}

/* Slides are counted from 1 here, so that 0 is none. */
struct trip_move {
    uint32_t tile_before; /* The slide that this tile made last. */
    uint32_t cell_before; /* The one that last left this one's first cell. */
    uint32_t start;       /* The cell on which the tile began, which names it. */
    bool is_cut;
};

struct trip_cell {
    uint32_t start; /* Of the tile that is here, */
    uint32_t last;  /* and its latest slide. */
    uint32_t left_by;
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

static bool cut_trips(const struct graph_problem *problem, fifteen_moves *slides)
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

/* `hashes` has one for each board along the kept slides, and `slots` finds them, counted from 1. A
 * slot that points past the end, or to a newer board, is stale and does no harm. */
static void cut_returns(fifteen_moves *slides, uint32_t *tiles, uint64_t *hashes, uint32_t *slots,
                        size_t mask)
{
    uint32_t kept = 0;
    slots[0] = 1;
    for (size_t i = 0; i < slides->length; i++) {
        struct slide slide = slides->slides[i];
        uint64_t hash = hashes[kept] ^ zobrist_slide(tiles[slide.from], slide);
        slide_play(slide, tiles);
        size_t slot = hash & mask;
        while (slots[slot] > 0 && slots[slot] <= kept + 1 && hashes[slots[slot] - 1] != hash)
            slot = (slot + 1) & mask;
        if (slots[slot] > 0 && slots[slot] <= kept + 1) {
            kept = slots[slot] - 1;
        } else {
            slides->slides[kept++] = slide;
            hashes[kept] = hash;
            slots[slot] = kept + 1;
        }
    }
    slides->length = kept;
}

static bool cut_loops(const struct graph_problem *problem, fifteen_moves *slides)
{
    const fifteen_context *context = problem->context;
    size_t slot_count = 2;
    while (slot_count < 2 * (slides->length + 1))
        slot_count *= 2;
    uint32_t *tiles =
        memory_duplicate(context, problem->tiles, problem->graph->cells * sizeof *tiles);
    uint64_t *hashes = memory_allocate(context, slides->length + 1, sizeof *hashes);
    uint32_t *slots = memory_allocate(context, slot_count, sizeof *slots);
    bool allocated = tiles && hashes && slots;
    if (allocated)
        cut_returns(slides, tiles, hashes, slots, slot_count - 1);
    memory_free(context, tiles);
    memory_free(context, hashes);
    memory_free(context, slots);
    return allocated;
}

void remove_graph_cycles(const struct graph_problem *problem, fifteen_moves *slides)
{
    slides->failed = slides->failed || !cut_trips(problem, slides) || !cut_loops(problem, slides);
}
