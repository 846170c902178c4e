#include "pdb/cache.h"

#include "base/context.h"
#include "base/memory.h"
#include "platform/machine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The forecast for a batch is damped by this many imaginary easy boards, so that one hard board
 * does not decide it. */
enum { IMAGINARY_BOARDS = 4 };

static const double seconds_to_load_a_byte = 1e-9 / 3;

/* Of a run that is too short to build a whole set. */
static const double share_to_build = 0.75;

struct pdb_cache {
    fifteen_context *context;
    struct pdb_cache_entry *entries;
    uint64_t bytes; /* The ledger: what all the entries' sets hold. */
    uint64_t scan;
};

static void drop_set(struct pdb_cache *cache, struct pdb_cache_entry *entry, int level)
{
    struct pdb_set *set = entry->levels[level].set;
    if (!set)
        return;
    cache->bytes -= pdb_set_bytes(set);
    pdb_set_free(set);
    entry->levels[level].set = NULL;
    entry->nodes = 0;
    entry->boards = 0;
}

static void drop_entry(struct pdb_cache *cache, struct pdb_cache_entry **link)
{
    struct pdb_cache_entry *entry = *link;
    for (int level = 0; level < PDB_LEVELS; level++)
        drop_set(cache, entry, level);
    *link = entry->next;
    memory_free(cache->context, entry);
}

static void free_cache(struct pdb_cache *cache)
{
    while (cache->entries)
        drop_entry(cache, &cache->entries);
    memory_free(cache->context, cache);
}

static void estimate_level(struct pdb_cache_entry *entry, int number, const struct problem *problem)
{
    struct pdb_estimate estimate = {0};
    if (!entry->encoding->estimate(problem, (unsigned)number, &estimate))
        return;
    unsigned threads = problem->context->threads;
    if (entry->encoding->builds_on_one_thread && estimate.count > 0 && estimate.count < threads)
        threads = estimate.count;
    struct pdb_level *level = &entry->levels[number];
    *level = (struct pdb_level){.name = estimate.name,
                                .is_indispensable = estimate.is_indispensable,
                                .is_only_by_name = estimate.is_only_by_name,
                                .seconds_per_node = estimate.seconds_per_node,
                                .work_left = estimate.work_left,
                                .build_cost = estimate.finish_nodes,
                                .load_cost = estimate.finish_nodes,
                                .builders = threads,
                                .cost = estimate.finish_nodes,
                                .set = level->set};
    for (unsigned i = 0; i < estimate.count; i++) {
        double build = estimate.tables[i].build_nodes;
        double load = estimate.tables[i].bytes * seconds_to_load_a_byte / level->seconds_per_node;
        bool is_stored =
            !level->is_only_by_name && pdb_file_exists(problem->context, estimate.tables[i].file);
        level->bytes += estimate.tables[i].bytes;
        level->build_cost += build;
        level->load_cost += load;
        level->cost += is_stored ? load : build;
        level->step_cost = fmax(level->step_cost, is_stored ? 0 : build);
    }
    level->step_cost += level->load_cost;
}

static struct pdb_cache_entry *
find_or_add(struct pdb_cache *cache, const struct pdb_encoding *encoding, const struct pdb_key *key)
{
    for (struct pdb_cache_entry *entry = cache->entries; entry; entry = entry->next)
        if (entry->encoding == encoding && memcmp(&entry->key, key, sizeof *key) == 0)
            return entry;
    struct pdb_cache_entry *entry = memory_allocate(cache->context, 1, sizeof *entry);
    if (entry) {
        entry->encoding = encoding;
        entry->key = *key;
        entry->noted_level = NO_LEVEL;
        entry->next = cache->entries;
        cache->entries = entry;
    }
    return entry;
}

struct pdb_cache_entry *pdb_cache_acquire(const struct pdb_encoding *encoding,
                                          const struct problem *problem)
{
    fifteen_context *context = problem->context;
    if (!context->tables) {
        struct pdb_cache empty = {.context = context, .scan = 1};
        context->tables = memory_duplicate(context, &empty, sizeof empty);
        context->free_tables = free_cache;
    }
    struct pdb_key key = {0};
    encoding->make_key(problem, &key);
    struct pdb_cache_entry *entry =
        context->tables ? find_or_add(context->tables, encoding, &key) : NULL;
    if (!entry)
        return NULL;
    if (entry->scan != context->tables->scan)
        for (int level = pdb_strongest_loaded(entry) + 1; level < PDB_LEVELS; level++)
            if (entry->scan == 0 || entry->levels[level].name)
                estimate_level(entry, level, problem);
    entry->scan = context->tables->scan;
    entry->users++;
    return entry;
}

void pdb_cache_release(fifteen_context *context, struct pdb_cache_entry *entry)
{
    if (!entry || --entry->users > 0 || !entry->encoding->serves_one_goal)
        return;
    for (struct pdb_cache_entry **link = &context->tables->entries; *link;) {
        if (*link != entry && (*link)->users == 0 && (*link)->encoding == entry->encoding)
            drop_entry(context->tables, link);
        else
            link = &(*link)->next;
    }
}

void pdb_cache_rescan(fifteen_context *context)
{
    if (context->tables)
        context->tables->scan++;
}

uint64_t pdb_cache_bytes(const fifteen_context *context)
{
    return context->tables ? context->tables->bytes : 0;
}

uint64_t pdb_cache_trim(fifteen_context *context, const struct pdb_set *spared, uint64_t room)
{
    uint64_t held = pdb_cache_bytes(context) - (spared ? pdb_set_bytes(spared) : 0);
    if (held <= room)
        return held;
    struct pdb_cache *cache = context->tables;
    uint64_t kept = 0;
    for (int level = 0; level < PDB_LEVELS; level++) {
        for (struct pdb_cache_entry *entry = cache->entries; entry; entry = entry->next) {
            const struct pdb_set *set = entry->levels[level].set;
            uint64_t bytes = set && set != spared ? pdb_set_bytes(set) : 0;
            if (kept + bytes > room)
                drop_set(cache, entry, level);
            else
                kept += bytes;
        }
    }
    return kept;
}

int pdb_strongest_loaded(const struct pdb_cache_entry *entry)
{
    int level = entry ? PDB_LEVELS - 1 : NO_LEVEL;
    while (level > NO_LEVEL && !entry->levels[level].set)
        level--;
    return level;
}

int pdb_level_named(const struct pdb_cache_entry *entry, const char *name)
{
    int level = entry ? PDB_LEVELS - 1 : NO_LEVEL;
    while (level > NO_LEVEL &&
           (!entry->levels[level].name || strcmp(entry->levels[level].name, name) != 0))
        level--;
    return level;
}

fifteen_status pdb_fail_unknown_name(fifteen_context *context, const struct pdb_cache_entry *entry,
                                     const char *name)
{
    char names[PDB_LEVELS * (TABLES_NAME_SIZE + 2) + 1] = "";
    size_t end = 0;
    for (int level = 0; entry && level < PDB_LEVELS; level++)
        if (entry->levels[level].name)
            end += (size_t)snprintf(names + end, sizeof names - end, "%s%s", end > 0 ? ", " : "",
                                    entry->levels[level].name);
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "there are no tables called \"%.40s\" for this puzzle and metric; it has %s", name,
                end > 0 ? names : "none");
}

uint64_t pdb_demand_memory(const struct pdb_demand *demand)
{
    uint64_t memory = demand->budget->limits.memory;
    return demand->memory_share < 1 ? (uint64_t)((double)memory * demand->memory_share) : memory;
}

struct pdb_set *pdb_create_level(const struct pdb_cache_entry *entry, int level,
                                 const struct problem *problem)
{
    struct pdb_set *set = entry->encoding->create(problem, (unsigned)level);
    if (set)
        set->name = entry->levels[level].name;
    return set;
}

static bool found_no_room(fifteen_status status)
{
    return status == FIFTEEN_MEMORY_LIMIT || status == FIFTEEN_NO_MEMORY;
}

/* A batch hears of each set once, not once for each board. */
static void note_no_room(struct pdb_cache_entry *entry, int level, uint64_t peak,
                         const struct pdb_demand *demand)
{
    if (entry->noted_level == level)
        return;
    entry->noted_level = level;
    fifteen_context *context = demand->problem->context;
    const char *name = entry->levels[level].name;
    if (peak > pdb_demand_memory(demand))
        context_note(context, "the %s tables are left out, as they need %.0f MB of memory", name,
                     ceil((double)peak / demand->memory_share / 1e6));
    else
        context_note(context, "the %s tables are left out, as they need more memory", name);
}

fifteen_status pdb_cache_load(struct pdb_cache_entry *entry, int level,
                              const struct pdb_demand *demand)
{
    if (entry->levels[level].set)
        return FIFTEEN_OK;
    fifteen_context *context = demand->problem->context;
    struct pdb_set *set = pdb_create_level(entry, level, demand->problem);
    if (!set)
        return FIFTEEN_NO_MEMORY;
    set->is_always_stored = demand->is_saved;
    uint64_t memory = pdb_demand_memory(demand);
    uint64_t peak = pdb_set_peak_bytes(set);
    if (peak <= memory)
        memory -= pdb_cache_trim(context, NULL, memory - peak);
    fifteen_status status = pdb_set_fill(set, memory, demand->budget);
    if (status != FIFTEEN_OK) {
        pdb_set_free(set);
        if (found_no_room(status))
            note_no_room(entry, level, peak, demand);
        return status;
    }
    entry->levels[level].set = set;
    context->tables->bytes += pdb_set_bytes(set);
    /* Its tables may be stored now, which makes it cheaper to get back if it is dropped. */
    estimate_level(entry, level, demand->problem);
    return FIFTEEN_OK;
}

void pdb_count_estimates(struct pdb_set *set, size_t count, uint64_t memory)
{
    enum { MEMO_BYTES_PER_ESTIMATE = 1 << 12, PARTS_FOR_A_MEMO = 8 };
    struct pdb_cache *cache = set->context->tables;
    uint64_t bytes = pdb_set_memo_bytes(set);
    set->estimates += count;
    if (set->memo || set->estimates < bytes / MEMO_BYTES_PER_ESTIMATE ||
        bytes > memory / PARTS_FOR_A_MEMO || cache->bytes + bytes > memory)
        return;
    set->memo = pages_allocate((size_t)bytes, PAGES_DENSE);
    set->estimates = 0;
    cache->bytes += set->memo ? bytes : 0;
}

void pdb_count_nodes(struct pdb_cache_entry *entry, uint64_t nodes, bool is_new_board)
{
    entry->nodes += nodes;
    if (is_new_board)
        entry->boards++;
}

/* How many times the work done so far the whole batch is expected to take. */
static double expected_growth(const struct pdb_cache_entry *entry, const struct pdb_demand *demand)
{
    if (demand->is_repeatable || demand->boards_to_come == 0)
        return 1;
    /* The later boards may have other goals, so count on no more work than has been seen. */
    if (entry->encoding->serves_one_goal)
        return 2;
    return 1 + (double)demand->boards_to_come / (double)(entry->boards + IMAGINARY_BOARDS);
}

static double cost_of(const struct pdb_level *level, const struct pdb_demand *demand)
{
    return demand->is_repeatable ? level->build_cost : level->cost;
}

static double seconds_for(const struct pdb_level *level, double cost)
{
    return cost * level->seconds_per_node / level->builders;
}

/* The part of the time left that getting a set may take, or 0 if there is too little. A search that
 * is saved can build a set over several runs, and a batch over several boards, some tables in each.
 * They keep the rest of the time to search, in case the tables cannot be stored. */
static double time_share_for(const struct pdb_cache_entry *entry, int number,
                             const struct pdb_demand *demand)
{
    const struct pdb_level *level = &entry->levels[number];
    double seconds = budget_remaining(demand->budget);
    if (number >= entry->cut_off_level && 2 * entry->too_few_seconds > seconds)
        return 0;
    if (seconds_for(level, cost_of(level, demand)) <= seconds)
        return 1;
    bool can_go_on_later =
        demand->is_saved || (demand->boards_to_come > 0 && level->bytes < PDB_UNASKED_BYTES);
    bool can_build_in_parts = can_go_on_later && !demand->is_repeatable &&
                              demand->problem->context->cache_directory &&
                              !entry->encoding->serves_one_goal;
    return can_build_in_parts && seconds_for(level, level->step_cost) <= seconds * share_to_build
               ? share_to_build
               : 0;
}

static uint64_t nodes_until_level(const struct pdb_cache_entry *entry, int number,
                                  const struct pdb_demand *demand)
{
    const struct pdb_level *level = &entry->levels[number];
    bool is_refused =
        number >= entry->refused_level && pdb_demand_memory(demand) <= entry->refused_memory;
    if (!level->name || level->is_only_by_name || is_refused ||
        time_share_for(entry, number, demand) == 0)
        return UINT64_MAX;
    if (level->is_indispensable || number < demand->earned_levels)
        return 0;
    double worth = cost_of(level, demand) / (1 - level->work_left);
    if (!demand->is_repeatable && demand->nodes_to_come >= worth)
        return 0;
    uint64_t due = (uint64_t)(worth / expected_growth(entry, demand));
    uint64_t spent = demand->own_nodes;
    if (!demand->is_repeatable && entry->nodes > spent)
        spent = entry->nodes;
    return due > spent ? due - spent : 0;
}

uint64_t pdb_nodes_until_upgrade(const struct pdb_cache_entry *entry,
                                 const struct pdb_demand *demand)
{
    uint64_t fewest = UINT64_MAX;
    for (int level = demand->level + 1; level < PDB_LEVELS; level++) {
        uint64_t nodes = nodes_until_level(entry, level, demand);
        fewest = nodes < fewest ? nodes : fewest;
    }
    return fewest;
}

/* A build that stored nothing in this time is not tried again, or each board of a batch would lose
 * its time to the same unfinished table. */
static void note_cut_off(struct pdb_cache_entry *entry, int number, double seconds,
                         const struct problem *problem)
{
    const struct pdb_level *level = &entry->levels[number];
    double cost = level->cost;
    estimate_level(entry, number, problem);
    if (level->cost < cost || level->is_indispensable)
        return;
    entry->cut_off_level = number;
    entry->too_few_seconds = seconds;
}

fifteen_status pdb_upgrade(struct pdb_cache_entry *entry, struct pdb_demand *demand)
{
    for (int level = PDB_LEVELS - 1; level > demand->level; level--) {
        if (nodes_until_level(entry, level, demand) > 0)
            continue;
        double seconds = budget_remaining(demand->budget);
        struct pdb_demand part = *demand;
        double share = time_share_for(entry, level, demand);
        struct budget budget = budget_part(demand->budget, share);
        if (share < 1)
            part.budget = &budget;
        fifteen_status status = pdb_cache_load(entry, level, &part);
        if (status == FIFTEEN_TIME_LIMIT)
            note_cut_off(entry, level, seconds, demand->problem);
        if (status == FIFTEEN_TIME_LIMIT && share < 1)
            continue;
        if (status == FIFTEEN_OK)
            demand->level = level;
        if (!found_no_room(status))
            return status;
        entry->refused_level = level;
        entry->refused_memory = pdb_demand_memory(demand);
    }
    return FIFTEEN_OK;
}

void pdb_advise_storing(struct pdb_cache_entry *entry, const struct pdb_demand *demand)
{
    fifteen_context *context = demand->problem->context;
    for (int number = demand->level + 1; number < PDB_LEVELS && !entry->has_advised; number++) {
        const struct pdb_level *level = &entry->levels[number];
        entry->has_advised = context->cache_directory && pdb_has_files(entry->encoding) &&
                             !level->is_only_by_name && level->cost > level->load_cost &&
                             (double)entry->nodes > level->load_cost &&
                             level->bytes < (double)pdb_demand_memory(demand);
        if (entry->has_advised)
            context_note(context,
                         "the %s tables would have been faster; \"fifteen tables build\", given "
                         "this puzzle, goal and metric, stores them",
                         level->name);
    }
}
