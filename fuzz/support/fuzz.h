/* What every fuzzer shares. Each defines fuzz_one(), and asserts its properties with REQUIRE. */
#ifndef FIFTEEN_FUZZ_FUZZ_H
#define FIFTEEN_FUZZ_FUZZ_H

#include <fifteen/fifteen.h>

/* Any bytes. A NUL follows them, for the readers that take a string. */
struct input {
    char *bytes;
    size_t length;
};

/* The context is new for each input, and has one thread and no cache. */
void fuzz_one(fifteen_context *context, struct input input);

#define REQUIRE(property) ((property) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #property))
#define REQUIRE_OK(call) REQUIRE((call) == FIFTEEN_OK)
_Noreturn void fuzz_fail(const char *file, int line, const char *property);

/* Whether a reader gave FIFTEEN_OK. If not, it must have reported bad input, with a new message
 * that is one line of printable UTF-8. */
bool accepted(fifteen_context *context, fifteen_status status);

/* Splits off the first line, as an option for the reader. NULL if it is empty. */
const char *take_line(struct input *input);

/* Hands bytes over at most `piece` at a time. */
struct drip {
    struct input rest;
    size_t piece;
};

ptrdiff_t drip_read(void *drip, char *buffer, size_t capacity);

/* A few bytes can name a million cells or moves. They are read, but results past this size are not
 * checked further, which would take most of the time. */
enum { MAX_CHECKED_SIZE = 5000 };

#endif
