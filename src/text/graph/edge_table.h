/* An edge list that is a table: which columns its headings give to the edges' ends, and the values
 * that each row has there. */
#ifndef FIFTEEN_TEXT_GRAPH_EDGE_TABLE_H
#define FIFTEEN_TEXT_GRAPH_EDGE_TABLE_H

#include "text/graph/graph_file.h"
#include "text/table.h"

/* What a line would say, if it were a table's headings. */
enum heading_verdict {
    HEADINGS_NONE,    /* It does not single out two columns. */
    HEADINGS_ONE_END, /* It has one vertex and its attributes: "node,weight". */
    HEADINGS_IMPLIED, /* All but two columns are attributes: "a,b,weight". */
    HEADINGS_NAMED,   /* It names both ends: "id,source,target". */
};

struct edge_table {
    enum heading_verdict verdict;
    uint64_t line;
    char separator;
    size_t headings; /* Up to the last that is not empty. */
    size_t ends[2];  /* The columns of the ends, from 0, in order. */
    bool begins_with_source;
    size_t width; /* The number of columns, which the first row may raise. */

    /* The rest is known once the first row has been seen. */
    bool has_index; /* The first column has no heading. */
    /* The columns outnumber the headings, and the first column has only risen so far, as an index
     * would. `last_index` is its latest value. */
    bool may_have_index;
    int64_t last_index;
};

struct edge_table edge_table_from_headings(const char *line, uint64_t number);

/* Whether a line is the first row under the headings, and fits the table to it. */
bool edge_table_begin(struct edge_table *table, const char *headings, const char *line);

/* Finds the ends in a row. Both are NULL if the row is empty. */
fifteen_status edge_table_read_row(struct edge_table *table, struct graph_file *file,
                                   const char *line, struct substring ends[2]);

/* Fails if the rows left a doubt about which columns the headings belong to. Gives a note if the
 * ends were only implied. */
fifteen_status edge_table_finish(const struct edge_table *table, struct graph_file *file);

#endif
