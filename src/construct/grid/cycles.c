/* The cycles method, which follows the proof that every even permutation can be reached. With the
 * blank at home, the board is a product of 3-cycles. Each is played as a conjugate: bring the three
 * tiles into a corner's 2x2 square, turn the square, and undo the set-up. */
#include "construct/grid/construct.h"

#include "construct/grid/placer.h"

/* Throughout, `corner` is a frame of the whole board, whose origin is the corner where tiles turn.
 * It is at least 3 high, unless the board is 2x2. */

static struct grid_frame nearest_corner(const struct placer *placer)
{
    struct grid_frame corner = frame_of(placer->grid);
    if (2 * placer->blank_home.x >= corner.width)
        corner = frame_mirrored(corner);
    if (2 * placer->blank_home.y >= corner.height)
        corner = frame_upside_down(corner);
    return corner.height < 3 ? frame_transposed(corner) : corner;
}

static bool in_square(struct grid_frame corner, struct point cell)
{
    struct point place = frame_locate(corner, cell);
    return place.x < 2 && place.y < 2;
}

static void sort_nearest_first(const struct placer *placer, struct point target,
                               struct point tiles[3])
{
    for (unsigned pass = 0; pass < 3; pass++) {
        struct point *pair = tiles + pass % 2;
        if (point_distance(placer_find(placer, pair[1]), target) <
            point_distance(placer_find(placer, pair[0]), target)) {
            struct point nearer = pair[1];
            pair[1] = pair[0];
            pair[0] = nearer;
        }
    }
}

/* With two tiles locked in the top row, brings the third into the square, and the blank too. */
static void fetch_third(struct placer *placer, struct grid_frame corner, struct point tile)
{
    struct point below = frame_at(corner, 0, 1);
    if (corner.width == 3) {
        /* The rest of the row is a dead end: from there, all three tiles shift round together. */
        struct point pocket = frame_at(corner, 2, 0);
        if (point_equal(placer->blank, pocket))
            placer_step(placer, corner.down);
        if (point_equal(placer_find(placer, tile), pocket)) {
            placer_walk(placer, below);
            placer_play(placer, corner, "urrdl");
            return;
        }
    }
    placer_move_tile(placer, tile, below);
    placer_walk_around(placer, below, frame_at(corner, 1, 1));
}

/* Brings the tiles into the corner's 2x2 square, and the blank into the corner itself. */
static void set_up(struct placer *placer, struct grid_frame corner, const struct point cycle[3])
{
    bool gathered = in_square(corner, placer->blank);
    for (unsigned i = 0; i < 3; i++)
        gathered = gathered && in_square(corner, placer_find(placer, cycle[i]));
    if (!gathered) {
        struct point tiles[3] = {cycle[0], cycle[1], cycle[2]};
        sort_nearest_first(placer, corner.origin, tiles);
        if (corner.width == 2) {
            placer_place_pair(placer, corner, tiles[0], tiles[1]);
        } else {
            placer_place_tile(placer, tiles[0], corner.origin);
            placer_place_tile(placer, tiles[1], frame_at(corner, 1, 0));
        }
        fetch_third(placer, corner, tiles[2]);
        placer_at(placer, corner.origin)->locked = false;
        placer_at(placer, frame_at(corner, 1, 0))->locked = false;
    }
    placer_walk(placer, corner.origin);
}

/* Which of the square's three cells holds a tile, counting round from the one beside the corner. */
static int32_t place_in_square(const struct placer *placer, struct grid_frame corner,
                               struct point tile)
{
    struct point place = frame_locate(corner, placer_find(placer, tile));
    return place.y + 1 - place.x;
}

/* Sends each tile to the cell of the next, and moves no other. */
static void play_cycle(struct placer *placer, struct grid_frame corner, const struct point cycle[3])
{
    struct stage stage = {.kind = STAGE_SET_UP};
    for (unsigned i = 0; i < 3; i++)
        stage.tiles[i] = point_cell(placer->grid, cycle[i]);
    const fifteen_moves *moves = placer->moves;
    size_t first = moves->length;
    set_up(placer, corner, cycle);
    size_t end = moves->length;
    placer_end_stage(placer, stage);

    bool onward = (place_in_square(placer, corner, cycle[0]) + 1) % 3 ==
                  place_in_square(placer, corner, cycle[1]);
    placer_play(placer, corner, onward ? "drul" : "rdlu");
    stage.kind = STAGE_TURN;
    placer_end_stage(placer, stage);

    while (end > first && !moves->failed)
        placer_step(placer, direction_reversed(moves->steps[--end]));
    stage.kind = STAGE_UNDO;
    placer_end_stage(placer, stage);
}

/* The cells in reading order, from the corner. */
static struct point nth_cell(struct grid_frame corner, int32_t index)
{
    return frame_at(corner, index % corner.width, index / corner.width);
}

/* Each 3-cycle sends home the tile on one cell and the tile that it displaces. Working on one cell
 * until it is right, in order from the corner, keeps one of the three tiles near the corner. */
static void play_cycles(struct placer *placer, struct grid_frame corner)
{
    int32_t cells = corner.width * corner.height;
    int32_t spare = 0;
    for (int32_t index = 0; index < cells; index++) {
        struct point cell = nth_cell(corner, index);
        while (!placer_is_home(placer, cell) && !placer->moves->failed) {
            struct point cycle[3] = {placer_at(placer, cell)->tile};
            cycle[1] = placer_at(placer, cycle[0])->tile;
            struct point third = cycle[1];
            /* To swap two tiles, borrow a misplaced third. An even permutation has one. */
            while (point_equal(third, cell) || point_equal(third, cycle[0]) ||
                   placer_is_home(placer, third))
                third = nth_cell(corner, spare++ % cells);
            cycle[2] = placer_at(placer, third)->tile;
            play_cycle(placer, corner, cycle);
        }
    }
}

fifteen_status cycles_solve(const struct grid_problem *problem, fifteen_moves *moves,
                            struct stages *stages)
{
    struct placer placer;
    if (!placer_start(&placer, problem, moves, stages))
        return FIFTEEN_NO_MEMORY;
    placer_walk(&placer, placer.blank_home);
    placer_end_stage(&placer, (struct stage){.kind = STAGE_BLANK_HOME});
    play_cycles(&placer, nearest_corner(&placer));
    return placer_finish(&placer);
}
