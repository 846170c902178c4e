/* Managing the stored pattern databases, or tables. Solving needs none of this: it builds what
 * repays the work. One thread calls, but contexts and processes may share a cache directory. */
#ifndef FIFTEEN_TABLES_H
#define FIFTEEN_TABLES_H

#include <fifteen/moves.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_tables_options {
    size_t struct_size;
    /* The strongest set to build. NULL is the strongest that fits the memory limit. */
    const char *name;
    /* What the searches that are to use the tables will count. */
    fifteen_metric metric;
} fifteen_tables_options;

/* Builds and stores the sets of tables for a goal, from the weakest up. On a flat grid with one
 * blank and distinct tiles they serve every goal with the blank in the same place; on any other
 * board, that goal alone. Stored tables that are sound are kept. `built`, if not NULL, gets the
 * last set's name, which is valid for ever. */
fifteen_status fifteen_tables_build_with(const fifteen_board *goal,
                                         const fifteen_tables_options *options,
                                         const fifteen_limits *limits, const char **built);
/* The same for single-tile moves, up to the set called `name`, which may be NULL. */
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
