/* A database as a file in the cache directory. docs/tables.md has the format. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_FILE_H
#define FIFTEEN_HEURISTICS_ZPDB_FILE_H

#include "base/budget.h"
#include "heuristics/zpdb/zpdb.h"

enum { TABLE_NAME_SIZE = 32, TABLE_HEADER_BYTES = 48 };

/* Such as "4x4-ff00-00ff.table": the grid, the homes and the zone. */
void table_file_name(struct zpdb_pattern pattern, char name[TABLE_NAME_SIZE]);

/* If the text begins with the name of a table that can exist, stores its pattern and returns what
 * follows the name. Otherwise returns NULL. */
const char *table_file_parse_name(const char *text, struct zpdb_pattern *pattern);

/* Whether the cache has a file by that name, sound or not. */
bool table_file_exists(const fifteen_context *context, struct zpdb_pattern pattern);

/* Checks the header and length and, if the database has room for its bits, reads them on all
 * threads and checks those. FIFTEEN_IO_ERROR comes with a phrase in `fault`; other statuses are
 * bare. */
fifteen_status table_file_read(const struct zpdb *zpdb, const struct budget *budget,
                               const char **fault);

/* Returns 0 or an errno value. */
int table_file_write(const fifteen_context *context, const struct zpdb *zpdb);

/* The bytes that tables take in the cache, apart from any file for this pattern. Clears away what
 * interrupted writers left. */
uint64_t table_file_others_bytes(const fifteen_context *context, struct zpdb_pattern pattern);

#endif
