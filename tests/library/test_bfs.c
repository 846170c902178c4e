/* The hash set of states, and the memory that the bidirectional search holds. */
#include "support/brute_force.h"

#include "bfs/bidirectional.h"
#include "model/board.h"

static void write_state(uint32_t *words, uint32_t value)
{
    words[0] = value % 7;
    words[1] = value / 7;
}

static void a_set_numbers_its_states_in_order_until_it_is_full(void **state)
{
    struct budget budget;
    assert_ok(budget_start(&budget, *state, NULL));
    struct state_set set = {.context = *state, .words = 2, .record_words = 3, .most = 50001};
    for (uint32_t value = 0; value < set.most; value++) {
        assert_ok(state_set_reserve(&set, 1, &budget));
        write_state(state_set_candidate(&set), value / 2);
        assert_int_equal(state_set_insert(&set), value / 2);
        write_state(state_set_candidate(&set), value);
        assert_int_equal(state_set_insert(&set), value);
        state_set_at(&set, value)[2] = ~value;
    }
    assert_int_equal(state_set_reserve(&set, 1, &budget), FIFTEEN_MEMORY_LIMIT);
    for (uint32_t value = 0; value < 2 * set.most; value++) {
        uint32_t words[2];
        write_state(words, value);
        assert_int_equal(state_set_find(&set, words), value < set.most ? value : NO_STATE);
        assert_true(value >= set.most || state_set_at(&set, value)[2] == ~value);
    }
    state_set_free(&set);
    assert_int_equal(state_set_bytes(&set), 0);
}

/* A step that grows the set holds both the old block and the new. */
static uint64_t peak_until_full(const struct state_space *space, uint64_t bytes)
{
    struct budget budget;
    assert_ok(budget_start(&budget, space->problem.context, NULL));
    struct bidirectional search;
    bidirectional_start(&search, space, bytes);
    uint64_t peak = 0;
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && !search.has_met) {
        uint64_t before = state_set_bytes(&search.bfs.states);
        status = bidirectional_advance(&search, 1, &budget);
        if (state_set_bytes(&search.bfs.states) != before)
            peak = before + state_set_bytes(&search.bfs.states);
    }
    assert_int_equal(status, FIFTEEN_MEMORY_LIMIT);
    bidirectional_free(&search);
    assert_int_equal(state_set_bytes(&search.bfs.states), 0);
    return peak;
}

static void the_bidirectional_search_stays_within_its_memory(void **state)
{
    static const char *const puzzles[] = {"4x4", "12x12"};
    for (size_t i = 0; i < COUNT(puzzles); i++) {
        fifteen_board *goal = goal_on(*state, puzzles[i], 2);
        fifteen_board *board;
        assert_ok(fifteen_board_copy(goal, &board));
        for (uint32_t cell = 0, cells = goal->puzzle->cell_count; cell < cells; cell++)
            board->tiles[cell] = goal->tiles[cells - 1 - cell];
        struct graph_problem problem;
        struct state_space space;
        assert_ok(graph_problem_of(board, goal, &problem));
        assert_true(state_space_create(&space, &problem));
        for (uint64_t bytes = 5000; bytes < 4000000; bytes *= 3)
            assert_in_range(peak_until_full(&space, bytes), bytes / 4, bytes);
        state_space_free(&space);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_numbers_its_states_in_order_until_it_is_full),
        cmocka_unit_test(the_bidirectional_search_stays_within_its_memory),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
