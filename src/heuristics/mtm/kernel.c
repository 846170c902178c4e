/* The kernel for the multi-tile metric on grids of up to 16 cells.
 *
 * Moves alternate between the axes, so the first move and the threshold say along which axis the
 * last must go. The heuristic is the largest of four lookups in the database for that axis: each of
 * its two abstractions, on the board and on its mirror image. */
#include "base/memory.h"
#include "heuristics/mtm/mtm.h"
#include "ida/heuristic.h"

#include <string.h>

enum { LOOKUPS = 2 * ABSTRACTIONS, MTM_PDB_LINES = MTM_PDB_CELLS / 2 + 2 };

/* A node's abstract state for one lookup, without its line. */
struct mtm_index {
    uint16_t ranks[RANKS];
};

struct mtm_node {
    struct mtm_index indices[LOOKUPS];
    uint8_t distances[LOOKUPS];
    uint16_t parent; /* Its parent's index in the level above. */
    uint8_t line;    /* The line that the next move goes along. */
    uint8_t crossed; /* The other line that holds the blank. */
};

/* How one lookup finds the states of a level's children. The parents' lines are all of one axis,
 * and a child's `choice` is its line's index within the other axis. */
struct successor_table {
    const uint16_t *successors[MTM_PDB_LINES]; /* By the parent's line: the successors of rank 0. */
    uint32_t rows[MTM_PDB_LINES];              /* By choice: the first bit of the child's line. */
    uint32_t offsets[MTM_PDB_LINES];           /* By choice: its index among a rank's successors. */
    uint32_t choices;
    uint32_t first_split; /* Where the successors of third ranks begin, or 0 without a split. */
};

/* The heuristic for solutions whose last move goes along a line of one axis. */
struct axis_heuristic {
    const struct mtm_pdb *pdb;
    uint8_t lines[LOOKUPS][MTM_PDB_LINES]; /* The board's lines, as each lookup numbers them. */
    struct mtm_node roots[AXES];           /* By the axis that the first move goes along. */
    struct successor_table successor_tables[AXES][LOOKUPS]; /* By the axis of the parents. */
};

struct mtm_kernel {
    struct kernel base;
    struct axis_heuristic by_last_axis[AXES];
    /* Each solution that begins along a column is the reflection of one that begins along a row. */
    bool skips_columns;
};

/* The search goes depth first, but with many nodes at each depth, so that it can prefetch all their
 * entries before it reads any. It generates up to CHILDREN at a time, and goes deeper once more
 * than SURVIVORS are within the threshold. */
enum { CHILDREN = 384, SURVIVORS = 512 };

struct mtm_level {
    struct mtm_node nodes[SURVIVORS + CHILDREN];
    unsigned count;
    unsigned next; /* The first node that has not been expanded. */
};

struct mtm_dfs {
    const struct mtm_kernel *kernel;
    const struct axis_heuristic *heuristic;
    struct dfs *dfs;
    struct mtm_level *levels; /* One for each depth beneath the unit's path. */
    uint8_t *steps;
    uint64_t next_poll;
};

static struct mtm_state state_of(const struct axis_heuristic *heuristic,
                                 const struct mtm_node *node, unsigned lookup)
{
    const uint16_t *ranks = node->indices[lookup].ranks;
    return (struct mtm_state){heuristic->lines[lookup][node->line],
                              {ranks[0], ranks[1], ranks[SETS]}};
}

/* A child that has not yet passed all its lookups. */
struct mtm_child {
    uint8_t distances[LOOKUPS];
    uint16_t parent;
    uint16_t choice; /* Among the lines that cross the parent's. */
};

static struct mtm_index child_index(const struct successor_table *table,
                                    const struct mtm_node *parent, unsigned lookup, unsigned choice)
{
    const uint16_t *next = table->successors[parent->line] + table->offsets[choice];
    const uint16_t *ranks = parent->indices[lookup].ranks;
    uint16_t third =
        table->first_split ? next[table->first_split + ranks[SETS] * table->choices] : 0;
    return (struct mtm_index){
        {next[ranks[0] * table->choices], next[ranks[1] * table->choices], third}};
}

static unsigned generate_children(struct grid grid, struct mtm_level *parents,
                                  struct mtm_child *children)
{
    enum axis axis = axis_other(line_axis(grid, parents->nodes[0].line));
    unsigned first = lines_first(grid, axis);
    unsigned moves = lines_count(grid, axis) - 1;
    unsigned count = 0;
    unsigned next = parents->next;
    for (; next < parents->count && count + moves <= CHILDREN; next++) {
        const struct mtm_node *parent = &parents->nodes[next];
        struct mtm_child child = {.parent = (uint16_t)next};
        memcpy(child.distances, parent->distances, LOOKUPS);
        for (unsigned i = 0, own = parent->crossed - first; i < moves; i++) {
            child.choice = (uint16_t)(i + (i >= own));
            children[count++] = child;
        }
    }
    parents->next = next;
    return count;
}

/* Makes one lookup for each child, and keeps those whose distance is at most `reach`. */
static unsigned prune(const struct mtm_pdb *pdb, const struct successor_table *table,
                      unsigned lookup, const struct mtm_node *parents, struct mtm_child *children,
                      unsigned count, unsigned reach)
{
    const uint64_t *entries = pdb->entries;
    uint32_t row_bits = pdb->row_words * 64;
    uint32_t set_bits = pdb->markings * row_bits;
    uint32_t bits[CHILDREN];
    for (unsigned i = 0; i < count; i++) {
        unsigned choice = children[i].choice;
        struct mtm_index index = child_index(table, &parents[children[i].parent], lookup, choice);
        bits[i] = table->rows[choice] + index.ranks[0] * set_bits +
                  index.ranks[SETS] % MARKING_STRIDE * row_bits + index.ranks[1];
        __builtin_prefetch(&entries[bits[i] / 64]);
    }
    for (unsigned i = 0; i < count; i++) {
        uint8_t *distance = &children[i].distances[lookup];
        *distance = (uint8_t)mtm_pdb_distance_from(entries[bits[i] / 64], bits[i], *distance);
    }
    unsigned kept = 0;
    for (unsigned i = 0; i < count; i++) {
        bool fits = children[i].distances[lookup] <= reach;
        children[kept] = children[i];
        kept += fits;
    }
    return kept;
}

/* Makes some more children of a level, and adds those within `reach` to the next. Returns how many
 * it made. */
static unsigned expand(const struct mtm_dfs *search, struct mtm_level *level, unsigned reach)
{
    struct grid grid = search->kernel->base.problem->canonical.grid;
    enum axis axis = line_axis(grid, level->nodes[0].line);
    const struct successor_table *successor_tables = search->heuristic->successor_tables[axis];
    struct mtm_child children[CHILDREN];
    unsigned made = generate_children(grid, level, children);
    unsigned count = made;
    for (unsigned lookup = 0; lookup < LOOKUPS; lookup++)
        count = prune(search->heuristic->pdb, &successor_tables[lookup], lookup, level->nodes,
                      children, count, reach);

    struct mtm_level *below = level + 1;
    for (unsigned i = 0; i < count; i++) {
        const struct mtm_node *parent = &level->nodes[children[i].parent];
        struct mtm_node *node = &below->nodes[below->count + i];
        for (unsigned lookup = 0; lookup < LOOKUPS; lookup++)
            node->indices[lookup] =
                child_index(&successor_tables[lookup], parent, lookup, children[i].choice);
        memcpy(node->distances, children[i].distances, LOOKUPS);
        node->parent = children[i].parent;
        node->line = (uint8_t)(lines_first(grid, axis_other(axis)) + children[i].choice);
        node->crossed = parent->line;
    }
    below->count += count;
    return made;
}

static void play(struct grid_problem *problem, const uint8_t *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        while (!line_holds(problem->grid, steps[i], problem->blank))
            grid_problem_step(problem, line_heading(problem->grid, problem->blank, steps[i]));
}

/* Other boards have the same abstract state as the goal, so this replays the moves, and reports
 * them only if they solve the board. Returns false to stop. */
static bool report_if_solved(const struct mtm_dfs *search, size_t count)
{
    struct dfs *dfs = search->dfs;
    struct grid_problem problem = search->kernel->base.problem->canonical;
    uint32_t homes[MTM_PDB_CELLS];
    problem.home = memcpy(homes, problem.home, grid_cells(problem.grid) * sizeof *homes);
    play(&problem, dfs->path, dfs->path_length);
    play(&problem, search->steps, count);
    return grid_problem_manhattan(&problem) > 0 || dfs->found(dfs, search->steps, count);
}

/* Tries the last move for each node of the deepest level. Returns false to stop. */
static bool try_last_moves(const struct mtm_dfs *search, size_t depth)
{
    const struct grid_problem *problem = &search->kernel->base.problem->canonical;
    for (unsigned i = 0; i < search->levels[depth].count; i++) {
        const struct mtm_node *node = &search->levels[depth].nodes[i];
        enum axis axis = line_axis(problem->grid, node->crossed);
        search->steps[depth] = (uint8_t)line_through(problem->grid, problem->blank_home, axis);
        for (size_t above = depth; above-- > 0;) {
            search->steps[above] = node->line;
            node = &search->levels[above].nodes[node->parent];
        }
        if (!report_if_solved(search, depth + 1))
            return false;
    }
    return true;
}

/* Searches beneath the one node of the first level, down to level `last`. False to stop. */
static bool descend(struct mtm_dfs *search, size_t last)
{
    struct dfs *dfs = search->dfs;
    for (size_t depth = 0; depth != SIZE_MAX;) {
        struct mtm_level *level = &search->levels[depth];
        if (level->next == level->count) {
            depth--;
            continue;
        }
        if (last - depth + 1 < dfs->nearest)
            dfs->nearest = last - depth + 1;
        if (depth == last) {
            if (!try_last_moves(search, depth--))
                return false;
            continue;
        }
        struct mtm_level *below = &search->levels[++depth];
        below->count = below->next = 0;
        while (level->next < level->count && below->count <= SURVIVORS)
            dfs->nodes += expand(search, level, (unsigned)(last - depth));
        if (dfs->nodes >= search->next_poll) {
            search->next_poll = dfs->nodes + KERNEL_POLL_NODES;
            if (!dfs->go_on(dfs))
                return false;
        }
    }
    return true;
}

static unsigned largest_distance(const struct mtm_node *node)
{
    unsigned most = 0;
    for (unsigned lookup = 0; lookup < LOOKUPS; lookup++)
        most = node->distances[lookup] > most ? node->distances[lookup] : most;
    return most;
}

static struct mtm_node follow(const struct axis_heuristic *heuristic, struct mtm_node node,
                              uint8_t line)
{
    for (unsigned lookup = 0; lookup < LOOKUPS; lookup++) {
        struct mtm_state state = mtm_pdb_move(heuristic->pdb, state_of(heuristic, &node, lookup),
                                              heuristic->lines[lookup][line]);
        memcpy(node.indices[lookup].ranks, state.ranks, sizeof state.ranks);
        node.distances[lookup] =
            (uint8_t)mtm_pdb_follow(heuristic->pdb, state, node.distances[lookup]);
    }
    node.crossed = node.line;
    node.line = line;
    return node;
}

/* Searches for solutions whose first move goes along a line of this axis. Returns false to stop. */
static bool explore_from(struct mtm_dfs *search, enum axis first)
{
    const struct dfs *dfs = search->dfs;
    if (first == AXIS_COLUMNS && search->kernel->skips_columns)
        return true;
    search->heuristic =
        &search->kernel->by_last_axis[dfs->threshold % 2 ? first : axis_other(first)];
    struct mtm_node node = search->heuristic->roots[first];
    for (size_t i = 0; i < dfs->path_length; i++)
        node = follow(search->heuristic, node, dfs->path[i]);
    size_t last = (size_t)dfs->threshold - dfs->path_length - 1;
    if (largest_distance(&node) > last)
        return true;
    search->levels->nodes[0] = node;
    search->levels->count = 1;
    search->levels->next = 0;
    return descend(search, last);
}

static void explore(const struct kernel *kernel, struct dfs *dfs)
{
    struct mtm_dfs search = {
        .kernel = (const struct mtm_kernel *)kernel,
        .dfs = dfs,
        .levels = dfs->scratch,
        .next_poll = dfs->nodes + KERNEL_POLL_NODES,
    };
    search.steps = (uint8_t *)(search.levels + dfs->threshold);
    struct grid grid = kernel->problem->canonical.grid;
    if (dfs->path_length == dfs->threshold)
        report_if_solved(&search, 0);
    if (dfs->path_length >= dfs->threshold)
        return;
    if (dfs->path_length > 0)
        explore_from(&search, axis_other(line_axis(grid, dfs->path[0])));
    else if (explore_from(&search, AXIS_ROWS))
        explore_from(&search, AXIS_COLUMNS);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t threshold)
{
    (void)kernel;
    return (size_t)(threshold + 1) * (sizeof(struct mtm_level) + 1);
}

static struct successor_table successor_table_for(const struct axis_heuristic *heuristic,
                                                  unsigned lookup, struct grid grid,
                                                  enum axis parents)
{
    const struct mtm_pdb *pdb = heuristic->pdb;
    const uint8_t *lines = heuristic->lines[lookup];
    enum axis children = axis_other(parents);
    struct successor_table table = {.choices = lines_count(grid, children)};
    table.first_split = pdb->key.is_split ? pdb->set_count * table.choices : 0;
    for (unsigned i = 0; i < lines_count(grid, parents); i++) {
        unsigned line = lines_first(grid, parents) + i;
        table.successors[line] = mtm_pdb_successors(pdb, lines[line], 0, 0);
    }
    for (unsigned choice = 0; choice < table.choices; choice++) {
        unsigned line = lines[lines_first(grid, children) + choice];
        table.rows[choice] = (uint32_t)mtm_pdb_row(pdb, line, 0) * 64;
        table.offsets[choice] = line - lines_first(pdb->key.grid, line_axis(pdb->key.grid, line));
    }
    return table;
}

static void prepare_lookup(struct axis_heuristic *heuristic, unsigned lookup,
                           const struct grid_problem *problem, enum axis last)
{
    struct grid grid = problem->grid;
    struct orientation orientation = mtm_pdb_orientation(grid, last, lookup % 2);
    uint8_t homes[MTM_PDB_CELLS] = {0};
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        homes[orientation_cell(orientation, cell)] =
            (uint8_t)orientation_cell(orientation, problem->home[cell]);

    for (enum axis axis = 0; axis < AXES; axis++) {
        enum axis canonical = orientation.transposed ? axis_other(axis) : axis;
        for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
            heuristic->lines[lookup][line_through(grid, cell, axis)] = (uint8_t)line_through(
                orientation_grid(orientation), orientation_cell(orientation, cell), canonical);
        struct mtm_state state =
            mtm_pdb_state(heuristic->pdb, lookup / 2, homes,
                          orientation_cell(orientation, problem->blank), canonical);
        struct mtm_node *root = &heuristic->roots[axis];
        memcpy(root->indices[lookup].ranks, state.ranks, sizeof state.ranks);
        root->distances[lookup] = (uint8_t)mtm_pdb_distance(heuristic->pdb, lookup / 2, state);
        root->line = (uint8_t)line_through(grid, problem->blank, axis);
        root->crossed = (uint8_t)line_through(grid, problem->blank, axis_other(axis));
    }
    for (enum axis axis = 0; axis < AXES; axis++)
        heuristic->successor_tables[axis][lookup] =
            successor_table_for(heuristic, lookup, grid, axis);
}

static struct kernel *create_kernel(const struct problem *problem, const struct pdb_set *set,
                                    bool all)
{
    struct mtm_kernel *kernel = memory_allocate(problem->context, 1, sizeof *kernel);
    if (!kernel)
        return NULL;
    uint64_t estimate = grid_problem_manhattan(&problem->canonical) > 0 ? UINT64_MAX : 0;
    for (enum axis last = 0; last < AXES; last++) {
        struct axis_heuristic *heuristic = &kernel->by_last_axis[last];
        heuristic->pdb = mtm_set_pdb(set, last);
        for (unsigned lookup = 0; lookup < LOOKUPS; lookup++)
            prepare_lookup(heuristic, lookup, &problem->canonical, last);
        for (enum axis first = 0; first < AXES; first++)
            if (largest_distance(&heuristic->roots[first]) + 1 < estimate)
                estimate = largest_distance(&heuristic->roots[first]) + 1;
    }
    kernel->skips_columns = !all && grid_problem_is_own_transpose(&problem->canonical);
    kernel->base = kernel_for_lines(problem);
    kernel->base.estimate = estimate;
    kernel->base.scratch_bytes = scratch_bytes;
    kernel->base.explore = explore;
    return &kernel->base;
}

static bool serves(const struct problem *problem)
{
    return problem->kind == PROBLEM_GRID && problem->metric == FIFTEEN_METRIC_MTM &&
           mtm_pdb_serves(problem->grid.grid);
}

const struct heuristic mtm_pdb_heuristic = {
    .serves = serves, .tables = &mtm_encoding, .create_kernel = create_kernel};
