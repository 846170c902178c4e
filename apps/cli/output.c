/* Writes to standard output and standard error, and remembers a failed write. */
#include "output.h"

#include "environment.h"
#include "interrupt.h"

#include <fifteen/context.h>

#include <ctype.h>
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

/* A message has room for the longest path. */
enum { LINE_WIDTH = 80, MESSAGE_SIZE = 8192, PIECE_SIZE = 256 };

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
    use_colour = is_capable_terminal(results) && !environment("NO_COLOR");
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
#ifdef __APPLE__
    /* macOS reports only on what it is asked about, and calls a pipe without a reader hung up. */
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    short unread = POLLHUP;
#else
    struct pollfd output = {.fd = STDOUT_FILENO};
    short unread = POLLERR;
#endif
    if (!output_failed() && poll(&output, 1, 0) > 0 && output.revents == unread)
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

static void begin_style(enum text_style style)
{
    static const int codes[] = {[STYLE_STRONG] = 1,
                                [STYLE_FAINT] = 2,
                                [STYLE_GOOD] = 32,
                                [STYLE_DOUBT] = 33,
                                [STYLE_BAD] = 31};
    clear_status();
    if (use_colour && style != STYLE_PLAIN)
        print("\033[%dm", codes[style]);
}

static void end_style(enum text_style style)
{
    if (use_colour && style != STYLE_PLAIN)
        print("\033[0m");
}

void print_styled(enum text_style style, const char *format, ...)
{
    begin_style(style);
    va_list arguments;
    va_start(arguments, format);
    check_write(vprintf(format, arguments) >= 0);
    va_end(arguments);
    end_style(style);
}

void print_user_text(enum text_style style, const char *text, int width)
{
    begin_style(style);
    for (char piece[PIECE_SIZE]; text && *text;) {
        text += fifteen_printable_copy(piece, sizeof piece, text);
        print_bytes(piece, strlen(piece));
        for (const char *byte = piece; *byte && width > 0; byte++)
            width -= (*byte & 0xc0) != 0x80; /* A continuation byte is no new character. */
    }
    end_style(style);
    if (width > 0)
        print("%*s", width, "");
}

/* CommonMark takes a backslash before any punctuation, but older dialects pass \< on as HTML. The
 * marks that do nothing within a line are left bare, except the dot that makes "www." a link. */
static void print_markdown_byte(char byte, char previous)
{
    bool is_harmless = strchr(",-/", byte) || (byte == '.' && previous != 'w');
    if (strchr("<>&", byte))
        print("&%s;", byte == '&' ? "amp" : byte == '<' ? "lt" : "gt");
    else
        print("%s%c", ispunct((unsigned char)byte) && !is_harmless ? "\\" : "", byte);
}

void print_user_markdown(enum text_style style, const char *text)
{
    char previous = '\0';
    begin_style(style);
    for (char piece[PIECE_SIZE]; text && *text;) {
        text += fifteen_printable_copy(piece, sizeof piece, text);
        for (const char *byte = piece; *byte; previous = *byte++)
            print_markdown_byte(*byte, previous);
    }
    end_style(style);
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
    /* Nothing is allocated, as the message may be that memory has run out. */
    char message[MESSAGE_SIZE];
    char piece[PIECE_SIZE];
    bool is_cut = vsnprintf(message, sizeof message, format, arguments) >= MESSAGE_SIZE;
    fputs("fifteen: ", stderr);
    for (const char *rest = message; *rest; fputs(piece, stderr))
        rest += fifteen_printable_copy(piece, sizeof piece, rest);
    fputs(is_cut ? "...\n" : "\n", stderr);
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
    _Exit(interrupt_finish(output_finish(code)));
}

void *allocated(void *block)
{
    if (!block)
        die(EXIT_SYSTEM, "out of memory");
    return block;
}
