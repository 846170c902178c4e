/* Boards whose shortest solution has a given length. */
#ifndef FIFTEEN_SCRAMBLE_DISTANCE_H
#define FIFTEEN_SCRAMBLE_DISTANCE_H

#include "base/random.h"
#include "scramble/bounds.h"
#include "scramble/sphere.h"

enum { MAX_DISTANCE = 1000 * 1000 };

/* Start one zeroed, but for the first two fields. The rest is kept from board to board. */
struct grader {
    const fifteen_board *goal; /* It must have a move. */
    uint32_t distance;
    struct bounds bounds;
    struct sphere sphere;
};

fifteen_status grader_deal(struct grader *grader, struct random *random,
                           const fifteen_limits *limits, fifteen_board *board);
void grader_free(struct grader *grader);

#endif
