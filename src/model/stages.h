/* The stages of a solution by the method rows or cycles. The solver records them, and a lesson puts
 * them into words. */
#ifndef FIFTEEN_MODEL_STAGES_H
#define FIFTEEN_MODEL_STAGES_H

#include "model/grid.h"

#include <fifteen/context.h>

/* Beside each kind is what the stage's `tiles` holds. */
enum stage_kind {
    STAGE_ROW_START,   /* The first and the last of the tiles placed. */
    STAGE_ROW_END,     /* The pair. */
    STAGE_COLUMN,      /* The pair. */
    STAGE_TWO_ROWS,    /* The tile placed, and the first of its row. */
    STAGE_BLANK_HOME,  /* Nothing. */
    STAGE_BLANK_ASIDE, /* Nothing. */

    /* The five steps that fix a 3-cycle in the last row: its tiles, in their order before the
     * steps. */
    STAGE_ROTATE,
    STAGE_GATHER,
    STAGE_REORDER,
    STAGE_REJOIN,
    STAGE_ROTATE_BACK,

    /* The three steps of a conjugate: the 3-cycle, in which each tile takes the cell of the
     * next. */
    STAGE_SET_UP,
    STAGE_TURN,
    STAGE_UNDO,
};

/* Every stage has moves; they begin where those of the one before end. */
struct stage {
    enum stage_kind kind;
    uint32_t tiles[3]; /* Each is named by its goal cell. */
    bool exchanged;    /* Whether a pair arrived in the wrong order, and had to be exchanged. */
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
