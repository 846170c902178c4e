/* The network's kernels, against scoring whole boards in the plainest way. */
#include "support/support.h"

#include "beam/grid/network.h"

#include <string.h>

enum { SIDE = 9, CELLS = SIDE * SIDE, MIDDLE = CELLS / 2 };

static int64_t score_patch(const uint8_t *kinds, uint8_t zone, int centre, unsigned symmetry)
{
    int64_t score = 0;
    for (unsigned i = 0; i < FILTERS; i++) {
        const struct filter *filter = &fitted_weights.filters[i];
        int sum = (int)filter->zones[network_source(zone, ZONE_SIDE, symmetry)];
        for (int cell = 0; cell < PATCH_CELLS; cell++) {
            uint8_t kind = kinds[centre + (cell / 3 - 1) * SIDE + cell % 3 - 1];
            if (kind != KIND_BLANK)
                sum += filter->cells[network_source((unsigned)cell, PATCH_SIDE, symmetry)]
                                    [network_source(kind, KIND_SIDE, symmetry)];
        }
        uint8_t wrapped = (uint8_t)sum;
        score += wrapped <= INT8_MAX ? wrapped * filter->output : 0;
    }
    return score;
}

static int64_t score_board(const uint8_t *kinds, const uint8_t *zones)
{
    int64_t score = 0;
    for (int y = 1; y + 1 < SIDE; y++)
        for (int x = 1; x + 1 < SIDE; x++)
            for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++)
                score += score_patch(kinds, zones[y * SIDE + x], y * SIDE + x, symmetry);
    return score;
}

static void every_kernel_gives_the_change_in_the_whole_score(void **state)
{
    (void)state;
    static struct network network;
    static const int steps[] = {[UP] = -SIDE, [LEFT] = -1, [RIGHT] = 1, [DOWN] = SIDE};
    network_build(&network, &fitted_weights);
    struct random random = {1};
    for (unsigned round = 0; round < 20; round++) {
        uint8_t kinds[CELLS];
        uint8_t zones[CELLS];
        for (unsigned cell = 0; cell < CELLS; cell++) {
            kinds[cell] = (uint8_t)random_below(&random, KIND_BLANK);
            zones[cell] = (uint8_t)random_below(&random, ZONES);
        }
        kinds[MIDDLE] = KIND_BLANK;
        struct surroundings around = {kinds + MIDDLE, zones + MIDDLE, SIDE, {0}};
        int32_t expected[DIRECTIONS];
        for (enum direction move = 0; move < DIRECTIONS; move++) {
            uint8_t after[CELLS];
            memcpy(after, kinds, sizeof after);
            after[MIDDLE] = around.moved[move] = (uint8_t)random_below(&random, KIND_WALL);
            after[MIDDLE + steps[move]] = KIND_BLANK;
            int64_t change = score_board(after, zones) - score_board(kinds, zones);
            expected[move] = (int32_t)(change / OUTPUT_SCALE);
        }
        for (enum instruction_set set = 0; set < ISA_COUNT && cpu_supports(set); set++) {
            int32_t changes[DIRECTIONS];
            network_choose_kernel(set)(&network, &around, changes);
            assert_memory_equal(changes, expected, sizeof changes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_change_in_the_whole_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
