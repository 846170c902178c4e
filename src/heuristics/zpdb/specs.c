/* The named sets of zero-aware pattern databases: the partitions of each, and the patterns that
 * those call for. */
#include "heuristics/zpdb/zpdb.h"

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
    {"5-5-4-3", {3, 6}, 8, {".aa aaa bbb cbb ccd cdd", ".aa baa bbb ccb ccd cdd"}},
    {"6-6-5", {3, 6}, 10,
     {".aa aaa bbb bbb ccc ccc", ".aa aab aab bbb ccc ccc", ".aa aab aab ccb ccb ccb",
      ".aa aaa bba bbb ccc ccc", ".aa aaa abb bbb ccc ccc", ".aa aaa abb cbb ccb ccc",
      ".aa baa baa bcc bcc bcc", ".aa baa baa bbb ccc ccc"}},
    {"6-6-4-3", {2, 10}, 12,
     {".a aa bb bb cc cc cc dd dd dd", ".a aa aa bb bb bb cc cc dd dd",
      ".a aa aa bb bb cc cc dd dd dd", ".a aa bb bb bb cc cc dd dd dd",
      ".a aa aa bb bb cc cc cc dd dd", ".a aa bb bb bb cc cc cc dd dd"}},
    {"5-5-5-4", {4, 5}, 8, {".abb aabb aacb ddcc ddcc", ".abb aabb cabd ccdd ccdd"}},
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
    {"5-5-4-5-4", {4, 6}, 8,
     {".abb aabb aacb dccc ddee ddee", ".abb aabb accb dcce ddee ddee"}},
    {"6-6-6-5", {4, 6}, 10,
     {".abb aabb aabb accc ddcc dddd", ".aaa baaa bbbb ccdd ccdd ccdd",
      ".aab aaab ccbb ccbb ccdd dddd", ".aab aaab cccb cccb dddb dddb",
      ".aab aaab ccbb ccbb cddd cddd", ".aab aabb aabb ccdd ccdd ccdd",
      ".aaa baaa bccc bccc bddd bddd", ".abb aabb aabb acdd ccdd ccdd"}},
    {"5-5-5-5-4", {5, 5}, 8,
     {".aabb aaabb ccccc ddeee dddee", ".abbb aabcc aaccc dddee ddeee",
      ".abbb aaabb cccdd ccedd eeeed"}},
    {"6-6-6-6", {5, 5}, 16, {SIXES_OF_THE_SQUARE}},
    {"7-7-6-4", {5, 5}, 18,
     {".abbb aabbb acddd cccdd cccdd", ".abbb aaabc aadcc dddcc dddcc",
      ".abbb aabbc aabcc dddcc ddddc", ".abbb aaabb aaabb cccdd cccdd", SIXES_OF_THE_SQUARE}},
    {"7-7-7-3", {5, 5}, 20,
     {".aaaa aaabb cccbb cccbb cdddb", ".aaaa bbbaa bbbac bdccc ddccc",
      ".aaab caaab ccdab ccddd ccddd", ".aabb aaabb caadb ccddb ddddb",
      ".aaab aaaab ccdbb cddbb ddddb", ".aaaa bbaaa bbcdd cccdd ccddd",
      ".aaab caaab ccdbb ccddd ccddd", ".aaaa bbaac bbdcc dddcc dddcc",
      ".aaaa bbaaa bbccc bddcc bddcc", ".aaaa bbbaa bbbca ddccc ddccc",
      ".aaab ccaab ccaab ddddb dddbb", ".aaab ccaab ccaab dddbb ddddb",
      ".aaab caaab ccdab ccddb ccddd", ".aabb aaabb caabb ccddb cccdd",
      ".aaaa baaca bbbcc dddcc dddcc", ".aaab aaaab cccdb ccddb ccddd",
      ".aaaa bbaac bbbac bddcc bddcc", ".aaaa bbbaa bbcac bdccc dddcc"}},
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

struct automaton_shape zpdb_spec_automaton(const struct zpdb_set_spec *spec)
{
    /* Those that take seconds to build, with the rows that they turn out to have. */
    static const struct automaton_shape stored[] = {
        {{5, 5}, 16, 1229396}, {{5, 5}, 18, 5793722}, {{5, 5}, 20, 27416287}};
    for (size_t i = 0; i < sizeof stored / sizeof *stored; i++)
        if (grid_equal(stored[i].grid, spec->grid) && stored[i].depth == spec->pruning_depth)
            return stored[i];
    return (struct automaton_shape){.grid = spec->grid, .depth = spec->pruning_depth};
}

unsigned zpdb_view_cell(const struct zpdb_set_spec *spec, unsigned view, unsigned cell)
{
    return view == 1 && !spec->partitions[1] ? grid_transposed_cell(spec->grid, cell) : cell;
}

unsigned zpdb_spec_most_groups(const struct zpdb_set_spec *spec)
{
    unsigned most = 0;
    for (unsigned i = 0; i < MAX_PARTITIONS && spec->partitions[i]; i++)
        while (strchr(spec->partitions[i], 'a' + (int)most))
            most++;
    return most;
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
