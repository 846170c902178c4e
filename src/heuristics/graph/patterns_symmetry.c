/* Finding symmetries by backtracking: a map that keeps every distance is an automorphism. */
#include "heuristics/graph/patterns.h"

enum { SYMMETRY_STEPS = 1 << 14 };

struct symmetry_search {
    const struct state_space *space;
    struct patterns *patterns;
    uint8_t owners[MAX_PATTERN_CELLS]; /* By cell: the piece whose home it is. */
    struct symmetry symmetry;
    uint32_t steps;
};

/* Whether its patterns are those of another under new names, and so could tell nothing new. */
static bool is_redundant(const struct symmetry_search *search)
{
    const struct patterns *patterns = search->patterns;
    const uint8_t *pattern_of = patterns->pattern_of;
    const uint8_t *ours = search->symmetry.pieces;
    for (uint32_t i = 0; i < patterns->symmetry_count; i++) {
        const uint8_t *theirs = patterns->symmetries[i].pieces;
        bool is_same = true;
        for (uint32_t a = 0; a < search->space->cells; a++)
            for (uint32_t b = 0; b < a; b++)
                is_same &= (pattern_of[ours[a]] == pattern_of[ours[b]]) ==
                           (pattern_of[theirs[a]] == pattern_of[theirs[b]]);
        if (is_same)
            return true;
    }
    return false;
}

static bool can_map(const struct symmetry_search *search, uint32_t cell, uint32_t image)
{
    const struct state_space *space = search->space;
    for (uint32_t other = 0; other < cell; other++)
        if (state_space_distances(space, cell)[other] !=
            state_space_distances(space, image)[search->symmetry.cells[other]])
            return false;
    return (space->problem.goal[cell] == 0) == (space->problem.goal[image] == 0);
}

/* Tries each image for this cell and those after it, for a bounded number of steps. */
static void find_symmetries(struct symmetry_search *search, uint32_t cell)
{
    struct patterns *patterns = search->patterns;
    uint32_t cells = search->space->cells;
    if (patterns->symmetry_count == MAX_SYMMETRIES || search->steps++ > SYMMETRY_STEPS)
        return;
    if (cell == cells) {
        if (!is_redundant(search))
            patterns->symmetries[patterns->symmetry_count++] = search->symmetry;
        return;
    }
    for (uint32_t image = cells; image-- > 0;) {
        if (!can_map(search, cell, image))
            continue;
        search->symmetry.cells[cell] = (uint8_t)image;
        search->symmetry.pieces[search->owners[cell]] = search->owners[image];
        find_symmetries(search, cell + 1);
    }
}

void patterns_find_symmetries(struct patterns *patterns, const struct state_space *space)
{
    struct symmetry_search search = {.space = space, .patterns = patterns};
    for (uint8_t i = 0; i < space->cells; i++) {
        patterns->symmetries[0].cells[i] = patterns->symmetries[0].pieces[i] = i;
        search.owners[space->homes[i]] = i;
    }
    patterns->symmetry_count = 1;
    if (!space->has_alike_tiles)
        find_symmetries(&search, 0);
}
