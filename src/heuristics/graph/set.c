/* The sets "graph-1" to "graph-7". This file partitions the tiles into patterns, finds the graph's
 * automorphisms, and defines the pdb_encoding through which the cache builds, stores and verifies
 * the databases. */
#include "heuristics/graph/graph.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(sizeof(struct graph_pattern) <= MAX_PDB_DEFINITION_BYTES, "a file can define it");
_Static_assert((int)MAX_PATTERN_SIZE == (int)PDB_LEVELS, "each size has a level");
_Static_assert(1 + 2 * MAX_PATTERN_CELLS <= PDB_KEY_WORDS, "a key holds a graph and a goal");

static const char *const names[MAX_PATTERN_SIZE] = {"graph-1", "graph-2", "graph-3", "graph-4",
                                                    "graph-5", "graph-6", "graph-7"};

/* Smaller patterns add too little to the distance sum. */
enum { SMALLEST_USEFUL_SIZE = 3 };

/* A larger set prunes so much more that it pays to build it once the search has done a quarter of
 * the work that the build will take. So both figures take a node to be four times as slow as it is.
 */
static const double seconds_per_node = 200e-9;
static const double nodes_to_build_a_placement = 0.5; /* Twice that if the blank is in the index. */

/* The distance from a cell to the nearest that is blank in the goal. */
static uint32_t distance_to_blank(const struct state_space *space, uint32_t cell)
{
    const uint16_t *distances = state_space_distances(space, cell);
    uint32_t nearest = OTHER_COMPONENT;
    for (uint32_t blank = 0; blank < space->blanks; blank++)
        if (distances[space->homes[blank]] < nearest)
            nearest = distances[space->homes[blank]];
    return nearest;
}

/* The cost of adding a kind of tile to a pattern. Tiles whose homes are close get in each other's
 * way, so they belong together. Ties go to tiles far from the blanks' homes. */
static int64_t placement_cost(const struct state_space *space, const struct pattern_pieces *pattern,
                              struct piece_kind kind)
{
    int64_t sum = 0;
    for (uint32_t piece = kind.first; piece < kind.first + kind.count; piece++) {
        const uint16_t *distances = state_space_distances(space, space->homes[piece]);
        for (uint32_t i = 0; i < pattern->size; i++)
            sum += MAX_PATTERN_CELLS * distances[space->homes[pattern->pieces[i]]];
        sum -= distance_to_blank(space, space->homes[piece]);
    }
    return sum / kind.count;
}

/* Adds to the last pattern the cheapest kind of tile that is in no pattern yet. False if none
 * fits. */
static bool grow(struct graph_partition *partition, const struct state_space *space, uint32_t size)
{
    struct pattern_pieces *pattern = &partition->list[partition->count];
    struct piece_kind best = {0};
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        struct piece_kind kind = space->kinds[piece];
        if (partition->pattern_of[piece] == NO_PATTERN && pattern->size + kind.count <= size &&
            (best.count == 0 ||
             placement_cost(space, pattern, kind) < placement_cost(space, pattern, best)))
            best = kind;
    }
    for (uint32_t piece = best.first; piece < best.first + best.count; piece++) {
        partition->pattern_of[piece] = (uint8_t)partition->count;
        pattern->pieces[pattern->size++] = (uint8_t)piece;
    }
    return best.count > 0;
}

bool graph_partition_tiles(struct graph_partition *partition, const struct state_space *space,
                           uint32_t size)
{
    *partition = (struct graph_partition){0};
    memset(partition->pattern_of, NO_PATTERN, sizeof partition->pattern_of);
    for (; grow(partition, space, size); partition->count++)
        while (grow(partition, space, size))
            continue;
    return partition->count > 0;
}

enum { SYMMETRY_STEPS = 1 << 14 };

struct symmetry_search {
    const struct state_space *space;
    struct graph_partition *partition;
    uint8_t piece_of_home[MAX_PATTERN_CELLS];
    struct automorphism symmetry;
    uint32_t steps;
};

/* Whether the symmetry gives the same partition as one already found, and so the same estimates. */
static bool is_redundant(const struct symmetry_search *search)
{
    const struct graph_partition *partition = search->partition;
    const uint8_t *pattern_of = partition->pattern_of;
    const uint8_t *ours = search->symmetry.pieces;
    for (uint32_t i = 0; i < partition->symmetry_count; i++) {
        const uint8_t *theirs = partition->symmetries[i].pieces;
        bool is_same = true;
        for (uint32_t a = 0; a < search->space->cells; a++)
            for (uint32_t b = 0; b < a; b++)
                is_same &= (pattern_of[ours[a]] == pattern_of[ours[b]]) ==
                           (pattern_of[theirs[a]] == pattern_of[theirs[b]]);
        if (is_same)
            return true;
    }
    return false;
}

static bool can_map(const struct symmetry_search *search, uint32_t cell, uint32_t image)
{
    const struct state_space *space = search->space;
    for (uint32_t other = 0; other < cell; other++)
        if (state_space_distances(space, cell)[other] !=
            state_space_distances(space, image)[search->symmetry.cells[other]])
            return false;
    return (space->problem.goal[cell] == 0) == (space->problem.goal[image] == 0);
}

/* Tries each image for this cell and those after it, for a bounded number of steps in all. */
static void find_symmetries(struct symmetry_search *search, uint32_t cell)
{
    struct graph_partition *partition = search->partition;
    uint32_t cells = search->space->cells;
    if (partition->symmetry_count == MAX_AUTOMORPHISMS || search->steps++ > SYMMETRY_STEPS)
        return;
    if (cell == cells) {
        if (!is_redundant(search))
            partition->symmetries[partition->symmetry_count++] = search->symmetry;
        return;
    }
    for (uint32_t image = cells; image-- > 0;) {
        if (!can_map(search, cell, image))
            continue;
        search->symmetry.cells[cell] = (uint8_t)image;
        search->symmetry.pieces[search->piece_of_home[cell]] = search->piece_of_home[image];
        find_symmetries(search, cell + 1);
    }
}

/* Backtracks over the maps that keep every distance, which are the automorphisms. */
static void find_automorphisms(struct graph_partition *partition, const struct state_space *space)
{
    struct symmetry_search search = {.space = space, .partition = partition};
    for (uint8_t i = 0; i < space->cells; i++) {
        partition->symmetries[0].cells[i] = partition->symmetries[0].pieces[i] = i;
        search.piece_of_home[space->homes[i]] = i;
    }
    partition->symmetry_count = 1;
    if (!space->has_identical_tiles)
        find_symmetries(&search, 0);
}

static void find_neighbours(const struct graph *graph, uint32_t neighbours[MAX_PATTERN_CELLS])
{
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++)
            neighbours[cell] |= 1U << graph_neighbours(graph, cell)[i];
}

static struct graph_pattern pattern_of_pieces(const struct state_space *space,
                                              const struct pattern_pieces *pieces)
{
    struct graph_pattern pattern = {.cells = space->cells,
                                    .size = pieces->size,
                                    .blank_home = space->blanks == 1 ? 1U << space->homes[0] : 0};
    find_neighbours(space->problem.graph, pattern.neighbours);
    for (uint32_t tile = 0; tile < pieces->size; tile++) {
        struct piece_kind kind = space->kinds[pieces->pieces[tile]];
        for (uint32_t piece = kind.first; piece < kind.first + kind.count; piece++)
            pattern.homes[tile] |= 1U << space->homes[piece];
    }
    return pattern;
}

static int name_graph(const struct graph_pattern *pattern, char name[PDB_FILE_NAME_SIZE])
{
    return snprintf(name, PDB_FILE_NAME_SIZE, "graph%u-%08" PRIx32 "-", (uint8_t)pattern->cells,
                    (uint32_t)XXH3_64bits(pattern->neighbours, sizeof pattern->neighbours));
}

/* Such as "graph16-1a2b3c4d-5-0123456789abcdef.table": the graph's cells and a hash of its edges,
 * then the pattern's size and a hash of its whole definition. */
static void name_file(const struct graph_pattern *pattern, char name[PDB_FILE_NAME_SIZE])
{
    int length = name_graph(pattern, name);
    snprintf(name + length, (size_t)(PDB_FILE_NAME_SIZE - length), "%u-%016" PRIx64 PDB_FILE_SUFFIX,
             (uint8_t)pattern->size, (uint64_t)XXH3_64bits(pattern, sizeof *pattern));
}

static void make_key(const struct problem *problem, struct pdb_key *key)
{
    key->words[0] = problem->cells;
    find_neighbours(problem->graph.graph, key->words + 1);
    memcpy(key->words + 1 + MAX_PATTERN_CELLS, problem->graph.goal,
           problem->cells * sizeof *key->words);
}

static double nodes_to_build(const struct state_space *space, uint32_t size)
{
    double placements = 1;
    for (uint32_t tile = 0; tile < size; tile++)
        placements *= space->cells - tile;
    return placements * nodes_to_build_a_placement * (space->blanks == 1 ? 2 : 1);
}

static bool estimate(const struct problem *problem, unsigned level, struct pdb_estimate *estimate)
{
    const struct state_space *space = &problem->space;
    struct graph_partition partition;
    if (!graph_partition_tiles(&partition, space, level + 1))
        return false;
    estimate->name = names[level];
    estimate->seconds_per_node = seconds_per_node;
    estimate->count = partition.count;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < partition.count; i++) {
        struct graph_pattern pattern = pattern_of_pieces(space, &partition.list[i]);
        name_file(&pattern, estimate->tables[i].file);
        estimate->tables[i].bytes = (double)graph_pattern_entries(&pattern);
        estimate->tables[i].build_nodes = nodes_to_build(space, pattern.size);
        if (estimate->tables[i].bytes > MAX_PATTERN_ENTRIES)
            return false;
        largest = pattern.size > largest ? pattern.size : largest;
    }
    /* If no pattern is as large as it may be, the level below has the same patterns. */
    estimate->is_only_by_name =
        level + 1 < SMALLEST_USEFUL_SIZE || (level + 1 > SMALLEST_USEFUL_SIZE && largest <= level);
    return true;
}

static struct graph_set *create_empty(fifteen_context *context)
{
    struct graph_set *set = memory_allocate(context, 1, sizeof *set);
    if (set) {
        set->base.encoding = &graph_encoding;
        set->base.context = context;
    }
    return set;
}

static void add_table(struct graph_set *set, struct graph_pattern pattern)
{
    struct graph_pattern *kept = &set->patterns[set->base.count];
    struct pdb_table *table = &set->base.tables[set->base.count++];
    *kept = pattern;
    size_t bytes = (size_t)graph_pattern_entries(&pattern);
    *table = (struct pdb_table){.letter = 'G',
                                .fields = {pattern.cells, pattern.size},
                                .definition = {kept, sizeof *kept},
                                .bytes = bytes,
                                .build_bytes = bytes,
                                .verify_bytes = bytes};
    name_file(&pattern, table->file);
}

static struct pdb_set *create(const struct problem *problem, unsigned level)
{
    const struct state_space *space = &problem->space;
    struct graph_set *set = create_empty(problem->context);
    if (!set)
        return NULL;
    struct graph_partition *partition = &set->partition;
    graph_partition_tiles(partition, space, level + 1);
    partition->knows_blank = space->blanks == 1;
    find_automorphisms(partition, space);
    for (uint32_t i = 0; i < partition->count; i++) {
        add_table(set, pattern_of_pieces(space, &partition->list[i]));
        for (uint32_t tile = 0; tile < partition->list[i].size; tile++)
            partition->digit_values[partition->list[i].pieces[tile]] =
                (uint32_t)graph_pattern_digit_value(&set->patterns[i], tile);
    }
    return &set->base;
}

static fifteen_status build(const struct pdb_set *base, unsigned table, struct budget *budget)
{
    return graph_pdb_build(base->tables[table].definition.bytes, base->tables[table].entries,
                           budget);
}

static fifteen_status finish(struct pdb_set *base, struct budget *budget)
{
    (void)budget;
    for (unsigned i = 0; i < base->count; i++)
        ((struct graph_set *)base)->partition.tables[i] = base->tables[i].entries;
    return FIFTEEN_OK;
}

static void destroy(struct pdb_set *base)
{
    memory_free(base->context, base);
}

static bool describe_file(const char *file, char description[PDB_DESCRIPTION_SIZE])
{
    if (strncmp(file, "graph", strlen("graph")) != 0)
        return false;
    const char *next = file + strlen("graph");
    uint64_t numbers[4];
    for (unsigned i = 0; i < 4; i++) {
        char *end;
        numbers[i] = strtoull(next, &end, i % 2 ? 16 : 10);
        next = end + (*end != '\0');
    }
    /* Only the spelling that name_file() writes counts. */
    char name[PDB_FILE_NAME_SIZE];
    snprintf(name, sizeof name, "graph%u-%08" PRIx32 "-%u-%016" PRIx64 PDB_FILE_SUFFIX,
             (uint8_t)numbers[0], (uint32_t)numbers[1], (uint8_t)numbers[2], numbers[3]);
    snprintf(description, PDB_DESCRIPTION_SIZE, "%u tile%s on a graph of %u cells",
             (uint8_t)numbers[2], numbers[2] == 1 ? "" : "s", (uint8_t)numbers[0]);
    return strcmp(file, name) == 0;
}

static fifteen_status file_prefix(const fifteen_puzzle *puzzle, char prefix[PDB_FILE_NAME_SIZE])
{
    prefix[0] = '\0';
    if (puzzle->wall_count > 0)
        puzzle = puzzle->open.puzzle;
    if (puzzle->cell_count > MAX_PATTERN_CELLS)
        return FIFTEEN_OK;
    const struct graph *graph;
    fifteen_status status = puzzle_graph(puzzle, &graph);
    if (status == FIFTEEN_OK) {
        struct graph_pattern pattern = {.cells = graph->cells};
        find_neighbours(graph, pattern.neighbours);
        name_graph(&pattern, prefix);
    }
    return status;
}

/* Whether every index that a search of the pattern can form lies within its table. */
static bool is_well_formed(const struct graph_pattern *pattern)
{
    uint32_t named = pattern->blank_home;
    for (uint32_t tile = 0; tile < MAX_PATTERN_SIZE; tile++)
        named |= pattern->homes[tile];
    for (uint32_t cell = 0; cell < MAX_PATTERN_CELLS; cell++)
        named |= pattern->neighbours[cell];
    return pattern->cells > 0 && pattern->cells <= MAX_PATTERN_CELLS && pattern->size > 0 &&
           pattern->size <= MAX_PATTERN_SIZE && (uint64_t)named >> pattern->cells == 0 &&
           graph_pattern_entries(pattern) <= MAX_PATTERN_ENTRIES;
}

static fifteen_status create_for_file(fifteen_context *context, const char *file,
                                      struct pdb_set **set)
{
    struct graph_pattern pattern;
    if (!pdb_file_read_definition(context, file, &pattern, sizeof pattern) ||
        !is_well_formed(&pattern))
        return FIFTEEN_IO_ERROR;
    char name[PDB_FILE_NAME_SIZE];
    name_file(&pattern, name);
    if (strcmp(file, name) != 0)
        return FIFTEEN_IO_ERROR;
    struct graph_set *made = create_empty(context);
    if (!made)
        return FIFTEEN_NO_MEMORY;
    add_table(made, pattern);
    *set = &made->base;
    return FIFTEEN_OK;
}

static fifteen_status verify(const struct pdb_set *base, struct budget *budget, bool *sound)
{
    return graph_pdb_verify(base->tables->definition.bytes, base->tables->entries, budget, sound);
}

const struct pdb_encoding graph_encoding = {
    .serves_one_goal = true,
    .builds_on_one_thread = true,
    .make_key = make_key,
    .estimate = estimate,
    .create = create,
    .build = build,
    .finish = finish,
    .destroy = destroy,
    .describe_file = describe_file,
    .file_prefix = file_prefix,
    .create_for_file = PDB_IF_FILES(create_for_file),
    .verify = PDB_IF_FILES(verify),
};
