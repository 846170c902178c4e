/* The one way in for text: files and standard input, whatever their encoding, as UTF-8. */
#ifndef FIFTEEN_CLI_STREAM_H
#define FIFTEEN_CLI_STREAM_H

#include <stdbool.h>
#include <stddef.h>

/* An open file or, if `text` is set, some text in memory, which is neither opened nor closed. */
struct stream {
    const char *name; /* For messages; NULL for text. */
    const char *text; /* The unread text; NULL for a file. */
    size_t text_length;
    const char *wanted; /* What a prompt on a terminal asks for; NULL for "a board". */
    int descriptor;
    struct decoder *decoder;
    int error; /* The errno of a failed read. */
    /* Called when a pipe or terminal has kept us waiting, before waiting on. May be NULL. */
    void (*on_idle)(void *user);
    void *user;
    int waits; /* Short waits since the last call of on_idle. */
};

/* Whether a word ends as a file's name does, and so is no board even if there is no such file. */
bool has_extension(const char *word);
/* Whether a word can only stand for a stream: it is "-" or "@FILE", or has an extension. */
bool names_stream(const char *word);

/* Opens "FILE" or "@FILE", or standard input for "-". Returns 0, or an errno. */
int stream_open(struct stream *stream, const char *path);
void stream_close(struct stream *stream);

/* A fifteen_read_function for a stream. A file's byte order mark names its encoding, which is
 * otherwise UTF-8, and bytes that are not valid in it become U+FFFD. It fails once the run is
 * stopping. */
ptrdiff_t stream_read(void *user, char *buffer, size_t capacity);

/* What messages call the file. */
const char *stream_name(const char *path);

/* What a file that is loaded whole may hold. */
struct contents {
    const char *name; /* A plural noun for messages, such as "moves". */
    size_t most_mebibytes;
};

extern const struct contents contents_edges, contents_goal, contents_moves, contents_permutations;

/* A whole file, for the caller to free; dies if it cannot be read, is too long or is not text. */
char *stream_load(const char *path, struct contents contents, size_t *length);

/* Joins words with spaces, for the caller to free. */
char *join_words(const char *const *words, size_t count);

/* The stream that a lone word names, standard input if there are no words, or else the words
 * joined. The caller frees it. */
char *words_load(const char *const *words, size_t count, struct contents contents, size_t *length);

#endif
