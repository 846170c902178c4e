/* Reading the tile and blank notations: a way to go, and perhaps how many times. */
#include "text/move_text.h"

#include "base/context.h"
#include "model/play.h"

#include <string.h>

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
struct run {
    enum direction step;
    uint32_t count;
};

static fifteen_status read_run(fifteen_context *context, struct source *source,
                               fifteen_notation notation, size_t before, struct run *run)
{
    enum direction way;
    if (!read_way(source, &way))
        return move_text_fail(context, source, a_way);
    if (source_peek_simplified(source) == '0')
        return move_text_fail(context, source, "the start of a repeat count");
    uint32_t repeats = move_text_number(source);
    *run = (struct run){notation == FIFTEEN_NOTATION_TILE ? direction_reversed(way) : way,
                        repeats + (repeats == 0)};
    if (repeats > MAX_REPEAT)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the repeat count at move %zu is past the limit of 999,999", before + 1);
    return before + run->count > MAX_MOVES ? move_text_fail_too_many(context) : FIFTEEN_OK;
}

/* Follows the blank a run at a time, also beyond the grid. */
struct trail {
    struct grid grid; /* All zero if there is no board. */
    bool backwards;
    int64_t x, y;
    size_t length;
    size_t illegal; /* From 1: the first move to leave the grid or, backwards, the last to enter. */
    enum direction illegal_step;
};

static bool is_on_grid(const struct trail *trail)
{
    return trail->x >= 0 && trail->x < trail->grid.width && trail->y >= 0 &&
           trail->y < trail->grid.height;
}

static size_t steps_to_edge(const struct trail *trail, enum direction step)
{
    size_t place = (size_t)(step == LEFT || step == RIGHT ? trail->x : trail->y);
    return step == RIGHT  ? trail->grid.width - 1 - place
           : step == DOWN ? trail->grid.height - 1 - place
                          : place;
}

static void follow(struct trail *trail, struct run run)
{
    struct trail before = *trail;
    trail->x += (int64_t)run.count * ((run.step == RIGHT) - (run.step == LEFT));
    trail->y += (int64_t)run.count * ((run.step == DOWN) - (run.step == UP));
    trail->length += run.count;
    if (is_on_grid(&before) == is_on_grid(trail))
        return;
    if (trail->backwards && is_on_grid(trail))
        trail->illegal = trail->length - steps_to_edge(trail, direction_reversed(run.step));
    else if (!trail->backwards && trail->illegal == 0)
        trail->illegal = before.length + steps_to_edge(&before, run.step) + 1;
    else
        return;
    trail->illegal_step = run.step;
}

/* Follows the moves, and stores them too unless `steps` is NULL. */
static fifteen_status read_steps(fifteen_context *context, struct source *source,
                                 fifteen_notation notation, uint8_t *steps, struct trail *trail)
{
    while (move_text_next(source) != SOURCE_END) {
        struct run run = {0};
        fifteen_status status = read_run(context, source, notation, trail->length, &run);
        if (status != FIFTEEN_OK)
            return status;
        if (steps)
            memset(steps + trail->length, (int)run.step, run.count);
        follow(trail, run);
    }
    return FIFTEEN_OK;
}

/* `whole` is the trail of all the moves from the origin. */
static fifteen_status check_legal(fifteen_context *context, struct source source,
                                  const fifteen_moves_options *options, const struct trail *whole)
{
    uint32_t blank;
    fifteen_status status = play_find_blank(options->board, &blank);
    if (status != FIFTEEN_OK)
        return status;
    struct grid grid = options->board->puzzle->grid;
    bool backwards = options->ends_on_board;
    struct trail trail = {.grid = grid,
                          .backwards = backwards,
                          .x = blank % grid.width - (backwards ? whole->x : 0),
                          .y = blank / grid.width - (backwards ? whole->y : 0)};
    read_steps(context, &source, options->notation, NULL, &trail);
    if (trail.illegal == 0)
        return FIFTEEN_OK;
    enum direction step = trail.illegal_step;
    return FAIL(context, FIFTEEN_BAD_INPUT, "move %zu (%c) %s: %s", trail.illegal,
                move_letter(step, options->notation), move_text_verdict(options),
                play_obstacle(backwards ? direction_reversed(step) : step));
}

fifteen_status move_letters_read(struct source *source, const fifteen_moves_options *options,
                                 fifteen_moves *moves)
{
    /* Storing comes last, so that a short text with huge repeats takes no memory to refuse. */
    struct source again = *source;
    struct trail whole = {0};
    fifteen_status status = read_steps(moves->context, source, options->notation, NULL, &whole);
    if (status == FIFTEEN_OK && options->board && whole.length > 0)
        status = check_legal(moves->context, again, options, &whole);
    if (status != FIFTEEN_OK)
        return status;
    if (!moves_reserve(moves, whole.length))
        return FAIL_NO_MEMORY(moves->context);
    read_steps(moves->context, &again, options->notation, moves->steps, &(struct trail){0});
    moves->length = whole.length;
    return FIFTEEN_OK;
}
