/* Runs a scenario again and again while the system refuses each of its requests in turn: the heap,
 * which LibTomMath shares, pages, threads and directory listings. A program that uses this is
 * linked with those functions wrapped; see CMakeLists.txt. */
#ifndef FIFTEEN_TESTS_SHORTAGE_H
#define FIFTEEN_TESTS_SHORTAGE_H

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

#endif
