#include "heuristics/zpdb/store.h"

#include "base/context.h"
#include "base/memory.h"
#include "heuristics/zpdb/file.h"

/* Only the ratios of these matter, but for the last, which is on the slow side so that a deadline
 * is not gambled on a table. */
static const double nodes_to_read_a_byte = 1.0 / 30;
static const double nodes_to_build_a_byte = 4;
static const double seconds_for_a_node = 10e-9;
/* Those nodes are a narrow grid's. */
static const double nodes_in_a_wide_node = 8;

struct table_store {
    fifteen_context *context;
    struct shelf *shelves;
};

static void drop_set(struct shelf *shelf, size_t index)
{
    zpdb_set_free(shelf->sets[index]);
    shelf->sets[index] = NULL;
    rent_restart(&shelf->rent);
}

static void free_store(struct table_store *store)
{
    while (store->shelves) {
        struct shelf *shelf = store->shelves;
        store->shelves = shelf->next;
        for (size_t index = 0; index < MAX_ZPDB_SETS; index++)
            drop_set(shelf, index);
        memory_free(store->context, shelf);
    }
    memory_free(store->context, store);
}

struct shelf *store_shelf(fifteen_context *context, struct grid grid, unsigned blank_home)
{
    if (!context->tables) {
        struct table_store empty = {.context = context};
        context->tables = memory_duplicate(context, &empty, sizeof empty);
        context->free_tables = free_store;
        if (!context->tables)
            return NULL;
    }
    struct shelf **link = &context->tables->shelves;
    for (; *link; link = &(*link)->next)
        if ((*link)->grid.width == grid.width && (*link)->grid.height == grid.height &&
            (*link)->blank_home == blank_home)
            return *link;
    struct shelf empty = {.grid = grid, .blank_home = blank_home};
    return *link = memory_duplicate(context, &empty, sizeof empty);
}

/* Keeps the sets that fit in `room` bytes together, the weakest first, and returns their size. */
static uint64_t keep_within(struct table_store *store, uint64_t room)
{
    uint64_t kept = 0;
    for (size_t index = 0; index < MAX_ZPDB_SETS; index++) {
        for (struct shelf *shelf = store->shelves; shelf; shelf = shelf->next) {
            uint64_t bytes = shelf->sets[index] ? zpdb_set_bytes(shelf->sets[index]) : 0;
            if (kept + bytes > room)
                drop_set(shelf, index);
            else
                kept += bytes;
        }
    }
    return kept;
}

static size_t index_of(const struct zpdb_set_spec *spec)
{
    return (size_t)(spec - zpdb_spec_for(spec->grid, 0));
}

fifteen_status shelf_open(struct shelf *shelf, const struct zpdb_set_spec *spec,
                          struct budget *budget)
{
    if (shelf->sets[index_of(spec)])
        return FIFTEEN_OK;
    struct zpdb_set *fresh = zpdb_set_create(budget->context, spec, shelf->blank_home);
    if (!fresh)
        return FIFTEEN_NO_MEMORY;
    uint64_t memory = budget->limits.memory;
    uint64_t peak = zpdb_set_peak_bytes(fresh);
    if (peak <= memory)
        memory -= keep_within(budget->context->tables, memory - peak);
    fifteen_status status = zpdb_set_fill(fresh, memory, budget);
    if (status != FIFTEEN_OK) {
        zpdb_set_free(fresh);
        return rent_excuse(&shelf->rent, status, spec->name, peak, budget);
    }
    shelf->sets[index_of(spec)] = fresh;
    rent_restart(&shelf->rent);
    return FIFTEEN_OK;
}

const struct zpdb_set *shelf_peek(const struct shelf *shelf, const struct zpdb_set_spec *spec)
{
    if (spec)
        return shelf->sets[index_of(spec)];
    for (size_t index = MAX_ZPDB_SETS; index-- > 0;)
        if (shelf->sets[index])
            return shelf->sets[index];
    return NULL;
}

static const struct zpdb_set_spec *next_plan(const struct shelf *shelf)
{
    const struct zpdb_set *best = shelf_peek(shelf, NULL);
    return zpdb_spec_for(shelf->grid, best ? index_of(best->spec) + 1 : 0);
}

/* Counting the blocks would take longer than an easy board does, so allow a fixed number for each
 * set of cells. */
static double rough_bytes(struct zpdb_pattern pattern)
{
    double entries = exceeds_16_cells(pattern.grid) ? 1.5 : 3;
    for (unsigned tile = 0; tile < cells_count(pattern.homes); tile++)
        entries *= grid_cells(pattern.grid) - tile;
    return entries / 8;
}

struct volume {
    double stored;
    double missing;
};

static struct volume volume_of(const struct shelf *shelf, const struct zpdb_set_spec *spec,
                               const fifteen_context *context)
{
    struct volume bytes = {0};
    struct zpdb_pattern patterns[MAX_PATTERNS];
    for (unsigned i = zpdb_spec_patterns(spec, shelf->blank_home, patterns); i-- > 0;) {
        if (table_file_exists(context, patterns[i]))
            bytes.stored += rough_bytes(patterns[i]);
        else
            bytes.missing += rough_bytes(patterns[i]);
    }
    return bytes;
}

static double cost_in_nodes(const struct zpdb_set_spec *spec, struct volume bytes)
{
    /* A narrow grid's automaton is lost in the rest. */
    double automaton = exceeds_16_cells(spec->grid)
                           ? (double)automaton_build_bytes(spec->grid, spec->pruning_depth)
                           : 0;
    return automaton + bytes.stored * nodes_to_read_a_byte + bytes.missing * nodes_to_build_a_byte;
}

/* A narrow grid's first set costs next to nothing, and little can be done without it. */
static bool is_indispensable(const struct zpdb_set_spec *spec)
{
    return index_of(spec) == 0 && !exceeds_16_cells(spec->grid);
}

uint64_t shelf_allowance(const struct shelf *shelf, size_t boards_to_come,
                         const struct budget *budget)
{
    const struct zpdb_set_spec *spec = next_plan(shelf);
    if (!spec || rent_is_refused(&shelf->rent, budget))
        return UINT64_MAX;
    double cost = cost_in_nodes(spec, volume_of(shelf, spec, budget->context));
    if (!rent_has_time(&shelf->rent, cost * seconds_for_a_node, budget))
        return UINT64_MAX;
    if (is_indispensable(spec))
        return 0;
    if (exceeds_16_cells(shelf->grid))
        cost /= nodes_in_a_wide_node;
    return rent_allowance(&shelf->rent, cost, boards_to_come);
}

fifteen_status shelf_upgrade(struct shelf *shelf, struct budget *budget)
{
    const struct zpdb_set_spec *spec = next_plan(shelf);
    double seconds = is_indispensable(spec) ? 0 : budget_remaining(budget);
    return rent_settle(&shelf->rent, shelf_open(shelf, spec, budget), seconds, budget);
}

void shelf_advise(struct shelf *shelf, const struct budget *budget)
{
    const struct zpdb_set_spec *spec = next_plan(shelf);
    if (!spec || shelf->has_advised || !budget->context->cache_directory)
        return;
    struct volume bytes = volume_of(shelf, spec, budget->context);
    struct volume if_stored = {.stored = bytes.stored + bytes.missing};
    shelf->has_advised =
        bytes.missing > 0 && if_stored.stored < (double)budget->limits.memory &&
        (double)shelf->rent.nodes * nodes_in_a_wide_node > cost_in_nodes(spec, if_stored);
    if (shelf->has_advised)
        context_note(budget->context,
                     "the %s tables would have been faster; \"fifteen tables build\" stores them",
                     spec->name);
}
