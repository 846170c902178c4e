/* Reads a command's input from files, standard input or its operands, and names the place that an
 * answer or an error belongs to. */
#ifndef FIFTEEN_CLI_INPUT_H
#define FIFTEEN_CLI_INPUT_H

#include "app.h"

#include <fifteen/context.h>

#include <stdbool.h>
#include <stddef.h>

struct stream {
    const char *name; /* For messages; NULL for text. */
    const char *text; /* The unread text; NULL for a file. */
    size_t text_length;
    const char *wanted; /* What a prompt on a terminal asks for; NULL for "a board". */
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

/* Opens a file, or standard input for "-". Returns 0, or an errno. */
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

/* How help describes INPUT. */
#define INPUT_HELP                                                                                 \
    "INPUT is a board such as '1 2 3/4 5 6/7 0 8', with 0 as the blank, or files of\n"             \
    "boards in almost any layout. Without it, or with -, standard input is read."

/* A board and its goal, or a bad entry, which has a status and an error instead. */
struct entry {
    fifteen_board *board;
    fifteen_board *goal;
    char *moves; /* These two come from a JSON record, if the app wants moves; or NULL. */
    char *notation;
    fifteen_status status;
    char *error;
    const char *file; /* NULL on the command line. */
    uint64_t line;    /* 0 if the file could not be read. */
};

/* A run of entries, in input order. They last only for the call that is given them. */
struct chunk {
    struct entry *entries;
    size_t count;
    bool alone;     /* The whole input is this one entry. */
    int name_width; /* The longest file name, if there are several files; or 0. */
};

typedef void (*chunk_function)(void *user, const struct chunk *chunk);

/* Reads the operands under --puzzle and --goal, until they end or the run is stopping. Chunks are
 * as large as memory comfortably allows, but are handed over early if more input is slow to come.
 */
void input_read(struct app *app, char *const *operands, size_t count, chunk_function handle,
                void *user);

/* Joins words with spaces, for the caller to free. */
char *join_words(const char *const *words, size_t count);

/* Reports a failure at the entry's place, as a record too under --json, and raises the exit code.
 */
void entry_fail(struct app *app, const struct entry *entry, fifteen_status status,
                const char *message);
/* Returns whether the entry holds a board, and reports it if not. */
bool entry_good(struct app *app, const struct entry *entry);

/* The first column of a batch's table: the entry's line, or for NULL the heading. */
void entry_print_place(const struct chunk *chunk, const struct entry *entry);

/* The counts of a batch's outcomes, for the line that ends its table. */

struct batch_counts {
    uint64_t total;
    uint64_t done;
    uint64_t unsolvable;
    uint64_t unfinished;
    uint64_t failed;
};

void batch_counts_add(struct batch_counts *counts, fifteen_status status);

/* "5 boards: 3 solved, 2 unsolvable", with no newline, where `done` is the word "solved". */
void batch_counts_print(const struct batch_counts *counts, const char *done);

#endif
