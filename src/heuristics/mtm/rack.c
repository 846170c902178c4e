#include "heuristics/mtm/rack.h"

#include "base/context.h"
#include "base/memory.h"

#include <string.h>

static const struct grade grades[GRADES] = {{"mtm-small", 4}, {"mtm-large", 7}};

/* Smaller grids are solved at once with the small charts. */
enum { FEWEST_CELLS_FOR_LARGE = 12 };

/* The time is on the slow side. */
static const double nodes_to_build_a_state = 0.3;
static const double seconds_for_a_node = 30e-9;

const struct grade *grade_for(struct grid grid, size_t index)
{
    if (grid.width < 2 || grid.height < 2 || grid_cells(grid) > MTM_PDB_CELLS)
        return NULL;
    size_t count = grid_cells(grid) >= FEWEST_CELLS_FOR_LARGE ? GRADES : 1;
    return index < count ? &grades[index] : NULL;
}

fifteen_status grade_named(fifteen_context *context, struct grid grid, const char *name,
                           const struct grade **grade)
{
    for (size_t index = 0; (*grade = grade_for(grid, index)); index++)
        if (strcmp((*grade)->name, name) == 0)
            return FIFTEEN_OK;
    const char *choices = grade_for(grid, 1)   ? "mtm-small, mtm-large or none"
                          : grade_for(grid, 0) ? "mtm-small or none"
                                               : "none";
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "there are no tables \"%.40s\" for %ux%u in the metric mtm; use %s", name,
                grid.width, grid.height, choices);
}

static void drop_pair(struct rack *rack, struct mtm_pdb_pair *pair)
{
    for (enum axis axis = 0; axis < AXES; axis++)
        mtm_pdb_free(&pair->owned[axis]);
    *pair = (struct mtm_pdb_pair){0};
    rent_restart(&rack->rent);
}

static void free_racks(struct rack *rack)
{
    while (rack) {
        struct rack *next = rack->next;
        for (size_t index = 0; index < GRADES; index++)
            drop_pair(rack, &rack->pairs[index]);
        memory_free(rack->context, rack);
        rack = next;
    }
}

struct rack *rack_for(fifteen_context *context, struct grid grid, unsigned blank_home)
{
    context->free_racks = free_racks;
    struct rack **link = &context->racks;
    for (; *link; link = &(*link)->next)
        if (grid_equal((*link)->grid, grid) && (*link)->blank_home == blank_home)
            return *link;
    struct rack empty = {.context = context, .grid = grid, .blank_home = blank_home};
    return *link = memory_duplicate(context, &empty, sizeof empty);
}

/* Keeps the pairs that fit in `room` bytes together, the weakest first. */
static void keep_within(fifteen_context *context, uint64_t room)
{
    for (size_t index = 0; index < GRADES; index++) {
        for (struct rack *rack = context->racks; rack; rack = rack->next) {
            if (rack->pairs[index].bytes > room)
                drop_pair(rack, &rack->pairs[index]);
            room -= rack->pairs[index].bytes;
        }
    }
}

/* Gives the key for each axis, and returns how many differ. */
static unsigned keys_of(const struct rack *rack, const struct grade *grade,
                        struct mtm_pdb_key keys[AXES])
{
    unsigned largest = (grid_cells(rack->grid) - 1) / 2;
    unsigned set_size = grade->set_size < largest ? grade->set_size : largest;
    for (enum axis axis = 0; axis < AXES; axis++)
        keys[axis] = mtm_key(rack->grid, rack->blank_home, axis, set_size);
    return grid_equal(keys[0].grid, keys[1].grid) && keys[0].home_row == keys[1].home_row ? 1 : 2;
}

fifteen_status rack_open(struct rack *rack, const struct grade *grade, struct budget *budget)
{
    struct mtm_pdb_pair *pair = &rack->pairs[grade - grades];
    if (pair->grade)
        return FIFTEEN_OK;
    struct mtm_pdb_key keys[AXES];
    unsigned count = keys_of(rack, grade, keys);
    uint64_t bytes = count * mtm_pdb_bytes(keys[0]);
    uint64_t peak = bytes + mtm_pdb_working_bytes(keys[0]);
    if (peak > budget->limits.memory)
        return rent_excuse(&rack->rent, FIFTEEN_MEMORY_LIMIT, grade->name, peak, budget);
    keep_within(rack->context, budget->limits.memory - peak);
    for (unsigned i = 0; i < count; i++) {
        fifteen_status status = mtm_pdb_build(&pair->owned[i], keys[i], budget);
        if (status != FIFTEEN_OK) {
            mtm_pdb_free(&pair->owned[0]);
            return rent_excuse(&rack->rent, status, grade->name, peak, budget);
        }
    }
    pair->grade = grade;
    pair->by_axis[0] = &pair->owned[0];
    pair->by_axis[1] = &pair->owned[count - 1];
    pair->bytes = bytes;
    rent_restart(&rack->rent);
    return FIFTEEN_OK;
}

const struct mtm_pdb_pair *rack_peek(const struct rack *rack, const struct grade *grade)
{
    for (size_t index = GRADES; index-- > 0;)
        if (rack->pairs[index].grade && (!grade || grade == rack->pairs[index].grade))
            return &rack->pairs[index];
    return NULL;
}

static const struct grade *next_grade(const struct rack *rack)
{
    const struct mtm_pdb_pair *best = rack_peek(rack, NULL);
    return grade_for(rack->grid, best ? (size_t)(best - rack->pairs) + 1 : 0);
}

uint64_t rack_allowance(const struct rack *rack, size_t boards_to_come, const struct budget *budget)
{
    const struct grade *grade = next_grade(rack);
    if (!grade || rent_is_refused(&rack->rent, budget))
        return UINT64_MAX;
    if (grade == grades)
        return 0;
    struct mtm_pdb_key keys[AXES];
    unsigned count = keys_of(rack, grade, keys);
    double cost = (double)(count * mtm_pdb_states(keys[0])) * nodes_to_build_a_state;
    if (!rent_has_time(&rack->rent, cost * seconds_for_a_node, budget))
        return UINT64_MAX;
    return rent_allowance(&rack->rent, cost, boards_to_come);
}

fifteen_status rack_upgrade(struct rack *rack, struct budget *budget)
{
    double seconds = budget_remaining(budget);
    return rent_settle(&rack->rent, rack_open(rack, next_grade(rack), budget), seconds, budget);
}
