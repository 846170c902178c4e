/* The public calls that build, list, verify and remove stored tables. */
#include "base/context.h"
#include "heuristics/zpdb/file.h"
#include "heuristics/zpdb/set.h"
#include "heuristics/zpdb/verify.h"
#include "model/orientation.h"
#include "platform/files.h"
#include "platform/pages.h"

#include <fifteen/tables.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static fifteen_status build_set(const struct zpdb_set_spec *spec, unsigned blank_home,
                                struct budget *budget)
{
    struct zpdb_set *set = zpdb_set_create(budget->context, spec, blank_home);
    fifteen_status status =
        set ? zpdb_set_store(set, budget->limits.memory, budget) : FIFTEEN_NO_MEMORY;
    if (status != FIFTEEN_MEMORY_LIMIT)
        budget_set_error(budget, status);
    zpdb_set_free(set);
    return status;
}

static fifteen_status build_sets(const fifteen_board *goal, const struct zpdb_set_spec *wanted,
                                 struct budget *budget, const struct zpdb_set_spec **last)
{
    struct grid grid = goal->puzzle->grid;
    uint32_t blank = board_find(goal, BLANK);
    uint32_t blank_home = orientation_cell(orientation_canonical(grid, blank), blank);
    const struct zpdb_set_spec *spec;
    for (size_t index = 0; (!wanted || *last != wanted) && (spec = zpdb_spec_for(grid, index));
         index++) {
        fifteen_status status = build_set(spec, blank_home, budget);
        if (status == FIFTEEN_MEMORY_LIMIT && *last && !wanted) {
            context_note(budget->context, "%s, so they were left out", budget->context->error);
            break;
        }
        if (status != FIFTEEN_OK)
            return status;
        *last = spec;
    }
    return FIFTEEN_OK;
}

fifteen_status fifteen_tables_build(const fifteen_board *goal, const char *name,
                                    const fifteen_limits *limits, const char **built)
{
    fifteen_context *context = board_context(goal);
    const fifteen_puzzle *puzzle = goal->puzzle;
    if (built)
        *built = NULL;
    if (!puzzle_is_grid(puzzle) || !zpdb_spec_for(puzzle->grid, 0) || board_count_blanks(goal) != 1)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "there are no tables for this %s puzzle: they serve grids of 8 to 25 cells, at "
                    "least 2 wide, with one blank",
                    puzzle->name);
    if (!context->cache_directory)
        return FAIL(context, FIFTEEN_IO_ERROR, "there is no directory to store tables in");

    struct budget budget;
    const struct zpdb_set_spec *wanted = NULL;
    const struct zpdb_set_spec *last = NULL;
    fifteen_status status = budget_start(&budget, context, limits);
    if (status == FIFTEEN_OK && name)
        status = plan_named(context, puzzle->grid, name, &wanted);
    context_hold_tables(context);
    if (status == FIFTEEN_OK)
        status = build_sets(goal, wanted, &budget, &last);
    context_release_tables(context);
    if (status == FIFTEEN_OK && built && last)
        *built = last->name;
    return status;
}

enum assignment { LIST, VERIFY, REMOVE };

/* A visit to each stored table that passes a filter. */
struct tour {
    enum assignment assignment;
    struct budget budget;
    struct grid grid; /* All zero for any. */
    const char *file; /* NULL for any. */
    fifteen_table_function visit;
    void *user;
    fifteen_status status;
};

static fifteen_status read_and_verify(struct zpdb *zpdb, struct budget *budget, const char **fault)
{
    size_t bytes = zpdb_size(zpdb);
    if (bytes + zpdb_verify_bytes(zpdb) > budget->limits.memory)
        return FIFTEEN_MEMORY_LIMIT;
    zpdb->bits = pages_allocate(bytes, PAGES_DENSE);
    bool sound = false;
    fifteen_status status = zpdb->bits ? table_file_read(zpdb, budget, fault) : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK)
        status = zpdb_verify(zpdb, budget, &sound);
    pages_free(zpdb->bits, bytes);
    if (status != FIFTEEN_OK || sound)
        return status;
    *fault = "its checksum is right but its entries are not";
    return FIFTEEN_IO_ERROR;
}

static fifteen_status examine(struct tour *tour, struct zpdb_pattern pattern,
                              fifteen_table_info *table)
{
    struct class_index classes;
    if (!class_index_create(&classes, pattern.grid))
        return FAIL_NO_MEMORY(tour->budget.context);
    struct zpdb zpdb = zpdb_of(pattern, &classes);
    const char *fault = NULL;
    fifteen_status status = tour->assignment == VERIFY
                                ? read_and_verify(&zpdb, &tour->budget, &fault)
                                : table_file_read(&zpdb, &tour->budget, &fault);
    class_index_free(&classes);
    table->state = tour->assignment == VERIFY ? FIFTEEN_TABLE_SOUND : FIFTEEN_TABLE_UNCHECKED;
    if (status != FIFTEEN_IO_ERROR)
        return budget_set_error(&tour->budget, status);
    table->state = FIFTEEN_TABLE_DAMAGED;
    table->description = fault;
    return FIFTEEN_OK;
}

static fifteen_status remove_table(fifteen_context *context, fifteen_table_info *table)
{
    char path[PATH_SIZE];
    int error = path_join(path, context->cache_directory, table->file);
    if (!error)
        error = file_remove(path);
    table->state = FIFTEEN_TABLE_REMOVED;
    return error ? FAIL(context, FIFTEEN_IO_ERROR, "cannot remove %s: %s", path, strerror(error))
                 : FIFTEEN_OK;
}

static bool passes_filter(const struct tour *tour, const char *name, struct grid grid)
{
    if (tour->file)
        return strcmp(tour->file, name) == 0;
    return tour->grid.width == 0 ||
           (tour->grid.width == grid.width && tour->grid.height == grid.height);
}

static void visit_file(void *user, const char *name, uint64_t bytes)
{
    struct tour *tour = user;
    struct zpdb_pattern pattern;
    const char *rest = table_file_parse_name(name, &pattern);
    if (tour->status != FIFTEEN_OK || !rest || !passes_filter(tour, name, pattern.grid))
        return;
    bool is_partial = file_is_partial(rest);
    if (is_partial ? tour->assignment != REMOVE : *rest != '\0')
        return;

    char description[64];
    snprintf(description, sizeof description, "%u tiles of %ux%u%s", cells_count(pattern.homes),
             pattern.grid.width, pattern.grid.height, is_partial ? ", half written" : "");
    fifteen_table_info table = {.file = name, .description = description, .bytes = bytes};
    tour->status = tour->assignment == REMOVE ? remove_table(tour->budget.context, &table)
                                              : examine(tour, pattern, &table);
    if (tour->status == FIFTEEN_OK && tour->visit)
        tour->visit(tour->user, &table);
}

static fifteen_status set_filter(struct tour *tour, fifteen_context *context, const char *filter)
{
    struct zpdb_pattern pattern;
    if (!filter || table_file_parse_name(filter, &pattern)) {
        tour->file = filter;
        return FIFTEEN_OK;
    }
    fifteen_puzzle *puzzle;
    fifteen_status status = fifteen_puzzle_create(context, filter, &puzzle);
    if (status == FIFTEEN_OK && !puzzle_is_grid(puzzle))
        status = FAIL(context, FIFTEEN_UNSUPPORTED, "only flat grids have stored tables, not %s",
                      puzzle->name);
    if (status == FIFTEEN_OK)
        tour->grid = orientation_grid(orientation_canonical(puzzle->grid, 0));
    fifteen_puzzle_free(puzzle);
    return status;
}

static fifteen_status run_tour(fifteen_context *context, const char *filter,
                               const fifteen_limits *limits, struct tour tour)
{
    fifteen_status status = budget_start(&tour.budget, context, limits);
    if (status == FIFTEEN_OK)
        status = set_filter(&tour, context, filter);
    if (status != FIFTEEN_OK || !context->cache_directory)
        return status;
    int error = directory_visit(context->cache_directory, visit_file, &tour);
    if (error == ENOMEM)
        return FAIL_NO_MEMORY(context);
    return error ? FAIL(context, FIFTEEN_IO_ERROR, "cannot read %s: %s", context->cache_directory,
                        strerror(error))
                 : tour.status;
}

fifteen_status fifteen_tables_list(fifteen_context *context, const char *filter,
                                   fifteen_table_function visit, void *user)
{
    return run_tour(context, filter, NULL,
                    (struct tour){.assignment = LIST, .visit = visit, .user = user});
}

fifteen_status fifteen_tables_verify(fifteen_context *context, const char *filter,
                                     const fifteen_limits *limits, fifteen_table_function visit,
                                     void *user)
{
    return run_tour(context, filter, limits,
                    (struct tour){.assignment = VERIFY, .visit = visit, .user = user});
}

fifteen_status fifteen_tables_remove(fifteen_context *context, const char *filter,
                                     fifteen_table_function visit, void *user)
{
    return run_tour(context, filter, NULL,
                    (struct tour){.assignment = REMOVE, .visit = visit, .user = user});
}
