/* Grouping a solver's stages into the parts of a lesson, so that a long one stays readable. */
#ifndef FIFTEEN_EXPLAIN_LESSON_TEXT_H
#define FIFTEEN_EXPLAIN_LESSON_TEXT_H

#include "base/text.h"
#include "model/board.h"
#include "model/moves.h"
#include "model/stages.h"

enum { MAX_PARTS = 40 };

/* What a method does again and again. One row or 3-cycle may take several stages. */
enum topic { TOPIC_NONE, TOPIC_ROW, TOPIC_COLUMN, TOPIC_CYCLE, TOPICS };

struct part {
    const struct stage *stage; /* Its first. */
    size_t first_move;
    size_t end_move;
    enum topic topic;
    size_t ordinal; /* Which of the topic's rows, columns or 3-cycles this is, from 1. */
    size_t merged;  /* How many of them it sums up, or 0 if it is one stage. */
};

struct outline {
    struct part parts[MAX_PARTS];
    size_t count;
    size_t totals[TOPICS];
};

void outline_make(struct outline *outline, const struct stages *stages);

/* Putting the parts of a lesson into words. */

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
