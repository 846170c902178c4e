/* What the scenarios of shortage.h are written with. */
#ifndef FIFTEEN_TESTS_SCENARIOS_H
#define FIFTEEN_TESTS_SCENARIOS_H

#include "support/shortage.h"

#define SIZED(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})

typedef void (*play_function)(fifteen_context *context, const char *text);

/* Asserts that the scenario survives shortages on each text. */
void play_each(play_function play, unsigned threads, const char *const *texts);
#define PLAY_EACH(play, threads, ...) play_each(play, threads, (const char *[]){__VA_ARGS__, NULL})

void observe_and_free(fifteen_context *context, char *text);
void observe_board(const fifteen_board *board);
void observe_moves(const fifteen_moves *moves);

struct pair {
    fifteen_board *board;
    fifteen_board *goal;
};

/* Refuses no request, as other scenarios refuse those of reading. */
struct pair read_pair(fifteen_context *context, const char *text);
void free_pair(struct pair pair);

#endif
