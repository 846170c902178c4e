#include "heuristics/grid25/lookups.h"

#include <string.h>

static void set_probe(struct probes *probes, unsigned probe, const struct table_set *set,
                      const struct group_of_tiles *group, unsigned blank_home)
{
    const struct database *database = group->database;
    for (unsigned tile = 0; tile < MAX_WIDE_PATTERN_TILES; tile++)
        probes->tiles[tile % 2][probe][tile / 2] =
            tile < database->tiles ? group->tiles[tile] : SPARE_TILE;
    probes->tiles[1][probe][3] = (uint8_t)blank_home;
    probes->symmetry[probe] = group->symmetry;
    probes->tile_count[probe] = database->tiles;
    probes->first_word[probe] = table_set_first_word(set, database);
    probes->row_words[probe] = database->row_bits / 32;
}

static void prepare_probes(struct probes *probes, unsigned tile, const struct table_set *set,
                           const struct catalogue *catalogue, const struct bank banks[BANKS])
{
    memset(probes->probe_offset, NOTHING, sizeof probes->probe_offset);
    for (unsigned bank = 0; bank < BANKS; bank++) {
        unsigned taken = 0;
        for (unsigned slot = 0; slot < banks[bank].group_count; slot++) {
            const struct group_of_tiles *group = &catalogue->groups[banks[bank].groups[slot]];
            if (!(group->homes >> tile & 1))
                continue;
            probes->probe_offset[bank * BANK_SLOTS + slot] = (uint8_t)(taken * sizeof(uint32_t));
            for (unsigned probe = bank * BANK_PROBES + taken++; probe < (bank + 1) * BANK_PROBES;
                 probe++) {
                set_probe(probes, probe, set, group, catalogue->blank_home);
                probes->slot[probe] = slot;
            }
        }
    }
}

static void prepare_bank(struct lookups *lookups, const struct catalogue *catalogue,
                         const struct bank *bank, unsigned first_slot)
{
    for (unsigned slot = 0; slot < bank->group_count; slot++)
        lookups->root.distances[first_slot + slot] = catalogue->root.distances[bank->groups[slot]];
    for (unsigned term = 0; term < MAX_TERMS; term++) {
        for (unsigned i = 0; i < BANK_SLOTS; i++) {
            unsigned group = i < bank->sum_count ? catalogue->sums[bank->sums[i]][term] : NO_GROUP;
            lookups->terms[term][first_slot + i] =
                (uint8_t)(group == NO_GROUP ? NOTHING : bank_slot(bank, group));
        }
    }
}

void lookups_prepare(struct lookups *lookups, const struct table_set *set,
                     const struct automaton *automaton, const struct catalogue *catalogue,
                     const struct bank banks[BANKS])
{
    uint32_t width = catalogue->grid.width;
    uint32_t cells = grid_cells(catalogue->grid);
    *lookups = (struct lookups){
        .root.state = automaton_start(automaton, catalogue->root.cells[catalogue->blank_home]),
        .sum_count = {banks[0].sum_count, banks[1].sum_count},
        .blank_step = {[UP] = -width, [LEFT] = -1U, [RIGHT] = 1, [DOWN] = width},
        .numbering = set->blocks.numbering,
        .bits = set->bits,
        .successors = automaton->words,
    };
    memset(lookups->root.cells, NOWHERE, sizeof lookups->root.cells);
    memcpy(lookups->root.cells, catalogue->root.cells, cells);
    memset(lookups->images, NOWHERE, sizeof lookups->images);
    for (unsigned symmetry = 0; symmetry < MAX_SYMMETRIES; symmetry++)
        memcpy(lookups->images[symmetry], catalogue->images[symmetry], cells);
    for (unsigned bank = 0; bank < BANKS; bank++)
        prepare_bank(lookups, catalogue, &banks[bank], bank * BANK_SLOTS);
    for (unsigned tile = 0; tile < cells; tile++)
        prepare_probes(&lookups->probes[tile], tile, set, catalogue, banks);
}
