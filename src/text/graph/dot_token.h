/* The lexer of Graphviz's DOT language. */
#ifndef FIFTEEN_TEXT_GRAPH_DOT_TOKEN_H
#define FIFTEEN_TEXT_GRAPH_DOT_TOKEN_H

#include "text/source.h"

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

/* Reads the next token, past white space and comments. A string that is never closed gives DOT_END.
 * It looks ahead, so the source must not be a stream. */
void dot_token_read(struct source *source, struct dot_token *token);

bool dot_token_is_keyword(const struct dot_token *token, const char *keyword);

#endif
