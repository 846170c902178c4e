#include "support/support.h"

#include "model/board.h"
#include "model/moves.h"

#include <stdlib.h>
#include <string.h>

int context_setup(void **state)
{
    fifteen_context_options options = {.struct_size = sizeof options, .threads = 1};
    fifteen_context *context;
    fifteen_status status = fifteen_context_create(&options, &context);
    *state = context;
    return (int)status;
}

int context_teardown(void **state)
{
    fifteen_context_free(*state);
    return 0;
}

static fifteen_board *copy_of(const fifteen_board *board)
{
    fifteen_board *copy;
    assert_ok(fifteen_board_copy(board, &copy));
    return copy;
}

static void swap_cells(fifteen_board *board, uint32_t a, uint32_t b)
{
    uint32_t tile = board->tiles[a];
    board->tiles[a] = board->tiles[b];
    board->tiles[b] = tile;
}

fifteen_board *named_goal(fifteen_context *context, struct grid grid, const char *name)
{
    fifteen_puzzle *puzzle;
    fifteen_board *goal;
    assert_ok(puzzle_create_box(context, &(struct sides){2, {grid.width, grid.height}}, &puzzle));
    assert_ok(fifteen_goal_create(puzzle, name, 1, &goal));
    fifteen_puzzle_free(puzzle);
    return goal;
}

fifteen_board *board_of(fifteen_context *context, const char *text)
{
    struct grid grid = {1, 1};
    for (const char *c = text; *c; c++) {
        grid.width += *c == ' ' && grid.height == 1;
        grid.height += *c == '/';
    }
    fifteen_board *board = named_goal(context, grid, "last");
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        char *end;
        board->tiles[cell] = (uint32_t)strtoul(text, &end, 10);
        assert_ptr_not_equal(end, text);
        text = *end ? end + 1 : end;
    }
    return board;
}

/* Returns whether the shuffle was odd. */
static bool shuffle(fifteen_board *board, struct random *random)
{
    bool odd = false;
    for (uint32_t cell = 1; cell < board->puzzle->cell_count; cell++) {
        uint32_t other = random_below(random, cell + 1);
        swap_cells(board, cell, other);
        odd ^= other != cell;
    }
    return odd;
}

fifteen_board *shuffled_board(fifteen_context *context, struct grid grid, struct random *random)
{
    fifteen_board *board = named_goal(context, grid, "last");
    shuffle(board, random);
    return board;
}

fifteen_board *solvable_board(const fifteen_board *goal, struct random *random)
{
    fifteen_board *board = copy_of(goal);
    bool odd = shuffle(board, random);
    uint32_t blank = board_find(board, BLANK);
    if (odd != grid_distance(goal->puzzle->grid, blank, board_find(goal, BLANK)) % 2)
        swap_cells(board, blank < 2 ? 2 : 0, blank < 2 ? 3 : 1);
    return board;
}

fifteen_board *walked_board(const fifteen_board *goal, unsigned steps, struct random *random)
{
    fifteen_board *board = copy_of(goal);
    struct grid grid = goal->puzzle->grid;
    uint32_t blank = board_find(board, BLANK);
    uint32_t previous = blank;
    for (; steps > 0; steps--) {
        uint32_t choices[DIRECTIONS] = {previous};
        uint32_t count = 0;
        for (enum direction way = UP; way < DIRECTIONS; way++)
            if (grid_can_step(grid, blank, way) && grid_step(grid, blank, way) != previous)
                choices[count++] = grid_step(grid, blank, way);
        previous = blank;
        blank = choices[count ? random_below(random, count) : 0];
        swap_cells(board, previous, blank);
    }
    return board;
}

void assert_solves(const fifteen_board *board, const fifteen_board *goal,
                   const fifteen_moves *moves)
{
    static const int across[] = {[LEFT] = -1, [RIGHT] = 1, [DOWN] = 0};
    static const int down[] = {[UP] = -1, [DOWN] = 1};
    fifteen_board *played = copy_of(board);
    int width = (int)board->puzzle->grid.width;
    int height = (int)board->puzzle->grid.height;
    int x = (int)board_find(board, BLANK) % width;
    int y = (int)board_find(board, BLANK) / width;
    for (size_t i = 0; i < moves->length; i++) {
        int from = y * width + x;
        x += across[moves->steps[i]];
        y += down[moves->steps[i]];
        if (x < 0 || x >= width || y < 0 || y >= height)
            fail_msg("move %zu leaves the board", i + 1);
        swap_cells(played, (uint32_t)from, (uint32_t)(y * width + x));
    }
    assert_memory_equal(played->tiles, goal->tiles, board->puzzle->cell_count * sizeof(uint32_t));
    fifteen_board_free(played);
}
