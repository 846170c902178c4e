/* A board that moves away from its goal. Its height is the sum of each tile's distance from the
 * nearest home of its colour: a move adds at most 1, so no solution is shorter than that. */
#include "scramble/climb.h"

#include "base/budget.h"
#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"
#include "model/board.h"
#include "model/moves.h"

#include <fifteen/solve.h>

#include <string.h>

/* A step of one blank. */
struct blank_move {
    uint32_t blank; /* Its index among the blanks. */
    uint32_t from;
    uint32_t to;
};

/* What the climber knows of one tile number. */
struct tile_homes {
    uint32_t count;
    uint32_t cell;       /* Of one of them. */
    uint32_t *distances; /* By cell, to the nearest. Made when first needed, if at all. */
};

struct climb {
    const fifteen_board *goal;
    const struct graph *graph;
    const struct budget *budget;
    struct random *random;
    fifteen_board *board;
    uint32_t height;
    uint32_t *blanks; /* Their cells. */
    uint32_t blank_count;
    struct blank_move last;
    struct tile_homes *homes; /* By tile. */
    uint32_t *queue;
    uint64_t bytes;        /* In the lists of distances. */
    uint32_t work;         /* Since the last poll. */
    fifteen_status status; /* Bare. Once it is not FIFTEEN_OK, the board is of no use. */
};

/* Takes `goal`, `graph`, `budget`, `random` and `board` as set, and the rest as zero. False if
 * memory ran out; call climb_free() even then. */
bool climb_start(struct climb *climb);
void climb_free(struct climb *climb);

/* Goes back to the goal. */
void climb_restart(struct climb *climb);

/* Plays a random move, of which each that gains height is `odds` times as likely as each other. It
 * undoes the last only if it must. */
void climb_wander(struct climb *climb, uint32_t odds);

/* Plays a random move that gains height, if there is one. */
bool climb_ascend(struct climb *climb);

/* The stride must be the latest that has not been undone. */
void climb_undo(struct climb *climb, struct blank_move move);

enum { WORK_BETWEEN_POLLS = 1 << 14 };

bool climb_start(struct climb *climb)
{
    const fifteen_board *goal = climb->goal;
    const fifteen_context *context = board_context(goal);
    climb->blank_count = board_count_blanks(goal);
    climb->blanks = memory_allocate(context, climb->blank_count, sizeof *climb->blanks);
    climb->queue = memory_allocate(context, climb->graph->cells, sizeof *climb->queue);
    climb->homes =
        memory_allocate(context, (size_t)board_highest_tile(goal) + 1, sizeof *climb->homes);
    if (!climb->blanks || !climb->queue || !climb->homes)
        return false;
    for (uint32_t cell = 0; cell < climb->graph->cells; cell++) {
        climb->homes[goal->tiles[cell]].count++;
        climb->homes[goal->tiles[cell]].cell = cell;
    }
    climb_restart(climb);
    return true;
}

void climb_free(struct climb *climb)
{
    const fifteen_context *context = board_context(climb->goal);
    for (uint32_t tile = board_highest_tile(climb->goal); climb->homes && tile > 0; tile--)
        memory_free(context, climb->homes[tile].distances);
    memory_free(context, climb->homes);
    memory_free(context, climb->queue);
    memory_free(context, climb->blanks);
}

void climb_restart(struct climb *climb)
{
    const uint32_t *goal = climb->goal->tiles;
    memcpy(climb->board->tiles, goal, climb->graph->cells * sizeof *goal);
    for (uint32_t cell = 0, count = 0; cell < climb->graph->cells; cell++)
        if (goal[cell] == BLANK)
            climb->blanks[count++] = cell;
    climb->height = 0;
    climb->last = (struct blank_move){0};
}

static void charge(struct climb *climb, uint32_t work)
{
    climb->work += work;
    if (climb->work < WORK_BETWEEN_POLLS || climb->status != FIFTEEN_OK)
        return;
    climb->work = 0;
    climb->status = climb->bytes > climb->budget->limits.memory ? FIFTEEN_MEMORY_LIMIT
                                                                : budget_poll(climb->budget);
}

/* Breadth first from all of the tile's homes at once. */
static uint32_t *measure(struct climb *climb, uint32_t tile)
{
    const struct graph *graph = climb->graph;
    uint32_t *distances =
        memory_allocate(board_context(climb->goal), graph->cells, sizeof *distances);
    if (!distances) {
        climb->status = FIFTEEN_NO_MEMORY;
        return NULL;
    }
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        distances[cell] = climb->goal->tiles[cell] == tile ? 0 : UNREACHABLE;
        if (distances[cell] == 0)
            climb->queue[count++] = cell;
    }
    graph_spread(graph, count, distances, climb->queue);
    climb->bytes += graph->cells * sizeof *distances;
    charge(climb, graph->cells);
    return distances;
}

static uint32_t from_home(struct climb *climb, uint32_t tile, uint32_t cell)
{
    const fifteen_puzzle *puzzle = climb->goal->puzzle;
    struct tile_homes *homes = &climb->homes[tile];
    if (homes->count == 1 && puzzle_is_grid(puzzle))
        return grid_distance(puzzle->grid, cell, homes->cell);
    if (!homes->distances && climb->status == FIFTEEN_OK)
        homes->distances = measure(climb, tile);
    return homes->distances ? homes->distances[cell] : 0;
}

static uint32_t height_after(struct climb *climb, struct blank_move move)
{
    uint32_t tile = climb->board->tiles[move.to];
    return climb->height + from_home(climb, tile, move.from) - from_home(climb, tile, move.to);
}

static void play(struct climb *climb, struct blank_move move)
{
    climb->height = height_after(climb, move);
    slide_play((struct slide){move.to, move.from}, climb->board->tiles);
    climb->blanks[move.blank] = move.to;
    climb->last = move;
}

/* Each move in turn replaces the choice so far with its share of the weight so far. */
static bool play_weighted(struct climb *climb, uint32_t gaining, uint32_t other)
{
    const struct graph *graph = climb->graph;
    struct blank_move chosen = {0};
    uint32_t total = 0;
    for (uint32_t blank = 0; blank < climb->blank_count; blank++) {
        uint32_t cell = climb->blanks[blank];
        charge(climb, 1 + graph_degree(graph, cell));
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++) {
            struct blank_move move = {blank, cell, graph_neighbours(graph, cell)[i]};
            if (climb->board->tiles[move.to] == BLANK ||
                (move.from == climb->last.to && move.to == climb->last.from))
                continue;
            uint32_t weight = height_after(climb, move) > climb->height ? gaining : other;
            total += weight;
            if (weight > 0 && random_below(climb->random, total) < weight)
                chosen = move;
        }
    }
    if (total > 0)
        play(climb, chosen);
    return total > 0;
}

void climb_wander(struct climb *climb, uint32_t odds)
{
    if (!play_weighted(climb, odds, 1))
        climb_undo(climb, climb->last);
}

bool climb_ascend(struct climb *climb)
{
    return play_weighted(climb, 1, 0);
}

void climb_undo(struct climb *climb, struct blank_move move)
{
    play(climb, (struct blank_move){move.blank, move.to, move.from});
}

/* Candidates come from the generator and the height alone, and all that is asked of the solver is a
 * length. So tables, threads and the clock decide how soon a board is found, but never which. */

enum {
    MOST_CELLS_TO_SOLVE_FIRST = 16,
    MOST_DEAD_ENDS = 1 << 18,
    /* The odds for gaining height rise by 1 after so many times the distance in moves, */
    DISTANCES_PER_STAGE = 4,
    STAGES = 12, /* up to this. */
};

/* Takes back a few moves, or many once in a while when the dead ends keep coming: at most the
 * greatest power of two that divides their number. Returns the new length. */
static uint32_t retreat(struct climb *climb, const struct blank_move *path, uint32_t length,
                        uint32_t dead_ends)
{
    uint32_t most = dead_ends & (0U - dead_ends);
    for (uint32_t back = 1 + random_below(climb->random, most); back > 0 && length > 0; back--)
        climb_undo(climb, path[--length]);
    if (length == 0)
        climb->last = (struct blank_move){0}; /* The goal's only move must not be ruled out. */
    return length;
}

/* A board that is reached by `distance` moves that all gain height needs exactly that many. */
static bool ascend(struct climb *climb, uint32_t distance)
{
    const fifteen_context *context = board_context(climb->goal);
    struct blank_move *path = memory_allocate(context, distance, sizeof *path);
    if (!path)
        climb->status = FIFTEEN_NO_MEMORY;
    uint32_t length = 0;
    uint32_t longest = 0;
    uint32_t dead_ends = 0; /* Since the path was last longer than ever. */
    while (path && length < distance && dead_ends < MOST_DEAD_ENDS && climb->status == FIFTEEN_OK) {
        if (climb_ascend(climb))
            path[length++] = climb->last;
        else
            length = retreat(climb, path, length, ++dead_ends);
        dead_ends = length > longest ? 0 : dead_ends;
        longest = length > longest ? length : longest;
    }
    memory_free(context, path);
    return length == distance;
}

/* Wanders from the goal, ever more steeply, to a height. The number of moves is odd if the distance
 * is, as on most puzzles nothing else could be right. */
static void wander_to(struct climb *climb, uint32_t height, uint32_t distance)
{
    uint32_t stage = DISTANCES_PER_STAGE * distance;
    climb_restart(climb);
    for (uint32_t moves = 0; climb->status == FIFTEEN_OK; moves++) {
        if ((climb->height >= height || moves >= STAGES * stage) && moves % 2 == distance % 2)
            return;
        climb_wander(climb, 1 + moves / stage);
    }
}

static fifteen_status solve(const struct climb *climb, uint32_t *length)
{
    fifteen_limits limits = climb->budget->limits;
    limits.struct_size = sizeof limits;
    limits.seconds = budget_remaining(climb->budget);
    if (climb->status != FIFTEEN_OK || limits.seconds <= 0)
        return budget_set_error(climb->budget,
                                climb->status != FIFTEEN_OK ? climb->status : FIFTEEN_TIME_LIMIT);
    fifteen_solve_options options = {.struct_size = sizeof options, .optimal = true};
    fifteen_solution *solution;
    fifteen_status status = fifteen_solve(climb->board, climb->goal, &options, &limits, &solution);
    if (status == FIFTEEN_OK)
        *length =
            (uint32_t)fifteen_moves_length(fifteen_solution_moves(solution, 0), FIFTEEN_METRIC_STM);
    fifteen_solution_free(solution);
    return status;
}

/* Plays as many moves as the board is short by, which cannot overshoot, for as long as that helps.
 */
static fifteen_status top_up(struct climb *climb, uint32_t distance, uint32_t *length)
{
    fifteen_status status = FIFTEEN_OK;
    for (uint32_t before = 0; status == FIFTEEN_OK && before < *length && *length < distance;) {
        before = *length;
        for (uint32_t moves = before; moves < distance && climb->status == FIFTEEN_OK; moves++)
            climb_wander(climb, 2);
        status = solve(climb, length);
    }
    return status;
}

/* Each miss moves the height that is aimed at by half the error. It starts low, because boards that
 * are too far away are the dearest to solve. */
static fifteen_status aim(struct climb *climb, uint32_t distance)
{
    for (uint32_t height = (distance + 1) / 2;;) {
        uint32_t length = 0;
        wander_to(climb, height, distance);
        fifteen_status status = solve(climb, &length);
        uint32_t shift = (gap_between(length, distance) + 1) / 2;
        if (length < distance)
            height = height + shift < distance ? height + shift : distance;
        else
            height = height > shift ? height - shift : 1;
        if (status == FIFTEEN_OK)
            status = top_up(climb, distance, &length);
        if (status != FIFTEEN_OK || length == distance)
            return status;
    }
}

fifteen_status climb_to_distance(const fifteen_board *goal, uint32_t distance,
                                 struct random *random, const struct budget *budget,
                                 fifteen_board *board)
{
    struct climb climb = {.goal = goal, .budget = budget, .random = random, .board = board};
    fifteen_status status = puzzle_graph(goal->puzzle, &climb.graph);
    if (status != FIFTEEN_OK)
        return status;
    /* Where solving is quick, it gives boards that are more like others at their distance. */
    bool solve_first =
        board_takes_directions(goal) && goal->puzzle->cell_count <= MOST_CELLS_TO_SOLVE_FIRST;
    if (!climb_start(&climb))
        status = FAIL_NO_MEMORY(budget->context);
    else if (solve_first || !ascend(&climb, distance))
        status = aim(&climb, distance);
    else
        status = budget_set_error(budget, climb.status);
    climb_free(&climb);
    return status;
}
