/* Building a pattern database. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_BUILD_H
#define FIFTEEN_HEURISTICS_ZPDB_BUILD_H

#include "base/budget.h"
#include "heuristics/zpdb/database.h"

/* The most memory that building takes. The bits are not touched until most of it is freed. */
size_t database_build_bytes(const struct database *database);

/* Fills in the bits, on all the context's threads. Returns a bare status. */
fifteen_status database_build(const struct database *database, struct budget *budget);

#endif
