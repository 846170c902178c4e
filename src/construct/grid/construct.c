/* The greedy method, and the choice among the three methods. Greedy places the shorter side of the
 * board, then solves the rest in the same way, until a 2x2 square is left. */
#include "construct/grid/construct.h"

#include "construct/grid/placer.h"

static bool top_row_is_done(const struct placer *placer, struct grid_frame frame)
{
    for (int32_t x = 0; x < frame.width; x++)
        if (!placer_is_home(placer, frame_at(frame, x, 0)))
            return false;
    return frame_locate(frame, placer->blank_home).y > 0;
}

/* Locks every side that is already solved, and returns the frame without them. Placing a line
 * disturbs the next one, so without this a small scrambled patch would spread over the whole
 * board. */
static struct grid_frame trim(struct placer *placer, struct grid_frame frame)
{
    for (unsigned side = 0; side < 4; side++) {
        while (frame.height > 2 && top_row_is_done(placer, frame)) {
            for (int32_t x = 0; x < frame.width; x++)
                placer_at(placer, frame_at(frame, x, 0))->locked = true;
            frame = frame_without_top_row(frame);
        }
        frame = frame_transposed(frame_mirrored(frame));
    }
    return frame;
}

/* Places the shorter side that does not hold the blank's home, and returns what is left. */
static struct grid_frame place_side(struct placer *placer, struct grid_frame frame)
{
    if (frame.width > frame.height)
        frame = frame_transposed(frame);
    frame = frame_sparing(frame, placer->blank_home);
    placer_place_row_start(placer, frame);
    placer_place_row_end(placer, frame);
    return frame_without_top_row(frame);
}

static bool square_is_solved(const struct placer *placer, struct grid_frame square)
{
    return placer_is_home(placer, frame_at(square, 0, 0)) &&
           placer_is_home(placer, frame_at(square, 1, 0)) &&
           placer_is_home(placer, frame_at(square, 0, 1));
}

/* Sends the blank round the square until it is solved, for at most `limit` moves. */
static void circle(struct placer *placer, struct grid_frame square, unsigned limit)
{
    static const enum direction onward[2][2] = {{RIGHT, DOWN}, {UP, LEFT}};
    for (; limit > 0 && !square_is_solved(placer, square); limit--) {
        struct point place = frame_locate(square, placer->blank);
        placer_step(placer, frame_direction(square, onward[place.y][place.x]));
    }
}

/* The twelve states of a 2x2 square form one cycle. If six moves one way do not reach the goal,
 * going the other way cancels them and then takes the shorter path. */
static void turn_square(struct placer *placer, struct grid_frame square)
{
    circle(placer, square, 6);
    circle(placer, frame_transposed(square), 12);
}

fifteen_status greedy_solve(const struct grid_problem *problem, fifteen_moves *moves)
{
    struct placer placer;
    if (!placer_start(&placer, problem, moves, NULL))
        return FIFTEEN_NO_MEMORY;
    struct grid_frame frame = frame_of(problem->grid);
    if (frame.width == 1 || frame.height == 1) {
        placer_walk(&placer, placer.blank_home);
    } else {
        frame = trim(&placer, frame);
        while (frame.width > 2 || frame.height > 2)
            frame = place_side(&placer, frame);
        turn_square(&placer, frame);
    }
    return placer_finish(&placer);
}

static fifteen_status run(const struct grid_problem *problem, fifteen_method method,
                          fifteen_moves *moves, struct stages *stages)
{
    switch (method) {
    case FIFTEEN_METHOD_ROWS:
        return rows_solve(problem, moves, stages);
    case FIFTEEN_METHOD_CYCLES:
        return cycles_solve(problem, moves, stages);
    default:
        return greedy_solve(problem, moves);
    }
}

fifteen_status construct_solve(const struct grid_problem *problem, fifteen_method method,
                               fifteen_solution *solution)
{
    fifteen_moves moves = {.context = problem->context};
    struct stages stages = {.grid = problem->grid};
    fifteen_status status = run(problem, method, &moves, &stages);
    bool best = moves.length < solution_length(solution);
    if (status == FIFTEEN_OK)
        status = solution_offer(solution, &moves);
    if (status == FIFTEEN_OK && best)
        solution->stages = stages;
    else
        stages_clear(problem->context, &stages);
    moves_clear(&moves);
    return status;
}
