/* What the readers of graph files share: the text, the edges read so far, and errors that name a
 * line. */
#ifndef FIFTEEN_TEXT_GRAPH_GRAPH_FILE_H
#define FIFTEEN_TEXT_GRAPH_GRAPH_FILE_H

#include "base/context.h"
#include "model/puzzle.h"
#include "text/source.h"

struct graph_file {
    fifteen_context *context;
    struct source source;
    struct edge *edges; /* When a reader returns, their ends count from 0. */
    size_t count;
    size_t capacity;
    uint32_t cells; /* The number of vertices. */
};

/* Adds an edge, or fails if there are already MAX_EDGES. */
fifteen_status graph_file_add_edge(struct graph_file *file, uint32_t a, uint32_t b);

/* Puts "line N: " in front of the context's error message. */
void graph_file_prefix_line(struct graph_file *file, uint64_t line);
#define FAIL_ON_LINE(file, line, status, ...)                                                      \
    (context_set_error((file)->context, __VA_ARGS__), graph_file_prefix_line(file, line),          \
     (fifteen_status)(status))

/* These report an error on the source's current line. */
fifteen_status graph_file_fail_directed(struct graph_file *file);
fifteen_status graph_file_fail_too_many_vertices(struct graph_file *file);
fifteen_status graph_file_fail_too_many_edges(struct graph_file *file);

/* The formats. A file's format is recognised from its text, never from its name. */
bool dot_recognise(const struct graph_file *file);
fifteen_status dot_read(struct graph_file *file);
/* Also reads DIMACS, which is an edge list with a letter in front of each line. */
fifteen_status edge_list_read(struct graph_file *file);

#endif
