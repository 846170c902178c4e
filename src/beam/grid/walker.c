#include "beam/grid/walker.h"

#include "base/memory.h"

#include <string.h>

void path_drop_first_word(struct path *path)
{
    for (unsigned word = 0; word + 1 < PATH_WORDS; word++)
        path->words[word] = path->words[word + 1];
    path->words[PATH_WORDS - 1] = 0;
}

bool walker_create(struct walker *walker, const struct terrain *terrain,
                   const struct grid_problem *problem)
{
    *walker = (struct walker){
        .terrain = terrain,
        .homes = memory_allocate(terrain->context, terrain->spots, sizeof *walker->homes),
        .kinds = memory_allocate(terrain->context, terrain->spots, sizeof *walker->kinds),
        .blank = terrain_spot_of(terrain, problem->blank),
    };
    if (!walker->homes || !walker->kinds)
        return false;
    memset(walker->kinds, KIND_WALL, terrain->spots);
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++) {
        int32_t spot = terrain_spot_of(terrain, cell);
        walker->homes[spot] = terrain_spot_of(terrain, problem->home[cell]);
        walker->kinds[spot] = terrain->ways[walker->homes[spot] - spot].kind;
    }
    walker->kinds[walker->blank] = KIND_BLANK;
    return true;
}

void walker_free(struct walker *walker)
{
    if (!walker->terrain)
        return;
    memory_free(walker->terrain->context, walker->homes);
    memory_free(walker->terrain->context, walker->kinds);
}

/* How many moves two paths have in common, up to `most`. */
static uint32_t shared_moves(const struct path *a, const struct path *b, uint32_t most)
{
    unsigned word = PATH_WORDS - 1;
    for (unsigned earlier = word; earlier-- > 0;)
        word = a->words[earlier] != b->words[earlier] ? earlier : word;
    uint64_t difference = a->words[word] ^ b->words[word];
    uint32_t shared =
        difference ? word * WORD_MOVES + (uint32_t)__builtin_ctzll(difference) / 2 : most;
    return shared < most ? shared : most;
}

void walker_seek(struct walker *walker, const struct path *path, uint32_t length)
{
    /* In locals, since a store to `kinds` could otherwise change any of them. */
    const int32_t *steps = walker->terrain->steps;
    const struct way *ways = walker->terrain->ways;
    int32_t *homes = walker->homes;
    uint8_t *kinds = walker->kinds;
    int32_t blank = walker->blank;

    uint32_t at = walker->length;
    uint32_t shared = shared_moves(&walker->path, path, at < length ? at : length);
    while (at > shared) {
        int32_t next = blank - steps[path_move(&walker->path, --at)];
        homes[blank] = homes[next];
        kinds[blank] = ways[homes[blank] - blank].kind;
        blank = next;
    }
    while (at < length) {
        int32_t next = blank + steps[path_move(path, at++)];
        homes[blank] = homes[next];
        kinds[blank] = ways[homes[blank] - blank].kind;
        blank = next;
    }
    kinds[blank] = KIND_BLANK;
    walker->blank = blank;
    walker->length = length;
    walker->path = *path;
}

void walker_drop_first_word(struct walker *walker, const struct path *path, uint32_t length)
{
    walker_seek(walker, path, length);
    path_drop_first_word(&walker->path);
    walker->length -= WORD_MOVES;
}
