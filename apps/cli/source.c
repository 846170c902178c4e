#include "source.h"

#include "app.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A writer that pauses for a moment should not break a batch up, but one that trickles must not
 * hold results back, so the short waits are counted. */
enum { SHORT_WAIT_MS = 2, PATIENCE = 25, LONG_WAIT_MS = 100 };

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

int source_open(struct source *source, const char *path)
{
    bool standard = strcmp(path, "-") == 0;
    source->name = standard ? "standard input" : path;
    source->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NOCTTY);
    if (source->descriptor < 0)
        return errno;
    struct stat facts;
    if (fstat(source->descriptor, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        source_close(source);
        return EISDIR;
    }
    if (isatty(source->descriptor))
        complain("type a board, then Ctrl-D on a new line");
    return 0;
}

void source_close(struct source *source)
{
    close(source->descriptor);
}

static bool readable_within(const struct source *source, int milliseconds)
{
    struct pollfd wanted = {.fd = source->descriptor, .events = POLLIN};
    return poll(&wanted, 1, milliseconds) > 0;
}

/* Returns false if the run is stopping. */
static bool await_input(struct source *source)
{
    for (int wait = 0; !app_stopping(); wait = source->waits ? SHORT_WAIT_MS : LONG_WAIT_MS) {
        if (readable_within(source, wait))
            return true;
        if (wait != LONG_WAIT_MS && ++source->waits > PATIENCE) {
            source->waits = 0;
            source->on_idle(source->user);
        }
    }
    return false;
}

ptrdiff_t source_read(void *user, char *buffer, size_t capacity)
{
    struct source *source = user;
    if (source->text) {
        size_t length = source->text_length < capacity ? source->text_length : capacity;
        memcpy(buffer, source->text, length);
        source->text += length;
        source->text_length -= length;
        return (ptrdiff_t)length;
    }
    while (await_input(source)) {
        ssize_t length = read(source->descriptor, buffer, capacity);
        if (length >= 0)
            return length;
        if (errno != EINTR && errno != EAGAIN) {
            source->error = errno;
            break;
        }
    }
    return -1;
}
