/* Every board that can reach a goal, by a brute force that shares no code with the library. */
#ifndef FIFTEEN_TESTS_ORBIT_H
#define FIFTEEN_TESTS_ORBIT_H

#include "support/support.h"

enum { MAX_ORBIT_CELLS = 7, OUT_OF_ORBIT = -1 };

/* A board is known by its tiles, all below 8, as the digits of an octal number. */
struct orbit {
    uint32_t cells;
    int16_t *distances; /* By that number. */
    uint32_t *codes;    /* Nearest first. */
    uint32_t size;
};

struct orbit orbit_of(const fifteen_board *goal);
void orbit_free(struct orbit *orbit);

uint32_t orbit_code(const fifteen_board *board);

#endif
