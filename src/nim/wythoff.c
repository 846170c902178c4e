/* Wythoff's game: take from one of two heaps, or equally from both. The player to move loses
 * exactly when the heaps are floor(n phi) and floor(n phi) + n for some n, where phi is the golden
 * ratio. That is the nth losing pair. */
#include "nim/analysis.h"

/* Each size lies in exactly one losing pair, and so does each difference, so there are three moves
 * to try. */
enum wythoff_move { FROM_FIRST, FROM_SECOND, FROM_BOTH, WYTHOFF_MOVES };

struct wythoff {
    struct big smaller; /* The smaller heap of the losing pair with the position's difference. */
    enum wythoff_move next_option;
};

/* floor(n phi) = floor((n + sqrt(5 n^2)) / 2), and rounding the root down first changes nothing. */
static bool times_phi(const fifteen_context *context, struct big *result, const struct big *n)
{
    struct big root = {0};
    bool done = big_multiply(context, &root, n, n) && big_multiply(context, &root, &root, BIG(5)) &&
                big_square_root(context, &root, &root) && big_add(context, result, &root, n) &&
                big_divide(context, result, result, BIG(2));
    big_free(context, &root);
    return done;
}

/* Finds the other heap of the losing pair that contains `size`. With q = floor(size / phi), either
 * `size` is the smaller heap of pair q + 1, or it is a larger heap and q is its partner. */
static bool find_partner(const fifteen_context *context, struct big *partner,
                         const struct big *size)
{
    struct big pair = {0};
    struct big smaller = {0};
    bool done = times_phi(context, partner, size) &&
                big_subtract(context, partner, partner, size) &&
                big_add(context, &pair, partner, BIG(1)) && times_phi(context, &smaller, &pair);
    if (done && big_compare(&smaller, size) == 0)
        done = big_add(context, partner, size, &pair);
    big_free(context, &pair);
    big_free(context, &smaller);
    return done;
}

static const struct big *lesser_heap(const fifteen_nim_position *position)
{
    const struct heap *heaps = position->heaps;
    return &heaps[big_compare(&heaps[0].size, &heaps[1].size) > 0].size;
}

bool wythoff_losing_pair(const fifteen_nim_position *position, struct big *difference,
                         struct big *smaller)
{
    const struct big *lesser = lesser_heap(position);
    const struct big *greater = &position->heaps[lesser == &position->heaps[0].size].size;
    return big_subtract(position->context, difference, greater, lesser) &&
           times_phi(position->context, smaller, difference);
}

static fifteen_status decide(fifteen_nim_analysis *analysis)
{
    struct wythoff *wythoff = analysis->state;
    const fifteen_nim_position *position = analysis->position;
    if (position->count == 0)
        return FIFTEEN_OK;
    if (position->count != 2)
        return FAIL(analysis->context, FIFTEEN_BAD_INPUT,
                    "the rules \"wythoff\" need exactly two heaps, not %zu", position->count);
    struct big difference = {0};
    bool done = analysis_sum_heaps(analysis) &&
                wythoff_losing_pair(position, &difference, &wythoff->smaller);
    big_free(analysis->context, &difference);
    analysis->first_wins = big_compare(lesser_heap(position), &wythoff->smaller) != 0;
    return done ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

/* This and take_from_both() leave the move empty if it would have to add stones. */
static bool take_from_one(fifteen_nim_analysis *analysis, size_t heap)
{
    const struct heap *heaps = analysis->position->heaps;
    struct heap_change *change = nim_move_add(analysis->context, &analysis->move, heap);
    if (!change || !find_partner(analysis->context, &change->left, &heaps[1 - heap].size))
        return false;
    if (big_compare(&change->left, &heaps[heap].size) > 0)
        nim_move_clear(analysis->context, &analysis->move);
    return true;
}

static bool take_from_both(fifteen_nim_analysis *analysis, const struct big *smaller)
{
    const fifteen_context *context = analysis->context;
    const struct big *lesser = lesser_heap(analysis->position);
    if (big_compare(smaller, lesser) > 0)
        return true;
    for (size_t heap = 0; heap < 2; heap++) {
        struct heap_change *change = nim_move_add(context, &analysis->move, heap);
        if (!change ||
            !big_subtract(context, &change->left, &analysis->position->heaps[heap].size, lesser) ||
            !big_add(context, &change->left, &change->left, smaller))
            return false;
    }
    return true;
}

static fifteen_status next_move(fifteen_nim_analysis *analysis)
{
    struct wythoff *wythoff = analysis->state;
    while (analysis->move.count == 0) {
        if (wythoff->next_option == WYTHOFF_MOVES)
            return FIFTEEN_END;
        enum wythoff_move way = wythoff->next_option++;
        if (!(way == FROM_BOTH ? take_from_both(analysis, &wythoff->smaller)
                               : take_from_one(analysis, way)))
            return FIFTEEN_NO_MEMORY;
    }
    return FIFTEEN_OK;
}

static void release(fifteen_nim_analysis *analysis)
{
    struct wythoff *wythoff = analysis->state;
    big_free(analysis->context, &wythoff->smaller);
}

const struct nim_strategy wythoff_strategy = {sizeof(struct wythoff), decide, next_move, release};
