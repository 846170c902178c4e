/* Pattern databases against a search written here, and the verifier against wrong ones. */
#include "support/support.h"

#include "heuristics/grid16/grid16.h"
#include "heuristics/grid25/grid25.h"

#include <stdlib.h>
#include <string.h>

static void ranks_number_every_order_once(void **state)
{
    (void)state;
    for (unsigned tiles = 1; tiles <= MAX_PATTERN_TILES; tiles++) {
        for (uint32_t rank = 0; rank < factorial(tiles); rank++) {
            uint32_t arrangement = nibbles_unrank(rank, tiles);
            uint32_t places = 0;
            uint64_t placing = 0;
            for (unsigned tile = tiles; tile-- > 0;)
                placing = placing << 8 | 3 * nibble_at(arrangement, tile);
            assert_int_equal(bytes_rank(placing, tiles), rank);
            for (unsigned tile = 0; tile < tiles; tile++)
                places |= 1U << nibble_at(arrangement, tile);
            assert_int_equal(places, (1U << tiles) - 1);
            assert_int_equal(nibbles_rank(arrangement, tiles), rank);
        }
    }
}

static struct zpdb_set *filled_set(struct budget *budget, const struct zpdb_set_spec *plan,
                                   unsigned home)
{
    struct zpdb_set *set = zpdb_set_create(budget->context, plan, home);
    assert_non_null(set);
    assert_ok(pdb_set_fill(&set->base, UINT64_MAX, budget));
    return set;
}

enum { MAX_PLAIN_TILES = 4, UNKNOWN = 255 };

static unsigned cell_bits(const struct zpdb *zpdb)
{
    return exceeds_16_cells(zpdb->pattern.grid) ? 5 : 4;
}

static unsigned cell_at(const struct zpdb *zpdb, uint32_t state, unsigned index)
{
    return (state >> cell_bits(zpdb) * index) % (1U << cell_bits(zpdb));
}

/* Tries every step of the blank from one state: the blank's cell, then each tile's. Only a step
 * that moves one of the pattern's tiles costs anything. */
static bool relax(const struct zpdb *zpdb, uint32_t state, uint8_t *distances)
{
    struct grid grid = zpdb->pattern.grid;
    uint32_t blank = cell_at(zpdb, state, 0);
    bool changed = false;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        if (grid_distance(grid, blank, cell) != 1)
            continue;
        uint32_t next = state ^ blank ^ cell;
        unsigned distance = distances[state];
        for (unsigned tile = 1; tile <= zpdb->tiles; tile++) {
            if (cell_at(zpdb, state, tile) == cell) {
                next ^= (blank ^ cell) << cell_bits(zpdb) * tile;
                distance++;
            }
        }
        if (distance < distances[next]) {
            distances[next] = (uint8_t)distance;
            changed = true;
        }
    }
    return changed;
}

static void assert_has_true_distances(const struct zpdb *zpdb)
{
    uint32_t states = 1U << cell_bits(zpdb) * (zpdb->tiles + 1);
    uint8_t *distances = memset(test_malloc(states), UNKNOWN, states);
    uint32_t home = cells_first(zpdb->pattern.region);
    for (uint32_t homes = zpdb->pattern.homes, tile = 1; homes; homes &= homes - 1)
        home |= cells_first(homes) << cell_bits(zpdb) * tile++;
    distances[home] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t state = 0; state < states; state++)
            changed |= distances[state] != UNKNOWN && relax(zpdb, state, distances);
    }
    for (uint32_t state = 0; state < states; state++) {
        uint64_t placing = 0;
        for (unsigned tile = zpdb->tiles; tile > 0; tile--)
            placing = placing << 8 | cell_at(zpdb, state, tile);
        if (distances[state] != UNKNOWN)
            assert_int_equal(zpdb_distance(zpdb, placing, cell_at(zpdb, state, 0)),
                             distances[state]);
    }
    test_free(distances);
}

static void small_databases_hold_true_distances(void **state)
{
    static const struct {
        struct grid grid;
        unsigned blank_home;
    } cases[] = {{{3, 3}, 0}, {{3, 3}, 1}, {{3, 3}, 4}, {{2, 4}, 2}, {{2, 5}, 0}, {{4, 4}, 0}};
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct zpdb_set *set =
            filled_set(&budget, zpdb_spec_for(cases[i].grid, 0), cases[i].blank_home);
        unsigned checked = 0;
        for (unsigned j = 0; j < set->base.count; j++) {
            if (set->zpdbs[j].tiles <= MAX_PLAIN_TILES) {
                assert_has_true_distances(&set->zpdbs[j]);
                checked++;
            }
        }
        assert_true(checked > 0);
        pdb_set_free(&set->base);
    }
}

static bool is_sound(const struct zpdb *zpdb, struct budget *budget)
{
    bool sound;
    assert_ok(zpdb_verify(zpdb, budget, &sound));
    return sound;
}

static void grid25_databases_hold_true_distances_and_are_verified(void **state)
{
    static const struct zpdb_set_spec plans[] = {
        {"", {5, 5}, 2, {".a... aa... ..... ...bb ..b.."}},
        {"", {2, 12}, 2, {".. .. .. .. .. .a a. .. .. .. .. .a"}}};
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    for (size_t i = 0; i < COUNT(plans); i++) {
        struct zpdb_set *set = filled_set(&budget, &plans[i], 0);
        for (unsigned j = 0; j < set->base.count; j++) {
            assert_has_true_distances(&set->zpdbs[j]);
            assert_true(is_sound(&set->zpdbs[j], &budget));
        }
        pdb_set_free(&set->base);
    }
}

static void the_verifier_accepts_a_database_and_no_neighbour_of_it(void **state)
{
    static const struct grid grids[] = {{2, 4}, {3, 3}, {2, 6}, {3, 4}};
    struct random random = {1};
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    for (size_t i = 0; i < COUNT(grids); i++) {
        struct zpdb_set *set = filled_set(&budget, zpdb_spec_for(grids[i], 0), 0);
        for (unsigned j = 0; j < set->base.count; j++) {
            const struct zpdb *zpdb = &set->zpdbs[j];
            assert_true(is_sound(zpdb, &budget));
            uint32_t bit = random_below(&random, factorial(zpdb->tiles)) * zpdb->row_bits +
                           random_below(&random, set->classes.count[zpdb->tiles]);
            zpdb->bits[bit / 8] ^= 1U << bit % 8;
            assert_false(is_sound(zpdb, &budget));
        }
        pdb_set_free(&set->base);
    }
}

/* Distances add up only if no tile is in two groups, and reach 0 only at the goal if none is left
 * out. */
static void assert_divides_the_tiles(const struct zpdb_set_spec *plan, unsigned home)
{
    bool grid25 = exceeds_16_cells(plan->grid);
    struct zpdb_pattern patterns[MAX_PATTERNS];
    assert_in_range(zpdb_spec_patterns(plan, home, patterns), 2, MAX_PATTERNS);
    for (unsigned i = 0; i < MAX_PARTITIONS && plan->partitions[i]; i++) {
        struct zpdb_set_spec single = {.grid = plan->grid, .partitions = {plan->partitions[i]}};
        uint32_t covered = 1U << home;
        unsigned count = 0;
        for (uint32_t homes; (homes = zpdb_view_pattern(&single, home, 0, count).homes); count++) {
            assert_true(cells_count(homes) <= (grid25 ? GRID25_PATTERN_TILES : MAX_PATTERN_TILES));
            assert_int_equal(covered & homes, 0);
            covered |= homes;
        }
        assert_in_range(count, 2, grid25 ? MAX_TERMS : MAX_GROUPS);
        assert_int_equal(covered, cell_masks_of(plan->grid).all);
    }
}

/* The grid16 kernel reaches any entry with 32 bits, and any block with 16. */
static void assert_fits_the_narrow_kernel(fifteen_context *context,
                                          const struct zpdb_set_spec *plan, unsigned home)
{
    struct zpdb_set *set = zpdb_set_create(context, plan, home);
    assert_non_null(set);
    assert_true(pdb_set_entry_bytes(&set->base) < UINT32_MAX / 8);
    assert_int_equal(!zpdb_view_pattern(plan, home, 0, 2).homes,
                     !zpdb_view_pattern(plan, home, 1, 2).homes);
    for (unsigned i = 0; i < set->base.count; i++)
        assert_true(set->zpdbs[i].row_bits < UINT16_MAX);
    pdb_set_free(&set->base);
}

static void assert_suits_every_home(fifteen_context *context, const struct zpdb_set_spec *plan)
{
    struct grid grid = plan->grid;
    for (uint32_t home = 0; home < grid_cells(grid); home++) {
        if (2 * (home % grid.width) >= grid.width || 2 * (home / grid.width) >= grid.height)
            continue;
        assert_divides_the_tiles(plan, home);
        if (!exceeds_16_cells(grid))
            assert_fits_the_narrow_kernel(context, plan, home);
    }
}

/* Of the grids above 16 cells, the thinnest has the most blank regions. */
static void the_most_blocks_still_fit_their_numbering(void **state)
{
    (void)state;
    static const struct grid grids[] = {{2, 12}, {5, 5}};
    for (size_t i = 0; i < COUNT(grids); i++) {
        struct class_index classes;
        assert_true(class_index_create(&classes, grids[i]));
        class_index_prepare(&classes, GRID25_PATTERN_TILES);
        assert_true(classes.count[GRID25_PATTERN_TILES] < 1U << (32 - FIRST_CLASS_SHIFT));
        class_index_free(&classes);
    }
}

static void every_plan_suits_every_home_of_the_blank(void **state)
{
    for (uint32_t width = 2; width <= 5; width++) {
        for (uint32_t height = width; width * height <= GRID25_CELLS; height++) {
            struct grid grid = {width, height};
            assert_true(zpdb_spec_for(grid, 0) || width * height < 8);
            assert_null(zpdb_spec_for(grid, MAX_ZPDB_SETS));
            for (size_t index = 0; zpdb_spec_for(grid, index); index++)
                assert_suits_every_home(*state, zpdb_spec_for(grid, index));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_number_every_order_once),
        cmocka_unit_test(small_databases_hold_true_distances),
        cmocka_unit_test(grid25_databases_hold_true_distances_and_are_verified),
        cmocka_unit_test(the_verifier_accepts_a_database_and_no_neighbour_of_it),
        cmocka_unit_test(the_most_blocks_still_fit_their_numbering),
        cmocka_unit_test(every_plan_suits_every_home_of_the_blank),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
