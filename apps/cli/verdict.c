#include "verdict.h"

#include "record.h"

static void print_record(const struct app *app, const struct entry *entry,
                         const fifteen_verdict *verdict)
{
    json_t *record = record_of_board(app, entry->board, entry->goal);
    record_flag(record, "solvable", fifteen_verdict_solvable(verdict));
    record_text(record, "reason", fifteen_verdict_reason(verdict));
    if (!fifteen_verdict_solvable(verdict)) {
        json_t *repair = record_list(record, "repair");
        uint32_t tiles[2];
        for (size_t i = 0; i < 2 && fifteen_verdict_repair(verdict, tiles); i++)
            json_array_append_new(repair, json_integer(tiles[i]));
        json_t *goals = record_list(record, "other_goals");
        for (size_t i = 0; fifteen_verdict_other_goal(verdict, i); i++)
            json_array_append_new(goals, json_string(fifteen_verdict_other_goal(verdict, i)));
    }
    record_print(record);
}

static void print_other_goals(const fifteen_verdict *verdict, const char *before, const char *after)
{
    size_t i = 0;
    for (; fifteen_verdict_other_goal(verdict, i); i++)
        print("%s--goal %s", i == 0 ? before : " or ", fifteen_verdict_other_goal(verdict, i));
    if (i > 0)
        print("%s", after);
}

static void print_answer(const fifteen_verdict *verdict)
{
    if (fifteen_verdict_solvable(verdict))
        print_styled(STYLE_GOOD, "solvable");
    else
        print_styled(STYLE_BAD, "unsolvable");
}

static void print_paragraph(const fifteen_verdict *verdict)
{
    print_answer(verdict);
    print("\n");
    print_wrapped(fifteen_verdict_reason(verdict), 0);
    uint32_t tiles[2];
    if (fifteen_verdict_repair(verdict, tiles))
        print("Swapping tiles %u and %u would mend it.\n", tiles[0], tiles[1]);
    print_other_goals(verdict, "As it is, it can reach ", ".\n");
}

static void print_row(const struct chunk *chunk, const struct entry *entry,
                      const fifteen_verdict *verdict)
{
    entry_print_place(chunk, entry);
    print_answer(verdict);
    uint32_t tiles[2];
    if (fifteen_verdict_repair(verdict, tiles))
        print(": swap %u and %u", tiles[0], tiles[1]);
    print_other_goals(verdict, " (it can reach ", ")");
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
        print_paragraph(verdict);
    else
        print_row(chunk, entry, verdict);
    status = fifteen_verdict_solvable(verdict) ? FIFTEEN_OK : FIFTEEN_UNSOLVABLE;
    fifteen_verdict_free(verdict);
    app_note_status(app, status);
    return status;
}
