/* The lines of an edge list, as numbers and words. */
#ifndef FIFTEEN_TEXT_GRAPH_FIELDS_H
#define FIFTEEN_TEXT_GRAPH_FIELDS_H

#include "text/source.h"

enum { FIELD_TEXT_SIZE = 32 };

enum field_kind {
    FIELD_NUMBER, /* Whole and not negative. */
    FIELD_WORD,
    FIELD_ARROW,
    FIELD_BREAK, /* The end of a line, or a closing bracket. */
    FIELD_END,
};

struct edge_field {
    enum field_kind kind;
    uint32_t value; /* UINT32_MAX if it is larger. */
    bool joined;    /* A dash comes before it. */
    char text[FIELD_TEXT_SIZE];
};

/* Skips separators, quotes and comments. A break is left unread, for the caller to skip, so that
 * the source's line is always that of the field. */
void field_read(struct source *source, struct edge_field *field);

#endif
