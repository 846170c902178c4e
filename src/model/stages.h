/* The stages into which a solution falls, noted by the solver for a lesson to put into words. */
#ifndef FIFTEEN_MODEL_STAGES_H
#define FIFTEEN_MODEL_STAGES_H

#include "model/grid.h"

#include <fifteen/context.h>

/* With what `tiles` holds for each. */
enum stage_kind {
    STAGE_ROW_START,   /* The first and the last of the tiles placed. */
    STAGE_ROW_END,     /* The pair. */
    STAGE_COLUMN,      /* The pair. */
    STAGE_TWO_ROWS,    /* The tile placed, and the first of its row. */
    STAGE_BLANK_HOME,  /* Nothing. */
    STAGE_BLANK_ASIDE, /* Nothing. */

    /* The last row's five steps: its three tiles, in the order that they lay in. */
    STAGE_ROTATE,
    STAGE_GATHER,
    STAGE_REORDER,
    STAGE_REJOIN,
    STAGE_ROTATE_BACK,

    /* A 3-cycle: each tile takes the cell of the next. */
    STAGE_SET_UP,
    STAGE_TURN,
    STAGE_UNDO,
};

/* Every stage has moves; they begin where those of the one before end. */
struct stage {
    enum stage_kind kind;
    uint32_t tiles[3]; /* Each named by its home. */
    bool exchanged;    /* A pair met in the wrong order. */
    size_t end;
};

/* Start one as `struct stages stages = {.grid = grid}`. A failed allocation is remembered. */
struct stages {
    struct grid grid;
    struct stage *list;
    size_t count;
    size_t capacity;
    bool failed;
};

void stages_add(const fifteen_context *context, struct stages *stages, struct stage stage);
void stages_clear(const fifteen_context *context, struct stages *stages);

#endif
