/* Setting the wide kernel up for a board: its lookups, its sums and its root. */
#include "search/wide/wide.h"

#include "base/context.h"
#include "search/grid_steps.h"
#include "search/wide/flight.h"

#include <string.h>

static void explore(const struct kernel *kernel, struct exploration *exploration)
{
    const struct wide_kernel *wide = (const struct wide_kernel *)kernel;
#ifdef __x86_64__
    /* Eight lookups fill no wider vector. */
    if (wide->set->context->kernel != ISA_PORTABLE)
        wide_loop_avx2(wide, exploration);
    else
#endif
        wide_loop_portable(wide, exploration);
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    return grid_next_steps(((const struct wide_kernel *)kernel)->position, path, length, steps);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t bound)
{
    (void)kernel;
    return wide_workbench_bytes(bound);
}

/* A view's cells are a reflection or the identity, so they also lead back to the board's. */
static unsigned list_tiles(const struct view *view, unsigned slot, uint8_t tiles[MAX_PATTERN_TILES])
{
    memset(tiles, SPARE_TILE, MAX_PATTERN_TILES);
    unsigned count = 0;
    for (uint32_t homes = view->databases[slot]->pattern.homes; homes; homes &= homes - 1)
        tiles[count++] = view->cells[cells_first(homes)];
    return count;
}

static void set_probe(const struct table_set *set, struct probes *probes, unsigned probe,
                      unsigned slot)
{
    const struct view *view = &set->views[probe / MAX_LAYOUTS];
    uint8_t tiles[MAX_PATTERN_TILES];
    probes->tile_count[probe] = list_tiles(view, slot, tiles);
    for (unsigned tile = 0; tile < MAX_PATTERN_TILES; tile++)
        probes->tiles[tile % 2][probe][tile / 2] = tiles[tile];
    probes->first_word[probe] = table_set_first_word(set, view->databases[slot]);
    probes->row_words[probe] = view->databases[slot]->row_bits / 32;
    probes->slot[probe] = slot;
}

static void prepare_probes(const struct table_set *set, unsigned tile, struct probes *probes)
{
    memset(probes->probe_offset, NOTHING, sizeof probes->probe_offset);
    for (unsigned index = 0; index < VIEWS; index++) {
        const struct view *view = &set->views[index];
        unsigned taken = 0;
        for (unsigned slot = 0; slot < view->count; slot++) {
            if (!(view->databases[slot]->pattern.homes >> view->cells[tile] & 1))
                continue;
            probes->probe_offset[index * VIEW_PATTERNS + slot] =
                (uint8_t)(taken * sizeof(uint32_t));
            for (unsigned probe = taken++; probe < MAX_LAYOUTS; probe++)
                set_probe(set, probes, index * MAX_LAYOUTS + probe, slot);
        }
    }
}

/* Adds the sums that complete the chosen groups to cover the rest of the tiles. Groups from
 * different layouts often fit together, which makes more sums at no cost. */
static void find_sums(struct wide_kernel *wide, unsigned index, uint32_t chosen, uint32_t rest)
{
    const struct view *view = &wide->set->views[index];
    if (rest == 0 && wide->sum_count[index] < VIEW_PATTERNS) {
        unsigned sum = index * VIEW_PATTERNS + wide->sum_count[index]++;
        for (unsigned term = 0; chosen; chosen &= chosen - 1)
            wide->terms[term++][sum] = (uint8_t)cells_first(chosen);
        return;
    }
    for (unsigned slot = 0; slot < view->count && cells_count(chosen) < MAX_TERMS; slot++) {
        uint32_t homes = view->databases[slot]->pattern.homes;
        if (homes & rest & -rest && !(homes & ~rest))
            find_sums(wide, index, chosen | 1U << slot, rest & ~homes);
    }
}

unsigned wide_estimate(const struct wide_kernel *wide, const struct wide_node *node)
{
    unsigned largest = 0;
    for (unsigned view = 0; view < VIEWS; view++) {
        const uint8_t *distances = node->distances + (size_t)view * VIEW_PATTERNS;
        for (unsigned i = 0; i < wide->sum_count[view]; i++) {
            unsigned sum = 0;
            for (unsigned term = 0; term < MAX_TERMS; term++) {
                unsigned slot = wide->terms[term][view * VIEW_PATTERNS + i];
                sum += slot == NOTHING ? 0 : distances[slot];
            }
            largest = sum > largest ? sum : largest;
        }
    }
    return largest < UINT8_MAX ? largest : UINT8_MAX;
}

static void prepare_root(struct wide_kernel *wide)
{
    const struct position *position = wide->position;
    struct wide_node *root = &wide->root;
    root->state = automaton_start(wide->automaton, position->blank);
    memset(root->cells, NOWHERE, sizeof root->cells);
    for (uint8_t cell = 0; cell < grid_cells(position->grid); cell++)
        if (cell != position->blank)
            root->cells[position->home[cell]] = cell;

    for (unsigned index = 0; index < VIEWS; index++) {
        const struct view *view = &wide->set->views[index];
        for (unsigned slot = 0; slot < view->count; slot++) {
            uint8_t tiles[MAX_PATTERN_TILES];
            uint64_t placing = 0;
            for (unsigned tile = list_tiles(view, slot, tiles); tile-- > 0;)
                placing = placing << 8 | view->cells[root->cells[tiles[tile]]];
            root->distances[index * VIEW_PATTERNS + slot] = (uint8_t)database_distance(
                view->databases[slot], placing, view->cells[position->blank]);
        }
    }
}

void wide_prepare(struct wide_kernel *wide, const struct position *position,
                  const struct table_set *set, bool keep_all)
{
    uint32_t width = position->grid.width;
    *wide = (struct wide_kernel){
        .kernel = {.stride = GRID_STRIDE,
                   .next_steps = next_steps,
                   .scratch_bytes = scratch_bytes,
                   .explore = explore},
        .position = position,
        .set = set,
        .automaton = keep_all ? &set->keeping_all : &set->pruning,
        .blank_step = {[UP] = -width, [LEFT] = -1U, [RIGHT] = 1, [DOWN] = width},
    };
    memset(wide->second_view_cell, NOWHERE, sizeof wide->second_view_cell);
    for (unsigned cell = 0; cell < grid_cells(position->grid); cell++) {
        wide->second_view_cell[cell] = set->views[1].cells[cell];
        for (unsigned probe = 0; probe < WIDE_PROBES; probe++)
            wide->view_cells[cell][probe] = set->views[probe / MAX_LAYOUTS].cells[cell];
        prepare_probes(set, cell, &wide->probes[cell]);
    }
    memset(wide->terms, NOTHING, sizeof wide->terms);
    for (unsigned view = 0; view < VIEWS; view++)
        find_sums(wide, view, 0,
                  set->blocks.masks.all ^ 1U << set->views[view].cells[position->blank_home]);
    prepare_root(wide);
    wide->kernel.estimate = wide_estimate(wide, &wide->root);
}
