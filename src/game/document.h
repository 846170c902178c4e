/* The text format that saved games and personal bests share: a line with the kind and version,
 * lines that each begin with a key, and a last line with a checksum of the rest.
 * docs/internals/saved-games.md describes it. */
#ifndef FIFTEEN_GAME_DOCUMENT_H
#define FIFTEEN_GAME_DOCUMENT_H

#include "base/text.h"

#include <math.h>

void document_begin(struct text *text, const char *kind);
fifteen_status document_finish(struct text *text, char **string);

/* Times are saved as whole milliseconds, up to a limit within which a double keeps them exactly. */
#define MAX_MILLISECONDS (UINT64_C(1) << 48)

static inline uint64_t document_milliseconds(double seconds)
{
    return (uint64_t)llround(fmin(seconds * 1000, (double)MAX_MILLISECONDS));
}

/* A document that is being read. Anything missing or malformed reads as zero or empty and sets
 * `damaged`, so that a loader need check only once. */
struct document {
    fifteen_context *context;
    const char *kind;
    const char *text;
    const char *next; /* What is left of the line being read. */
    bool damaged;
};

fifteen_status document_open(struct document *document, fifteen_context *context, const char *kind,
                             const char *text);

/* Moves past the key and its space, on the first line that begins with it. Returns false if none
 * does. */
bool document_find(struct document *document, const char *key);
/* The same, but a missing line counts as damage. */
void document_seek(struct document *document, const char *key);

/* Whether the line has more on it. */
bool document_has_more(const struct document *document);
/* Reads a number no larger than `most`, and the one character after it. */
uint64_t document_number(struct document *document, uint64_t most);
/* A copy of the rest of the line, or NULL if memory ran out. */
char *document_rest(const struct document *document);

/* Returns FIFTEEN_OK, or an error if the document is damaged. */
fifteen_status document_status(const struct document *document);

#endif
