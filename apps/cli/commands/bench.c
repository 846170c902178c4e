/* fifteen bench: times the solver, with a node count that is the same on every machine. */
#include "commands/commands.h"
#include "input.h"
#include "units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_CELLS = 16, /* Above this, a search needs an effort limit to end. */
    DEFAULT_EFFORT = 10,
    DEFAULT_TABLE_BYTES = 256 * 1000 * 1000, /* For pattern databases, without --memory. */
    MAX_DEALT_CELLS = 16 * 1000 * 1000,
};

static const struct option option_count = {
    "count", "N", "How many boards to deal (default 1000; 10 above 16 cells)"};
static const struct option option_seed = {"seed", "N",
                                          "Which boards to deal, as for scramble (default 1)"};

struct benchmark {
    struct app *app;
    fifteen_solve_options options;
    const struct entry *entries; /* The boards that are being solved. */
    uint64_t boards;
    uint64_t moves;
    uint64_t nodes;
    double seconds;
    char tables[32];
};

static bool on_result(void *user, size_t index, fifteen_status status,
                      const fifteen_solution *solution)
{
    struct benchmark *bench = user;
    struct app *app = bench->app;
    if (app_stopping())
        return false;
    if (status != FIFTEEN_OK) {
        entry_fail(app, &bench->entries[index], status, fifteen_context_error(app->context));
        return true;
    }
    const char *tables = fifteen_solution_tables(solution);
    if (strcmp(tables, "none") != 0 && strcmp(tables, bench->tables) != 0)
        snprintf(bench->tables, sizeof bench->tables, "%s",
                 strcmp(bench->tables, "none") == 0 ? tables : "mixed");
    app->boards_done = ++bench->boards;
    bench->moves += fifteen_moves_length(fifteen_solution_moves(solution, 0), FIFTEEN_METRIC_STM);
    bench->nodes += fifteen_solution_nodes(solution);
    return true;
}

/* Fixes each choice that the solver would make by the clock or by what is in the cache, and builds
 * the pattern databases before the timing starts. */
static fifteen_status pin_options(struct app *app, const fifteen_board *goal,
                                  fifteen_solve_options *options)
{
    bool small = fifteen_puzzle_cells(fifteen_board_puzzle(goal)) <= SMALL_CELLS;
    if (!small && options->effort == 0)
        options->effort = DEFAULT_EFFORT;
    if (options->tables)
        return fifteen_tables_build(goal, options->tables, &app->limits, NULL);
    if (!small || options->method != FIFTEEN_METHOD_AUTO)
        return FIFTEEN_OK;
    fifteen_limits limits = app->limits;
    if (limits.memory == 0 && fifteen_context_memory(app->context) > DEFAULT_TABLE_BYTES)
        limits.memory = DEFAULT_TABLE_BYTES;
    app->muted = true; /* The note that a stronger set did not fit is expected here. */
    fifteen_status status = fifteen_tables_build(goal, NULL, &limits, &options->tables);
    app->muted = false;
    return status == FIFTEEN_UNSUPPORTED ? FIFTEEN_OK : status;
}

/* Solves and times entries that all hold boards, and share a goal. */
static void measure(struct benchmark *bench, const struct entry *entries, size_t count)
{
    struct app *app = bench->app;
    fifteen_solve_options options = bench->options;
    if (!app_ok(app, pin_options(app, entries[0].goal, &options)))
        return;
    fifteen_task *tasks = allocated(calloc(count, sizeof *tasks));
    for (size_t i = 0; i < count; i++)
        tasks[i] = (fifteen_task){entries[i].board, entries[i].goal};
    bench->entries = entries;
    double before = app_seconds(app);
    app_ok(app, fifteen_solve_batch(tasks, count, &options, &app->limits, on_result, bench));
    bench->seconds += app_seconds(app) - before;
    free(tasks);
}

static void measure_chunk(void *user, const struct chunk *chunk)
{
    struct benchmark *bench = user;
    const struct entry *entries = chunk->entries;
    for (size_t first = 0, end = 1; first < chunk->count && !app_stopping(); first = end++) {
        if (!entry_good(bench->app, &entries[first]))
            continue;
        while (end < chunk->count && entries[end].goal &&
               fifteen_board_equal(entries[end].goal, entries[first].goal))
            end++;
        measure(bench, &entries[first], end - first);
    }
}

static void measure_dealt_boards(struct benchmark *bench)
{
    struct app *app = bench->app;
    if (!app->puzzle)
        app_require(app, fifteen_puzzle_create(app->context, "4x4", &app->puzzle));
    fifteen_board *goal = app_goal(app, app->puzzle);
    size_t cells = fifteen_puzzle_cells(app->puzzle);
    size_t count = arguments_count(app->arguments, &option_count, 1,
                                   MAX_DEALT_CELLS / (cells < SMALL_CELLS ? SMALL_CELLS : cells),
                                   cells <= SMALL_CELLS ? 1000 : 10);
    fifteen_scramble_options options = {
        .struct_size = sizeof options,
        .seed = arguments_count(app->arguments, &option_seed, 0, UINT64_MAX, 1),
    };
    fifteen_scrambler *scrambler;
    app_require(app, fifteen_scrambler_create(goal, &options, &scrambler));

    struct entry *entries = allocated(calloc(count, sizeof *entries));
    for (size_t i = 0; i < count; i++) {
        entries[i].goal = goal;
        app_require(app, fifteen_scrambler_deal(scrambler, i, NULL, &entries[i].board, NULL));
    }
    measure(bench, entries, count);
    for (size_t i = 0; i < count; i++)
        fifteen_board_free(entries[i].board);
    free(entries);
    fifteen_scrambler_free(scrambler);
    fifteen_board_free(goal);
}

static void print_record(const struct benchmark *bench)
{
    fifteen_writer *record = app_begin_record(bench->app);
    fifteen_record_integer(record, "boards", (int64_t)bench->boards);
    fifteen_record_integer(record, "total_length", (int64_t)bench->moves);
    fifteen_record_integer(record, "nodes", (int64_t)bench->nodes);
    fifteen_record_real(record, "seconds", bench->seconds);
    fifteen_record_string(record, "tables", bench->tables);
    fifteen_record_string(record, "kernel", fifteen_context_kernel(bench->app->context));
    fifteen_record_integer(record, "threads", fifteen_context_threads(bench->app->context));
    app_end_record(bench->app);
}

static void print_figures(const struct benchmark *bench)
{
    const fifteen_context *context = bench->app->context;
    double boards = (double)bench->boards;
    print("boards   %s\n", format_count(bench->boards).text);
    print("moves    %s (%.2f a board)\n", format_count(bench->moves).text,
          (double)bench->moves / boards);
    print("nodes    %s (%.1f million a second)\n", format_count(bench->nodes).text,
          (double)bench->nodes / bench->seconds / 1e6);
    print("time     %s (%s a board)\n", format_seconds(bench->seconds).text,
          format_seconds(bench->seconds / boards).text);
    print("tables   %s\nkernel   %s\nthreads  %u\n", bench->tables, fifteen_context_kernel(context),
          fifteen_context_threads(context));
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    struct benchmark bench = {.app = app, .options = options_solving(arguments), .tables = "none"};
    if (arguments->operand_count == 0)
        measure_dealt_boards(&bench);
    else if (arguments_have(arguments, &option_count) || arguments_have(arguments, &option_seed))
        die(EXIT_BAD_INPUT,
            "--count and --seed choose dealt boards, so they cannot go with a file");
    else
        input_read(app, arguments->operands, arguments->operand_count, measure_chunk, &bench);

    if (bench.boards > 0 && app->json)
        print_record(&bench);
    else if (bench.boards > 0)
        print_figures(&bench);
}

static const struct option *const options[] = {&option_puzzle, &option_goal,
                                               &option_pairs,  &option_column,
                                               &option_count,  &option_seed,
                                               &option_tables, &option_method,
                                               &option_effort, &option_threads,
                                               &option_memory, &option_json,
                                               &option_csv,    NULL};

static const struct example examples[] = {
    {"Time the solver on 1,000 seeded 4x4 boards", "fifteen bench"},
    {"With the strongest pattern databases, on every processor",
     "fifteen bench --tables 7-8 --threads 0"},
    {"On a file of your own", "fifteen bench --goal first boards.txt"},
    {NULL, NULL},
};

const struct command bench_command = {
    .name = "bench",
    .operands = "[FILE]",
    .summary = "Time the solver, with a repeatable node count",
    .details = "Solves the boards in FILE, or else uniform random ones, 4x4 unless --puzzle says\n"
               "otherwise. By default it uses one thread and the strongest pattern databases\n"
               "(tables) that fit in 256 MB, or --effort 10 above 16 cells, so the node count\n"
               "is the same on every machine. Building the databases is not timed.",
    .options = options,
    .columns = ENTRY_COLUMNS("boards,total_length,nodes,seconds,tables,kernel,threads"),
    .examples = examples,
    .threads = 1,
    .run = run,
};
