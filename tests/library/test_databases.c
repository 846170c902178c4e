/* Pattern databases against a search written here, and the verifier against wrong ones. */
#include "support/support.h"

#include "heuristics/grid16/batched.h"
#include "heuristics/grid25/wide.h"
#include "heuristics/zpdb/store.h"
#include "heuristics/zpdb/verify.h"

#include <stdlib.h>
#include <string.h>

static void ranks_number_every_order_once(void **state)
{
    (void)state;
    for (unsigned tiles = 1; tiles <= MAX_PATTERN_TILES; tiles++) {
        for (uint32_t rank = 0; rank < order_count(tiles); rank++) {
            uint32_t arrangement = order_unrank(rank, tiles);
            uint32_t places = 0;
            uint64_t placing = 0;
            for (unsigned tile = tiles; tile-- > 0;)
                placing = placing << 8 | 3 * nibble_at(arrangement, tile);
            assert_int_equal(placing_rank(placing, tiles), rank);
            for (unsigned tile = 0; tile < tiles; tile++)
                places |= 1U << nibble_at(arrangement, tile);
            assert_int_equal(places, (1U << tiles) - 1);
            assert_int_equal(order_rank(arrangement, tiles), rank);
        }
    }
}

static struct table_set *filled_set(struct budget *budget, const struct plan *plan, unsigned home)
{
    struct table_set *set = table_set_create(budget->context, plan, home);
    assert_non_null(set);
    assert_ok(table_set_fill(set, UINT64_MAX, budget));
    return set;
}

enum { MAX_PLAIN_TILES = 4, UNKNOWN = 255 };

static unsigned cell_bits(const struct database *database)
{
    return is_wide(database->pattern.grid) ? 5 : 4;
}

static unsigned cell_at(const struct database *database, uint32_t state, unsigned index)
{
    return (state >> cell_bits(database) * index) % (1U << cell_bits(database));
}

/* Tries every step of the blank from one state: the blank's cell, then each tile's. Only a step
 * that moves one of the pattern's tiles costs anything. */
static bool relax(const struct database *database, uint32_t state, uint8_t *distances)
{
    struct grid grid = database->pattern.grid;
    uint32_t blank = cell_at(database, state, 0);
    bool changed = false;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        if (grid_distance(grid, blank, cell) != 1)
            continue;
        uint32_t next = state ^ blank ^ cell;
        unsigned distance = distances[state];
        for (unsigned tile = 1; tile <= database->tiles; tile++) {
            if (cell_at(database, state, tile) == cell) {
                next ^= (blank ^ cell) << cell_bits(database) * tile;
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

static void assert_has_true_distances(const struct database *database)
{
    uint32_t states = 1U << cell_bits(database) * (database->tiles + 1);
    uint8_t *distances = memset(test_malloc(states), UNKNOWN, states);
    uint32_t home = cells_first(database->pattern.zone);
    for (uint32_t homes = database->pattern.homes, tile = 1; homes; homes &= homes - 1)
        home |= cells_first(homes) << cell_bits(database) * tile++;
    distances[home] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t state = 0; state < states; state++)
            changed |= distances[state] != UNKNOWN && relax(database, state, distances);
    }
    for (uint32_t state = 0; state < states; state++) {
        uint64_t placing = 0;
        for (unsigned tile = database->tiles; tile > 0; tile--)
            placing = placing << 8 | cell_at(database, state, tile);
        if (distances[state] != UNKNOWN)
            assert_int_equal(database_distance(database, placing, cell_at(database, state, 0)),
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
        struct table_set *set =
            filled_set(&budget, plan_for(cases[i].grid, 0), cases[i].blank_home);
        unsigned checked = 0;
        for (unsigned j = 0; j < set->database_count; j++) {
            if (set->databases[j].tiles <= MAX_PLAIN_TILES) {
                assert_has_true_distances(&set->databases[j]);
                checked++;
            }
        }
        assert_true(checked > 0);
        table_set_free(set);
    }
}

static bool is_sound(const struct database *database, struct budget *budget)
{
    bool sound;
    assert_ok(database_verify(database, budget, &sound));
    return sound;
}

static void wide_databases_hold_true_distances_and_are_verified(void **state)
{
    static const struct plan plans[] = {{"", {5, 5}, 2, {".a... aa... ..... ...bb ..b.."}},
                                        {"", {2, 12}, 2, {".. .. .. .. .. .a a. .. .. .. .. .a"}}};
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    for (size_t i = 0; i < COUNT(plans); i++) {
        struct table_set *set = filled_set(&budget, &plans[i], 0);
        for (unsigned j = 0; j < set->database_count; j++) {
            assert_has_true_distances(&set->databases[j]);
            assert_true(is_sound(&set->databases[j], &budget));
        }
        table_set_free(set);
    }
}

static void the_verifier_accepts_a_database_and_no_neighbour_of_it(void **state)
{
    static const struct grid grids[] = {{2, 4}, {3, 3}, {2, 6}, {3, 4}};
    struct random random = {1};
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    for (size_t i = 0; i < COUNT(grids); i++) {
        struct table_set *set = filled_set(&budget, plan_for(grids[i], 0), 0);
        for (unsigned j = 0; j < set->database_count; j++) {
            const struct database *database = &set->databases[j];
            assert_true(is_sound(database, &budget));
            uint32_t bit =
                random_below(&random, order_count(database->tiles)) * database->row_bits +
                random_below(&random, set->blocks.count[database->tiles]);
            database->bits[bit / 8] ^= 1U << bit % 8;
            assert_false(is_sound(database, &budget));
        }
        table_set_free(set);
    }
}

/* Distances add up only if no tile is in two groups, and reach 0 only at the goal if none is left
 * out. */
static void assert_divides_the_tiles(const struct plan *plan, unsigned home)
{
    bool wide = is_wide(plan->grid);
    struct pattern patterns[MAX_PATTERNS];
    assert_in_range(plan_patterns(plan, home, patterns), 2, MAX_PATTERNS);
    for (unsigned i = 0; i < MAX_LAYOUTS && plan->layouts[i]; i++) {
        struct plan single = {.grid = plan->grid, .layouts = {plan->layouts[i]}};
        uint32_t covered = 1U << home;
        unsigned count = 0;
        for (uint32_t homes; (homes = plan_view_pattern(&single, home, 0, count).homes); count++) {
            assert_true(cells_count(homes) <= (wide ? MAX_WIDE_PATTERN_TILES : MAX_PATTERN_TILES));
            assert_int_equal(covered & homes, 0);
            covered |= homes;
        }
        assert_in_range(count, 2, wide ? MAX_TERMS : MAX_GROUPS);
        assert_int_equal(covered, cell_masks_of(plan->grid).all);
    }
}

/* The narrow kernel reaches any entry with 32 bits, and any block with 16. */
static void assert_fits_the_narrow_kernel(fifteen_context *context, const struct plan *plan,
                                          unsigned home)
{
    struct table_set *set = table_set_create(context, plan, home);
    assert_non_null(set);
    assert_true(set->bytes < UINT32_MAX / 8);
    assert_int_equal(!plan_view_pattern(plan, home, 0, 2).homes,
                     !plan_view_pattern(plan, home, 1, 2).homes);
    for (unsigned i = 0; i < set->database_count; i++)
        assert_true(set->databases[i].row_bits < UINT16_MAX);
    table_set_free(set);
}

static void assert_suits_every_home(fifteen_context *context, const struct plan *plan)
{
    struct grid grid = plan->grid;
    for (uint32_t home = 0; home < grid_cells(grid); home++) {
        if (2 * (home % grid.width) >= grid.width || 2 * (home / grid.width) >= grid.height)
            continue;
        assert_divides_the_tiles(plan, home);
        if (!is_wide(grid))
            assert_fits_the_narrow_kernel(context, plan, home);
    }
}

/* Of the wide grids, the thinnest has the most zones. */
static void the_most_blocks_still_fit_their_numbering(void **state)
{
    (void)state;
    static const struct grid grids[] = {{2, 12}, {5, 5}};
    for (size_t i = 0; i < COUNT(grids); i++) {
        struct blocks blocks;
        assert_true(blocks_create(&blocks, grids[i]));
        blocks_prepare(&blocks, MAX_WIDE_PATTERN_TILES);
        assert_true(blocks.count[MAX_WIDE_PATTERN_TILES] < 1U << (32 - FIRST_BLOCK_SHIFT));
        blocks_free(&blocks);
    }
}

static void every_plan_suits_every_home_of_the_blank(void **state)
{
    for (uint32_t width = 2; width <= 5; width++) {
        for (uint32_t height = width; width * height <= MAX_TABLE_CELLS; height++) {
            struct grid grid = {width, height};
            assert_true(plan_for(grid, 0) || width * height < 8);
            assert_null(plan_for(grid, MAX_PLANS));
            for (size_t index = 0; plan_for(grid, index); index++)
                assert_suits_every_home(*state, plan_for(grid, index));
        }
    }
}

static bool run_out_of_time(void *user)
{
    ((struct budget *)user)->deadline = 0;
    return false;
}

static void a_build_that_a_deadline_cut_off_waits_for_more_time(void **state)
{
    struct shelf *shelf = store_shelf(*state, (struct grid){2, 7}, 0);
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    assert_ok(shelf_upgrade(shelf, &budget));
    shelf->rent.nodes = UINT32_MAX;
    budget.limits =
        (fifteen_limits){.memory = UINT64_MAX, .should_stop = run_out_of_time, .user = &budget};
    budget_restart(&budget, 0, 1000);
    assert_int_equal(shelf_allowance(shelf, 0, &budget), 0);
    assert_int_equal(shelf_upgrade(shelf, &budget), FIFTEEN_TIME_LIMIT);
    budget_restart(&budget, 0, 1000);
    assert_int_equal(shelf_allowance(shelf, 0, &budget), UINT64_MAX);
    budget_restart(&budget, 0, 5000);
    assert_int_equal(shelf_allowance(shelf, 0, &budget), 0);
}

static void count_note(void *user, const char *note)
{
    assert_non_null(strstr(note, "5-5-5-5-4"));
    ++*(int *)user;
}

static void a_set_is_advised_once_if_it_would_have_served(void **state)
{
    (void)state;
    int notes = 0;
    fifteen_context_options options = {.struct_size = sizeof options,
                                       .cache_directory = "no such directory",
                                       .on_note = count_note,
                                       .user = &notes};
    fifteen_context *context;
    assert_ok(fifteen_context_create(&options, &context));
    struct shelf *shelf = store_shelf(context, (struct grid){5, 5}, 0);
    struct budget budget;
    assert_ok(budget_start(&budget, context, NULL));
    shelf_advise(shelf, &budget);
    shelf->rent.nodes = UINT32_MAX;
    struct budget cramped = budget;
    cramped.limits.memory = 1000;
    shelf_advise(shelf, &cramped);
    assert_int_equal(notes, 0);
    shelf_advise(shelf, &budget);
    shelf_advise(shelf, &budget);
    assert_int_equal(notes, 1);
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_number_every_order_once),
        cmocka_unit_test(small_databases_hold_true_distances),
        cmocka_unit_test(wide_databases_hold_true_distances_and_are_verified),
        cmocka_unit_test(the_verifier_accepts_a_database_and_no_neighbour_of_it),
        cmocka_unit_test(the_most_blocks_still_fit_their_numbering),
        cmocka_unit_test(every_plan_suits_every_home_of_the_blank),
        cmocka_unit_test(a_build_that_a_deadline_cut_off_waits_for_more_time),
        cmocka_unit_test(a_set_is_advised_once_if_it_would_have_served),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
