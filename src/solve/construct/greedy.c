#include "solve/construct/greedy.h"

#include "solve/construct/line.h"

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

/* The twelve states of a 2x2 square form one circle, so the blank goes round the shorter way. */
static void turn_square(struct slider *slider, struct frame square)
{
    enum { STATES = 12 };
    static const char *const onward[2][2] = {{"r", "d"}, {"u", "l"}};
    static const char *const back[2][2] = {{"d", "l"}, {"r", "u"}};
    struct frame turned = frame_transposed(square);

    unsigned steps = 0;
    for (; steps < STATES / 2 && !square_is_solved(slider, square); steps++)
        slider_play(
            slider, square,
            onward[frame_row_of(square, slider->blank)][frame_row_of(turned, slider->blank)]);
    /* If that was the wrong way, going back cancels it. */
    for (; steps < 2 * STATES && !square_is_solved(slider, square); steps++)
        slider_play(slider, square,
                    back[frame_row_of(square, slider->blank)][frame_row_of(turned, slider->blank)]);
}

fifteen_status greedy_solve(const struct position *position, fifteen_moves *moves)
{
    struct slider slider;
    if (!slider_start(&slider, position, moves))
        return FIFTEEN_NO_MEMORY;
    struct frame frame = frame_of(position->grid);
    if (frame.width == 1 || frame.height == 1) {
        slider_walk(&slider, slider.blank_home);
    } else {
        while (frame.width > 2 || frame.height > 2)
            frame = place_side(&slider, frame);
        turn_square(&slider, frame);
    }
    return slider_finish(&slider);
}
