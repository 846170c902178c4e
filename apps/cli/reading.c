/* Keeps the notes and goals of a run's entries, and prints them. */
#include "reading.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A larger board is not spelt out. */
enum { MOST_CELLS_SHOWN = 36 };

/* The board as text, or its puzzle's name if it is large. The caller frees it. */
static char *describe(const struct app *app, const fifteen_board *board)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    if (fifteen_puzzle_cells(puzzle) > MOST_CELLS_SHOWN)
        return allocated(strdup(fifteen_puzzle_label(puzzle)));
    char *text;
    app_require(app, fifteen_board_format_plain(board, &text));
    char *copy = allocated(strdup(text));
    fifteen_text_free(app->context, text);
    return copy;
}

static void take_note(struct reading_notes *notes, const struct entry *entry, bool is_alone)
{
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->notes[i], entry->note) == 0)
            return;
    char *board = describe(notes->app, entry->board);
    if (notes->count < MOST_NOTES)
        notes->notes[notes->count++] = allocated(strdup(entry->note));
    if (is_alone && notes->app->tells_reading && !notes->app->json) {
        notes->board = board;
        return;
    }
    complain("%s%sline %" PRIu64 " was read as %s: %s", entry->file ? entry->file : "",
             entry->file ? ", " : "", entry->line, board, entry->note);
    free(board);
}

void notes_take(struct reading_notes *notes, const struct chunk *chunk)
{
    for (size_t i = 0; i < chunk->count; i++)
        if (chunk->entries[i].note)
            take_note(notes, &chunk->entries[i], chunk->alone);
}

void notes_finish(struct reading_notes *notes)
{
    if (notes->board && notes->app->exit_code != EXIT_BAD_INPUT) {
        print_styled(STYLE_DOUBT, "Read as %s: %s.", notes->board, notes->notes[0]);
        print("\n");
    }
    for (size_t i = 0; i < notes->count; i++)
        free(notes->notes[i]);
    free(notes->board);
}

static const char *name_of(const struct app *app, const fifteen_board *goal)
{
    const char *name;
    app_require(app, fifteen_goal_identify(goal, &name));
    return name;
}

void print_goal(const struct app *app, const char *lead, const fifteen_board *goal)
{
    const char *name = name_of(app, goal);
    if (name) {
        bool places_blank = strcmp(name, "first") == 0 || strcmp(name, "last") == 0;
        print_styled(STYLE_FAINT, "%s%s%s", lead, places_blank ? "blank " : "", name);
    } else if (fifteen_puzzle_cells(fifteen_board_puzzle(goal)) > MOST_CELLS_SHOWN) {
        print_styled(STYLE_FAINT, "%sthe board given", lead);
    } else {
        char *text = describe(app, goal);
        print_styled(STYLE_FAINT, "%s%s", lead, text);
        free(text);
    }
}

void batch_goals_take(const struct app *app, struct batch_goals *goals, const struct chunk *chunk)
{
    for (size_t i = 0; i < chunk->count && !goals->differ && !app->json && !chunk->alone; i++) {
        const fifteen_board *goal = chunk->entries[i].goal;
        if (goal && !goals->first)
            app_require(app, fifteen_board_copy(goal, &goals->first));
        if (!goal || fifteen_board_equal(goals->first, goal))
            continue;
        const char *names[] = {name_of(app, goals->first), name_of(app, goal)};
        goals->differ = !names[0] || !names[1] || strcmp(names[0], names[1]) != 0;
    }
}

void batch_goals_finish(const struct app *app, struct batch_goals *goals)
{
    if (goals->differ)
        print_styled(STYLE_FAINT, "Goal: each board's own");
    else if (goals->first)
        print_goal(app, "Goal: ", goals->first);
    print("%s", goals->first ? "\n" : "");
    fifteen_board_free(goals->first);
}
