/* Reading the numbers and cells notations, which mean nothing until they are played on a board. */
#include "notation/move_text.h"

#include "base/context.h"
#include "base/memory.h"
#include "puzzle/play.h"

/* A move as it was written: a tile, or two cells counted from 1. */
struct written {
    uint32_t from, to;
};

struct written_list {
    struct written *at;
    size_t count;
    size_t capacity;
};

static fifteen_status read_number(fifteen_context *context, struct source *source,
                                  const char *expected, uint32_t *number)
{
    if (!character_is_digit(move_text_next(source)))
        return move_text_fail(context, source, expected);
    *number = move_text_number(source);
    if (*number > MAX_TILE)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the moves have a number above 1,000,000");
    return FIFTEEN_OK;
}

static fifteen_status read_move(fifteen_context *context, struct source *source,
                                fifteen_notation notation, struct written *move)
{
    if (notation == FIFTEEN_NOTATION_NUMBERS)
        return read_number(context, source, "a tile's number", &move->from);
    fifteen_status status = read_number(context, source, "a cell's number", &move->from);
    if (status != FIFTEEN_OK)
        return status;
    if (move_text_next(source) != '-')
        return move_text_fail(context, source, "the dash of a move such as 12-16");
    source_skip(source);
    return read_number(context, source, "a cell's number", &move->to);
}

static fifteen_status read_list(fifteen_context *context, struct source *source,
                                fifteen_notation notation, struct written_list *list)
{
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && move_text_next(source) != SOURCE_END) {
        if (list->count == MAX_MOVES)
            return move_text_fail_too_many(context);
        struct written *at =
            memory_reserve(context, list->at, &list->capacity, list->count + 1, sizeof *at);
        if (!at)
            return FAIL_NO_MEMORY(context);
        list->at = at;
        at[list->count] = (struct written){0};
        status = read_move(context, source, notation, &at[list->count++]);
    }
    return status;
}

/* Each of these finds the way the blank goes, or returns what is wrong with the move. */

static const char *way_to_tile(const fifteen_board *board, uint32_t blank, uint32_t tile,
                               enum direction *found)
{
    struct grid grid = board->puzzle->grid;
    size_t matches = 0;
    for (enum direction way = UP; way < DIRECTIONS; way++) {
        if (grid_can_step(grid, blank, way) && board->tiles[grid_step(grid, blank, way)] == tile) {
            *found = way;
            matches++;
        }
    }
    if (matches > 0)
        return matches == 1 ? NULL : "more than one such tile is next to the blank";
    bool exists = tile != BLANK && board_find(board, tile) < grid_cells(grid);
    return exists ? "that tile is not next to the blank" : "there is no such tile";
}

static const char *way_to_cell(struct grid grid, uint32_t blank, uint32_t from, uint32_t to,
                               enum direction *found)
{
    if (from == 0 || to == 0 || from > grid_cells(grid) || to > grid_cells(grid))
        return "there is no such cell; they are numbered from 1";
    if (to - 1 != blank)
        return "the tile would not slide into the blank";
    for (*found = UP; *found < DIRECTIONS; ++*found)
        if (grid_can_step(grid, blank, *found) && grid_step(grid, blank, *found) == from - 1)
            return NULL;
    return "those cells are not neighbours";
}

static fifteen_status fail_illegal(fifteen_context *context, const fifteen_moves_options *options,
                                   size_t index, struct written move, const char *why)
{
    if (options->notation == FIFTEEN_NOTATION_NUMBERS)
        return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (tile %u) %s: %s", index + 1, move.from,
                    move_text_verdict(options), why);
    return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (%u-%u) %s: %s", index + 1, move.from,
                move.to, move_text_verdict(options), why);
}

static fifteen_status play_list(const struct written_list *list,
                                const fifteen_moves_options *options, fifteen_board *board,
                                fifteen_moves *moves)
{
    bool backwards = options->ends_on_board;
    uint32_t blank;
    fifteen_status status = play_find_blank(board, &blank);
    for (size_t played = 0; status == FIFTEEN_OK && played < list->count; played++) {
        size_t index = backwards ? list->count - 1 - played : played;
        struct written move = list->at[index];
        enum direction way = UP;
        const char *why =
            options->notation == FIFTEEN_NOTATION_NUMBERS
                ? way_to_tile(board, blank, move.from, &way)
                : way_to_cell(board->puzzle->grid, blank, backwards ? move.to : move.from,
                              backwards ? move.from : move.to, &way);
        if (why)
            return fail_illegal(moves->context, options, index, move, why);
        blank = play_step(board, blank, way);
        moves_push(moves, way);
    }
    if (backwards)
        fifteen_moves_invert(moves);
    return status;
}

fifteen_status move_numbers_read(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves)
{
    if (!options->board)
        return FAIL(moves->context, FIFTEEN_BAD_INPUT,
                    "moves written as numbers or cells can be read only with their board");
    struct written_list list = {0};
    fifteen_board *board = NULL;
    fifteen_status status = read_list(moves->context, source, options->notation, &list);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(options->board, &board);
    if (status == FIFTEEN_OK)
        status = play_list(&list, options, board, moves);
    fifteen_board_free(board);
    memory_free(moves->context, list.at);
    return status;
}
