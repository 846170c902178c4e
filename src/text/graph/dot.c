/* Reads undirected graphs in Graphviz's DOT language. Attributes and ports are skipped.
 *
 * An edge statement is a chain of operands, such as a -- {b c} -- subgraph s {d -- e}, and joins
 * every vertex of each operand to every vertex of the next. The parser lists each mention of a
 * vertex as it comes, so an operand is a span of that list, however deeply its subgraphs nest. */
#include "base/memory.h"
#include "text/graph/dot_token.h"
#include "text/graph/graph_file.h"
#include "text/graph/names.h"

#include <stdio.h>
#include <string.h>

enum { MAX_SUBGRAPHS = 3 * 1000 * 1000, MAX_MENTIONS_JOINED = 100 * 1000 * 1000 };

/* The mentions from `begin` up to `end`: a list of vertices, or the body of a subgraph. */
struct mention_span {
    size_t begin;
    size_t end;
    uint32_t subgraph; /* Its index in the table of subgraphs plus 1, or 0 for a list. */
    uint32_t link;     /* The index of another span plus 1, or 0. */
};

struct span_array {
    struct mention_span *spans;
    size_t count;
    size_t capacity;
};

struct dot_parser {
    struct graph_file *file;
    struct dot_token token;      /* The next token. */
    struct name_table vertices;  /* A vertex's value is scratch space for list_vertices(). */
    struct name_table subgraphs; /* A subgraph's value links to its latest body. */
    uint32_t *mentions;
    size_t mention_count;
    size_t mention_capacity;
    uint64_t mentions_joined;
    /* A stack with each body that is open, linked to the one around it, and above each the operands
     * of its unfinished statement. */
    struct span_array operands;
    uint32_t innermost; /* The link to the innermost open body. */
    /* A subgraph can be opened again by name. Each closed body links to its subgraph's previous. */
    struct span_array bodies;
};

#define FAIL_AT(dot, token, status, ...)                                                           \
    FAIL_ON_LINE((dot)->file, (token)->line, status, __VA_ARGS__)

static void advance(struct dot_parser *dot)
{
    dot_token_read(&dot->file->source, &dot->token);
}

static bool accept(struct dot_parser *dot, int32_t kind)
{
    bool found = dot->token.kind == kind;
    if (found)
        advance(dot);
    return found;
}

static bool accept_keyword(struct dot_parser *dot, const char *keyword)
{
    return dot_token_is_keyword(&dot->token, keyword) && accept(dot, DOT_NAME);
}

static fifteen_status fail_unexpected(struct dot_parser *dot, const char *expected)
{
    const struct dot_token *token = &dot->token;
    if (token->kind == DOT_ARROW)
        return graph_file_fail_directed(dot->file);
    if (token->kind == DOT_END)
        return FAIL_AT(dot, token, FIFTEEN_BAD_INPUT,
                       "the graph is cut short: a brace, bracket or quote is never closed");
    return FAIL_AT(dot, token, FIFTEEN_BAD_INPUT, "\"%.40s\" is not %s",
                   token->kind == DOT_EDGE ? "--" : token->text, expected);
}

static fifteen_status push_span(struct dot_parser *dot, struct span_array *array,
                                struct mention_span span)
{
    if (array->count == (size_t)MAX_EDGES + MAX_SUBGRAPHS)
        return graph_file_fail_too_many_edges(dot->file);
    struct mention_span *spans = memory_reserve(dot->file->context, array->spans, &array->capacity,
                                                array->count + 1, sizeof *spans);
    if (!spans)
        return FAIL_NO_MEMORY(dot->file->context);
    array->spans = spans;
    spans[array->count++] = span;
    return FIFTEEN_OK;
}

static fifteen_status reserve_mentions(struct dot_parser *dot, size_t more)
{
    uint32_t *mentions = memory_reserve(dot->file->context, dot->mentions, &dot->mention_capacity,
                                        dot->mention_count + more + 1, sizeof *mentions);
    if (!mentions)
        return FAIL_NO_MEMORY(dot->file->context);
    dot->mentions = mentions;
    return FIFTEEN_OK;
}

/* Stores an operand's vertices, each once, and returns how many there are. */
static size_t list_vertices(struct dot_parser *dot, const struct mention_span *operand,
                            uint32_t *list)
{
    const struct mention_span *bodies = dot->bodies.spans;
    struct name_entry *vertices = dot->vertices.entries;
    size_t count = 0;
    if (operand->subgraph)
        operand = &bodies[dot->subgraphs.entries[operand->subgraph - 1].value - 1];
    for (; operand; operand = operand->link ? &bodies[operand->link - 1] : NULL) {
        for (size_t i = operand->begin; i < operand->end; i++) {
            if (!vertices[dot->mentions[i]].value)
                list[count++] = dot->mentions[i];
            vertices[dot->mentions[i]].value = true;
        }
        dot->mentions_joined += 1 + operand->end - operand->begin;
    }
    for (size_t i = 0; i < count; i++)
        vertices[list[i]].value = false;
    return count;
}

/* Joins an operand to the next. Their vertices are listed in the room after the mentions. */
static fifteen_status join(struct dot_parser *dot, const struct mention_span *operand)
{
    fifteen_status status = reserve_mentions(dot, (size_t)2 * dot->vertices.count);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t *list = dot->mentions + dot->mention_count;
    size_t tails = list_vertices(dot, operand, list);
    size_t heads = list_vertices(dot, operand + 1, list + tails);
    if (dot->mentions_joined > MAX_MENTIONS_JOINED)
        return FAIL_AT(dot, &dot->token, FIFTEEN_UNSUPPORTED,
                       "the subgraphs that edges join are past the limit of 100,000,000 names");
    for (size_t tail = 0; tail < tails; tail++)
        for (size_t head = 0; head < heads && status == FIFTEEN_OK; head++)
            status = graph_file_add_edge(dot->file, list[tail], list[tails + head]);
    return status;
}

static fifteen_status skip_attributes(struct dot_parser *dot)
{
    while (accept(dot, '[')) {
        while (!accept(dot, ']')) {
            if (dot->token.kind == DOT_END || dot->token.kind == DOT_EDGE)
                return fail_unexpected(dot, "an attribute; is a ] missing?");
            bool is_direction = strcmp(dot->token.text, "dir") == 0;
            advance(dot);
            if (is_direction && accept(dot, '=') &&
                (strcmp(dot->token.text, "forward") == 0 || strcmp(dot->token.text, "back") == 0))
                return graph_file_fail_directed(dot->file);
        }
    }
    return FIFTEEN_OK;
}

static bool is_in_statement(const struct dot_parser *dot)
{
    return dot->operands.count > dot->innermost;
}

/* Reads the "--" after an operand, or else ends the statement and makes its edges. */
static fifteen_status end_operand(struct dot_parser *dot)
{
    if (accept(dot, DOT_EDGE))
        return FIFTEEN_OK;
    fifteen_status status = FIFTEEN_OK;
    for (size_t i = dot->innermost; i + 1 < dot->operands.count && status == FIFTEEN_OK; i++)
        status = join(dot, &dot->operands.spans[i]);
    dot->operands.count = dot->innermost;
    return status == FIFTEEN_OK ? skip_attributes(dot) : status;
}

static bool begins_defaults(const struct dot_token *token)
{
    return dot_token_is_keyword(token, "graph") || dot_token_is_keyword(token, "node") ||
           dot_token_is_keyword(token, "edge");
}

static fifteen_status check_length(struct dot_parser *dot, const struct dot_token *name)
{
    return name->too_long
               ? FAIL_AT(dot, name, FIFTEEN_UNSUPPORTED, "a name is past the limit of 250 bytes")
               : FIFTEEN_OK;
}

/* Graphviz splits a name such as 2b or 1-2 into two vertices, which nobody means. */
static fifteen_status check_name(struct dot_parser *dot, const struct dot_token *name)
{
    bool is_word = !character_is_digit(name->text[0]) && !strpbrk(name->text, ".-");
    if (name->quoted || name_is_numeral(name->text) ||
        (is_word && !begins_defaults(name) && !dot_token_is_keyword(name, "subgraph")))
        return check_length(dot, name);
    return FAIL_AT(dot, name, FIFTEEN_BAD_INPUT, "to name a vertex, %.40s needs quotes%s",
                   name->text, strchr(name->text, '-') ? "; an edge is written a -- b" : "");
}

/* Takes a name that has been read as a vertex, and skips any port after it. */
static fifteen_status take_vertex(struct dot_parser *dot, const struct dot_token *name)
{
    fifteen_status status = check_name(dot, name);
    if (status == FIFTEEN_OK)
        status = reserve_mentions(dot, 1);
    if (status != FIFTEEN_OK)
        return status;
    if (!names_find(&dot->vertices, name->text, &dot->mentions[dot->mention_count++]))
        return FAIL_NO_MEMORY(dot->file->context);
    if (dot->vertices.count > MAX_CELLS)
        return graph_file_fail_too_many_vertices(dot->file);
    while (accept(dot, ':'))
        if (!accept(dot, DOT_NAME))
            return fail_unexpected(dot, "a port");
    return FIFTEEN_OK;
}

/* Reads what begins with a name: a setting, or an operand of vertices with commas between them. */
static fifteen_status read_names(struct dot_parser *dot)
{
    struct mention_span list = {.begin = dot->mention_count};
    struct dot_token name = dot->token;
    advance(dot);
    if (!is_in_statement(dot) && accept(dot, '='))
        return accept(dot, DOT_NAME) ? FIFTEEN_OK : fail_unexpected(dot, "a value");
    if (!is_in_statement(dot) && begins_defaults(&name) && dot->token.kind == '[')
        return skip_attributes(dot);
    fifteen_status status = take_vertex(dot, &name);
    while (status == FIFTEEN_OK && accept(dot, ',') && dot->token.kind == DOT_NAME) {
        name = dot->token;
        advance(dot);
        status = take_vertex(dot, &name);
    }
    list.end = dot->mention_count;
    /* Graphviz reads "a -- b, c -- d" as four edges, where its writer may well mean two. */
    if (status == FIFTEEN_OK && list.end - list.begin > 1 && is_in_statement(dot) &&
        dot->token.kind == DOT_EDGE)
        return FAIL_AT(dot, &name, FIFTEEN_BAD_INPUT,
                       "a comma within a chain of edges is ambiguous; write a -- b; c -- d for two "
                       "edges, or a -- {b c} -- d for four");
    if (status == FIFTEEN_OK)
        status = push_span(dot, &dot->operands, list);
    return status == FIFTEEN_OK ? end_operand(dot) : status;
}

/* Reads up to a subgraph's opening brace. Its name counts only within its parent. */
static fifteen_status open_body(struct dot_parser *dot)
{
    char key[DOT_NAME_SIZE + sizeof "4294967295:"];
    snprintf(key, sizeof key, "%u", dot->subgraphs.count);
    fifteen_status status = FIFTEEN_OK;
    if (accept_keyword(dot, "subgraph") && dot->token.kind == DOT_NAME) {
        snprintf(key, sizeof key, "%u:%s", dot->operands.spans[dot->innermost - 1].subgraph,
                 dot->token.text);
        status = check_length(dot, &dot->token);
        advance(dot);
    }
    if (status != FIFTEEN_OK)
        return status;
    if (!accept(dot, '{'))
        return fail_unexpected(dot, "the { that a subgraph needs");
    if (dot->bodies.count >= MAX_SUBGRAPHS || dot->subgraphs.count > MAX_SUBGRAPHS)
        return FAIL_AT(dot, &dot->token, FIFTEEN_UNSUPPORTED,
                       "the graph is past the limit of 3,000,000 subgraphs");
    uint32_t index;
    if (!names_find(&dot->subgraphs, key, &index))
        return FAIL_NO_MEMORY(dot->file->context);
    status = push_span(dot, &dot->operands,
                       (struct mention_span){dot->mention_count, 0, index + 1, dot->innermost});
    dot->innermost = (uint32_t)dot->operands.count;
    return status;
}

/* After a closing brace, the body stays on the stack as an operand of the statement around it. */
static fifteen_status close_body(struct dot_parser *dot)
{
    struct mention_span body = dot->operands.spans[dot->innermost - 1];
    uint32_t *latest = &dot->subgraphs.entries[body.subgraph - 1].value;
    dot->innermost = body.link;
    if (dot->innermost == 0)
        return FIFTEEN_OK;
    body.end = dot->mention_count;
    body.link = *latest;
    fifteen_status status = push_span(dot, &dot->bodies, body);
    *latest = (uint32_t)dot->bodies.count;
    return status == FIFTEEN_OK ? end_operand(dot) : status;
}

static fifteen_status read_next(struct dot_parser *dot)
{
    if (dot->token.kind == '{' || dot_token_is_keyword(&dot->token, "subgraph"))
        return open_body(dot);
    if (dot->token.kind == DOT_NAME)
        return read_names(dot);
    if (is_in_statement(dot))
        return fail_unexpected(dot, "a vertex");
    if (accept(dot, '}'))
        return close_body(dot);
    return accept(dot, ';') ? FIFTEEN_OK
                            : fail_unexpected(dot, "read here: write each edge as a -- b");
}

/* Reads up to the opening brace, and returns whether it is there. */
static bool read_header(struct dot_parser *dot, bool *directed)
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
    return read_header(&(struct dot_parser){.file = &copy}, &directed);
}

fifteen_status dot_read(struct graph_file *file)
{
    fifteen_context *context = file->context;
    struct dot_parser dot = {
        .file = file, .vertices.pool.context = context, .subgraphs.pool.context = context};
    bool directed;
    read_header(&dot, &directed);
    fifteen_status status = directed ? graph_file_fail_directed(file) : open_body(&dot);
    while (status == FIFTEEN_OK && dot.innermost > 0)
        status = read_next(&dot);
    accept(&dot, ';');
    if (status == FIFTEEN_OK && dot.token.kind != DOT_END)
        status = fail_unexpected(&dot, "part of the graph, which has ended");
    if (status == FIFTEEN_OK)
        status = names_number_cells(&dot.vertices, file);
    names_free(&dot.vertices);
    names_free(&dot.subgraphs);
    memory_free(context, dot.mentions);
    memory_free(context, dot.operands.spans);
    memory_free(context, dot.bodies.spans);
    return status;
}
