/* An analysis, and the strategies that carry one out. */
#ifndef FIFTEEN_NIM_ANALYSIS_H
#define FIFTEEN_NIM_ANALYSIS_H

#include "nim/position.h"
#include "nim/rules.h"

struct fifteen_nim_analysis {
    fifteen_context *context;
    fifteen_nim_rules *rules;
    const fifteen_nim_position *position;
    struct budget budget;
    const struct nim_strategy *strategy;
    void *state; /* The strategy's own; it starts zeroed. */
    bool first_wins;
    struct big sum;
    char *sum_text;
    struct nim_move move;
    fifteen_status listing; /* FIFTEEN_OK until the list of moves ends or fails. */
};

/* One family of games. FIFTEEN_NO_MEMORY and FIFTEEN_CANCELLED may come without a message. */
struct nim_strategy {
    size_t state_size;
    /* Sets first_wins and the sum. */
    fifteen_status (*decide)(fifteen_nim_analysis *analysis);
    /* Fills in the empty move, or gives FIFTEEN_END. Called only if the first player wins. */
    fifteen_status (*next_move)(fifteen_nim_analysis *analysis);
    /* Frees what the state points to. May be NULL. */
    void (*release)(fifteen_nim_analysis *analysis);
};

extern const struct nim_strategy bouton_strategy;
extern const struct nim_strategy moore_strategy;
extern const struct nim_strategy sprague_strategy;
extern const struct nim_strategy wythoff_strategy;

/* Sets the sum to the nim-sum of the heaps. Returns false if memory ran out. */
bool analysis_sum_heaps(fifteen_nim_analysis *analysis);

/* Nim itself, normal and misere, by Bouton's theorem. */

/* Misere play differs from normal play only when at most one heap is large. */
struct heap_counts {
    size_t singles; /* Heaps of one stone. */
    size_t large;   /* Heaps of more. */
};

struct heap_counts bouton_count_heaps(const fifteen_nim_position *position);

/* Subtraction and octal games, by the Sprague-Grundy theorem: a heap plays as a Nim heap of its
 * Grundy value. */

/* For a heap that has been reached: a size in 63 bits that plays alike, as far as any list of moves
 * can go. It is the size itself unless that is huge. Returns false if memory ran out. */
bool sprague_reduce_size(const struct grundy *grundy, const struct big *size, uint64_t *reduced);

/* Wythoff's game: take from one of two heaps, or equally from both. Lost pair n is floor(n phi) and
 * that plus n, where phi is the golden ratio. */

/* For a position of two heaps: their difference n, and the smaller heap of lost pair n. Returns
 * false if memory ran out. */
bool wythoff_lost_pair(const fifteen_nim_position *position, struct big *difference,
                       struct big *smaller);

#endif
