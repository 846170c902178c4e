/* Proving a database right, with none of the code that built it. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_VERIFY_H
#define FIFTEEN_HEURISTICS_ZPDB_VERIFY_H

#include "base/budget.h"
#include "heuristics/zpdb/database.h"

size_t database_verify_bytes(const struct database *database);

/* Finds every distance afresh and compares every entry. Returns a bare status. */
fifteen_status database_verify(const struct database *database, struct budget *budget, bool *sound);

#endif
