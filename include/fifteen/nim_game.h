/* A game of Nim being played, against the computer or a second player. */
#ifndef FIFTEEN_NIM_GAME_H
#define FIFTEEN_NIM_GAME_H

#include <fifteen/context.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_nim_game fifteen_nim_game;

typedef enum fifteen_opponent {
    FIFTEEN_OPPONENT_PERFECT,
    FIFTEEN_OPPONENT_FALLIBLE, /* Plays one move in three at random. */
    FIFTEEN_OPPONENT_HUMAN,
} fifteen_opponent;

typedef struct fifteen_nim_game_options {
    size_t struct_size;
    /* In the text that fifteen_nim_position_parse() reads: up to 12 heaps of up to 255 stones,
     * not all empty. NULL deals heaps from which the starter can win. */
    const char *heaps;
    bool misere;
    fifteen_opponent opponent;
    bool opponent_starts;
    uint64_t seed;
} fifteen_nim_game_options;

/* The library owns this struct. Player 1 is the opponent. */
typedef struct fifteen_nim_game_state {
    size_t heap_count;
    const uint32_t *start; /* The stones in each heap at first, */
    const uint32_t *heaps; /* and now. */
    bool misere;
    fifteen_opponent opponent;
    bool opponent_starts;
    unsigned to_move;
    unsigned winner; /* With best play from here, or of the game if it is over. */
    bool over;
    bool computer_to_move;
    bool can_undo;
    bool can_redo;
    uint32_t turns;
    uint32_t last_heap; /* The latest move, if there has been one. */
    uint32_t last_taken;

    uint32_t nim_sum;
    unsigned column_count; /* That the largest starting heap needs. */
    const unsigned *ones;  /* For each column from the lowest, how many heaps have that bit. */
} fifteen_nim_game_state;

/* Heaps past the limits give FIFTEEN_UNSUPPORTED. */
fifteen_status fifteen_nim_game_create(fifteen_context *context,
                                       const fifteen_nim_game_options *options,
                                       fifteen_nim_game **game);
void fifteen_nim_game_free(fifteen_nim_game *game);

/* Always up to date, as are its arrays. */
const fifteen_nim_game_state *fifteen_nim_game_view(const fifteen_nim_game *game);

/* A person's move. One that is illegal or out of turn gives FIFTEEN_BAD_INPUT. */
fifteen_status fifteen_nim_game_take(fifteen_nim_game *game, uint32_t heap, uint32_t stones);
/* The computer's move, when it is due. The same seed and moves give the same reply. */
fifteen_status fifteen_nim_game_reply(fifteen_nim_game *game);
/* A winning move for the player to move, or FIFTEEN_END if there is none. */
fifteen_status fifteen_nim_game_hint(const fifteen_nim_game *game, uint32_t *heap,
                                     uint32_t *stones);

/* Whether there was a turn to undo, or to redo. Against the computer, these go to the person's
 * previous or next turn. */
bool fifteen_nim_game_undo(fifteen_nim_game *game);
bool fifteen_nim_game_redo(fifteen_nim_game *game);

/* As fifteen_game_save() and fifteen_game_load(). */
fifteen_status fifteen_nim_game_save(const fifteen_nim_game *game, char **saved);
fifteen_status fifteen_nim_game_load(fifteen_context *context, const char *text,
                                     fifteen_nim_game **game);

FIFTEEN_END_API

#endif
