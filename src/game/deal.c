/* Deals by level. A seed's deal is promised, so what is drawn here must never change. */
#include "game/game.h"

#include "base/context.h"
#include "base/random.h"

#include <fifteen/scramble.h>

/* After this many draws that give no other move, a walk may turn back. */
enum { PATIENCE = 16 };

static uint32_t random_blank(const fifteen_board *board, uint32_t blanks, struct random *random)
{
    uint32_t cell = 0;
    for (uint32_t skip = random_below(random, blanks); board->tiles[cell] != BLANK || skip-- > 0;)
        cell++;
    return cell;
}

/* Some tile must be able to move. Notes the way back, with its first move last. */
static void walk(fifteen_board *board, const fifteen_board *goal, const struct graph *graph,
                 uint32_t length, struct random *random, fifteen_moves *way_back)
{
    uint32_t blanks = board_count_blanks(board);
    struct slide last = {board_find(board, BLANK), UINT32_MAX};
    for (uint32_t played = 0, draws = 0; played < length || fifteen_board_equal(board, goal);
         draws++) {
        uint32_t blank = blanks == 1 ? last.from : random_blank(board, blanks, random);
        uint32_t degree = graph_degree(graph, blank);
        uint32_t cell =
            degree > 0 ? graph_neighbours(graph, blank)[random_below(random, degree)] : blank;
        if (board->tiles[cell] == BLANK ||
            (cell == last.to && blank == last.from && draws < PATIENCE))
            continue;
        last = (struct slide){cell, blank};
        slide_play(last, board->tiles);
        moves_push_slide(way_back, slide_reversed(last));
        played++;
        draws = 0;
    }
}

static fifteen_status deal_walked(const fifteen_board *goal, fifteen_level level, uint64_t seed,
                                  fifteen_board **board, fifteen_moves *way_back)
{
    const struct graph *graph;
    uint32_t cells = goal->puzzle->cell_count;
    fifteen_status status = puzzle_graph(goal->puzzle, &graph);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(goal, board);
    if (status == FIFTEEN_OK)
        walk(*board, goal, graph, level == FIFTEEN_LEVEL_EASY ? cells * 3 / 4 + 1 : 2 * cells - 1,
             &(struct random){seed}, way_back);
    return way_back->failed ? FAIL_NO_MEMORY(way_back->context) : status;
}

fifteen_status fifteen_game_deal(const fifteen_board *goal, fifteen_level level, uint64_t seed,
                                 fifteen_game **game)
{
    *game = NULL;
    if ((unsigned)level > FIFTEEN_LEVEL_HARD)
        return FAIL(board_context(goal), FIFTEEN_BAD_INPUT, "a deal is easy, medium or hard");
    fifteen_scramble_options options = {.struct_size = sizeof options, .seed = seed};
    fifteen_scrambler *scrambler;
    fifteen_board *board = NULL;
    fifteen_moves way_back = {.context = board_context(goal)};
    /* This also refuses a puzzle on which nothing can move. */
    fifteen_status status = fifteen_scrambler_create(goal, &options, &scrambler);
    if (status == FIFTEEN_OK)
        status = level == FIFTEEN_LEVEL_HARD
                     ? fifteen_scrambler_deal(scrambler, 0, NULL, &board, NULL)
                     : deal_walked(goal, level, seed, &board, &way_back);
    if (status == FIFTEEN_OK)
        status = game_begin(board, goal, game);
    if (*game) {
        (*game)->state.level = level;
        /* On a large puzzle, no search finds anything as short. */
        (*game)->plan = way_back;
        (*game)->walked = way_back.length;
    } else {
        moves_clear(&way_back);
    }
    fifteen_board_free(board);
    fifteen_scrambler_free(scrambler);
    return status;
}
