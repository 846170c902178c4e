/* The tools of the graph construction: the lazy breadth-first search, the board that records its
 * moves, and the builder that holds them. */
#include "construct/graph/builder.h"

#include "base/memory.h"
#include "construct/graph/construct.h"

#include <string.h>

bool lazy_bfs_create(const fifteen_context *context, const struct graph *graph,
                     struct lazy_bfs *bfs)
{
    *bfs = (struct lazy_bfs){
        .graph = graph,
        .seen = memory_allocate(context, graph->cells, sizeof *bfs->seen),
        .queue = memory_allocate(context, graph->cells, sizeof *bfs->queue),
    };
    return bfs->seen && bfs->queue;
}

void lazy_bfs_free(const fifteen_context *context, struct lazy_bfs *bfs)
{
    memory_free(context, bfs->seen);
    memory_free(context, bfs->queue);
}

void lazy_bfs_begin(struct lazy_bfs *bfs, const bool *allowed, uint32_t barred)
{
    bfs->allowed = allowed;
    bfs->search++;
    bfs->found = bfs->yielded = bfs->expanded = 0;
    if (barred != NOWHERE)
        bfs->seen[barred] = (struct lazy_bfs_entry){bfs->search, NOWHERE, UNREACHABLE};
}

static void visit(struct lazy_bfs *bfs, uint32_t cell, uint32_t from, uint32_t distance)
{
    if (bfs->allowed[cell] && bfs->seen[cell].search != bfs->search) {
        bfs->seen[cell] = (struct lazy_bfs_entry){bfs->search, from, distance};
        bfs->queue[bfs->found++] = cell;
    }
}

void lazy_bfs_add_source(struct lazy_bfs *bfs, uint32_t cell)
{
    bfs->work++;
    visit(bfs, cell, NOWHERE, 0);
}

void lazy_bfs_begin_at(struct lazy_bfs *bfs, const bool *allowed, uint32_t source)
{
    lazy_bfs_begin(bfs, allowed, NOWHERE);
    lazy_bfs_add_source(bfs, source);
}

uint32_t lazy_bfs_next(struct lazy_bfs *bfs)
{
    while (bfs->yielded == bfs->found) {
        if (bfs->expanded == bfs->found)
            return NOWHERE;
        uint32_t cell = bfs->queue[bfs->expanded++];
        const uint32_t *neighbours = graph_neighbours(bfs->graph, cell);
        uint32_t degree = graph_degree(bfs->graph, cell);
        uint32_t distance = bfs->seen[cell].distance + 1;
        for (uint32_t i = 0; i < degree; i++)
            visit(bfs, neighbours[i], cell, distance);
        bfs->work += degree;
    }
    return bfs->queue[bfs->yielded++];
}

uint32_t lazy_bfs_find(struct lazy_bfs *bfs, const uint32_t *values, uint32_t wanted)
{
    uint32_t cell = lazy_bfs_next(bfs);
    while (cell != NOWHERE && values[cell] != wanted)
        cell = lazy_bfs_next(bfs);
    return cell;
}

bool recorder_create(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                     struct recorder *recorder)
{
    *recorder = (struct recorder){
        .graph = graph,
        .tiles = memory_duplicate(context, tiles, graph->cells * sizeof *tiles),
        .labels = memory_allocate(context, graph->cells, sizeof *recorder->labels),
        .places = memory_allocate(context, graph->cells, sizeof *recorder->places),
        .moves = {.context = context},
        .most_slides = GRAPH_CONSTRUCT_MAX_SLIDES,
        .kept = memory_allocate(context, graph->cells, sizeof *recorder->kept),
    };
    if (!recorder->tiles || !recorder->labels || !recorder->places || !recorder->kept)
        return false;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        recorder->labels[cell] = recorder->places[cell] = cell;
    return lazy_bfs_create(context, graph, &recorder->bfs);
}

void recorder_free(struct recorder *recorder)
{
    const fifteen_context *context = recorder->moves.context;
    memory_free(context, recorder->tiles);
    memory_free(context, recorder->labels);
    memory_free(context, recorder->places);
    memory_free(context, recorder->kept);
    lazy_bfs_free(context, &recorder->bfs);
    moves_clear(&recorder->moves);
}

void recorder_swap_labels(struct recorder *recorder, uint32_t a, uint32_t b)
{
    uint32_t place = recorder->places[a];
    recorder->places[a] = recorder->places[b];
    recorder->places[b] = place;
    recorder->labels[recorder->places[a]] = a;
    recorder->labels[place] = b;
}

void recorder_slide(struct recorder *recorder, uint32_t from, uint32_t to)
{
    fifteen_moves *moves = &recorder->moves;
    slide_play((struct slide){from, to}, recorder->tiles);
    recorder_swap_labels(recorder, recorder->labels[from], recorder->labels[to]);
    if (moves->length > 0 && moves->slides[moves->length - 1].from == to &&
        moves->slides[moves->length - 1].to == from)
        moves->length--;
    else if (moves->length < recorder->most_slides)
        moves_push_slide(moves, (struct slide){from, to});
    else
        recorder->too_long = true;
}

void recorder_play(struct recorder *recorder, const fifteen_moves *moves)
{
    for (size_t i = 0; i < moves->length; i++)
        recorder_slide(recorder, moves->slides[i].from, moves->slides[i].to);
}

void recorder_undo(struct recorder *recorder, const fifteen_moves *moves)
{
    for (size_t i = moves->length; i-- > 0;)
        recorder_slide(recorder, moves->slides[i].to, moves->slides[i].from);
}

/* Shifts the tiles along the search's path from a source to `blank`, so that the source becomes
 * empty, `blank` becomes full, and the cells between stay as full or empty as they were. Returns
 * the source. */
static uint32_t draw_blank(struct recorder *recorder, uint32_t blank)
{
    const struct lazy_bfs *bfs = &recorder->bfs;
    while (lazy_bfs_from(bfs, blank) != NOWHERE) {
        uint32_t full = lazy_bfs_from(bfs, blank);
        while (recorder->tiles[full] == 0)
            full = lazy_bfs_from(bfs, full);
        /* The path is linked only backwards. The search is over, so reverse it in its queue. */
        uint32_t length = 0;
        for (uint32_t cell = blank; cell != full; cell = lazy_bfs_from(bfs, cell))
            bfs->queue[length++] = cell;
        while (length-- > 0)
            recorder_slide(recorder, lazy_bfs_from(bfs, bfs->queue[length]), bfs->queue[length]);
        blank = full;
    }
    return blank;
}

uint32_t recorder_clear_source(struct recorder *recorder)
{
    uint32_t blank = lazy_bfs_find(&recorder->bfs, recorder->tiles, 0);
    return blank == NOWHERE ? NOWHERE : draw_blank(recorder, blank);
}

void recorder_clear(struct recorder *recorder, const bool *allowed, uint32_t barred, uint32_t cell)
{
    lazy_bfs_begin(&recorder->bfs, allowed, barred);
    lazy_bfs_add_source(&recorder->bfs, cell);
    recorder_clear_source(recorder);
}

void recorder_gather(struct recorder *recorder, const bool *allowed, uint32_t barred,
                     const uint32_t *cells, uint32_t count, uint32_t blanks)
{
    uint32_t present = 0;
    for (uint32_t i = 0; i < count; i++) {
        recorder->kept[cells[i]] = true;
        present += recorder->tiles[cells[i]] == 0;
    }
    for (; present < blanks; present++) {
        lazy_bfs_begin(&recorder->bfs, allowed, barred);
        for (uint32_t i = 0; i < count; i++)
            if (recorder->tiles[cells[i]] != 0)
                lazy_bfs_add_source(&recorder->bfs, cells[i]);
        uint32_t blank = lazy_bfs_find(&recorder->bfs, recorder->tiles, 0);
        while (recorder->kept[blank])
            blank = lazy_bfs_find(&recorder->bfs, recorder->tiles, 0);
        draw_blank(recorder, blank);
    }
    for (uint32_t i = 0; i < count; i++)
        recorder->kept[cells[i]] = false;
}

enum { WORK_BETWEEN_POLLS = 1 << 23 };

static const uint64_t most_work = UINT64_C(3000000000); /* Edges followed. */

/* Has one element to spare, as `scratch` may list a siding as well as a whole path. */
static void *allocate_by_cell(struct builder *builder, size_t size)
{
    void *array = memory_allocate(builder->context, builder->graph->cells + 1, size);
    builder->failed |= !array;
    return array;
}

bool builder_create(const struct graph_problem *problem, const struct block_tree *tree,
                    const struct budget *budget, struct builder *builder)
{
    *builder = (struct builder){
        .context = problem->context, .graph = problem->graph, .tree = tree, .budget = budget};
    builder->everywhere = allocate_by_cell(builder, sizeof *builder->everywhere);
    builder->open = allocate_by_cell(builder, sizeof *builder->open);
    builder->bridge_parent = allocate_by_cell(builder, sizeof *builder->bridge_parent);
    builder->scratch = allocate_by_cell(builder, sizeof *builder->scratch);
    builder->order = allocate_by_cell(builder, sizeof *builder->order);
    builder->rank = allocate_by_cell(builder, sizeof *builder->rank);
    builder->side = allocate_by_cell(builder, sizeof *builder->side);
    builder->unplanned = allocate_by_cell(builder, sizeof *builder->unplanned);
    builder->ears = allocate_by_cell(builder, sizeof *builder->ears);
    if (builder->failed)
        return false;
    memset(builder->everywhere, true, builder->graph->cells * sizeof *builder->everywhere);
    return recorder_create(builder->context, builder->graph, problem->tiles, &builder->board) &&
           recorder_create(builder->context, builder->graph, problem->goal, &builder->goal) &&
           lazy_bfs_create(builder->context, builder->graph, &builder->route);
}

void builder_free(struct builder *builder)
{
    recorder_free(&builder->board);
    recorder_free(&builder->goal);
    lazy_bfs_free(builder->context, &builder->route);
    memory_free(builder->context, builder->everywhere);
    memory_free(builder->context, builder->open);
    memory_free(builder->context, builder->bridge_parent);
    memory_free(builder->context, builder->scratch);
    memory_free(builder->context, builder->order);
    memory_free(builder->context, builder->rank);
    memory_free(builder->context, builder->side);
    memory_free(builder->context, builder->unplanned);
    memory_free(builder->context, builder->ears);
}

fifteen_status builder_status(struct builder *builder)
{
    if (builder->failed || builder->board.moves.failed || builder->goal.moves.failed)
        return FIFTEEN_NO_MEMORY;
    uint64_t work = builder->board.bfs.work + builder->goal.bfs.work + builder->route.work;
    if (builder->board.too_long || builder->goal.too_long || work > most_work)
        return FIFTEEN_UNSUPPORTED;
    work += builder->board.moves.length;
    if (builder->budget && builder->polled == FIFTEEN_OK &&
        work > builder->work_at_poll + WORK_BETWEEN_POLLS) {
        builder->work_at_poll = work;
        builder->polled = budget_poll(builder->budget);
    }
    return builder->polled;
}

void builder_set_open(struct builder *builder, const uint32_t *cells, uint32_t count, bool open)
{
    for (uint32_t i = 0; i < count; i++)
        builder->open[cells[i]] = open;
}

bool builder_matches(const struct builder *builder, const uint32_t *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (builder->board.tiles[cells[i]] != builder->goal.tiles[cells[i]])
            return false;
    return true;
}

uint32_t builder_degree(const struct builder *builder, uint32_t cell)
{
    const uint32_t *neighbours = graph_neighbours(builder->graph, cell);
    uint32_t degree = 0;
    for (uint32_t i = 0; i < graph_degree(builder->graph, cell); i++)
        degree += builder->open[neighbours[i]];
    return degree;
}

uint32_t builder_other_neighbour(const struct builder *builder, uint32_t cell, uint32_t a,
                                 uint32_t b)
{
    const uint32_t *neighbours = graph_neighbours(builder->graph, cell);
    for (uint32_t i = 0; i < graph_degree(builder->graph, cell); i++)
        if (builder->open[neighbours[i]] && neighbours[i] != a && neighbours[i] != b)
            return neighbours[i];
    return NOWHERE;
}
