/* fifteen solve */
#include "answer.h"
#include "lesson.h"
#include "script.h"
#include "tally.h"
#include "units.h"
#include "verdict.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const struct option option_optimal = {"optimal", NULL,
                                             "Accept only a solution that is proved shortest"};
static const struct option option_all = {"all", NULL, "List every shortest solution"};
static const struct option option_checkpoint = {
    "checkpoint", "FILE", "Save progress in this file, and resume from it if it exists"};

struct solving {
    struct app *app;
    fifteen_solve_options options;
    const struct chunk *chunk;
    size_t next; /* The chunk's first entry that has not been reported. */
    struct tally tally;
    uint64_t moves; /* In all the solutions. */
    bool explain;
    bool lessons; /* The method has them, so a batch is too wordy for a table. */
    bool in_batch;
};

static void report_bad_entries(struct solving *solving)
{
    const struct chunk *chunk = solving->chunk;
    while (solving->next < chunk->count &&
           !entry_good(solving->app, &chunk->entries[solving->next]))
        tally_add(&solving->tally, chunk->entries[solving->next++].status);
}

/* Prints whatever comes before the next result. */
static void catch_up(struct solving *solving)
{
    if (!solving->app->json && !solving->chunk->alone && !solving->in_batch) {
        solving->in_batch = true;
        if (!solving->lessons)
            answer_print_heading(solving->chunk);
    }
    report_bad_entries(solving);
}

static void report_solution(struct solving *solving, const struct entry *entry,
                            fifteen_status status, const fifteen_solution *solution)
{
    struct app *app = solving->app;
    struct answer answer = {app,
                            entry,
                            solution,
                            status,
                            notation_for(app, entry->board),
                            solving->options.metric,
                            solving->options.all,
                            solving->explain};
    if (app->json)
        answer_print_record(&answer);
    else if (!solving->in_batch)
        answer_print(&answer);
    else if (solving->lessons)
        answer_print_section(&answer);
    else
        answer_print_row(&answer, solving->chunk);

    if (status == FIFTEEN_OK)
        solving->moves +=
            fifteen_moves_length(fifteen_solution_moves(solution, 0), solving->options.metric);
    else if (solving->chunk->alone)
        app_ok(app, status);
    app_note_status(app, status);
}

static bool can_write(struct app *app, const struct entry *entry, const fifteen_solution *solution)
{
    fifteen_notation notation = notation_for(app, entry->board);
    for (size_t i = 0; i < fifteen_solution_count(solution); i++)
        if (!notation_serves(app, entry, fifteen_solution_moves(solution, i), notation))
            return false;
    return true;
}

static bool on_result(void *user, size_t index, fifteen_status status,
                      const fifteen_solution *solution)
{
    (void)index; /* Results come in order, and `next` counts bad entries too. */
    struct solving *solving = user;
    struct app *app = solving->app;
    catch_up(solving);
    const struct entry *entry = &solving->chunk->entries[solving->next++];
    if (status == FIFTEEN_UNSOLVABLE)
        status = verdict_report(app, solving->chunk, entry);
    else if (solution && !can_write(app, entry, solution))
        status = FIFTEEN_UNSUPPORTED;
    else if (solution)
        report_solution(solving, entry, status, solution);
    else if (status != FIFTEEN_CANCELLED)
        entry_fail(app, entry, status, fifteen_context_error(app->context));
    tally_add(&solving->tally, status);
    report_bad_entries(solving);
    app->boards_done = solving->tally.total;
    return !app_stopping();
}

/* It would be a pity to search first, and only then find that the moves cannot be written. */
static void refuse_directions(const struct app *app, struct entry *entry)
{
    if (!entry->board || !shows_directions(notation_for(app, entry->board)) ||
        fifteen_board_notation(entry->board) == FIFTEEN_NOTATION_TILE)
        return;
    entry->status = FIFTEEN_UNSUPPORTED;
    entry->error = allocated(strdup("the notations tile and blank serve only a flat grid with one "
                                    "blank; use cells or numbers"));
}

static void solve_chunk(void *user, const struct chunk *chunk)
{
    struct solving *solving = user;
    struct app *app = solving->app;
    fifteen_task *tasks = allocated(calloc(chunk->count, sizeof *tasks));
    for (size_t i = 0; i < chunk->count; i++)
        refuse_directions(app, &chunk->entries[i]);
    solving->chunk = chunk;
    solving->next = 0;
    /* A checkpoint may yet be refused, and then nothing should have been printed. */
    if (!solving->options.checkpoint)
        catch_up(solving);

    size_t count = 0;
    for (size_t i = 0; i < chunk->count; i++)
        if (!chunk->entries[i].error)
            tasks[count++] = (fifteen_task){chunk->entries[i].board, chunk->entries[i].goal};
    fifteen_status status = FIFTEEN_OK;
    if (count > 0)
        status = app_solve_batch(app, tasks, count, &solving->options, on_result, solving);
    else
        catch_up(solving);
    free(tasks);
    if (status != FIFTEEN_CANCELLED)
        app_require(app, status);
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    struct solving solving = {
        .app = app,
        .options = options_solving(arguments),
    };
    arguments_choice(arguments, &option_notation, notation_names);
    solving.options.metric =
        (fifteen_metric)arguments_choice(arguments, &option_metric, metric_names);
    solving.options.optimal = arguments_have(arguments, &option_optimal);
    solving.options.all = arguments_have(arguments, &option_all);
    solving.options.checkpoint = arguments_text(arguments, &option_checkpoint);
    app->wants_one_chunk = solving.options.checkpoint != NULL;
    /* That is how a scheduler or a shutdown asks for the work to be put away. */
    if (solving.options.checkpoint)
        app_stop_on_signal(SIGTERM);
    solving.explain = arguments_have(arguments, &option_explain);
    if (solving.explain && solving.options.metric != FIFTEEN_METRIC_STM)
        die(EXIT_BAD_INPUT, "a lesson counts each tile's step, so --explain takes no --metric mtm");
    solving.lessons = solving.explain && lesson_prepare(app, &solving.options);

    input_read(app, arguments->operands, arguments->operand_count, solve_chunk, &solving);
    if (solving.in_batch) {
        tally_print(&solving.tally, "solved");
        print("; %s move%s%s in all", format_count(solving.moves).text, plural(solving.moves),
              answer_metric_note(solving.options.metric));
        print_styled(STYLE_FAINT, " (%s)", format_seconds(app_seconds(app)).text);
        print("\n");
    }
}

static const struct option *const options[] = {
    &option_goal,     &option_puzzle,     &option_optimal, &option_all,
    &option_time,     &option_effort,     &option_method,  &option_explain,
    &option_notation, &option_metric,     &option_threads, &option_memory,
    &option_tables,   &option_checkpoint, &option_json,    NULL};

static const struct example examples[] = {
    {"A shortest solution", "fifteen solve 15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"},
    {"A shortest solution for 5x5; 'fifteen tables build 5x5' speeds hard ones",
     "fifteen scramble 5x5 --distance 40 | fifteen solve --optimal"},
    {"Every shortest solution, as the way the blank goes",
     "fifteen solve --all --notation blank 7 2 4/5 0 6/8 3 1"},
    {"The fewest pushes, each of any number of tiles in a line",
     "fifteen solve --metric mtm 15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"},
    {"A lesson: how to solve this board by hand", "fifteen solve --explain 7 2 4/5 0 6/8 3 1"},
    {"Another puzzle: here the first and last cells are joined",
     "fifteen solve --puzzle coiled 2 0 3 4/5 6 7 8/9 10 11 12/13 14 15 1"},
    {"A Varikon box, by each block's right, top and front faces",
     "fifteen solve RBB BBB/0 BRB//RBR BBR/RRB RRR"},
    {"A file of boards whose goal has the blank first",
     "fifteen solve --goal first --json boards.txt"},
    {"The best that ten seconds can find for a large board", "fifteen solve --time 10 large.txt"},
    {NULL, NULL},
};

const struct command solve_command = {
    .name = "solve",
    .operands = "[INPUT]",
    .summary = "Find a solution, or say why there is none",
    .details = "Up to 16 cells the solution is a shortest one. A larger board gets one at once,\n"
               "which is shortened until --time runs out (2 s by default), and a lower bound.\n"
               "With a graph, a box, several blanks or colours, even a small board gets 10 s at\n"
               "most without --optimal. Ctrl-C prints the best so far.\n\n" INPUT_HELP,
    .options = options,
    .examples = examples,
    .run = run,
};
