/* The named sets of zero-aware pattern databases: first the partitions of each and the patterns
 * that they call for, and then the pdb_encoding through which the cache builds, stores and verifies
 * them. */
#include "heuristics/zpdb/zpdb.h"

#include "base/memory.h"
#include "heuristics/zpdb/catalogue.h"
#include "platform/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTITIONS_FOR_OTHER_HOMES = 8 };

/* A name gives the sizes of the first partition's groups, for a blank whose home is the top left
 * corner. docs/internals/heuristics.md says how the partitions were chosen. */
/* clang-format off */
#define SIXES_OF_THE_SQUARE \
    ".aabb aabbb aabcc dddcc dddcc", ".aaaa aabbb ccdbb ccddb ccddd", \
    ".aaab aaabb cccbb cccdb ddddd", ".aaaa aabbb bbbcc dcccc ddddd", \
    ".abbb aabbb aacdd accdd cccdd", ".abbc aabbc aaabc dddbc dddcc", \
    ".aabb aabbb aabcc ddccc ddddc", ".abbb aabbc addbc addcc addcc", \
    ".abbb aabbb aaccc daccc ddddd", ".aabb caabb ccabb ccadd cdddd", \
    ".aabb aaaab ccbbb ccddd ccddd", ".aabb caabb caabb cccdd cdddd", \
    ".abbb caabb caaab ccddd ccddd", ".aabb aaabb cadbb ccddd cccdd", \
    ".aaaa baacc bcccc bbddd bbddd", ".aaaa bccaa bcccc bbddd bbddd", \
    ".aabb caabb caabb cdddd cccdd", ".aaab caaab cbbbb ccddd ccddd", \
    ".aaaa bbbaa bccdd bccdd bccdd", ".aaaa bbbaa ccbdd ccbdd ccbdd", \
    ".aaaa bccaa bccdd bccdd bbbdd"

static const struct zpdb_set_spec specs[] = {
    {"3-4", {2, 4}, 2, {"aa aa bb bb", "aa bb bb aa"}},
    {"4-4", {3, 3}, 6, {"aaa aab bbb"}},
    {"5-4", {2, 5}, 6, {"aa aa aa bb bb", "aa aa bb bb bb"}},
    {"5-6", {2, 6}, 6, {"aa aa aa bb bb bb", "aa aa bb bb bb aa"}},
    {"5-6", {3, 4}, 8, {"aaa aaa bbb bbb", "aab aab abb abb"}},
    {"5-4-4", {2, 7}, 8, {"aa aa aa bb bb cc cc", "aa aa bb bb cc cc cc"}},
    {"6-7", {2, 7}, 10, {"aa aa aa ab bb bb bb", "aa aa bb bb bb ba aa"}},
    {"5-3-6", {3, 5}, 8, {"aaa aaa bbb ccc ccc", "aaa bbb bbb ccc ccc"}},
    {"7-7", {3, 5}, 10, {"aaa aaa aab bbb bbb", "aaa aaa baa bbb bbb"}},
    {"5-4-6", {2, 8}, 8, {"aa aa aa bb bb cc cc cc", "aa aa bb bb bb cc cc cc"}},
    {"7-8", {2, 8}, 10, {"aa aa aa aa bb bb bb bb", "aa aa aa aa bb bb bb bb"}},
    {"6-6-3", {4, 4}, 8, {"aaaa aaac bbbc bbbc"}},
    {"7-8", {4, 4}, 10, {"aaaa aaaa bbbb bbbb"}},
    {"6-6-5", {2, 9}, 12,
     {".a aa aa bb bb bb cc cc cc", ".a aa aa ba bb bb cb cc cc", ".a aa aa ab bb bb bc cc cc",
      ".a aa aa ab bb bb cb cc cc", ".a aa aa ba bb bb cc cc cc"}},
    {"6-6-5", {3, 6}, 10,
     {".aa aaa bbb bbb ccc ccc", ".aa aab aab bbb ccc ccc", ".aa aab aab ccb ccb ccb",
      ".aa aaa bba bbb ccc ccc", ".aa aaa abb bbb ccc ccc", ".aa aaa abb cbb ccb ccc",
      ".aa baa baa bcc bcc bcc", ".aa baa baa bbb ccc ccc"}},
    {"6-6-4-3", {2, 10}, 12,
     {".a aa bb bb cc cc cc dd dd dd", ".a aa aa bb bb bb cc cc dd dd",
      ".a aa aa bb bb cc cc dd dd dd", ".a aa bb bb bb cc cc dd dd dd",
      ".a aa aa bb bb cc cc cc dd dd", ".a aa bb bb bb cc cc cc dd dd"}},
    {"6-6-4-3", {4, 5}, 10,
     {".abb aabb ccbb ccdd ccdd", ".aaa baaa bccd bccd bccd", ".aaa bccc bccc bddd bddd",
      ".abb aabb aacc ddcc ddcc", ".abb aabc aabc dddc dddc", ".aaa baaa bccc bddd bddd",
      ".aaa bbcc bbcc bbcc dddd", ".aaa bbbc bbbc dddc dddc"}},
    {"7-6-6", {4, 5}, 12,
     {".aaa aaaa bbcc bbcc bbcc", ".abb aabb aabb accc accc", ".aaa aaab cbbb ccbb cccc",
      ".aab aaab aabb cccb cccb", ".abb aabb aabb aacc cccc", ".aaa baaa bbbc bbcc bccc"}},
    {"6-6-5-3", {3, 7}, 10,
     {".aa aaa bbb bbb ccc ccc ddd", ".aa bba bbb ccc ccc ddd ddd", ".ab aab aab ccc ccc ddd ddd",
      ".aa aaa bbb ccc ccc ddd ddd", ".aa aaa bbb bbb ccd ccd ccd", ".aa aaa bbb bbb ccc ddd ddd"}},
    {"7-7-6", {3, 7}, 12,
     {".aa aaa aab bbb bbb ccc ccc", ".aa aaa abb bbb bbc ccc ccc", ".aa aaa baa bbb bbb ccc ccc",
      ".aa aaa aab bbb bbc ccc ccc", ".aa aaa bba bbb cbb ccc ccc"}},
    {"6-6-5-4", {2, 11}, 12,
     {".a aa aa bb bb bb cc cc cc dd dd", ".a aa aa ba bb cc cc cc dd dd dd",
      ".a aa bb bb bb cc cc cc dd dd dd", ".a aa aa bb bb bb cc cc dd dd dd"}},
    {"6-6-6-5", {2, 12}, 12,
     {".a aa aa bb bb bb cc cc cc dd dd dd", ".a aa aa ba bb bb bc cc cc dd dd dd",
      ".a aa aa ab bb bb bc cc cc dd dd dd", ".a aa aa ab bb bb cc cc cc dd dd dd",
      ".a aa aa ab bb bb cb cc cc dd dd dd", ".a aa aa ba bb bb cb cc cc dd dd dd"}},
    {"6-6-6-5", {3, 8}, 10,
     {".aa aaa bbb bbb ccc ccc ddd ddd", ".aa aaa abb bbb ccc ccc ddd ddd",
      ".aa aaa bbc bbc bbc ddc ddc ddc", ".aa aaa bcc bcc bcc bdd bdd bdd",
      ".aa baa baa bbb ccc ccc ddd ddd"}},
    {"6-6-6-5", {4, 6}, 10,
     {".abb aabb aabb accc ddcc dddd", ".aaa baaa bbbb ccdd ccdd ccdd",
      ".aab aaab ccbb ccbb ccdd dddd", ".aab aaab cccb cccb dddb dddb",
      ".aab aaab ccbb ccbb cddd cddd", ".aab aabb aabb ccdd ccdd ccdd",
      ".aaa baaa bccc bccc bddd bddd", ".abb aabb aabb acdd ccdd ccdd"}},
    {"5-5-5-5-4", {5, 5}, 8,
     {".aabb aaabb ccccc ddeee dddee", ".abbb aabcc aaccc dddee ddeee",
      ".abbb aaabb cccdd ccedd eeeed"}},
    {"6-6-6-6", {5, 5}, 11, {SIXES_OF_THE_SQUARE}},
    {"7-7-6-4", {5, 5}, 14,
     {".abbb aabbb acddd cccdd cccdd", ".abbb aaabc aadcc dddcc dddcc",
      ".abbb aabbc aabcc dddcc ddddc", ".abbb aaabb aaabb cccdd cccdd", SIXES_OF_THE_SQUARE}},
};
/* clang-format on */

const struct zpdb_set_spec *zpdb_spec_for(struct grid grid, size_t index)
{
    if (grid.width > grid.height)
        grid = grid_transposed(grid);
    for (const struct zpdb_set_spec *spec = specs; spec < specs + sizeof specs / sizeof *specs;
         spec++)
        if (spec->grid.width == grid.width && spec->grid.height == grid.height && index-- == 0)
            return spec;
    return NULL;
}

unsigned zpdb_view_cell(const struct zpdb_set_spec *spec, unsigned view, unsigned cell)
{
    return view == 1 && !spec->partitions[1] ? grid_transposed_cell(spec->grid, cell) : cell;
}

static char letter_at(const char *partition, struct grid grid, unsigned cell, unsigned blank)
{
    if (partition[0] == '.' && cell == 0)
        cell = blank;
    return partition[cell + cell / grid.width];
}

static struct zpdb_pattern group_of(const char *partition, struct grid grid, unsigned blank,
                                    char letter)
{
    struct zpdb_pattern pattern = {.grid = grid};
    for (unsigned cell = 0; cell < grid_cells(grid); cell++)
        if (cell != blank && letter_at(partition, grid, cell, blank) == letter)
            pattern.homes |= 1U << cell;
    struct cell_masks masks = cell_masks_of(grid);
    pattern.region = cells_region(&masks, pattern.homes, blank);
    return pattern;
}

struct zpdb_pattern zpdb_view_pattern(const struct zpdb_set_spec *spec, unsigned blank_home,
                                      unsigned view, unsigned group)
{
    const char *partition =
        view == 1 && spec->partitions[1] ? spec->partitions[1] : spec->partitions[0];
    return group_of(partition, spec->grid, zpdb_view_cell(spec, view, blank_home),
                    (char)('a' + group));
}

/* The one that is stored, of all a pattern's symmetric images. */
static struct zpdb_pattern least_image(struct zpdb_pattern pattern)
{
    struct zpdb_pattern least = pattern;
    for (unsigned symmetry = 1; symmetry < symmetry_count(pattern.grid); symmetry++) {
        uint32_t homes = symmetry_cells(pattern.grid, symmetry, pattern.homes);
        uint32_t region = symmetry_cells(pattern.grid, symmetry, pattern.region);
        if (homes < least.homes || (homes == least.homes && region < least.region))
            least = (struct zpdb_pattern){pattern.grid, homes, region};
    }
    return least;
}

/* Appends the pattern unless it is listed already, and returns the new count. */
static unsigned add_pattern(struct zpdb_pattern *patterns, unsigned count,
                            struct zpdb_pattern pattern)
{
    for (unsigned i = 0; i < count; i++)
        if (pattern_equal(patterns[i], pattern))
            return count;
    patterns[count] = pattern;
    return count + 1;
}

static unsigned grid16_patterns(const struct zpdb_set_spec *spec, unsigned blank_home,
                                struct zpdb_pattern *patterns)
{
    unsigned count = 0;
    for (unsigned view = 0; view < VIEWS; view++) {
        for (unsigned group = 0;; group++) {
            struct zpdb_pattern pattern = zpdb_view_pattern(spec, blank_home, view, group);
            if (!pattern.homes)
                break;
            count = add_pattern(patterns, count, pattern);
        }
    }
    return count;
}

static unsigned grid25_patterns(const struct zpdb_set_spec *spec, unsigned blank_home,
                                struct zpdb_pattern *patterns)
{
    /* With the blank's home elsewhere, each partition has a group that no other shares. All of
     * those would take too much room, so only the first few partitions are used. */
    unsigned partitions = blank_home == 0 ? MAX_PARTITIONS : PARTITIONS_FOR_OTHER_HOMES;
    unsigned count = 0;
    for (unsigned i = 0; i < partitions && spec->partitions[i]; i++) {
        for (char letter = 'a';; letter++) {
            struct zpdb_pattern pattern =
                group_of(spec->partitions[i], spec->grid, blank_home, letter);
            if (!pattern.homes)
                break;
            count = add_pattern(patterns, count, least_image(pattern));
        }
    }
    return count;
}

unsigned zpdb_spec_patterns(const struct zpdb_set_spec *spec, unsigned blank_home,
                            struct zpdb_pattern patterns[MAX_PATTERNS])
{
    return (exceeds_16_cells(spec->grid) ? grid25_patterns : grid16_patterns)(spec, blank_home,
                                                                              patterns);
}

/* The encoding. */

_Static_assert((int)MAX_PATTERNS <= (int)MAX_SET_TABLES, "a set has room for every pattern");

/* These times are on the slow side, so that a deadline is not gambled on a build. */
static const double seconds_per_grid16_node = 10e-9;
static const double seconds_per_grid25_node = 80e-9;
static const double seconds_to_build_a_byte = 40e-9;
static const double seconds_for_a_byte_of_automaton = 10e-9;

static const double work_left_by_a_third_set = 0.8;

/* Such as "4x4-ff00-00ff.table": the grid, the tiles' homes and the blank's region. */
static void name_file(struct zpdb_pattern pattern, char name[PDB_FILE_NAME_SIZE])
{
    snprintf(name, PDB_FILE_NAME_SIZE, "%ux%u-%04x-%04x" PDB_FILE_SUFFIX,
             (uint8_t)pattern.grid.width, (uint8_t)pattern.grid.height, pattern.homes,
             pattern.region);
}

/* Counting the classes would take longer than an easy board does, so this assumes a fixed number
 * of blank regions for each set of occupied cells. */
static double rough_bytes(struct zpdb_pattern pattern)
{
    double entries = exceeds_16_cells(pattern.grid) ? 1.5 : 3;
    for (unsigned tile = 0; tile < cells_count(pattern.homes); tile++)
        entries *= grid_cells(pattern.grid) - tile;
    return entries / 8;
}

static bool estimate(const struct problem *problem, unsigned level, struct pdb_estimate *estimate)
{
    const struct zpdb_set_spec *spec = zpdb_spec_for(problem->canonical.grid, level);
    if (!spec)
        return false;
    bool is_large = exceeds_16_cells(spec->grid);
    estimate->name = spec->name;
    estimate->is_indispensable = level == 0 && !is_large;
    estimate->seconds_per_node = is_large ? seconds_per_grid25_node : seconds_per_grid16_node;
    /* A third set adds only a few larger groups to the second. */
    estimate->work_left = is_large && level == 2 ? work_left_by_a_third_set : 0;
    /* On up to 16 cells the automaton costs too little to count. */
    if (is_large)
        estimate->finish_nodes = (double)automaton_build_bytes(spec->grid, spec->pruning_depth) *
                                 seconds_for_a_byte_of_automaton / estimate->seconds_per_node;
    struct zpdb_pattern patterns[MAX_PATTERNS];
    estimate->count = zpdb_spec_patterns(spec, problem->canonical.blank_home, patterns);
    for (unsigned i = 0; i < estimate->count; i++) {
        name_file(patterns[i], estimate->tables[i].file);
        estimate->tables[i].bytes = rough_bytes(patterns[i]);
        estimate->tables[i].build_nodes =
            estimate->tables[i].bytes * seconds_to_build_a_byte / estimate->seconds_per_node;
    }
    return true;
}

static void destroy(struct pdb_set *base)
{
    struct zpdb_set *set = (struct zpdb_set *)base;
    class_index_free(&set->classes);
    memory_free(base->context, set->catalogues);
    memory_free(base->context, set->pruning.words);
    memory_free(base->context, set->keeping_all.words);
    memory_free(base->context, set);
}

static struct pdb_table table_of(const struct zpdb *zpdb)
{
    struct zpdb_pattern pattern = zpdb->pattern;
    struct pdb_table table = {
        .letter = 'T',
        .fields = {pattern.grid.width, pattern.grid.height, pattern.homes, pattern.region,
                   zpdb->row_bits},
        .seed = ((uint64_t)pattern.homes << 48) + ((uint64_t)pattern.region << 32),
        .bytes = zpdb_size(zpdb),
        .build_bytes = zpdb_build_bytes(zpdb),
        .verify_bytes = zpdb_verify_bytes(zpdb),
    };
    name_file(pattern, table.file);
    return table;
}

static struct zpdb_set *create_for_patterns(fifteen_context *context, struct grid grid,
                                            const struct zpdb_pattern *patterns, unsigned count)
{
    struct zpdb_set *set = memory_allocate(context, 1, sizeof *set);
    if (!set)
        return NULL;
    set->base.encoding = &zpdb_encoding;
    set->base.context = context;
    set->base.count = count;
    if (!class_index_create(&set->classes, grid)) {
        destroy(&set->base);
        return NULL;
    }
    for (unsigned i = 0; i < count; i++) {
        set->zpdbs[i] = zpdb_of(patterns[i], &set->classes);
        set->base.tables[i] = table_of(&set->zpdbs[i]);
    }
    set->base.index_bytes =
        class_index_bytes(&set->classes) +
        (exceeds_16_cells(grid) ? grid_cells(grid) * sizeof *set->catalogues : CLASS_TABLE_BYTES);
    return set;
}

struct zpdb_set *zpdb_set_create(fifteen_context *context, const struct zpdb_set_spec *spec,
                                 unsigned blank_home)
{
    struct zpdb_pattern patterns[MAX_PATTERNS];
    unsigned count = zpdb_spec_patterns(spec, blank_home, patterns);
    struct zpdb_set *set = create_for_patterns(context, spec->grid, patterns, count);
    if (!set)
        return NULL;
    set->spec = spec;
    set->base.name = spec->name;
    set->base.finish_bytes = automaton_build_bytes(spec->grid, spec->pruning_depth);
    return set;
}

static struct pdb_set *create(const struct problem *problem, unsigned level)
{
    const struct grid_problem *board = &problem->canonical;
    return (struct pdb_set *)zpdb_set_create(problem->context, zpdb_spec_for(board->grid, level),
                                             board->blank_home);
}

static struct zpdb with_entries(const struct pdb_set *base, unsigned table)
{
    struct zpdb zpdb = ((const struct zpdb_set *)base)->zpdbs[table];
    zpdb.bits = base->tables[table].entries;
    return zpdb;
}

static fifteen_status build(const struct pdb_set *base, unsigned table, struct budget *budget)
{
    struct zpdb zpdb = with_entries(base, table);
    return zpdb_build(&zpdb, budget);
}

static fifteen_status finish(struct pdb_set *base, struct budget *budget)
{
    struct zpdb_set *set = (struct zpdb_set *)base;
    struct grid grid = set->spec->grid;
    set->bits = (const uint32_t *)base->entries;
    for (unsigned i = 0; i < base->count; i++)
        set->zpdbs[i] = with_entries(base, i);
    if (exceeds_16_cells(grid)) {
        set->catalogues = memory_allocate(base->context, grid_cells(grid), sizeof *set->catalogues);
        if (!set->catalogues)
            return FIFTEEN_NO_MEMORY;
        for (unsigned home = 0; home < grid_cells(grid); home++)
            catalogue_prepare(&set->catalogues[home], set, home);
    } else if (!class_index_tabulate(&set->classes)) {
        return FIFTEEN_NO_MEMORY;
    }
    fifteen_status status = automaton_build(&set->pruning, grid, set->spec->pruning_depth, budget);
    return status == FIFTEEN_OK
               ? automaton_build(&set->keeping_all, grid, AUTOMATON_KEEP_ALL, budget)
               : status;
}

static bool is_possible(struct zpdb_pattern pattern)
{
    struct grid grid = pattern.grid;
    if (grid.width < 2 || grid.width > grid.height || grid_cells(grid) > GRID25_CELLS)
        return false;
    struct cell_masks masks = cell_masks_of(grid);
    unsigned most_tiles = exceeds_16_cells(grid) ? GRID25_PATTERN_TILES : MAX_PATTERN_TILES;
    return pattern.homes && pattern.region && cells_count(pattern.homes) <= most_tiles &&
           (pattern.homes | pattern.region) <= masks.all && !(pattern.homes & pattern.region) &&
           pattern.region == cells_region(&masks, pattern.homes, cells_first(pattern.region));
}

static bool parse_file_name(const char *file, struct zpdb_pattern *pattern)
{
    uint32_t *fields[] = {&pattern->grid.width, &pattern->grid.height, &pattern->homes,
                          &pattern->region};
    const char *next = file;
    for (unsigned i = 0; i < 4; i++) {
        char *end;
        *fields[i] = (uint32_t)strtoul(next, &end, i < 2 ? 10 : 16);
        next = end + (*end != '\0');
    }
    /* Only the spelling that name_file() writes counts, and a side must fit in its byte. */
    char name[PDB_FILE_NAME_SIZE];
    name_file(*pattern, name);
    return strcmp(file, name) == 0 && is_possible(*pattern);
}

static bool describe_file(const char *file, char description[PDB_DESCRIPTION_SIZE])
{
    struct zpdb_pattern pattern;
    if (!parse_file_name(file, &pattern))
        return false;
    snprintf(description, PDB_DESCRIPTION_SIZE, "%u tiles of %ux%u", cells_count(pattern.homes),
             pattern.grid.width, pattern.grid.height);
    return true;
}

static fifteen_status create_for_file(fifteen_context *context, const char *file,
                                      struct pdb_set **set)
{
    struct zpdb_pattern pattern;
    if (!parse_file_name(file, &pattern))
        return FIFTEEN_IO_ERROR;
    *set = (struct pdb_set *)create_for_patterns(context, pattern.grid, &pattern, 1);
    return *set ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

static fifteen_status verify(const struct pdb_set *base, struct budget *budget, bool *sound)
{
    struct zpdb zpdb = with_entries(base, 0);
    return zpdb_verify(&zpdb, budget, sound);
}

const struct pdb_encoding zpdb_encoding = {
    .make_key = pdb_key_of_grid,
    .estimate = estimate,
    .create = create,
    .build = build,
    .finish = finish,
    .destroy = destroy,
    .describe_file = describe_file,
    .file_prefix = pdb_file_prefix_of_grid,
    .create_for_file = create_for_file,
    .verify = verify,
};
