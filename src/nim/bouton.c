/* Nim itself, normal and misere, by Bouton's theorem: the player to move loses exactly when the
 * nim-sum is 0. Misere play reverses that once no heap has more than one stone. */
#include "nim/analysis.h"

struct bouton {
    struct heap_counts counts;
    /* Misere play with at most one large heap: the winner leaves an odd number of single stones. */
    bool endgame;
    size_t next_heap;
};

struct heap_counts bouton_count_heaps(const fifteen_nim_position *position)
{
    struct heap_counts counts = {0};
    for (size_t i = 0; i < position->count; i++) {
        uint64_t size = big_clamp(&position->heaps[i].size);
        counts.singles += size == 1;
        counts.large += size > 1;
    }
    return counts;
}

static fifteen_status decide(fifteen_nim_analysis *analysis)
{
    struct bouton *bouton = analysis->state;
    if (!analysis_sum_heaps(analysis))
        return FIFTEEN_NO_MEMORY;
    bouton->counts = bouton_count_heaps(analysis->position);
    bouton->endgame = analysis->rules->game == NIM_MISERE && bouton->counts.large < 2;
    bool reversed = bouton->endgame && bouton->counts.large == 0;
    analysis->first_wins = big_is_zero(&analysis->sum) == reversed;
    return FIFTEEN_OK;
}

static fifteen_status next_move(fifteen_nim_analysis *analysis)
{
    struct bouton *bouton = analysis->state;
    const fifteen_context *context = analysis->context;
    const struct big *sum = &analysis->sum;
    /* Only a misere game of single stones is won from a sum of 0, and then by taking any one. */
    size_t top_bit = big_is_zero(sum) ? 0 : big_bit_length(sum) - 1;
    while (bouton->next_heap < analysis->position->count) {
        size_t heap = bouton->next_heap++;
        const struct big *size = &analysis->position->heaps[heap].size;
        if (!big_bit(size, top_bit))
            continue;
        struct heap_change *change = nim_move_add(context, &analysis->move, heap);
        bool done = change && big_xor(context, &change->left, size, sum) &&
                    big_xor(context, &change->left, &change->left, BIG(bouton->endgame));
        return done ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    }
    return FIFTEEN_END;
}

const struct nim_strategy bouton_strategy = {sizeof(struct bouton), decide, next_move, NULL};
