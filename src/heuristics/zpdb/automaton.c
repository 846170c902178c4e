/* A breadth-first search lists the sequences that are allowed, from every cell. Only those that
 * begin a duplicate are worth remembering, so they alone become states, as in Aho and Corasick's
 * string matching. */
#include "heuristics/zpdb/automaton.h"

#include "base/memory.h"
#include "base/random.h"
#include "heuristics/zpdb/cells.h"

#include <math.h>
#include <string.h>

enum { NONE = 0, FIRST = 1 }; /* Sequence FIRST + c is the empty one from cell c. */

enum { POLL_PERIOD = 1 << 16 }; /* In sequences. */

struct sequence {
    uint32_t parent;
    uint32_t suffix; /* Itself without its first move. */
    uint32_t children[DIRECTIONS];
    uint32_t state; /* Its number, counting from 1, or NONE if it is not remembered. */
    uint8_t board[MAX_TABLE_CELLS]; /* What it makes of the identity. */
    uint8_t start;
    uint8_t blank;
};

struct listing {
    const fifteen_context *context;
    struct grid grid;
    struct sequence *sequences;
    size_t count;
    size_t capacity;
    uint32_t *slots; /* A hash set of sequences, by start and board. */
    size_t slot_count;
};

static uint32_t *find_slot(const struct listing *listing, const struct sequence *sequence)
{
    uint64_t words[3];
    memcpy(words, sequence->board, sizeof words);
    uint64_t hash = random_mix(random_mix(words[0] + sequence->start) + words[1]) + words[2];
    for (uint64_t probe = random_mix(hash);; probe++) {
        uint32_t *slot = &listing->slots[probe & (listing->slot_count - 1)];
        const struct sequence *other = &listing->sequences[*slot];
        if (*slot == NONE || (other->start == sequence->start &&
                              memcmp(other->board, sequence->board, sizeof other->board) == 0))
            return slot;
    }
}

static bool make_room(struct listing *listing, size_t needed)
{
    struct sequence *grown = memory_reserve(listing->context, listing->sequences,
                                            &listing->capacity, needed, sizeof *grown);
    if (!grown)
        return false;
    listing->sequences = grown;
    memory_free(listing->context, listing->slots);
    for (listing->slot_count = 1; listing->slot_count < needed;)
        listing->slot_count *= 2;
    listing->slots = memory_allocate(listing->context, listing->slot_count, sizeof *listing->slots);
    for (uint32_t i = FIRST; listing->slots && i < listing->count; i++)
        *find_slot(listing, &grown[i]) = i;
    return listing->slots != NULL;
}

static void extend(struct listing *listing, uint32_t index, enum direction direction)
{
    struct sequence *sequences = listing->sequences;
    struct sequence *parent = &sequences[index];
    uint32_t blank = grid_step(listing->grid, parent->blank, direction);
    uint32_t suffix =
        parent->suffix ? sequences[parent->suffix].children[direction] : FIRST + blank;
    if (suffix == NONE)
        return;
    struct sequence child = {
        .parent = index,
        .suffix = suffix,
        .start = parent->start,
        .blank = (uint8_t)blank,
    };
    memcpy(child.board, parent->board, sizeof child.board);
    child.board[parent->blank] = child.board[blank];
    child.board[blank] = child.start;
    uint32_t *slot = find_slot(listing, &child);
    if (*slot == NONE) {
        *slot = parent->children[direction] = (uint32_t)listing->count;
        sequences[listing->count++] = child;
        return;
    }
    for (; index != NONE && !sequences[index].state; index = sequences[index].parent)
        sequences[index].state = 1;
}

static fifteen_status list_sequences(struct listing *listing, unsigned depth,
                                     const struct budget *budget)
{
    if (!make_room(listing, FIRST + AUTOMATON_STARTS))
        return FIFTEEN_NO_MEMORY;
    listing->sequences[listing->count++] = (struct sequence){0};
    struct sequence empty = {.state = 1};
    for (uint32_t cell = 0; cell < grid_cells(listing->grid); cell++)
        empty.board[cell] = (uint8_t)cell;
    for (; empty.start < grid_cells(listing->grid); empty.blank = ++empty.start)
        listing->sequences[listing->count++] = empty;

    uint32_t index = FIRST;
    for (unsigned length = 0; length < depth; length++) {
        size_t end = listing->count;
        if (!make_room(listing, end + (end - index) * DIRECTIONS))
            return FIFTEEN_NO_MEMORY;
        for (size_t first = index; index < end; index++) {
            fifteen_status status =
                (index - first) % POLL_PERIOD ? FIFTEEN_OK : budget_poll(budget);
            if (status != FIFTEEN_OK)
                return status;
            for (enum direction direction = UP; direction < DIRECTIONS; direction++)
                if (grid_can_step(listing->grid, listing->sequences[index].blank, direction))
                    extend(listing, index, direction);
        }
    }
    return FIFTEEN_OK;
}

/* The state after a sequence: that of its longest suffix that is remembered. */
static uint32_t state_after(const struct sequence *sequences, uint32_t index)
{
    while (!sequences[index].state)
        index = sequences[index].suffix;
    const struct sequence *sequence = &sequences[index];
    uint32_t state = (sequence->state - 1) << STATE_NUMBER_SHIFT;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        state |= (uint32_t)(sequence->children[direction] != NONE) << direction;
    return state | (uint32_t)sequence->blank << STATE_BLANK_SHIFT;
}

static fifteen_status write_states(const struct listing *listing, struct automaton *automaton)
{
    struct sequence *sequences = listing->sequences;
    uint32_t states = 0;
    for (size_t i = FIRST; i < listing->count; i++)
        if (sequences[i].state)
            sequences[i].state = ++states;
    size_t word_count = AUTOMATON_STARTS + (size_t)states * DIRECTIONS;
    automaton->words = memory_allocate(listing->context, word_count, sizeof(uint32_t));
    if (!automaton->words)
        return FIFTEEN_NO_MEMORY;

    for (uint32_t cell = 0; cell < grid_cells(listing->grid); cell++)
        automaton->words[cell] = state_after(sequences, FIRST + cell);
    uint32_t *word = automaton->words + AUTOMATON_STARTS;
    for (size_t i = FIRST; i < listing->count; i++)
        for (unsigned direction = 0; sequences[i].state && direction < DIRECTIONS; direction++) {
            uint32_t child = sequences[i].children[direction];
            *word++ = child ? state_after(sequences, child) : 0;
        }
    return FIFTEEN_OK;
}

uint64_t automaton_build_bytes(struct grid grid, unsigned depth)
{
    /* The blank has this many ways to go on average, apart from straight back. */
    double ways = 3 - 2.0 / grid.width - 2.0 / grid.height;
    return (uint64_t)(4 * grid_cells(grid) * pow(ways, depth) * sizeof(struct sequence));
}

fifteen_status automaton_build(struct automaton *automaton, struct grid grid, unsigned depth,
                               const struct budget *budget)
{
    struct listing listing = {.context = budget->context, .grid = grid};
    fifteen_status status = list_sequences(&listing, depth, budget);
    if (status == FIFTEEN_OK)
        status = write_states(&listing, automaton);
    memory_free(budget->context, listing.sequences);
    memory_free(budget->context, listing.slots);
    return status;
}
