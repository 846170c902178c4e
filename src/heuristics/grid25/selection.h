/* A weighted sample of the nodes that a bound's search might meet, by Chen's stratified sampling.
 *
 * It follows the mean of all the sums, so that it favours none of them and covers what any few
 * would leave. Each depth keeps so many nodes for each amount of slack, and one that displaces
 * another takes on its weight. */
#ifndef FIFTEEN_HEURISTICS_GRID25_SELECTION_H
#define FIFTEEN_HEURISTICS_GRID25_SELECTION_H

#include "heuristics/grid25/catalogue.h"

struct sample_node {
    double weight;                    /* How many nodes it stands for. */
    uint64_t survives[MAX_SUMS / 64]; /* The sums that would not prune it. */
};

struct tree_sample {
    struct sample_node *nodes;
    size_t count;
    size_t capacity;
};

/* Starts afresh, and gives the same for the same arguments. If memory runs out, the survey is left
 * empty. Free the specimens with memory_free(). */
void tree_sample_take(struct tree_sample *sample, const fifteen_context *context,
                      const struct catalogue *catalogue, const struct automaton *automaton,
                      unsigned threshold, unsigned breadth);

/* Choosing, from a catalogue, the sums that will prune most at one bound. */

/* A byte shuffle works within half of a vector, so the sums come in two banks, each with its own
 * groups. A tile may be in only so many of a bank's groups, as each costs a lookup when it moves.
 */
enum { HALVES = 2, HALF_SLOTS = 16, HALF_LOOKUPS = 4 };

struct vector_half {
    unsigned group_count;
    unsigned sum_count;
    uint8_t groups[HALF_SLOTS];
    uint16_t sums[HALF_SLOTS];
};

/* Spends a small part of what the bound's search will cost. Each bank gets at least one sum. */
void select_partitions(const fifteen_context *context, const struct catalogue *catalogue,
                       const struct automaton *automaton, unsigned threshold,
                       struct vector_half halves[HALVES]);

/* The group's place in the bank, or the bank's count if it has none. */
unsigned half_slot(const struct vector_half *half, unsigned group);

#endif
