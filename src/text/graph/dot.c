/* Undirected graphs in DOT. Attributes, ports and the grouping of subgraphs are skipped. */
#include "text/graph/dot_token.h"
#include "text/graph/names.h"

#include <string.h>

struct dot {
    struct graph_file *file;
    struct dot_token token; /* The next one. */
    struct names names;
    size_t depth; /* Of braces. */
};

static void advance(struct dot *dot)
{
    dot_token_read(&dot->file->source, &dot->token);
}

static bool accept(struct dot *dot, int32_t kind)
{
    bool found = dot->token.kind == kind;
    if (found)
        advance(dot);
    return found;
}

static bool accept_keyword(struct dot *dot, const char *keyword)
{
    return dot_token_is_keyword(&dot->token, keyword) && accept(dot, DOT_NAME);
}

static fifteen_status fail_unexpected(struct dot *dot, const char *expected)
{
    const struct dot_token *token = &dot->token;
    if (token->kind == DOT_ARROW)
        return edges_fail_directed(dot->file);
    if (token->kind == DOT_END)
        return FAIL_ON_LINE(dot->file, token->line, FIFTEEN_BAD_INPUT,
                            "the graph is cut short: a brace, bracket or quote is never closed");
    return FAIL_ON_LINE(dot->file, token->line, FIFTEEN_BAD_INPUT, "\"%.40s\" is not %s",
                        token->kind == DOT_EDGE ? "--" : token->text, expected);
}

/* Reads up to the opening brace, and returns whether it is there. */
static bool read_header(struct dot *dot, bool *directed)
{
    advance(dot);
    accept_keyword(dot, "strict");
    *directed = accept_keyword(dot, "digraph");
    if (!*directed && !accept_keyword(dot, "graph"))
        return false;
    accept(dot, DOT_NAME);
    return dot->token.kind == '{';
}

bool dot_recognise(const struct graph_file *file)
{
    struct graph_file copy = *file;
    bool directed;
    return read_header(&(struct dot){.file = &copy}, &directed);
}

static fifteen_status skip_attributes(struct dot *dot)
{
    while (accept(dot, '[')) {
        while (!accept(dot, ']')) {
            if (dot->token.kind == DOT_END || dot->token.kind == DOT_EDGE)
                return fail_unexpected(dot, "an attribute; is a ] missing?");
            bool is_direction = strcmp(dot->token.text, "dir") == 0;
            advance(dot);
            if (is_direction && accept(dot, '=') &&
                (strcmp(dot->token.text, "forward") == 0 || strcmp(dot->token.text, "back") == 0))
                return edges_fail_directed(dot->file);
        }
    }
    return FIFTEEN_OK;
}

/* Takes a name that has been read as a vertex, and skips any port after it. */
static fifteen_status take_vertex(struct dot *dot, const struct dot_token *name, uint32_t *index)
{
    if (name->too_long)
        return FAIL_ON_LINE(dot->file, name->line, FIFTEEN_UNSUPPORTED,
                            "a vertex's name is past the limit of 250 bytes");
    if (!names_find(&dot->names, name->text, index))
        return FAIL_NO_MEMORY(dot->file->context);
    while (accept(dot, ':'))
        accept(dot, DOT_NAME);
    return dot->names.count > MAX_CELLS ? edges_fail_too_many_vertices(dot->file) : FIFTEEN_OK;
}

static fifteen_status read_edge_to(struct dot *dot, uint32_t from, uint32_t *to)
{
    struct dot_token name = dot->token;
    if (dot_token_is_keyword(&name, "subgraph") || !accept(dot, DOT_NAME))
        return fail_unexpected(dot, "a vertex");
    fifteen_status status = take_vertex(dot, &name, to);
    return status == FIFTEEN_OK ? edges_add(dot->file, from, *to) : status;
}

/* The rest of "a -- {b c}". */
static fifteen_status read_fan(struct dot *dot, uint32_t from)
{
    fifteen_status status = FIFTEEN_OK;
    for (uint32_t to; status == FIFTEEN_OK && !accept(dot, '}');)
        if (!accept(dot, ',') && !accept(dot, ';'))
            status = read_edge_to(dot, from, &to);
    return status;
}

/* A statement that begins with a name: a setting, a vertex or a chain of edges. */
static fifteen_status read_chain(struct dot *dot)
{
    struct dot_token name = dot->token;
    advance(dot);
    if (accept(dot, '=')) {
        accept(dot, '-');
        return accept(dot, DOT_NAME) ? FIFTEEN_OK : fail_unexpected(dot, "a value");
    }
    uint32_t vertex;
    fifteen_status status = take_vertex(dot, &name, &vertex);
    while (status == FIFTEEN_OK && accept(dot, DOT_EDGE)) {
        if (accept(dot, '{'))
            return read_fan(dot, vertex);
        status = read_edge_to(dot, vertex, &vertex);
    }
    return status;
}

static fifteen_status read_statement(struct dot *dot)
{
    if (accept(dot, ';') || accept_keyword(dot, "graph") || accept_keyword(dot, "node") ||
        accept_keyword(dot, "edge"))
        return FIFTEEN_OK;
    if (accept_keyword(dot, "subgraph")) {
        accept(dot, DOT_NAME);
        return FIFTEEN_OK;
    }
    switch (dot->token.kind) {
    case '{':
    case '}':
        dot->depth = dot->token.kind == '{' ? dot->depth + 1 : dot->depth - 1;
        advance(dot);
        return FIFTEEN_OK;
    case '[':
        return skip_attributes(dot);
    case DOT_NAME:
        return read_chain(dot);
    default:
        return fail_unexpected(dot, "read here: write each edge as a -- b");
    }
}

fifteen_status dot_read(struct graph_file *file)
{
    struct dot dot = {.file = file, .names.pool.context = file->context};
    bool directed;
    read_header(&dot, &directed);
    if (directed)
        return edges_fail_directed(file);
    fifteen_status status;
    do
        status = read_statement(&dot);
    while (status == FIFTEEN_OK && dot.depth > 0);
    accept(&dot, ';');
    if (status == FIFTEEN_OK && dot.token.kind != DOT_END)
        status = fail_unexpected(&dot, "part of the graph, which has ended");
    if (status == FIFTEEN_OK)
        status = names_number_cells(&dot.names, file);
    names_free(&dot.names);
    return status;
}
