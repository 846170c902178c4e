/* A puzzle's group is the direct product of what its zones allow. The tiles count as distinct. */
#ifndef FIFTEEN_THEORY_GROUP_COUNTS_H
#define FIFTEEN_THEORY_GROUP_COUNTS_H

#include "algebra/amount.h"
#include "theory/zones.h"

/* The group's order, the boards that can reach the goal, and the classes of that size. */
struct amount counts_order(const struct zones *zones);
struct amount counts_states(const struct zones *zones);
struct amount counts_classes(const struct zones *zones);

/* Append the group's name, and the cases of the rule that apply, in whole sentences. */
void text_append_group_name(struct text *text, const struct zones *zones);
void text_append_group_reason(struct text *text, const struct zones *zones);

#endif
