/* Grouping a solver's stages into the parts of a lesson, so that a long one stays readable. */
#ifndef FIFTEEN_EXPLAIN_LESSON_TEXT_H
#define FIFTEEN_EXPLAIN_LESSON_TEXT_H

#include "base/text.h"
#include "model/board.h"
#include "model/moves.h"
#include "model/stages.h"

enum { MAX_SECTIONS = 40 };

/* What a method does again and again. One row or 3-cycle may take several stages. */
enum topic { TOPIC_NONE, TOPIC_ROW, TOPIC_COLUMN, TOPIC_CYCLE, TOPICS };

struct section {
    const struct stage *stage; /* Its first. */
    size_t first_move;
    size_t end_move;
    enum topic topic;
    size_t ordinal; /* Which of the topic's rows, columns or 3-cycles this is, from 1. */
    size_t merged;  /* How many of them it sums up, or 0 if it is one stage. */
};

struct outline {
    struct section sections[MAX_SECTIONS];
    size_t count;
    size_t totals[TOPICS];
};

void outline_make(struct outline *outline, const struct stages *stages);

/* Putting the parts of a lesson into words. */

/* One part, all that is known about it, and the two texts to write. */
struct section_writer {
    const struct outline *outline;
    const struct section *section;
    const fifteen_moves *moves; /* The part's own. */
    const fifteen_board *after;
    const fifteen_board *goal;
    struct text title;
    struct text why;
};

/* The user's number for one of the stage's tiles. */
static inline uint32_t section_tile(const struct section_writer *writer, unsigned index)
{
    return writer->goal->tiles[writer->section->stage->tiles[index]];
}

/* Whether the tiles go clockwise, when the blank goes round a loop by the part's moves. */
static inline bool section_is_clockwise(const struct section_writer *writer)
{
    static const uint8_t left_turn[] = {[UP] = LEFT, [LEFT] = DOWN, [DOWN] = RIGHT, [RIGHT] = UP};
    const uint8_t *steps = writer->moves->steps;
    while (steps[0] == steps[1])
        steps++;
    return steps[1] == left_turn[steps[0]];
}

static inline const char *section_sense(const struct section_writer *writer)
{
    return section_is_clockwise(writer) ? "clockwise" : "anticlockwise";
}

void rows_write_overview(struct text *text, struct grid grid);
void rows_write_section(struct section_writer *writer);

void cycles_write_overview(struct text *text, const struct outline *outline,
                           const fifteen_board *goal);
void cycles_write_section(struct section_writer *writer);

#endif
