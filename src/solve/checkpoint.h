/* A call's checkpoint: a snapshot of each of its boards, kept in memory and now and then written to
 * a file. docs/internals/formats.md has the format. */
#ifndef FIFTEEN_SOLVE_CHECKPOINT_H
#define FIFTEEN_SOLVE_CHECKPOINT_H

#include "solve/snapshot.h"

/* What a checkpoint is for. It serves a call only if all of these agree. */
enum checkpoint_key {
    KEY_BOARD_COUNT,
    KEY_BOARDS, /* These two are hashes. */
    KEY_GOALS,
    KEY_METRIC,
    KEY_METHOD,
    KEY_ALL,
    KEY_OPTIMAL,
    KEY_EFFORT, /* These two are 0 unless they decide some board's answer. */
    KEY_MICROSECONDS,
    CHECKPOINT_KEYS,
};

/* Start one zeroed. If the call has no checkpoint it stays so, and then does nothing. */
struct checkpoint {
    fifteen_context *context;
    const char *path;
    struct file_lock lock;
    uint64_t key[CHECKPOINT_KEYS];
    struct span *snapshots; /* One for each board, empty until it has been worked on. */
    double opened;
    double next_save;
    bool has_changed;
    bool has_failed; /* The last attempt to save did. */
};

/* Locks and reads the file that the options name, or makes it. One that is in use, or does not
 * serve these tasks, gives FIFTEEN_BAD_INPUT and is not touched. Sets the error. Call
 * checkpoint_free() even then. */
fifteen_status checkpoint_open(struct checkpoint *checkpoint, const struct solve_call *call,
                               const fifteen_task *tasks, size_t count);
void checkpoint_free(struct checkpoint *checkpoint);

/* A board's snapshot, or an empty span. */
struct span checkpoint_find(const struct checkpoint *checkpoint, size_t index);

/* Each replaces a board's snapshot. If memory runs out, the earlier one stays and is still true. */
bool checkpoint_keep(struct checkpoint *checkpoint, size_t index, struct span snapshot);
void checkpoint_keep_job(struct checkpoint *checkpoint, size_t index, const struct job *job,
                         double seconds, bool is_complete);

bool checkpoint_is_due(const struct checkpoint *checkpoint);

/* Saves what has changed. A failure is no reason to end a long search, so it is only a note. */
void checkpoint_save_on_the_way(struct checkpoint *checkpoint);

/* Saves what has changed, or sets the error. */
fifteen_status checkpoint_save(struct checkpoint *checkpoint);

/* Hears of each board that has a snapshot, in order. Any status but FIFTEEN_OK ends the parsing. */
typedef fifteen_status (*snapshot_function)(void *user, size_t index, struct span snapshot);

/* Takes any bytes at all, and fills in `key` before it passes on a snapshot. Sets no message; for
 * FIFTEEN_BAD_INPUT, `fault` completes a sentence that begins with the file's name. */
fifteen_status checkpoint_parse(struct span bytes, uint64_t key[CHECKPOINT_KEYS],
                                snapshot_function on_snapshot, void *user, const char **fault);

/* Ends the bytes of a file with their checksum. */
void checkpoint_seal(struct text *out);

#endif
