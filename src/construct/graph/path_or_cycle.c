/* Solving a path or a cycle. Tiles cannot pass each other there, so each only slides to its home.
 * On a cycle there is a choice of rotation, and the cheapest is taken. */
#include "construct/graph/builder.h"

#include "base/memory.h"

#include <stdlib.h>

/* A path or cycle. On a cycle, positions go on counting past the ends, lap after lap. */
struct cell_sequence {
    struct builder *builder;
    const uint32_t *cells;
    int32_t length;
    int32_t count;      /* Of the tiles. */
    int32_t *positions; /* Of the board's tiles, in order. */
    int32_t *homes;     /* The positions of the goal's tiles. */
};

static uint32_t cell_at(const struct cell_sequence *path, int32_t position)
{
    return path->cells[(position % path->length + path->length) % path->length];
}

/* The index may be up to one lap out of range. */
static int32_t home_of(const struct cell_sequence *path, int32_t index)
{
    int32_t laps = (index + path->count) / path->count - 1;
    return path->homes[index - laps * path->count] + laps * path->length;
}

static int32_t list_tiles(const struct cell_sequence *path, const uint32_t *tiles,
                          int32_t *positions)
{
    int32_t count = 0;
    for (int32_t i = 0; i < path->length; i++)
        if (tiles[path->cells[i]] != 0)
            positions[count++] = i;
    return count;
}

/* Counts the moves that take tile i to home i + shift, for every i. Returns `limit` if there are as
 * many as that, or if the tiles do not match those homes. */
static int64_t cost_of_shift(const struct cell_sequence *path, int32_t shift, int64_t limit)
{
    int64_t moves = 0;
    for (int32_t i = 0; i < path->count && moves < limit; i++) {
        int32_t home = home_of(path, i + shift);
        if (path->builder->board.tiles[cell_at(path, path->positions[i])] !=
            path->builder->goal.tiles[cell_at(path, home)])
            return limit;
        moves += abs(home - path->positions[i]);
    }
    return moves < limit ? moves : limit;
}

/* Moves each tile that is to go in this direction as far as it can, the foremost first. */
static int64_t slide_tiles(struct cell_sequence *path, int32_t shift, int32_t direction)
{
    struct recorder *board = &path->builder->board;
    int64_t moves = 0;
    for (int32_t n = 0; n < path->count; n++) {
        int32_t i = direction > 0 ? path->count - 1 - n : n;
        int32_t *at = &path->positions[i];
        int32_t home = home_of(path, i + shift);
        for (; (home - *at) * direction > 0 && board->tiles[cell_at(path, *at + direction)] == 0;
             *at += direction, moves++)
            recorder_slide(board, cell_at(path, *at), cell_at(path, *at + direction));
    }
    return moves;
}

static bool roll(struct cell_sequence *path, bool closed)
{
    int64_t moves = INT64_MAX;
    int32_t shift = 0;
    for (int32_t i = 0; i <= (closed ? 2 * path->count : 0); i++) {
        int32_t tried = i % 2 ? -(i + 1) / 2 : i / 2;
        int64_t least = cost_of_shift(path, tried, moves);
        shift = least < moves ? tried : shift;
        moves = least;
    }
    if (moves == INT64_MAX)
        return false;
    while (moves > 0 && builder_status(path->builder) == FIFTEEN_OK) {
        moves -= slide_tiles(path, shift, 1);
        moves -= slide_tiles(path, shift, -1);
    }
    return true;
}

bool builder_solve_path(struct builder *builder, const uint32_t *cells, uint32_t length,
                        bool closed)
{
    int32_t *positions = memory_allocate(builder->context, length, 2 * sizeof *positions);
    if (!positions) {
        builder->failed = true;
        return true;
    }
    struct cell_sequence path = {builder, cells, (int32_t)length, 0, positions, positions + length};
    path.count = list_tiles(&path, builder->board.tiles, path.positions);
    list_tiles(&path, builder->goal.tiles, path.homes);
    bool rolled = roll(&path, closed);
    memory_free(builder->context, positions);
    return rolled;
}
