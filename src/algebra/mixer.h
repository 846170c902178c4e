/* Nearly uniform elements of a group, by product replacement. They are the same on every run. */
#ifndef FIFTEEN_ALGEBRA_MIXER_H
#define FIFTEEN_ALGEBRA_MIXER_H

#include "algebra/action.h"
#include "base/random.h"

struct mixer {
    const struct action *action;
    struct random random;
    uint32_t *pool;    /* Elements that are multiplied by each other until they are well mixed. */
    uint32_t *element; /* The product of all that they have been. */
};

/* There must be a generator. Returns false if memory ran out; either way it may be freed. */
bool mixer_create(const struct action *action, struct mixer *mixer);
void mixer_free(struct mixer *mixer);

/* Valid until the next draw. */
const uint32_t *mixer_draw(struct mixer *mixer);

#endif
