/* Writes to standard output and standard error, and remembers a failed write. */
#include "output.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { LINE_WIDTH = 80 };

static bool use_colour;
static bool use_status;
static int status_terminal;
static bool status_showing;
static atomic_int write_error;
static void (*before_dying)(void);

static bool is_capable_terminal(int descriptor)
{
    const char *term = getenv("TERM");
    return isatty(descriptor) && !(term && strcmp(term, "dumb") == 0);
}

void output_judge_by(int results, int errors)
{
    use_colour = is_capable_terminal(results) && !getenv("NO_COLOR");
    use_status = is_capable_terminal(errors);
    status_terminal = errors;
}

void output_start(void)
{
    static char buffer[1 << 16];
    if (!isatty(STDOUT_FILENO))
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    setvbuf(stderr, NULL, _IOLBF, 0);
    output_judge_by(STDOUT_FILENO, STDERR_FILENO);
    /* A closed pipe or a full quota should make the write fail, not kill the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void clear_status(void)
{
    if (status_showing) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    status_showing = false;
}

void show_status(const char *line)
{
    if (!use_status)
        return;
    /* A line that wrapped could not be erased. */
    struct winsize size = {0};
    ioctl(status_terminal, TIOCGWINSZ, &size);
    fprintf(stderr, "\r%.*s\033[K", size.ws_col > 0 ? size.ws_col - 1 : 79, line);
    fflush(stderr);
    status_showing = true;
}

static void check_write(bool succeeded)
{
    if (!succeeded && !output_failed())
        write_error = errno ? errno : EIO;
}

bool output_failed(void)
{
    return write_error != 0;
}

void output_flush(void)
{
    check_write(fflush(stdout) == 0);
}

void output_check_reader(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (!output_failed() && poll(&output, 1, 0) > 0 && output.revents == POLLERR)
        write_error = EPIPE;
}

enum exit_code output_finish(enum exit_code code)
{
    clear_status();
    output_flush();
    if (!output_failed() || write_error == EPIPE)
        return code;
    complain("cannot write the output: %s", strerror(write_error));
    return code > EXIT_SYSTEM ? code : EXIT_SYSTEM;
}

void print_bytes(const char *bytes, size_t length)
{
    clear_status();
    check_write(fwrite(bytes, 1, length, stdout) == length);
}

void print_piece(void *unused, const char *bytes, size_t length)
{
    (void)unused;
    print_bytes(bytes, length);
}

void print(const char *format, ...)
{
    clear_status();
    va_list arguments;
    va_start(arguments, format);
    check_write(vprintf(format, arguments) >= 0);
    va_end(arguments);
}

void print_styled(enum text_style style, const char *format, ...)
{
    static const int codes[] = {[STYLE_STRONG] = 1,
                                [STYLE_FAINT] = 2,
                                [STYLE_GOOD] = 32,
                                [STYLE_DOUBT] = 33,
                                [STYLE_BAD] = 31};
    clear_status();
    if (use_colour)
        print("\033[%dm", codes[style]);
    va_list arguments;
    va_start(arguments, format);
    check_write(vprintf(format, arguments) >= 0);
    va_end(arguments);
    if (use_colour)
        print("\033[0m");
}

void print_wrapped(const char *text, int indent)
{
    size_t room = (size_t)(LINE_WIDTH - indent);
    while (*text) {
        size_t length = strnlen(text, room + 1);
        if (length > room) {
            const char *breaks = memchr(text, ' ', room) ? " " : "UDLRudlr";
            for (length = room; length > 1 && !strchr(breaks, text[length]);)
                length--;
        }
        print("%*s%.*s\n", indent, "", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void PRINTF_LIKE(1, 0) write_complaint(const char *format, va_list arguments)
{
    clear_status();
    output_flush();
    fputs("fifteen: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_complaint(format, arguments);
    va_end(arguments);
}

void output_before_dying(void (*tidy)(void))
{
    before_dying = tidy;
}

void die(enum exit_code code, const char *format, ...)
{
    if (before_dying)
        before_dying();
    va_list arguments;
    va_start(arguments, format);
    write_complaint(format, arguments);
    va_end(arguments);
    _Exit((int)output_finish(code));
}

void *allocated(void *block)
{
    if (!block)
        die(EXIT_SYSTEM, "out of memory");
    return block;
}
