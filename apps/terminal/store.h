/* The files of saved games and personal bests. Each game has a numbered file, which its run keeps
 * locked, so two runs never play the same game. An unfinished game's file is never reused.
 *
 * Trouble with a file becomes a warning (see frame_warn()), and play goes on. */
#ifndef FIFTEEN_TERMINAL_STORE_H
#define FIFTEEN_TERMINAL_STORE_H

#include <fifteen/game.h>

#include <time.h>

/* What a list of games says of one. */
struct game_summary {
    bool is_finished;
    char title[96];    /* 4x4, hard */
    char progress[48]; /* 12 moves */
};

struct game_kind {
    const char *stem;    /* The start of its files' names. */
    const char *command; /* Resumes the latest game of this kind. */
    /* The library's function that saves a game of this kind. */
    fifteen_status (*save)(const void *game, char **text);
    /* Fails if the text does not load. */
    fifteen_status (*summarise)(fifteen_context *context, const char *text,
                                struct game_summary *summary);
};

/* As in "game-3". It names a saved game to the player and, with ".txt", is its file's name. */
struct game_name {
    char text[32];
};

struct game_name game_name_of(const struct game_kind *kind, unsigned number);
/* Returns the number in a name of this kind that is followed by just the suffix, or else 0. */
unsigned game_name_number(const struct game_kind *kind, const char *name, const char *suffix);

struct saved_game {
    unsigned number; /* From 1. */
    struct timespec saved_at;
    bool is_elsewhere; /* Another run has it open. */
    struct game_summary summary;
};

/* The saved games of one kind. It holds at most one of them: the game that this run is playing. */
struct store;

struct store *store_open(fifteen_context *context, const struct game_kind *kind);
void store_close(struct store *store);

/* False if the environment names no directory, so that nothing can be saved. */
bool store_has_directory(const struct store *store);
/* The number of the game that the store holds, or 0. */
unsigned store_held(const struct store *store);

/* Returns the games that load, for the caller to free: the unfinished ones and then the finished,
 * each with the latest first. Damaged files are set aside. */
struct saved_game *store_list(struct store *store, size_t *count);

/* These two take a game from the list, and return NULL or else why they failed, as the rest of a
 * sentence that begins with its name. They fail if another run has played it since it was listed.
 */

/* Holds the game in place of any other, and stores its text for the caller to free. */
const char *store_take(struct store *store, const struct saved_game *game, char **text);
const char *store_delete(struct store *store, const struct saved_game *game);

/* Leaves the game that is held in its file, for any run to resume. */
void store_release(struct store *store);
/* Writes over the game that is held. If there is none, the text gets a file of its own, which is
 * then held. Returns whether it succeeded. */
bool store_save(struct store *store, const char *text);

enum win { WIN_NONE, WIN_RECORDED, WIN_UNWRITTEN };

/* Stores the personal bests for the game's goal and level, from before this game. If the game is a
 * win that counts, records it. */
enum win store_record(struct store *store, fifteen_game *game, fifteen_bests *bests);

#endif
