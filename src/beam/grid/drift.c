#include "beam/grid/drift.h"

#include "base/memory.h"
#include "beam/grid/region.h"

enum { TOUCH_UP_REACH = 5 };
enum { SURVEY_ROUNDS = 3 };
enum { TOUCH_UP_ROUNDS = 2 };
static const float over_relaxation = 1.6F;

/* Twice what a step of the blank from `from` to `to` would cost, judging by both tiles there. */
static int32_t pull(const struct walker *walker, int32_t from, int32_t to)
{
    if (walker->kinds[from] == KIND_WALL || walker->kinds[to] == KIND_WALL)
        return 0;
    int32_t sum = 0;
    if (to != walker->blank)
        sum += terrain_slide(walker->terrain, walker->homes[to], to, from);
    if (from != walker->blank)
        sum -= terrain_slide(walker->terrain, walker->homes[from], from, to);
    return sum;
}

/* The source of a spot is the sum of the pulls away from it. */
static void find_sources(struct drift *drift, const struct walker *walker, struct box box)
{
    int32_t stride = drift->terrain->stride;
    float *from_above = drift->pulls;
    for (uint32_t x = box.left; x < box.right; x++) {
        int32_t spot = terrain_spot(drift->terrain, x, box.top);
        from_above[x] = (float)pull(walker, spot - stride, spot);
    }
    for (uint32_t y = box.top; y < box.bottom; y++) {
        int32_t spot = terrain_spot(drift->terrain, box.left, y);
        float from_left = (float)pull(walker, spot - 1, spot);
        for (uint32_t x = box.left; x < box.right; x++, spot++) {
            float right = (float)pull(walker, spot, spot + 1);
            float down = (float)pull(walker, spot, spot + stride);
            drift->sources[spot] = (right + down - from_left - from_above[x]) / 2;
            from_left = right;
            from_above[x] = down;
        }
    }
}

/* Takes the spots as the two colours of a chessboard, so that none waits for the one before. */
static void relax(struct drift *drift, struct box box, unsigned rounds, float factor)
{
    int32_t stride = drift->terrain->stride;
    float *potential = drift->potential;
    for (unsigned colour = 0; colour < 2 * rounds; colour++) {
        for (uint32_t y = box.top; y < box.bottom; y++) {
            int32_t end = terrain_spot(drift->terrain, box.right, y);
            int32_t spot = terrain_spot(drift->terrain, box.left + (y + colour) % 2, y);
            for (; spot < end; spot += 2) {
                float sum = (potential[spot - 1] + potential[spot + 1]) +
                            (potential[spot - stride] + potential[spot + stride]) +
                            drift->sources[spot];
                potential[spot] += factor * (sum * drift->shares[spot] - potential[spot]);
            }
        }
    }
}

static struct box whole_board(const struct drift *drift)
{
    return (struct box){0, 0, drift->terrain->grid.width, drift->terrain->grid.height};
}

bool drift_create(struct drift *drift, const struct terrain *terrain)
{
    struct grid grid = terrain->grid;
    size_t spots = terrain->spots;
    float *all = memory_allocate(terrain->context, 3 * spots + grid.width, sizeof *all);
    if (!all)
        return false;
    *drift = (struct drift){terrain, all, all + spots, all + 2 * spots, all + 3 * spots};
    for (uint32_t y = 0; y < grid.height; y++)
        for (uint32_t x = 0; x < grid.width; x++)
            drift->shares[terrain_spot(terrain, x, y)] =
                1 / (float)((x > 0) + (y > 0) + (x + 1 < grid.width) + (y + 1 < grid.height));
    return true;
}

void drift_free(struct drift *drift)
{
    if (drift->terrain)
        memory_free(drift->terrain->context, drift->potential);
}

void drift_find_sources(struct drift *drift, const struct walker *walker)
{
    find_sources(drift, walker, whole_board(drift));
}

void drift_settle(struct drift *drift)
{
    /* From nothing, it settles soonest with a factor just under 2. */
    struct grid grid = drift->terrain->grid;
    uint32_t side = grid.width > grid.height ? grid.width : grid.height;
    relax(drift, whole_board(drift), 2 * side, 2 * (float)side / (float)(side + 2));
}

void drift_relax(struct drift *drift)
{
    relax(drift, whole_board(drift), SURVEY_ROUNDS, over_relaxation);
}

void drift_touch_up(struct drift *drift, const struct walker *walker)
{
    struct grid grid = drift->terrain->grid;
    uint32_t blank = terrain_cell_of(drift->terrain, walker->blank);
    struct box near = box_widened(box_of_cell(grid, blank), grid, TOUCH_UP_REACH);
    find_sources(drift, walker, near);
    relax(drift, near, TOUCH_UP_ROUNDS, over_relaxation);
}
