/* Names of groups, as direct products of familiar ones: "A15", "S4 x C3", "C2^10". */
#ifndef FIFTEEN_ALGEBRA_GROUP_NAME_H
#define FIFTEEN_ALGEBRA_GROUP_NAME_H

#include "algebra/generated_group.h"

struct factor {
    const char *family; /* Such as "A", or a whole name. */
    uint32_t degree;
};

/* Start one as `struct factors factors = {.context = context}`. */
struct factors {
    const fifteen_context *context;
    struct factor *list;
    size_t count;
    size_t capacity;
    bool failed;
};

/* A family of one letter takes the degree after it. Trivial factors are dropped. */
void factors_add(struct factors *factors, const char *family, uint32_t degree);

/* Appends their product, which may be "1", and frees them. */
void text_append_factors(struct text *text, struct factors *factors);

/* Appends the group's name, or nothing unless that is certain. Sets the error if it fails. */
fifteen_status name_span(const struct span *span, struct budget *budget, struct text *name);

#endif
