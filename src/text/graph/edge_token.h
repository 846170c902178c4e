/* The lexer of edge lists. It works on one line, which is held as a string. */
#ifndef FIFTEEN_TEXT_GRAPH_EDGE_TOKEN_H
#define FIFTEEN_TEXT_GRAPH_EDGE_TOKEN_H

#include "text/source.h"
#include "text/table.h"

/* Appends the source's next line, in ASCII where it can be, and leaves its newline unread. */
fifteen_status edge_line_append(struct text *line, struct source *source);

/* Whether the line is a title, and so holds no edge, not even a faulty one. */
bool edge_line_is_title(const char *line);

/* Cuts a comment off a table's row, and makes its tabs spaces if spaces divide the columns. */
void edge_line_tidy_row(struct text *line, char separator);

enum edge_token_kind {
    EDGE_NUMBER, /* Whole and not negative. */
    EDGE_WORD,
    EDGE_ARROW,
    EDGE_CLOSE, /* A closing bracket. */
    EDGE_END,   /* The end of the line, or a comment. */
};

struct edge_token {
    enum edge_token_kind kind;
    uint32_t value; /* UINT32_MAX if it is larger. */
    bool joined;    /* A dash comes before it. */
    struct substring span;
};

/* Separators, quotes and opening brackets are skipped. */
struct edge_token edge_token_first(const char *line);
struct edge_token edge_token_after(struct substring last);

/* Also skips the dictionary that NetworkX writes after an edge, as in "1 2 {'weight': 3}". */
struct edge_token edge_token_after_attributes(struct substring vertex);

/* Skips a label that says what the numbers after it would mean without it: "edges =" before edges,
 * or "Vertices:" before a lone count. Gives `first` if the line has no such label. */
struct edge_token edge_token_after_label(struct edge_token first);

/* A table's value as a number or a word, without any spaces or single quotes round it. */
struct edge_token edge_token_of_value(struct substring value);

/* Whether the token begins a date such as 2024-01-02, which is what a spreadsheet makes of 1-2. */
bool edge_token_begins_date(struct edge_token token);

#endif
