/* The names of a graph's vertices, each with an index in order of first mention. */
#ifndef FIFTEEN_TEXT_GRAPH_NAMES_H
#define FIFTEEN_TEXT_GRAPH_NAMES_H

#include "base/text.h"
#include "text/graph/edges.h"

/* Start one as `struct names names = {.pool.context = context}`. */
struct names {
    struct text pool; /* Each name with its NUL. */
    size_t *starts;   /* In the pool, by index. */
    size_t capacity;
    uint32_t count;
    uint32_t *slots; /* A hash table of indices plus 1. */
    size_t slot_count;
};

/* Stores the name's index, adding it if it is new. False if memory ran out. */
bool names_find(struct names *names, const char *name, uint32_t *index);
void names_free(struct names *names);

/* Makes cells of the indices in the file's edges. If every name is a number, the cells follow their
 * order. A note tells the order, unless each cell is named by its own number. */
fifteen_status names_number_cells(const struct names *names, struct graph_file *file);

#endif
