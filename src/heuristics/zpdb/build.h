/* Building a pattern database. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_BUILD_H
#define FIFTEEN_HEURISTICS_ZPDB_BUILD_H

#include "base/budget.h"
#include "heuristics/zpdb/zpdb.h"

/* The most memory that building takes. The bits are not touched until most of it is freed. */
size_t zpdb_build_bytes(const struct zpdb *zpdb);

/* Fills in the bits, on all the context's threads. Returns a bare status. */
fifteen_status zpdb_build(const struct zpdb *zpdb, struct budget *budget);

#endif
