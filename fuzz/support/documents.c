#include "support/documents.h"

#include "game/document.h"

#include <string.h>

char *with_checksum(fifteen_context *context, struct input input)
{
    struct text text = {.context = context};
    char *document;
    text_append(&text, input.bytes, strlen(input.bytes));
    REQUIRE_OK(document_finish(&text, &document));
    return document;
}
