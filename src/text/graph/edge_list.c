/* Reads edge lists and DIMACS files, a line at a time.
 *
 * Lines of words may come before the edges. If the last of them are headings that single out two
 * columns, the rest of the file is a table, and edge_table.c finds each row's edge. Otherwise every
 * number must be an end of an edge, or a count that the format provides for. */
#include "base/memory.h"
#include "text/graph/edge_table.h"
#include "text/graph/edge_token.h"
#include "text/graph/graph_file.h"

#include <inttypes.h>
#include <string.h>

/* For the format "%.*s". */
#define QUOTED(span) (int)((span).length < 32 ? (span).length : 32), (span).text

struct edge_list {
    struct graph_file *file;
    struct text line;
    struct edge_token token; /* The next token. */
    struct text headings;    /* The last line of words before the edges. */
    struct edge_table table;
    bool is_table;
    /* The header, if there is one: its line, and the counts that it gives. */
    uint64_t header_line;
    uint32_t vertices;
    uint32_t edges; /* For DIMACS only. */
    bool is_dimacs;
    bool has_edge_lines; /* Edges begin with DIMACS's "e". */
    /* The first line such as "c 1", which is a comment in DIMACS and a faulty edge elsewhere. */
    uint64_t maybe_comment_line;
    /* The first edge's line, if it is only two numbers, which could be a header instead. */
    uint64_t maybe_header_line;
    uint64_t zero_line; /* Where vertex 0 first comes, if it does. */
    uint64_t top_line;  /* Where the highest vertex first comes. */
    uint32_t top;
};

#define FAIL_HERE(list, ...)                                                                       \
    FAIL_ON_LINE((list)->file, (list)->file->source.line, FIFTEEN_BAD_INPUT, __VA_ARGS__)

static void advance(struct edge_list *list)
{
    list->token = edge_token_after(list->token.span);
}

static bool at_break(const struct edge_list *list)
{
    return list->token.kind == EDGE_CLOSE || list->token.kind == EDGE_END;
}

/* Whether the last line of words is surely headings, and not a title such as "From A to B". */
static bool has_headings(const struct edge_list *list)
{
    const struct edge_table *table = &list->table;
    return table->verdict == HEADINGS_NAMED &&
           (table->separator != TABLE_SPACES || table->headings == 2);
}

static fifteen_status fail_word(struct edge_list *list, uint64_t line, struct substring word)
{
    return FAIL_ON_LINE(
        list->file, line, FIFTEEN_BAD_INPUT,
        "\"%.*s\" is not a vertex's number; names need DOT, and a comment begins with #",
        QUOTED(word));
}

static fifteen_status check_vertex(struct edge_list *list, const struct edge_token *token)
{
    uint32_t vertex = token->value;
    if (token->kind == EDGE_ARROW)
        return graph_file_fail_directed(list->file);
    if (token->kind == EDGE_WORD)
        return fail_word(list, list->file->source.line, token->span);
    if (token->kind != EDGE_NUMBER)
        return FAIL_HERE(list, "an edge needs two vertices");
    if (list->header_line && (vertex > list->vertices || (list->is_dimacs && vertex == 0)))
        return FAIL_HERE(list,
                         "vertex %.*s is out of range: line %" PRIu64
                         " says that the vertices are 1 to %u",
                         QUOTED(token->span), list->header_line, list->vertices);
    if (vertex > MAX_CELLS && list->file->count > 0)
        return graph_file_fail_too_many_vertices(list->file);
    if (vertex == 0 && !list->zero_line)
        list->zero_line = list->file->source.line;
    if (vertex > list->top) {
        list->top = vertex;
        list->top_line = list->file->source.line;
    }
    return FIFTEEN_OK;
}

static fifteen_status take_vertex(struct edge_list *list, uint32_t *vertex)
{
    *vertex = list->token.value;
    fifteen_status status = check_vertex(list, &list->token);
    advance(list);
    return status;
}

static fifteen_status read_paths(struct edge_list *list, uint32_t from)
{
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && (list->token.joined || !at_break(list))) {
        bool joined = list->token.joined;
        uint32_t vertex;
        status = take_vertex(list, &vertex);
        if (status == FIFTEEN_OK && joined)
            status = graph_file_add_edge(list->file, from, vertex);
        else if (status == FIFTEEN_OK && !list->token.joined)
            status = FAIL_HERE(list, "no dash joins %u to another vertex", vertex);
        from = vertex;
    }
    return status;
}

static fifteen_status fail_third_value(struct edge_list *list)
{
    if (list->token.kind == EDGE_ARROW)
        return graph_file_fail_directed(list->file);
    return FAIL_HERE(list, "\"%.*s\" follows an edge's two vertices; %s", QUOTED(list->token.span),
                     list->is_dimacs ? "weights are not read"
                                     : "in a table, head their columns source and target, and "
                                       "give every other column a heading of its own");
}

/* Reads two vertices, or some paths, up to a closing bracket or the end of the line. */
static fifteen_status read_edge(struct edge_list *list)
{
    struct graph_file *file = list->file;
    if (file->count == 0 && edge_token_begins_date(list->token))
        return FAIL_HERE(list, "%.10s is a date; if it is a path, put spaces round its dashes",
                         list->token.span.text);
    uint32_t a;
    uint32_t b;
    fifteen_status status = take_vertex(list, &a);
    if (status != FIFTEEN_OK || list->token.joined)
        return status == FIFTEEN_OK ? read_paths(list, a) : status;
    struct substring second = list->token.span;
    status = take_vertex(list, &b);
    if (status != FIFTEEN_OK)
        return status;
    list->token = edge_token_after_attributes(second);
    if (!at_break(list))
        return fail_third_value(list);
    if (file->count == 0 && !list->header_line && list->token.kind == EDGE_END &&
        !list->has_edge_lines && !has_headings(list))
        list->maybe_header_line = file->source.line;
    return graph_file_add_edge(file, a, b);
}

/* Reads the rest of a line of edges. In DIMACS, each line begins with a letter. */
static fifteen_status read_edges(struct edge_list *list)
{
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && list->token.kind != EDGE_END) {
        if (list->token.kind == EDGE_CLOSE)
            advance(list);
        else
            status = read_edge(list);
    }
    return status;
}

/* Reads the rest of DIMACS's "p edge VERTICES EDGES". */
static fifteen_status read_problem_line(struct edge_list *list)
{
    if (list->header_line || list->file->count > 0)
        return FAIL_HERE(list, "the \"p\" line must come once, before the edges");
    if (list->token.kind == EDGE_WORD)
        advance(list);
    struct edge_token vertices = list->token;
    struct edge_token edges = edge_token_after(vertices.span);
    if (vertices.kind != EDGE_NUMBER || edges.kind != EDGE_NUMBER ||
        edge_token_after(edges.span).kind != EDGE_END)
        return FAIL_HERE(list, "write the numbers of vertices and edges, as in \"p edge 4 5\"");
    if (vertices.value > MAX_CELLS)
        return graph_file_fail_too_many_vertices(list->file);
    list->header_line = list->file->source.line;
    list->vertices = vertices.value;
    list->edges = edges.value;
    list->is_dimacs = true;
    return FIFTEEN_OK;
}

/* The letter that the line begins with, if it has a meaning in DIMACS there; or 0. */
static int dimacs_letter(const struct edge_list *list)
{
    struct substring word = list->token.span;
    bool is_edge = word.text[0] == 'e' && edge_token_after(word).kind == EDGE_NUMBER;
    bool is_letter = is_edge || strchr(list->is_dimacs ? "acenp" : "p", word.text[0]);
    return word.length == 1 && is_letter ? word.text[0] : 0;
}

static fifteen_status read_list_line(struct edge_list *list)
{
    int letter = dimacs_letter(list);
    if (letter)
        advance(list);
    list->has_edge_lines |= letter == 'e';
    if (letter == 'p')
        return read_problem_line(list);
    if (letter == 'a')
        return graph_file_fail_directed(list->file);
    if (letter == 'e' && at_break(list))
        return check_vertex(list, &list->token);
    return letter == 'c' || letter == 'n' ? FIFTEEN_OK : read_edges(list);
}

/* Lines. */

/* Takes in the further lines of a quoted value. */
static fifteen_status complete_row(struct edge_list *list)
{
    struct source *source = &list->file->source;
    uint64_t first = source->line;
    fifteen_status status = FIFTEEN_OK;
    bool is_open = strchr(list->line.bytes, '"') &&
                   table_row_is_open((struct table_row){list->line.bytes, list->table.separator});
    while (is_open && status == FIFTEEN_OK) {
        if (source_peek(source) == SOURCE_END)
            return FAIL_ON_LINE(list->file, first, FIFTEEN_BAD_INPUT, "a quote is never closed");
        source_skip(source);
        size_t at = list->line.length;
        text_append_char(&list->line, ' ');
        status = edge_line_append(&list->line, &list->file->source);
        for (; at < list->line.length; at++)
            is_open ^= list->line.bytes[at] == '"';
    }
    return status;
}

static fifteen_status read_row(struct edge_list *list)
{
    edge_line_tidy_row(&list->line, list->table.separator);
    struct substring ends[2];
    fifteen_status status = complete_row(list);
    if (status == FIFTEEN_OK)
        status = edge_table_read_row(&list->table, list->file, list->line.bytes, ends);
    if (status != FIFTEEN_OK || !ends[0].text)
        return status;
    struct edge_token a = edge_token_of_value(ends[0]);
    struct edge_token b = edge_token_of_value(ends[1]);
    status = check_vertex(list, &a);
    if (status == FIFTEEN_OK)
        status = check_vertex(list, &b);
    return status == FIFTEEN_OK ? graph_file_add_edge(list->file, a.value, b.value) : status;
}

/* Whether the line is edges and nothing else, in a form that is no table's: 1-2, or (1, 2). */
static bool is_written_as_list(struct edge_token first)
{
    struct edge_token second = edge_token_after(first.span);
    return first.kind == EDGE_NUMBER && second.kind == EDGE_NUMBER &&
           (second.joined || edge_token_after(second.span).kind >= EDGE_CLOSE);
}

/* Whether the line, if it were a row of the table, would have numbers for both ends. */
static bool holds_edge(struct edge_list *list, struct edge_table table)
{
    struct substring ends[2];
    edge_table_read_row(&table, list->file, list->line.bytes, ends);
    return ends[0].text && ends[1].text && edge_token_of_value(ends[0]).kind == EDGE_NUMBER &&
           edge_token_of_value(ends[1]).kind == EDGE_NUMBER;
}

/* Finds whether the line is the first row under the headings that came before it. */
static fifteen_status begin_table(struct edge_list *list)
{
    struct edge_table table = list->table;
    if (!table.line || (table.headings == 2 && is_written_as_list(list->token)))
        return FIFTEEN_OK;
    bool is_surely_row = has_headings(list) && !dimacs_letter(list);
    edge_line_tidy_row(&list->line, table.separator);
    fifteen_status status = is_surely_row ? complete_row(list) : FIFTEEN_OK;
    if (status != FIFTEEN_OK)
        return status;
    list->token = edge_token_after_label(edge_token_first(list->line.bytes));
    list->is_table = edge_table_begin(&table, list->headings.bytes, list->line.bytes) &&
                     (is_surely_row || (table.width > 2 && holds_edge(list, table)));
    if (list->is_table)
        list->table = table;
    return FIFTEEN_OK;
}

/* Reads a line of words: headings, a title, or a comment of DIMACS. False if it is none of those.
 */
static bool read_words(struct edge_list *list)
{
    uint64_t line = list->file->source.line;
    bool is_title = edge_line_is_title(list->line.bytes);
    struct substring first = list->token.span;
    if (first.length == 1 && first.text[0] == 'c' && first.text[1] != ',') {
        if (!is_title && !list->maybe_comment_line)
            list->maybe_comment_line = line;
        return true;
    }
    struct edge_table headings = edge_table_from_headings(list->line.bytes, line);
    if (!is_title && headings.verdict != HEADINGS_NAMED)
        return false;
    list->table = headings;
    list->headings.length = 0;
    text_append(&list->headings, list->line.bytes, list->line.length + 1);
    return true;
}

/* A number beside an empty cell is not alone: it is an edge that lacks an end. */
static bool is_lone_number(const struct edge_list *list)
{
    const char *line = list->line.bytes;
    struct edge_token next = edge_token_after(list->token.span);
    bool has_label = edge_token_first(line).kind == EDGE_WORD;
    return list->token.kind == EDGE_NUMBER && next.kind == EDGE_END && !next.joined &&
           (has_label || (*line != '\t' && line + strcspn(line, ",;|") >= next.span.text));
}

/* Reads a line that comes before any edge. */
static fifteen_status read_opening_line(struct edge_list *list)
{
    fifteen_status status = begin_table(list);
    if (status != FIFTEEN_OK || list->is_table)
        return status == FIFTEEN_OK ? read_row(list) : status;
    struct edge_token first = list->token;
    if (is_lone_number(list) && !list->header_line && !has_headings(list)) {
        list->header_line = list->file->source.line;
        list->vertices = first.value;
        return first.value > MAX_CELLS ? graph_file_fail_too_many_vertices(list->file) : FIFTEEN_OK;
    }
    if (dimacs_letter(list))
        return read_list_line(list);
    if (read_words(list))
        return list->headings.failed ? FAIL_NO_MEMORY(list->file->context) : FIFTEEN_OK;
    if (list->table.verdict == HEADINGS_ONE_END)
        return FAIL_ON_LINE(list->file, list->table.line, FIFTEEN_BAD_INPUT,
                            "the headings name one vertex, but an edge needs two; call their "
                            "columns source and target");
    return read_edges(list);
}

/* A row may seem to be a comment only because its first value is one such as #1 or #ff0000. */
static fifteen_status check_comment(struct edge_list *list)
{
    const char *line = list->line.bytes;
    if (list->table.verdict < HEADINGS_IMPLIED || strncmp(line, "# ", 2) == 0 ||
        !holds_edge(list, list->table))
        return FIFTEEN_OK;
    return FAIL_HERE(list, "this may be a row or a comment; begin a comment with \"# \", and a "
                           "row with neither # nor %%");
}

static fifteen_status read_line(struct edge_list *list)
{
    list->line.length = 0;
    fifteen_status status = edge_line_append(&list->line, &list->file->source);
    if (status != FIFTEEN_OK || table_is_rule(list->line.bytes))
        return status;
    list->token = edge_token_first(list->line.bytes);
    if (list->token.kind == EDGE_END)
        return check_comment(list);
    if (list->is_table)
        return read_row(list);
    list->token = edge_token_after_label(list->token);
    return list->file->count > 0 || list->is_dimacs ? read_list_line(list)
                                                    : read_opening_line(list);
}

/* The whole file. */

/* Decides whether the first line is an edge, or the numbers of vertices and edges as programming
 * contests write them. */
static fifteen_status disambiguate_first_line(struct edge_list *list)
{
    struct graph_file *file = list->file;
    struct edge first = file->edges[0];
    uint32_t top = 0;
    for (size_t i = 1; i < file->count; i++) {
        top = file->edges[i].a > top ? file->edges[i].a : top;
        top = file->edges[i].b > top ? file->edges[i].b : top;
    }
    if (first.b != file->count - 1 || top + (list->zero_line > 0) > first.a)
        return FIFTEEN_OK;
    /* As an edge it would be a loop, or would leave a vertex out. */
    if (first.b != first.a && first.b <= first.a + 1)
        return FAIL_ON_LINE(file, list->maybe_header_line, FIFTEEN_BAD_INPUT,
                            "this may be an edge, or the numbers of vertices and edges; write "
                            "%u-%u for the edge, or %u alone for the vertices",
                            first.a, first.b, first.a);
    memmove(file->edges, file->edges + 1, --file->count * sizeof *file->edges);
    list->header_line = list->maybe_header_line;
    list->vertices = first.a;
    list->top = top;
    return FIFTEEN_OK;
}

/* Many DIMACS files give each edge twice, in the list or in the count. */
static fifteen_status check_edge_count(const struct edge_list *list)
{
    uint64_t count = list->file->count;
    uint64_t stated = list->edges;
    if (!list->is_dimacs || count == stated || count == 2 * stated || 2 * count == stated)
        return FIFTEEN_OK;
    return FAIL_ON_LINE(list->file, list->header_line, FIFTEEN_BAD_INPUT,
                        "the number of edges is given as %u, but the file has %zu", list->edges,
                        list->file->count);
}

static fifteen_status number_cells(const struct edge_list *list)
{
    struct graph_file *file = list->file;
    uint32_t base = list->zero_line ? 0 : 1;
    uint64_t needed = (uint64_t)list->top + 1 - base;
    if (list->header_line && needed > list->vertices)
        return FAIL_ON_LINE(file, list->top_line, FIFTEEN_BAD_INPUT,
                            "vertex %u is out of range: there is a vertex 0, so the last is %u",
                            list->top, list->vertices - (list->vertices > 0));
    if (needed > MAX_CELLS || list->vertices > MAX_CELLS) {
        file->source.line = list->top_line;
        return graph_file_fail_too_many_vertices(file);
    }
    file->cells = list->header_line ? list->vertices : (uint32_t)needed;
    for (size_t i = 0; i < file->count; i++)
        file->edges[i] = (struct edge){file->edges[i].a - base, file->edges[i].b - base};
    if (base == 0)
        context_note(file->context, "the graph counts from 0, so its vertex 0 is cell 1");
    return FIFTEEN_OK;
}

static fifteen_status finish(struct edge_list *list)
{
    struct graph_file *file = list->file;
    if (file->count == 0 && !list->header_line)
        return FAIL(file->context, FIFTEEN_BAD_INPUT,
                    "no edge was found: write two vertices' numbers on each line, or use DIMACS, "
                    "graph6 or DOT");
    if (list->maybe_comment_line && !list->is_dimacs && !list->has_edge_lines)
        return fail_word(list, list->maybe_comment_line, (struct substring){"c", 1});
    fifteen_status status = list->is_table ? edge_table_finish(&list->table, file) : FIFTEEN_OK;
    if (status == FIFTEEN_OK && list->maybe_header_line)
        status = disambiguate_first_line(list);
    if (status == FIFTEEN_OK)
        status = check_edge_count(list);
    return status == FIFTEEN_OK ? number_cells(list) : status;
}

fifteen_status edge_list_read(struct graph_file *file)
{
    struct edge_list list = {
        .file = file, .line.context = file->context, .headings.context = file->context};
    fifteen_status status = FIFTEEN_OK;
    for (; status == FIFTEEN_OK && source_peek(&file->source) != SOURCE_END;
         source_skip(&file->source))
        status = read_line(&list);
    memory_free(file->context, list.line.bytes);
    memory_free(file->context, list.headings.bytes);
    return status == FIFTEEN_OK ? finish(&list) : status;
}
