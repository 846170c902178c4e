#include "pdb/set.h"

#include "base/context.h"
#include "base/parallel.h"
#include "platform/machine.h"

#include <stdio.h>
#include <string.h>

enum { MEGABYTE = 1000 * 1000 };

void pdb_key_of_grid(const struct problem *problem, struct pdb_key *key)
{
    key->words[0] = problem->canonical.grid.width;
    key->words[1] = problem->canonical.grid.height;
    key->words[2] = problem->canonical.blank_home;
}

fifteen_status pdb_file_prefix_of_grid(const fifteen_puzzle *puzzle,
                                       char prefix[PDB_FILE_NAME_SIZE])
{
    prefix[0] = '\0';
    if (puzzle_is_grid(puzzle)) {
        struct grid grid = orientation_grid(orientation_canonical(puzzle->grid, 0));
        snprintf(prefix, PDB_FILE_NAME_SIZE, "%ux%u-", grid.width, grid.height);
    }
    return FIFTEEN_OK;
}

uint64_t pdb_set_entry_bytes(const struct pdb_set *set)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < set->count; i++)
        bytes += set->tables[i].bytes;
    return bytes;
}

uint64_t pdb_set_bytes(const struct pdb_set *set)
{
    return pdb_set_entry_bytes(set) + set->index_bytes + (set->memo ? pdb_set_memo_bytes(set) : 0);
}

void pdb_set_free(struct pdb_set *set)
{
    if (!set)
        return;
    if (set->memo)
        pages_free((void *)set->memo, (size_t)pdb_set_memo_bytes(set));
    pages_free(set->entries, (size_t)pdb_set_entry_bytes(set));
    set->encoding->destroy(set);
}

/* One call of pdb_set_fill() or pdb_set_store(). It gives each kind of note once. */
struct pdb_loader {
    struct pdb_set *set;
    bool only_stores;
    uint64_t memory;
    struct budget *budget;
    uint64_t needed; /* The memory that did not fit, after FIFTEEN_MEMORY_LIMIT. */
    bool has_noted_building;
    bool has_noted_storing;
    bool has_noted_not_storing;
    unsigned missing[MAX_SET_TABLES]; /* The tables that are being built, and how each ended. */
    fifteen_status statuses[MAX_SET_TABLES];
};

static uint64_t bytes_while_building(const struct pdb_set *set, const struct pdb_table *table,
                                     bool keeps_every_table)
{
    return (keeps_every_table ? pdb_set_bytes(set) - table->bytes : set->index_bytes) +
           table->build_bytes;
}

static uint64_t peak_bytes(const struct pdb_set *set, bool keeps_every_table)
{
    uint64_t peak = pdb_set_bytes(set) + set->finish_bytes;
    for (const struct pdb_table *table = set->tables; table < set->tables + set->count; table++) {
        uint64_t building = bytes_while_building(set, table, keeps_every_table);
        if (building > peak && !pdb_file_exists(set->context, table->file))
            peak = building;
    }
    return peak;
}

uint64_t pdb_set_peak_bytes(const struct pdb_set *set)
{
    return peak_bytes(set, true);
}

static bool keeps_what_it_builds(const struct pdb_loader *loader)
{
    return loader->only_stores || !loader->set->encoding->serves_one_goal;
}

static fifteen_status store(struct pdb_loader *loader, const struct pdb_table *table)
{
    fifteen_context *context = loader->set->context;
    const char *directory = context->cache_directory;
    if (!directory || !keeps_what_it_builds(loader))
        return FIFTEEN_OK;
    uint64_t total = pdb_files_bytes(context, table->file) + PDB_HEADER_BYTES + table->bytes;
    bool is_allowed = loader->only_stores || loader->set->is_always_stored ||
                      total <= PDB_UNASKED_BYTES || pdb_file_exists(context, table->file);
    int error = is_allowed ? pdb_file_write(context, table) : 0;
    if (error && loader->only_stores)
        return FAIL(context, FIFTEEN_IO_ERROR, "cannot store tables in %s: %s", directory,
                    strerror(error));
    if (loader->set->is_always_stored && !error && total > PDB_UNASKED_BYTES &&
        !loader->has_noted_storing) {
        context_note(context,
                     "storing these tables in %s, so that the next run with this checkpoint has "
                     "them; \"fifteen tables remove\" frees the space",
                     directory);
        loader->has_noted_storing = true;
    }
    if (error && !loader->has_noted_not_storing)
        context_note(context, "cannot store tables in %s (%s), so they last only for this run",
                     directory, strerror(error));
    if (!is_allowed && !loader->has_noted_not_storing)
        context_note(context,
                     "storing these tables would take %s past %d MB, so they last only for this "
                     "run; \"fifteen tables build\" stores them",
                     directory, PDB_UNASKED_BYTES / MEGABYTE);
    loader->has_noted_not_storing |= error || !is_allowed;
    return FIFTEEN_OK;
}

static void note_building(struct pdb_loader *loader)
{
    const struct pdb_set *set = loader->set;
    double bytes = (double)pdb_set_entry_bytes(set);
    bool is_small = bytes < MEGABYTE;
    if (!loader->has_noted_building && keeps_what_it_builds(loader))
        context_note(set->context, "building the %s tables (%.0f %s)", set->name,
                     bytes / (is_small ? 1000 : MEGABYTE), is_small ? "kB" : "MB");
    loader->has_noted_building = true;
}

static void build_missing(void *shared, unsigned worker, size_t index)
{
    struct pdb_loader *loader = shared;
    struct budget budget = worker == 0 ? *loader->budget : budget_silenced(loader->budget);
    loader->statuses[index] =
        loader->set->encoding->build(loader->set, loader->missing[index], &budget);
}

/* Gives FIFTEEN_END if the table has to be built. */
static fifteen_status read_table(struct pdb_loader *loader, const struct pdb_table *table)
{
    fifteen_context *context = loader->set->context;
    if (pdb_file_exists(context, table->file)) {
        const char *fault;
        fifteen_status status = pdb_file_read(table, loader->budget, &fault);
        if (status != FIFTEEN_IO_ERROR)
            return status;
        context_note(context, "the table %s is damaged: %s", table->file, fault);
        memset(table->entries, 0, table->bytes);
        pages_discard(table->entries, table->bytes);
    }
    loader->needed = bytes_while_building(loader->set, table, !loader->only_stores);
    return loader->needed > loader->memory ? FIFTEEN_MEMORY_LIMIT : FIFTEEN_END;
}

/* Reads the tables from `first` up to `end`, and builds those that are missing side by side. */
static fifteen_status read_or_build(struct pdb_loader *loader, unsigned first, unsigned end)
{
    const struct pdb_set *set = loader->set;
    unsigned count = 0;
    for (unsigned i = first; i < end; i++) {
        fifteen_status status = read_table(loader, &set->tables[i]);
        if (status == FIFTEEN_END)
            loader->missing[count++] = i;
        else if (status != FIFTEEN_OK)
            return status;
    }
    if (count == 0)
        return FIFTEEN_OK;
    note_building(loader);
    parallel_each(set->context->threads, count, build_missing, loader);
    fifteen_status status = FIFTEEN_OK;
    for (unsigned i = 0; status == FIFTEEN_OK && i < count; i++) {
        status = loader->statuses[i];
        if (status == FIFTEEN_OK)
            status = store(loader, &set->tables[loader->missing[i]]);
    }
    return status;
}

fifteen_status pdb_set_fill(struct pdb_set *set, uint64_t memory, struct budget *budget)
{
    if (pdb_set_peak_bytes(set) > memory)
        return FIFTEEN_MEMORY_LIMIT;
    uint64_t bytes = pdb_set_entry_bytes(set);
    set->entries = bytes <= SIZE_MAX ? pages_allocate((size_t)bytes, PAGES_DENSE) : NULL;
    if (!set->entries)
        return FIFTEEN_NO_MEMORY;
    uint8_t *entries = set->entries;
    for (unsigned i = 0; i < set->count; entries += set->tables[i++].bytes)
        set->tables[i].entries = entries;

    struct pdb_loader loader = {.set = set, .memory = memory, .budget = budget};
    unsigned step = set->encoding->builds_on_one_thread ? set->count : 1;
    fifteen_status status = FIFTEEN_OK;
    for (unsigned first = 0; status == FIFTEEN_OK && first < set->count; first += step)
        status = read_or_build(&loader, first, first + step);
    return status == FIFTEEN_OK ? set->encoding->finish(set, budget) : status;
}

static fifteen_status store_and_free(struct pdb_loader *loader, unsigned first, unsigned end)
{
    struct pdb_table *tables = loader->set->tables;
    bool allocated = true;
    for (unsigned i = first; i < end; i++) {
        tables[i].entries = pages_allocate(tables[i].bytes, PAGES_DENSE);
        allocated &= tables[i].entries != NULL;
    }
    fifteen_status status = allocated ? read_or_build(loader, first, end) : FIFTEEN_NO_MEMORY;
    for (unsigned i = first; i < end; i++) {
        pages_free(tables[i].entries, tables[i].bytes);
        tables[i].entries = NULL;
    }
    return status;
}

fifteen_status pdb_set_store(struct pdb_set *set, uint64_t memory, struct budget *budget,
                             uint64_t *needed)
{
    struct pdb_loader loader = {.set = set,
                                .only_stores = true,
                                .memory = memory,
                                .budget = budget,
                                .needed = peak_bytes(set, false)};
    unsigned step = set->encoding->builds_on_one_thread ? set->count : 1;
    fifteen_status status = loader.needed > memory ? FIFTEEN_MEMORY_LIMIT : FIFTEEN_OK;
    for (unsigned first = 0; status == FIFTEEN_OK && first < set->count; first += step)
        status = store_and_free(&loader, first, first + step);
    *needed = loader.needed;
    return status;
}
