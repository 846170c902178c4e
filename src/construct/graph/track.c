#include "construct/graph/track.h"

#include "base/memory.h"

#include <stdlib.h>

/* Positions go on counting past the ends of a cycle, lap after lap. */
struct track {
    struct yard *yard;
    const uint32_t *cells;
    int32_t length;
    int32_t count;      /* Of the tiles. */
    int32_t *positions; /* Of the board's tiles, in order, */
    int32_t *homes;     /* and of the goal's. */
};

static uint32_t cell_at(const struct track *track, int32_t problem)
{
    return track->cells[(problem % track->length + track->length) % track->length];
}

/* The index may be up to one lap out of range. */
static int32_t home_of(const struct track *track, int32_t index)
{
    int32_t laps = (index + track->count) / track->count - 1;
    return track->homes[index - laps * track->count] + laps * track->length;
}

static int32_t list_tiles(const struct track *track, const uint32_t *tiles, int32_t *positions)
{
    int32_t count = 0;
    for (int32_t i = 0; i < track->length; i++)
        if (tiles[track->cells[i]] != 0)
            positions[count++] = i;
    return count;
}

/* The moves that take each tile to the home `shift` places on, or `limit` if that is no fewer. */
static int64_t price(const struct track *track, int32_t shift, int64_t limit)
{
    int64_t moves = 0;
    for (int32_t i = 0; i < track->count && moves < limit; i++) {
        int32_t home = home_of(track, i + shift);
        if (track->yard->board.tiles[cell_at(track, track->positions[i])] !=
            track->yard->goal.tiles[cell_at(track, home)])
            return limit;
        moves += abs(home - track->positions[i]);
    }
    return moves < limit ? moves : limit;
}

/* Moves each tile that is to go in this direction as far as it can, the foremost first. */
static int64_t sweep(struct track *track, int32_t shift, int32_t direction)
{
    struct mover *board = &track->yard->board;
    int64_t moves = 0;
    for (int32_t n = 0; n < track->count; n++) {
        int32_t i = direction > 0 ? track->count - 1 - n : n;
        int32_t *at = &track->positions[i];
        int32_t home = home_of(track, i + shift);
        for (; (home - *at) * direction > 0 && board->tiles[cell_at(track, *at + direction)] == 0;
             *at += direction, moves++)
            mover_slide(board, cell_at(track, *at), cell_at(track, *at + direction));
    }
    return moves;
}

static bool roll(struct track *track, bool closed)
{
    int64_t moves = INT64_MAX;
    int32_t shift = 0;
    for (int32_t i = 0; i <= (closed ? 2 * track->count : 0); i++) {
        int32_t tried = i % 2 ? -(i + 1) / 2 : i / 2;
        int64_t least = price(track, tried, moves);
        shift = least < moves ? tried : shift;
        moves = least;
    }
    if (moves == INT64_MAX)
        return false;
    while (moves > 0 && yard_status(track->yard) == FIFTEEN_OK) {
        moves -= sweep(track, shift, 1);
        moves -= sweep(track, shift, -1);
    }
    return true;
}

bool track_roll(struct yard *yard, const uint32_t *cells, uint32_t length, bool closed)
{
    int32_t *positions = memory_allocate(yard->context, length, 2 * sizeof *positions);
    if (!positions) {
        yard->failed = true;
        return true;
    }
    struct track track = {yard, cells, (int32_t)length, 0, positions, positions + length};
    track.count = list_tiles(&track, yard->board.tiles, track.positions);
    list_tiles(&track, yard->goal.tiles, track.homes);
    bool rolled = roll(&track, closed);
    memory_free(yard->context, positions);
    return rolled;
}
