#include "algebra/integers.h"
#include "base/context.h"
#include "base/memory.h"
#include "bfs/census/methods.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct figure {
    char text[32];
};

/* Three digits, rounded up so that the size is enough. */
static struct figure write_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    size_t unit = 0;
    for (; bytes > 999 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1000;
    double scale = pow(10, 2 - floor(log10(fmax(bytes, 1))));
    struct figure figure;
    snprintf(figure.text, sizeof figure.text, "%g %s", ceil(bytes * scale - 1e-9) / scale,
             units[unit]);
    return figure;
}

static fifteen_status refuse(const struct canvass *canvass, double bytes)
{
    struct figure needed;
    double bytes_log = canvass->states_log - log(canvass->is_bipartite ? 8 : 4);
    if (bytes < HUGE_VAL)
        needed = write_bytes(bytes);
    else
        snprintf(needed.text, sizeof needed.text, "%s 10^%.0f bytes",
                 canvass->has_colours ? "some" : "over", floor(bytes_log / M_LN10));
    return FAIL(canvass->context, FIFTEEN_MEMORY_LIMIT,
                "a census of %s needs %s of memory, and the limit is %s",
                canvass->goal->puzzle->name, needed.text,
                write_bytes((double)canvass->budget.limits.memory).text);
}

static int compare_boards(const void *a, const void *b)
{
    const fifteen_board *first = *(fifteen_board *const *)a;
    const fifteen_board *second = *(fifteen_board *const *)b;
    uint32_t cell = 0;
    while (cell + 1 < first->puzzle->cell_count && first->tiles[cell] == second->tiles[cell])
        cell++;
    return compare_points(&first->tiles[cell], &second->tiles[cell]);
}

static fifteen_status count(struct canvass *canvass)
{
    double dense = census_dense_bytes(canvass);
    double sparse = census_sparse_bytes(canvass);
    if (fmin(dense, sparse) > fmin((double)canvass->budget.limits.memory, (double)(SIZE_MAX / 2)))
        return refuse(canvass, fmin(dense, sparse));
    fifteen_status status =
        dense <= sparse ? census_dense_count(canvass) : census_sparse_count(canvass);
    qsort(canvass->census->antipodes, canvass->census->antipode_count, sizeof(void *),
          compare_boards);
    return budget_set_error(&canvass->budget, status);
}

fifteen_status fifteen_census_create(const fifteen_board *goal, const fifteen_limits *limits,
                                     fifteen_census **census)
{
    *census = NULL;
    struct canvass canvass;
    fifteen_status status = canvass_create(goal, limits, &canvass);
    if (status == FIFTEEN_OK)
        status = count(&canvass);
    if (status == FIFTEEN_OK || status == FIFTEEN_CANCELLED || status == FIFTEEN_TIME_LIMIT)
        *census = canvass.census;
    else
        fifteen_census_free(canvass.census);
    canvass_free(&canvass);
    return status;
}

void fifteen_census_free(fifteen_census *census)
{
    if (!census)
        return;
    for (size_t i = 0; i < census->antipode_count; i++)
        fifteen_board_free(census->antipodes[i]);
    memory_free(census->context, census->depths);
    memory_free(census->context, census);
}

uint64_t fifteen_census_states(const fifteen_census *census)
{
    return census->states;
}

size_t fifteen_census_farthest(const fifteen_census *census)
{
    return census->depth_count - 1;
}

const uint64_t *fifteen_census_depths(const fifteen_census *census)
{
    return census->depths;
}

const fifteen_board *fifteen_census_antipode(const fifteen_census *census, size_t index)
{
    return index < census->antipode_count ? census->antipodes[index] : NULL;
}
