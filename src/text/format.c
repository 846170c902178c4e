/* Writing boards and moves. */
#include "base/memory.h"
#include "base/text.h"
#include "model/board.h"
#include "model/play.h"

#include <fifteen/varikon.h>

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

static fifteen_status write_board(const fifteen_board *board, bool plain, char **text)
{
    const fifteen_puzzle *puzzle = board->puzzle;
    struct text out = {.context = puzzle->context};
    if (!plain && !shape_shows_puzzle(puzzle))
        text_printf(&out, "%s:", fifteen_puzzle_name(puzzle));
    for (uint32_t cell = 0; cell < puzzle->cell_count; cell++) {
        char block[BLOCK_NAME_SIZE];
        if (cell > 0)
            write_separator(&out, &puzzle->sides, cell);
        if (!plain && fifteen_varikon_block(puzzle, board->tiles[cell], block))
            text_append(&out, block, VARIKON_AXES);
        else
            text_append_number(&out, board->tiles[cell]);
    }
    return text_finish(&out, text);
}

fifteen_status fifteen_board_format(const fifteen_board *board, char **text)
{
    return write_board(board, false, text);
}

fifteen_status fifteen_board_format_plain(const fifteen_board *board, char **text)
{
    return write_board(board, true, text);
}

enum { PIECE_BYTES = 1 << 16 };

/* Where moves are written: the text is passed on whenever it has `piece` bytes. */
struct pen {
    struct text text;
    size_t piece;
    fifteen_write_function write;
    void *user;
};

static void pass_on(struct pen *pen)
{
    if (pen->write && pen->text.length > 0 && !pen->text.failed)
        pen->write(pen->user, pen->text.bytes, pen->text.length);
    pen->text.length = 0;
}

static void pass_on_full_piece(struct pen *pen)
{
    if (pen->text.length >= pen->piece)
        pass_on(pen);
}

static void write_tile_ways(struct pen *pen, const fifteen_moves *moves)
{
    for (size_t first = 0, end = 0; first < moves->length; first = end) {
        while (end < moves->length && moves->steps[end] == moves->steps[first])
            end++;
        text_append_char(&pen->text, move_letter(moves->steps[first], FIFTEEN_NOTATION_TILE));
        if (end - first > 1)
            text_append_number(&pen->text, end - first);
        pass_on_full_piece(pen);
    }
}

static void write_blank_ways(struct pen *pen, const fifteen_moves *moves)
{
    for (size_t i = 0; i < moves->length; i++) {
        text_append_char(&pen->text, move_letter(moves->steps[i], FIFTEEN_NOTATION_BLANK));
        pass_on_full_piece(pen);
    }
}

static void write_cells(struct text *out, struct slide slide)
{
    text_append_number(out, slide.from + 1);
    text_append_char(out, '-');
    text_append_number(out, slide.to + 1);
}

/* The two notations that depend on the board, which is played on as the moves are written. */
static fifteen_status write_played(struct pen *pen, const fifteen_moves *moves,
                                   struct tile_index *where, fifteen_notation notation)
{
    struct slide slide = {.from = board_find(where->board, BLANK)};
    for (size_t i = 0; i < moves->length; i++) {
        slide = play_slide_at(where->board, moves, i, slide.from);
        uint32_t tile = where->board->tiles[slide.from];
        if (i > 0)
            text_append_char(&pen->text, ' ');
        if (notation == FIFTEEN_NOTATION_CELLS) {
            write_cells(&pen->text, slide);
        } else if (tile_index_find_slide(where, tile, &slide)) {
            return FAIL(moves->context, FIFTEEN_UNSUPPORTED,
                        "the number %u would not name move %zu, as it fits more than one slide; "
                        "use the notation cells",
                        tile, i + 1);
        } else {
            text_append_number(&pen->text, tile);
        }
        tile_index_play(where, slide);
        pass_on_full_piece(pen);
    }
    return FIFTEEN_OK;
}

/* With no board, slides can be written only as what they hold. */
static fifteen_status write_unplayed(struct pen *pen, const fifteen_moves *moves,
                                     fifteen_notation notation)
{
    if (moves->length > 0 &&
        (!moves->slides || moves->names_tiles != (notation == FIFTEEN_NOTATION_NUMBERS)))
        return FAIL(moves->context, FIFTEEN_BAD_INPUT,
                    "these moves can be written so only with the board they start from");
    for (size_t i = 0; i < moves->length; i++) {
        if (i > 0)
            text_append_char(&pen->text, ' ');
        if (moves->names_tiles)
            text_append_number(&pen->text, moves->slides[i].from + 1);
        else
            write_cells(&pen->text, moves->slides[i]);
        pass_on_full_piece(pen);
    }
    return FIFTEEN_OK;
}

static fifteen_status write_from_board(struct pen *pen, const fifteen_moves *moves,
                                       const fifteen_board *start, fifteen_notation notation)
{
    if (!start)
        return write_unplayed(pen, moves, notation);
    struct tile_index where = {0};
    fifteen_status status = play_check(start, moves);
    if (status == FIFTEEN_OK)
        status = tile_index_create(start, &where);
    if (status == FIFTEEN_OK)
        status = write_played(pen, moves, &where, notation);
    tile_index_free(&where);
    return status;
}

static fifteen_status write_moves(struct pen *pen, const fifteen_moves *moves,
                                  const fifteen_board *start, fifteen_notation notation)
{
    if (notation == FIFTEEN_NOTATION_NUMBERS || notation == FIFTEEN_NOTATION_CELLS)
        return write_from_board(pen, moves, start, notation);
    if (notation != FIFTEEN_NOTATION_TILE && notation != FIFTEEN_NOTATION_BLANK)
        return FAIL(moves->context, FIFTEEN_BAD_INPUT, "there is no notation %d", (int)notation);
    if (moves->slides)
        return play_fail_directions(moves->context);
    (notation == FIFTEEN_NOTATION_TILE ? write_tile_ways : write_blank_ways)(pen, moves);
    return FIFTEEN_OK;
}

fifteen_status fifteen_moves_format(const fifteen_moves *moves, const fifteen_board *start,
                                    fifteen_notation notation, char **text)
{
    struct pen pen = {.text.context = moves->context, .piece = SIZE_MAX};
    *text = NULL;
    fifteen_status status = write_moves(&pen, moves, start, notation);
    if (status == FIFTEEN_OK)
        return text_finish(&pen.text, text);
    memory_free(moves->context, pen.text.bytes);
    return status;
}

fifteen_status fifteen_moves_write(const fifteen_moves *moves, const fifteen_board *start,
                                   fifteen_notation notation, fifteen_write_function write,
                                   void *user)
{
    struct pen pen = {{.context = moves->context}, PIECE_BYTES, write, user};
    fifteen_status status = write_moves(&pen, moves, start, notation);
    if (status == FIFTEEN_OK)
        pass_on(&pen);
    memory_free(moves->context, pen.text.bytes);
    return status == FIFTEEN_OK && pen.text.failed ? FAIL_NO_MEMORY(moves->context) : status;
}

fifteen_notation fifteen_board_notation(const fifteen_board *board)
{
    return board_takes_directions(board) ? FIFTEEN_NOTATION_TILE : FIFTEEN_NOTATION_CELLS;
}
