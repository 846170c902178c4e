/* A table of names, and the rule by which named vertices become numbered cells. */
#ifndef FIFTEEN_TEXT_GRAPH_NAMES_H
#define FIFTEEN_TEXT_GRAPH_NAMES_H

#include "base/text.h"
#include "text/graph/graph_file.h"

struct name_entry {
    size_t start;   /* Where the name starts in the pool. */
    uint32_t value; /* For the table's user. It starts as 0. */
};

/* Each name has an index, in order of first mention. Start one as `{.pool.context = context}`. */
struct name_table {
    struct text pool; /* Each name with its NUL. */
    struct name_entry *entries;
    size_t capacity;
    uint32_t count;
    uint32_t *slots; /* A hash table of indices plus 1. */
    size_t slot_count;
};

/* Stores the name's index, adding it if it is new. False if memory ran out. */
bool names_find(struct name_table *names, const char *name, uint32_t *index);
void names_free(struct name_table *names);

/* Whether a name is what DOT calls a numeral, such as 7, -2 or .5. */
bool name_is_numeral(const char *name);

/* Turns the indices in the file's edges into cells. If every name is a numeral, the cells are in
 * numerical order. A note gives the order, unless each cell is named by its own number. */
fifteen_status names_number_cells(const struct name_table *names, struct graph_file *file);

#endif
