/* The public lesson: a solution by the method rows or cycles, cut into stages that each have a
 * title, a reason, moves and a board. */
#include "base/memory.h"
#include "explain/lesson_text.h"
#include "model/board.h"
#include "model/solution.h"

#include <fifteen/lesson.h>

/* A stage as the caller sees it, and what it points to. */
struct lesson_stage {
    fifteen_stage stage;
    char *title;
    char *why;
    fifteen_moves moves;
    fifteen_board *board;
};

struct fifteen_lesson {
    fifteen_context *context;
    char *overview;
    struct lesson_stage stages[MAX_SECTIONS];
    size_t count;
};

static fifteen_status write_overview(fifteen_lesson *lesson, const struct outline *outline,
                                     const fifteen_board *goal)
{
    struct text text = {.context = lesson->context};
    lesson_write_overview(&text, outline, goal);
    return text_finish(&text, &lesson->overview);
}

/* Plays the writer's section on a copy of `before`, and puts it into words. */
static fifteen_status fill_stage(struct lesson_stage *stage, struct section_writer writer,
                                 const fifteen_board *before, const fifteen_moves *solution)
{
    fifteen_context *context = board_context(before);
    size_t length = writer.section->end_move - writer.section->first_move;
    stage->moves.context = context;
    moves_append(&stage->moves, solution->steps + writer.section->first_move, length);
    if (stage->moves.failed)
        return FAIL_NO_MEMORY(context);
    fifteen_status status = fifteen_board_copy(before, &stage->board);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(stage->board, &stage->moves, 0, length);
    if (status != FIFTEEN_OK)
        return status;

    writer.moves = &stage->moves;
    writer.after = stage->board;
    writer.title = writer.why = (struct text){.context = context};
    lesson_write_section(&writer);
    status = text_finish(&writer.title, &stage->title);
    fifteen_status why_status = text_finish(&writer.why, &stage->why);
    stage->stage = (fifteen_stage){stage->title, stage->why, &stage->moves, stage->board};
    return status != FIFTEEN_OK ? status : why_status;
}

static fifteen_status fill(fifteen_lesson *lesson, const fifteen_solution *solution,
                           const fifteen_board *board, const fifteen_board *goal)
{
    struct outline outline;
    outline_make(&outline, &solution->stages);
    struct grid grid = board->puzzle->grid;
    struct grid solved = solution->stages.grid;
    bool fits = outline.count == 0 || (grid.width == solved.width && grid.height == solved.height);

    fifteen_status status = fits ? write_overview(lesson, &outline, goal) : FIFTEEN_BAD_INPUT;
    while (status == FIFTEEN_OK && lesson->count < outline.count) {
        struct section_writer writer = {
            .outline = &outline, .section = &outline.sections[lesson->count], .goal = goal};
        struct lesson_stage *stage = &lesson->stages[lesson->count++];
        status = fill_stage(stage, writer, board, &solution->sequences[0]);
        board = stage->board;
    }
    if (status == FIFTEEN_BAD_INPUT || (status == FIFTEEN_OK && !fifteen_board_equal(board, goal)))
        return FAIL(lesson->context, FIFTEEN_BAD_INPUT,
                    "the solution is for another board or goal");
    return status;
}

fifteen_status fifteen_lesson_create(const fifteen_solution *solution, const fifteen_board *board,
                                     const fifteen_board *goal, fifteen_lesson **lesson)
{
    *lesson = NULL;
    fifteen_context *context = board_context(board);
    if (solution->stages.count == 0 && solution_length(solution) > 0)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "only the methods rows and cycles have lessons");

    fifteen_board *owned;
    fifteen_status status = goal_resolve(board, &goal, &owned);
    if (status == FIFTEEN_OK) {
        fifteen_lesson empty = {.context = context};
        *lesson = memory_duplicate(context, &empty, sizeof empty);
        if (*lesson)
            status = fill(*lesson, solution, board, goal);
        else
            status = FAIL_NO_MEMORY(context);
    }
    fifteen_board_free(owned);
    if (status != FIFTEEN_OK) {
        fifteen_lesson_free(*lesson);
        *lesson = NULL;
    }
    return status;
}

void fifteen_lesson_free(fifteen_lesson *lesson)
{
    if (!lesson)
        return;
    for (struct lesson_stage *stage = lesson->stages; stage < lesson->stages + lesson->count;
         stage++) {
        memory_free(lesson->context, stage->title);
        memory_free(lesson->context, stage->why);
        moves_clear(&stage->moves);
        fifteen_board_free(stage->board);
    }
    memory_free(lesson->context, lesson->overview);
    memory_free(lesson->context, lesson);
}

const char *fifteen_lesson_overview(const fifteen_lesson *lesson)
{
    return lesson->overview;
}

const fifteen_stage *fifteen_lesson_stage(const fifteen_lesson *lesson, size_t index)
{
    return index < lesson->count ? &lesson->stages[index].stage : NULL;
}
