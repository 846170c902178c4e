/* The two streams: results on standard output; notes, errors and progress on standard error. */
#ifndef FIFTEEN_CLI_OUTPUT_H
#define FIFTEEN_CLI_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A run exits with the highest code that any of its inputs called for. */
enum exit_code {
    EXIT_DONE = 0,
    EXIT_NO = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_LIMIT = 3,
    EXIT_SYSTEM = 4,
    EXIT_INTERRUPTED = 130,
};

enum text_style { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_GOOD, STYLE_DOUBT, STYLE_BAD };

void output_start(void);
/* Decides on colour and the progress line from these descriptors, or -1 for none. Under mpirun,
 * they are where the two streams finally go. */
void output_judge_by(int results, int errors);
/* Flushes, and returns `code`, or EXIT_SYSTEM if a write failed other than on a closed pipe. */
enum exit_code output_finish(enum exit_code code);
void output_flush(void);
/* Counts it as a failed write if standard output is a pipe that nobody reads any more. */
void output_check_reader(void);
/* Whether a write has failed, so that more work would be wasted. Safe on any thread. */
bool output_failed(void);

void print(const char *format, ...) PRINTF_LIKE(1, 2);
void print_bytes(const char *bytes, size_t length);

/* print_bytes() as a fifteen_write_function. */
void print_piece(void *unused, const char *bytes, size_t length);
/* Prints text wrapped at 80 columns. Lines break at spaces or, within a long run of moves, before a
 * letter. */
void print_wrapped(const char *text, int indent);
/* Prints in colour on a terminal, unless NO_COLOR is set and not empty. */
void print_styled(enum text_style style, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints text that came from outside the program, such as a file's name, as
 * fifteen_printable_copy() shows it. Spaces pad it to `width` characters. NULL is empty. */
void print_user_text(enum text_style style, const char *text, int width);
/* The same within a line of Markdown, whose punctuation and HTML are escaped. */
void print_user_markdown(enum text_style style, const char *text);

/* Writes "fifteen: ", the message and a newline to standard error, after all results so far.
 * The message may quote any text, as it is shown by fifteen_printable_copy(). */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void die(enum exit_code code, const char *format, ...) PRINTF_LIKE(2, 3);
/* Names what die() must call first, such as to restore the terminal; or NULL. */
void output_before_dying(void (*tidy)(void));
/* Returns what an allocation gave, or dies if that is NULL. */
void *allocated(void *block);

/* Shows a line that the next output replaces. Does nothing unless standard error is a terminal. */
void show_status(const char *line);

#endif
