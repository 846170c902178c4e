#include "heuristics/mtm/colouring.h"

/* A straight cut through the goal: it takes the tiles that lie lowest on this slope. */
struct slope {
    int across, down;
};

/* Slanting stripes, which with their mirror images run four ways. They were chosen by trial on 4x4,
 * where they take a third of the nodes that blocks or straight stripes do. */
static const struct slope cuts[COLOURINGS][SETS] = {{{1, 2}, {-1, -2}}, {{2, 1}, {-2, -1}}};

/* Takes `count` tiles from among some, with a bit for each. */
static unsigned cut(struct chart_key key, struct slope slope, unsigned among, unsigned count)
{
    unsigned taken = 0;
    for (; count > 0; count--) {
        unsigned lowest = 0;
        int least = INT16_MAX;
        for (unsigned tile = 0; tile + 1 < grid_cells(key.grid); tile++) {
            unsigned cell = tile + (tile >= key.home_row * key.grid.width);
            /* In half cells, so that the short row can be centred. */
            unsigned y = cell / key.grid.width;
            int x = 2 * (int)(cell % key.grid.width) - (y == key.home_row);
            int height = slope.across * x + slope.down * 2 * (int)y;
            if ((among & ~taken) >> tile & 1 && height < least) {
                least = height;
                lowest = tile;
            }
        }
        taken |= 1U << lowest;
    }
    return taken;
}

void colouring_choose(struct chart_key key, unsigned colouring, uint16_t sets[SETS])
{
    const struct slope *slopes = cuts[colouring];
    unsigned shared = (key.set_size - 1) / 2 + colouring;
    unsigned first = cut(key, slopes[0], UINT16_MAX, key.set_size);
    sets[0] = (uint16_t)first;
    sets[1] = (uint16_t)(cut(key, slopes[1], first, shared) |
                         cut(key, slopes[1], ~first, key.set_size - shared));
}
