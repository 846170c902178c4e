/* Listing a small group. */
#ifndef FIFTEEN_ALGEBRA_ELEMENTS_H
#define FIFTEEN_ALGEBRA_ELEMENTS_H

#include "algebra/span.h"

#include <fifteen/group.h>

/* Refuses a group, given by the logarithm of its order, that is too large to list. */
fifteen_status elements_check(fifteen_context *context, double order_log, uint32_t degree);

/* Visits each element of a group that passes that check, as fifteen_group_elements() does. */
fifteen_status elements_visit(fifteen_context *context, const struct span *span,
                              fifteen_element_function visit, void *user);

#endif
