/* Moves on any puzzle: each slides the tile on one cell to a blank beside it. */
#ifndef FIFTEEN_MODEL_SLIDES_H
#define FIFTEEN_MODEL_SLIDES_H

#include <fifteen/context.h>

struct slide {
    uint32_t from;
    uint32_t to;
};

/* Start one as `struct slides slides = {.context = context}`. As with moves, a failed allocation is
 * remembered in `failed` and later pushes are dropped. */
struct slides {
    fifteen_context *context;
    struct slide *list;
    size_t length;
    size_t capacity;
    bool failed;
};

void slides_push(struct slides *slides, struct slide slide);
/* Pushes those of another list from `first` up to `end`. */
void slides_append(struct slides *slides, const struct slides *source, size_t first, size_t end);

/* Frees the list and leaves an empty one. */
void slides_clear(struct slides *slides);

/* Turns a list into the slides that undo it. */
void slide_list_invert(struct slide *list, size_t length);
/* Removes each slide that the next one undoes, until none is left. Returns the new length. */
size_t slide_list_simplify(struct slide *list, size_t length);

/* The slide must be legal. */
static inline void slide_play(struct slide slide, uint32_t *tiles)
{
    tiles[slide.to] = tiles[slide.from];
    tiles[slide.from] = 0;
}

/* Whether, on a grid or box, the two are parts of one straight push. */
static inline bool slide_continues(struct slide ahead, struct slide behind)
{
    return behind.to == ahead.from && behind.to - behind.from == ahead.to - ahead.from;
}

static inline struct slide slide_reversed(struct slide slide)
{
    return (struct slide){slide.to, slide.from};
}

#endif
