/* What the Learn view shows of a board: which arguments hold for it, its working, and the group of
 * its moves. */
#include "bridge.h"

enum { MAX_LESSON_CELLS = 400, UNREACHED = -1 };

static fifteen_status lesson_read(struct board_pair *pair, const char *board, const char *goal)
{
    fifteen_status status = board_pair_read(pair, "", board, goal);
    if (status == FIFTEEN_OK &&
        fifteen_puzzle_cells(fifteen_board_puzzle(pair->board)) > MAX_LESSON_CELLS)
        return bridge_refuse("a lesson takes a board of at most 400 cells");
    return status;
}

static bool is_tile(uint32_t tile)
{
    return tile != 0 && tile != FIFTEEN_WALL;
}

/* The shortest paths from one cell to all that it can reach. */
struct path_tree {
    uint32_t count;
    uint32_t order[MAX_LESSON_CELLS];   /* The cells that were reached, the nearest first. */
    uint32_t parents[MAX_LESSON_CELLS]; /* By cell, as are the distances. */
    int distances[MAX_LESSON_CELLS];
};

static void find_paths(const fifteen_puzzle *puzzle, uint32_t root, struct path_tree *tree)
{
    size_t cells = fifteen_puzzle_cells(puzzle);
    *tree = (struct path_tree){.count = 1, .order = {root}};
    for (uint32_t cell = 0; cell < cells; cell++)
        tree->distances[cell] = cell == root ? 0 : UNREACHED;
    for (uint32_t next = 0; next < tree->count; next++) {
        uint32_t from = tree->order[next];
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (tree->distances[cell] != UNREACHED || !fifteen_puzzle_has_edge(puzzle, from, cell))
                continue;
            tree->distances[cell] = tree->distances[from] + 1;
            tree->parents[cell] = from;
            tree->order[tree->count++] = cell;
        }
    }
}

/* Writes the cells from `a` up to where its path meets that of `b`, and then down to `b`. The two
 * are equally far from the root. */
static void reply_loop(const struct path_tree *tree, uint32_t a, uint32_t b)
{
    uint32_t descent[MAX_LESSON_CELLS];
    uint32_t count = 0;
    for (; a != b; a = tree->parents[a], b = tree->parents[b]) {
        reply_number(NULL, a);
        descent[count++] = b;
    }
    reply_number(NULL, a);
    while (count > 0)
        reply_number(NULL, descent[--count]);
}

/* There is a loop of odd length exactly when an edge joins two cells that are equally far. */
static void reply_odd_loop(const fifteen_puzzle *puzzle, const struct path_tree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            uint32_t a = tree->order[i];
            uint32_t b = tree->order[k];
            if (tree->distances[a] == tree->distances[b] && fifteen_puzzle_has_edge(puzzle, a, b)) {
                reply_loop(tree, a, b);
                return;
            }
        }
    }
}

/* Writes what can be reached from the goal's first blank or, without one, its last open cell. */
static void reply_reach(const fifteen_board *goal)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(goal);
    const uint32_t *tiles = fifteen_board_tiles(goal);
    size_t cells = fifteen_puzzle_cells(puzzle);
    uint32_t home = 0;
    for (uint32_t cell = 0; cell < cells && tiles[home] != 0; cell++)
        home = tiles[cell] == FIFTEEN_WALL ? home : cell;
    struct path_tree tree;
    find_paths(puzzle, home, &tree);
    fifteen_record_bool(reply(), "isConnected", tree.count + fifteen_puzzle_walls(puzzle) == cells);
    fifteen_record_open_list(reply(), "distances");
    for (size_t cell = 0; cell < cells; cell++)
        reply_number(NULL, tree.distances[cell]);
    fifteen_record_close(reply());
    fifteen_record_open_list(reply(), "oddLoop");
    reply_odd_loop(puzzle, &tree);
    fifteen_record_close(reply());
}

/* Compares each pair of tiles, to find two that are identical and the last two that are not. */
static void reply_tiles(const fifteen_board *board)
{
    const uint32_t *tiles = fifteen_board_tiles(board);
    size_t cells = fifteen_puzzle_cells(fifteen_board_puzzle(board));
    bool has_identical = false;
    uint32_t swap[2] = {0, 0};
    for (uint32_t b = 0; b < cells; b++) {
        for (uint32_t a = 0; a < b && is_tile(tiles[b]); a++) {
            has_identical |= tiles[a] == tiles[b];
            if (is_tile(tiles[a]) && tiles[a] != tiles[b]) {
                swap[0] = a;
                swap[1] = b;
            }
        }
    }
    fifteen_record_bool(reply(), "hasIdenticalTiles", has_identical);
    reply_numbers("swap", swap, swap[1] > 0 ? 2 : 0);
}

CALL(learn_traits, const char *board, const char *goal)
{
    struct board_pair pair;
    fifteen_status status = lesson_read(&pair, board, goal);
    if (status == FIFTEEN_OK) {
        reply_number("blanks", (int64_t)fifteen_board_blanks(pair.board));
        reply_number("walls", (int64_t)fifteen_puzzle_walls(fifteen_board_puzzle(pair.board)));
        fifteen_record_bool(reply(), "hasWildcards", fifteen_goal_is_partial(pair.board));
        fifteen_record_bool(reply(), "isPartial", fifteen_goal_is_partial(pair.goal));
        reply_tiles(pair.board);
        reply_reach(pair.goal);
    }
    board_pair_free(&pair);
    return reply_send(status);
}

/* For each cell, the goal cell of the tile that lies on it. */
static void reply_homes(const fifteen_findings *findings)
{
    const uint32_t *tile_on = fifteen_permutation_images(findings->cell_to_tile);
    const uint32_t *home_of = fifteen_permutation_images(findings->goal_tile_to_cell);
    fifteen_record_open_list(reply(), "homes");
    for (size_t cell = 0; cell < fifteen_permutation_degree(findings->cell_to_tile); cell++)
        reply_number(NULL, home_of[tile_on[cell]]);
    fifteen_record_close(reply());
}

/* The sign of the tiles' order along the snake. */
static fifteen_status reply_slots_sign(const fifteen_findings *findings)
{
    size_t tiles = fifteen_permutation_degree(findings->cell_to_tile) - 1;
    fifteen_permutation *slots;
    fifteen_status status =
        fifteen_permutation_create(bridge_context(), findings->slots, tiles, &slots);
    if (status == FIFTEEN_OK)
        reply_number("slots_sign", fifteen_permutation_sign(slots));
    fifteen_permutation_free(slots);
    return status;
}

/* The ends of each edge that carries a tile past an odd number of others along the snake. */
static void reply_odd_edges(const fifteen_puzzle *puzzle, const uint32_t *path)
{
    size_t cells = fifteen_puzzle_cells(puzzle);
    fifteen_record_open_list(reply(), "odd_edges");
    for (size_t i = 0; i < cells; i++)
        for (size_t k = i + 2; k < cells; k += 2)
            if (fifteen_puzzle_has_edge(puzzle, path[i], path[k]))
                reply_numbers(NULL, (const uint32_t[]){path[i], path[k]}, 2);
    fifteen_record_close(reply());
}

CALL(learn_working, const char *board, const char *goal, fifteen_proof proof)
{
    fifteen_working_options options = {.struct_size = sizeof options, .proof = proof};
    struct board_pair pair;
    fifteen_working *working = NULL;
    fifteen_status status = lesson_read(&pair, board, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_working_create(pair.board, pair.goal, &options, &working);
    if (status == FIFTEEN_OK) {
        const fifteen_findings *findings = fifteen_working_findings(working);
        fifteen_record_working(reply(), working, pair.board, pair.goal, proof,
                               fifteen_board_notation(pair.board));
        reply_homes(findings);
        if (findings->path) {
            reply_odd_edges(fifteen_board_puzzle(pair.board), findings->path);
            status = reply_slots_sign(findings);
        }
    }
    fifteen_working_free(working);
    board_pair_free(&pair);
    return reply_send(status);
}

/* Copies a board with its tiles numbered in reading order, so that none is identical or free. */
static fifteen_status number_tiles(const fifteen_board *board, fifteen_board **numbered)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    const uint32_t *given = fifteen_board_tiles(board);
    size_t cells = fifteen_puzzle_cells(puzzle);
    uint32_t tiles[MAX_LESSON_CELLS];
    for (uint32_t cell = 0, count = 0; cell < cells; cell++)
        tiles[cell] = is_tile(given[cell]) ? ++count : given[cell];
    return fifteen_board_create(puzzle, tiles, cells, numbered);
}

/* The group of the moves from a board, if all its tiles could be told apart. */
CALL(learn_group, const char *board)
{
    struct board_pair pair;
    fifteen_board *numbered = NULL;
    fifteen_group *group = NULL;
    fifteen_status status = lesson_read(&pair, board, board);
    if (status == FIFTEEN_OK)
        status = number_tiles(pair.board, &numbered);
    if (status == FIFTEEN_OK)
        status = fifteen_group_from_goal(numbered, &group);
    if (status == FIFTEEN_OK) {
        fifteen_record_group(reply(), group);
        fifteen_record_group_classes(reply(), group, numbered);
    }
    fifteen_group_free(group);
    fifteen_board_free(numbered);
    board_pair_free(&pair);
    return reply_send(status);
}
