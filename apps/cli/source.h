/* Where input comes from: files, standard input, or the operands themselves. */
#ifndef FIFTEEN_CLI_SOURCE_H
#define FIFTEEN_CLI_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

struct source {
    const char *name; /* For messages; NULL for text. */
    const char *text; /* What is left of it; NULL for a file. */
    size_t text_length;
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
int source_open(struct source *source, const char *path);
void source_close(struct source *source);

/* A fifteen_read_function for a source. It fails once the run is stopping. */
ptrdiff_t source_read(void *user, char *buffer, size_t capacity);

#endif
