#include "heuristics/grid25/catalogue.h"

#include <string.h>

/* Adds the group that this symmetry takes to the database's pattern, if the blank's home goes to
 * the pattern's zone. */
static void add_group(struct catalogue *catalogue, const struct zpdb *zpdb, unsigned symmetry)
{
    const uint8_t *image = catalogue->images[symmetry];
    struct zpdb_pattern pattern = zpdb->pattern;
    if (!(pattern.region >> image[catalogue->blank_home] & 1) ||
        catalogue->group_count == MAX_CATALOGUE_GROUPS)
        return;
    struct group_of_tiles group = {.zpdb = zpdb, .symmetry = (uint8_t)symmetry};
    for (unsigned home = 0; home < grid_cells(catalogue->grid); home++) {
        if (pattern.homes >> image[home] & 1) {
            group.homes |= 1U << home;
            group.tiles[cells_before(pattern.homes, image[home])] = (uint8_t)home;
        }
    }
    for (unsigned i = 0; i < catalogue->group_count; i++)
        if (catalogue->groups[i].homes == group.homes)
            return;
    catalogue->groups[catalogue->group_count++] = group;
}

/* Adds every sum that begins with these terms and covers the rest of the tiles. */
static void add_sums(struct catalogue *catalogue, uint8_t terms[MAX_TERMS], unsigned count,
                     uint32_t rest)
{
    if (rest == 0 && catalogue->sum_count < MAX_SUMS) {
        uint8_t *sum = memset(catalogue->sums[catalogue->sum_count++], NO_GROUP, MAX_TERMS);
        memcpy(sum, terms, count);
    }
    for (unsigned i = 0; rest && count < MAX_TERMS && i < catalogue->group_count; i++) {
        uint32_t homes = catalogue->groups[i].homes;
        if (homes & rest & -rest && !(homes & ~rest)) {
            terms[count] = (uint8_t)i;
            add_sums(catalogue, terms, count + 1, rest & ~homes);
        }
    }
}

/* Most images of a pattern fit in no sum. */
static void drop_idle_groups(struct catalogue *catalogue)
{
    bool is_used[MAX_CATALOGUE_GROUPS + 1] = {0};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        for (unsigned term = 0; term < MAX_TERMS; term++)
            is_used[catalogue->sums[sum][term]] = true;
    uint8_t number[MAX_CATALOGUE_GROUPS + 1] = {[NO_GROUP] = NO_GROUP};
    unsigned kept = 0;
    for (unsigned i = 0; i < catalogue->group_count; i++) {
        number[i] = (uint8_t)kept;
        catalogue->groups[kept] = catalogue->groups[i];
        kept += is_used[i];
    }
    catalogue->group_count = kept;
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        for (unsigned term = 0; term < MAX_TERMS; term++)
            catalogue->sums[sum][term] = number[catalogue->sums[sum][term]];
}

static void find_root(struct catalogue *catalogue, const struct grid_problem *problem)
{
    struct catalogue_node *root = &catalogue->root;
    for (unsigned cell = 0; cell < grid_cells(problem->grid); cell++)
        root->cells[problem->home[cell]] = (uint8_t)cell;
    for (unsigned i = 0; i < catalogue->group_count; i++) {
        const struct group_of_tiles *group = &catalogue->groups[i];
        root->distances[i] =
            (uint8_t)zpdb_distance(group->zpdb, catalogue_placing(catalogue, group, root->cells),
                                   catalogue->images[group->symmetry][problem->blank]);
    }
}

void catalogue_prepare(struct catalogue *catalogue, const struct zpdb_set *set,
                       const struct grid_problem *problem)
{
    struct grid grid = problem->grid;
    *catalogue = (struct catalogue){.grid = grid, .blank_home = problem->blank_home};
    for (unsigned symmetry = 0; symmetry < symmetry_count(grid); symmetry++)
        for (unsigned cell = 0; cell < grid_cells(grid); cell++)
            catalogue->images[symmetry][cell] = (uint8_t)symmetry_cell(grid, symmetry, cell);
    for (unsigned i = 0; i < set->base.count; i++)
        for (unsigned symmetry = 0; symmetry < symmetry_count(grid); symmetry++)
            add_group(catalogue, &set->zpdbs[i], symmetry);
    uint8_t terms[MAX_TERMS];
    add_sums(catalogue, terms, 0, set->classes.masks.all ^ 1U << problem->blank_home);
    drop_idle_groups(catalogue);
    find_root(catalogue, problem);
}

unsigned catalogue_estimate(const struct catalogue *catalogue)
{
    unsigned largest = 0;
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++) {
        unsigned total = catalogue_sum(catalogue, sum, &catalogue->root);
        largest = total > largest ? total : largest;
    }
    return largest;
}
