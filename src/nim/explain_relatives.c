/* Why a game other than Nim is won. */
#include "nim/explain.h"

#include "base/memory.h"
#include "nim/brief.h"
#include "nim/columns.h"
#include "nim/sprague.h"
#include "nim/wythoff.h"

static unsigned value_of(struct text *text, const struct grundy *grundy, const struct big *size)
{
    uint64_t stand_in;
    text->failed |= !sprague_stand_in(grundy, size, &stand_in);
    return grundy_value(grundy, stand_in);
}

static void write_values(struct text *text, const fifteen_nim_analysis *analysis)
{
    const fifteen_nim_position *position = analysis->position;
    fifteen_nim_position values = {.context = text->context, .count = position->count};
    values.heaps = memory_allocate(text->context, values.count, sizeof *values.heaps);
    text->failed |= !values.heaps;
    if (!values.heaps)
        return;
    for (size_t i = 0; i < values.count; i++)
        values.heaps[i].size =
            *BIG(value_of(text, &analysis->rules->grundy, &position->heaps[i].size));
    columns_write(text, position, &values, 2);
    memory_free(text->context, values.heaps);
}

static void write_grundy_move(struct text *text, const fifteen_nim_analysis *analysis)
{
    const struct grundy *grundy = &analysis->rules->grundy;
    const struct change *change = &analysis->move.changes[0];
    unsigned sum = (unsigned)big_clamp(&analysis->sum);
    unsigned value = value_of(text, grundy, &analysis->position->heaps[change->heap].size);
    text_printf(text,
                "The nim-sum of the values is %u, so the position is odd, and the player to move "
                "wins by making it even. For that, the value of heap %zu must become %u ⊕ %u = %u. "
                "A move can leave ",
                sum, change->heap + 1, value, sum, value ^ sum);
    unsigned left = value_of(text, grundy, &change->left);
    if (change->split_off > 0)
        text_printf(text, "heaps of %s and %s there, with the value %u ⊕ %u = %u.\n\n",
                    brief_number(text, BIG(change->split_off)).text,
                    brief_number(text, &change->left).text, grundy_value(grundy, change->split_off),
                    left, value ^ sum);
    else
        text_printf(text, "a heap of %s there, with the value %u.\n\n",
                    brief_number(text, &change->left).text, left);
}

void explain_grundy(struct text *text, const fifteen_nim_analysis *analysis)
{
    const struct period *period = &analysis->rules->grundy.period;
    text_printf(text, "Each heap plays as a Nim heap of its Grundy value: the least number that is "
                      "not the value of anything one move away. ");
    if (period->length > 0)
        text_printf(text, "These values have period %zu from heap %zu. ", period->length,
                    period->start);
    text_printf(text, "Write them in binary, and count the ones in each column:\n\n");
    write_values(text, analysis);
    if (analysis->first_wins)
        write_grundy_move(text, analysis);
    else
        text_printf(text,
                    "The nim-sum of the values is 0, so the position is even. No move keeps a "
                    "heap's value, so any move makes it odd, and the player to move "
                    "loses.\n\n");
}

void explain_moore(struct text *text, const fifteen_nim_analysis *analysis)
{
    size_t most = analysis->rules->most_heaps;
    text_printf(text,
                "A move takes from up to %zu heap%s, so it changes a column by at most that many "
                "ones. A position is lost exactly when the ones in every binary column number a "
                "multiple of %zu:\n\n",
                most, most == 1 ? "" : "s", most + 1);
    size_t top = columns_write(text, analysis->position, analysis->position, most + 1);
    if (!analysis->first_wins) {
        text_printf(text, "Nothing is left over. Any move unbalances the highest column that it "
                          "changes, so the player to move loses.\n\n");
        return;
    }
    const struct move *move = &analysis->move;
    text_printf(text,
                "The highest column with ones left over is 2%s, so the player to move wins. Clear "
                "those ones. The lower digits of their heaps are then free to choose: use them to "
                "balance each later column, and clear more ones where they are too few. One way "
                "cuts",
                brief_exponent(top).text);
    for (size_t i = 0; i < move->count && i < BRIEF_HEAPS; i++) {
        const char *between = i + 1 < move->count ? "," : " and";
        text_printf(text, "%s heap %zu to %s", i > 0 ? between : "", move->changes[i].heap + 1,
                    brief_number(text, &move->changes[i].left).text);
    }
    text_printf(text, "%s.\n\n", move->count > BRIEF_HEAPS ? ", and so on" : "");
}

void explain_wythoff(struct text *text, const fifteen_nim_analysis *analysis)
{
    struct big difference = {0};
    struct big smaller = {0};
    struct big larger = {0};
    text->failed |= !wythoff_lost_pair(analysis->position, &difference, &smaller) ||
                    !big_add(text->context, &larger, &smaller, &difference);
    text_printf(
        text,
        "A move takes from one heap, or equally from both. The lost pairs are "
        "(⌊nφ⌋, ⌊nφ⌋ + n), where φ is the golden ratio: (0, 0), (1, 2), (3, 5), (4, 7) and "
        "so on. Every size lies in just one of them, and so does every difference.\n\n"
        "These heaps differ by n = %s, and the lost pair with that difference is (%s, %s). ",
        brief_number(text, &difference).text, brief_number(text, &smaller).text,
        brief_number(text, &larger).text);
    if (!analysis->first_wins)
        text_printf(text, "That is this position, so the player to move loses.\n\n");
    else if (analysis->move.count == 2)
        text_printf(text, "The player to move wins by taking from both heaps to reach it.\n\n");
    else
        text_printf(text,
                    "That is not this position, so the player to move wins: cutting heap %zu to "
                    "the other heap's partner leaves the lost pair %s.\n\n",
                    analysis->move.changes[0].heap + 1,
                    brief_position(text, analysis->position, &analysis->move.changes[0]).text);
    big_free(text->context, &difference);
    big_free(text->context, &smaller);
    big_free(text->context, &larger);
}
