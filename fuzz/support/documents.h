/* Saved text, with the checksum that a mutation would otherwise never get past. */
#ifndef FIFTEEN_FUZZ_DOCUMENTS_H
#define FIFTEEN_FUZZ_DOCUMENTS_H

#include "support/fuzz.h"

/* The input with a right checksum added. Free it with fifteen_text_free(). */
char *with_checksum(fifteen_context *context, struct input input);

#endif
