/* Moore's Nim: take from up to K heaps. The player to move loses exactly when the number of ones in
 * every binary column is a multiple of K + 1.
 *
 * A winning move is built from the highest column down. In each column some heaps are "cut": their
 * 1 there becomes 0, and all their lower digits become free to choose. Moore's proof shows that any
 * choice that balances the higher columns can be completed. So the moves are listed like the
 * readings of an odometer, and never meet a dead end. */
#include "base/memory.h"
#include "nim/analysis.h"

#include <stdlib.h>

struct cut {
    size_t heap;
    size_t rank;   /* Its index among the heaps that could have been cut in its column. */
    size_t digits; /* Its new size, in binary, is moore.digits[digits] up to... */
    size_t end;    /* ...moore.digits[end]. */
};

/* The choice made in one column. */
struct column_choice {
    size_t earlier;    /* Cuts made in higher columns. */
    size_t candidates; /* Heaps with a 1 here that are not among those. */
    size_t cuts;       /* Cuts made in this column. */
    size_t ones_given; /* How many of the heaps cut earlier are given a 1 here. */
};

struct moore {
    const fifteen_nim_position *position;
    size_t most_cuts;
    size_t width;
    size_t *ones; /* By column. */
    struct column_choice *columns;
    bool *is_cut;     /* By heap. */
    struct cut *cuts; /* A stack. */
    size_t cut_count;
    char *digits;
    size_t digit_capacity;
    bool started;
    bool failed;
};

static fifteen_status decide(fifteen_nim_analysis *analysis)
{
    struct moore *moore = analysis->state;
    const fifteen_context *context = analysis->context;
    size_t heaps = analysis->position->count;
    size_t most = analysis->rules->most_heaps;
    moore->position = analysis->position;
    moore->most_cuts = most;
    moore->ones = position_count_ones(analysis->position, &moore->width);
    moore->columns = memory_allocate(context, moore->width, sizeof *moore->columns);
    moore->is_cut = memory_allocate(context, heaps, sizeof *moore->is_cut);
    moore->cuts = memory_allocate(context, most < heaps ? most : heaps, sizeof *moore->cuts);
    if (!moore->ones || !moore->columns || !moore->is_cut || !moore->cuts ||
        !analysis_sum_heaps(analysis))
        return FIFTEEN_NO_MEMORY;
    for (size_t place = 0; place < moore->width; place++)
        analysis->first_wins |= moore->ones[place] % (most + 1) != 0;
    return FIFTEEN_OK;
}

static const struct big *size_of(const struct moore *moore, size_t heap)
{
    return &moore->position->heaps[heap].size;
}

static char *digit_of(const struct moore *moore, size_t cut, size_t place)
{
    return &moore->digits[moore->cuts[cut].end - 1 - place];
}

static void push_cut(struct moore *moore, size_t heap, size_t rank, size_t place)
{
    const struct big *size = size_of(moore, heap);
    size_t first = moore->cut_count > 0 ? moore->cuts[moore->cut_count - 1].end : 0;
    size_t length = big_bit_length(size);
    char *digits = memory_reserve(moore->position->context, moore->digits, &moore->digit_capacity,
                                  first + length, 1);
    if (!digits) {
        moore->failed = true;
        return;
    }
    moore->digits = digits;
    moore->cuts[moore->cut_count] = (struct cut){heap, rank, first, first + length};
    for (size_t higher = place; higher < length; higher++)
        *digit_of(moore, moore->cut_count, higher) =
            higher > place && big_bit(size, higher) ? '1' : '0';
    moore->cut_count++;
    moore->is_cut[heap] = true;
}

/* Makes the cuts that the column still lacks, in the first candidates from `heap` on. */
static void fill_cuts(struct moore *moore, size_t place, size_t heap, size_t rank)
{
    const struct column_choice *column = &moore->columns[place];
    for (; moore->cut_count < column->earlier + column->cuts && !moore->failed; heap++)
        if (!moore->is_cut[heap] && big_bit(size_of(moore, heap), place))
            push_cut(moore, heap, rank++, place);
}

/* Gives ones to the first `count` of the cuts below `end`, and zeros to the rest. */
static void give_ones(const struct moore *moore, size_t place, size_t count, size_t end)
{
    for (size_t cut = 0; cut < end; cut++)
        *digit_of(moore, cut, place) = cut < count ? '1' : '0';
}

/* Takes the first choice that balances the column with at least `cuts` cuts. Returns false if there
 * is none. */
static bool choose_counts(struct moore *moore, size_t place, size_t cuts)
{
    struct column_choice *column = &moore->columns[place];
    size_t modulus = moore->most_cuts + 1;
    for (; cuts <= column->candidates && column->earlier + cuts <= moore->most_cuts; cuts++) {
        column->cuts = cuts;
        column->ones_given = (modulus - (column->candidates - cuts) % modulus) % modulus;
        if (column->ones_given <= column->earlier) {
            fill_cuts(moore, place, 0, 0);
            give_ones(moore, place, column->ones_given, column->earlier);
            return true;
        }
    }
    return false;
}

static void choose_first(struct moore *moore, size_t place)
{
    struct column_choice *column = &moore->columns[place];
    *column = (struct column_choice){.earlier = moore->cut_count, .candidates = moore->ones[place]};
    for (size_t cut = 0; cut < moore->cut_count; cut++)
        column->candidates -= big_bit(size_of(moore, moore->cuts[cut].heap), place);
    choose_counts(moore, place, 0);
}

/* Steps to the next subset of the earlier cuts that has the column's ones: the first 1 that can
 * moves along by one, and those before it return to the start. */
static bool next_ones(const struct moore *moore, size_t place)
{
    size_t passed = 0;
    for (size_t cut = 0; cut + 1 < moore->columns[place].earlier; cut++) {
        if (*digit_of(moore, cut, place) == '0')
            continue;
        if (*digit_of(moore, cut + 1, place) == '0') {
            *digit_of(moore, cut + 1, place) = '1';
            give_ones(moore, place, passed, cut + 1);
            return true;
        }
        passed++;
    }
    return false;
}

/* Steps to the next subset of the candidates to cut. If there is none, the column is left with no
 * cuts. */
static bool next_cuts(struct moore *moore, size_t place)
{
    const struct column_choice *column = &moore->columns[place];
    for (size_t undone = 1; undone <= column->cuts; undone++) {
        struct cut cut = moore->cuts[--moore->cut_count];
        moore->is_cut[cut.heap] = false;
        if (cut.rank + undone < column->candidates) {
            fill_cuts(moore, place, cut.heap + 1, cut.rank + 1);
            give_ones(moore, place, column->ones_given, column->earlier);
            return true;
        }
    }
    return false;
}

static bool choose_next(struct moore *moore, size_t place)
{
    return next_ones(moore, place) || next_cuts(moore, place) ||
           choose_counts(moore, place, moore->columns[place].cuts + 1);
}

static int compare_changes(const void *a, const void *b)
{
    size_t first = ((const struct heap_change *)a)->heap;
    size_t second = ((const struct heap_change *)b)->heap;
    return (first > second) - (first < second);
}

static fifteen_status make_move(fifteen_nim_analysis *analysis, const struct moore *moore)
{
    struct nim_move *move = &analysis->move;
    for (size_t i = 0; i < moore->cut_count; i++) {
        const struct cut *cut = &moore->cuts[i];
        struct heap_change *change = nim_move_add(analysis->context, move, cut->heap);
        if (!change || !big_parse(analysis->context, &change->left, moore->digits + cut->digits,
                                  cut->end - cut->digits, 2))
            return FIFTEEN_NO_MEMORY;
    }
    qsort(move->changes, move->count, sizeof *move->changes, compare_changes);
    return FIFTEEN_OK;
}

static fifteen_status next_move(fifteen_nim_analysis *analysis)
{
    struct moore *moore = analysis->state;
    size_t place = moore->started ? 0 : moore->width;
    while (place < moore->width && !choose_next(moore, place))
        place++;
    if (moore->started && place == moore->width)
        return FIFTEEN_END;
    moore->started = true;
    while (place > 0 && !moore->failed)
        choose_first(moore, --place);
    return moore->failed ? FIFTEEN_NO_MEMORY : make_move(analysis, moore);
}

static void release(fifteen_nim_analysis *analysis)
{
    struct moore *moore = analysis->state;
    memory_free(analysis->context, moore->ones);
    memory_free(analysis->context, moore->columns);
    memory_free(analysis->context, moore->is_cut);
    memory_free(analysis->context, moore->cuts);
    memory_free(analysis->context, moore->digits);
}

const struct nim_strategy moore_strategy = {sizeof(struct moore), decide, next_move, release};
