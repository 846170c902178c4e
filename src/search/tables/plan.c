#include "search/tables/plan.h"

#include "base/context.h"

#include <string.h>

/* Of the layouts tried, these generate the fewest nodes on random boards. A name gives the sizes of
 * the groups for a blank whose home is the top left corner. */
static const struct plan plans[] = {
    {"3-4", {2, 4}, "aa aa bb bb", "aa bb bb aa", 2},
    {"4-4", {3, 3}, "aaa aab bbb", NULL, 6},
    {"5-4", {2, 5}, "aa aa aa bb bb", "aa aa bb bb bb", 6},
    {"5-6", {2, 6}, "aa aa aa bb bb bb", "aa aa bb bb bb aa", 6},
    {"5-6", {3, 4}, "aaa aaa bbb bbb", "aab aab abb abb", 8},
    {"5-4-4", {2, 7}, "aa aa aa bb bb cc cc", "aa aa bb bb cc cc cc", 8},
    {"6-7", {2, 7}, "aa aa aa ab bb bb bb", "aa aa bb bb bb ba aa", 10},
    {"5-3-6", {3, 5}, "aaa aaa bbb ccc ccc", "aaa bbb bbb ccc ccc", 8},
    {"7-7", {3, 5}, "aaa aaa aab bbb bbb", "aaa aaa baa bbb bbb", 10},
    {"5-4-6", {2, 8}, "aa aa aa bb bb cc cc cc", "aa aa bb bb bb cc cc cc", 8},
    {"7-8", {2, 8}, "aa aa aa aa bb bb bb bb", "aa aa aa aa bb bb bb bb", 10},
    {"6-6-3", {4, 4}, "aaaa aaac bbbc bbbc", NULL, 8},
    {"7-8", {4, 4}, "aaaa aaaa bbbb bbbb", NULL, 10},
};

const struct plan *plan_for(struct grid grid, size_t index)
{
    if (grid.width > grid.height)
        grid = grid_transposed(grid);
    for (const struct plan *plan = plans; plan < plans + sizeof plans / sizeof *plans; plan++)
        if (plan->grid.width == grid.width && plan->grid.height == grid.height && index-- == 0)
            return plan;
    return NULL;
}

fifteen_status plan_named(fifteen_context *context, struct grid grid, const char *name,
                          const struct plan **plan)
{
    for (size_t index = 0; (*plan = plan_for(grid, index)); index++)
        if (strcmp((*plan)->name, name) == 0)
            return FIFTEEN_OK;
    const struct plan *weak = plan_for(grid, 0);
    const struct plan *strong = plan_for(grid, 1);
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "this puzzle has no tables called \"%.40s\"; it has %s%s%s", name,
                weak ? weak->name : "none", strong ? " and " : "", strong ? strong->name : "");
}

unsigned plan_groups(const struct plan *plan)
{
    return strchr(plan->layout, 'c') ? 3 : 2;
}

unsigned plan_view_cell(const struct plan *plan, unsigned view, unsigned cell)
{
    return view == 1 && !plan->second_layout ? grid_transposed_cell(plan->grid, cell) : cell;
}

struct pattern plan_pattern(const struct plan *plan, unsigned blank_home, unsigned view,
                            unsigned group)
{
    const char *layout = view == 1 && plan->second_layout ? plan->second_layout : plan->layout;
    unsigned blank = plan_view_cell(plan, view, blank_home);
    struct pattern pattern = {.grid = plan->grid};
    for (unsigned cell = 0; cell < grid_cells(plan->grid); cell++) {
        unsigned spaces = cell / plan->grid.width;
        if (cell != blank && layout[cell + spaces] == "abc"[group])
            pattern.homes |= 1U << cell;
    }
    struct cell_masks masks = cell_masks_of(plan->grid);
    pattern.zone = cells_zone(&masks, pattern.homes, blank);
    return pattern;
}
