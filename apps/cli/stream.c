/* Reads files without blocking on a slow pipe, and has ICU convert their bytes to UTF-8. */
#include "stream.h"

#include "app.h"
#include "output.h"
#include "readable.h"
#include "units.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unistd.h>

/* When input stalls, the boards read so far are answered. A brief pause should not split a batch,
 * and a steady trickle must not hold results back. So short waits are counted, and on_idle is
 * called after PATIENCE of them. */
enum { SHORT_WAIT_MS = 2, PATIENCE = 25, LONG_WAIT_MS = 100 };
enum { PIECE = 1 << 16, PIVOT_SIZE = 1024, LONGEST_SIGNATURE = 5 };

struct decoder {
    UConverter *from, *to; /* NULL until the first bytes have been read. */
    const char *next;      /* The bytes from here to `end` have yet to be converted. */
    char *end;
    bool at_end; /* The file has no more. */
    UChar *pivot_next, *pivot_end;
    UChar pivot[PIVOT_SIZE]; /* ICU converts by way of UTF-16. */
    char bytes[PIECE];
};

const struct contents contents_edges = {"edges", 256};
const struct contents contents_goal = {"goal tiles", 32};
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

bool names_stream(const char *word)
{
    return word[0] == '@' || strcmp(word, "-") == 0 || has_extension(word);
}

/* The @ of "@FILE" is no part of the name, unless a file is so named. */
static const char *without_at_sign(const char *path)
{
    return path + (path[0] == '@' && access(path, F_OK) != 0);
}

const char *stream_name(const char *path)
{
    path = without_at_sign(path);
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

int stream_open(struct stream *stream, const char *path)
{
    stream->name = stream_name(path);
    path = without_at_sign(path);
    bool standard = strcmp(path, "-") == 0;
    stream->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NOCTTY);
    int error = errno;
    if (stream->descriptor < 0)
        return error ? error : EIO;
    struct stat facts;
    if (fstat(stream->descriptor, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        close(stream->descriptor);
        return EISDIR;
    }
    struct decoder *decoder = stream->decoder = allocated(calloc(1, sizeof *decoder));
    decoder->next = decoder->end = decoder->bytes;
    decoder->pivot_next = decoder->pivot_end = decoder->pivot;
    if (isatty(stream->descriptor))
        complain("type %s, then Ctrl-D on a new line", stream->wanted ? stream->wanted : "a board");
    return 0;
}

void stream_close(struct stream *stream)
{
    ucnv_close(stream->decoder->from);
    ucnv_close(stream->decoder->to);
    free(stream->decoder);
    close(stream->descriptor);
}

static bool readable_within(const struct stream *stream, int milliseconds)
{
    return await_readable(stream->descriptor, milliseconds) != NOT_READY;
}

/* Waits until there is something to read. Returns false if the run is stopping. */
static bool await_input(struct stream *stream)
{
    for (int wait = 0; !app_stopping(); wait = stream->waits ? SHORT_WAIT_MS : LONG_WAIT_MS) {
        if (readable_within(stream, wait))
            return true;
        if (wait != LONG_WAIT_MS && ++stream->waits > PATIENCE) {
            stream->waits = 0;
            if (stream->on_idle)
                stream->on_idle(stream->user);
        }
    }
    return false;
}

/* Appends what the file has ready to the decoder's bytes. */
static bool read_bytes(struct stream *stream)
{
    struct decoder *decoder = stream->decoder;
    while (await_input(stream)) {
        size_t room = (size_t)(decoder->bytes + PIECE - decoder->end);
        ssize_t length = read(stream->descriptor, decoder->end, room);
        if (length >= 0) {
            decoder->end += length;
            decoder->at_end = length == 0;
        }
        /* A terminal gives one line at a time, even of a paste, whose lines belong together. */
        if (length > 0 && (size_t)length < room && readable_within(stream, 0))
            continue;
        if (length >= 0)
            return true;
        if (errno != EINTR && errno != EAGAIN) {
            stream->error = errno;
            break;
        }
    }
    return false;
}

static bool succeeded(struct stream *stream, UErrorCode status)
{
    if (U_FAILURE(status))
        stream->error = status == U_MEMORY_ALLOCATION_ERROR ? ENOMEM : EILSEQ;
    return U_SUCCESS(status);
}

/* A pipe may deliver a byte order mark in pieces. No mark holds a newline, so a short first line is
 * not kept waiting. */
static bool open_converters(struct stream *stream)
{
    struct decoder *decoder = stream->decoder;
    int32_t length = 0;
    do {
        if (!read_bytes(stream))
            return false;
        length = (int32_t)(decoder->end - decoder->bytes);
    } while (length < LONGEST_SIGNATURE && !decoder->at_end &&
             !memchr(decoder->bytes, '\n', (size_t)length));

    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    const char *encoding = ucnv_detectUnicodeSignature(decoder->bytes, length, &mark, &status);
    decoder->next += mark;
    decoder->from = ucnv_open(encoding ? encoding : "UTF-8", &status);
    decoder->to = ucnv_open("UTF-8", &status);
    return succeeded(stream, status);
}

static ptrdiff_t read_file(struct stream *stream, char *buffer, size_t capacity)
{
    struct decoder *decoder = stream->decoder;
    if (stream->error || (!decoder->to && !open_converters(stream)))
        return -1;
    for (;;) {
        char *filled = buffer;
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to, decoder->from, &filled, buffer + capacity, &decoder->next,
                       decoder->end, decoder->pivot, &decoder->pivot_next, &decoder->pivot_end,
                       decoder->pivot + PIVOT_SIZE, false, (UBool)decoder->at_end, &status);
        if (status != U_BUFFER_OVERFLOW_ERROR && !succeeded(stream, status))
            return -1;
        if (filled > buffer || decoder->at_end)
            return filled - buffer;
        decoder->next = decoder->end = decoder->bytes;
        if (!read_bytes(stream))
            return -1;
    }
}

ptrdiff_t stream_read(void *user, char *buffer, size_t capacity)
{
    struct stream *stream = user;
    if (!stream->text)
        return read_file(stream, buffer, capacity);
    size_t length = stream->text_length < capacity ? stream->text_length : capacity;
    memcpy(buffer, stream->text, length);
    stream->text += length;
    stream->text_length -= length;
    return (ptrdiff_t)length;
}

static void require_within_limit(const struct stream *stream, struct contents contents,
                                 uint64_t bytes)
{
    if (bytes > contents.most_mebibytes << 20)
        die(EXIT_BAD_INPUT, "%s: a file of %s is past the limit of %s MiB", stream->name,
            contents.name, format_count(contents.most_mebibytes).text);
}

char *stream_load(const char *path, struct contents contents, size_t *length)
{
    struct stream stream = {.wanted = contents.name};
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
        if (memchr(text + *length, '\0', (size_t)got))
            die(EXIT_BAD_INPUT, "%s: the %s are not text; save them as UTF-8", stream.name,
                contents.name);
        *length += (size_t)got;
        require_within_limit(&stream, contents, *length);
    }
    stream_close(&stream);
    text[*length] = '\0';
    return text;
}

char *join_words(const char *const *words, size_t count)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(words[i]) + 1;
    char *text = allocated(calloc(size, 1));
    char *end = text;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%s%s", i > 0 ? " " : "", words[i]);
    return text;
}

char *words_load(const char *const *words, size_t count, struct contents contents, size_t *length)
{
    if (count == 0 || (count == 1 && names_stream(words[0])))
        return stream_load(count == 0 ? "-" : words[0], contents, length);
    char *text = join_words(words, count);
    *length = strlen(text);
    return text;
}
