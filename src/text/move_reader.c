/* Reading moves in the four notations (tile, blank, numbers and cells), from text or an array. */
#include "base/context.h"
#include "model/board.h"
#include "model/play.h"
#include "text/source.h"
#include "text/token.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_MOVES = 500 * 1000 * 1000 };

static bool is_filler(int32_t character)
{
    switch (character) {
    case ' ':
    case '\t':
    case '\n':
    case ',':
    case ';':
    case '"':
    case '\'':
    case '`':
    case '[':
    case ']':
        return true;
    default:
        return false;
    }
}

/* Skips spaces, punctuation and comments, and peeks at what follows. */
static int32_t peek_token(struct source *source)
{
    for (;;) {
        int32_t character = source_peek_simplified(source);
        if (character == '#' && !token_is_failed_cell(*source))
            source_skip_line(source);
        else if (is_filler(character))
            source_skip(source);
        else
            return character;
    }
}

/* Reads the digits that come next. Any number above a million gives some number above a million. */
static uint32_t read_digits(struct source *source)
{
    uint32_t number = 0;
    for (int32_t digit; character_is_digit(digit = source_peek_simplified(source));) {
        number = number > MAX_TILE ? number : number * 10 + (uint32_t)(digit - '0');
        source_skip(source);
    }
    return number;
}

/* Reports the next character as not being what was `expected`. */
static fifteen_status fail_expected(fifteen_context *context, struct source *source,
                                    const char *expected)
{
    int32_t character = source_peek(source);
    char found[UTF8_SIZE + 1] = "";
    char line[40] = "";
    if (source->line > 1)
        snprintf(line, sizeof line, "line %" PRIu64 ", ", source->line);
    if (character == SOURCE_END || character == '\n')
        return FAIL(context, FIFTEEN_BAD_INPUT, "the moves lack %s at %scolumn %u", expected, line,
                    source->column);
    if (character == '#' && token_is_failed_cell(*source))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the moves have a spreadsheet's error, such as #N/A, at %scolumn %u", line,
                    source->column);
    character_to_utf8(character_printable(character), found);
    return FAIL(context, FIFTEEN_BAD_INPUT, "\"%s\" at %scolumn %u of the moves is not %s", found,
                line, source->column, expected);
}

static fifteen_status fail_too_many(fifteen_context *context)
{
    return FAIL(context, FIFTEEN_UNSUPPORTED, "the moves are past the limit of 500,000,000");
}

/* The tile and blank notations: a direction, and perhaps a repeat count. */

/* A line of cells has room for no more steps. */
enum { MAX_REPEAT = MAX_CELLS - 1 };

static const char a_way[] = "a move: U, D, L or R";

static const struct {
    const char *word;
    int32_t arrow;
} ways[] = {[UP] = {"up", 0x2191},
            [LEFT] = {"left", 0x2190},
            [RIGHT] = {"right", 0x2192},
            [DOWN] = {"down", 0x2193}};

static bool next_is(struct source *source, char letter)
{
    return (source_peek_simplified(source) | ' ') == letter;
}

/* Reads a letter, a word or an arrow. No word's second letter is a move, so none is ambiguous. */
static bool read_way(struct source *source, enum direction *way)
{
    for (*way = UP; *way < DIRECTIONS; ++*way)
        if (next_is(source, ways[*way].word[0]) || source_peek(source) == ways[*way].arrow)
            break;
    if (*way == DIRECTIONS)
        return false;
    source_skip(source);
    const char *rest = ways[*way].word + 1;
    if (!next_is(source, *rest))
        return true;
    for (; *rest && next_is(source, *rest); rest++)
        source_skip(source);
    return !*rest;
}

/* Steps of the blank, all one way. */
struct step_run {
    enum direction step;
    uint32_t count;
};

static fifteen_status read_run(fifteen_context *context, struct source *source,
                               fifteen_notation notation, size_t before, struct step_run *run)
{
    enum direction way;
    if (!read_way(source, &way))
        return fail_expected(context, source, a_way);
    if (source_peek_simplified(source) == '0')
        return fail_expected(context, source, "the start of a repeat count");
    uint32_t repeats = read_digits(source);
    *run = (struct step_run){notation == FIFTEEN_NOTATION_TILE ? direction_reversed(way) : way,
                             repeats + (repeats == 0)};
    if (repeats > MAX_REPEAT)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the repeat count at move %zu is past the limit of 999,999", before + 1);
    return before + run->count > MAX_MOVES ? fail_too_many(context) : FIFTEEN_OK;
}

/* Tracks the blank a run at a time, even off the grid, to find the first illegal move. */
struct blank_path {
    struct grid grid; /* All zero if there is no board. */
    bool backwards;
    int64_t x, y;
    size_t length;
    size_t illegal; /* From 1: the first move to leave the grid or, backwards, the last to enter. */
    enum direction illegal_step;
};

static bool is_on_grid(const struct blank_path *path)
{
    return path->x >= 0 && path->x < path->grid.width && path->y >= 0 &&
           path->y < path->grid.height;
}

static size_t steps_to_edge(const struct blank_path *path, enum direction step)
{
    size_t place = (size_t)(step == LEFT || step == RIGHT ? path->x : path->y);
    return step == RIGHT  ? path->grid.width - 1 - place
           : step == DOWN ? path->grid.height - 1 - place
                          : place;
}

static void follow(struct blank_path *path, struct step_run run)
{
    struct blank_path before = *path;
    path->x += (int64_t)run.count * ((run.step == RIGHT) - (run.step == LEFT));
    path->y += (int64_t)run.count * ((run.step == DOWN) - (run.step == UP));
    path->length += run.count;
    if (is_on_grid(&before) == is_on_grid(path))
        return;
    if (path->backwards && is_on_grid(path))
        path->illegal = path->length - steps_to_edge(path, direction_reversed(run.step));
    else if (!path->backwards && path->illegal == 0)
        path->illegal = before.length + steps_to_edge(&before, run.step) + 1;
    else
        return;
    path->illegal_step = run.step;
}

/* Follows the moves, and stores them too unless `steps` is NULL. */
static fifteen_status read_steps(fifteen_context *context, struct source *source,
                                 fifteen_notation notation, uint8_t *steps, struct blank_path *path)
{
    while (peek_token(source) != SOURCE_END) {
        struct step_run run = {0};
        fifteen_status status = read_run(context, source, notation, path->length, &run);
        if (status != FIFTEEN_OK)
            return status;
        if (steps)
            memset(steps + path->length, (int)run.step, run.count);
        follow(path, run);
    }
    return FIFTEEN_OK;
}

/* `whole` is the path of all the moves from (0, 0), which shows where moves that end on the board
 * began. */
static fifteen_status check_legal(fifteen_context *context, struct source source,
                                  const fifteen_moves_options *options,
                                  const struct blank_path *whole)
{
    uint32_t blank;
    fifteen_status status = play_find_blank(options->board, &blank);
    if (status != FIFTEEN_OK)
        return status;
    struct grid grid = options->board->puzzle->grid;
    bool backwards = options->ends_on_board;
    struct blank_path path = {.grid = grid,
                              .backwards = backwards,
                              .x = blank % grid.width - (backwards ? whole->x : 0),
                              .y = blank / grid.width - (backwards ? whole->y : 0)};
    read_steps(context, &source, options->notation, NULL, &path);
    if (path.illegal == 0)
        return FIFTEEN_OK;
    enum direction step = path.illegal_step;
    return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (%c) %s: %s", path.illegal,
                move_letter(step, options->notation), backwards ? "cannot be undone" : "is illegal",
                play_obstacle(backwards ? direction_reversed(step) : step));
}

static fifteen_status read_directions(struct source *source, const fifteen_moves_options *options,
                                      fifteen_moves *moves)
{
    /* Storing comes last, so that a short text with huge repeats takes no memory to refuse. */
    struct source again = *source;
    struct blank_path whole = {0};
    fifteen_status status = read_steps(moves->context, source, options->notation, NULL, &whole);
    if (status == FIFTEEN_OK && options->board && whole.length > 0)
        status = check_legal(moves->context, again, options, &whole);
    if (status != FIFTEEN_OK)
        return status;
    if (!moves_reserve(moves, whole.length))
        return FAIL_NO_MEMORY(moves->context);
    read_steps(moves->context, &again, options->notation, moves->steps, &(struct blank_path){0});
    moves->length = whole.length;
    return FIFTEEN_OK;
}

/* The numbers and cells notations. */

static fifteen_status read_number(fifteen_context *context, struct source *source,
                                  const char *expected, uint32_t *number)
{
    if (!character_is_digit(peek_token(source)))
        return fail_expected(context, source, expected);
    *number = read_digits(source);
    if (*number > MAX_TILE)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the moves have a number above 1,000,000");
    return FIFTEEN_OK;
}

static fifteen_status read_tile(struct source *source, fifteen_moves *moves)
{
    uint32_t tile = 0;
    fifteen_status status = read_number(moves->context, source, "a tile's number", &tile);
    if (status == FIFTEEN_OK)
        moves_push_tile(moves, tile);
    return status;
}

/* A cell written as 0 wraps round to an index that no puzzle has. */
static fifteen_status read_slide(struct source *source, fifteen_moves *moves)
{
    uint32_t from = 0;
    uint32_t to = 0;
    fifteen_status status = read_number(moves->context, source, "a cell's number", &from);
    if (status != FIFTEEN_OK)
        return status;
    if (peek_token(source) != '-')
        return fail_expected(moves->context, source, "the dash of a move such as 12-16");
    source_skip(source);
    status = read_number(moves->context, source, "a cell's number", &to);
    if (status == FIFTEEN_OK)
        moves_push_slide(moves, (struct slide){from - 1, to - 1});
    return status;
}

/* Refuses a tile or a slide that is illegal on every board. */
static fifteen_status check_possible(const fifteen_moves *moves)
{
    for (size_t i = 0; moves->encoding == MOVES_TILES && i < moves->length; i++)
        if (moves->tiles[i] == BLANK || moves->tiles[i] > MAX_TILE)
            return FAIL(moves->context, FIFTEEN_BAD_INPUT,
                        "move %zu (tile %u) is illegal: no puzzle has such a move", i + 1,
                        moves->tiles[i]);
    for (size_t i = 0; moves->encoding == MOVES_SLIDES && i < moves->length; i++) {
        struct slide slide = moves->slides[i];
        if (slide.from >= MAX_CELLS || slide.to >= MAX_CELLS || slide.from == slide.to)
            return FAIL(moves->context, FIFTEEN_BAD_INPUT,
                        "move %zu (%u-%u) is illegal: no puzzle has such a move", i + 1,
                        slide.from + 1, slide.to + 1);
    }
    return FIFTEEN_OK;
}

/* Checks moves that have been read, on the options' board if there is one. */
static fifteen_status accept_moves(fifteen_moves *moves, const fifteen_moves_options *options)
{
    if (moves->failed)
        return FAIL_NO_MEMORY(moves->context);
    if (options->board)
        return play_bind(moves, options->board, options->ends_on_board);
    moves->has_lines = moves->lacks_board = moves->encoding == MOVES_SLIDES;
    return check_possible(moves);
}

static fifteen_status read_numbers(struct source *source, const fifteen_moves_options *options,
                                   fifteen_moves *moves)
{
    while (!moves->failed && peek_token(source) != SOURCE_END) {
        if (moves->length == MAX_MOVES)
            return fail_too_many(moves->context);
        fifteen_status status = options->notation == FIFTEEN_NOTATION_NUMBERS
                                    ? read_tile(source, moves)
                                    : read_slide(source, moves);
        if (status != FIFTEEN_OK)
            return status;
    }
    return accept_moves(moves, options);
}

/* The public calls. */

static fifteen_status take_options(fifteen_context *context, const fifteen_moves_options *given,
                                   fifteen_moves_options *options)
{
    fifteen_status status = options_copy(context, options, sizeof *options, given);
    if (status == FIFTEEN_OK && (unsigned)options->notation > FIFTEEN_NOTATION_CELLS)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no notation %d", (int)options->notation);
    return status;
}

static fifteen_status finish(fifteen_status status, fifteen_moves *draft, fifteen_moves **moves)
{
    if (status == FIFTEEN_OK)
        return moves_hand_over(draft, moves);
    moves_clear(draft);
    *moves = NULL;
    return status;
}

fifteen_status fifteen_moves_parse(fifteen_context *context, const char *text, size_t length,
                                   const fifteen_moves_options *options, fifteen_moves **moves)
{
    fifteen_moves draft = {.context = context};
    struct source source = source_from_text(text, length);
    fifteen_moves_options ours;
    fifteen_status status = take_options(context, options, &ours);
    if (status == FIFTEEN_OK)
        status = notation_has_directions(ours.notation) ? read_directions(&source, &ours, &draft)
                                                        : read_numbers(&source, &ours, &draft);
    if (source.binary && status != FIFTEEN_NO_MEMORY)
        status = FAIL(context, FIFTEEN_BAD_INPUT, "the moves are not text");
    return finish(status, &draft, moves);
}

_Static_assert((int)FIFTEEN_DIRECTION_UP == UP && (int)FIFTEEN_DIRECTION_LEFT == LEFT &&
                   (int)FIFTEEN_DIRECTION_RIGHT == RIGHT && (int)FIFTEEN_DIRECTION_DOWN == DOWN,
               "the public directions are the library's own");

static fifteen_status read_array(const uint32_t *values, size_t count,
                                 const fifteen_moves_options *options, fifteen_moves *moves)
{
    if (count > MAX_MOVES)
        return fail_too_many(moves->context);
    fifteen_notation notation = options->notation;
    for (size_t i = 0; i < count && !moves->failed; i++) {
        if (notation == FIFTEEN_NOTATION_CELLS)
            moves_push_slide(moves, (struct slide){values[2 * i], values[2 * i + 1]});
        else if (notation == FIFTEEN_NOTATION_NUMBERS)
            moves_push_tile(moves, values[i]);
        else if (values[i] >= DIRECTIONS)
            return FAIL(moves->context, FIFTEEN_BAD_INPUT,
                        "move %zu is illegal: there is no direction %u", i + 1, values[i]);
        else
            moves_push(moves, notation == FIFTEEN_NOTATION_TILE ? direction_reversed(values[i])
                                                                : values[i]);
    }
    return accept_moves(moves, options);
}

fifteen_status fifteen_moves_create(fifteen_context *context, const uint32_t *values, size_t count,
                                    const fifteen_moves_options *options, fifteen_moves **moves)
{
    fifteen_moves draft = {.context = context};
    fifteen_moves_options ours;
    fifteen_status status = take_options(context, options, &ours);
    if (status == FIFTEEN_OK)
        status = read_array(values, count, &ours, &draft);
    return finish(status, &draft, moves);
}
