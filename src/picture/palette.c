#include "picture/palette.h"

#include <math.h>

enum { HUES = 7 };

uint32_t palette_tile(uint32_t kind, uint32_t count)
{
    static const uint32_t hues[HUES] = {0xff9478, 0xffcb61, 0x97d98f, 0x6ec6ee,
                                        0xb4a4f8, 0xf7a3d0, 0xe6dfd0};
    if (count <= HUES)
        return hues[kind];
    /* Many kinds make a ramp, which leaves out the neutral hue at the end. */
    double along = (HUES - 2.0) * kind / (count - 1);
    uint32_t below = (uint32_t)along;
    return palette_mix(hues[below], hues[below + 1], along - below);
}

uint32_t palette_mix(uint32_t first, uint32_t second, double share)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double channel = (first >> shift & 255) * (1 - share) + (second >> shift & 255) * share;
        mixed |= (uint32_t)lround(channel) << shift;
    }
    return mixed;
}
