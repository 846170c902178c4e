/* A one-layer convolutional network that scores how awkwardly tiles lie beside each other. The
 * score is a sum over all 3x3 patches, so it serves every size of board, and a move changes only
 * twelve of its terms. */
#ifndef FIFTEEN_BEAM_GRID_NETWORK_H
#define FIFTEEN_BEAM_GRID_NETWORK_H

#include "beam/grid/weights.h"
#include "model/grid.h"
#include "platform/machine.h"

#include <stddef.h>

/* Each filter is applied in all eight rotations and reflections, as eight adjacent channels. */
enum { SYMMETRIES = 8, CHANNELS = FILTERS * SYMMETRIES };

/* The weights, laid out for the kernels. Sums are kept in bytes; fitting keeps them from wrapping.
 */
struct network {
    uint8_t cells[KINDS][PATCH_CELLS][CHANNELS];
    uint8_t zones[ZONES][CHANNELS];
    int16_t outputs[CHANNELS / 2]; /* For each pair of channels. */
};

void network_build(struct network *network, const struct beam_weights *weights);

/* Applies a symmetry to an index into a square of the given side, to find the filter's entry that a
 * channel uses. Cells, kinds and zones are all such indices. Those past the square are unchanged.
 */
unsigned network_source(unsigned index, unsigned side, unsigned symmetry);

/* The board within PATCH_SIDE cells of the blank. Both pointers point at the blank's cell. */
struct surroundings {
    const uint8_t *kinds;
    const uint8_t *zones;
    ptrdiff_t stride;
    uint8_t moved[DIRECTIONS]; /* The kind that each neighbour would have on the blank's cell. */
};

/* Stores the change in score for each move, which is undefined for one into a wall. All kernels
 * give the same results. */
typedef void (*network_kernel)(const struct network *network, const struct surroundings *around,
                               int32_t changes[DIRECTIONS]);

network_kernel network_choose_kernel(enum instruction_set set);

void network_changes_avx2(const struct network *network, const struct surroundings *around,
                          int32_t changes[DIRECTIONS]);
void network_changes_avx512(const struct network *network, const struct surroundings *around,
                            int32_t changes[DIRECTIONS]);

#endif
