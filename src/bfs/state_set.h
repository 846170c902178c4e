/* A hash set of states, each a fixed number of 32-bit words. States are numbered in the order in
 * which they were added, so the set is also the queue of a breadth-first search. Everything here is
 * safe on any thread, and sets no error message. */
#ifndef FIFTEEN_BFS_STATE_SET_H
#define FIFTEEN_BFS_STATE_SET_H

#include "base/budget.h"

#define NO_STATE UINT32_MAX

/* Start one zeroed, but for the first four fields. */
struct state_set {
    const fifteen_context *context;
    size_t words;        /* The size of a state. */
    size_t record_words; /* The size of a state and of the caller's own data, which follows it. */
    uint32_t most;       /* The set never grows past this many states. */
    uint32_t count;
    uint32_t capacity;
    uint32_t *records; /* One block of memory, in which the slots follow the records. */
    /* A hash table with linear probing. An empty slot is 0. Any other holds a state's number plus
     * 1 under `number_mask`, and above that bits of its hash, which save reading most records. */
    uint32_t *slots;
    uint32_t slot_count;
    uint32_t number_mask;
};

/* The memory that a set with room for this many states holds, or infinity if there can be none. */
double state_set_bytes_for(size_t record_words, double states);

/* How many states a set may grow to within this memory. While it grows it holds the old block too,
 * and that is allowed for. */
uint32_t state_set_most_in(size_t record_words, uint64_t bytes);

/* Makes room for `extra` more states, or gives FIFTEEN_MEMORY_LIMIT if that is past the most.
 * Growing moves the records, and polls the budget as it may take long. */
fifteen_status state_set_reserve(struct state_set *set, uint32_t extra,
                                 const struct budget *budget);

/* Leaves an empty set. The memory of a large one goes back to the system. */
void state_set_free(struct state_set *set);

/* The memory that the set holds now. */
uint64_t state_set_bytes(const struct state_set *set);

static inline uint32_t *state_set_at(const struct state_set *set, uint32_t number)
{
    return set->records + number * set->record_words;
}

/* The state's number, or NO_STATE. */
uint32_t state_set_find(const struct state_set *set, const uint32_t *state);

/* To add a state, reserve room, write the state here, and call state_set_insert(). */
static inline uint32_t *state_set_candidate(const struct state_set *set)
{
    return state_set_at(set, set->count);
}

/* Adds the candidate unless the set already has it. Either way, returns its number. */
uint32_t state_set_insert(struct state_set *set);

#endif
