/* The network's kernel, written once for vectors of any width. A file that includes it has defined
 *
 *   LANES, and vectors of that many bytes: `bytes` (unsigned) and `shorts` (int16_t);
 *   respond(sums): the positive ones among the signed bytes, added up in any way that keeps each
 *       filter's total within the four shorts that lie over its eight bytes;
 *   weigh(responses, outputs): the dot product.
 *
 * Every loop over cells unrolls, so that the compiler settles every test of coordinates. */
#ifndef FIFTEEN_BEAM_GRID_NETWORK_KERNEL_H
#define FIFTEEN_BEAM_GRID_NETWORK_KERNEL_H

#include "beam/grid/network.h"

#include <stdlib.h>
#include <string.h>

#define UNROLLED _Pragma("GCC unroll 25")
#define INLINED static inline __attribute__((always_inline))

/* The patches that a move can change have their centres in a square of this side around the blank.
 */
enum { CENTRES_SIDE = PATCH_SIDE + 2 };

static const int step_x[DIRECTIONS] = {[LEFT] = -1, [RIGHT] = 1};
static const int step_y[DIRECTIONS] = {[UP] = -1, [DOWN] = 1};

/* One vector's share of the channels. */
struct channel_slice {
    const struct network *network;
    const struct surroundings *around;
    size_t first;
};

INLINED bytes load(const void *from)
{
    bytes vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

/* Stops the compiler from putting off the additions, which would spill every term to memory. */
INLINED shorts in_register(shorts vector)
{
#ifdef __x86_64__
    __asm__("" : "+v"(vector));
#endif
    return vector;
}

/* Here and in entry(), x and y are relative to the centre of the patch. */
INLINED bool in_patch(int x, int y)
{
    return abs(x) <= 1 && abs(y) <= 1;
}

INLINED bytes entry(struct channel_slice slice, uint8_t kind, int x, int y)
{
    return load(&slice.network->cells[kind][(y + 1) * PATCH_SIDE + x + 1][slice.first]);
}

/* From here on, coordinates are relative to the blank. */
INLINED uint8_t kind_at(struct channel_slice slice, int x, int y)
{
    return slice.around->kinds[y * slice.around->stride + x];
}

INLINED bytes sum_patch(struct channel_slice slice, int centre_x, int centre_y)
{
    uint8_t zone = slice.around->zones[centre_y * slice.around->stride + centre_x];
    bytes sum = load(&slice.network->zones[zone][slice.first]);
    UNROLLED
    for (int cell = 0; cell < PATCH_CELLS; cell++) {
        int x = cell % PATCH_SIDE - 1;
        int y = cell / PATCH_SIDE - 1;
        if (centre_x + x != 0 || centre_y + y != 0)
            sum += entry(slice, kind_at(slice, centre_x + x, centre_y + y), x, y);
    }
    return sum;
}

/* Adds what each move does to the responses of the patch with its centre at (x, y). */
INLINED void change_patch(struct channel_slice slice, int x, int y, shorts changes[DIRECTIONS])
{
    bytes before = sum_patch(slice, x, y);
    shorts response = respond(before);
    UNROLLED
    for (int move = 0; move < DIRECTIONS; move++) {
        int from_x = step_x[move] - x;
        int from_y = step_y[move] - y;
        bytes after = before;
        if (in_patch(from_x, from_y))
            after -= entry(slice, kind_at(slice, step_x[move], step_y[move]), from_x, from_y);
        if (in_patch(-x, -y))
            after += entry(slice, slice.around->moved[move], -x, -y);
        if (in_patch(from_x, from_y) || in_patch(-x, -y))
            changes[move] = in_register(changes[move] + respond(after) - response);
    }
}

INLINED void network_changes(const struct network *network, const struct surroundings *around,
                             int32_t changes[DIRECTIONS])
{
    int32_t totals[DIRECTIONS] = {0};
    for (size_t first = 0; first < CHANNELS; first += LANES) {
        shorts responses[DIRECTIONS] = {{0}};
        UNROLLED
        for (int centre = 0; centre < CENTRES_SIDE * CENTRES_SIDE; centre++)
            change_patch((struct channel_slice){network, around, first},
                         centre % CENTRES_SIDE - CENTRES_SIDE / 2,
                         centre / CENTRES_SIDE - CENTRES_SIDE / 2, responses);
        shorts outputs = (shorts)load(&network->outputs[first / 2]);
        UNROLLED
        for (int move = 0; move < DIRECTIONS; move++)
            totals[move] += weigh(responses[move], outputs);
    }
    for (int move = 0; move < DIRECTIONS; move++)
        changes[move] = totals[move] / OUTPUT_SCALE;
}

#endif
