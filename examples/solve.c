/* Solves a board, or says why it cannot be solved.
 *
 *     cc solve.c -o solve $(pkg-config --cflags --libs fifteen)
 *     ./solve '7 2 4/5 0 6/8 3 1'
 */
#include <fifteen/fifteen.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static fifteen_status print_solution(fifteen_context *context, const fifteen_board *board,
                                     const fifteen_solution *solution)
{
    const fifteen_moves *moves = fifteen_solution_moves(solution, 0);
    char *text;
    fifteen_status status =
        fifteen_moves_format(moves, board, fifteen_board_notation(board), &text);
    if (status == FIFTEEN_OK)
        printf("%s\n%" PRIu64 " moves%s\n", text, fifteen_moves_length(moves, FIFTEEN_METRIC_STM),
               fifteen_solution_optimal(solution) ? ", shortest" : "");
    fifteen_text_free(context, text);
    return status;
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        fputs("Usage: solve ['BOARD']\n", stderr);
        return EXIT_FAILURE;
    }
    const char *text = argc > 1 ? argv[1] : "8 6 7/2 5 4/3 0 1";

    /* NULL takes the defaults. A cache_directory here would keep the tables for the next run. */
    fifteen_context *context;
    if (fifteen_context_create(NULL, &context) != FIFTEEN_OK) {
        fputs("solve: out of memory\n", stderr);
        return EXIT_FAILURE;
    }

    fifteen_board *board = NULL;
    fifteen_board *goal = NULL;
    fifteen_solution *solution = NULL;
    fifteen_status status = fifteen_board_parse(context, text, NULL, &board, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_solve(board, goal, NULL, NULL, &solution);
    if (status == FIFTEEN_OK)
        status = print_solution(context, board, solution);
    if (status != FIFTEEN_OK)
        fprintf(stderr, "solve: %s\n", fifteen_context_error(context));

    fifteen_solution_free(solution);
    fifteen_board_free(goal);
    fifteen_board_free(board);
    fifteen_context_free(context);
    return status == FIFTEEN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
