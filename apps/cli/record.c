#include "record.h"

#include "boards.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(size_t size)
{
    return allocated(malloc(size));
}

void record_start(void)
{
    json_set_alloc_funcs(allocate, free);
    /* Keys are our own, so there is no need to fetch a random seed. */
    json_object_seed(1);
}

static void put(json_t *record, const char *key, json_t *value)
{
    json_object_set_new_nocheck(record, key, value);
}

/* How many bytes the character at `text` has, or 0 if it is not UTF-8. */
static size_t character_length(const char *text)
{
    for (size_t length = 1; length <= 4 && text[length - 1]; length++) {
        json_t *valid = json_stringn(text, length);
        bool found = valid != NULL;
        json_decref(valid);
        if (found)
            return length;
    }
    return 0;
}

void record_text(json_t *record, const char *key, const char *text)
{
    json_t *string = json_string(text);
    if (!string) {
        char *mended = allocated(strdup(text));
        for (char *next = mended; *next; next += character_length(next))
            if (character_length(next) == 0)
                *next = '?';
        string = json_string(mended);
        free(mended);
    }
    put(record, key, string);
}

void record_count(json_t *record, const char *key, uint64_t count)
{
    put(record, key, json_integer((json_int_t)count));
}

void record_flag(json_t *record, const char *key, bool flag)
{
    put(record, key, json_boolean(flag));
}

void record_seconds(json_t *record, const char *key, double seconds)
{
    put(record, key, json_real(round(seconds * 1e6) / 1e6));
}

json_t *record_list(json_t *record, const char *key)
{
    json_t *list = json_array();
    put(record, key, list);
    return list;
}

json_t *json_of_board(const struct app *app, const fifteen_board *board)
{
    char *text;
    app_require(app, fifteen_board_format_plain(board, &text));
    json_t *string = json_string_nocheck(text);
    fifteen_text_free(app->context, text);
    return string;
}

void record_board(const struct app *app, json_t *record, const char *key,
                  const fifteen_board *board)
{
    put(record, key, json_of_board(app, board));
}

/* "last", "first" or "snail" if the goal is one of those; otherwise NULL. */
static const char *name_of_goal(const struct app *app, const fifteen_board *goal)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(goal);
    for (size_t i = 0; fifteen_goal_name(i); i++) {
        fifteen_board *named;
        fifteen_status status =
            fifteen_goal_create(puzzle, fifteen_goal_name(i), fifteen_board_blanks(goal), &named);
        if (status == FIFTEEN_BAD_INPUT)
            continue; /* Not every puzzle has every goal. */
        app_require(app, status);
        bool same = fifteen_board_equal(goal, named);
        fifteen_board_free(named);
        if (same)
            return fifteen_goal_name(i);
    }
    return NULL;
}

char *goal_prefix(const struct app *app, const fifteen_board *goal)
{
    const char *name =
        fifteen_varikon_colour(goal) ? varikon_solved_in(app, goal) : name_of_goal(app, goal);
    if (name && strcmp(name, "last") == 0)
        return allocated(strdup(""));
    char *board;
    char *prefix;
    app_require(app, fifteen_board_format(goal, &board));
    int length = asprintf(&prefix, "for-goal(%s) ", name ? name : board);
    fifteen_text_free(app->context, board);
    return allocated(length < 0 ? NULL : prefix);
}

json_t *record_of_board(const struct app *app, const fifteen_board *board,
                        const fifteen_board *goal)
{
    json_t *record = json_object();
    record_board(app, record, "board", board);
    record_text(record, "puzzle", fifteen_puzzle_name(fifteen_board_puzzle(board)));
    record_board(app, record, "goal", goal);
    const char *name = name_of_goal(app, goal);
    if (name)
        record_text(record, "goal_name", name);
    varikon_record(app, record, board, goal);
    return record;
}

char *record_line(json_t *record)
{
    char *line = allocated(json_dumps(record, JSON_REAL_PRECISION(12)));
    json_decref(record);
    return line;
}

void record_print(json_t *record)
{
    char *line = record_line(record);
    print_bytes(line, strlen(line));
    print_bytes("\n", 1);
    free(line);
}
