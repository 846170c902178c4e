/* Managing stored tables. Solving needs none of this: it builds what repays the work. As fifteen.h
 * has it, one thread calls; but contexts and processes may share a cache directory. */
#ifndef FIFTEEN_TABLES_H
#define FIFTEEN_TABLES_H

#include <fifteen/board.h>

FIFTEEN_BEGIN_API

/* Builds and stores the table sets for a goal's puzzle and blank, up to the set called `name` or,
 * if that is NULL, the strongest that fits the memory limit. Stored tables that are sound are kept.
 * `built`, if not NULL, gets that set's name, valid as long as the context is. */
fifteen_status fifteen_tables_build(const fifteen_board *goal, const char *name,
                                    const fifteen_limits *limits, const char **built);

typedef enum fifteen_table_state {
    FIFTEEN_TABLE_UNCHECKED, /* Its header and length are right; the rest was not read. */
    FIFTEEN_TABLE_SOUND,     /* Every entry was proved right. */
    FIFTEEN_TABLE_DAMAGED,
    FIFTEEN_TABLE_REMOVED,
} fifteen_table_state;

/* The library owns this struct. */
typedef struct fifteen_table_info {
    const char *file;        /* Its name in the cache directory. */
    const char *description; /* What it holds, or what is wrong with it. */
    uint64_t bytes;
    fifteen_table_state state;
} fifteen_table_info;

/* Hears of one table. */
typedef void (*fifteen_table_function)(void *user, const fifteen_table_info *table);

/* Each of these visits the stored tables in order of name. `filter` is a puzzle's name or a file's,
 * or NULL for all, and `visit` may be NULL. A damaged table is a finding, not a failure. */

/* Reads only the headers. */
fifteen_status fifteen_tables_list(fifteen_context *context, const char *filter,
                                   fifteen_table_function visit, void *user);
/* Checks the checksum, then proves the contents with code that the builder does not share. */
fifteen_status fifteen_tables_verify(fifteen_context *context, const char *filter,
                                     const fifteen_limits *limits, fifteen_table_function visit,
                                     void *user);
/* Removes half-written tables too, and touches no other file. */
fifteen_status fifteen_tables_remove(fifteen_context *context, const char *filter,
                                     fifteen_table_function visit, void *user);

FIFTEEN_END_API

#endif
