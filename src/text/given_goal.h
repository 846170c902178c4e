/* A goal as the user gave it, which takes its final form only beside a board. */
#ifndef FIFTEEN_TEXT_GIVEN_GOAL_H
#define FIFTEEN_TEXT_GIVEN_GOAL_H

#include "text/parser.h"

/* All zero if none was given. */
struct given_goal {
    char *text;
    fifteen_board *board; /* NULL if the text is a name. */
    bool colours;
    bool shapeless;      /* A flat list of no known puzzle, so `board` only shows its tiles. */
    fifteen_board *laid; /* The text as it was last read on another puzzle than that of `board`. */
};

/* The goal must be freed afterwards, even on failure. */
fifteen_status given_goal_parse(fifteen_context *context, const char *text,
                                struct stated_shape shape, struct given_goal *goal);
void given_goal_free(fifteen_context *context, struct given_goal *goal);

/* What the goal, and any puzzle that is stated, tell about the boards. */
struct expectation given_goal_expects(const struct given_goal *goal, struct stated_shape puzzle);

/* Makes the goal for this board. */
fifteen_status given_goal_lay(struct given_goal *given, const fifteen_board *board,
                              fifteen_board **goal);

#endif
