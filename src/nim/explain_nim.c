/* Why a game of Nim is won: by binary columns, and as a group. */
#include "nim/explain.h"

#include "nim/bouton.h"
#include "nim/brief.h"
#include "nim/columns.h"

/* The move of normal play, which misere play is also told in terms of. */
struct working {
    const fifteen_nim_position *position;
    const struct big *sum;
    size_t top_bit;
    struct change change;
    struct big taken;
};

static bool find_move(struct working *working)
{
    const fifteen_context *context = working->position->context;
    const struct heap *heaps = working->position->heaps;
    struct change *change = &working->change;
    working->top_bit = big_bit_length(working->sum) - 1;
    while (!big_bit(&heaps[change->heap].size, working->top_bit))
        change->heap++;
    return big_xor(context, &change->left, &heaps[change->heap].size, working->sum) &&
           big_subtract(context, &working->taken, &heaps[change->heap].size, &change->left);
}

static void write_move(struct text *text, const struct working *working, const char *play)
{
    const struct change *change = &working->change;
    struct brief sum = brief_number(text, working->sum);
    struct brief size = brief_number(text, &working->position->heaps[change->heap].size);
    text_printf(text,
                "Some column has an odd number of ones: the nim-sum is %s, and the position is "
                "odd. %s player to move wins by making it even.\n\n",
                sum.text, play);
    text_printf(
        text,
        "The top bit of the nim-sum is 2%s. Adding the nim-sum to any heap with a 1 in that "
        "column clears that bit, so the heap shrinks, and it evens every column. Heap %zu "
        "has a 1 there: %s ⊕ %s = %s, so take %s from it.\n\n",
        brief_exponent(working->top_bit).text, change->heap + 1, size.text, sum.text,
        brief_number(text, &change->left).text, brief_number(text, &working->taken).text);
}

static void write_group_move(struct text *text, const struct working *working)
{
    const fifteen_nim_position *position = working->position;
    const struct change *change = &working->change;
    struct change unchanged = {change->heap, 0, position->heaps[change->heap].size};
    text_printf(text, " The move that carries it there is old ⊕ new:\n\n  %s ⊕ %s = %s\n\n",
                brief_position(text, position, &unchanged).text,
                brief_position(text, position, change).text,
                brief_element(text, position->count, change->heap, working->sum).text);
    if (big_compare(&working->taken, working->sum) != 0)
        text_printf(text, "That element holds the nim-sum, %s, not the %s taken.\n\n",
                    brief_number(text, working->sum).text,
                    brief_number(text, &working->taken).text);
}

static void write_group(struct text *text, const struct working *working)
{
    struct brief n = brief_exponent(working->position->count);
    bool even = big_is_zero(working->sum);
    text_printf(text,
                "As a group: the whole numbers under ⊕, binary addition without carry, form a "
                "group B in which each element is its own inverse. The position %s is an element "
                "of B%s. The even positions form the subgroup E%s, and this one lies %s it.",
                brief_position(text, working->position, NULL).text, n.text, n.text,
                even ? "in" : "outside");
    if (even)
        text_printf(text,
                    " A move adds old ⊕ new, which is 0 in all places but one; no such element is "
                    "in E%s, so every move leaves the subgroup.\n\n",
                    n.text);
    else
        write_group_move(text, working);
}

static void write_misere(struct text *text, const fifteen_nim_analysis *analysis,
                         const struct working *working)
{
    struct heap_census census = bouton_census(analysis->position);
    text_printf(text, "In misère play, whoever takes the last stone loses. The strategy departs "
                      "from normal play only when at most one heap has more than one stone: then "
                      "the winner leaves an odd number of single stones. ");
    if (census.large > 1) {
        text_printf(text,
                    "Here %zu heaps have more, so it does not depart yet, and the same player "
                    "wins%s.\n\n",
                    census.large, analysis->first_wins ? " by the same moves" : "");
    } else if (census.large == 1) {
        const struct change *change = &analysis->move.changes[0];
        text_printf(text,
                    "It departs here, as only heap %zu has more. Normal play would cut that to "
                    "%s; cut it to %s instead, which leaves %s.\n\n",
                    change->heap + 1, brief_number(text, &working->change.left).text,
                    brief_number(text, &change->left).text,
                    brief_position(text, analysis->position, change).text);
    } else {
        text_printf(text,
                    "It departs here, as no heap has more, and the verdict is reversed: the number "
                    "of single stones, %zu, is %s.\n\n",
                    census.singles,
                    analysis->first_wins ? "even, so the player to move wins"
                                         : "odd, so the player to move takes the last and loses");
    }
}

void explain_nim(struct text *text, const fifteen_nim_analysis *analysis)
{
    struct working working = {.position = analysis->position, .sum = &analysis->sum};
    bool misere = analysis->rules->game == NIM_MISERE;
    const char *play = misere ? "In normal play the" : "The";
    text_printf(text, "Write the heaps in binary, and count the ones in each column:\n\n");
    columns_write(text, analysis->position, analysis->position, 2);
    if (big_is_zero(working.sum))
        text_printf(text,
                    "Every column has an even number of ones: the nim-sum is 0, and the position "
                    "is even. Any move changes one row, so it makes some column odd, and the "
                    "other player can make them all even again. %s player to move loses.\n\n",
                    play);
    else if (find_move(&working))
        write_move(text, &working, play);
    else
        text->failed = true;
    write_group(text, &working);
    if (misere)
        write_misere(text, analysis, &working);
    big_free(text->context, &working.change.left);
    big_free(text->context, &working.taken);
}
