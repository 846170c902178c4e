/* Reads undirected graphs in Graphviz's DOT language: a lexer, a table of the vertices' names, and
 * a parser. Attributes, ports and the grouping of subgraphs are skipped. */
#include "base/memory.h"
#include "base/text.h"
#include "text/graph/graph_file.h"
#include "text/source.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MAX_DOT_NAME = 250, DOT_NAME_SIZE = MAX_DOT_NAME + UTF8_SIZE };

/* Any other kind is the character itself. */
enum { DOT_END = SOURCE_END, DOT_NAME = -2, DOT_EDGE = -3, DOT_ARROW = -4 };

struct dot_token {
    int32_t kind;
    uint64_t line;
    bool quoted;   /* A quoted name is never a keyword. */
    bool too_long; /* Its text was cut short. */
    size_t length;
    char text[DOT_NAME_SIZE];
};

/* The vertices' names, each with an index in order of first mention. Initialize as `{.pool.context
 * = context}`. */
struct vertex_names {
    struct text pool; /* Each name with its NUL. */
    size_t *starts;   /* By index: where the name starts in the pool. */
    size_t capacity;
    uint32_t count;
    uint32_t *slots; /* A hash table of indices plus 1. */
    size_t slot_count;
};

static bool skip_if(struct source *source, int32_t character)
{
    bool found = source_peek_simplified(source) == character;
    if (found)
        source_skip(source);
    return found;
}

static void keep(struct source *source, struct dot_token *token)
{
    token->too_long = token->length >= MAX_DOT_NAME;
    if (!token->too_long)
        token->length += character_to_utf8(character_printable(source_peek(source)),
                                           token->text + token->length);
    source_skip(source);
}

static bool is_in_name(int32_t character)
{
    return character_is_digit(character) || character == '_' || character == '.' ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z') || character > '~';
}

static int32_t read_name(struct source *source, struct dot_token *token)
{
    while (is_in_name(source_peek_simplified(source)))
        keep(source, token);
    return DOT_NAME;
}

static int32_t read_string(struct source *source, struct dot_token *token)
{
    token->quoted = true;
    while (source_peek(source) != '"') {
        if (source_peek(source) == SOURCE_END)
            return DOT_END;
        if (source_peek(source) == '\\')
            keep(source, token);
        keep(source, token);
    }
    source_skip(source);
    return DOT_NAME;
}

static int32_t read_html(struct source *source, struct dot_token *token)
{
    token->quoted = true;
    for (size_t depth = 1; source_peek(source) != SOURCE_END; keep(source, token)) {
        depth += source_peek(source) == '<';
        depth -= source_peek(source) == '>';
        if (depth == 0 && skip_if(source, '>'))
            return DOT_NAME;
    }
    return DOT_END;
}

static int32_t read_after_dash(struct source *source, struct dot_token *token)
{
    if (skip_if(source, '-'))
        return DOT_EDGE;
    if (skip_if(source, '>'))
        return DOT_ARROW;
    token->text[token->length++] = '-';
    return '-';
}

static void skip_block_comment(struct source *source)
{
    while (source_peek(source) != SOURCE_END) {
        if (!skip_if(source, '*'))
            source_skip(source);
        else if (skip_if(source, '/'))
            return;
    }
}

/* Reads a token and returns its kind, which is ' ' for white space or a comment. */
static int32_t read_kind(struct source *source, struct dot_token *token)
{
    int32_t first = source_peek_simplified(source);
    token->length = 0;
    token->line = source->line;
    if (first == SOURCE_END || is_in_name(first))
        return first == SOURCE_END ? DOT_END : read_name(source, token);
    if (skip_if(source, '"'))
        return read_string(source, token);
    if (skip_if(source, '<'))
        return read_html(source, token);
    if (skip_if(source, '-'))
        return read_after_dash(source, token);
    keep(source, token);
    if (first == '#' || (first == '/' && skip_if(source, '/')))
        source_skip_line(source);
    else if (first == '/' && skip_if(source, '*'))
        skip_block_comment(source);
    else if (first != '\t' && first != '\n')
        return first;
    return ' ';
}

/* Reads the next token, past white space and comments. A string that is never closed gives DOT_END.
 */
static void dot_token_read(struct source *source, struct dot_token *token)
{
    token->quoted = token->too_long = false;
    do
        token->kind = read_kind(source, token);
    while (token->kind == ' ');
    token->text[token->length] = '\0';
}

static bool dot_token_is_keyword(const struct dot_token *token, const char *keyword)
{
    return token->kind == DOT_NAME && !token->quoted && strcasecmp(token->text, keyword) == 0;
}

enum { FIRST_SLOTS = 64, MAX_DIGITS = 18, NAMES_SHOWN = 8 };

static const char *name_at(const struct vertex_names *names, uint32_t index)
{
    return names->pool.bytes + names->starts[index];
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_of(const struct vertex_names *names, const char *name)
{
    size_t at = (size_t)XXH3_64bits(name, strlen(name));
    for (;; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (*slot == 0 || strcmp(name_at(names, *slot - 1), name) == 0)
            return slot;
    }
}

static bool grow_slots(struct vertex_names *names)
{
    size_t count = names->slots ? 2 * names->slot_count : FIRST_SLOTS;
    uint32_t *slots = memory_allocate(names->pool.context, count, sizeof *slots);
    if (!slots)
        return false;
    memory_free(names->pool.context, names->slots);
    names->slots = slots;
    names->slot_count = count;
    for (uint32_t index = 0; index < names->count; index++)
        *slot_of(names, name_at(names, index)) = index + 1;
    return true;
}

static bool add_name(struct vertex_names *names, const char *name)
{
    size_t *starts = memory_reserve(names->pool.context, names->starts, &names->capacity,
                                    names->count + 1, sizeof *starts);
    if (!starts)
        return false;
    names->starts = starts;
    starts[names->count++] = names->pool.length;
    text_append(&names->pool, name, strlen(name) + 1);
    return !names->pool.failed;
}

/* Stores the name's index, adding it if it is new. False if memory ran out. */
static bool names_find(struct vertex_names *names, const char *name, uint32_t *index)
{
    if (names->count >= names->slot_count / 2 && !grow_slots(names))
        return false;
    uint32_t *slot = slot_of(names, name);
    if (*slot == 0) {
        if (!add_name(names, name))
            return false;
        *slot = names->count;
    }
    *index = *slot - 1;
    return true;
}

static void names_free(struct vertex_names *names)
{
    memory_free(names->pool.context, names->pool.bytes);
    memory_free(names->pool.context, names->starts);
    memory_free(names->pool.context, names->slots);
}

struct numbered_vertex {
    uint64_t number;
    uint32_t index;
};

static int by_number(const void *first, const void *second)
{
    const struct numbered_vertex *a = first;
    const struct numbered_vertex *b = second;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Lists the vertices in the order of their cells. Returns whether their names are 1, 2, 3, ... */
static bool order_vertices(const struct vertex_names *names, struct numbered_vertex *order)
{
    bool numbered = true;
    for (uint32_t index = 0; index < names->count; index++) {
        const char *name = name_at(names, index);
        size_t digits = strspn(name, "0123456789");
        numbered &= digits > 0 && digits <= MAX_DIGITS && name[digits] == '\0';
        order[index] = (struct numbered_vertex){numbered ? strtoull(name, NULL, 10) : 0, index};
    }
    if (numbered)
        qsort(order, names->count, sizeof *order, by_number);
    for (uint32_t cell = 0; cell < names->count; cell++)
        numbered &= order[cell].number == cell + 1;
    return numbered;
}

static void note_order(const struct vertex_names *names, const struct numbered_vertex *order)
{
    struct text list = {.context = names->pool.context};
    for (uint32_t cell = 0; cell < names->count && cell < NAMES_SHOWN; cell++)
        text_printf(&list, "%s%.24s", cell > 0 ? ", " : "", name_at(names, order[cell].index));
    if (!list.failed)
        context_note(list.context, "the cells, in order, are the graph's vertices %.*s%s",
                     (int)list.length, list.bytes, names->count > NAMES_SHOWN ? ", ..." : "");
    memory_free(list.context, list.bytes);
}

/* Turns the indices in the file's edges into cells. If every name is a number, the cells are in
 * numerical order. A note gives the order, unless each cell is named by its own number. */
static fifteen_status names_number_cells(const struct vertex_names *names, struct graph_file *file)
{
    struct numbered_vertex *order = memory_allocate(file->context, names->count, sizeof *order);
    uint32_t *cell_of = memory_allocate(file->context, names->count, sizeof *cell_of);
    fifteen_status status = order && cell_of ? FIFTEEN_OK : FAIL_NO_MEMORY(file->context);
    if (status == FIFTEEN_OK) {
        if (!order_vertices(names, order))
            note_order(names, order);
        for (uint32_t cell = 0; cell < names->count; cell++)
            cell_of[order[cell].index] = cell;
        for (size_t i = 0; i < file->count; i++)
            file->edges[i] = (struct edge){cell_of[file->edges[i].a], cell_of[file->edges[i].b]};
        file->cells = names->count;
    }
    memory_free(file->context, order);
    memory_free(file->context, cell_of);
    return status;
}

struct dot_parser {
    struct graph_file *file;
    struct dot_token token; /* The next token. */
    struct vertex_names names;
    size_t depth; /* How many braces are open. */
};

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
        return FAIL_ON_LINE(dot->file, token->line, FIFTEEN_BAD_INPUT,
                            "the graph is cut short: a brace, bracket or quote is never closed");
    return FAIL_ON_LINE(dot->file, token->line, FIFTEEN_BAD_INPUT, "\"%.40s\" is not %s",
                        token->kind == DOT_EDGE ? "--" : token->text, expected);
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

/* Takes a name that has been read as a vertex, and skips any port after it. */
static fifteen_status take_vertex(struct dot_parser *dot, const struct dot_token *name,
                                  uint32_t *index)
{
    if (name->too_long)
        return FAIL_ON_LINE(dot->file, name->line, FIFTEEN_UNSUPPORTED,
                            "a vertex's name is past the limit of 250 bytes");
    if (!names_find(&dot->names, name->text, index))
        return FAIL_NO_MEMORY(dot->file->context);
    while (accept(dot, ':'))
        accept(dot, DOT_NAME);
    return dot->names.count > MAX_CELLS ? graph_file_fail_too_many_vertices(dot->file) : FIFTEEN_OK;
}

static fifteen_status read_edge_to(struct dot_parser *dot, uint32_t from, uint32_t *to)
{
    struct dot_token name = dot->token;
    if (dot_token_is_keyword(&name, "subgraph") || !accept(dot, DOT_NAME))
        return fail_unexpected(dot, "a vertex");
    fifteen_status status = take_vertex(dot, &name, to);
    return status == FIFTEEN_OK ? graph_file_add_edge(dot->file, from, *to) : status;
}

/* Reads the rest of "a -- {b c}". */
static fifteen_status read_vertex_set(struct dot_parser *dot, uint32_t from)
{
    fifteen_status status = FIFTEEN_OK;
    for (uint32_t to; status == FIFTEEN_OK && !accept(dot, '}');)
        if (!accept(dot, ',') && !accept(dot, ';'))
            status = read_edge_to(dot, from, &to);
    return status;
}

/* Reads a statement that begins with a name: a setting, a vertex or a chain of edges. */
static fifteen_status read_chain(struct dot_parser *dot)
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
            return read_vertex_set(dot, vertex);
        status = read_edge_to(dot, vertex, &vertex);
    }
    return status;
}

static fifteen_status read_statement(struct dot_parser *dot)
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
    struct dot_parser dot = {.file = file, .names.pool.context = file->context};
    bool directed;
    read_header(&dot, &directed);
    if (directed)
        return graph_file_fail_directed(file);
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
