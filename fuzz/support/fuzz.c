#include "support/fuzz.h"

#include "base/context.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_fail(const char *file, int line, const char *property)
{
    fprintf(stderr, "%s:%d: it is not so that %s\n", file, line, property);
    abort();
}

static bool is_printable(const char *text)
{
    wchar_t wide[MESSAGE_SIZE];
    size_t length = mbstowcs(wide, text, MESSAGE_SIZE);
    if (length == (size_t)-1)
        return false;
    for (size_t i = 0; i < length; i++)
        if (wide[i] < ' ' || (wide[i] >= 0x7f && wide[i] < 0xa0) || wide[i] > 0x10ffff)
            return false;
    return true;
}

bool accepted(fifteen_context *context, fifteen_status status)
{
    if (status != FIFTEEN_OK) {
        REQUIRE(status == FIFTEEN_BAD_INPUT || status == FIFTEEN_UNSUPPORTED);
        REQUIRE(*context->error != '\0');
        REQUIRE(is_printable(context->error));
    }
    *context->error = '\0';
    return status == FIFTEEN_OK;
}

const char *take_line(struct input *input)
{
    char *line = input->bytes;
    char *end = memchr(line, '\n', input->length);
    size_t length = end ? (size_t)(end + 1 - line) : input->length;
    if (end)
        *end = '\0';
    *input = (struct input){line + length, input->length - length};
    return *line ? line : NULL;
}

ptrdiff_t drip_read(void *drip, char *buffer, size_t capacity)
{
    struct drip *from = drip;
    size_t count = from->rest.length < capacity ? from->rest.length : capacity;
    count = count < from->piece ? count : from->piece;
    memcpy(buffer, from->rest.bytes, count);
    from->rest = (struct input){from->rest.bytes + count, from->rest.length - count};
    return (ptrdiff_t)count;
}

static void check_note(void *user, const char *note)
{
    (void)user;
    REQUIRE(is_printable(note));
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    REQUIRE(setlocale(LC_CTYPE, "C.UTF-8"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fifteen_context_options options = {
        .struct_size = sizeof options, .threads = 1, .on_note = check_note};
    fifteen_context *context;
    REQUIRE_OK(fifteen_context_create(&options, &context));
    char *bytes = calloc(size + 1, 1);
    REQUIRE(bytes);
    memcpy(bytes, data, size);
    fuzz_one(context, (struct input){bytes, size});
    free(bytes);
    fifteen_context_free(context);
    return 0;
}
