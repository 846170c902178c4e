#include "beam/grid/sweep.h"

#include "base/memory.h"
#include "beam/grid/region.h"

enum { STRIP = 4 };
enum { CORE_REACH = 11 };

enum { ACROSS, DOWNWARD, AXES };

/* What is left to peel. Both ends are included. */
struct rest {
    int32_t low[AXES];
    int32_t high[AXES];
    int32_t home[AXES];
    int32_t last[AXES]; /* Where the latest strip ended. */
};

/* Goes along the strip from its nearer end, and across it from the outside. */
static void peel(struct sweep *sweep, struct rest *rest, unsigned axis, bool low_side)
{
    unsigned along = axis == ACROSS ? DOWNWARD : ACROSS;
    bool ascending = 2 * rest->last[along] <= rest->low[along] + rest->high[along];
    int32_t *at = rest->last;
    for (int32_t step = 0; step <= rest->high[along] - rest->low[along]; step++) {
        at[along] = ascending ? rest->low[along] + step : rest->high[along] - step;
        for (int32_t depth = 0; depth < STRIP; depth++) {
            at[axis] = low_side ? rest->low[axis] + depth : rest->high[axis] - depth;
            sweep->spots[sweep->count++] =
                terrain_spot(sweep->terrain, (uint32_t)at[ACROSS], (uint32_t)at[DOWNWARD]);
        }
    }
    if (low_side)
        rest->low[axis] += STRIP;
    else
        rest->high[axis] -= STRIP;
}

/* Peels the side that is farthest from the blank's home, or returns false at the core. */
static bool peel_farthest(struct sweep *sweep, struct rest *rest)
{
    int32_t farthest = 0;
    unsigned chosen = 0;
    for (unsigned side = 0; side < 2 * AXES; side++) {
        unsigned axis = side / 2;
        int32_t reach =
            side % 2 ? rest->high[axis] - rest->home[axis] : rest->home[axis] - rest->low[axis];
        if (reach > farthest) {
            farthest = reach;
            chosen = side;
        }
    }
    if (farthest <= CORE_REACH)
        return false;
    peel(sweep, rest, chosen / 2, chosen % 2 == 0);
    return true;
}

bool sweep_create(struct sweep *sweep, const struct terrain *terrain)
{
    struct grid grid = terrain->grid;
    *sweep = (struct sweep){
        .terrain = terrain,
        .spots = memory_allocate(terrain->context, grid_cells(grid), sizeof *sweep->spots),
    };
    struct rest rest = {
        .high = {(int32_t)grid.width - 1, (int32_t)grid.height - 1},
        .home = {(int32_t)(terrain->blank_home % grid.width),
                 (int32_t)(terrain->blank_home / grid.width)},
    };
    while (sweep->spots && peel_farthest(sweep, &rest))
        continue;
    return sweep->spots != NULL;
}

void sweep_free(struct sweep *sweep)
{
    if (sweep->terrain)
        memory_free(sweep->terrain->context, sweep->spots);
}

void sweep_follow(struct sweep *sweep, const struct walker *walker, size_t again)
{
    sweep->done -= again < sweep->done ? again : sweep->done;
    for (; sweep->done < sweep->count; sweep->done++) {
        int32_t spot = sweep->spots[sweep->done];
        if (spot == walker->blank || walker->homes[spot] != spot)
            break;
    }
    if (sweep->done > sweep->most_done)
        sweep->most_done = sweep->done;
}

uint32_t sweep_next_tile(const struct sweep *sweep, const struct walker *walker)
{
    const struct terrain *terrain = sweep->terrain;
    struct grid grid = terrain->grid;
    int32_t home = sweep->spots[sweep->done];
    struct box box = box_of_cell(grid, terrain_cell_of(terrain, home));
    for (uint32_t margin = 1;; margin *= 2) {
        box = box_widened(box, grid, margin);
        for (uint32_t y = box.top; y < box.bottom; y++) {
            for (uint32_t x = box.left; x < box.right; x++) {
                int32_t spot = terrain_spot(terrain, x, y);
                if (walker->homes[spot] == home && spot != walker->blank)
                    return y * grid.width + x;
            }
        }
    }
}
