/* Choosing, from a catalogue, the sums that will prune most at one bound. */
#ifndef FIFTEEN_HEURISTICS_GRID25_CHOICE_H
#define FIFTEEN_HEURISTICS_GRID25_CHOICE_H

#include "heuristics/grid25/catalogue.h"

/* A byte shuffle works within half of a vector, so the sums come in two banks, each with its own
 * groups. A tile may be in only so many of a bank's groups, as each costs a lookup when it moves.
 */
enum { BANKS = 2, BANK_SLOTS = 16, BANK_PROBES = 4 };

struct bank {
    unsigned group_count;
    unsigned sum_count;
    uint8_t groups[BANK_SLOTS];
    uint16_t sums[BANK_SLOTS];
};

/* Spends a small part of what the bound's search will cost. Each bank gets at least one sum. */
void choose_sums(const fifteen_context *context, const struct catalogue *catalogue,
                 const struct automaton *automaton, unsigned bound, struct bank banks[BANKS]);

/* The group's place in the bank, or the bank's count if it has none. */
unsigned bank_slot(const struct bank *bank, unsigned group);

#endif
