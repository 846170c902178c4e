/* Players at Nim: the game, and what the terminal keeps beside it. */
#ifndef FIFTEEN_TERMINAL_NIM_MATCH_H
#define FIFTEEN_TERMINAL_NIM_MATCH_H

#include "paint.h"
#include "session.h"

struct match {
    struct session session;
    fifteen_nim_game *game;
    const fifteen_nim_game_state *state;

    /* The move being chosen. */
    int heap;
    int stones;
    bool is_typing; /* The next digit extends `stones`. */

    bool hides_columns;
    double reply_at; /* When the computer moves, if it is its turn. */

    /* Where the heaps were last painted. */
    struct area rows;
    int first_heap;
    int row_height;
    double stone_width; /* Less than 1 when a character stands for several. */
};

/* match.c */

/* Replaces the game, which the match then owns. */
void match_start(struct match *match, fifteen_nim_game *game);

/* table.c */

void table_paint(struct match *match);
/* Gives whether there is a stone at that place, and if so the move that takes it and those to its
 * right. */
bool table_find(const struct match *match, int x, int y, int *heap, int *stones);

/* setup.c */

void setup_new_game(struct match *match);
/* Another game by the same rules. `heaps` is NULL for random ones. */
fifteen_nim_game_options setup_options(const fifteen_nim_game_state *state, const char *heaps);
void setup_help(const struct match *match);

#endif
