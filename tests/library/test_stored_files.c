/* Tables and checkpoints that a release wrote on Linux, which every system must read, and write to
 * the same bytes. Each test has a new directory, whose name is in no single code page. */
#include "support/solving.h"
#include "support/system.h"

#include <stdlib.h>
#include <string.h>

struct workplace {
    struct scratch_directory scratch;
    char directory[PATH_SIZE];
    fifteen_context *context; /* With that directory as its cache. */
    const char *fixtures;
    unsigned files;
};

static int workplace_setup(void **state)
{
    struct workplace *place = *state = calloc(1, sizeof *place);
    assert_non_null(place);
    place->scratch = scratch_create();
    assert_int_equal(
        path_join(place->directory, place->scratch.path, "пятнашки 十五 🧩"), 0);
    assert_int_equal(directory_create(place->directory), 0);
    fifteen_context_options options = {
        .struct_size = sizeof options, .threads = 2, .cache_directory = place->directory};
    return (int)fifteen_context_create(&options, &place->context);
}

static int workplace_teardown(void **state)
{
    struct workplace *place = *state;
    fifteen_context_free(place->context);
    scratch_remove(&place->scratch);
    free(place);
    return 0;
}

/* The caller frees the bytes. */
static struct span contents_of(const char *directory, const char *name)
{
    char path[PATH_SIZE];
    struct file file;
    assert_int_equal(path_join(path, directory, name), 0);
    assert_int_equal(file_open(&file, path), 0);
    struct span contents = {malloc(file.bytes), file.bytes};
    assert_int_equal(file_read(&file, 0, (void *)contents.bytes, contents.length), 0);
    file_close(&file);
    return contents;
}

static void copy_fixture(void *user, const char *name, uint64_t bytes)
{
    (void)bytes;
    struct workplace *place = user;
    char path[PATH_SIZE];
    struct span contents = contents_of(place->fixtures, name);
    assert_int_equal(path_join(path, place->directory, name), 0);
    assert_int_equal(file_replace(path, &contents, 1), 0);
    free((void *)contents.bytes);
    place->files++;
}

static void count_off_sound(void *user, const fifteen_table_info *table)
{
    assert_int_equal(table->state, FIFTEEN_TABLE_SOUND);
    ((struct workplace *)user)->files--;
}

static void tables_of_version_1_are_sound(void **state)
{
    static const char *const folders[] = {FIXTURES "/tables-1", FIXTURES "/tables-1-automaton",
                                          FIXTURES "/tables-1-graph", FIXTURES "/tables-1-mtm",
                                          FIXTURES "/tables-1-mtm-split"};
    struct workplace *place = *state;
    for (size_t i = 0; i < COUNT(folders); i++) {
        place->fixtures = folders[i];
        assert_int_equal(directory_visit(folders[i], copy_fixture, place), 0);
    }
    assert_int_equal(place->files, 8);
    assert_ok(fifteen_tables_verify(place->context, NULL, NULL, count_off_sound, place));
    assert_int_equal(place->files, 0);
}

static void compare_with_fixture(void *user, const char *name, uint64_t bytes)
{
    struct workplace *place = user;
    struct span built = contents_of(place->directory, name);
    struct span released = contents_of(place->fixtures, name);
    assert_int_equal(built.length, bytes);
    assert_memory_equal(built.bytes, released.bytes, released.length);
    free((void *)built.bytes);
    free((void *)released.bytes);
    place->files++;
}

static void tables_are_built_to_the_same_bytes(void **state)
{
    static const struct {
        const char *folder, *goal, *set;
        fifteen_metric metric;
    } cases[] = {
        {FIXTURES "/tables-1", "1 2 3/4 5 6/7 8 0", "4-4", FIFTEEN_METRIC_STM},
        {FIXTURES "/tables-1-graph", "theta0:1 2 3 4 5 6 0", "graph-3", FIFTEEN_METRIC_STM},
        {FIXTURES "/tables-1-mtm", "1 2/3 4/5 0", NULL, FIFTEEN_METRIC_MTM},
    };
    struct workplace *place = *state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_board *goal;
        fifteen_tables_options options = {sizeof options, cases[i].set, cases[i].metric};
        assert_ok(fifteen_board_parse(place->context, cases[i].goal, NULL, &goal, NULL));
        assert_ok(fifteen_tables_build_with(goal, &options, NULL, NULL));
        fifteen_board_free(goal);
        place->fixtures = cases[i].folder;
        assert_int_equal(directory_visit(cases[i].folder, compare_with_fixture, place), 0);
    }
    assert_int_equal(place->files, 6);
}

static bool note_length(void *user, size_t index, fifteen_status status,
                        const fifteen_solution *solution)
{
    assert_ok(status);
    ((uint64_t *)user)[index] =
        fifteen_moves_length(fifteen_solution_moves(solution, 0), FIFTEEN_METRIC_STM);
    return true;
}

/* A checkpoint that was misread would be refused. The second run reads what the first has saved. */
static void a_checkpoint_of_version_1_resumes(void **state)
{
    static const char *const boards[] = {
        "8 6 7/2 5 4/3 0 1", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "1 2 3/4 5 6/0 7 8"};
    static const uint64_t shortest[] = {31, 52, 2};
    struct workplace *place = *state;
    char path[PATH_SIZE];
    place->fixtures = FIXTURES;
    copy_fixture(place, "checkpoint-1", 0);
    assert_int_equal(path_join(path, place->directory, "checkpoint-1"), 0);
    fifteen_task tasks[COUNT(boards)];
    for (size_t i = 0; i < COUNT(boards); i++)
        tasks[i] = (fifteen_task){board_of(place->context, boards[i]), NULL};
    fifteen_solve_options options = {
        .struct_size = sizeof options, .optimal = true, .tables = "none", .checkpoint = path};
    for (int run = 0; run < 2; run++) {
        uint64_t lengths[COUNT(boards)] = {0};
        assert_ok(fifteen_solve_batch(tasks, COUNT(tasks), &options, NULL, note_length, lengths));
        assert_memory_equal(lengths, shortest, sizeof lengths);
    }
    for (size_t i = 0; i < COUNT(boards); i++)
        fifteen_board_free((fifteen_board *)tasks[i].board);
}

#define IN_A_WORKPLACE(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, workplace_setup, workplace_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_WORKPLACE(tables_of_version_1_are_sound),
        IN_A_WORKPLACE(tables_are_built_to_the_same_bytes),
        IN_A_WORKPLACE(a_checkpoint_of_version_1_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
