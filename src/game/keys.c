/* Which tile an arrow key means. */
#include "game/game.h"

#include "base/context.h"

#include <math.h>

static const uint32_t no_tile = UINT32_MAX;

/* For a puzzle that is written in rows, where an edge may also wrap round. */
static uint32_t tile_in_line(const fifteen_board *board, uint32_t blank, unsigned axis,
                             bool forward)
{
    const fifteen_puzzle *puzzle = board->puzzle;
    if (axis >= puzzle->sides.axes)
        return no_tile;
    uint32_t stride = 1;
    for (unsigned lower = 0; lower < axis; lower++)
        stride *= puzzle->sides.along[lower];
    uint32_t last = puzzle->sides.along[axis] - 1;
    uint32_t here = blank / stride % (last + 1);
    if (here != (forward ? 0 : last))
        return forward ? blank - stride : blank + stride;
    if (puzzle->kind != PUZZLE_GRAPH)
        return no_tile;
    uint32_t wrapped = forward ? blank + last * stride : blank - last * stride;
    if (puzzle_has_edge(puzzle, wrapped, blank))
        return wrapped;
    /* The coiled puzzle joins its last cell to its first. */
    uint32_t cells = puzzle->cell_count;
    uint32_t coiled = (forward ? blank + cells - 1 : blank + 1) % cells;
    return axis == 0 && puzzle_has_edge(puzzle, coiled, blank) ? coiled : no_tile;
}

/* How nearly a slide is drawn going that way: 1 at best. */
static double alignment(const fifteen_drawing *drawing, struct slide slide, unsigned axis,
                        bool forward)
{
    double across = drawing->places[slide.to].x - drawing->places[slide.from].x;
    double down = drawing->places[slide.to].y - drawing->places[slide.from].y;
    double length = sqrt(across * across + down * down);
    bool changes_layer = drawing->is_lattice && length > 1.5;
    if (axis > 2 || changes_layer != (axis == 2))
        return 0;
    return (axis == 1 ? down : across) / (forward ? length : -length);
}

static uint32_t tile_as_drawn(const fifteen_game *game, const struct graph *graph, uint32_t blank,
                              unsigned axis, bool forward)
{
    uint32_t best = no_tile;
    double best_alignment = 0.2;
    for (uint32_t i = graph->first[blank]; i < graph->first[blank + 1]; i++) {
        uint32_t cell = graph->neighbours[i];
        double found = alignment(game->drawing, (struct slide){cell, blank}, axis, forward);
        if (game->board->tiles[cell] != BLANK && found > best_alignment) {
            best = cell;
            best_alignment = found;
        }
    }
    return best;
}

fifteen_status fifteen_game_slide(fifteen_game *game, unsigned axis, bool forward)
{
    const fifteen_board *board = game->board;
    const fifteen_puzzle *puzzle = board->puzzle;
    const struct graph *graph = NULL;
    fifteen_status status = puzzle->sides.axes == 1 ? puzzle_graph(puzzle, &graph) : FIFTEEN_OK;
    if (status == FIFTEEN_OK && graph && !game->drawing)
        status = fifteen_drawing_create(puzzle, &game->drawing);
    if (status != FIFTEEN_OK)
        return status;

    for (uint32_t i = 0; i < puzzle->cell_count; i++) {
        uint32_t blank = (game->state.blank + i) % puzzle->cell_count;
        if (board->tiles[blank] != BLANK)
            continue;
        uint32_t cell = graph ? tile_as_drawn(game, graph, blank, axis, forward)
                              : tile_in_line(board, blank, axis, forward);
        if (cell != no_tile && board->tiles[cell] != BLANK)
            return fifteen_game_move(game, cell, blank);
    }
    return FAIL(game->context, FIFTEEN_BAD_INPUT, "no tile can slide that way");
}
