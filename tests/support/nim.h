/* What the tests of Nim share. */
#ifndef FIFTEEN_TESTS_NIM_H
#define FIFTEEN_TESTS_NIM_H

#include "support/support.h"

/* A position under some rules, analysed. */
struct game {
    fifteen_context *context;
    fifteen_nim_position *position;
    fifteen_nim_analysis *analysis;
    char *move; /* The position that the latest move leaves. */
};

fifteen_nim_rules *rules_of(fifteen_context *context, const char *text);

struct game game_start(fifteen_context *context, fifteen_nim_rules *rules, const char *heaps);
/* Steps to the next winning move, or returns false. */
bool game_next(struct game *game);
void game_end(struct game *game);

#endif
