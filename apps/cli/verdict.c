/* Prints whether a board can reach its goal, for `check` and `solve`. */
#include "verdict.h"

#include "boards.h"
#include "reading.h"
#include "units.h"

#include <string.h>

static const char *reason_of(const struct app *app, const struct entry *entry,
                             const fifteen_verdict *verdict)
{
    return varikon_solved_in(app, entry->goal) ? fifteen_varikon_reason(entry->board)
                                               : fifteen_verdict_reason(verdict);
}

static void print_record(const struct app *app, const struct entry *entry,
                         const fifteen_verdict *verdict)
{
    fifteen_record_verdict(entry_begin_record(app, entry), verdict, entry->board, entry->goal);
    app_end_record(app);
}

/* Says what a named goal looks like, as a phrase that follows "goal". */
static void print_goal_meaning(const char *name, const fifteen_board *board)
{
    if (strcmp(name, "first") == 0 || strcmp(name, "last") == 0)
        print(", with the blank%s %s", plural(fifteen_board_blanks(board)), name);
    else if (strcmp(name, "snail") == 0)
        print(", with the tiles in a spiral");
    else if (fifteen_varikon_colour(board))
        print(", with %s outside", name);
}

static void print_other_goals(const struct entry *entry, const fifteen_verdict *verdict)
{
    const char *name;
    for (size_t i = 0; (name = fifteen_verdict_other_goal(verdict, i)); i++) {
        print("It can reach a different goal");
        print_goal_meaning(name, entry->board);
        print(": use --goal %s.\n", name);
    }
}

static void print_other_goals_briefly(const fifteen_verdict *verdict)
{
    size_t i = 0;
    for (; fifteen_verdict_other_goal(verdict, i); i++)
        print("%s--goal %s", i == 0 ? " (try " : " or ", fifteen_verdict_other_goal(verdict, i));
    if (i > 0)
        print(")");
}

static void print_answer(const struct app *app, const struct entry *entry,
                         const fifteen_verdict *verdict)
{
    const char *colour = varikon_solved_in(app, entry->goal);
    bool solvable = fifteen_verdict_solvable(verdict);
    print_styled(solvable ? STYLE_GOOD : STYLE_BAD, "%s%s%s", solvable ? "solvable" : "unsolvable",
                 colour ? " in " : "", colour ? colour : "");
}

static void print_repair(const struct entry *entry, const fifteen_verdict *verdict, bool briefly)
{
    uint32_t tiles[2];
    if (!fifteen_verdict_repair(verdict, tiles))
        return;
    struct tile_name first = tile_name(fifteen_board_puzzle(entry->board), tiles[0]);
    struct tile_name second = tile_name(fifteen_board_puzzle(entry->board), tiles[1]);
    if (briefly)
        print(": swap %s and %s to fix it", first.text, second.text);
    else
        print("It would be solvable if tiles %s and %s were swapped.\n", first.text, second.text);
}

static void print_paragraph(const struct app *app, const struct entry *entry,
                            const fifteen_verdict *verdict)
{
    print_answer(app, entry, verdict);
    print("\n");
    print_wrapped(reason_of(app, entry, verdict), 0);
    print_repair(entry, verdict, false);
    if (!varikon_solved_in(app, entry->goal)) {
        print_goal(app, "Goal: ", entry->goal);
        print("\n");
    }
    print_other_goals(entry, verdict);
}

static void print_row(const struct app *app, const struct chunk *chunk, const struct entry *entry,
                      const fifteen_verdict *verdict)
{
    entry_print_place(chunk, entry);
    print_answer(app, entry, verdict);
    print_repair(entry, verdict, true);
    print_other_goals_briefly(verdict);
    print("\n");
}

fifteen_status verdict_report(struct app *app, const struct chunk *chunk, const struct entry *entry)
{
    fifteen_verdict *verdict;
    fifteen_status status = fifteen_check(entry->board, entry->goal, &verdict);
    if (status != FIFTEEN_OK) {
        entry_fail(app, entry, status, fifteen_context_error(app->context));
        return status;
    }
    if (app->json)
        print_record(app, entry, verdict);
    else if (chunk->alone)
        print_paragraph(app, entry, verdict);
    else
        print_row(app, chunk, entry, verdict);
    status = fifteen_verdict_solvable(verdict) ? FIFTEEN_OK : FIFTEEN_UNSOLVABLE;
    fifteen_verdict_free(verdict);
    app_note_status(app, status);
    return status;
}
