#include "construct/graph/naming.h"

#include "base/memory.h"

#include <stdlib.h>

/* A tile, and the rank of its cell. */
struct label {
    uint32_t tile;
    uint32_t rank;
};

static int compare_labels(const void *left, const void *right)
{
    const struct label *a = left;
    const struct label *b = right;
    if (a->tile != b->tile)
        return a->tile < b->tile ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void sort_labels(const struct yard *yard, const uint32_t *tiles, struct label *labels)
{
    for (uint32_t rank = 0; rank < yard->size; rank++)
        labels[rank] = (struct label){tiles[yard->order[rank]], rank};
    qsort(labels, yard->size, sizeof *labels, compare_labels);
}

struct naming naming_begin(struct yard *yard)
{
    struct naming naming = {yard, {NOWHERE, NOWHERE}};
    struct label *ours = memory_allocate(yard->context, yard->size, 2 * sizeof *ours);
    if (!ours) {
        yard->failed = true;
        return naming;
    }
    struct label *theirs = ours + yard->size;
    sort_labels(yard, yard->board.tiles, ours);
    sort_labels(yard, yard->goal.tiles, theirs);
    uint32_t lowest = NOWHERE;
    for (uint32_t i = 0; i < yard->size; i++) {
        uint32_t home = yard->order[theirs[i].rank];
        mover_swap_names(&yard->board, home, yard->board.names[yard->order[ours[i].rank]]);
        if (i > 0 && theirs[i].tile == theirs[i - 1].tile && theirs[i].rank < lowest) {
            lowest = theirs[i].rank;
            naming.twins[0] = yard->order[theirs[i - 1].rank];
            naming.twins[1] = home;
        }
    }
    memory_free(yard->context, ours);
    return naming;
}

bool naming_is_free(const struct naming *naming, uint32_t name)
{
    return name != naming->twins[0] && name != naming->twins[1];
}

bool naming_claim(const struct naming *naming, uint32_t name, uint32_t cell)
{
    struct mover *board = &naming->yard->board;
    if (board->names[cell] == name)
        return true;
    if (board->tiles[cell] != naming->yard->goal.tiles[name] || !naming_is_free(naming, name))
        return false;
    mover_swap_names(board, name, board->names[cell]);
    mover_swap_names(board, naming->twins[0], naming->twins[1]);
    return true;
}

bool naming_is_odd(struct yard *yard, uint32_t count)
{
    uint32_t *homes = yard->lane;
    for (uint32_t rank = 0; rank < count; rank++)
        homes[rank] = yard->rank[yard->board.names[yard->order[rank]]];
    bool odd = false;
    for (uint32_t rank = 0; rank < count; rank++) {
        for (uint32_t home = homes[rank]; home != rank; home = homes[rank], odd = !odd) {
            homes[rank] = homes[home];
            homes[home] = home;
        }
    }
    return odd;
}
