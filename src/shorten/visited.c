/* The visited set: a hash table of the boards along a path, and the replay that confirms a match.
 */
#include "shorten/visited.h"

#include "base/memory.h"
#include "model/zobrist.h"

#include <string.h>

bool visited_create(struct visited_set *set, struct path_start start, const fifteen_moves *path,
                    size_t capacity)
{
    const fifteen_context *context = path->context;
    size_t bytes = start.cells * sizeof *start.tiles;
    size_t slot_count = 2;
    while (slot_count < 2 * (capacity + 1))
        slot_count *= 2;
    *set = (struct visited_set){
        .path = path,
        .grid = start.grid,
        .current = {memory_duplicate(context, start.tiles, bytes), start.blank},
        .witness = {memory_duplicate(context, start.tiles, bytes), start.blank},
        .hashes = memory_allocate(context, capacity + 1, sizeof *set->hashes),
        .slots = memory_allocate(context, slot_count, sizeof *set->slots),
        .slot_count = slot_count,
    };
    if (!set->current.tiles || !set->witness.tiles || !set->hashes || !set->slots)
        return false;
    visited_add(set);
    return true;
}

void visited_free(struct visited_set *set)
{
    const fifteen_context *context = set->path->context;
    memory_free(context, set->current.tiles);
    memory_free(context, set->witness.tiles);
    memory_free(context, set->hashes);
    memory_free(context, set->slots);
}

void visited_restart(struct visited_set *set)
{
    set->first += set->count - 1;
    set->count = 0;
    memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    visited_add(set);
}

static size_t differences_at(const struct visited_set *set, struct slide slide)
{
    const uint32_t *a = set->current.tiles;
    const uint32_t *b = set->witness.tiles;
    return (size_t)(a[slide.from] != b[slide.from]) + (a[slide.to] != b[slide.to]);
}

/* Plays or undoes a move on either of the set's boards, and returns the slide that this made. */
static inline struct slide replay(struct visited_set *set, struct replayed_board *board,
                                  const fifteen_moves *moves, size_t index, bool undo)
{
    struct slide slide;
    if (moves->slides) {
        slide = undo ? slide_reversed(moves->slides[index]) : moves->slides[index];
    } else {
        enum direction way = undo ? direction_reversed(moves->steps[index]) : moves->steps[index];
        slide = (struct slide){grid_step(set->grid, board->blank, way), board->blank};
    }
    set->differences -= differences_at(set, slide);
    /* A swap, as a grid_problem does not write its blank as 0. */
    uint32_t tile = board->tiles[slide.from];
    board->tiles[slide.from] = board->tiles[slide.to];
    board->tiles[slide.to] = tile;
    board->blank = slide.from;
    set->differences += differences_at(set, slide);
    return slide;
}

void visited_play(struct visited_set *set, const fifteen_moves *moves, size_t index)
{
    struct slide slide = replay(set, &set->current, moves, index, false);
    set->hash ^= zobrist_slide(set->current.tiles[slide.to], slide);
}

void visited_undo(struct visited_set *set, const fifteen_moves *moves, size_t index)
{
    struct slide slide = replay(set, &set->current, moves, index, true);
    set->hash ^= zobrist_slide(set->current.tiles[slide.to], slide);
}

/* Boards are forgotten in the opposite order to their adding, so a slot that points past the end
 * counts as empty. One that points to a newer board than it was made for does no harm. */
static bool is_in_use(const struct visited_set *set, size_t slot)
{
    return set->slots[slot] > 0 && set->slots[slot] <= set->count;
}

void visited_add(struct visited_set *set)
{
    size_t mask = set->slot_count - 1;
    size_t slot = set->hash & mask;
    while (is_in_use(set, slot))
        slot = (slot + 1) & mask;
    set->hashes[set->count++] = set->hash;
    set->slots[slot] = (uint32_t)set->count;
}

static bool is_current_board(struct visited_set *set, size_t index)
{
    while (set->witness_index < index)
        replay(set, &set->witness, set->path, set->witness_index++, false);
    while (set->witness_index > index)
        replay(set, &set->witness, set->path, --set->witness_index, true);
    return set->differences == 0;
}

bool visited_find(struct visited_set *set, size_t earliest, size_t *index)
{
    size_t mask = set->slot_count - 1;
    for (size_t slot = set->hash & mask; is_in_use(set, slot); slot = (slot + 1) & mask) {
        size_t place = set->slots[slot] - 1;
        if (set->hashes[place] == set->hash) {
            *index = set->first + place;
            return *index >= earliest && is_current_board(set, *index);
        }
    }
    return false;
}
