#include "text/given_goal.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/goal.h"
#include "text/tiles.h"

#include <string.h>

static bool spells(const char *text, const char *name)
{
    static const char spaces[] = " \t\r\n";
    for (text += strspn(text, spaces); *name; name++, text++)
        if ((*text | ' ') != *name)
            return false;
    return text[strspn(text, spaces)] == '\0';
}

/* In either case, and with any space round it. NULL if the text is no name. */
static const char *find_name(const char *text)
{
    for (size_t i = 0; fifteen_goal_name(i); i++)
        if (spells(text, fifteen_goal_name(i)))
            return fifteen_goal_name(i);
    return spells(text, "blue") ? "blue" : spells(text, "red") ? "red" : NULL;
}

static fifteen_status parse_board(fifteen_context *context, const char *text,
                                  struct stated_shape shape, fifteen_board **board)
{
    fifteen_status status =
        parse_one_board(context, text, (struct expectation){shape, true}, board);
    if (status != FIFTEEN_OK && status != FIFTEEN_NO_MEMORY)
        context_set_error(context, "in the goal, %s", context->error);
    return status;
}

fifteen_status given_goal_parse(fifteen_context *context, const char *text,
                                struct stated_shape shape, struct given_goal *goal)
{
    const char *name = find_name(text);
    text = name ? name : text;
    goal->text = memory_duplicate(context, text, strlen(text) + 1);
    if (!goal->text)
        return FAIL_NO_MEMORY(context);
    if (name)
        return FIFTEEN_OK;
    if (!strpbrk(text, "0123456789/"))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "a goal is last, first, snail or a board, not \"%.40s\"", text);
    fifteen_status status = parse_board(context, text, shape, &goal->board);
    goal->shapeless = status == FIFTEEN_BAD_INPUT && !shape.puzzle;
    if (goal->shapeless)
        status = parse_board(context, text, (struct stated_shape){.any_list = true}, &goal->board);
    return status == FIFTEEN_OK ? tiles_are_colours(goal->board, &goal->colours) : status;
}

void given_goal_free(fifteen_context *context, struct given_goal *goal)
{
    memory_free(context, goal->text);
    fifteen_board_free(goal->board);
    fifteen_board_free(goal->laid);
}

struct expectation given_goal_expects(const struct given_goal *goal, struct stated_shape puzzle)
{
    if (goal->board && !goal->shapeless && !puzzle.puzzle) {
        puzzle = stated_shape_of(goal->board->puzzle, "the goal");
        puzzle.yields = puzzle_is_grid(puzzle.puzzle);
    }
    return (struct expectation){puzzle, goal->colours};
}

/* A goal need not repeat the name that a board has in front. */
static fifteen_status lay_on(struct given_goal *given, const fifteen_puzzle *puzzle)
{
    if (given->laid && puzzle_equal(given->laid->puzzle, puzzle))
        return FIFTEEN_OK;
    fifteen_board_free(given->laid);
    return parse_board(puzzle->context, given->text, stated_shape_of(puzzle, "the board"),
                       &given->laid);
}

fifteen_status given_goal_lay(struct given_goal *given, const fifteen_board *board,
                              fifteen_board **goal)
{
    const fifteen_puzzle *puzzle = board->puzzle;
    if (!given->board)
        return fifteen_goal_create(puzzle, given->text ? given->text : goal_default_name(board),
                                   board_count_blanks(board), goal);
    const fifteen_board *model = given->board;
    fifteen_status status = FIFTEEN_OK;
    if (given->shapeless || (puzzle_is_grid(model->puzzle) && !puzzle_is_grid(puzzle))) {
        status = lay_on(given, puzzle);
        model = given->laid;
    }
    if (status == FIFTEEN_OK)
        status = goal_match(board, model);
    return status == FIFTEEN_OK
               ? fifteen_board_create(puzzle, model->tiles, puzzle->cell_count, goal)
               : status;
}
