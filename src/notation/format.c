/* Writing boards and moves. */
#include "base/text.h"
#include "notation/move_text.h"
#include "puzzle/play.h"

/* A single row would be taken for a square, written flat. */
static bool shape_shows_puzzle(const fifteen_puzzle *puzzle)
{
    return puzzle->kind != PUZZLE_GRAPH && puzzle->sides.along[puzzle->sides.axes - 1] > 1;
}

/* One slash for each axis that ends before this cell, or else a space. */
static void write_separator(struct text *out, const struct sides *sides, uint32_t cell)
{
    uint32_t axis = 0;
    for (uint32_t run = sides->along[0]; cell % run == 0; run *= sides->along[++axis])
        text_append_char(out, '/');
    if (axis == 0)
        text_append_char(out, ' ');
}

fifteen_status fifteen_board_format(const fifteen_board *board, char **text)
{
    const fifteen_puzzle *puzzle = board->puzzle;
    struct text out = {.context = puzzle->context};
    if (!shape_shows_puzzle(puzzle))
        text_printf(&out, "%s:", fifteen_puzzle_name(puzzle));
    for (uint32_t cell = 0; cell < puzzle->cell_count; cell++) {
        if (cell > 0)
            write_separator(&out, &puzzle->sides, cell);
        text_append_number(&out, board->tiles[cell]);
    }
    return text_finish(&out, text);
}

static void write_tile_ways(struct text *out, const fifteen_moves *moves)
{
    for (size_t first = 0, end = 0; first < moves->length; first = end) {
        while (end < moves->length && moves->steps[end] == moves->steps[first])
            end++;
        text_append_char(out, move_letter(moves->steps[first], FIFTEEN_NOTATION_TILE));
        if (end - first > 1)
            text_append_number(out, end - first);
    }
}

static void write_blank_ways(struct text *out, const fifteen_moves *moves)
{
    for (size_t i = 0; i < moves->length; i++)
        text_append_char(out, move_letter(moves->steps[i], FIFTEEN_NOTATION_BLANK));
}

/* The two notations that depend on the board, which is played on as the moves are written. */
static void write_played(struct text *out, const fifteen_moves *moves, fifteen_board *board,
                         fifteen_notation notation)
{
    uint32_t blank = board_find(board, BLANK);
    for (size_t i = 0; i < moves->length; i++) {
        struct slide slide = play_move(board, moves, i, &blank);
        if (i > 0)
            text_append_char(out, ' ');
        if (notation == FIFTEEN_NOTATION_NUMBERS) {
            text_append_number(out, board->tiles[slide.to]);
        } else {
            text_append_number(out, slide.from + 1);
            text_append_char(out, '-');
            text_append_number(out, slide.to + 1);
        }
    }
}

static fifteen_status write_from_board(struct text *out, const fifteen_moves *moves,
                                       const fifteen_board *start, fifteen_notation notation)
{
    if (!start)
        return FAIL(out->context, FIFTEEN_BAD_INPUT,
                    "moves can be written as numbers or cells only with the board they start from");
    fifteen_board *board = NULL;
    fifteen_status status = play_check(start, moves);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(start, &board);
    if (status == FIFTEEN_OK)
        write_played(out, moves, board, notation);
    fifteen_board_free(board);
    return status;
}

fifteen_status fifteen_moves_format(const fifteen_moves *moves, const fifteen_board *start,
                                    fifteen_notation notation, char **text)
{
    struct text out = {.context = moves->context};
    fifteen_status status = FIFTEEN_OK;
    *text = NULL;
    if (moves->slides && (notation == FIFTEEN_NOTATION_TILE || notation == FIFTEEN_NOTATION_BLANK))
        status = play_fail_directions(out.context);
    else if (notation == FIFTEEN_NOTATION_TILE)
        write_tile_ways(&out, moves);
    else if (notation == FIFTEEN_NOTATION_BLANK)
        write_blank_ways(&out, moves);
    else if (notation == FIFTEEN_NOTATION_NUMBERS || notation == FIFTEEN_NOTATION_CELLS)
        status = write_from_board(&out, moves, start, notation);
    else
        status = FAIL(out.context, FIFTEEN_BAD_INPUT, "there is no notation %d", (int)notation);
    return status == FIFTEEN_OK ? text_finish(&out, text) : status;
}
