/* Runs the stages that turn text into boards, and reads goals. The stages are, in order: line.h,
 * disambiguate.h, split.h, shape.h and validate.h. */
#ifndef FIFTEEN_TEXT_BOARD_PARSER_H
#define FIFTEEN_TEXT_BOARD_PARSER_H

#include "text/board/shape.h"
#include "text/board/split.h"

/* What is known of the boards before they are read. */
struct expectation {
    struct stated_shape shape;
    bool identical_tiles; /* Tiles may repeat, and need not be 1, 2, 3, ... */
};

struct parser {
    struct board_splitter splitter;
    struct shaper shaper;
    uint64_t line; /* The line of the latest entry, or of its error. */
    /* If the latest board ended because it had its stated number of rows: its last line, and that
     * shape. */
    uint64_t full_line;
    struct stated_shape full_shape;
};

void parser_init(struct parser *parser, fifteen_context *context, struct source source,
                 struct expectation expected);
void parser_free(struct parser *parser);

/* Reads the next board. Success with no board means that a JSON record is next, which the caller
 * must read from the source. */
fifteen_status parser_next(struct parser *parser, fifteen_board **board);

static inline struct source *parser_source(struct parser *parser)
{
    return &parser->splitter.lines.scanner.source;
}

/* Reads text that holds one board and no record. */
fifteen_status parse_one_board(fifteen_context *context, const char *text,
                               struct expectation expected, fifteen_board **board);

/* A goal as the user gave it. Its final form depends on the board that it is for. All zero if none
 * was given. */
struct given_goal {
    char *text;
    fifteen_board *board; /* NULL if the text is a name. */
    bool identical_tiles;
    bool shapeless; /* It is a flat list with no known shape, so `board` only holds its tiles. */
    fifteen_board
        *reparsed; /* The text as last read for a puzzle other than that of `board`, or NULL. */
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
