/* Reading boards as people type and save them. docs/input.md has the rules. */
#ifndef FIFTEEN_READER_H
#define FIFTEEN_READER_H

#include <fifteen/board.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_reader fifteen_reader;

typedef struct fifteen_reader_options {
    size_t struct_size;
    /* The puzzle, for boards that do not show their shape. The reader keeps it alive. */
    const fifteen_puzzle *puzzle;
    /* A goal's name, or a board. NULL takes the goal that the input gives, or else "last". */
    const char *goal;
    /* Keep each record's moves for fifteen_reader_moves(), instead of skipping them, and accept
     * moves that follow a board in plain text. */
    bool keep_moves;
    /* The heading of a table's column, or a record's key, that holds the board; or NULL. */
    const char *column;
    /* Boards come in twos: a start, then its goal. `goal` must then be NULL. */
    bool pairs;
    /* The only tiles of each goal that matter, as for fifteen_goal_restrict(); or NULL. */
    const char *only;
} fifteen_reader_options;

/* Stores up to `capacity` bytes and returns how many: 0 at the end, or a negative number to fail
 * with FIFTEEN_IO_ERROR. It may use the context, say to solve the boards read so far before it
 * waits, but not the reader. */
typedef ptrdiff_t (*fifteen_read_function)(void *user, char *buffer, size_t capacity);

/* Reads a stream of any length, holding one board at a time. It keeps `read` and `user`. */
fifteen_status fifteen_reader_create(fifteen_context *context,
                                     const fifteen_reader_options *options,
                                     fifteen_read_function read, void *user,
                                     fifteen_reader **reader);
/* The same for a text, which must last as long as the reader. */
fifteen_status fifteen_reader_from_text(fifteen_context *context, const char *text,
                                        const fifteen_reader_options *options,
                                        fifteen_reader **reader);
void fifteen_reader_free(fifteen_reader *reader);

/* Gives the next board and its goal, or FIFTEEN_END. After FIFTEEN_BAD_INPUT or FIFTEEN_UNSUPPORTED
 * the reader has skipped the bad entry and can go on. Input with no board at all is one bad
 * entry, and one of more than 64 MiB or 2,000,000 lines is the last. */
fifteen_status fifteen_reader_next(fifteen_reader *reader, fifteen_board **board,
                                   fifteen_board **goal);
/* The line, from 1, on which the latest board began or the latest error lies. */
uint64_t fifteen_reader_line(const fifteen_reader *reader);
/* The text of the moves that the latest board's record carried, and the name of their notation.
 * Each is NULL if there was none, and is valid until the next call to fifteen_reader_next(). */
const char *fifteen_reader_moves(const fifteen_reader *reader, const char **notation);

/* The latest entry's "id" field or column, or else its label; NULL if it has none. Stores whether
 * it was an integer in JSON. Valid until the next call to fifteen_reader_next(). */
const char *fifteen_reader_id(const fifteen_reader *reader, bool *is_integer);
/* What was inferred in reading the latest board, such as "the highest number is the blank", for its
 * author to check; NULL if nothing was. Valid until the next call to fifteen_reader_next(). */
const char *fifteen_reader_note(const fifteen_reader *reader);

/* Reads text that holds exactly one board. `goal` may be NULL if it is not wanted. */
fifteen_status fifteen_board_parse(fifteen_context *context, const char *text,
                                   const fifteen_reader_options *options, fifteen_board **board,
                                   fifteen_board **goal);

/* Reads a goal for a puzzle when there is no board: a name, or a board. A name is laid out with
 * that many blanks. If a board's wildcards are just enough for that many, they are blanks. */
fifteen_status fifteen_goal_parse(const fifteen_puzzle *puzzle, const char *text, size_t blanks,
                                  fifteen_board **goal);

FIFTEEN_END_API

#endif
