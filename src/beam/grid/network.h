/* A small convolutional network that scores how awkwardly tiles lie beside each other. The score
 * is a sum over all 3x3 patches, so it serves every size, and a move changes only twelve parts. */
#ifndef FIFTEEN_BEAM_GRID_NETWORK_H
#define FIFTEEN_BEAM_GRID_NETWORK_H

#include "beam/grid/weights.h"
#include "model/grid.h"
#include "platform/machine.h"

#include <stddef.h>

/* Each filter runs in all eight turns and reflections, as eight neighbouring channels. */
enum { SYMMETRIES = 8, CHANNELS = FILTERS * SYMMETRIES };

/* Responses are summed in bytes that wrap round; fitting keeps them in range. */
struct network {
    uint8_t cells[KINDS][PATCH_CELLS][CHANNELS];
    uint8_t zones[ZONES][CHANNELS];
    int16_t outputs[CHANNELS / 2]; /* For each pair of channels. */
};

void network_build(struct network *network, const struct beam_weights *weights);

/* Where a filter keeps the entry that one of its channels uses. Cells, the kinds of tile and zones
 * all lie on squares, of the given side; anything past the square stays as it is. */
unsigned network_source(unsigned index, unsigned side, unsigned symmetry);

/* The board up to PATCH_SIDE cells from the blank, at whose cell both pointers stand. */
struct surroundings {
    const uint8_t *kinds;
    const uint8_t *zones;
    ptrdiff_t stride;
    uint8_t moved[DIRECTIONS]; /* The kind that each neighbour would have on the blank's cell. */
};

/* Gives the change in score for each move, and nonsense for one into a wall. All kernels agree. */
typedef void (*network_kernel)(const struct network *network, const struct surroundings *around,
                               int32_t changes[DIRECTIONS]);

network_kernel network_choose_kernel(enum instruction_set set);

void network_changes_avx2(const struct network *network, const struct surroundings *around,
                          int32_t changes[DIRECTIONS]);
void network_changes_avx512(const struct network *network, const struct surroundings *around,
                            int32_t changes[DIRECTIONS]);

#endif
