#include "gradient.h"

#include <string.h>

/* A sum past this is in danger of wrapping round in the search's bytes. */
enum { SAFE_SUM = 112 };

struct patch {
    uint8_t kinds[PATCH_CELLS];
    uint8_t zone;
};

static int32_t patch_spot(const struct terrain *terrain, int32_t centre, int32_t cell)
{
    return centre + (cell / PATCH_SIDE - 1) * terrain->stride + cell % PATCH_SIDE - 1;
}

static void add_counts(int16_t *restrict row, const int16_t *restrict counts)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        row[channel] = (int16_t)(row[channel] + counts[channel]);
}

static void tally_patch(struct tally *tally, const struct patch *patch, const int16_t *counts)
{
    add_counts(tally->zones[patch->zone], counts);
    for (unsigned cell = 0; cell < PATCH_CELLS; cell++)
        add_counts(tally->cells[patch->kinds[cell]][cell], counts);
}

static void add_entries(int16_t *restrict sums, const uint8_t *restrict entries)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        sums[channel] = (int16_t)(sums[channel] + (int8_t)entries[channel]);
}

static void add_patch(struct gradient *gradient, const struct network *network,
                      const struct walker *walker, int32_t centre, int16_t sign)
{
    struct patch patch = {.zone = walker->terrain->zones[centre]};
    int16_t sums[CHANNELS] = {0};
    add_entries(sums, network->zones[patch.zone]);
    for (int32_t cell = 0; cell < PATCH_CELLS; cell++) {
        patch.kinds[cell] = walker->kinds[patch_spot(walker->terrain, centre, cell)];
        add_entries(sums, network->cells[patch.kinds[cell]][cell]);
    }
    int16_t responses[CHANNELS];
    int16_t overflows[CHANNELS];
    int16_t any_overflow = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        responses[channel] = (int16_t)(sums[channel] > 0 ? sign : 0);
        overflows[channel] = (int16_t)((sums[channel] > SAFE_SUM) - (sums[channel] < -SAFE_SUM));
        any_overflow = (int16_t)(any_overflow | overflows[channel]);
    }
    tally_patch(&gradient->responses, &patch, responses);
    if (any_overflow)
        tally_patch(&gradient->overflows, &patch, overflows);
}

static void add_tile(struct gradient *gradient, float scale, const struct walker *walker,
                     int32_t spot, float sign)
{
    if (spot == walker->blank)
        return;
    const struct terrain *terrain = walker->terrain;
    uint32_t width = terrain->grid.width;
    uint32_t cell = terrain_cell_of(terrain, spot);
    uint32_t home = terrain_cell_of(terrain, walker->homes[spot]);
    float terms[TILE_TERMS];
    tile_terms(scale, gap_between(cell % width, home % width),
               gap_between(cell / width, home / width),
               grid_distance(terrain->grid, home, terrain->blank_home), terms);
    for (unsigned term = 0; term < TILE_TERMS; term++)
        gradient->terms[term] += sign * terms[term];
}

static bool differ_at(const struct walker *a, const struct walker *b, int32_t spot)
{
    return a->kinds[spot] != b->kinds[spot] ||
           (spot != a->blank && a->homes[spot] != b->homes[spot]);
}

void gradient_add_difference(struct gradient *gradient, const struct network *network, float scale,
                             const struct walker *added, const struct walker *subtracted,
                             bool *marks)
{
    const struct terrain *terrain = added->terrain;
    for (uint32_t y = 0; y < terrain->grid.height; y++) {
        for (uint32_t x = 0; x < terrain->grid.width; x++) {
            int32_t spot = terrain_spot(terrain, x, y);
            if (!differ_at(added, subtracted, spot))
                continue;
            add_tile(gradient, scale, added, spot, 1);
            add_tile(gradient, scale, subtracted, spot, -1);
            for (int32_t cell = 0; cell < PATCH_CELLS; cell++) {
                int32_t centre = patch_spot(terrain, spot, cell);
                if (marks[centre])
                    continue;
                marks[centre] = true;
                add_patch(gradient, network, added, centre, 1);
                add_patch(gradient, network, subtracted, centre, -1);
            }
        }
    }
    memset(marks, 0, terrain->spots * sizeof *marks);
}
