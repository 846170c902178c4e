/* The mathematics of a board: the working behind its verdict, and its puzzle's group. */
#include "reply.h"

#include <stdlib.h>

static void reply_item(const fifteen_item *item)
{
    reply_open(NULL, '{');
    reply_text("text", item->text);
    reply_text("formula", item->formula);
    reply_open("rows", '[');
    for (size_t row = 0; row < item->rows; row++) {
        reply_open(NULL, '[');
        for (size_t column = 0; column < item->columns; column++)
            reply_text(NULL, item->cells[row * item->columns + column]);
        reply_close(']');
    }
    reply_close(']');
    if (item->moves)
        reply_moves("moves", item->moves, item->board);
    else if (item->board)
        reply_board("board", item->board);
    reply_close('}');
}

static void reply_steps(const fifteen_working *working)
{
    reply_open("steps", '[');
    for (size_t step = 0; fifteen_working_title(working, step); step++) {
        reply_open(NULL, '{');
        reply_text("title", fifteen_working_title(working, step));
        reply_open("items", '[');
        for (size_t i = 0; fifteen_working_item(working, step, i); i++)
            reply_item(fifteen_working_item(working, step, i));
        reply_close(']');
        reply_close('}');
    }
    reply_close(']');
}

/* Writes {images, even}. */
static fifteen_status reply_permutation(const char *key, const uint32_t *images, size_t degree)
{
    fifteen_permutation *permutation;
    fifteen_status status =
        fifteen_permutation_create(bridge_context(), images, degree, &permutation);
    if (status != FIFTEEN_OK)
        return status;
    reply_open(key, '{');
    reply_numbers("images", images, degree);
    reply_bool("even", fifteen_permutation_sign(permutation) > 0);
    reply_close('}');
    fifteen_permutation_free(permutation);
    return FIFTEEN_OK;
}

/* Sends each cell to the home of what lies on it. */
static fifteen_status reply_homes(const fifteen_findings *findings, size_t cells)
{
    const uint32_t *tile_on = fifteen_permutation_images(findings->cell_to_tile);
    const uint32_t *home_of = fifteen_permutation_images(findings->goal_tile_to_cell);
    uint32_t *homes = malloc(cells * sizeof *homes);
    if (!homes)
        return bridge_refuse("out of memory");
    for (size_t cell = 0; cell < cells; cell++)
        homes[cell] = home_of[tile_on[cell]];
    fifteen_status status = reply_permutation("homes", homes, cells);
    free(homes);
    return status;
}

static fifteen_status reply_findings(const fifteen_findings *findings)
{
    size_t cells = fifteen_permutation_degree(findings->cell_to_tile);
    reply_bool("solvable", findings->solvable);
    reply_number("blankDistance", (double)findings->blank_distance);
    reply_numbers("path", findings->path, findings->path ? cells : 0);
    fifteen_status status = reply_homes(findings, cells);
    if (status == FIFTEEN_OK && findings->slots)
        status = reply_permutation("slots", findings->slots, cells - 1);
    return status;
}

CALL(learn_working, const char *board, const char *goal, fifteen_proof proof)
{
    fifteen_working_options options = {.struct_size = sizeof options, .proof = proof};
    struct task task;
    fifteen_working *working = NULL;
    fifteen_status status = task_read(&task, "", board, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_working_create(task.board, task.goal, &options, &working);
    if (status == FIFTEEN_OK) {
        reply_steps(working);
        status = reply_findings(fifteen_working_findings(working));
    }
    fifteen_working_free(working);
    task_free(&task);
    return reply_send(status);
}

CALL(learn_group, const char *goal)
{
    struct task task;
    fifteen_group *group = NULL;
    fifteen_status status = task_read(&task, "", goal, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_group_from_goal(task.board, &group);
    if (status == FIFTEEN_OK) {
        reply_text("name", fifteen_group_name(group));
        reply_text("states", fifteen_group_states(group));
        reply_text("classes", fifteen_group_classes(group));
    }
    fifteen_group_free(group);
    task_free(&task);
    return reply_send(status);
}
