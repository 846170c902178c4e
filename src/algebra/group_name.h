/* Names of groups, as direct products of familiar ones: "A15", "S4 x C3", "C2^10". */
#ifndef FIFTEEN_ALGEBRA_GROUP_NAME_H
#define FIFTEEN_ALGEBRA_GROUP_NAME_H

#include "algebra/generated_group.h"

struct direct_factor {
    const char *family; /* A family such as "A", or a whole name such as "M11". */
    uint32_t degree;
};

/* Start one as `struct direct_product factors = {.context = context}`. */
struct direct_product {
    const fifteen_context *context;
    struct direct_factor *list;
    size_t count;
    size_t capacity;
    bool failed;
};

/* A one-letter family is written with the degree after it. Trivial factors are dropped. */
void direct_product_add(struct direct_product *factors, const char *family, uint32_t degree);

/* Appends the product, which may be "1", and frees its factors. */
void text_append_direct_product(struct text *text, struct direct_product *factors);

/* Appends the group's name if it is certain, and otherwise nothing. Sets the error if it fails. */
fifteen_status generated_group_name(const struct generated_group *group, struct budget *budget,
                                    struct text *name);

#endif
