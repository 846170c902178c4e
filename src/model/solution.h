/* The stages of a solution by the method rows or cycles. The solver records them, and a lesson puts
 * them into words. */
#ifndef FIFTEEN_MODEL_SOLUTION_H
#define FIFTEEN_MODEL_SOLUTION_H

#include "model/grid.h"
#include "model/moves.h"

#include <fifteen/context.h>
#include <fifteen/solve.h>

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

/* What is known about a board so far: its best moves, and a length that none can beat. */

enum { TABLES_NAME_SIZE = 16 };

struct fifteen_solution {
    fifteen_context *context;
    fifteen_metric metric;    /* Of lengths and the bound. Set it before there is either. */
    fifteen_moves *sequences; /* All of one length. */
    uint64_t pushes;          /* That length, if the metric is mtm. */
    size_t count;
    size_t capacity;
    struct stages stages; /* Of the first sequence, if its method noted any. */
    uint64_t lower_bound;
    uint64_t nodes;
    double seconds;
    char tables[TABLES_NAME_SIZE];
};

/* With no moves yet, or NULL. Like the rest, safe on any thread and sets no error. */
fifteen_solution *solution_create(fifteen_context *context);

/* Takes over `moves`, leaving it empty, and keeps them if they are the shortest yet. Returns
 * FIFTEEN_NO_MEMORY if they are incomplete or cannot be kept. */
fifteen_status solution_offer(fifteen_solution *solution, fifteen_moves *moves);

/* The same, but moves as short as the best are kept beside them. */
fifteen_status solution_add(fifteen_solution *solution, fifteen_moves *moves);

/* Puts the sequences in order, and drops any that is repeated. */
void solution_sort(fifteen_solution *solution);

/* The length of the best moves, or UINT64_MAX if there are none. */
uint64_t solution_length(const fifteen_solution *solution);

void solution_raise_bound(fifteen_solution *solution, uint64_t bound);

/* What there is to tell of a search that cannot say how far it has come. */
fifteen_progress solution_progress(const fifteen_solution *solution);

#endif
