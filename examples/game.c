/* A whole game. The library deals a fair board, in that every solvable one is equally likely, and
 * keeps the rules; this file only draws and listens. A seed gives the same board everywhere.
 *
 *     cc game.c -o game $(pkg-config --cflags --libs fifteen)
 *     ./game [SEED]
 */
#include <fifteen/fifteen.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ACROSS, DOWN };

static fifteen_status deal(fifteen_context *context, uint64_t seed, fifteen_game **game)
{
    fifteen_puzzle *puzzle = NULL;
    fifteen_board *goal = NULL;
    fifteen_status status = fifteen_puzzle_create(context, "3x3", &puzzle);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_create(puzzle, "last", 1, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_game_deal(goal, FIFTEEN_LEVEL_HARD, seed, game);
    fifteen_board_free(goal);
    fifteen_puzzle_free(puzzle);
    return status;
}

static void draw(const fifteen_board *board)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    const uint32_t *tiles = fifteen_board_tiles(board);
    for (size_t cell = 0; cell < fifteen_puzzle_cells(puzzle); cell++) {
        if (cell % fifteen_puzzle_side(puzzle, ACROSS) == 0)
            putchar('\n');
        if (tiles[cell] == 0)
            printf("  .");
        else
            printf("%3" PRIu32, tiles[cell]);
    }
    putchar('\n');
}

static fifteen_status play_hint(fifteen_game *game)
{
    uint32_t from;
    uint32_t to;
    fifteen_status status = fifteen_game_hint(game, NULL, &from, &to);
    return status == FIFTEEN_OK ? fifteen_game_move(game, from, to) : status;
}

static fifteen_status obey(fifteen_game *game, int key)
{
    if (key == 'l' || key == 'r')
        return fifteen_game_slide(game, ACROSS, key == 'r');
    if (key == 'u' || key == 'd')
        return fifteen_game_slide(game, DOWN, key == 'd');
    if (key == '?')
        return play_hint(game);
    if (key == '\n')
        draw(fifteen_game_view(game)->board);
    return FIFTEEN_OK;
}

static void play(fifteen_context *context, fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    puts("Type u, d, l or r to slide a tile that way, or ? for a hint, and then Enter.");
    draw(state->board);
    for (int key; !state->solved && (key = getchar()) != EOF;)
        if (obey(game, key) != FIFTEEN_OK)
            puts(fifteen_context_error(context));
    if (state->solved)
        printf("Solved in %" PRIu64 " moves.\n", state->moves);
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    uint64_t seed = argc > 1 ? strtoull(argv[1], &rest, 10) : (uint64_t)time(NULL);
    if (argc > 2 || (rest && *rest)) {
        fputs("Usage: game [SEED]\n", stderr);
        return EXIT_FAILURE;
    }
    fifteen_context *context;
    if (fifteen_context_create(NULL, &context) != FIFTEEN_OK) {
        fputs("game: out of memory\n", stderr);
        return EXIT_FAILURE;
    }

    fifteen_game *game = NULL;
    fifteen_status status = deal(context, seed, &game);
    if (status == FIFTEEN_OK)
        play(context, game);
    else
        fprintf(stderr, "game: %s\n", fifteen_context_error(context));

    fifteen_game_free(game);
    fifteen_context_free(context);
    return status == FIFTEEN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
