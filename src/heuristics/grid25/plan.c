/* Lays out a selection of sums as the lookup plan that the loop reads. */
#include "heuristics/grid25/grid25.h"

#include <string.h>

static void set_lookup(struct tile_lookups *lookups, unsigned lookup, const struct zpdb_set *set,
                       const struct group_of_tiles *group, unsigned blank_home)
{
    const struct zpdb *zpdb = group->zpdb;
    for (unsigned tile = 0; tile < GRID25_PATTERN_TILES; tile++)
        lookups->tiles[tile % 2][lookup][tile / 2] =
            tile < zpdb->tiles ? group->tiles[tile] : SPARE_TILE;
    lookups->tiles[1][lookup][3] = (uint8_t)blank_home;
    lookups->symmetry[lookup] = group->symmetry;
    lookups->tile_count[lookup] = zpdb->tiles;
    lookups->first_word[lookup] = zpdb_set_first_word(set, zpdb);
    lookups->row_words[lookup] = zpdb->row_bits / 32;
}

static void prepare_tile(struct tile_lookups *lookups, unsigned tile, const struct zpdb_set *set,
                         const struct catalogue *catalogue, const struct vector_half halves[HALVES])
{
    memset(lookups->lookup_offset, NOTHING, sizeof lookups->lookup_offset);
    for (unsigned half = 0; half < HALVES; half++) {
        unsigned taken = 0;
        for (unsigned slot = 0; slot < halves[half].group_count; slot++) {
            const struct group_of_tiles *group = &catalogue->groups[halves[half].groups[slot]];
            if (!(group->homes >> tile & 1))
                continue;
            lookups->lookup_offset[half * HALF_SLOTS + slot] = (uint8_t)(taken * sizeof(uint32_t));
            for (unsigned lookup = half * HALF_LOOKUPS + taken++;
                 lookup < (half + 1) * HALF_LOOKUPS; lookup++) {
                set_lookup(lookups, lookup, set, group, catalogue->blank_home);
                lookups->slot[lookup] = slot;
            }
        }
    }
}

static void prepare_half(struct lookup_plan *plan, const struct subtree *subtree,
                         const struct vector_half *half, unsigned first_slot)
{
    const struct catalogue *catalogue = subtree->catalogue;
    for (unsigned slot = 0; slot < half->group_count; slot++)
        plan->root.distances[first_slot + slot] = subtree->root.distances[half->groups[slot]];
    for (unsigned term = 0; term < MAX_TERMS; term++) {
        for (unsigned i = 0; i < HALF_SLOTS; i++) {
            unsigned group = i < half->sum_count ? catalogue->sums[half->sums[i]][term] : NO_GROUP;
            plan->terms[term][first_slot + i] =
                (uint8_t)(group == NO_GROUP ? NOTHING : half_slot(half, group));
        }
    }
}

void lookup_plan_prepare(struct lookup_plan *plan, const struct zpdb_set *set,
                         const struct subtree *subtree, const struct sum_selection *selection)
{
    const struct catalogue *catalogue = subtree->catalogue;
    const struct vector_half *halves = selection->halves;
    uint32_t width = catalogue->grid.width;
    uint32_t cells = grid_cells(catalogue->grid);
    *plan = (struct lookup_plan){
        .root.automaton_state = subtree->automaton_state,
        .sum_count = {halves[0].sum_count, halves[1].sum_count},
        .blank_step = {[UP] = -width, [LEFT] = -1U, [RIGHT] = 1, [DOWN] = width},
        .numbering = set->classes.numbering,
        .bits = set->bits,
        .successors = subtree->automaton->words,
    };
    memset(plan->root.cells, NOWHERE, sizeof plan->root.cells);
    memcpy(plan->root.cells, subtree->root.cells, cells);
    memset(plan->images, NOWHERE, sizeof plan->images);
    for (unsigned symmetry = 0; symmetry < MAX_SYMMETRIES; symmetry++)
        memcpy(plan->images[symmetry], catalogue->images[symmetry], cells);
    for (unsigned half = 0; half < HALVES; half++)
        prepare_half(plan, subtree, &halves[half], half * HALF_SLOTS);
    for (unsigned tile = 0; tile < cells; tile++)
        prepare_tile(&plan->lookups[tile], tile, set, catalogue, halves);
}
