/* The words of a lesson, and the outline that groups a solver's stages into its sections. */
#ifndef FIFTEEN_EXPLAIN_LESSON_TEXT_H
#define FIFTEEN_EXPLAIN_LESSON_TEXT_H

#include "base/text.h"
#include "model/board.h"
#include "model/moves.h"
#include "model/solution.h"

enum { MAX_SECTIONS = 40 };

/* A task that a method repeats. One row or 3-cycle may take several stages. */
enum topic { TOPIC_NONE, TOPIC_ROW, TOPIC_COLUMN, TOPIC_CYCLE, TOPICS };

/* One of the solver's stages or, in a long lesson, a summary of many. */
struct section {
    const struct stage *stage; /* Its first stage. */
    size_t first_move;
    size_t end_move;
    enum topic topic;
    size_t ordinal; /* Which of the topic's rows, columns or 3-cycles this is, from 1. */
    size_t merged;  /* How many rows, columns or 3-cycles it summarises, or 0. */
};

struct outline {
    struct section sections[MAX_SECTIONS];
    size_t count;
    size_t totals[TOPICS];
};

void outline_make(struct outline *outline, const struct stages *stages);

/* Writes the plan of the whole lesson. */
void lesson_write_overview(struct text *text, const struct outline *outline,
                           const fifteen_board *goal);

/* What is known about one section, and the two texts to write for it. */
struct section_writer {
    const struct outline *outline;
    const struct section *section;
    const fifteen_moves *moves; /* Only this section's moves. */
    const fifteen_board *after;
    const fifteen_board *goal;
    struct text title;
    struct text why;
};

void lesson_write_section(struct section_writer *writer);

#endif
