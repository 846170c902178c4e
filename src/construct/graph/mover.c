#include "construct/graph/mover.h"

#include "base/memory.h"
#include "construct/graph/construct.h"

bool mover_create(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                  struct mover *mover)
{
    *mover = (struct mover){
        .graph = graph,
        .tiles = memory_duplicate(context, tiles, graph->cells * sizeof *tiles),
        .names = memory_allocate(context, graph->cells, sizeof *mover->names),
        .places = memory_allocate(context, graph->cells, sizeof *mover->places),
        .moves = {.context = context},
        .kept = memory_allocate(context, graph->cells, sizeof *mover->kept),
    };
    if (!mover->tiles || !mover->names || !mover->places || !mover->kept)
        return false;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        mover->names[cell] = mover->places[cell] = cell;
    return probe_create(context, graph, &mover->probe);
}

void mover_free(struct mover *mover)
{
    const fifteen_context *context = mover->moves.context;
    memory_free(context, mover->tiles);
    memory_free(context, mover->names);
    memory_free(context, mover->places);
    memory_free(context, mover->kept);
    probe_free(context, &mover->probe);
    moves_clear(&mover->moves);
}

void mover_swap_names(struct mover *mover, uint32_t a, uint32_t b)
{
    uint32_t place = mover->places[a];
    mover->places[a] = mover->places[b];
    mover->places[b] = place;
    mover->names[mover->places[a]] = a;
    mover->names[place] = b;
}

void mover_slide(struct mover *mover, uint32_t from, uint32_t to)
{
    fifteen_moves *moves = &mover->moves;
    slide_play((struct slide){from, to}, mover->tiles);
    mover_swap_names(mover, mover->names[from], mover->names[to]);
    if (moves->length > 0 && moves->slides[moves->length - 1].from == to &&
        moves->slides[moves->length - 1].to == from)
        moves->length--;
    else if (moves->length < GRAPH_CONSTRUCT_MAX_SLIDES)
        moves_push_slide(moves, (struct slide){from, to});
    else
        mover->too_long = true;
}

void mover_play(struct mover *mover, const fifteen_moves *moves)
{
    for (size_t i = 0; i < moves->length; i++)
        mover_slide(mover, moves->slides[i].from, moves->slides[i].to);
}

void mover_undo(struct mover *mover, const fifteen_moves *moves)
{
    for (size_t i = moves->length; i-- > 0;)
        mover_slide(mover, moves->slides[i].to, moves->slides[i].from);
}

/* Shifts the tiles on the probe's path to a blank, so that only the path's ends change between full
 * and empty. Returns the source, which is then empty. */
static uint32_t draw_blank(struct mover *mover, uint32_t blank)
{
    const struct probe *probe = &mover->probe;
    while (probe_from(probe, blank) != NOWHERE) {
        uint32_t full = probe_from(probe, blank);
        while (mover->tiles[full] == 0)
            full = probe_from(probe, full);
        /* The path is linked only backwards, so the queue, which is spent, lists this stretch. */
        uint32_t length = 0;
        for (uint32_t cell = blank; cell != full; cell = probe_from(probe, cell))
            probe->queue[length++] = cell;
        while (length-- > 0)
            mover_slide(mover, probe_from(probe, probe->queue[length]), probe->queue[length]);
        blank = full;
    }
    return blank;
}

uint32_t mover_clear_source(struct mover *mover)
{
    uint32_t blank = probe_find(&mover->probe, mover->tiles, 0);
    return blank == NOWHERE ? NOWHERE : draw_blank(mover, blank);
}

void mover_clear(struct mover *mover, const bool *allowed, uint32_t barred, uint32_t cell)
{
    probe_begin(&mover->probe, allowed, barred);
    probe_add_source(&mover->probe, cell);
    mover_clear_source(mover);
}

void mover_gather(struct mover *mover, const bool *allowed, uint32_t barred, const uint32_t *cells,
                  uint32_t count, uint32_t blanks)
{
    uint32_t present = 0;
    for (uint32_t i = 0; i < count; i++) {
        mover->kept[cells[i]] = true;
        present += mover->tiles[cells[i]] == 0;
    }
    for (; present < blanks; present++) {
        probe_begin(&mover->probe, allowed, barred);
        for (uint32_t i = 0; i < count; i++)
            if (mover->tiles[cells[i]] != 0)
                probe_add_source(&mover->probe, cells[i]);
        uint32_t blank = probe_find(&mover->probe, mover->tiles, 0);
        while (mover->kept[blank])
            blank = probe_find(&mover->probe, mover->tiles, 0);
        draw_blank(mover, blank);
    }
    for (uint32_t i = 0; i < count; i++)
        mover->kept[cells[i]] = false;
}
