/* Reads a graph file in whichever format it has, and makes a puzzle of it. */
#include "text/graph/graph_file.h"

#include "base/memory.h"

#include <inttypes.h>

fifteen_status graph_file_add_edge(struct graph_file *file, uint32_t a, uint32_t b)
{
    if (file->count == MAX_EDGES)
        return FAIL_ON_LINE(file, file->source.line, FIFTEEN_UNSUPPORTED,
                            "the graph is past the limit of 3,000,000 edges");
    struct edge *edges =
        memory_reserve(file->context, file->edges, &file->capacity, file->count + 1, sizeof *edges);
    if (!edges)
        return FAIL_NO_MEMORY(file->context);
    file->edges = edges;
    edges[file->count++] = (struct edge){a, b};
    return FIFTEEN_OK;
}

void graph_file_prefix_line(struct graph_file *file, uint64_t line)
{
    context_set_error(file->context, "line %" PRIu64 ": %s", line, file->context->error);
}

fifteen_status graph_file_fail_directed(struct graph_file *file)
{
    return FAIL_ON_LINE(file, file->source.line, FIFTEEN_BAD_INPUT,
                        "directed edges cannot be used, as a tile can always slide back");
}

fifteen_status graph_file_fail_too_many_vertices(struct graph_file *file)
{
    return FAIL_ON_LINE(file, file->source.line, FIFTEEN_UNSUPPORTED,
                        "the graph is past the limit of 1,000,000 vertices");
}

fifteen_status fifteen_puzzle_parse_graph(fifteen_context *context, const char *text, size_t length,
                                          fifteen_puzzle **puzzle)
{
    struct graph_file file = {.context = context, .source = source_from_text(text, length)};
    *puzzle = NULL;
    fifteen_status status = dot_recognise(&file)      ? dot_read(&file)
                            : graph6_recognise(&file) ? graph6_read(&file)
                                                      : edge_list_read(&file);
    if (file.source.binary)
        status = FAIL(context, FIFTEEN_BAD_INPUT,
                      "the graph is not text; save a spreadsheet as CSV, and unpack an archive");
    else if (status == FIFTEEN_OK && file.cells == 0)
        status = FAIL(context, FIFTEEN_BAD_INPUT, "the graph has no vertices");
    if (status == FIFTEEN_OK)
        status = puzzle_create_graph(context, NULL, &(struct sides){1, {file.cells}}, file.edges,
                                     file.count, puzzle);
    memory_free(context, file.edges);
    return status;
}
