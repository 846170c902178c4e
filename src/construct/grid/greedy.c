#include "construct/grid/greedy.h"

#include "construct/grid/line.h"

static bool top_row_is_done(const struct slider *slider, struct frame frame)
{
    for (int32_t x = 0; x < frame.width; x++)
        if (!slider_is_home(slider, frame_at(frame, x, 0)))
            return false;
    return frame_locate(frame, slider->blank_home).y > 0;
}

/* Locks and leaves out every side that is right already. Work in a line disturbs the next, so this
 * keeps a small patch of disorder from being swept across the whole board. */
static struct frame trim(struct slider *slider, struct frame frame)
{
    for (unsigned side = 0; side < 4; side++) {
        while (frame.height > 2 && top_row_is_done(slider, frame)) {
            for (int32_t x = 0; x < frame.width; x++)
                slider_at(slider, frame_at(frame, x, 0))->locked = true;
            frame = frame_without_top_row(frame);
        }
        frame = frame_transposed(frame_mirrored(frame));
    }
    return frame;
}

/* Places the shorter side that does not hold the blank's home, and returns what is left. */
static struct frame place_side(struct slider *slider, struct frame frame)
{
    if (frame.width > frame.height)
        frame = frame_transposed(frame);
    frame = frame_sparing(frame, slider->blank_home);
    line_place_start(slider, frame);
    line_place_end(slider, frame);
    return frame_without_top_row(frame);
}

static bool square_is_solved(const struct slider *slider, struct frame square)
{
    return slider_is_home(slider, frame_at(square, 0, 0)) &&
           slider_is_home(slider, frame_at(square, 1, 0)) &&
           slider_is_home(slider, frame_at(square, 0, 1));
}

/* Sends the blank round the square until it is solved, for at most `limit` moves. */
static void circle(struct slider *slider, struct frame square, unsigned limit)
{
    static const enum direction onward[2][2] = {{RIGHT, DOWN}, {UP, LEFT}};
    for (; limit > 0 && !square_is_solved(slider, square); limit--) {
        struct point place = frame_locate(square, slider->blank);
        slider_step(slider, frame_direction(square, onward[place.y][place.x]));
    }
}

/* The twelve states of a 2x2 square form one circle. If half of it does not reach the goal, going
 * the other way cancels those moves and then takes the shorter path. */
static void turn_square(struct slider *slider, struct frame square)
{
    circle(slider, square, 6);
    circle(slider, frame_transposed(square), 12);
}

fifteen_status greedy_solve(const struct grid_problem *problem, fifteen_moves *moves)
{
    struct slider slider;
    if (!slider_start(&slider, problem, moves, NULL))
        return FIFTEEN_NO_MEMORY;
    struct frame frame = frame_of(problem->grid);
    if (frame.width == 1 || frame.height == 1) {
        slider_walk(&slider, slider.blank_home);
    } else {
        frame = trim(&slider, frame);
        while (frame.width > 2 || frame.height > 2)
            frame = place_side(&slider, frame);
        turn_square(&slider, frame);
    }
    return slider_finish(&slider);
}
