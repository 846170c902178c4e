/* Reading moves in the four notations: tile, blank, numbers and cells. */
#include "base/context.h"
#include "base/memory.h"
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

static const char *illegal_phrase(const fifteen_moves_options *options)
{
    return options->ends_on_board ? "cannot be undone" : "is illegal";
}

/* Reading the tile and blank notations: a way to go, and perhaps how many times. */

/* No row is longer. */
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

/* Follows the blank a run at a time, also beyond the grid. */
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

/* `whole` is the trail of all the moves from the origin. */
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
                move_letter(step, options->notation), illegal_phrase(options),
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

/* Reading the numbers and cells notations. */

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

static fifteen_status read_move(fifteen_context *context, struct source *source,
                                fifteen_notation notation, struct slide *move)
{
    if (notation == FIFTEEN_NOTATION_NUMBERS)
        return read_number(context, source, "a tile's number", &move->from);
    fifteen_status status = read_number(context, source, "a cell's number", &move->from);
    if (status != FIFTEEN_OK)
        return status;
    if (peek_token(source) != '-')
        return fail_expected(context, source, "the dash of a move such as 12-16");
    source_skip(source);
    return read_number(context, source, "a cell's number", &move->to);
}

/* Until they are played, the slides hold what was written: a tile, or two cells counted from 1. */
static fifteen_status read_list(struct source *source, fifteen_notation notation,
                                fifteen_moves *slides)
{
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && peek_token(source) != SOURCE_END) {
        if (slides->length == MAX_MOVES)
            return fail_too_many(slides->context);
        struct slide move = {0};
        status = read_move(slides->context, source, notation, &move);
        moves_push_slide(slides, move);
        if (slides->failed)
            return FAIL_NO_MEMORY(slides->context);
    }
    return status;
}

static fifteen_status fail_illegal(fifteen_context *context, const fifteen_moves_options *options,
                                   size_t index, struct slide move, const char *why)
{
    if (options->notation == FIFTEEN_NOTATION_NUMBERS)
        return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (tile %u) %s: %s", index + 1, move.from,
                    illegal_phrase(options), why);
    return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (%u-%u) %s: %s", index + 1, move.from,
                move.to, illegal_phrase(options), why);
}

/* Finds the slide that plays a written move, or undoes it; or returns what is wrong with it. */
static const char *find_slide(const struct tile_index *where, const fifteen_moves_options *options,
                              struct slide move, struct slide *slide)
{
    if (options->notation == FIFTEEN_NOTATION_NUMBERS)
        return tile_index_find_slide(where, move.from, slide);
    *slide = (struct slide){move.from - 1, move.to - 1};
    *slide = options->ends_on_board ? slide_reversed(*slide) : *slide;
    return play_slide_obstacle(where->board, *slide);
}

static fifteen_status play_list(fifteen_moves *slides, const fifteen_moves_options *options,
                                struct tile_index *where)
{
    bool backwards = options->ends_on_board;
    for (size_t played = 0; played < slides->length; played++) {
        size_t index = backwards ? slides->length - 1 - played : played;
        struct slide slide;
        const char *why = find_slide(where, options, slides->slides[index], &slide);
        if (why)
            return fail_illegal(slides->context, options, index, slides->slides[index], why);
        tile_index_play(where, slide);
        slides->slides[index] = backwards ? slide_reversed(slide) : slide;
    }
    return FIFTEEN_OK;
}

/* With no board the moves can still be counted, inverted and simplified. A tile that is named twice
 * running must slide back, as its number would otherwise fit two slides. */
static fifteen_status read_unplayed(struct source *source, const fifteen_moves_options *options,
                                    fifteen_moves *moves)
{
    fifteen_moves slides = {.context = moves->context};
    fifteen_status status = read_list(source, options->notation, &slides);
    moves->names_tiles = options->notation == FIFTEEN_NOTATION_NUMBERS;
    moves->slides = slides.slides;
    moves->length = slides.length;
    for (size_t i = 0; status == FIFTEEN_OK && i < slides.length; i++) {
        struct slide move = slides.slides[i];
        uint32_t to = moves->names_tiles ? move.from : move.to;
        if (move.from == 0 || to == 0 || move.from == move.to)
            status = fail_illegal(moves->context, options, i, move, "no puzzle has such a move");
        slides.slides[i] = (struct slide){move.from - 1, to - 1};
    }
    return status;
}

static fifteen_status read_numbers(struct source *source, const fifteen_moves_options *options,
                                   fifteen_moves *moves)
{
    if (!options->board)
        return read_unplayed(source, options, moves);
    fifteen_moves slides = {.context = moves->context};
    struct tile_index where = {0};
    fifteen_status status = read_list(source, options->notation, &slides);
    if (status == FIFTEEN_OK)
        status = tile_index_create(options->board, &where);
    if (status == FIFTEEN_OK)
        status = play_list(&slides, options, &where);
    if (status == FIFTEEN_OK)
        *moves = moves_from_slides(options->board, &slides);
    tile_index_free(&where);
    moves_clear(&slides);
    return status;
}

static fifteen_status read_moves(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves)
{
    switch (options->notation) {
    case FIFTEEN_NOTATION_TILE:
    case FIFTEEN_NOTATION_BLANK:
        return read_directions(source, options, moves);
    case FIFTEEN_NOTATION_NUMBERS:
    case FIFTEEN_NOTATION_CELLS:
        return read_numbers(source, options, moves);
    default:
        return FAIL(moves->context, FIFTEEN_BAD_INPUT, "there is no notation %d",
                    (int)options->notation);
    }
}

fifteen_status fifteen_moves_parse(fifteen_context *context, const char *text, size_t length,
                                   const fifteen_moves_options *options, fifteen_moves **moves)
{
    fifteen_moves_options ours;
    *moves = NULL;
    fifteen_status status = options_copy(context, &ours, sizeof ours, options);
    if (status != FIFTEEN_OK)
        return status;
    *moves = memory_allocate(context, 1, sizeof **moves);
    if (!*moves)
        return FAIL_NO_MEMORY(context);
    (*moves)->context = context;

    struct source source = source_from_text(text, length);
    status = read_moves(&source, &ours, *moves);
    if ((*moves)->failed)
        status = FAIL_NO_MEMORY(context);
    else if (source.binary)
        status = FAIL(context, FIFTEEN_BAD_INPUT, "the moves are not text");
    if (status != FIFTEEN_OK) {
        fifteen_moves_free(*moves);
        *moves = NULL;
    }
    return status;
}
