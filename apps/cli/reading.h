/* Tells the user how the input was read: what was inferred, and which goal was used. */
#ifndef FIFTEEN_CLI_READING_H
#define FIFTEEN_CLI_READING_H

#include "input.h"

enum { MOST_NOTES = 8 };

/* The notes on how the input was read, kept so that each is printed once. Start as
 * `{.app = app}`. */
struct reading_notes {
    const struct app *app;
    char *notes[MOST_NOTES];
    size_t count;
    char *board; /* If the input is one board whose text is to have its note, that board. */
};

/* Takes a chunk before it is answered. Each new note goes to standard error, unless the input is
 * one board and the app `tells_reading`. */
void notes_take(struct reading_notes *notes, const struct chunk *chunk);
/* Prints the note of such a board, and frees the rest. */
void notes_finish(struct reading_notes *notes);

/* Prints `lead` and a goal, as "blank last" or as a board, with no newline. */
void print_goal(const struct app *app, const char *lead, const fifteen_board *goal);

/* The goals of a batch. All zero at first. */
struct batch_goals {
    fifteen_board *first;
    bool differ; /* Another is neither the same board nor has the same name. */
};

void batch_goals_take(const struct app *app, struct batch_goals *goals, const struct chunk *chunk);
/* Prints a line that names them, if there are any, and frees them. */
void batch_goals_finish(const struct app *app, struct batch_goals *goals);

#endif
