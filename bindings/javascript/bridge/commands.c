/* The calls behind the package's functions. Each takes the options of the command of its name, and
 * replies with that command's record. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS_DEALT = 10000000, NIM_MOVES_LISTED = 100 };

static void reply_id_and_note(const fifteen_reader *reader)
{
    bool is_integer;
    const char *id = fifteen_reader_id(reader, &is_integer);
    if (id && is_integer)
        reply_number("id", strtoll(id, NULL, 10));
    else if (id)
        fifteen_record_string(reply(), "id", id);
    if (fifteen_reader_note(reader))
        fifteen_record_string(reply(), "note", fifteen_reader_note(reader));
}

fifteen_status expect_no_more_boards(fifteen_reader *reader)
{
    struct board_pair extra;
    fifteen_status status = fifteen_reader_next(reader, &extra.board, &extra.goal);
    board_pair_free(&extra);
    if (status == FIFTEEN_OK)
        return bridge_fail(FIFTEEN_BAD_INPUT, "there is more than one board");
    return status == FIFTEEN_END ? FIFTEEN_OK : status;
}

fifteen_status option_reader(const char *text, bool keep_moves, fifteen_reader **reader)
{
    *reader = NULL;
    const char *name = option_text("puzzle");
    fifteen_puzzle *puzzle = NULL;
    fifteen_status status =
        name ? fifteen_puzzle_create(bridge_context(), name, &puzzle) : FIFTEEN_OK;
    fifteen_reader_options options = {.struct_size = sizeof options,
                                      .puzzle = puzzle,
                                      .goal = option_text("goal"),
                                      .keep_moves = keep_moves,
                                      .only = option_text("only")};
    if (status == FIFTEEN_OK)
        status = fifteen_reader_from_text(bridge_context(), text, &options, reader);
    fifteen_puzzle_free(puzzle);
    return status;
}

/* Reads one board and its goal, and begins the reply. The pair must be freed even after a failure.
 */
static fifteen_status read_entry(const char *text, struct board_pair *pair)
{
    *pair = (struct board_pair){0};
    fifteen_reader *reader;
    fifteen_status status = option_reader(text, false, &reader);
    if (status == FIFTEEN_OK)
        status = fifteen_reader_next(reader, &pair->board, &pair->goal);
    if (status == FIFTEEN_OK) {
        reply_id_and_note(reader);
        status = expect_no_more_boards(reader);
    }
    fifteen_reader_free(reader);
    return status;
}

static const char *answer(const char *board,
                          fifteen_status (*write_record)(const struct board_pair *pair))
{
    struct board_pair pair;
    fifteen_status status = read_entry(board, &pair);
    if (status == FIFTEEN_OK)
        status = write_record(&pair);
    board_pair_free(&pair);
    return reply_send(status);
}

static fifteen_metric option_metric(void)
{
    return option_integer("metric", FIFTEEN_METRIC_STM);
}

static fifteen_notation option_notation(const fifteen_board *board)
{
    return option_integer("notation", fifteen_board_notation(board));
}

fifteen_status option_moves(const fifteen_board *start, fifteen_moves **moves,
                            fifteen_notation *notation)
{
    const char *text = option_text("moves");
    *notation = fifteen_board_notation(start);
    fifteen_moves_find_notation(text, strlen(text), notation);
    *notation = option_integer("notation", *notation);
    fifteen_moves_options options = {
        .struct_size = sizeof options, .notation = *notation, .board = start};
    return fifteen_moves_parse(bridge_context(), text, strlen(text), &options, moves);
}

/* Only finds whether the board and its goal can be read. */
CALL(entry_read, const char *board)
{
    struct board_pair pair;
    fifteen_status status = read_entry(board, &pair);
    board_pair_free(&pair);
    return reply_send(status);
}

CALL(command_check, const char *board)
{
    return answer(board, reply_verdict);
}

static fifteen_status reply_lesson(const fifteen_solution *solution, const struct board_pair *pair)
{
    /* A method that has no lesson leaves it NULL, and gets no stages. */
    fifteen_lesson *lesson;
    fifteen_status status = fifteen_lesson_create(solution, pair->board, pair->goal, &lesson);
    fifteen_record_lesson(reply(), lesson, pair->board, option_notation(pair->board));
    fifteen_lesson_free(lesson);
    return status == FIFTEEN_UNSUPPORTED ? FIFTEEN_OK : status;
}

/* Adds the solution's first single-tile move: the tile, and the cells that it slides between. */
static fifteen_status reply_hint(const fifteen_solution *solution, const fifteen_board *board)
{
    const fifteen_moves *moves = fifteen_solution_moves(solution, 0);
    if (!moves || fifteen_moves_length(moves, FIFTEEN_METRIC_STM) == 0)
        return FIFTEEN_OK;
    uint32_t cells[2];
    fifteen_moves *first = NULL;
    fifteen_status status = fifteen_moves_cells(moves, board, 0, 1, cells);
    if (status == FIFTEEN_OK)
        status = fifteen_moves_slice(moves, 0, 1, &first);
    if (status == FIFTEEN_OK) {
        char *text;
        reply_made_text("move", fifteen_moves_format(first, board, option_notation(board), &text),
                        &text);
        reply_number("tile", fifteen_board_tiles(board)[cells[0]]);
        reply_number("from", cells[0]);
        reply_number("to", cells[1]);
    }
    fifteen_moves_free(first);
    return status;
}

/* On a grid of up to 16 cells a search soon ends with a proof, but a slow machine must have time to
 * build the pattern databases first. Any other search uses all the time that it is given. */
static double seconds_for_hint(const fifteen_puzzle *puzzle)
{
    return fifteen_puzzle_is_grid(puzzle) && fifteen_puzzle_cells(puzzle) <= 16 ? 10 : 1;
}

static fifteen_status reply_solution(const struct board_pair *pair)
{
    fifteen_solve_options options = {.struct_size = sizeof options,
                                     .method = option_integer("method", FIFTEEN_METHOD_AUTO),
                                     .optimal = option_flag("optimal"),
                                     .all = option_flag("all"),
                                     .effort = option_integer("effort", 0),
                                     .metric = option_metric(),
                                     .heuristic = option_integer("heuristic", 0)};
    bool explain = option_flag("explain");
    if (explain && options.method == FIFTEEN_METHOD_AUTO && !options.optimal && !options.all)
        options.method = FIFTEEN_METHOD_ROWS;
    fifteen_limits limits = bridge_limits();
    if (option_flag("hint") && limits.seconds == 0)
        limits.seconds = seconds_for_hint(fifteen_board_puzzle(pair->board));
    fifteen_solution *solution;
    fifteen_status status = fifteen_solve(pair->board, pair->goal, &options, &limits, &solution);
    if (!solution)
        return status == FIFTEEN_UNSOLVABLE ? reply_verdict(pair) : status;
    fifteen_record_solution(reply(), solution, pair->board, pair->goal, &options, status,
                            option_notation(pair->board));
    status = explain ? reply_lesson(solution, pair) : FIFTEEN_OK;
    if (status == FIFTEEN_OK && option_flag("hint"))
        status = reply_hint(solution, pair->board);
    fifteen_solution_free(solution);
    return status;
}

CALL(command_solve, const char *board)
{
    return answer(board, reply_solution);
}

static fifteen_status reply_analysis(const struct board_pair *pair)
{
    fifteen_analysis_options options = {
        .struct_size = sizeof options,
        .scope = option_flag("estimates") ? FIFTEEN_SCOPE_ESTIMATES : FIFTEEN_SCOPE_BEST_MOVES,
        .metric = option_metric(),
        .optimal = option_flag("optimal"),
        .explain = option_flag("explain")};
    fifteen_limits limits = bridge_limits();
    fifteen_notation notation = option_notation(pair->board);
    fifteen_analysis *analysis = NULL;
    fifteen_status status;
    if (option_text("moves")) {
        fifteen_moves *moves;
        status = option_moves(pair->board, &moves, &notation);
        if (status == FIFTEEN_OK)
            status =
                fifteen_analyse_moves(pair->board, pair->goal, moves, &options, &limits, &analysis);
        fifteen_moves_free(moves);
    } else {
        status = fifteen_analyse(pair->board, pair->goal, &options, &limits, &analysis);
    }

    if (analysis && status == FIFTEEN_UNSOLVABLE) {
        status = reply_verdict(pair);
        fifteen_record_estimates(reply(), analysis, &options);
    } else if (analysis) {
        fifteen_record_analysis(reply(), analysis, pair->board, pair->goal, &options, status,
                                notation);
        status = FIFTEEN_OK;
    }
    fifteen_analysis_free(analysis);
    return status;
}

CALL(command_analyse, const char *board)
{
    return answer(board, reply_analysis);
}

static fifteen_status reply_after_moves(const struct board_pair *pair)
{
    fifteen_moves *moves;
    fifteen_notation notation;
    fifteen_status status = option_moves(pair->board, &moves, &notation);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(pair->board, moves, 0,
                                    fifteen_moves_length(moves, FIFTEEN_METRIC_STM));
    if (status == FIFTEEN_OK) {
        fifteen_metric metric = option_metric();
        fifteen_record_problem(reply(), pair->board, pair->goal);
        fifteen_record_bool(reply(), "solved", fifteen_board_meets(pair->board, pair->goal));
        reply_number("length", (int64_t)fifteen_moves_length(moves, metric));
        fifteen_record_string(reply(), "metric", metric == FIFTEEN_METRIC_MTM ? "mtm" : "stm");
    }
    fifteen_moves_free(moves);
    return status;
}

CALL(command_apply, const char *board)
{
    return answer(board, reply_after_moves);
}

static fifteen_status read_scramble_goal(const char *puzzle_name, fifteen_board **goal)
{
    const char *given = option_text("goal");
    uint32_t blanks = option_integer("blanks", 0);
    fifteen_puzzle *puzzle;
    fifteen_status status = fifteen_puzzle_create(bridge_context(), puzzle_name, &puzzle);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_parse(puzzle, given ? given : "last", blanks ? blanks : 1, goal);
    fifteen_puzzle_free(puzzle);
    if (status == FIFTEEN_OK && blanks && fifteen_board_blanks(*goal) != blanks)
        return bridge_fail(FIFTEEN_BAD_INPUT, "the goal has another number of blanks");
    return status;
}

static fifteen_status reply_deals(fifteen_scrambler *scrambler, const fifteen_board *goal,
                                  const fifteen_scramble_options *options)
{
    uint64_t count = option_integer("count", 1);
    if (count * fifteen_puzzle_cells(fifteen_board_puzzle(goal)) > MAX_CELLS_DEALT)
        return bridge_refuse("one call deals at most 10,000,000 cells in all");
    fifteen_limits limits = bridge_limits();
    fifteen_notation notation = option_notation(goal);
    fifteen_status status = FIFTEEN_OK;
    fifteen_record_open_list(reply(), "deals");
    for (uint64_t index = 0; index < count && status == FIFTEEN_OK; index++) {
        fifteen_board *board;
        /* The walk that deals a board at a level would give its solution away. */
        fifteen_moves *moves = NULL;
        status = fifteen_scrambler_deal(scrambler, index, &limits, &board,
                                        options->has_level ? NULL : &moves);
        if (status == FIFTEEN_OK) {
            fifteen_record_open_object(reply(), NULL);
            fifteen_record_scramble(reply(), scrambler, board, goal, moves, options, notation);
            fifteen_record_close(reply());
        }
        fifteen_moves_free(moves);
        fifteen_board_free(board);
    }
    fifteen_record_close(reply());
    return status;
}

CALL(command_scramble, const char *puzzle, uint64_t seed)
{
    fifteen_level level = option_integer("level", FIFTEEN_LEVEL_GIVEN);
    fifteen_scramble_options options = {.struct_size = sizeof options,
                                        .seed = seed,
                                        .method = option_integer("method", 0),
                                        .unsolvable = option_flag("unsolvable"),
                                        .distance = option_integer("min_distance", 0),
                                        .max_distance = option_integer("max_distance", 0),
                                        .metric = option_metric(),
                                        .has_level = level != FIFTEEN_LEVEL_GIVEN,
                                        .level = level};
    fifteen_board *goal = NULL;
    fifteen_scrambler *scrambler = NULL;
    fifteen_status status = read_scramble_goal(puzzle, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_create(goal, &options, &scrambler);
    if (status == FIFTEEN_OK)
        status = reply_deals(scrambler, goal, &options);
    fifteen_scrambler_free(scrambler);
    fifteen_board_free(goal);
    return reply_send(status);
}

CALL(command_nim, const char *heaps)
{
    fifteen_limits limits = bridge_limits();
    fifteen_nim_rules *rules;
    fifteen_nim_position *position = NULL;
    fifteen_nim_analysis *analysis = NULL;
    char *explanation = NULL;
    fifteen_status status =
        fifteen_nim_rules_create(bridge_context(), option_text("rules"), &rules);
    if (status == FIFTEEN_OK)
        status = fifteen_nim_position_parse(bridge_context(), heaps, &position);
    if (status == FIFTEEN_OK)
        status = fifteen_nim_analysis_create(rules, position, &limits, &analysis);
    if (status == FIFTEEN_OK && option_flag("explain"))
        status = fifteen_nim_analysis_explain(analysis, &explanation);
    if (status == FIFTEEN_OK) {
        fifteen_record_nim_rules(reply(), rules, NULL);
        status = fifteen_record_nim(reply(), analysis, position, explanation, NIM_MOVES_LISTED);
    }
    fifteen_text_free(bridge_context(), explanation);
    fifteen_nim_analysis_free(analysis);
    fifteen_nim_position_free(position);
    fifteen_nim_rules_free(rules);
    return reply_send(bridge_refuse_overflow(status));
}
