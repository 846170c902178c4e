/* Starting a game, and its turns. */
#include "game/game.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/goal.h"
#include "model/play.h"

#include <fifteen/check.h>

fifteen_status game_begin(const fifteen_board *board, const fifteen_board *goal,
                          fifteen_game **game)
{
    fifteen_context *context = board_context(board);
    *game = NULL;
    if (board->puzzle->cell_count > MAX_GAME_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "a game may have at most 40,000 cells");
    fifteen_game draft = {.context = context, .plan.context = context};
    fifteen_game *made = memory_duplicate(context, &draft, sizeof draft);
    if (!made || fifteen_board_copy(board, &made->board) != FIFTEEN_OK ||
        fifteen_board_copy(board, &made->start) != FIFTEEN_OK ||
        fifteen_board_copy(goal, &made->goal) != FIFTEEN_OK) {
        fifteen_game_free(made);
        return FAIL_NO_MEMORY(context);
    }
    made->state = (fifteen_game_state){.board = made->board,
                                       .start = made->start,
                                       .goal = made->goal,
                                       .level = FIFTEEN_LEVEL_GIVEN,
                                       .blank = board_find(board, BLANK)};
    game_refresh(made);
    *game = made;
    return FIFTEEN_OK;
}

fifteen_status fifteen_game_create(const fifteen_board *board, const fifteen_board *goal,
                                   fifteen_game **game)
{
    *game = NULL;
    fifteen_board *owned;
    fifteen_verdict *verdict = NULL;
    fifteen_status status = goal_resolve(board, &goal, &owned);
    if (status == FIFTEEN_OK)
        status = fifteen_check(board, goal, &verdict);
    if (status == FIFTEEN_OK && !fifteen_verdict_solvable(verdict))
        status = FAIL(board_context(board), FIFTEEN_UNSOLVABLE, "the board cannot reach the goal");
    if (status == FIFTEEN_OK)
        status = game_begin(board, goal, game);
    fifteen_verdict_free(verdict);
    fifteen_board_free(owned);
    return status;
}

void fifteen_game_free(fifteen_game *game)
{
    if (!game)
        return;
    fifteen_board_free(game->board);
    fifteen_board_free(game->start);
    fifteen_board_free(game->goal);
    fifteen_drawing_free(game->drawing);
    moves_clear(&game->plan);
    memory_free(game->context, game->steps);
    memory_free(game->context, game);
}

const fifteen_game_state *fifteen_game_view(const fifteen_game *game)
{
    return &game->state;
}

void game_refresh(fifteen_game *game)
{
    game->state.solved = fifteen_board_equal(game->board, game->goal);
    game->state.can_undo = game->state.moves > 0;
    game->state.can_redo = game->state.moves < game->step_count;
}

static void follow_or_leave_plan(fifteen_game *game, struct slide slide)
{
    fifteen_moves *plan = &game->plan;
    if (plan->length == 0)
        return;
    struct slide next = plan->slides[plan->length - 1];
    if (next.from == slide.from && next.to == slide.to) {
        plan->length--;
        game->state.to_go = plan->length > 0 && game->state.to_go > 0 ? game->state.to_go - 1 : 0;
        return;
    }
    game->state.to_go = 0;
    moves_push_slide(plan, slide_reversed(slide));
    if (plan->failed)
        moves_clear(plan);
}

static void play(fifteen_game *game, struct slide slide)
{
    slide_play(slide, game->board->tiles);
    game->state.blank = slide.from;
    game->blank_is_chosen = false;
    follow_or_leave_plan(game, slide);
}

static bool begins_push(const fifteen_game *game, size_t index)
{
    return index == 0 || game->board->puzzle->kind == PUZZLE_GRAPH ||
           !slide_continues(game->steps[index - 1].slide, game->steps[index].slide);
}

void game_advance(fifteen_game *game)
{
    size_t index = (size_t)game->state.moves++;
    game->state.pushes += begins_push(game, index);
    play(game, game->steps[index].slide);
}

static void retreat(fifteen_game *game)
{
    size_t index = (size_t)--game->state.moves;
    game->state.pushes -= begins_push(game, index);
    play(game, slide_reversed(game->steps[index].slide));
}

static bool reserve_steps(fifteen_game *game, size_t count)
{
    struct step *steps =
        memory_reserve(game->context, game->steps, &game->step_capacity, count, sizeof *steps);
    game->steps = steps ? steps : game->steps;
    return steps != NULL;
}

bool game_append(fifteen_game *game, struct step step)
{
    if (!reserve_steps(game, game->step_count + 1))
        return false;
    game->steps[game->step_count++] = step;
    return true;
}

/* Plays a slide, and then those of the tiles in line behind it. */
static fifteen_status play_turn(fifteen_game *game, struct slide first, uint32_t count)
{
    if (!reserve_steps(game, (size_t)game->state.moves + count))
        return FAIL_NO_MEMORY(game->context);
    game->step_count = (size_t)game->state.moves;
    uint32_t stride = first.from - first.to;
    for (uint32_t i = 0; i < count; i++) {
        game_append(game, (struct step){{first.from + i * stride, first.to + i * stride}, i == 0});
        game_advance(game);
    }
    game->state.best_known = game->state.lower_bound = game->state.loss_count = 0;
    game_refresh(game);
    return FIFTEEN_OK;
}

fifteen_status fifteen_game_move(fifteen_game *game, uint32_t from, uint32_t to)
{
    const char *obstacle = play_slide_obstacle(game->board, (struct slide){from, to});
    return obstacle ? FAIL(game->context, FIFTEEN_BAD_INPUT, "%s", obstacle)
                    : play_turn(game, (struct slide){from, to}, 1);
}

/* The nearest blank in a cell's row, column or the like, as the push that fills it. The count is 0
 * if there is none. */
static uint32_t find_push(const fifteen_board *board, uint32_t cell, struct slide *first)
{
    const struct sides *sides = &board->puzzle->sides;
    uint32_t fewest = 0;
    for (uint32_t axis = 0, stride = 1; axis < sides->axes; stride *= sides->along[axis++]) {
        uint32_t here = cell / stride % sides->along[axis];
        for (uint32_t there = 0; there < sides->along[axis]; there++) {
            uint32_t blank = cell + (there - here) * stride;
            uint32_t count = gap_between(here, there);
            if (board->tiles[blank] == BLANK && (fewest == 0 || count < fewest)) {
                fewest = count;
                *first = (struct slide){there > here ? blank - stride : blank + stride, blank};
            }
        }
    }
    return fewest;
}

fifteen_status fifteen_game_push(fifteen_game *game, uint32_t cell)
{
    const fifteen_board *board = game->board;
    const fifteen_puzzle *puzzle = board->puzzle;
    if (cell >= puzzle->cell_count || board->tiles[cell] == BLANK)
        return FAIL(game->context, FIFTEEN_BAD_INPUT, "there is no tile there");
    /* Of several blanks, try last the one that would take the previous move back, unless chosen. */
    for (uint32_t i = 1; i <= puzzle->cell_count; i++) {
        uint32_t blank = (game->state.blank + i - game->blank_is_chosen) % puzzle->cell_count;
        if (board->tiles[blank] == BLANK && puzzle_has_edge(puzzle, cell, blank))
            return play_turn(game, (struct slide){cell, blank}, 1);
    }
    struct slide first = {0};
    uint32_t count = puzzle->sides.axes > 1 ? find_push(board, cell, &first) : 0;
    return count > 0 ? play_turn(game, first, count)
                     : FAIL(game->context, FIFTEEN_BAD_INPUT, "that tile cannot slide");
}

bool fifteen_game_choose_blank(fifteen_game *game, uint32_t cell)
{
    if (cell >= game->board->puzzle->cell_count || game->board->tiles[cell] != BLANK)
        return false;
    game->state.blank = cell;
    game->blank_is_chosen = true;
    return true;
}

bool fifteen_game_undo(fifteen_game *game)
{
    if (!game->state.can_undo)
        return false;
    do
        retreat(game);
    while (game->state.moves > 0 && !game->steps[game->state.moves].begins_turn);
    game_refresh(game);
    return true;
}

bool fifteen_game_redo(fifteen_game *game)
{
    if (!game->state.can_redo)
        return false;
    do
        game_advance(game);
    while (game->state.moves < game->step_count && !game->steps[game->state.moves].begins_turn);
    game_refresh(game);
    return true;
}

void fifteen_game_tick(fifteen_game *game, double seconds)
{
    if (game->step_count > 0 && !game->state.solved && seconds > 0 && seconds < 1e9)
        game->state.seconds += seconds;
}

fifteen_status fifteen_game_moves(const fifteen_game *game, fifteen_moves **moves)
{
    fifteen_moves slides = {.context = game->context};
    for (size_t i = 0; i < game->state.moves; i++)
        moves_push_slide(&slides, game->steps[i].slide);
    fifteen_moves draft = moves_from_slides(game->start, &slides);
    return moves_hand_over(&draft, moves);
}
