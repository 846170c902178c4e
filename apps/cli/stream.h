/* Where input comes from: files, standard input, or the operands themselves. */
#ifndef FIFTEEN_CLI_STREAM_H
#define FIFTEEN_CLI_STREAM_H

#include <stdbool.h>
#include <stddef.h>

struct stream {
    const char *name; /* For messages; NULL for text. */
    const char *text; /* What is left of it; NULL for a file. */
    size_t text_length;
    const char *wanted; /* What to ask a person for, if not a board. */
    int descriptor;
    int error; /* The errno of a failed read. */
    /* Called when a pipe or terminal has kept us waiting, before waiting on. */
    void (*on_idle)(void *user);
    void *user;
    int waits; /* Short waits since the last call of on_idle. */
};

/* Whether a word ends as a file's name does, and so is no board even if there is no such file. */
bool has_extension(const char *word);
/* Whether the operands name files, rather than spell a board. */
bool operands_name_files(char *const *operands, size_t count);

/* "-" is standard input. Returns 0, or an errno. */
int stream_open(struct stream *stream, const char *path);
void stream_close(struct stream *stream);

/* A fifteen_read_function for a stream. It fails once the run is stopping. */
ptrdiff_t stream_read(void *user, char *buffer, size_t capacity);

/* What messages call the file. */
const char *stream_name(const char *path);

/* What a file that is loaded whole may hold. */
struct contents {
    const char *name; /* A plural noun for messages, such as "moves". */
    size_t most_mebibytes;
};

extern const struct contents contents_edges, contents_moves, contents_permutations;

/* A whole file, for the caller to free; dies if it cannot be read, or is too long. */
char *stream_load(const char *path, struct contents contents, size_t *length);

#endif
