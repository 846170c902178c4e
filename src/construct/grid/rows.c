#include "construct/grid/rows.h"

#include "construct/grid/belt.h"
#include "construct/grid/line.h"

enum { STEPS = 5 };

/* The blank's moves in each of the five steps, from the bottom right of a frame 4 wide and 2 high:
 * for the last row 14 15 13, and the same backwards for 15 13 14. */
static const char *const five_steps[2][STEPS] = {
    {"ullldrr", "uld", "lur", "rd", "llurrrd"},
    {"ullldrr", "ul", "ldr", "urd", "llurrrd"},
};

static uint32_t tile_at_home(const struct slider *slider, struct frame frame, int32_t x)
{
    return point_cell(slider->grid, frame_at(frame, x, 0));
}

/* Places the top row, or the bottom one if the blank belongs in the top; returns the rest. */
static struct frame place_line(struct slider *slider, struct frame frame, enum stage_kind ending)
{
    frame = frame_sparing(frame, slider->blank_home);
    if (frame.width > 2) {
        line_place_start(slider, frame);
        slider_end_stage(slider,
                         (struct stage){.kind = STAGE_ROW_START,
                                        .tiles = {tile_at_home(slider, frame, 0),
                                                  tile_at_home(slider, frame, frame.width - 3)}});
    }
    struct stage pair = {.kind = ending,
                         .tiles = {tile_at_home(slider, frame, frame.width - 2),
                                   tile_at_home(slider, frame, frame.width - 1)}};
    pair.exchanged = line_place_end(slider, frame);
    slider_end_stage(slider, pair);
    return frame_without_top_row(frame);
}

static void place_upper_row(struct slider *slider, struct frame frame)
{
    for (int32_t x = 0; x < frame.width; x++) {
        belt_place(slider, frame, x + 1);
        slider_end_stage(slider, (struct stage){.kind = STAGE_BELT,
                                                .tiles = {tile_at_home(slider, frame, x),
                                                          tile_at_home(slider, frame, 0)}});
    }
}

/* The last row's three tiles are an even permutation: in order, or one of two 3-cycles. */
static void order_last_row(struct slider *slider, struct frame frame)
{
    struct stage stage = {0};
    int32_t homes[BELT_WIDTH];
    size_t count = 0;
    for (int32_t x = 0; x < BELT_WIDTH; x++) {
        struct point tile = slider_at(slider, frame_at(frame, x, 1))->tile;
        if (!point_equal(tile, slider->blank_home)) {
            homes[count] = frame_locate(frame, tile).x;
            stage.tiles[count++] = point_cell(slider->grid, tile);
        }
    }
    if (homes[0] < homes[1] && homes[1] < homes[2])
        return;

    struct point corner = frame_at(frame, BELT_WIDTH - 1, 1);
    slider_walk(slider, corner);
    bool home = point_equal(corner, slider->blank_home);
    slider_end_stage(slider, (struct stage){.kind = home ? STAGE_BLANK_HOME : STAGE_BLANK_ASIDE});
    for (unsigned step = 0; step < STEPS; step++) {
        slider_play(slider, frame, five_steps[homes[0] > homes[1]][step]);
        stage.kind = (enum stage_kind)(STAGE_RING + step);
        slider_end_stage(slider, stage);
    }
}

static void place_tiles(struct slider *slider, struct frame frame)
{
    while (frame.height > 2)
        frame = place_line(slider, frame, STAGE_ROW_END);
    while (frame.width > BELT_WIDTH)
        frame = frame_transposed(place_line(slider, frame_transposed(frame), STAGE_COLUMN));

    frame = frame_sparing(frame, slider->blank_home);
    if (2 * frame_locate(frame, slider->blank_home).x + 1 < frame.width)
        frame = frame_mirrored(frame);
    place_upper_row(slider, frame);
    /* Fewer than three tiles have only one even order. */
    if (frame.width == BELT_WIDTH)
        order_last_row(slider, frame);
}

fifteen_status rows_solve(const struct grid_problem *problem, fifteen_moves *moves,
                          struct stages *stages)
{
    struct slider slider;
    if (!slider_start(&slider, problem, moves, stages))
        return FIFTEEN_NO_MEMORY;
    if (problem->grid.width > 1 && problem->grid.height > 1)
        place_tiles(&slider, frame_of(problem->grid));
    slider_walk(&slider, slider.blank_home);
    slider_end_stage(&slider, (struct stage){.kind = STAGE_BLANK_HOME});
    return slider_finish(&slider);
}
