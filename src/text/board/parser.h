/* From text to boards whose tiles have been checked. Goals and records are the reader's business.
 */
#ifndef FIFTEEN_TEXT_BOARD_PARSER_H
#define FIFTEEN_TEXT_BOARD_PARSER_H

#include "text/board/shape.h"
#include "text/board/split.h"

/* What is known of the boards before they are read. */
struct expectation {
    struct stated_shape shape;
    bool identical_tiles; /* Any tiles will do, and not only 1, 2, 3, ... once each. */
};

struct parser {
    struct board_splitter splitter;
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
    return &parser->splitter.lines.scanner.source;
}

/* Reads text that holds one board and no record. */
fifteen_status parse_one_board(fifteen_context *context, const char *text,
                               struct expectation expected, fifteen_board **board);

/* A goal as the user gave it, which takes its final form only beside a board. */

/* All zero if none was given. */
struct given_goal {
    char *text;
    fifteen_board *board; /* NULL if the text is a name. */
    bool identical_tiles;
    bool shapeless; /* A flat list of no known puzzle, so `board` only shows its tiles. */
    fifteen_board
        *reparsed; /* The text as it was last read on another puzzle than that of `board`. */
};

/* The goal must be freed afterwards, even on failure. */
fifteen_status given_goal_parse(fifteen_context *context, const char *text,
                                struct stated_shape shape, struct given_goal *goal);
void given_goal_free(fifteen_context *context, struct given_goal *goal);

/* What the goal, and any puzzle that is stated, tell about the boards. */
struct expectation given_goal_expects(const struct given_goal *goal, struct stated_shape puzzle);

/* Makes the goal for this board. */
fifteen_status given_goal_create_for(struct given_goal *given, const fifteen_board *board,
                                     fifteen_board **goal);

#endif
