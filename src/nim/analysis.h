/* An analysis, and the strategies that carry one out. */
#ifndef FIFTEEN_NIM_ANALYSIS_H
#define FIFTEEN_NIM_ANALYSIS_H

#include "nim/move.h"
#include "nim/rules.h"

struct fifteen_nim_analysis {
    fifteen_context *context;
    fifteen_nim_rules *rules;
    const fifteen_nim_position *position;
    struct budget budget;
    const struct strategy *strategy;
    void *state; /* The strategy's own; it starts zeroed. */
    bool first_wins;
    struct big sum;
    char *sum_text;
    struct move move;
    fifteen_status listing; /* FIFTEEN_OK until the list of moves ends or fails. */
};

/* One family of games. FIFTEEN_NO_MEMORY and FIFTEEN_CANCELLED may come without a message. */
struct strategy {
    size_t state_size;
    /* Sets first_wins and the sum. */
    fifteen_status (*decide)(fifteen_nim_analysis *analysis);
    /* Fills in the empty move, or gives FIFTEEN_END. Called only if the first player wins. */
    fifteen_status (*next_move)(fifteen_nim_analysis *analysis);
    /* Frees what the state points to. May be NULL. */
    void (*release)(fifteen_nim_analysis *analysis);
};

extern const struct strategy bouton_strategy;
extern const struct strategy moore_strategy;
extern const struct strategy sprague_strategy;
extern const struct strategy wythoff_strategy;

/* Sets the sum to the nim-sum of the heaps. Returns false if memory ran out. */
bool analysis_sum_heaps(fifteen_nim_analysis *analysis);

#endif
