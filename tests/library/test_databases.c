/* Pattern databases against a search written here, and the verifier against wrong ones. */
#include "support/support.h"

#include "search/tables/store.h"
#include "search/tables/verify.h"

#include <stdlib.h>
#include <string.h>

static void ranks_number_every_order_once(void **state)
{
    (void)state;
    for (unsigned tiles = 1; tiles <= MAX_PATTERN_TILES; tiles++) {
        for (uint32_t rank = 0; rank < order_count(tiles); rank++) {
            uint32_t arrangement = order_unrank(rank, tiles);
            uint32_t places = 0;
            for (unsigned tile = 0; tile < tiles; tile++)
                places |= 1U << nibble_at(arrangement, tile);
            assert_int_equal(places, (1U << tiles) - 1);
            assert_int_equal(order_rank(arrangement, tiles), rank);
        }
    }
}

static struct table_set *filled_set(struct watch *watch, const struct plan *plan, unsigned home)
{
    struct table_set *set = table_set_create(watch->context, plan, home);
    assert_non_null(set);
    assert_ok(table_set_fill(set, STORE_IF_ROOM, UINT64_MAX, watch));
    return set;
}

enum { MAX_PLAIN_TILES = 4, PLAIN_STATES = 1 << 4 * (MAX_PLAIN_TILES + 1), UNKNOWN = 255 };

/* Tries every step of the blank from one state: an arrangement, then the blank's cell. Only a step
 * that moves one of the pattern's tiles costs anything. */
static bool relax(const struct database *database, uint32_t state, uint8_t *distances)
{
    struct grid grid = database->pattern.grid;
    uint32_t blank = state & 15;
    bool changed = false;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        if (grid_distance(grid, blank, cell) != 1)
            continue;
        uint32_t next = state ^ blank ^ cell;
        unsigned distance = distances[state];
        for (unsigned tile = 1; tile <= database->tiles; tile++) {
            if (nibble_at(state, tile) == cell) {
                next ^= (blank ^ cell) << 4 * tile;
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
    uint32_t states = 16U << 4 * database->tiles;
    uint8_t *distances = memset(test_malloc(PLAIN_STATES), UNKNOWN, PLAIN_STATES);
    uint32_t home = cells_first(database->pattern.zone);
    for (uint32_t homes = database->pattern.homes, tile = 1; homes; homes &= homes - 1)
        home |= cells_first(homes) << 4 * tile++;
    distances[home] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t state = 0; state < states; state++)
            changed |= distances[state] != UNKNOWN && relax(database, state, distances);
    }
    for (uint32_t state = 0; state < states; state++)
        if (distances[state] != UNKNOWN)
            assert_int_equal(database_distance(database, state >> 4, state & 15), distances[state]);
    test_free(distances);
}

static void small_databases_hold_true_distances(void **state)
{
    static const struct {
        struct grid grid;
        unsigned blank_home;
    } cases[] = {{{3, 3}, 0}, {{3, 3}, 1}, {{3, 3}, 4}, {{2, 4}, 2}, {{2, 5}, 0}, {{4, 4}, 0}};
    struct watch watch;
    assert_ok(watch_start(&watch, *state, NULL));
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct table_set *set = filled_set(&watch, plan_for(cases[i].grid, 0), cases[i].blank_home);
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

static bool is_sound(const struct database *database, struct watch *watch)
{
    bool sound;
    assert_ok(database_verify(database, watch, &sound));
    return sound;
}

static void the_verifier_accepts_a_database_and_no_neighbour_of_it(void **state)
{
    static const struct grid grids[] = {{2, 4}, {3, 3}, {2, 6}, {3, 4}};
    struct random random = {1};
    struct watch watch;
    assert_ok(watch_start(&watch, *state, NULL));
    for (size_t i = 0; i < COUNT(grids); i++) {
        struct table_set *set = filled_set(&watch, plan_for(grids[i], 0), 0);
        for (unsigned j = 0; j < set->database_count; j++) {
            const struct database *database = &set->databases[j];
            assert_true(is_sound(database, &watch));
            uint32_t bit =
                random_below(&random, order_count(database->tiles)) * database->row_bits +
                random_below(&random, set->blocks.count[database->tiles]);
            database->bits[bit / 8] ^= 1U << bit % 8;
            assert_false(is_sound(database, &watch));
        }
        table_set_free(set);
    }
}

/* Distances add up only if no tile is in two groups, and reach 0 only at the goal if none is left
 * out. */
static void assert_divides_the_tiles(fifteen_context *context, const struct plan *plan,
                                     unsigned home)
{
    struct table_set *set = table_set_create(context, plan, home);
    assert_non_null(set);
    assert_true(set->bytes < UINT32_MAX / 8);
    for (unsigned view = 0; view < VIEWS; view++) {
        uint32_t covered = 1U << set->view_cells[view][home];
        for (unsigned group = 0; group < set->groups; group++) {
            const struct database *database = set->slots[view * MAX_GROUPS + group];
            assert_in_range(database->tiles, 1, MAX_PATTERN_TILES);
            assert_true(set->blocks.count[database->tiles] < UINT16_MAX);
            assert_int_equal(covered & database->pattern.homes, 0);
            covered |= database->pattern.homes;
        }
        assert_int_equal(covered, set->blocks.masks.all);
    }
    table_set_free(set);
}

static void every_plan_suits_every_home_of_the_blank(void **state)
{
    for (uint32_t width = 2; width <= 4; width++) {
        for (uint32_t height = width; width * height <= MAX_TABLE_CELLS; height++) {
            struct grid grid = {width, height};
            assert_true(plan_for(grid, 0) || width * height < 8);
            assert_null(plan_for(grid, MAX_PLANS));
            for (size_t index = 0; plan_for(grid, index); index++)
                for (uint32_t home = 0; home < width * height; home++)
                    if (2 * (home % width) < width && 2 * (home / width) < height)
                        assert_divides_the_tiles(*state, plan_for(grid, index), home);
        }
    }
}

static bool run_out_of_time(void *user)
{
    ((struct watch *)user)->deadline = 0;
    return false;
}

static void a_build_that_a_deadline_cut_off_waits_for_more_time(void **state)
{
    struct shelf *shelf = store_shelf(*state, (struct grid){2, 7}, 0);
    struct watch watch;
    assert_ok(watch_start(&watch, *state, NULL));
    assert_ok(shelf_upgrade(shelf, &watch));
    shelf->nodes = UINT32_MAX;
    watch.limits =
        (fifteen_limits){.memory = UINT64_MAX, .should_stop = run_out_of_time, .user = &watch};
    watch_restart(&watch, 0, 1000);
    assert_int_equal(shelf_allowance(shelf, 0, &watch), 0);
    assert_int_equal(shelf_upgrade(shelf, &watch), FIFTEEN_TIME_LIMIT);
    watch_restart(&watch, 0, 1000);
    assert_int_equal(shelf_allowance(shelf, 0, &watch), UINT64_MAX);
    watch_restart(&watch, 0, 5000);
    assert_int_equal(shelf_allowance(shelf, 0, &watch), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_number_every_order_once),
        cmocka_unit_test(small_databases_hold_true_distances),
        cmocka_unit_test(the_verifier_accepts_a_database_and_no_neighbour_of_it),
        cmocka_unit_test(every_plan_suits_every_home_of_the_blank),
        cmocka_unit_test(a_build_that_a_deadline_cut_off_waits_for_more_time),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
