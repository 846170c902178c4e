#include "base/memory.h"
#include "explain/lesson_text.h"
#include "model/goal.h"
#include "model/solution.h"

#include <fifteen/lesson.h>

/* A stage as the caller sees it, and what it points to. */
struct page {
    fifteen_stage stage;
    char *title;
    char *why;
    fifteen_moves moves;
    fifteen_board *board;
};

struct fifteen_lesson {
    fifteen_context *context;
    char *overview;
    struct page pages[MAX_PARTS];
    size_t count;
};

static void write_merged(struct scene *scene)
{
    static const char *const nouns[] = {
        [TOPIC_ROW] = "row", [TOPIC_COLUMN] = "column", [TOPIC_CYCLE] = "cycle"};
    size_t count = scene->part->merged;
    text_printf(&scene->title, "%zu more %s%s", count, nouns[scene->part->topic],
                count == 1 ? "" : "s");
    text_printf(&scene->why, "Done in the same way as the two before.");
}

static void write_blank_home(struct scene *scene)
{
    const struct outline *outline = scene->outline;
    text_printf(&scene->title, "Bring the blank home");
    if (scene->part == &outline->parts[outline->count - 1])
        text_printf(&scene->why, "The tiles on its way slide into place, and the board is solved.");
    else
        text_printf(&scene->why, "What is left is a permutation of the tiles alone.");
}

static void write_part(struct scene *scene)
{
    if (scene->part->merged > 0)
        write_merged(scene);
    else if (scene->part->stage->kind == STAGE_BLANK_HOME)
        write_blank_home(scene);
    else if (scene->part->topic == TOPIC_CYCLE)
        cycles_write_part(scene);
    else
        rows_write_part(scene);
}

static fifteen_status write_overview(fifteen_lesson *lesson, const struct outline *outline,
                                     const fifteen_board *goal)
{
    struct text text = {.context = lesson->context};
    if (outline->count == 0)
        text_printf(&text, "The board is already at the goal.");
    else if (outline->count == 1 && outline->parts[0].stage->kind == STAGE_BLANK_HOME)
        text_printf(&text, "The tiles are in order, and only the blank has to move.");
    else if (outline->totals[TOPIC_CYCLE] > 0)
        cycles_write_overview(&text, outline, goal);
    else
        rows_write_overview(&text, goal->puzzle->grid);
    return text_finish(&text, &lesson->overview);
}

/* Plays the scene's part on a copy of `before`, and writes it up. */
static fifteen_status fill_page(struct page *page, struct scene scene, const fifteen_board *before,
                                const fifteen_moves *solution)
{
    fifteen_context *context = board_context(before);
    size_t length = scene.part->end_move - scene.part->first_move;
    page->moves.context = context;
    moves_append(&page->moves, solution->steps + scene.part->first_move, length);
    if (page->moves.failed)
        return FAIL_NO_MEMORY(context);
    fifteen_status status = fifteen_board_copy(before, &page->board);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(page->board, &page->moves, 0, length);
    if (status != FIFTEEN_OK)
        return status;

    scene.moves = &page->moves;
    scene.after = page->board;
    scene.title = scene.why = (struct text){.context = context};
    write_part(&scene);
    status = text_finish(&scene.title, &page->title);
    fifteen_status why_status = text_finish(&scene.why, &page->why);
    page->stage = (fifteen_stage){page->title, page->why, &page->moves, page->board};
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
        struct scene scene = {
            .outline = &outline, .part = &outline.parts[lesson->count], .goal = goal};
        struct page *page = &lesson->pages[lesson->count++];
        status = fill_page(page, scene, board, &solution->sequences[0]);
        board = page->board;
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
    for (struct page *page = lesson->pages; page < lesson->pages + lesson->count; page++) {
        memory_free(lesson->context, page->title);
        memory_free(lesson->context, page->why);
        moves_clear(&page->moves);
        fifteen_board_free(page->board);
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
    return index < lesson->count ? &lesson->pages[index].stage : NULL;
}
