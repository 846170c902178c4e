#include "heuristics/zpdb/set.h"

#include "base/context.h"
#include "base/memory.h"
#include "heuristics/zpdb/build.h"
#include "heuristics/zpdb/file.h"
#include "platform/pages.h"

#include <string.h>

enum { MEGABYTE = 1000 * 1000, UNASKED_BYTES = 256 * MEGABYTE };

struct zpdb_set *zpdb_set_create(fifteen_context *context, const struct zpdb_set_spec *spec,
                                 unsigned blank_home)
{
    struct zpdb_set draft = {.context = context, .spec = spec};
    struct zpdb_set *set = memory_duplicate(context, &draft, sizeof draft);
    if (!set || !class_index_create(&set->classes, spec->grid)) {
        zpdb_set_free(set);
        return NULL;
    }
    struct zpdb_pattern patterns[MAX_PATTERNS];
    set->zpdb_count = zpdb_spec_patterns(spec, blank_home, patterns);
    for (unsigned i = 0; i < set->zpdb_count; i++) {
        set->zpdbs[i] = zpdb_of(patterns[i], &set->classes);
        set->bytes += zpdb_size(&set->zpdbs[i]);
    }
    return set;
}

void zpdb_set_free(struct zpdb_set *set)
{
    if (!set)
        return;
    class_index_free(&set->classes);
    pages_free(set->class_table, CLASS_TABLE_BYTES);
    pages_free(set->bits, set->bytes);
    memory_free(set->context, set->pruning.words);
    memory_free(set->context, set->keeping_all.words);
    memory_free(set->context, set);
}

uint64_t zpdb_set_bytes(const struct zpdb_set *set)
{
    return set->bytes + class_index_bytes(&set->classes) +
           (exceeds_16_cells(set->spec->grid) ? 0 : CLASS_TABLE_BYTES);
}

static uint64_t bytes_while_building(const struct zpdb_set *set, const struct zpdb *zpdb,
                                     bool holds_all)
{
    uint64_t others =
        holds_all ? zpdb_set_bytes(set) - zpdb_size(zpdb) : class_index_bytes(&set->classes);
    return others + zpdb_build_bytes(zpdb);
}

static uint64_t peak_bytes(const struct zpdb_set *set, bool holds_all)
{
    const struct zpdb_set_spec *spec = set->spec;
    uint64_t peak = zpdb_set_bytes(set) + automaton_build_bytes(spec->grid, spec->pruning_depth);
    for (unsigned i = 0; i < set->zpdb_count; i++) {
        uint64_t building = bytes_while_building(set, &set->zpdbs[i], holds_all);
        if (building > peak && !table_file_exists(set->context, set->zpdbs[i].pattern))
            peak = building;
    }
    return peak;
}

uint64_t zpdb_set_peak_bytes(const struct zpdb_set *set)
{
    return peak_bytes(set, true);
}

/* One call of zpdb_set_fill() or zpdb_set_store(). It gives each kind of note once. */
struct filling {
    struct zpdb_set *set;
    bool must_store;
    uint64_t memory;
    struct budget *budget;
    bool announced;
    bool excused;
};

static fifteen_status store(struct filling *filling, const struct zpdb *zpdb)
{
    fifteen_context *context = filling->set->context;
    const char *directory = context->cache_directory;
    if (!directory)
        return FIFTEEN_OK;
    uint64_t total =
        table_file_others_bytes(context, zpdb->pattern) + TABLE_HEADER_BYTES + zpdb_size(zpdb);
    bool is_allowed =
        filling->must_store || total <= UNASKED_BYTES || table_file_exists(context, zpdb->pattern);
    int error = is_allowed ? table_file_write(context, zpdb) : 0;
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

static fifteen_status build(struct filling *filling, const struct zpdb *zpdb)
{
    const struct zpdb_set *set = filling->set;
    if (bytes_while_building(set, zpdb, !filling->must_store) > filling->memory)
        return FIFTEEN_MEMORY_LIMIT;
    bool is_small = set->bytes < MEGABYTE;
    if (!filling->announced)
        context_note(set->context, "building the %s tables (%.0f %s)", set->spec->name,
                     (double)set->bytes / (is_small ? 1000 : MEGABYTE), is_small ? "kB" : "MB");
    filling->announced = true;
    fifteen_status status = zpdb_build(zpdb, filling->budget);
    return status == FIFTEEN_OK ? store(filling, zpdb) : status;
}

static fifteen_status obtain(struct filling *filling, const struct zpdb *zpdb)
{
    fifteen_context *context = filling->set->context;
    if (table_file_exists(context, zpdb->pattern)) {
        const char *fault;
        fifteen_status status = table_file_read(zpdb, filling->budget, &fault);
        if (status != FIFTEEN_IO_ERROR)
            return status;
        char name[TABLE_NAME_SIZE];
        table_file_name(zpdb->pattern, name);
        context_note(context, "the table %s is damaged: %s", name, fault);
        pages_discard(zpdb->bits, zpdb_size(zpdb));
    }
    return build(filling, zpdb);
}

fifteen_status zpdb_set_fill(struct zpdb_set *set, uint64_t memory, struct budget *budget)
{
    if (zpdb_set_peak_bytes(set) > memory)
        return FIFTEEN_MEMORY_LIMIT;
    set->bits = pages_allocate(set->bytes, PAGES_DENSE);
    if (!set->bits)
        return FIFTEEN_NO_MEMORY;
    if (!exceeds_16_cells(set->spec->grid)) {
        set->class_table = pages_allocate(CLASS_TABLE_BYTES, PAGES_DENSE);
        if (!set->class_table)
            return FIFTEEN_NO_MEMORY;
        class_index_tabulate(&set->classes, set->class_table);
    }

    struct filling filling = {.set = set, .memory = memory, .budget = budget};
    fifteen_status status = FIFTEEN_OK;
    uint8_t *bits = (uint8_t *)set->bits;
    for (unsigned i = 0; status == FIFTEEN_OK && i < set->zpdb_count; i++) {
        set->zpdbs[i].bits = bits;
        bits += zpdb_size(&set->zpdbs[i]);
        status = obtain(&filling, &set->zpdbs[i]);
    }
    struct grid grid = set->spec->grid;
    if (status == FIFTEEN_OK)
        status = automaton_build(&set->pruning, grid, set->spec->pruning_depth, budget);
    if (status == FIFTEEN_OK)
        status = automaton_build(&set->keeping_all, grid, AUTOMATON_KEEP_ALL, budget);
    return status;
}

fifteen_status zpdb_set_store(struct zpdb_set *set, uint64_t memory, struct budget *budget)
{
    struct filling filling = {.set = set, .must_store = true, .memory = memory, .budget = budget};
    uint64_t peak = peak_bytes(set, false);
    fifteen_status status = peak > memory ? FIFTEEN_MEMORY_LIMIT : FIFTEEN_OK;
    for (unsigned i = 0; status == FIFTEEN_OK && i < set->zpdb_count; i++) {
        struct zpdb zpdb = set->zpdbs[i];
        zpdb.bits = pages_allocate(zpdb_size(&zpdb), PAGES_DENSE);
        status = zpdb.bits ? obtain(&filling, &zpdb) : FIFTEEN_NO_MEMORY;
        pages_free(zpdb.bits, zpdb_size(&zpdb));
        if (status == FIFTEEN_MEMORY_LIMIT)
            peak = bytes_while_building(set, &zpdb, false);
    }
    if (status != FIFTEEN_MEMORY_LIMIT)
        return status;
    return FAIL(set->context, status, "the %s tables need %.0f MB of memory to build",
                set->spec->name, (double)peak / MEGABYTE + 0.5);
}
