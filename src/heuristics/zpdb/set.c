#include "heuristics/zpdb/set.h"

#include "base/context.h"
#include "base/memory.h"
#include "heuristics/zpdb/build.h"
#include "heuristics/zpdb/file.h"
#include "platform/pages.h"

#include <string.h>

enum { MEGABYTE = 1000 * 1000, UNASKED_BYTES = 256 * MEGABYTE };

struct table_set *table_set_create(fifteen_context *context, const struct plan *plan,
                                   unsigned blank_home)
{
    struct table_set draft = {.context = context, .plan = plan};
    struct table_set *set = memory_duplicate(context, &draft, sizeof draft);
    if (!set || !blocks_create(&set->blocks, plan->grid)) {
        table_set_free(set);
        return NULL;
    }
    struct pattern patterns[MAX_PATTERNS];
    set->database_count = plan_patterns(plan, blank_home, patterns);
    for (unsigned i = 0; i < set->database_count; i++) {
        set->databases[i] = database_of(patterns[i], &set->blocks);
        set->bytes += database_size(&set->databases[i]);
    }
    return set;
}

void table_set_free(struct table_set *set)
{
    if (!set)
        return;
    blocks_free(&set->blocks);
    pages_free(set->block_table, BLOCK_TABLE_BYTES);
    pages_free(set->bits, set->bytes);
    memory_free(set->context, set->pruning.words);
    memory_free(set->context, set->keeping_all.words);
    memory_free(set->context, set);
}

uint64_t table_set_bytes(const struct table_set *set)
{
    return set->bytes + blocks_bytes(&set->blocks) +
           (is_wide(set->plan->grid) ? 0 : BLOCK_TABLE_BYTES);
}

static uint64_t bytes_while_building(const struct table_set *set, const struct database *database,
                                     bool holds_all)
{
    uint64_t others =
        holds_all ? table_set_bytes(set) - database_size(database) : blocks_bytes(&set->blocks);
    return others + database_build_bytes(database);
}

static uint64_t peak_bytes(const struct table_set *set, bool holds_all)
{
    const struct plan *plan = set->plan;
    uint64_t peak = table_set_bytes(set) + automaton_build_bytes(plan->grid, plan->pruning_depth);
    for (unsigned i = 0; i < set->database_count; i++) {
        uint64_t building = bytes_while_building(set, &set->databases[i], holds_all);
        if (building > peak && !table_file_exists(set->context, set->databases[i].pattern))
            peak = building;
    }
    return peak;
}

uint64_t table_set_peak_bytes(const struct table_set *set)
{
    return peak_bytes(set, true);
}

/* One call of table_set_fill() or table_set_store(). It gives each kind of note once. */
struct filling {
    struct table_set *set;
    bool must_store;
    uint64_t memory;
    struct budget *budget;
    bool announced;
    bool excused;
};

static fifteen_status store(struct filling *filling, const struct database *database)
{
    fifteen_context *context = filling->set->context;
    const char *directory = context->cache_directory;
    if (!directory)
        return FIFTEEN_OK;
    uint64_t total = table_file_others_bytes(context, database->pattern) + TABLE_HEADER_BYTES +
                     database_size(database);
    bool is_allowed = filling->must_store || total <= UNASKED_BYTES ||
                      table_file_exists(context, database->pattern);
    int error = is_allowed ? table_file_write(context, database) : 0;
    if (error && filling->must_store)
        return FAIL(context, FIFTEEN_IO_ERROR, "cannot store tables in %s: %s", directory,
                    strerror(error));
    if (error && !filling->excused)
        context_note(context, "cannot store tables in %s (%s), so they last only for this run",
                     directory, strerror(error));
    if (!is_allowed && !filling->excused)
        context_note(context,
                     "storing these tables would take %s past %d MB, so they last only for this "
                     "run; \"fifteen tables build\" stores them",
                     directory, UNASKED_BYTES / MEGABYTE);
    filling->excused |= error || !is_allowed;
    return FIFTEEN_OK;
}

static fifteen_status build(struct filling *filling, const struct database *database)
{
    const struct table_set *set = filling->set;
    if (bytes_while_building(set, database, !filling->must_store) > filling->memory)
        return FIFTEEN_MEMORY_LIMIT;
    bool is_small = set->bytes < MEGABYTE;
    if (!filling->announced)
        context_note(set->context, "building the %s tables (%.0f %s)", set->plan->name,
                     (double)set->bytes / (is_small ? 1000 : MEGABYTE), is_small ? "kB" : "MB");
    filling->announced = true;
    fifteen_status status = database_build(database, filling->budget);
    return status == FIFTEEN_OK ? store(filling, database) : status;
}

static fifteen_status obtain(struct filling *filling, const struct database *database)
{
    fifteen_context *context = filling->set->context;
    if (table_file_exists(context, database->pattern)) {
        const char *fault;
        fifteen_status status = table_file_read(database, filling->budget, &fault);
        if (status != FIFTEEN_IO_ERROR)
            return status;
        char name[TABLE_NAME_SIZE];
        table_file_name(database->pattern, name);
        context_note(context, "the table %s is damaged: %s", name, fault);
        pages_discard(database->bits, database_size(database));
    }
    return build(filling, database);
}

fifteen_status table_set_fill(struct table_set *set, uint64_t memory, struct budget *budget)
{
    if (table_set_peak_bytes(set) > memory)
        return FIFTEEN_MEMORY_LIMIT;
    set->bits = pages_allocate(set->bytes, PAGES_DENSE);
    if (!set->bits)
        return FIFTEEN_NO_MEMORY;
    if (!is_wide(set->plan->grid)) {
        set->block_table = pages_allocate(BLOCK_TABLE_BYTES, PAGES_DENSE);
        if (!set->block_table)
            return FIFTEEN_NO_MEMORY;
        blocks_tabulate(&set->blocks, set->block_table);
    }

    struct filling filling = {.set = set, .memory = memory, .budget = budget};
    fifteen_status status = FIFTEEN_OK;
    uint8_t *bits = (uint8_t *)set->bits;
    for (unsigned i = 0; status == FIFTEEN_OK && i < set->database_count; i++) {
        set->databases[i].bits = bits;
        bits += database_size(&set->databases[i]);
        status = obtain(&filling, &set->databases[i]);
    }
    struct grid grid = set->plan->grid;
    if (status == FIFTEEN_OK)
        status = automaton_build(&set->pruning, grid, set->plan->pruning_depth, budget);
    if (status == FIFTEEN_OK)
        status = automaton_build(&set->keeping_all, grid, AUTOMATON_KEEP_ALL, budget);
    return status;
}

fifteen_status table_set_store(struct table_set *set, uint64_t memory, struct budget *budget)
{
    struct filling filling = {.set = set, .must_store = true, .memory = memory, .budget = budget};
    uint64_t peak = peak_bytes(set, false);
    fifteen_status status = peak > memory ? FIFTEEN_MEMORY_LIMIT : FIFTEEN_OK;
    for (unsigned i = 0; status == FIFTEEN_OK && i < set->database_count; i++) {
        struct database database = set->databases[i];
        database.bits = pages_allocate(database_size(&database), PAGES_DENSE);
        status = database.bits ? obtain(&filling, &database) : FIFTEEN_NO_MEMORY;
        pages_free(database.bits, database_size(&database));
        if (status == FIFTEEN_MEMORY_LIMIT)
            peak = bytes_while_building(set, &database, false);
    }
    if (status != FIFTEEN_MEMORY_LIMIT)
        return status;
    return FAIL(set->context, status, "the %s tables need %.0f MB of memory to build",
                set->plan->name, (double)peak / MEGABYTE + 0.5);
}
