/* A Nim game's insides. */
#ifndef FIFTEEN_GAME_NIM_GAME_H
#define FIFTEEN_GAME_NIM_GAME_H

#include <fifteen/nim_game.h>

enum { MAX_HEAPS = 12, MAX_STONES = 255, MAX_COLUMNS = 8, MAX_TURNS = MAX_HEAPS * MAX_STONES };

struct take {
    uint8_t heap;
    uint8_t stones;
};

struct fifteen_nim_game {
    fifteen_nim_game_state state;
    fifteen_context *context;
    uint64_t seed;
    /* The arrays that the state shows. */
    uint32_t start[MAX_HEAPS];
    uint32_t heaps[MAX_HEAPS];
    unsigned ones[MAX_COLUMNS];
    struct take takes[MAX_TURNS]; /* The first `state.turns` have been played. */
    uint32_t take_count;
};

/* Takes stones for whichever player is to move, if the heap has them. */
fifteen_status nim_game_play(fifteen_nim_game *game, uint32_t heap, uint32_t stones);

/* Sets the state to that after this many of the takes. */
void nim_game_go_to_turn(fifteen_nim_game *game, uint32_t turn);

#endif
