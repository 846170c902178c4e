/* Runs a scenario again and again while the system refuses each of its requests in turn: the heap,
 * which LibTomMath shares, pages, threads and directory listings. A program that uses this is
 * linked with those functions wrapped; see CMakeLists.txt. */
#ifndef FIFTEEN_TESTS_SUPPORT_SHORTAGE_H
#define FIFTEEN_TESTS_SUPPORT_SHORTAGE_H

#include "support/support.h"

struct scenario {
    /* Gets a new context, with an empty cache if it has one, and frees all that it makes. */
    void (*play)(fifteen_context *context, const char *text);
    const char *text;
    unsigned threads;
    bool has_cache;
};

/* Every run must observe what a run without refusals does, and give back all that it took. With
 * FIFTEEN_THOROUGH set, each is repeated with a shortage that lasts until its call returns. Without
 * it, a sanitized build refuses only every fifth request. */
void assert_survives_shortages(struct scenario scenario);

/* Requests are refused only inside these. The call must give the status expected, or else report
 * the refusal, and then it is made again on the same objects. */
#define RETRY_FOR(expected, call)                                                                  \
    do                                                                                             \
        shortage_begin();                                                                          \
    while (shortage_end(expected, call, #call))
#define RETRY(call) RETRY_FOR(FIFTEEN_OK, call)

void shortage_begin(void);
bool shortage_end(fifteen_status expected, fifteen_status status, const char *call);

/* Adds to what the run has observed. The text may be NULL. */
void observe(const char *text);
void observe_number(uint64_t number);

/* Helpers for writing scenarios. */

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

/* Reads a board and its goal with no request refused: other scenarios test the reader. */
struct pair read_pair(fifteen_context *context, const char *text);
void free_pair(struct pair pair);

#endif
