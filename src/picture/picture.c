#include "picture/picture.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/goal.h"
#include "model/play.h"
#include "picture/palette.h"

enum { MAX_ANIMATED_MOVES = 10000, MAX_SHEET_MOVES = 1000, MAX_PARTS = 250000 };

static fifteen_status check_parts(const fifteen_picture *picture, uint64_t on_each_board)
{
    if (on_each_board * picture_panels(picture) <= MAX_PARTS)
        return FIFTEEN_OK;
    return FAIL(picture->context, FIFTEEN_UNSUPPORTED,
                "the picture is past the limit of 250,000 cells and edges%s",
                picture->options.is_sheet ? ", over all its steps" : "");
}

static fifteen_status take_moves(fifteen_picture *picture, const fifteen_moves *moves)
{
    if (moves->length > (picture->options.is_sheet ? MAX_SHEET_MOVES : MAX_ANIMATED_MOVES))
        return FAIL(picture->context, FIFTEEN_UNSUPPORTED,
                    "%zu moves are past the limit of 1,000 for a sheet, or 10,000 for an animation",
                    moves->length);
    fifteen_status status = play_check(picture->board, moves);
    if (status != FIFTEEN_OK)
        return status;
    picture->slides = memory_allocate(picture->context, moves->length, sizeof *picture->slides);
    if (!picture->slides)
        return FAIL_NO_MEMORY(picture->context);
    picture->slide_count = (uint32_t)moves->length;
    uint32_t blank = board_find(picture->board, BLANK);
    for (size_t i = 0; i < moves->length; i++) {
        picture->slides[i] = play_slide_at(picture->board, moves, i, blank);
        blank = picture->slides[i].from;
    }
    return FIFTEEN_OK;
}

/* How many cells in a run share a colour: a layer of a box, or a row of a grid. */
static uint32_t band_of(const fifteen_puzzle *puzzle)
{
    const struct sides *sides = &puzzle->sides;
    uint32_t band = sides->axes > 1 ? sides->along[0] : 1;
    band *= sides->axes > 2 ? sides->along[1] : 1;
    return band < puzzle->cell_count ? band : 1;
}

/* Returns how many different tiles there are. */
static uint32_t colour_by_home(struct look *looks, const fifteen_board *goal)
{
    uint32_t cells = goal->puzzle->cell_count;
    uint32_t band = band_of(goal->puzzle);
    uint32_t kinds = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = goal->tiles[cell];
        kinds += tile != BLANK && !looks[tile].colour;
        looks[tile] = (struct look){palette_tile(cell / band, cells / band), cell};
    }
    return kinds;
}

static fifteen_status choose_looks(fifteen_picture *picture, const fifteen_board *goal)
{
    uint32_t cells = goal->puzzle->cell_count;
    uint32_t highest = board_highest_tile(goal);
    struct look *looks = memory_allocate(picture->context, highest + 1, sizeof *looks);
    if (!looks)
        return FAIL_NO_MEMORY(picture->context);
    picture->looks = looks;
    for (uint32_t rest = highest; rest > 0; rest /= 10)
        picture->digits++;

    uint32_t kinds = colour_by_home(looks, goal);
    for (const uint32_t *tile = picture->board->tiles; tile < picture->board->tiles + cells; tile++)
        if (*tile > highest || !looks[*tile].colour)
            return FAIL(picture->context, FIFTEEN_BAD_INPUT, "the goal has no tile %u", *tile);
    if (kinds + board_count_blanks(goal) == cells)
        return FIFTEEN_OK;
    if (picture->options.has_photo)
        return FAIL(picture->context, FIFTEEN_BAD_INPUT,
                    "a photograph needs distinct tiles, as repeated ones have no one home in it");
    for (uint32_t tile = 1, kind = 0; tile <= highest; tile++)
        if (looks[tile].colour)
            looks[tile].colour = palette_tile(kind++, kinds);
    return FIFTEEN_OK;
}

static fifteen_status place_cells(fifteen_picture *picture)
{
    const fifteen_puzzle *puzzle = picture->board->puzzle;
    fifteen_status status = check_parts(picture, puzzle->cell_count);
    if (status == FIFTEEN_OK)
        status = fifteen_drawing_create(puzzle, &picture->drawing);
    if (status == FIFTEEN_OK)
        status = check_parts(picture, puzzle->cell_count + picture->drawing->line_count);
    if (status == FIFTEEN_OK && !picture->drawing->is_lattice)
        status = puzzle_graph(puzzle, &picture->graph);
    return status;
}

static fifteen_status fill(fifteen_picture *picture, const fifteen_board *board,
                           const fifteen_board *goal, const fifteen_picture_options *options)
{
    if (!puzzle_equal(board->puzzle, goal->puzzle))
        return FAIL(picture->context, FIFTEEN_BAD_INPUT,
                    "the board and its goal are of different puzzles");
    fifteen_status status =
        options_copy(picture->context, &picture->options, sizeof picture->options, options);
    const fifteen_moves *moves = picture->options.moves;
    picture->options.moves = NULL;
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(board, &picture->board);
    if (status == FIFTEEN_OK && moves && moves->length > 0)
        status = take_moves(picture, moves);
    if (status == FIFTEEN_OK)
        status = place_cells(picture);
    if (status == FIFTEEN_OK)
        status = choose_looks(picture, goal);
    return status == FIFTEEN_OK ? picture_lay_out(picture) : status;
}

fifteen_status fifteen_picture_create(const fifteen_board *board, const fifteen_board *goal,
                                      const fifteen_picture_options *options,
                                      fifteen_picture **picture)
{
    fifteen_context *context = board_context(board);
    *picture = memory_allocate(context, 1, sizeof **picture);
    if (!*picture)
        return FAIL_NO_MEMORY(context);
    (*picture)->context = context;
    fifteen_board *owned = NULL;
    fifteen_status status = goal ? FIFTEEN_OK : goal_resolve(board, &goal, &owned);
    if (status == FIFTEEN_OK)
        status = fill(*picture, board, goal, options);
    fifteen_board_free(owned);
    if (status != FIFTEEN_OK) {
        fifteen_picture_free(*picture);
        *picture = NULL;
    }
    return status;
}

void fifteen_picture_free(fifteen_picture *picture)
{
    if (!picture)
        return;
    fifteen_drawing_free(picture->drawing);
    fifteen_board_free(picture->board);
    memory_free(picture->context, picture->looks);
    memory_free(picture->context, picture->slides);
    memory_free(picture->context, picture);
}
