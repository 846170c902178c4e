#include "shorten/loops.h"

#include "shorten/trail.h"

#include <string.h>

enum { BLOCK_MOVES = (1 << 16) - 1 };

/* Plays `count` moves, copies those outside loops to `kept`, and returns their number. */
static size_t cut_block(struct trail *trail, struct grid_problem *problem, const uint8_t *steps,
                        size_t count, uint8_t *kept)
{
    struct fingerprint board = {{0}};
    trail_reset(trail);
    trail_add(trail, board);
    for (size_t i = 0; i < count; i++) {
        fingerprint_step(&board, problem, steps[i]);
        size_t seen = trail_find(trail, board);
        if (seen < trail->length) {
            trail->length = seen + 1;
        } else {
            kept[trail->length - 1] = steps[i];
            trail_add(trail, board);
        }
    }
    return trail->length - 1;
}

fifteen_status loops_cut(const struct grid_problem *start, fifteen_moves *moves,
                         const struct budget *budget)
{
    size_t block = moves->length < BLOCK_MOVES ? moves->length : BLOCK_MOVES;
    struct trail trail;
    struct grid_problem problem = {.context = start->context};
    bool ready =
        trail_create(&trail, start->context, block + 1) && grid_problem_copy(start, &problem);
    fifteen_status status = ready ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;

    size_t read = 0;
    size_t written = 0;
    while (status == FIFTEEN_OK && read < moves->length) {
        size_t count = moves->length - read < block ? moves->length - read : block;
        written += cut_block(&trail, &problem, moves->steps + read, count, moves->steps + written);
        read += count;
        status = budget_poll(budget);
    }
    if (written < read)
        memmove(moves->steps + written, moves->steps + read, moves->length - read);
    moves->length -= read - written;

    grid_problem_free(&problem);
    trail_free(&trail);
    return status;
}
