/* From text to boards whose tiles have been checked. Goals and records are the reader's business.
 */
#ifndef FIFTEEN_TEXT_PARSER_H
#define FIFTEEN_TEXT_PARSER_H

#include "text/gather.h"
#include "text/shape.h"

/* What is known of the boards before they are read. */
struct expectation {
    struct stated_shape shape;
    bool colours; /* Any tiles will do, and not only 1, 2, 3, ... once each. */
};

struct parser {
    struct gatherer gatherer;
    struct shaper shaper;
    uint64_t line; /* Of the latest entry, or of its error. */
    /* Where a board ended because it had its stated number of rows, if the latest did. */
    uint64_t full_line;
    struct stated_shape full_shape;
};

void parser_init(struct parser *parser, fifteen_context *context, struct source source,
                 struct expectation expected);
void parser_free(struct parser *parser);

/* Success with no board means that a record is next, and the caller must read it from the source.
 */
fifteen_status parser_next(struct parser *parser, fifteen_board **board);

static inline struct source *parser_source(struct parser *parser)
{
    return &parser->gatherer.lines.scanner.source;
}

/* Reads text that holds one board and no record. */
fifteen_status parse_one_board(fifteen_context *context, const char *text,
                               struct expectation expected, fifteen_board **board);

#endif
