/* The proof by 3-cycles. It writes the board as a product of 3-cycles, and plays each as a
 * conjugate of one turn of a 2x2 square. What is left at the end is either the goal or one swap. */
#include "construct/grid/construct.h"
#include "explain/proof/proof.h"
#include "model/play.h"

/* Up to ALL_PLAYED 3-cycles are all played in full. If there are more, only EXAMPLES are. */
enum { ALL_PLAYED = 12, EXAMPLES = 2 };

struct cycles_proof {
    struct proof *proof;
    struct proof_writer *writer;
    fifteen_board *board;        /* The board after the steps so far. */
    struct grid_problem problem; /* The board's problem at first, and later the identity. */
};

static void show_board(const struct cycles_proof *state, const char *name)
{
    if (proof_is_small(state->proof))
        writer_board(state->writer, name, state->board);
}

static void play(const struct cycles_proof *state, const char *name, const uint8_t *steps,
                 size_t count)
{
    writer_moves(state->writer, name, state->board, steps, count);
    uint32_t blank = board_find(state->board, BLANK);
    for (size_t i = 0; i < count; i++)
        blank = play_step(state->board, blank, steps[i]);
}

static enum direction way_home(const struct grid_problem *problem)
{
    uint32_t width = problem->grid.width;
    if (problem->blank % width != problem->blank_home % width)
        return problem->blank % width < problem->blank_home % width ? RIGHT : LEFT;
    return problem->blank < problem->blank_home ? DOWN : UP;
}

static void walk_home(struct cycles_proof *state)
{
    struct grid_problem *problem = &state->problem;
    if (problem->blank == problem->blank_home)
        return;
    fifteen_moves moves = {.context = problem->context};
    while (problem->blank != problem->blank_home) {
        moves_push(&moves, way_home(problem));
        grid_problem_step(problem, way_home(problem));
    }
    state->writer->failed |= moves.failed;
    text_printf(writer_step(state->writer), "Bring the blank home");
    text_printf(writer_paragraph(state->writer),
                "The home of the blank, or of a tile, is its cell in the goal. Moves can be "
                "undone, so walking the blank there does not change the answer.");
    play(state, "Moves", moves.steps, moves.length);
    show_board(state, "With the blank home");
    moves_clear(&moves);
}

static void write_factors(const struct cycles_proof *state, const struct cycles *cycles,
                          const struct cycles *factors)
{
    struct proof_writer *writer = state->writer;
    text_printf(writer_step(writer), "The board as a product of 3-cycles");
    text_printf(writer_paragraph(writer),
                "To solve the board, send each cell's tile to its home. That permutation splits "
                "into 3-cycles, since (a b c d e) is (a b c)(a d e). A cycle of even length leaves "
                "a swap over, and two swaps (a b)(c d) are (a b c)(a d c).");
    text_append_some_cycles(writer_formula(writer, "Cell to home"), cycles);
    if (factors->count > 0)
        text_append_some_cycles(writer_formula(writer, "3-cycles"), factors);
    else
        text_printf(writer_formula(writer, "3-cycles"), "none");
    size_t swaps = 0;
    for (size_t i = 0; i < cycles->count; i++)
        swaps += cycles_at(cycles, i).length % 2 == 0;
    if (swaps % 2)
        text_printf(writer_paragraph(writer), "One swap finds no partner, and is left over.");
}

/* Finds the set-up, turn and undo of a 3-cycle, by solving a board that needs only that. */
static bool conjugate(struct cycles_proof *state, const uint32_t cells[3], fifteen_moves *moves,
                      struct stages *stages)
{
    for (unsigned i = 0; i < 3; i++)
        state->problem.home[cells[i]] = cells[(i + 1) % 3];
    bool done = cycles_solve(&state->problem, moves, stages) == FIFTEEN_OK;
    for (unsigned i = 0; i < 3; i++)
        state->problem.home[cells[i]] = cells[i];
    return done;
}

static void say_cycle(const struct cycles_proof *state, const uint32_t cells[3], bool in_full,
                      bool is_turn)
{
    const uint32_t *tiles = state->board->tiles;
    struct text *text = writer_paragraph(state->writer);
    text_printf(text, "Tile %u goes to cell %u, tile %u to cell %u, and tile %u to cell %u.",
                tiles[cells[0]], cells[1] + 1, tiles[cells[1]], cells[2] + 1, tiles[cells[2]],
                cells[0] + 1);
    if (is_turn)
        text_printf(text, " They share a corner's 2x2 square with the blank, which goes once round "
                          "it. No set-up is needed.");
    else if (in_full)
        text_printf(text, " Set up: bring them and the blank into a corner's 2x2 square, whatever "
                          "that does to the rest. Turn: take the blank once round the square, "
                          "which cycles just those three. Undo: play the set-up backwards, which "
                          "puts every other tile back. The whole is a conjugate of the turn.");
}

/* Returns whether the 3-cycle needed a set-up. */
static bool write_cycle(struct cycles_proof *state, const uint32_t cells[3], bool in_full)
{
    fifteen_moves moves = {.context = state->proof->context};
    struct stages stages = {.grid = state->problem.grid};
    state->writer->failed |= !conjugate(state, cells, &moves, &stages);
    bool is_turn = stages.count == 1;
    say_cycle(state, cells, in_full, is_turn);
    for (size_t i = 0, first = 0; i < stages.count && !state->writer->failed; i++) {
        enum stage_kind kind = stages.list[i].kind;
        static const char *const names[] = {"Set up", "Turn", "Undo"};
        play(state, names[kind - STAGE_SET_UP], moves.steps + first, stages.list[i].end - first);
        first = stages.list[i].end;
        if (in_full && i + 1 < stages.count)
            show_board(state, kind == STAGE_SET_UP ? "After the set-up" : "After the turn");
    }
    show_board(state, "After the 3-cycle");
    stages_clear(moves.context, &stages);
    moves_clear(&moves);
    return !is_turn;
}

static void apply_factors(struct cycles_proof *state, const struct cycles *factors)
{
    images_set_identity(state->problem.home, state->proof->cells);
    size_t played = factors->count <= ALL_PLAYED ? factors->count : EXAMPLES;
    bool taught = false;
    for (size_t i = 0; i < played; i++) {
        struct text *title = writer_step(state->writer);
        text_printf(title, "3-cycle %zu of %zu: ", i + 1, factors->count);
        text_append_cycle(title, cycles_at(factors, i));
        taught |= write_cycle(state, cycles_at(factors, i).points, !taught);
    }
    if (played == factors->count)
        return;
    for (size_t i = played; i < factors->count; i++) {
        const uint32_t *cells = cycles_at(factors, i).points;
        images_precede(state->board->tiles,
                       (struct cycle){(const uint32_t[]){cells[2], cells[1], cells[0]}, 3});
    }
    text_printf(writer_step(state->writer), "%zu more 3-cycles", factors->count - played);
    text_printf(writer_paragraph(state->writer), "Each is played in the same way.");
    show_board(state, "After them all");
}

static void write_remainder(const struct cycles_proof *state)
{
    const uint32_t *tiles = state->board->tiles;
    const uint32_t *goal = state->proof->goal.board->tiles;
    uint32_t cell = 0;
    while (cell < state->proof->cells && tiles[cell] == goal[cell])
        cell++;
    struct text *text = write_conclusion(state->proof, cell == state->proof->cells);
    if (state->proof->solvable)
        text_printf(text, "Nothing is left over: the board is now at the goal.");
    else if (proof_is_row_or_column(state->proof))
        text_printf(text, "With the blank home, cell %u has tile %u where the goal has tile %u.",
                    cell + 1, tiles[cell], goal[cell]);
    else
        text_printf(text,
                    "Every tile is now home but %u and %u, which are swapped. A round trip of the "
                    "blank has as many moves up as down, and left as right, so it is an even "
                    "number of swaps. One swap is odd, so no moves can make it.",
                    goal[cell], tiles[cell]);
}

static void write_argument(struct cycles_proof *state)
{
    struct proof *proof = state->proof;
    text_printf(write_opening(proof),
                "The 3-cycle (a b c) takes the tile on cell a to cell b, that on b to c, and that "
                "on c to a. Products are read from left to right, as moves are played.");
    walk_home(state);
    if (proof_is_row_or_column(proof)) {
        text_printf(writer_step(state->writer), "No room to turn");
        text_printf(writer_paragraph(state->writer),
                    "Every 3-cycle is made from a turn of a 2x2 square, and a single line has "
                    "none. No tile can pass another.");
    } else {
        struct cycles cycles = cycles_of(proof->context, state->problem.home, proof->cells);
        struct cycles factors = cycles_three_cycles(&cycles, FIFTEEN_PRODUCT_LEFT_TO_RIGHT);
        state->writer->failed |= factors.failed;
        write_factors(state, &cycles, &factors);
        apply_factors(state, &factors);
        cycles_clear(&cycles);
        cycles_clear(&factors);
    }
    write_remainder(state);
}

fifteen_status prove_by_cycles(struct proof *proof)
{
    struct cycles_proof state = {.proof = proof, .writer = &proof->writer};
    fifteen_status status =
        grid_problem_create(proof->start.board, proof->goal.board, &state.problem);
    if (status != FIFTEEN_OK)
        return status;
    status = fifteen_board_copy(proof->start.board, &state.board);
    if (status == FIFTEEN_OK)
        write_argument(&state);
    fifteen_board_free(state.board);
    grid_problem_free(&state.problem);
    return status;
}
