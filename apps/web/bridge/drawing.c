#include "reply.h"

static void reply_places(const fifteen_drawing *drawing, size_t cells)
{
    reply_open("places", '[');
    for (size_t cell = 0; cell < cells; cell++) {
        reply_open(NULL, '{');
        reply_number("x", drawing->places[cell].x);
        reply_number("y", drawing->places[cell].y);
        reply_close('}');
    }
    reply_close(']');
}

/* A Varikon box that was given by its colours has a name for each tile. */
static void reply_blocks(const fifteen_puzzle *puzzle)
{
    char name[4];
    reply_open("blocks", '[');
    for (uint32_t tile = 1; fifteen_varikon_block(puzzle, tile, name); tile++)
        reply_text(NULL, name);
    reply_close(']');
}

fifteen_status reply_puzzle(const char *key, const fifteen_puzzle *puzzle)
{
    fifteen_drawing *drawing;
    fifteen_status status = fifteen_drawing_create(puzzle, &drawing);
    if (status != FIFTEEN_OK)
        return status;
    reply_open(key, '{');
    reply_text("name", fifteen_puzzle_name(puzzle));
    reply_text("label", fifteen_puzzle_label(puzzle));
    reply_bool("isGrid", fifteen_puzzle_is_grid(puzzle));
    reply_bool("isLattice", drawing->is_lattice);
    reply_bool("hasFourthAxis", fifteen_puzzle_side(puzzle, 3) > 0);
    reply_number("width", drawing->width);
    reply_number("height", drawing->height);
    reply_places(drawing, fifteen_puzzle_cells(puzzle));
    reply_numbers("lines", drawing->lines, 2 * drawing->line_count);
    reply_blocks(puzzle);
    reply_close('}');
    fifteen_drawing_free(drawing);
    return FIFTEEN_OK;
}
