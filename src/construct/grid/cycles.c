#include "construct/grid/cycles.h"

#include "construct/grid/line.h"

/* Throughout, `corner` is the whole board, with the corner where tiles turn as its origin. It is at
 * least 3 high, unless the board is 2x2. */

static struct frame nearest_corner(const struct slider *slider)
{
    struct frame corner = frame_of(slider->grid);
    if (2 * slider->blank_home.x >= corner.width)
        corner = frame_mirrored(corner);
    if (2 * slider->blank_home.y >= corner.height)
        corner = frame_upside_down(corner);
    return corner.height < 3 ? frame_transposed(corner) : corner;
}

static bool in_square(struct frame corner, struct point cell)
{
    struct point place = frame_locate(corner, cell);
    return place.x < 2 && place.y < 2;
}

static void sort_nearest_first(const struct slider *slider, struct point target,
                               struct point tiles[3])
{
    for (unsigned pass = 0; pass < 3; pass++) {
        struct point *pair = tiles + pass % 2;
        if (point_distance(slider_find(slider, pair[1]), target) <
            point_distance(slider_find(slider, pair[0]), target)) {
            struct point nearer = pair[1];
            pair[1] = pair[0];
            pair[0] = nearer;
        }
    }
}

/* With two tiles locked in the top row, brings the third into the square, and the blank too. */
static void fetch_third(struct slider *slider, struct frame corner, struct point tile)
{
    struct point below = frame_at(corner, 0, 1);
    if (corner.width == 3) {
        /* The rest of the row is a dead end: from there, all three tiles shift round together. */
        struct point pocket = frame_at(corner, 2, 0);
        if (point_equal(slider->blank, pocket))
            slider_step(slider, corner.down);
        if (point_equal(slider_find(slider, tile), pocket)) {
            slider_walk(slider, below);
            slider_play(slider, corner, "urrdl");
            return;
        }
    }
    slider_carry(slider, tile, below);
    slider_walk_around(slider, below, frame_at(corner, 1, 1));
}

/* Brings the tiles into the corner's 2x2 square, and the blank into the corner itself. */
static void set_up(struct slider *slider, struct frame corner, const struct point cycle[3])
{
    bool gathered = in_square(corner, slider->blank);
    for (unsigned i = 0; i < 3; i++)
        gathered = gathered && in_square(corner, slider_find(slider, cycle[i]));
    if (!gathered) {
        struct point tiles[3] = {cycle[0], cycle[1], cycle[2]};
        sort_nearest_first(slider, corner.origin, tiles);
        if (corner.width == 2) {
            line_place_pair(slider, corner, tiles[0], tiles[1]);
        } else {
            line_place_tile(slider, tiles[0], corner.origin);
            line_place_tile(slider, tiles[1], frame_at(corner, 1, 0));
        }
        fetch_third(slider, corner, tiles[2]);
        slider_at(slider, corner.origin)->locked = false;
        slider_at(slider, frame_at(corner, 1, 0))->locked = false;
    }
    slider_walk(slider, corner.origin);
}

/* Which of the square's three cells holds a tile, counting round from the one beside the corner. */
static int32_t seat_of(const struct slider *slider, struct frame corner, struct point tile)
{
    struct point place = frame_locate(corner, slider_find(slider, tile));
    return place.y + 1 - place.x;
}

/* Sends each tile to the cell of the next, and moves no other. */
static void play_cycle(struct slider *slider, struct frame corner, const struct point cycle[3])
{
    struct stage stage = {.kind = STAGE_SET_UP};
    for (unsigned i = 0; i < 3; i++)
        stage.tiles[i] = point_cell(slider->grid, cycle[i]);
    const fifteen_moves *moves = slider->moves;
    size_t first = moves->length;
    set_up(slider, corner, cycle);
    size_t end = moves->length;
    slider_end_stage(slider, stage);

    bool onward = (seat_of(slider, corner, cycle[0]) + 1) % 3 == seat_of(slider, corner, cycle[1]);
    slider_play(slider, corner, onward ? "drul" : "rdlu");
    stage.kind = STAGE_TURN;
    slider_end_stage(slider, stage);

    while (end > first && !moves->failed)
        slider_step(slider, direction_reversed(moves->steps[--end]));
    stage.kind = STAGE_UNDO;
    slider_end_stage(slider, stage);
}

/* The cells in reading order, from the corner. */
static struct point nth_cell(struct frame corner, int32_t index)
{
    return frame_at(corner, index % corner.width, index / corner.width);
}

/* Each 3-cycle sends home the tile on one cell and the tile that it displaces. Keeping to that cell
 * until it is right, and taking cells from the corner on, keeps one of the three tiles close by. */
static void play_cycles(struct slider *slider, struct frame corner)
{
    int32_t cells = corner.width * corner.height;
    int32_t spare = 0;
    for (int32_t index = 0; index < cells; index++) {
        struct point cell = nth_cell(corner, index);
        while (!slider_is_home(slider, cell) && !slider->moves->failed) {
            struct point cycle[3] = {slider_at(slider, cell)->tile};
            cycle[1] = slider_at(slider, cycle[0])->tile;
            struct point third = cycle[1];
            /* Two tiles that need only swap borrow a third. As the board is even, there is one. */
            while (point_equal(third, cell) || point_equal(third, cycle[0]) ||
                   slider_is_home(slider, third))
                third = nth_cell(corner, spare++ % cells);
            cycle[2] = slider_at(slider, third)->tile;
            play_cycle(slider, corner, cycle);
        }
    }
}

fifteen_status cycles_solve(const struct grid_problem *problem, fifteen_moves *moves,
                            struct stages *stages)
{
    struct slider slider;
    if (!slider_start(&slider, problem, moves, stages))
        return FIFTEEN_NO_MEMORY;
    slider_walk(&slider, slider.blank_home);
    slider_end_stage(&slider, (struct stage){.kind = STAGE_BLANK_HOME});
    play_cycles(&slider, nearest_corner(&slider));
    return slider_finish(&slider);
}
