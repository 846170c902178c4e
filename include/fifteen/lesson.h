/* A solution told as a lesson: named stages, each with its moves, its board and its reason. */
#ifndef FIFTEEN_LESSON_H
#define FIFTEEN_LESSON_H

#include <fifteen/solve.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_lesson fifteen_lesson;

/* The library owns this struct. */
typedef struct fifteen_stage {
    const char *title;
    const char *why; /* Whole sentences, in the board's own tile numbers. */
    const fifteen_moves *moves;
    const fifteen_board *board; /* After the moves. */
} fifteen_stage;

/* Explains a solution of `board` for `goal`, which may be NULL. Only the methods rows and cycles
 * have lessons: moves from any other give FIFTEEN_UNSUPPORTED. It has at most 40 stages: where
 * there would be more, it shows the first two rows, columns or 3-cycles, and the others of each
 * kind as one stage. */
fifteen_status fifteen_lesson_create(const fifteen_solution *solution, const fifteen_board *board,
                                     const fifteen_board *goal, fifteen_lesson **lesson);
void fifteen_lesson_free(fifteen_lesson *lesson);

/* The plan, in a few sentences. */
const char *fifteen_lesson_overview(const fifteen_lesson *lesson);
/* The stages in turn from index 0, then NULL. Their moves together are the solution's. */
const fifteen_stage *fifteen_lesson_stage(const fifteen_lesson *lesson, size_t index);

FIFTEEN_END_API

#endif
