/* The arguments. Each writes its steps on the study's sheet and sets `solvable`. */
#ifndef FIFTEEN_EXPLAIN_WORKING_METHODS_H
#define FIFTEEN_EXPLAIN_WORKING_METHODS_H

#include "explain/working/study.h"
#include "theory/zones.h"

fifteen_status argue_by_permutation(struct study *study);
/* Its later steps, where parity alone does not decide. */
fifteen_status argue_by_zones(struct study *study, const struct zones *zones);

/* These need one blank and distinct tiles, and the first two a flat grid. */
fifteen_status argue_by_inversions(struct study *study);
fifteen_status argue_by_cycles(struct study *study);
fifteen_status argue_by_snake(struct study *study, const fifteen_working_options *options);

#endif
