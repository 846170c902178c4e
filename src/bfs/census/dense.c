/* Each pass marks the boards that lie one move from any marked board. A row pulls from its
 * neighbours, so no two threads write to the same one, and sleeps until one of those changes. On a
 * bipartite graph, rows that are awake together are never neighbours, so one copy is enough. */
#include "base/context.h"
#include "base/memory.h"
#include "bfs/census/methods.h"
#include "bfs/census/sample.h"
#include "platform/pages.h"

#include <math.h>
#include <string.h>

/* A row costs about as much again as this many of its bytes. */
enum { ROW_OVERHEAD = 256, RANGE_BYTES = 1 << 18, RANGES_PER_REPORT = 256 };

struct dense {
    struct numbering numbering;
    struct lanes lanes;
    uint8_t *before; /* The boards that were marked when this pass began, */
    uint8_t *after;  /* and when it ends. These may be the same. */
    /* By row: bit 0 wakes it for the next pass of even number, and bit 1 for the next odd one. */
    atomic_uchar *alarms;
    unsigned pass;
    size_t first_row; /* Of those that the threads are sharing. */
    _Atomic uint64_t found;
    struct sample samples[2]; /* Of the even and the odd passes. */
};

static double copy_count(const struct canvass *canvass)
{
    return canvass->is_bipartite ? 1 : 2;
}

double census_dense_bytes(const struct canvass *canvass)
{
    struct numbering numbering;
    if (!numbering_plan(canvass, &numbering))
        return HUGE_VAL;
    struct lanes lanes = lanes_plan(&numbering);
    return arrangements_estimate(&numbering.rows) *
               (copy_count(canvass) * (double)lanes.row_bytes + 1) +
           numbering_table_bytes(&numbering) +
           (double)(lanes_table_bytes(&lanes) + sizeof(struct dense));
}

static void wake(struct dense *dense, uint64_t row)
{
    unsigned char alarm = (unsigned char)(1 << (dense->pass + 1) % 2);
    if (!(atomic_load_explicit(&dense->alarms[row], memory_order_relaxed) & alarm))
        atomic_fetch_or_explicit(&dense->alarms[row], alarm, memory_order_relaxed);
}

static void add_boards(struct dense *dense, struct links *links, const union lane *boards)
{
    lanes_mark(&dense->lanes, boards, dense->after + links->row * dense->lanes.row_bytes);
    sample_offer(&dense->samples[dense->pass % 2], &dense->lanes, links->row, boards);
    for (struct link link; links_next(links, &link);)
        wake(dense, link.row);
    /* The other copy must catch up. */
    if (dense->after != dense->before)
        wake(dense, links->row);
}

static uint64_t expand_row(struct dense *dense, uint64_t row)
{
    const struct lanes *lanes = &dense->lanes;
    union lane reached[MAX_LANES];
    memset(reached, 0, lanes->count * sizeof *reached);
    struct links links;
    links_start(&links, &dense->numbering, row);
    for (struct link link; links_next(&links, &link);)
        lanes_pull(lanes, link, dense->before + link.row * lanes->row_bytes, reached);

    const uint8_t *marked = dense->before + row * lanes->row_bytes;
    if (dense->after != dense->before)
        memcpy(dense->after + row * lanes->row_bytes, marked, lanes->row_bytes);
    uint64_t found = lanes_keep_new(lanes, marked, reached);
    if (found > 0)
        add_boards(dense, &links, reached);
    return found;
}

static fifteen_status expand_rows(void *shared, size_t first, size_t end)
{
    struct dense *dense = shared;
    unsigned char alarm = (unsigned char)(1 << dense->pass % 2);
    uint64_t found = 0;
    for (size_t row = dense->first_row + first; row < dense->first_row + end; row++) {
        if (!(atomic_load_explicit(&dense->alarms[row], memory_order_relaxed) & alarm))
            continue;
        atomic_fetch_and_explicit(&dense->alarms[row], (unsigned char)~alarm, memory_order_relaxed);
        found += expand_row(dense, row);
    }
    dense->found += found;
    return FIFTEEN_OK;
}

static void mark_goal(struct dense *dense, const fifteen_board *goal)
{
    struct address address = numbering_find(&dense->numbering, goal->tiles);
    union lane boards[MAX_LANES] = {{{0}}};
    boards[address.lane].bytes[address.bit / 8] = (uint8_t)(1 << address.bit % 8);
    struct links links;
    links_start(&links, &dense->numbering, address.row);
    sample_start(&dense->samples[0]);
    add_boards(dense, &links, boards);
}

static fifteen_status make_pass(struct dense *dense, struct canvass *canvass)
{
    uint8_t *spare = dense->before;
    dense->before = dense->after;
    dense->after = spare;
    dense->pass++;
    dense->found = 0;
    sample_start(&dense->samples[dense->pass % 2]);

    size_t rows = (size_t)dense->numbering.rows.total;
    size_t range = RANGE_BYTES / (dense->lanes.row_bytes + ROW_OVERHEAD);
    size_t stretch = range * RANGES_PER_REPORT * canvass->context->threads;
    fifteen_status status = FIFTEEN_OK;
    for (size_t first = 0; first < rows && status == FIFTEEN_OK; first += stretch) {
        dense->first_row = first;
        status = parallel_for(&canvass->budget, rows - first < stretch ? rows - first : stretch,
                              range, expand_rows, dense);
        canvass_report(canvass, dense->found);
    }
    return status;
}

static fifteen_status search(struct dense *dense, struct canvass *canvass)
{
    mark_goal(dense, canvass->goal);
    for (;;) {
        fifteen_status status = make_pass(dense, canvass);
        if (status != FIFTEEN_OK)
            return status;
        if (dense->found == 0)
            break;
        if (!canvass_add_depth(canvass, dense->found))
            return FIFTEEN_NO_MEMORY;
    }
    struct sample *farthest = &dense->samples[(dense->pass - 1) % 2];
    sample_trim(farthest);
    for (size_t i = 0; i < farthest->count; i++) {
        fifteen_board *board = canvass_add_antipode(canvass);
        if (!board || !numbering_board(&dense->numbering, farthest->addresses[i], board->tiles))
            return FIFTEEN_NO_MEMORY;
    }
    return FIFTEEN_OK;
}

static fifteen_status search_in_pages(struct dense *dense, struct canvass *canvass)
{
    size_t rows = (size_t)dense->numbering.rows.total;
    size_t copy = rows * dense->lanes.row_bytes;
    size_t copies = canvass->is_bipartite ? copy : 2 * copy;
    uint8_t *pages = pages_allocate(copies + rows, PAGES_DENSE);
    if (!pages)
        return FIFTEEN_NO_MEMORY;
    dense->before = pages;
    dense->after = pages + copies - copy;
    dense->alarms = (atomic_uchar *)(pages + copies);
    fifteen_status status = search(dense, canvass);
    pages_free(pages, copies + rows);
    return status;
}

fifteen_status census_dense_count(struct canvass *canvass)
{
    struct dense *dense = memory_allocate(canvass->context, 1, sizeof *dense);
    if (!dense)
        return FIFTEEN_NO_MEMORY;
    numbering_plan(canvass, &dense->numbering);
    dense->lanes = lanes_plan(&dense->numbering);
    fifteen_status status = numbering_prepare(&dense->numbering) && lanes_prepare(&dense->lanes)
                                ? search_in_pages(dense, canvass)
                                : FIFTEEN_NO_MEMORY;
    lanes_free(&dense->lanes);
    numbering_free(&dense->numbering);
    memory_free(canvass->context, dense);
    return status;
}
