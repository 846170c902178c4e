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
 * "last" follows its board after " > ". Free the text with fifteen_text_free(). */
char *transcript(fifteen_context *context, struct feed feed, const fifteen_reader_options *options);

#endif
