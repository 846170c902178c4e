#include "explain/working/snake.h"

#include "algebra/cycles.h"
#include "base/memory.h"

enum { THETA0_SLOTS = 6, THETA0_CYCLES = 2, THETA0_ORDER = 120, SLOT_BITS = 3, SLOT_MASK = 7 };

/* The cycles of a stretch. */
struct generators {
    size_t count;
    bool any_odd;
    struct edge earliest[THETA0_CYCLES]; /* By place, counted from the stretch's first. */
};

/* Counts the cycles that begin at a slot, and lengthens the stretch to hold them. */
static void gather(const struct snake *snake, uint32_t slot, struct stretch *stretch,
                   struct generators *generators)
{
    uint32_t cell = snake->path[slot];
    for (uint32_t i = 0; i < graph_degree(snake->graph, cell); i++) {
        uint32_t end = snake->places[graph_neighbours(snake->graph, cell)[i]];
        if (end <= slot + 1)
            continue;
        if (generators->count < THETA0_CYCLES)
            generators->earliest[generators->count] =
                (struct edge){slot - stretch->first, end - stretch->first};
        generators->count++;
        generators->any_odd |= (end - slot) % 2 == 0;
        stretch->end = end > stretch->end ? end : stretch->end;
    }
}

static bool begins_cycle(const struct snake *snake, uint32_t slot)
{
    struct stretch stretch = {.first = slot};
    struct generators generators = {0};
    gather(snake, slot, &stretch, &generators);
    return generators.count > 0;
}

/* A permutation of six slots is packed in a word. */
static uint32_t pack(const uint32_t *images, uint32_t first)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < THETA0_SLOTS; i++)
        word |= ((images[i] - first) & SLOT_MASK) << SLOT_BITS * i;
    return word;
}

static uint32_t follow(uint32_t word, struct edge cycle)
{
    uint32_t images[THETA0_SLOTS];
    for (uint32_t i = 0; i < THETA0_SLOTS; i++) {
        uint32_t slot = word >> SLOT_BITS * i & SLOT_MASK;
        images[i] = slot + 1 == cycle.b ? cycle.a : slot + (slot >= cycle.a && slot < cycle.b);
    }
    return pack(images, 0);
}

static bool is_listed(uint32_t word, const uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (words[i] == word)
            return true;
    return false;
}

/* Lists what two cycles generate on six slots, and returns false if that is too much for θ0. */
static bool list_theta0(const struct generators *generators, uint32_t group[THETA0_ORDER])
{
    group[0] = pack((const uint32_t[]){0, 1, 2, 3, 4, 5}, 0);
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (uint32_t i = 0; i < THETA0_CYCLES; i++) {
            uint32_t product = follow(group[next], generators->earliest[i]);
            if (is_listed(product, group, count))
                continue;
            if (count == THETA0_ORDER)
                return false;
            group[count++] = product;
        }
    }
    return true;
}

static bool turns_by(const struct snake *snake, const struct stretch *stretch, uint32_t turn)
{
    uint32_t size = stretch->end - stretch->first;
    for (uint32_t i = 0; i < size; i++)
        if (snake->difference[stretch->first + i] != stretch->first + (i + turn) % size)
            return false;
    return true;
}

static bool test_evenness(const struct snake *snake, struct stretch *stretch)
{
    uint32_t size = stretch->end - stretch->first;
    uint32_t *images = memory_allocate(snake->context, size, sizeof *images);
    if (!images)
        return false;
    for (uint32_t i = 0; i < size; i++)
        images[i] = snake->difference[stretch->first + i] - stretch->first;
    struct cycles cycles = cycles_of(snake->context, images, size);
    bool done = !cycles.failed;
    stretch->passes = cycles_sign(&cycles) > 0;
    cycles_clear(&cycles);
    memory_free(snake->context, images);
    return done;
}

bool snake_judge(const struct snake *snake, uint32_t first, struct stretch *stretch)
{
    *stretch = (struct stretch){.first = first, .end = first + 1, .closed = true};
    struct generators generators = {0};
    for (uint32_t slot = first; slot < stretch->end; slot++)
        gather(snake, slot, stretch, &generators);
    while (generators.count == 0 && stretch->end + 1 < snake->graph->cells &&
           !begins_cycle(snake, stretch->end))
        stretch->end++;
    const uint32_t *difference = snake->difference;
    for (uint32_t slot = first; slot < stretch->end; slot++)
        stretch->closed &= difference[slot] >= first && difference[slot] < stretch->end;

    uint32_t group[THETA0_ORDER] = {0};
    if (generators.count == 0) {
        stretch->passes = turns_by(snake, stretch, 0);
    } else if (generators.count == 1) {
        stretch->kind = STRETCH_ROTATED;
        stretch->passes = stretch->closed && turns_by(snake, stretch, difference[first] - first);
    } else if (generators.count == THETA0_CYCLES && stretch->end - first == THETA0_SLOTS &&
               list_theta0(&generators, group)) {
        stretch->kind = STRETCH_THETA0;
        stretch->passes =
            stretch->closed && is_listed(pack(difference + first, first), group, THETA0_ORDER);
    } else if (generators.any_odd) {
        stretch->kind = STRETCH_SYMMETRIC;
        stretch->passes = stretch->closed;
    } else {
        stretch->kind = STRETCH_ALTERNATING;
        return !stretch->closed || test_evenness(snake, stretch);
    }
    return true;
}
