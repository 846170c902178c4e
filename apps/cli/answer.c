#include "answer.h"

#include "lesson.h"
#include "script.h"
#include "units.h"
#include "varikon.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *format_moves(const struct answer *answer, size_t index)
{
    return moves_text(answer->app, fifteen_solution_moves(answer->solution, index),
                      answer->entry->board, answer->notation);
}

const char *answer_metric_note(fifteen_metric metric)
{
    return metric == FIFTEEN_METRIC_MTM ? " (mtm)" : "";
}

static uint64_t length_of(const struct answer *answer)
{
    return fifteen_moves_length(fifteen_solution_moves(answer->solution, 0), answer->metric);
}

/* What ended the search before the demanded answer, or NULL. */
static const char *stopped_by(fifteen_status status)
{
    switch (status) {
    case FIFTEEN_TIME_LIMIT:
        return "time";
    case FIFTEEN_MEMORY_LIMIT:
        return "memory";
    case FIFTEEN_CANCELLED:
        return "interrupt";
    default:
        return NULL;
    }
}

static json_t *moves_string(const struct answer *answer, size_t index)
{
    char *text = format_moves(answer, index);
    json_t *string = json_string_nocheck(text);
    fifteen_text_free(answer->app->context, text);
    return string;
}

/* Its `moves` are left empty. */
static json_t *answer_record(const struct answer *answer)
{
    const fifteen_solution *solution = answer->solution;
    size_t count = fifteen_solution_count(solution);
    json_t *record = record_of_board(answer->app, answer->entry->board, answer->entry->goal);
    record_flag(record, "solvable", true);
    if (count > 0) {
        record_text(record, "moves", "");
        record_count(record, "length", length_of(answer));
        varikon_record_words(answer->app, record, answer->entry->board,
                             fifteen_solution_moves(solution, 0));
    }
    record_text(record, "notation", notation_names[answer->notation]);
    record_text(record, "metric", metric_names[answer->metric]);
    record_flag(record, "optimal", fifteen_solution_optimal(solution));
    record_count(record, "lower_bound", fifteen_solution_lower_bound(solution));
    record_count(record, "nodes", fifteen_solution_nodes(solution));
    record_seconds(record, "seconds", fifteen_solution_seconds(solution));
    record_text(record, "tables", fifteen_solution_tables(solution));
    if (stopped_by(answer->status))
        record_text(record, "stopped", stopped_by(answer->status));
    if (answer->all) {
        json_t *list = record_list(record, "solutions");
        /* A search that was stopped may have only a stopgap, which is not one of them. */
        for (size_t i = 0; i < count && fifteen_solution_optimal(solution); i++)
            json_array_append_new(list, moves_string(answer, i));
    }
    return record;
}

static void print_piece(void *user, const char *bytes, size_t length)
{
    (void)user;
    print_bytes(bytes, length);
}

/* The text of a large board's moves is too long to hold. */
static void stream_moves(const struct answer *answer, const fifteen_moves *moves,
                         const fifteen_board *start)
{
    app_require(answer->app,
                fifteen_moves_write(moves, start, answer->notation, print_piece, NULL));
}

/* Prints a record's text up to its next empty `moves`, and returns the rest. Moves need no escapes,
 * so they can go straight between the quotes. */
static const char *print_up_to_moves(const char *text)
{
    static const char key[] = "\"moves\": \"";
    const char *rest = strstr(text, key) + strlen(key);
    print_bytes(text, (size_t)(rest - text));
    return rest;
}

void answer_print_record(const struct answer *answer)
{
    json_t *record = answer_record(answer);
    fifteen_lesson *lesson = answer->explain ? lesson_of(answer) : NULL;
    if (answer->explain)
        lesson_record(answer, lesson, record);
    char *line = record_line(record);
    const char *rest = line;
    if (fifteen_solution_count(answer->solution) > 0) {
        rest = print_up_to_moves(rest);
        stream_moves(answer, fifteen_solution_moves(answer->solution, 0), answer->entry->board);
    }
    for (size_t i = 0; lesson && fifteen_lesson_stage(lesson, i); i++) {
        rest = print_up_to_moves(rest);
        stream_moves(answer, fifteen_lesson_stage(lesson, i)->moves,
                     lesson_board_before(answer, lesson, i));
    }
    print_bytes(rest, strlen(rest));
    print_bytes("\n", 1);
    free(line);
    fifteen_lesson_free(lesson);
}

static void print_moves(const struct answer *answer, size_t index)
{
    stream_moves(answer, fifteen_solution_moves(answer->solution, index), answer->entry->board);
    print_bytes("\n", 1);
}

static void print_claim(const struct answer *answer)
{
    const fifteen_solution *solution = answer->solution;
    size_t count = fifteen_solution_count(solution);
    struct figure bound = format_count(fifteen_solution_lower_bound(solution));
    if (count == 0) {
        print_styled(STYLE_DOUBT, "No solution yet; the lower bound is %s moves%s", bound.text,
                     answer_metric_note(answer->metric));
        return;
    }
    uint64_t length = length_of(answer);
    print_styled(STYLE_STRONG, "%s move%s", format_count(length).text, plural(length));
    print("%s, ", answer_metric_note(answer->metric));
    if (!fifteen_solution_optimal(solution))
        print_styled(STYLE_DOUBT, "lower bound %s", bound.text);
    else if (answer->all)
        print_styled(STYLE_GOOD, "%s shortest solution%s%s", format_count(count).text,
                     plural(count), answer->status == FIFTEEN_OK ? "" : " so far");
    else
        print_styled(STYLE_GOOD, "shortest");
}

static void print_cost(const fifteen_solution *solution)
{
    uint64_t nodes = fifteen_solution_nodes(solution);
    const char *tables = fifteen_solution_tables(solution);
    print_styled(STYLE_FAINT, " (%s", format_seconds(fifteen_solution_seconds(solution)).text);
    if (nodes > 0)
        print_styled(STYLE_FAINT, ", %s node%s", format_count(nodes).text, plural(nodes));
    if (strcmp(tables, "none") != 0)
        print_styled(STYLE_FAINT, ", tables %s", tables);
    print_styled(STYLE_FAINT, ")");
}

void answer_print(const struct answer *answer)
{
    size_t count = fifteen_solution_count(answer->solution);
    const char *colour = varikon_solved_in(answer->app, answer->entry->goal);
    if (count > 0 && length_of(answer) == 0) {
        print_styled(STYLE_STRONG, "0 moves");
        if (colour)
            print(": the box is already solved in %s\n", colour);
        else
            print(": the board is already at the goal\n");
        return;
    }
    bool taught = answer->explain && lesson_print(answer);
    for (size_t i = 0; i < count && (!taught || length_of(answer) <= LESSON_MOVES); i++)
        print_moves(answer, i);
    if (count == 1)
        varikon_print_words(answer->app, answer->entry->board,
                            fifteen_solution_moves(answer->solution, 0));
    if (colour)
        print("Solves it in %s: ", colour);
    print_claim(answer);
    print_cost(answer->solution);
    print("\n");
}

void answer_print_section(const struct answer *answer)
{
    const struct entry *entry = answer->entry;
    print_styled(STYLE_STRONG, "== %s%sline %" PRIu64 " ==", entry->file ? entry->file : "",
                 entry->file ? ", " : "", entry->line);
    print("\n");
    answer_print(answer);
    print("\n");
}

void answer_print_heading(const struct chunk *chunk)
{
    entry_print_place(chunk, NULL);
    print_styled(STYLE_FAINT, "%7s  %8s  solution", "moves", "bound");
    print("\n");
}

void answer_print_row(const struct answer *answer, const struct chunk *chunk)
{
    const fifteen_solution *solution = answer->solution;
    uint64_t bound = fifteen_solution_lower_bound(solution);
    size_t count = fifteen_solution_count(solution);
    if (count == 0) {
        entry_print_place(chunk, answer->entry);
        print_styled(STYLE_DOUBT, "%7s  %8" PRIu64 "  none yet", "-", bound);
        print("\n");
    }
    for (size_t i = 0; i < count; i++) {
        entry_print_place(chunk, answer->entry);
        print_styled(STYLE_STRONG, "%7" PRIu64 "  ", length_of(answer));
        if (fifteen_solution_optimal(solution))
            print_styled(STYLE_GOOD, "shortest  ");
        else
            print_styled(STYLE_DOUBT, "%8" PRIu64 "  ", bound);
        print_moves(answer, i);
    }
}
