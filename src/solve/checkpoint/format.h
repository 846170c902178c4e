/* A checkpoint as bytes. docs/long-searches.md lays the format out. */
#ifndef FIFTEEN_SOLVE_CHECKPOINT_FORMAT_H
#define FIFTEEN_SOLVE_CHECKPOINT_FORMAT_H

#include "base/varint.h"

#define CHECKPOINT_MAGIC "fifteen checkpoint\n"

enum { CHECKPOINT_MAGIC_BYTES = sizeof CHECKPOINT_MAGIC - 1, CHECKPOINT_CHECKSUM_BYTES = 8 };

/* What a checkpoint is for. It serves a call only if all of these agree. */
enum term {
    TERM_BOARD_COUNT,
    TERM_BOARDS, /* These two are hashes. */
    TERM_GOALS,
    TERM_METRIC,
    TERM_METHOD,
    TERM_ALL,
    TERM_OPTIMAL,
    TERM_EFFORT, /* These two are 0 unless they decide some board's answer. */
    TERM_MICROSECONDS,
    TERMS,
};

/* Hears of each board that has a standing, in order. Any status but FIFTEEN_OK ends the parsing. */
typedef fifteen_status (*standing_function)(void *user, size_t index, struct span standing);

/* Takes any bytes at all, and fills in `terms` before it passes on a standing. Returns a bare
 * status; for FIFTEEN_BAD_INPUT, `fault` completes a sentence that begins with the file's name. */
fifteen_status checkpoint_parse(struct span bytes, uint64_t terms[TERMS],
                                standing_function on_standing, void *user, const char **fault);

/* Takes a standing for each board, empty where there is none. */
void checkpoint_compose(struct text *packed, const uint64_t terms[TERMS],
                        const struct span *standings);

/* Ends the bytes with their checksum, as checkpoint_compose() does. */
void checkpoint_seal(struct text *packed);

uint64_t checkpoint_hash(struct span bytes, uint64_t seed);

#endif
