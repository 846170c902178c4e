#include "puzzle/moves.h"

#include "base/memory.h"

#include <string.h>

bool moves_reserve(fifteen_moves *moves, size_t extra)
{
    if (moves->failed)
        return false;
    uint8_t *steps =
        memory_reserve(moves->context, moves->steps, &moves->capacity, moves->length + extra, 1);
    moves->failed = !steps;
    moves->steps = steps ? steps : moves->steps;
    return !moves->failed;
}

void moves_append(fifteen_moves *moves, const uint8_t *steps, size_t count)
{
    if (count > 0 && moves_reserve(moves, count)) {
        memcpy(moves->steps + moves->length, steps, count);
        moves->length += count;
    }
}

void moves_clear(fifteen_moves *moves)
{
    memory_free(moves->context, moves->steps);
    *moves = (fifteen_moves){.context = moves->context};
}

void fifteen_moves_free(fifteen_moves *moves)
{
    if (!moves)
        return;
    moves_clear(moves);
    memory_free(moves->context, moves);
}

uint64_t fifteen_moves_length(const fifteen_moves *moves, fifteen_metric metric)
{
    if (metric == FIFTEEN_METRIC_STM)
        return moves->length;
    uint64_t pushes = 0;
    for (size_t i = 0; i < moves->length; i++)
        pushes += i == 0 || moves->steps[i] != moves->steps[i - 1];
    return pushes;
}

void fifteen_moves_invert(fifteen_moves *moves)
{
    for (size_t first = 0, end = moves->length; first < end; first++, end--) {
        enum direction step = moves->steps[first];
        moves->steps[first] = (uint8_t)direction_reversed(moves->steps[end - 1]);
        moves->steps[end - 1] = (uint8_t)direction_reversed(step);
    }
}

void fifteen_moves_simplify(fifteen_moves *moves)
{
    size_t kept = 0;
    for (size_t i = 0; i < moves->length; i++) {
        if (kept > 0 && moves->steps[kept - 1] == direction_reversed(moves->steps[i]))
            kept--;
        else
            moves->steps[kept++] = moves->steps[i];
    }
    moves->length = kept;
}

void fifteen_moves_transpose(fifteen_moves *moves)
{
    for (size_t i = 0; i < moves->length; i++)
        moves->steps[i] = (uint8_t)direction_transposed(moves->steps[i]);
}
