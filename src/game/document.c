/* Writes, checks and reads the lines of a saved document. */
#include "game/document.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FORMAT_VERSION = 1, CHECK_LINE_SIZE = sizeof "check 0123456789abcdef\n" };

static void spell_check_line(const char *text, size_t length, char line[CHECK_LINE_SIZE])
{
    snprintf(line, CHECK_LINE_SIZE, "check %016" PRIx64 "\n", (uint64_t)XXH64(text, length, 0));
}

void document_begin(struct text *text, const char *kind)
{
    text_printf(text, "fifteen %s %d\n", kind, FORMAT_VERSION);
}

fifteen_status document_finish(struct text *text, char **string)
{
    char line[CHECK_LINE_SIZE] = "";
    if (!text->failed)
        spell_check_line(text->bytes, text->length, line);
    text_append(text, line, strlen(line));
    return text_finish(text, string);
}

static bool has_right_checksum(const char *text)
{
    size_t length = strlen(text);
    char line[CHECK_LINE_SIZE];
    if (length < sizeof line)
        return false;
    length -= sizeof line - 1;
    spell_check_line(text, length, line);
    return strcmp(text + length, line) == 0;
}

fifteen_status document_open(struct document *document, fifteen_context *context, const char *kind,
                             const char *text)
{
    *document = (struct document){.context = context, .kind = kind, .text = text, .next = ""};
    char key[32];
    snprintf(key, sizeof key, "fifteen %s", kind);
    document_seek(document, key);
    uint64_t version = document_number(document, UINT32_MAX);
    if (version > FORMAT_VERSION)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the saved %s has format version %" PRIu64 ", which needs a later release",
                    kind, version);
    if (!document->damaged && !has_right_checksum(text))
        return FAIL(
            context, FIFTEEN_BAD_INPUT,
            "the saved %s is damaged: it was cut short or edited, or its line ends were converted",
            kind);
    return document_status(document);
}

bool document_find(struct document *document, const char *key)
{
    size_t length = strlen(key);
    for (const char *line = document->text; *line; line += *line == '\n') {
        if (strncmp(line, key, length) == 0 && (line[length] == ' ' || line[length] == '\n')) {
            document->next = line + length + (line[length] == ' ');
            return true;
        }
        line += strcspn(line, "\n");
    }
    document->next = "";
    return false;
}

void document_seek(struct document *document, const char *key)
{
    document->damaged |= !document_find(document, key);
}

bool document_has_more(const struct document *document)
{
    return !document->damaged && *document->next != '\n' && *document->next != '\0';
}

uint64_t document_number(struct document *document, uint64_t most)
{
    const char *start = document->next;
    uint64_t number = 0;
    for (; *document->next >= '0' && *document->next <= '9'; document->next++)
        document->damaged |= __builtin_mul_overflow(number, 10, &number) ||
                             __builtin_add_overflow(number, *document->next - '0', &number);
    document->damaged |= document->next == start || number > most;
    document->next += document_has_more(document);
    return document->damaged ? 0 : number;
}

char *document_rest(const struct document *document)
{
    size_t length = strcspn(document->next, "\n");
    char *rest = memory_allocate(document->context, length + 1, 1);
    return rest ? memcpy(rest, document->next, length) : NULL;
}

fifteen_status document_status(const struct document *document)
{
    return document->damaged ? FAIL(document->context, FIFTEEN_BAD_INPUT, "the saved %s is damaged",
                                    document->kind)
                             : FIFTEEN_OK;
}
