/* Builds Taylor and Korf's automaton for pruning duplicate move sequences.
 *
 * A breadth-first search lists the allowed sequences from every cell. Only those that are a prefix
 * of a duplicate need remembering, so they alone become states, with suffix links as in Aho and
 * Corasick's string matching. */
#include "heuristics/zpdb/zpdb.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

enum { NONE = 0, FIRST = 1 }; /* Sequence FIRST + c is the empty one from cell c. */

enum { POLL_PERIOD = 1 << 16 }; /* In sequences. */

struct move_sequence {
    uint32_t parent;
    uint32_t suffix; /* The same sequence without its first move. */
    uint32_t children[DIRECTIONS];
    uint32_t state;              /* Its state's number, from 1, or NONE if it is not a state. */
    uint8_t board[GRID25_CELLS]; /* The permutation that it applies to the board. */
    uint8_t start;
    uint8_t blank;
};

struct sequence_set {
    const fifteen_context *context;
    struct grid grid;
    struct move_sequence *sequences;
    size_t count;
    size_t capacity;
    uint32_t *slots; /* A hash set of sequences, by start and board. */
    size_t slot_count;
};

static uint32_t *find_slot(const struct sequence_set *set, const struct move_sequence *sequence)
{
    uint64_t words[3];
    memcpy(words, sequence->board, sizeof words);
    uint64_t hash = random_mix(random_mix(words[0] + sequence->start) + words[1]) + words[2];
    for (uint64_t index = random_mix(hash);; index++) {
        uint32_t *slot = &set->slots[index & (set->slot_count - 1)];
        const struct move_sequence *other = &set->sequences[*slot];
        if (*slot == NONE || (other->start == sequence->start &&
                              memcmp(other->board, sequence->board, sizeof other->board) == 0))
            return slot;
    }
}

static bool make_room(struct sequence_set *set, size_t needed)
{
    struct move_sequence *grown =
        memory_reserve(set->context, set->sequences, &set->capacity, needed, sizeof *grown);
    if (!grown)
        return false;
    set->sequences = grown;
    memory_free(set->context, set->slots);
    for (set->slot_count = 1; set->slot_count < needed;)
        set->slot_count *= 2;
    set->slots = memory_allocate(set->context, set->slot_count, sizeof *set->slots);
    for (uint32_t i = FIRST; set->slots && i < set->count; i++)
        *find_slot(set, &grown[i]) = i;
    return set->slots != NULL;
}

/* Adds a sequence's child in one direction, unless that is forbidden. If the child duplicates an
 * earlier sequence, its prefixes become states. */
static void extend(struct sequence_set *set, uint32_t index, enum direction direction)
{
    struct move_sequence *sequences = set->sequences;
    struct move_sequence *parent = &sequences[index];
    uint32_t blank = grid_step(set->grid, parent->blank, direction);
    uint32_t suffix =
        parent->suffix ? sequences[parent->suffix].children[direction] : FIRST + blank;
    if (suffix == NONE)
        return;
    struct move_sequence child = {
        .parent = index,
        .suffix = suffix,
        .start = parent->start,
        .blank = (uint8_t)blank,
    };
    memcpy(child.board, parent->board, sizeof child.board);
    child.board[parent->blank] = child.board[blank];
    child.board[blank] = child.start;
    uint32_t *slot = find_slot(set, &child);
    if (*slot == NONE) {
        *slot = parent->children[direction] = (uint32_t)set->count;
        sequences[set->count++] = child;
        return;
    }
    for (; index != NONE && !sequences[index].state; index = sequences[index].parent)
        sequences[index].state = 1;
}

static fifteen_status list_sequences(struct sequence_set *set, unsigned depth,
                                     const struct budget *budget)
{
    if (!make_room(set, FIRST + AUTOMATON_STARTS))
        return FIFTEEN_NO_MEMORY;
    set->sequences[set->count++] = (struct move_sequence){0};
    struct move_sequence empty = {.state = 1};
    for (uint32_t cell = 0; cell < grid_cells(set->grid); cell++)
        empty.board[cell] = (uint8_t)cell;
    for (; empty.start < grid_cells(set->grid); empty.blank = ++empty.start)
        set->sequences[set->count++] = empty;

    uint32_t index = FIRST;
    for (unsigned length = 0; length < depth; length++) {
        size_t end = set->count;
        if (!make_room(set, end + (end - index) * DIRECTIONS))
            return FIFTEEN_NO_MEMORY;
        for (size_t first = index; index < end; index++) {
            fifteen_status status =
                (index - first) % POLL_PERIOD ? FIFTEEN_OK : budget_poll(budget);
            if (status != FIFTEEN_OK)
                return status;
            for (enum direction direction = UP; direction < DIRECTIONS; direction++)
                if (grid_can_step(set->grid, set->sequences[index].blank, direction))
                    extend(set, index, direction);
        }
    }
    return FIFTEEN_OK;
}

/* The automaton's state after a sequence: that of its longest suffix that is a state. */
static uint32_t state_after(const struct move_sequence *sequences, uint32_t index)
{
    while (!sequences[index].state)
        index = sequences[index].suffix;
    const struct move_sequence *sequence = &sequences[index];
    uint32_t state = (sequence->state - 1) << STATE_NUMBER_SHIFT;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        state |= (uint32_t)(sequence->children[direction] != NONE) << direction;
    return state | (uint32_t)sequence->blank << STATE_BLANK_SHIFT;
}

static fifteen_status write_states(const struct sequence_set *set, struct automaton *automaton)
{
    struct move_sequence *sequences = set->sequences;
    uint32_t states = 0;
    for (size_t i = FIRST; i < set->count; i++)
        if (sequences[i].state)
            sequences[i].state = ++states;
    size_t word_count = AUTOMATON_STARTS + (size_t)states * DIRECTIONS;
    automaton->words = memory_allocate(set->context, word_count, sizeof(uint32_t));
    if (!automaton->words)
        return FIFTEEN_NO_MEMORY;

    for (uint32_t cell = 0; cell < grid_cells(set->grid); cell++)
        automaton->words[cell] = state_after(sequences, FIRST + cell);
    uint32_t *word = automaton->words + AUTOMATON_STARTS;
    for (size_t i = FIRST; i < set->count; i++)
        for (unsigned direction = 0; sequences[i].state && direction < DIRECTIONS; direction++) {
            uint32_t child = sequences[i].children[direction];
            *word++ = child ? state_after(sequences, child) : 0;
        }
    return FIFTEEN_OK;
}

uint64_t automaton_build_bytes(struct grid grid, unsigned depth)
{
    /* The mean branching factor, without the move straight back. */
    double branching = 3 - 2.0 / grid.width - 2.0 / grid.height;
    return (uint64_t)(4 * grid_cells(grid) * pow(branching, depth) * sizeof(struct move_sequence));
}

fifteen_status automaton_build(struct automaton *automaton, struct grid grid, unsigned depth,
                               const struct budget *budget)
{
    struct sequence_set set = {.context = budget->context, .grid = grid};
    fifteen_status status = list_sequences(&set, depth, budget);
    if (status == FIFTEEN_OK)
        status = write_states(&set, automaton);
    memory_free(budget->context, set.sequences);
    memory_free(budget->context, set.slots);
    return status;
}
