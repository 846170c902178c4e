/* A sliding puzzle being played: the rules that every front end shares. It does no input or output,
 * and has no clock. docs/internals/saved-games.md has the saved formats. */
#ifndef FIFTEEN_GAME_H
#define FIFTEEN_GAME_H

#include <fifteen/scramble.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_game fifteen_game;

/* A run of the player's moves that fewer could replace. Counts are of single-tile moves. The
 * library owns this struct. */
typedef struct fifteen_loss {
    uint64_t first; /* From 0. */
    uint64_t length;
    uint64_t shorter; /* How many would have done. */
} fifteen_loss;

/* The library owns this struct. */
typedef struct fifteen_game_state {
    const fifteen_board *board;
    const fifteen_board *start;
    const fifteen_board *goal;
    fifteen_level level;
    uint64_t moves;  /* Played and not undone, in the metric stm, */
    uint64_t pushes; /* and in mtm. */
    double seconds;
    bool solved;
    bool assisted; /* By a hint, so it sets no personal best. */
    bool can_undo;
    bool can_redo;

    /* The length of the solution that hints are following. 0 if the next hint must search. */
    uint64_t to_go;
    bool to_go_is_shortest;

    /* These are set by fifteen_game_assess(), and are 0 before it and after a new turn. */
    uint64_t best_known; /* From the start. */
    uint64_t lower_bound;
    size_t loss_count;

    uint32_t blank; /* The cell of the blank that moved or was chosen last. */
} fifteen_game_state;

/* Deals the seed's first scramble at the level. A game may have up to 40,000 cells. */
fifteen_status fifteen_game_deal(const fifteen_board *goal, fifteen_level level, uint64_t seed,
                                 fifteen_game **game);
/* Starts from a given board; `goal` may be NULL. One that cannot reach it is FIFTEEN_UNSOLVABLE. */
fifteen_status fifteen_game_create(const fifteen_board *board, const fifteen_board *goal,
                                   fifteen_game **game);
void fifteen_game_free(fifteen_game *game);

/* Always up to date, as are its boards. */
const fifteen_game_state *fifteen_game_view(const fifteen_game *game);

/* Each of these three is one turn, for undo. One that cannot be played gives FIFTEEN_BAD_INPUT and
 * changes nothing. */

/* Slides a tile into a blank along an axis: 0 is across, 1 down, 2 from layer to layer; `forward`
 * is right, down or to the next layer. On a graph, takes the edge that is drawn most nearly that
 * way. */
fifteen_status fifteen_game_slide(fifteen_game *game, unsigned axis, bool forward);
/* Slides the tile on a cell into a blank beside it or, where cells are in rows, pushes the line. */
fifteen_status fifteen_game_push(fifteen_game *game, uint32_t cell);
/* Slides one tile into the blank beside it. */
fifteen_status fifteen_game_move(fifteen_game *game, uint32_t from, uint32_t to);

/* Of several blanks, makes this the one that the next slide or push tries first. Gives whether the
 * cell has a blank. */
bool fifteen_game_choose_blank(fifteen_game *game, uint32_t cell);

/* Whether there was a turn to undo, or to redo. */
bool fifteen_game_undo(fifteen_game *game);
bool fifteen_game_redo(fifteen_game *game);

/* Adds time, which counts from the first move until the board is solved. */
void fifteen_game_tick(fifteen_game *game, double seconds);

/* The moves played and not undone. */
fifteen_status fifteen_game_moves(const fifteen_game *game, fifteen_moves **moves);

/* Gives the next move of a solution, or FIFTEEN_END if the board is solved. It searches, within the
 * limits or for a second, only when `to_go` is 0, and takes a new solution only if it is shorter
 * than the way back to the old. So following hints always finishes the game. It chooses the move's
 * blank, so that a push of the tile plays that move. */
fifteen_status fifteen_game_hint(fifteen_game *game, const fifteen_limits *limits, uint32_t *from,
                                 uint32_t *to);

/* Finds the best solution that it can from the start, and where the moves so far were wasted. Each
 * of the two gets the limits' time, or a second. */
fifteen_status fifteen_game_assess(fifteen_game *game, const fifteen_limits *limits);
/* The largest few losses that it found, in the order of play from index 0, then NULL. They last
 * until the next turn or assessment. */
const fifteen_loss *fifteen_game_loss(const fifteen_game *game, size_t index);

/* The whole game as text, with a version and a checksum. Loading gives FIFTEEN_BAD_INPUT for text
 * that is damaged, and FIFTEEN_UNSUPPORTED for text from a later release. */
fifteen_status fifteen_game_save(const fifteen_game *game, char **saved);
fifteen_status fifteen_game_load(fifteen_context *context, const char *text, fifteen_game **game);

/* Personal bests are kept for each goal and level. Each figure may be from a different game. */
typedef struct fifteen_bests {
    size_t struct_size;
    uint64_t wins; /* If 0, so are the rest. */
    uint64_t moves;
    uint64_t pushes;
    double seconds;
} fifteen_bests;

/* Fills in the bests for this game's goal and level. `records` is text that fifteen_game_record()
 * made, or NULL for none. Both calls fail as loading does. */
fifteen_status fifteen_game_bests(const fifteen_game *game, const char *records,
                                  fifteen_bests *bests);
/* Gives the records with this game's win added. It stores NULL instead if the game is unsolved,
 * assisted, given or already recorded. */
fifteen_status fifteen_game_record(fifteen_game *game, const char *records, char **updated);
/* Joins two lists of records, such as those of two devices; either may be NULL. They may share
 * wins, so each count of wins is the larger of the two, and each best the better. */
fifteen_status fifteen_game_merge_records(fifteen_context *context, const char *first,
                                          const char *second, char **merged);

FIFTEEN_END_API

#endif
