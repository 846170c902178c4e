/* Putting the parts of a lesson into words. */
#ifndef FIFTEEN_EXPLAIN_WORDING_H
#define FIFTEEN_EXPLAIN_WORDING_H

#include "base/text.h"
#include "explain/outline.h"
#include "model/board.h"
#include "model/moves.h"

/* One part, all that is known about it, and the two texts to write. */
struct scene {
    const struct outline *outline;
    const struct part *part;
    const fifteen_moves *moves; /* The part's own. */
    const fifteen_board *after;
    const fifteen_board *goal;
    struct text title;
    struct text why;
};

/* The user's number for one of the stage's tiles. */
static inline uint32_t scene_tile(const struct scene *scene, unsigned index)
{
    return scene->goal->tiles[scene->part->stage->tiles[index]];
}

/* Whether the tiles go clockwise, when the blank goes round a loop by the part's moves. */
static inline bool scene_is_clockwise(const struct scene *scene)
{
    static const uint8_t left_turn[] = {[UP] = LEFT, [LEFT] = DOWN, [DOWN] = RIGHT, [RIGHT] = UP};
    const uint8_t *steps = scene->moves->steps;
    while (steps[0] == steps[1])
        steps++;
    return steps[1] == left_turn[steps[0]];
}

static inline const char *scene_sense(const struct scene *scene)
{
    return scene_is_clockwise(scene) ? "clockwise" : "anticlockwise";
}

void rows_write_overview(struct text *text, struct grid grid);
void rows_write_part(struct scene *scene);

void cycles_write_overview(struct text *text, const struct outline *outline,
                           const fifteen_board *goal);
void cycles_write_part(struct scene *scene);

#endif
