/* What the Learn view shows of a board: its working, and the group of its moves. */
#include "bridge.h"

/* For each cell, the goal cell of the tile that lies on it. */
static void reply_homes(const fifteen_findings *findings)
{
    const uint32_t *tile_on = fifteen_permutation_images(findings->cell_to_tile);
    const uint32_t *home_of = fifteen_permutation_images(findings->goal_tile_to_cell);
    fifteen_record_open_list(reply(), "homes");
    for (size_t cell = 0; cell < fifteen_permutation_degree(findings->cell_to_tile); cell++)
        reply_number(NULL, home_of[tile_on[cell]]);
    fifteen_record_close(reply());
}

/* The sign of the tiles' order along the snake. */
static fifteen_status reply_slots_sign(const fifteen_findings *findings)
{
    size_t tiles = fifteen_permutation_degree(findings->cell_to_tile) - 1;
    fifteen_permutation *slots;
    fifteen_status status =
        fifteen_permutation_create(bridge_context(), findings->slots, tiles, &slots);
    if (status == FIFTEEN_OK)
        reply_number("slots_sign", fifteen_permutation_sign(slots));
    fifteen_permutation_free(slots);
    return status;
}

CALL(learn_working, const char *board, const char *goal, fifteen_proof proof)
{
    fifteen_working_options options = {.struct_size = sizeof options, .proof = proof};
    struct board_pair pair;
    fifteen_working *working = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_working_create(pair.board, pair.goal, &options, &working);
    if (status == FIFTEEN_OK) {
        const fifteen_findings *findings = fifteen_working_findings(working);
        fifteen_record_working(reply(), working, pair.board, pair.goal, proof,
                               fifteen_board_notation(pair.board));
        reply_homes(findings);
        if (findings->slots)
            status = reply_slots_sign(findings);
    }
    fifteen_working_free(working);
    board_pair_free(&pair);
    return reply_send(status);
}

CALL(learn_group, const char *goal)
{
    struct board_pair pair;
    fifteen_group *group = NULL;
    fifteen_status status = board_pair_read(&pair, "", goal, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_group_from_goal(pair.board, &group);
    if (status == FIFTEEN_OK) {
        fifteen_record_group(reply(), group);
        fifteen_record_group_classes(reply(), group, pair.board);
    }
    fifteen_group_free(group);
    board_pair_free(&pair);
    return reply_send(status);
}
