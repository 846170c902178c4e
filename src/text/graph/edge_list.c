/* Reads edge lists and DIMACS files: two vertices on each line, or paths such as 1-2-3. */
#include "text/graph/graph_file.h"
#include "text/source.h"
#include "text/token.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

static bool is_one_of(int32_t character, const char *set)
{
    return character > 0 && character <= '~' && strchr(set, character);
}

static bool is_separator(int32_t character)
{
    return is_one_of(character, " \t,;|\"'([");
}

static bool ends_field(int32_t character)
{
    return !character_is_digit(character) && (character == SOURCE_END || is_separator(character) ||
                                              is_one_of(character, "\n)]-<>#{"));
}

/* Besides the usual comments, a brace begins the attributes that NetworkX writes after an edge, and
 * a backquote begins a Markdown fence. */
static bool begins_comment(const struct source *source, int32_t character)
{
    if (character == '#')
        return !token_is_failed_cell(*source);
    if (character != '/')
        return character == '%' || character == '{' || character == '`';
    struct source ahead = *source;
    struct text_cell cell;
    return token_read(&ahead, &cell) == TOKEN_LAYER;
}

static void read_text(struct source *source, struct edge_field *field, size_t bytes)
{
    bool fits = true;
    do {
        fits = bytes + UTF8_SIZE < FIELD_TEXT_SIZE;
        if (fits)
            bytes += character_to_utf8(character_printable(source_peek_simplified(source)),
                                       field->text + bytes);
        source_skip(source);
    } while (!ends_field(source_peek_simplified(source)));
    field->text[bytes] = '\0';
    field->kind =
        fits && token_whole_number(field->text, &field->value) ? FIELD_NUMBER : FIELD_WORD;
    if (field->kind == FIELD_NUMBER && field->text[strspn(field->text, "0123456789")] == '\0') {
        unsigned long long exact = strtoull(field->text, NULL, 10);
        field->value = exact < UINT32_MAX ? (uint32_t)exact : UINT32_MAX;
    }
}

/* Skips a run of dashes. Returns whether it is a minus sign: a single dash between a space and a
 * digit. */
static bool skip_dashes(struct source *source, bool after_space)
{
    size_t dashes = 0;
    for (; source_peek_simplified(source) == '-'; source_skip(source))
        dashes++;
    return dashes == 1 && after_space && character_is_digit(source_peek(source));
}

/* Reads the next field, past separators, quotes and comments. A break is left for the caller to
 * skip, so that the source's line is always that of the field. */
static void field_read(struct source *source, struct edge_field *field)
{
    *field = (struct edge_field){0};
    for (bool spaced = source->column == 1;; spaced = true) {
        int32_t next = source_peek_simplified(source);
        if (is_separator(next)) {
            source_skip(source);
        } else if (begins_comment(source, next)) {
            source_skip_line(source);
        } else if (next == '-' && !skip_dashes(source, spaced)) {
            field->joined = true;
        } else if (next == '<' || next == '>' || (next >= 0x2190 && next <= 0x21ff)) {
            field->kind = FIELD_ARROW;
            return;
        } else if (next == SOURCE_END || next == '\n' || next == ')' || next == ']') {
            field->kind = next == SOURCE_END ? FIELD_END : FIELD_BREAK;
            return;
        } else {
            field->text[0] = '-';
            read_text(source, field, next == '-');
            return;
        }
    }
}

struct edge_list {
    struct graph_file *file;
    struct edge_field field; /* The next field. */
    /* The header, if there is one: its line, and the counts that it gives. */
    uint64_t header_line;
    uint32_t vertices;
    uint32_t edges; /* For DIMACS only. */
    bool is_dimacs;
    bool has_columns; /* Column headings say that the edge comes first, so other columns are
                         skipped. */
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
    field_read(&list->file->source, &list->field);
}

static bool at_break(const struct edge_list *list)
{
    return list->field.kind == FIELD_BREAK || list->field.kind == FIELD_END;
}

static fifteen_status skip_line(struct edge_list *list)
{
    source_skip_line(&list->file->source);
    advance(list);
    return FIFTEEN_OK;
}

static fifteen_status take_vertex(struct edge_list *list, uint32_t *vertex)
{
    const struct edge_field *field = &list->field;
    *vertex = field->value;
    if (field->kind == FIELD_ARROW)
        return graph_file_fail_directed(list->file);
    if (at_break(list))
        return FAIL_HERE(list, "an edge needs two vertices");
    if (field->kind == FIELD_WORD)
        return FAIL_HERE(
            list, "\"%s\" is not a vertex's number; names need DOT, and a comment begins with #",
            field->text);
    if (list->header_line && (*vertex > list->vertices || (list->is_dimacs && *vertex == 0)))
        return FAIL_HERE(
            list, "vertex %s is out of range: line %" PRIu64 " says that the vertices are 1 to %u",
            field->text, list->header_line, list->vertices);
    if (*vertex > MAX_CELLS && list->file->count > 0)
        return graph_file_fail_too_many_vertices(list->file);
    if (*vertex == 0 && !list->zero_line)
        list->zero_line = list->file->source.line;
    if (*vertex > list->top) {
        list->top = *vertex;
        list->top_line = list->file->source.line;
    }
    advance(list);
    return FIFTEEN_OK;
}

static fifteen_status read_paths(struct edge_list *list, uint32_t from)
{
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && (list->field.joined || !at_break(list))) {
        bool joined = list->field.joined;
        uint32_t vertex;
        status = take_vertex(list, &vertex);
        if (status == FIFTEEN_OK && joined)
            status = graph_file_add_edge(list->file, from, vertex);
        else if (status == FIFTEEN_OK && !list->field.joined)
            status = FAIL_HERE(list, "no dash joins %u to another vertex", vertex);
        from = vertex;
    }
    return status;
}

static fifteen_status read_edge(struct edge_list *list)
{
    struct graph_file *file = list->file;
    bool is_first = file->count == 0 && !list->header_line && !list->has_columns;
    uint32_t a;
    uint32_t b;
    fifteen_status status = take_vertex(list, &a);
    if (status != FIFTEEN_OK || list->field.joined)
        return status == FIFTEEN_OK ? read_paths(list, a) : status;
    if (is_first && at_break(list)) {
        *list = (struct edge_list){file, list->field, file->source.line, .vertices = a};
        return a > MAX_CELLS ? graph_file_fail_too_many_vertices(file) : FIFTEEN_OK;
    }
    status = take_vertex(list, &b);
    if (status == FIFTEEN_OK && list->has_columns && list->field.kind != FIELD_ARROW)
        skip_line(list);
    if (status == FIFTEEN_OK && !at_break(list))
        return FAIL_HERE(list,
                         "\"%s\" follows an edge's two vertices; weights are not read, and "
                         "a comment begins with #",
                         list->field.text);
    if (is_first && source_peek(&file->source) == '\n')
        list->maybe_header_line = file->source.line;
    return status == FIFTEEN_OK ? graph_file_add_edge(file, a, b) : status;
}

/* Reads the rest of DIMACS's "p edge VERTICES EDGES". */
static fifteen_status read_problem_line(struct edge_list *list)
{
    if (list->header_line || list->file->count > 0)
        return FAIL_HERE(list, "the \"p\" line must come once, before the edges");
    if (list->field.kind == FIELD_WORD)
        advance(list);
    struct edge_field vertices = list->field;
    advance(list);
    if (vertices.kind != FIELD_NUMBER || list->field.kind != FIELD_NUMBER)
        return FAIL_HERE(list, "write the numbers of vertices and edges, as in \"p edge 4 5\"");
    if (vertices.value > MAX_CELLS)
        return graph_file_fail_too_many_vertices(list->file);
    list->header_line = list->file->source.line;
    list->vertices = vertices.value;
    list->edges = list->field.value;
    list->is_dimacs = true;
    return skip_line(list);
}

/* Reads the rest of a line that began with a word, and returns whether it is a title. A line with
 * as many numbers as words may be a faulty edge instead. */
static bool is_title(struct edge_list *list)
{
    ptrdiff_t surplus = 1;
    for (; !at_break(list) && list->field.kind != FIELD_ARROW; advance(list))
        surplus += list->field.kind == FIELD_WORD ? 1 : list->field.joined ? 0 : -1;
    return surplus > 0;
}

static fifteen_status read_words(struct edge_list *list)
{
    struct edge_field word = list->field;
    int letter = word.text[1] == '\0' ? word.text[0] : '\0';
    advance(list);
    if (letter == 'p')
        return read_problem_line(list);
    if (letter == 'e' && (list->is_dimacs || list->field.kind == FIELD_NUMBER))
        return read_edge(list);
    if (list->is_dimacs && letter == 'a')
        return graph_file_fail_directed(list->file);
    if (list->is_dimacs && (letter == 'c' || letter == 'n'))
        return skip_line(list);
    if (list->file->count == 0 && (letter == 'c' || is_title(list))) {
        list->has_columns =
            strcasecmp(word.text, "source") == 0 || strcasecmp(word.text, "from") == 0;
        return skip_line(list);
    }
    list->field = word;
    return take_vertex(list, &word.value);
}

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

fifteen_status edge_list_read(struct graph_file *file)
{
    struct edge_list list = {.file = file};
    fifteen_status status = FIFTEEN_OK;
    for (; status == FIFTEEN_OK && source_peek(&file->source) != SOURCE_END;
         source_skip(&file->source)) {
        advance(&list);
        if (list.field.kind == FIELD_WORD)
            status = read_words(&list);
        else if (!at_break(&list))
            status = read_edge(&list);
    }
    if (status == FIFTEEN_OK && file->count == 0 && !list.header_line)
        return FAIL(file->context, FIFTEEN_BAD_INPUT,
                    "no edge was found: write two vertices' numbers on each line, or use DIMACS, "
                    "graph6 or DOT");
    if (status == FIFTEEN_OK && list.maybe_header_line)
        status = disambiguate_first_line(&list);
    if (status == FIFTEEN_OK)
        status = check_edge_count(&list);
    return status == FIFTEEN_OK ? number_cells(&list) : status;
}
