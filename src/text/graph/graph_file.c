/* Reads a graph file in whichever format it has, and makes a puzzle of it. The reader of graph6 is
 * here too. */
#include "text/graph/graph_file.h"

#include "base/memory.h"

#include <inttypes.h>

fifteen_status graph_file_add_edge(struct graph_file *file, uint32_t a, uint32_t b)
{
    if (file->count == MAX_EDGES)
        return graph_file_fail_too_many_edges(file);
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

fifteen_status graph_file_fail_too_many_edges(struct graph_file *file)
{
    return FAIL_ON_LINE(file, file->source.line, FIFTEEN_UNSUPPORTED,
                        "the graph is past the limit of 3,000,000 edges");
}

/* Reads McKay's graph6 format: the number of vertices, and then the upper triangle of the adjacency
 * matrix by columns, at six bits to a character. */

enum { LOWEST = '?', HIGHEST = '~', BITS = 6 };

static bool is_code(int32_t character)
{
    return character >= LOWEST && character <= HIGHEST;
}

/* Skips spaces, empty lines and comments, and peeks at what follows. */
static int32_t skip_filler(struct source *source)
{
    for (;; source_skip(source)) {
        int32_t next = source_peek_simplified(source);
        if (next == '#')
            source_skip_line(source);
        else if (next != ' ' && next != '\t' && next != '\n')
            return next;
    }
}

/* Skips a header such as ">>graph6<<", and returns whether there was one. */
static bool skip_header(struct source *source)
{
    static const char *const headers[] = {">>graph6<<", ">>sparse6<<", ">>digraph6<<"};
    skip_filler(source);
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        struct source ahead = *source;
        const char *rest = headers[i];
        for (; *rest && source_peek(&ahead) == *rest; rest++)
            source_skip(&ahead);
        if (!*rest) {
            *source = ahead;
            return true;
        }
    }
    return false;
}

/* The first characters of sparse6 and digraph6. */
static bool is_other_format(int32_t character)
{
    return character == ':' || character == '&';
}

static bool graph6_recognise(const struct graph_file *file)
{
    struct source source = file->source;
    if (skip_header(&source))
        return true;
    int32_t next = source_peek(&source);
    bool any = false;
    for (; is_code(next) || is_other_format(next); next = skip_filler(&source)) {
        do
            source_skip(&source);
        while (is_code(source_peek(&source)));
        uint64_t line = source.line;
        if (skip_header(&source))
            return true;
        if (source_peek(&source) != SOURCE_END && source.line == line)
            return false;
        any = true;
    }
    return any && next == SOURCE_END;
}

/* Appends that many characters' bits to `*value`; false if the line has too few. */
static bool read_bits(struct source *source, unsigned characters, uint64_t *value)
{
    for (; characters > 0 && is_code(source_peek(source)); characters--) {
        *value = *value << BITS | (uint64_t)(source_peek(source) - LOWEST);
        source_skip(source);
    }
    return characters == 0;
}

static bool read_order(struct source *source, uint64_t *order)
{
    *order = 0;
    if (source_peek(source) != HIGHEST)
        return read_bits(source, 1, order);
    source_skip(source);
    if (source_peek(source) != HIGHEST)
        return read_bits(source, 3, order);
    source_skip(source);
    return read_bits(source, 6, order);
}

static fifteen_status fail_length(struct graph_file *file, const char *fault)
{
    return FAIL_ON_LINE(file, file->source.line, FIFTEEN_BAD_INPUT,
                        "this is not a list of edges, and as graph6 for %u vertices it is too %s",
                        file->cells, fault);
}

static fifteen_status read_matrix(struct graph_file *file)
{
    fifteen_status status = FIFTEEN_OK;
    uint64_t bits = 0;
    unsigned left = 0;
    for (uint32_t b = 1; b < file->cells; b++) {
        for (uint32_t a = 0; a < b && status == FIFTEEN_OK; a++) {
            if (left == 0 && !read_bits(&file->source, 1, &bits))
                return fail_length(file, "short");
            left = (left + BITS - 1) % BITS;
            if (bits >> left & 1)
                status = graph_file_add_edge(file, a, b);
        }
    }
    if (status == FIFTEEN_OK && (is_code(source_peek(&file->source)) || bits % (1U << left) != 0))
        return fail_length(file, "long");
    return status;
}

static fifteen_status graph6_read(struct graph_file *file)
{
    struct source *source = &file->source;
    skip_header(source);
    if (skip_filler(source) == '&')
        return graph_file_fail_directed(file);
    if (source_peek(source) == ':')
        return FAIL_ON_LINE(file, source->line, FIFTEEN_UNSUPPORTED,
                            "sparse6 is not read; nauty's copyg -g turns it into graph6");
    uint64_t order;
    if (!read_order(source, &order))
        return fail_length(file, "short");
    if (order > MAX_CELLS)
        return graph_file_fail_too_many_vertices(file);
    file->cells = (uint32_t)order;
    fifteen_status status = read_matrix(file);
    if (status != FIFTEEN_OK || skip_filler(source) == SOURCE_END)
        return status;
    bool is_graph = is_code(source_peek(source)) || skip_header(source);
    return FAIL_ON_LINE(file, source->line, FIFTEEN_BAD_INPUT, "%s",
                        is_graph ? "a second graph begins, but a puzzle's file holds one"
                                 : "the graph6 code is followed by other text");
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
