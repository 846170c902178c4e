#include "step.h"

#include <stdio.h>

struct tile_name tile_name(const fifteen_puzzle *puzzle, uint32_t tile)
{
    struct tile_name name;
    if (!fifteen_varikon_block(puzzle, tile, name.text))
        snprintf(name.text, sizeof name.text, "%u", tile);
    return name;
}

static void name_way(const fifteen_puzzle *puzzle, size_t from, size_t to, struct step *step)
{
    static const char *const ways[][2] = {{"left", "right"}, {"up", "down"}, {"forward", "back"}};
    size_t width = fifteen_puzzle_side(puzzle, 0);
    bool is_solid = fifteen_puzzle_side(puzzle, 2) > 0 && fifteen_puzzle_side(puzzle, 3) == 0;
    if (!fifteen_puzzle_is_box(puzzle) || !(is_solid || fifteen_puzzle_is_grid(puzzle))) {
        snprintf(step->way, sizeof step->way, "%u-%u", (unsigned)from + 1, (unsigned)to + 1);
        return;
    }
    size_t layer = width * fifteen_puzzle_side(puzzle, 1);
    int axis = (from / width != to / width) + (from / layer != to / layer);
    snprintf(step->way, sizeof step->way, "%s", ways[axis][to > from]);
}

struct step step_play(const struct app *app, fifteen_board *board, const fifteen_moves *moves,
                      uint64_t index)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    uint32_t cells[2];
    app_require(app, fifteen_moves_cells(moves, board, index, 1, cells));
    struct step step = {.from = cells[0],
                        .tile = tile_name(puzzle, fifteen_board_tiles(board)[cells[0]])};
    name_way(puzzle, cells[0], cells[1], &step);
    app_require(app, fifteen_board_play(board, moves, index, 1));
    return step;
}
