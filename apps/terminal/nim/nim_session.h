/* Nim in the terminal: the library's game, and the state of the interface around it. */
#ifndef FIFTEEN_TERMINAL_NIM_NIM_SESSION_H
#define FIFTEEN_TERMINAL_NIM_NIM_SESSION_H

#include "screen.h"
#include "session.h"

struct nim_session {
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

/* scene.c */

void nim_paint(struct nim_session *nim);

/* Returns whether there is a stone at that place on the screen. If so, stores the move that takes
 * it and those to its right. */
bool nim_find_stone(const struct nim_session *nim, int x, int y, int *heap, int *stones);

#endif
