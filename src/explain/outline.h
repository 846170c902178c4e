/* Grouping a solver's stages into the parts of a lesson, so that a long one stays readable. */
#ifndef FIFTEEN_EXPLAIN_OUTLINE_H
#define FIFTEEN_EXPLAIN_OUTLINE_H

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

#endif
