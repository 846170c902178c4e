#include "construct/grid/line.h"

/* The shortest way to exchange the top two tiles of a frame 2 wide and 3 high, whatever becomes of
 * the others. The blank starts under the left one. */
static const char exchange[] = "urdldruuldrdluurd";

void line_place_tile(struct slider *slider, struct point tile, struct point cell)
{
    slider_carry(slider, tile, cell);
    slider_at(slider, cell)->locked = true;
}

void line_place_start(struct slider *slider, struct frame frame)
{
    for (int32_t x = 0; x < frame.width - 2; x++)
        line_place_tile(slider, frame_at(frame, x, 0), frame_at(frame, x, 0));
}

/* Roughly what turn_in() would cost. */
static int32_t pair_cost(const struct slider *slider, struct frame end, struct point left,
                         struct point right)
{
    struct point leader = slider_find(slider, left);
    struct point follower = slider_find(slider, right);
    int32_t carried =
        point_distance(leader, frame_at(end, 1, 0)) + point_distance(follower, frame_at(end, 1, 1));
    return 4 * carried + point_distance(slider->blank, leader);
}

/* The last tile of a row cannot enter alone. So the left tile waits on the right one's cell, the
 * right one comes under it, and two moves turn both in. `end` is a frame 2 wide. */
static bool turn_in(struct slider *slider, struct frame end, struct point left, struct point right)
{
    struct point pocket = frame_at(end, 0, 0);
    struct point corner = frame_at(end, 1, 0);
    struct point mouth = frame_at(end, 0, 1);
    slider_carry(slider, left, corner);
    slider_at(slider, corner)->locked = true;

    if (point_equal(slider->blank, pocket) && point_equal(slider_find(slider, right), mouth))
        slider_step(slider, end.down);
    if (point_equal(slider_find(slider, right), pocket)) {
        slider_walk(slider, mouth);
        slider_play(slider, end, exchange);
        return true;
    }
    slider_carry(slider, right, frame_at(end, 1, 1));
    slider_walk_around(slider, frame_at(end, 1, 1), pocket);
    slider_play(slider, end, "rd");
    return false;
}

bool line_place_pair(struct slider *slider, struct frame frame, struct point first,
                     struct point second)
{
    struct frame end = {frame_at(frame, frame.width - 2, 0), frame.right, frame.down, 2, 3};
    struct frame mirror = frame_mirrored(end);
    bool exchanged = false;
    if (!point_equal(slider_find(slider, first), end.origin) ||
        !point_equal(slider_find(slider, second), mirror.origin))
        exchanged =
            pair_cost(slider, end, first, second) <= pair_cost(slider, mirror, second, first)
                ? turn_in(slider, end, first, second)
                : turn_in(slider, mirror, second, first);
    slider_at(slider, end.origin)->locked = true;
    slider_at(slider, mirror.origin)->locked = true;
    return exchanged;
}

bool line_place_end(struct slider *slider, struct frame frame)
{
    return line_place_pair(slider, frame, frame_at(frame, frame.width - 2, 0),
                           frame_at(frame, frame.width - 1, 0));
}
