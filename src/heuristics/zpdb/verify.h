/* Proving a database right, with none of the code that built it. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_VERIFY_H
#define FIFTEEN_HEURISTICS_ZPDB_VERIFY_H

#include "base/budget.h"
#include "heuristics/zpdb/zpdb.h"

size_t zpdb_verify_bytes(const struct zpdb *zpdb);

/* Finds every distance afresh and compares every entry. Returns a bare status. */
fifteen_status zpdb_verify(const struct zpdb *zpdb, struct budget *budget, bool *sound);

#endif
