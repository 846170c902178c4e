#include "construct/graph/walks.h"

struct hunt {
    struct yard *yard;
    uint32_t end;
    walk_test test;
    const void *user;
    fifteen_moves *walk;
};

/* True once the hunt is over, for better or worse. */
static bool is_over(const struct hunt *hunt, uint32_t blank)
{
    return hunt->walk->failed || (blank == hunt->end && hunt->test(hunt->yard, hunt->user));
}

static void step_back_to(const struct hunt *hunt, size_t length)
{
    while (hunt->walk->length > length) {
        struct slide slide = hunt->walk->slides[--hunt->walk->length];
        mover_slide(&hunt->yard->board, slide.to, slide.from);
    }
}

static bool branch(const struct hunt *hunt, uint32_t previous, uint32_t blank, uint32_t forks);

/* Runs on to the next fork, and branches there. */
static bool run(const struct hunt *hunt, uint32_t blank, uint32_t next, uint32_t forks)
{
    for (;;) {
        mover_slide(&hunt->yard->board, next, blank);
        moves_push_slide(hunt->walk, (struct slide){next, blank});
        if (is_over(hunt, next))
            return true;
        if (yard_degree(hunt->yard, next) > 2)
            return forks > 0 && branch(hunt, blank, next, forks - 1);
        uint32_t previous = blank;
        blank = next;
        next = yard_other_neighbour(hunt->yard, blank, previous, NOWHERE);
    }
}

static bool branch(const struct hunt *hunt, uint32_t previous, uint32_t blank, uint32_t forks)
{
    const uint32_t *neighbours = graph_neighbours(hunt->yard->graph, blank);
    size_t length = hunt->walk->length;
    for (uint32_t i = 0; i < graph_degree(hunt->yard->graph, blank); i++) {
        if (neighbours[i] == previous || !hunt->yard->open[neighbours[i]])
            continue;
        if (run(hunt, blank, neighbours[i], forks))
            return true;
        step_back_to(hunt, length);
    }
    return false;
}

void walks_find(struct yard *yard, uint32_t from, uint32_t to, walk_test test, const void *user,
                fifteen_moves *walk)
{
    struct hunt hunt = {yard, to, test, user, walk};
    bool over = is_over(&hunt, from);
    for (uint32_t forks = 0; !over; forks++)
        over = branch(&hunt, NOWHERE, from, forks);
    yard->failed |= walk->failed;
}
