/* Analysis and the textbook searches, while each request for memory is refused in turn. */
#include "support/shortage.h"

#include "base/context.h"
#include "model/board.h"

#include <string.h>

#define SIX "4 1 3/0 2 5"
#define TWO_BLANKS "4 1 3/0 2 0"

/* A search that runs out of memory leaves bounds. Under `optimal` that is the memory limit, which
 * here counts as the refusal. */
static fifteen_status analyse_wholly(struct pair pair, const fifteen_moves *moves,
                                     fifteen_analysis_options options, fifteen_analysis **analysis)
{
    fifteen_status status =
        moves ? fifteen_analyse_moves(pair.board, pair.goal, moves, &options, NULL, analysis)
              : fifteen_analyse(pair.board, pair.goal, &options, NULL, analysis);
    if (status != FIFTEEN_MEMORY_LIMIT)
        return status;
    fifteen_analysis_free(*analysis);
    *analysis = NULL;
    return FAIL_NO_MEMORY(board_context(pair.board));
}

static fifteen_status write_record(fifteen_writer *writer, struct pair pair,
                                   const fifteen_analysis *analysis,
                                   const fifteen_analysis_options *options)
{
    fifteen_record_begin(writer);
    fifteen_record_analysis(writer, analysis, pair.board, pair.goal, options, FIFTEEN_OK,
                            FIFTEEN_NOTATION_CELLS);
    return fifteen_record_end(writer);
}

static void analyse_and_observe(struct pair pair, const fifteen_moves *moves, fifteen_scope scope)
{
    fifteen_analysis_options options = {sizeof options, scope, .optimal = true, .explain = true};
    fifteen_analysis *analysis;
    fifteen_writer *writer;
    RETRY(analyse_wholly(pair, moves, options, &analysis));
    assert_ok(fifteen_writer_create(board_context(pair.board), NULL, NULL, &writer));
    RETRY(write_record(writer, pair, analysis, &options));
    observe_number(fifteen_analysis_estimates(analysis)->linear_conflict);
    observe_number(fifteen_analysis_distance(analysis)->upper);
    const fifteen_rated_move *each;
    for (size_t i = 0; (each = fifteen_analysis_first_move(analysis, i)); i++)
        observe_number(each->rating);
    for (size_t i = 0; (each = fifteen_analysis_played(analysis, i)); i++)
        observe_number(each->distance.lower);
    fifteen_writer_free(writer);
    fifteen_analysis_free(analysis);
}

static void analyse(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    fifteen_moves *moves;
    const char *played = "5-4 2-5 5-2";
    assert_ok(fifteen_moves_parse(context, played, strlen(played),
                                  SIZED(fifteen_moves_options, .notation = FIFTEEN_NOTATION_CELLS),
                                  &moves));
    analyse_and_observe(pair, NULL, FIFTEEN_SCOPE_ESTIMATES);
    analyse_and_observe(pair, NULL, FIFTEEN_SCOPE_BEST_MOVES);
    analyse_and_observe(pair, moves, FIFTEEN_SCOPE_BEST_MOVES);
    fifteen_moves_free(moves);
    free_pair(pair);
}

static fifteen_status find_distance(struct pair pair, int64_t *distance)
{
    size_t index;
    fifteen_status status =
        fifteen_analyse_tiles(pair.goal, fifteen_board_tiles(pair.board), 1,
                              SIZED(fifteen_analysis_options, .optimal = true), NULL,
                              SIZED(fifteen_analysis_arrays, .distances = distance), &index);
    return status == FIFTEEN_MEMORY_LIMIT ? FAIL_NO_MEMORY(board_context(pair.board)) : status;
}

static void analyse_tiles(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    int64_t distance;
    RETRY(find_distance(pair, &distance));
    observe_number((uint64_t)distance);
    free_pair(pair);
}

static void search_by_the_book(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    for (fifteen_method method = FIFTEEN_METHOD_IDASTAR; method <= FIFTEEN_METHOD_ASTAR; method++) {
        fifteen_solution *solution;
        RETRY(fifteen_solve(pair.board, pair.goal, SIZED(fifteen_solve_options, .method = method),
                            NULL, &solution));
        observe_number(fifteen_solution_expanded(solution));
        observe_moves(fifteen_solution_moves(solution, 0));
        fifteen_solution_free(solution);
    }
    free_pair(pair);
}

static void analysing(void **state)
{
    (void)state;
    PLAY_EACH(analyse, 1, SIX, TWO_BLANKS);
    PLAY_EACH(analyse_tiles, 1, SIX);
    PLAY_EACH(search_by_the_book, 1, SIX, TWO_BLANKS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(analysing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
