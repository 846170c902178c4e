/* Feeding text to the reader, and writing down what comes out. */
#ifndef FIFTEEN_TESTS_READING_H
#define FIFTEEN_TESTS_READING_H

#include "support/support.h"

/* Bytes that are handed over at most `piece` at a time. */
struct feed {
    const char *bytes;
    size_t left;
    size_t piece;
    bool ran_dry; /* The reader asked for more than there is. */
};

ptrdiff_t feed_read(void *user, char *buffer, size_t capacity);

/* Every entry, a line each: a board, or "!", its line, a space and the error. A goal other than
 * the default follows its board after " > ". Free the text with fifteen_text_free(). */
char *transcript(fifteen_context *context, struct feed feed, const fifteen_reader_options *options);

struct reading {
    const char *text;
    const char *expected; /* A transcript, in which * stands for anything. */
    const char *puzzle;
    const char *goal;
};

/* Whether `length` bytes of the text give the transcript, whole and a byte at a time. */
bool reads_as(fifteen_context *context, struct reading reading, size_t length);
void assert_readings(fifteen_context *context, const struct reading *readings, size_t count);

#endif
