#include "stream.h"

#include "app.h"
#include "units.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A writer that pauses for a moment should not break a batch up, but one that trickles must not
 * hold results back, so the short waits are counted. */
enum { SHORT_WAIT_MS = 2, PATIENCE = 25, LONG_WAIT_MS = 100 };
enum { PIECE = 1 << 16 };

const struct contents contents_edges = {"edges", 256};
const struct contents contents_moves = {"moves", 1024};
const struct contents contents_permutations = {"permutations", 128};

bool has_extension(const char *word)
{
    const char *dot = strrchr(word, '.');
    if (!dot || strlen(dot) < 3 || !isalpha((unsigned char)dot[1]))
        return false;
    for (dot++; isalnum((unsigned char)*dot);)
        dot++;
    return *dot == '\0';
}

bool operands_name_files(char *const *operands, size_t count)
{
    /* One existing name proves nothing: "1" and "/" are also parts of boards. */
    bool all_exist = true;
    bool any_digit = false;
    for (size_t i = 0; i < count; i++) {
        if (has_extension(operands[i]))
            return true;
        all_exist = all_exist && (strcmp(operands[i], "-") == 0 || access(operands[i], F_OK) == 0);
        any_digit = any_digit || strpbrk(operands[i], "0123456789");
    }
    return all_exist || (!any_digit && operands[0][0] && !strchr(operands[0], ' '));
}

const char *stream_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

int stream_open(struct stream *stream, const char *path)
{
    bool standard = strcmp(path, "-") == 0;
    stream->name = stream_name(path);
    stream->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NOCTTY);
    if (stream->descriptor < 0)
        return errno;
    struct stat facts;
    if (fstat(stream->descriptor, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        stream_close(stream);
        return EISDIR;
    }
    if (isatty(stream->descriptor))
        complain("type %s, then Ctrl-D on a new line", stream->wanted ? stream->wanted : "a board");
    return 0;
}

void stream_close(struct stream *stream)
{
    close(stream->descriptor);
}

static bool readable_within(const struct stream *stream, int milliseconds)
{
    struct pollfd wanted = {.fd = stream->descriptor, .events = POLLIN};
    return poll(&wanted, 1, milliseconds) > 0;
}

/* Returns false if the run is stopping. */
static bool await_input(struct stream *stream)
{
    for (int wait = 0; !app_stopping(); wait = stream->waits ? SHORT_WAIT_MS : LONG_WAIT_MS) {
        if (readable_within(stream, wait))
            return true;
        if (wait != LONG_WAIT_MS && ++stream->waits > PATIENCE) {
            stream->waits = 0;
            stream->on_idle(stream->user);
        }
    }
    return false;
}

ptrdiff_t stream_read(void *user, char *buffer, size_t capacity)
{
    struct stream *stream = user;
    if (stream->text) {
        size_t length = stream->text_length < capacity ? stream->text_length : capacity;
        memcpy(buffer, stream->text, length);
        stream->text += length;
        stream->text_length -= length;
        return (ptrdiff_t)length;
    }
    while (await_input(stream)) {
        ssize_t length = read(stream->descriptor, buffer, capacity);
        if (length >= 0)
            return length;
        if (errno != EINTR && errno != EAGAIN) {
            stream->error = errno;
            break;
        }
    }
    return -1;
}

static void keep_waiting(void *user)
{
    (void)user;
}

static void require_within_limit(const struct stream *stream, struct contents contents,
                                 uint64_t bytes)
{
    if (bytes > contents.most_mebibytes << 20)
        die(EXIT_BAD_INPUT, "%s: a file of %s is past the limit of %s MiB", stream->name,
            contents.name, format_count(contents.most_mebibytes).text);
}

/* UTF-16 has zero bytes too, but never three together. */
static bool is_binary(const char *bytes, size_t length)
{
    return memchr(bytes, '\0', length) && memmem(bytes, length, "\0\0\0", 3);
}

char *stream_load(const char *path, struct contents contents, size_t *length)
{
    struct stream stream = {.on_idle = keep_waiting, .wanted = contents.name};
    int error = stream_open(&stream, path);
    if (error)
        die(EXIT_BAD_INPUT, "%s: %s", stream.name, strerror(error));
    struct stat facts;
    if (fstat(stream.descriptor, &facts) == 0 && S_ISREG(facts.st_mode))
        require_within_limit(&stream, contents, (uint64_t)facts.st_size);
    char *text = NULL;
    *length = 0;
    for (size_t capacity = 0;;) {
        if (*length + PIECE >= capacity) {
            capacity += capacity / 2 + PIECE + 1;
            text = allocated(realloc(text, capacity));
        }
        ptrdiff_t got = stream_read(&stream, text + *length, PIECE);
        if (got < 0 && !stream.error)
            die(EXIT_INTERRUPTED, "interrupted");
        if (got < 0)
            die(EXIT_SYSTEM, "%s: %s", stream.name, strerror(stream.error));
        if (got == 0)
            break;
        if (is_binary(text + *length, (size_t)got))
            die(EXIT_BAD_INPUT, "%s: the %s are not text", stream.name, contents.name);
        *length += (size_t)got;
        require_within_limit(&stream, contents, *length);
    }
    stream_close(&stream);
    text[*length] = '\0';
    return text;
}
