#include "explain/proof/proof.h"

#include "base/context.h"
#include "base/memory.h"

/* Effort is the number of neighbours examined. The search from one start may use LEAST_EFFORT plus
 * PASSES over the graph, and all starts together FULL_STARTS times that. */
enum { LEAST_EFFORT = 4 * 1000 * 1000, PASSES = 4, FULL_STARTS = 8 };

/* The first index whose cell is not beside the one before, or the number of cells. */
static uint32_t find_gap(const fifteen_puzzle *puzzle, const uint32_t *path)
{
    uint32_t index = 1;
    while (index < puzzle->cell_count && puzzle_has_edge(puzzle, path[index - 1], path[index]))
        index++;
    return index;
}

fifteen_status hamiltonian_check(const fifteen_puzzle *puzzle, const uint32_t *path, size_t length)
{
    fifteen_context *context = puzzle->context;
    uint32_t cells = puzzle->cell_count;
    bool *seen = memory_allocate(context, cells, sizeof *seen);
    if (!seen)
        return FAIL_NO_MEMORY(context);
    size_t good = 0;
    while (good < length && path[good] < cells && !seen[path[good]])
        seen[path[good++]] = true;
    uint32_t missed = 0;
    while (missed < cells && seen[missed])
        missed++;
    memory_free(context, seen);

    if (good < length && path[good] >= cells)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the path has cell %llu, but the cells are 1 to %u",
                    path[good] + 1ULL, cells);
    if (good < length)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the path visits cell %u twice", path[good] + 1);
    if (missed < cells)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the path must visit every cell, but misses cell %u", missed + 1);
    uint32_t gap = find_gap(puzzle, path);
    if (gap < cells)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the path goes from cell %u to cell %u, which are not neighbours",
                    path[gap - 1] + 1, path[gap] + 1);
    return FIFTEEN_OK;
}

/* The boustrophedon path. Along each axis in turn, the path so far is copied, and every second copy
 * is reversed. */
static void lay_snake(const struct sides *sides, uint32_t *path)
{
    path[0] = 0;
    for (uint32_t axis = 0, size = 1; axis < sides->axes; size *= sides->along[axis++])
        for (uint32_t copy = 1; copy < sides->along[axis]; copy++)
            for (uint32_t i = 0; i < size; i++)
                path[copy * size + i] = copy * size + path[copy % 2 ? size - 1 - i : i];
}

struct path_cell {
    bool visited;
    uint32_t exits; /* Neighbours that are not visited. */
    uint64_t tried; /* The rank of the last one that the path went on to, or 0. */
};

struct path_search {
    const struct graph *graph;
    struct path_cell *cells;
    uint32_t *path;
    uint32_t length;
    uint64_t effort;
};

static void set_visited(struct path_search *search, uint32_t cell, bool visited)
{
    const uint32_t *neighbours = graph_neighbours(search->graph, cell);
    for (uint32_t i = 0; i < graph_degree(search->graph, cell); i++)
        search->cells[neighbours[i]].exits += visited ? UINT32_MAX : 1;
    search->cells[cell].visited = visited;
    search->cells[cell].tried = 0;
}

static void advance(struct path_search *search, uint32_t cell)
{
    set_visited(search, search->path[search->length++] = cell, true);
}

static void retreat(struct path_search *search)
{
    set_visited(search, search->path[--search->length], false);
}

/* Extends the path, or backtracks. By Warnsdorff's rule, the neighbour with the fewest unvisited
 * neighbours is tried first. */
static void step(struct path_search *search)
{
    uint32_t cell = search->path[search->length - 1];
    const uint32_t *neighbours = graph_neighbours(search->graph, cell);
    uint64_t best = UINT64_MAX;
    for (uint32_t i = 0; i < graph_degree(search->graph, cell); i++) {
        const struct path_cell *next = &search->cells[neighbours[i]];
        uint64_t rank = (uint64_t)(next->exits + 1) << 32 | neighbours[i];
        if (!next->visited && rank > search->cells[cell].tried && rank < best)
            best = rank;
    }
    search->effort += graph_degree(search->graph, cell) + 1;
    search->cells[cell].tried = best;
    if (best == UINT64_MAX)
        retreat(search);
    else
        advance(search, (uint32_t)best);
}

static fifteen_status search_all_starts(struct path_search *search)
{
    const struct graph *graph = search->graph;
    uint32_t first = 0;
    uint32_t ends = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        search->cells[cell].exits = graph_degree(graph, cell);
        first = graph_degree(graph, cell) < graph_degree(graph, first) ? cell : first;
        ends += graph_degree(graph, cell) < 2;
    }
    /* A dead end must be one of the path's two ends. */
    if (ends > 2)
        return FIFTEEN_UNSUPPORTED;
    uint32_t starts = ends > 0 ? 1 : graph->cells;
    uint64_t share = LEAST_EFFORT + PASSES * ((uint64_t)graph->cells + graph->first[graph->cells]);
    bool thorough = true;
    for (uint32_t i = 0; i < starts; i++) {
        if (search->effort >= FULL_STARTS * share)
            return FIFTEEN_TIME_LIMIT;
        uint64_t limit = search->effort + share;
        advance(search, (first + i) % graph->cells);
        while (search->length > 0 && search->length < graph->cells && search->effort < limit)
            step(search);
        if (search->length == graph->cells)
            return FIFTEEN_OK;
        thorough &= search->length == 0;
        while (search->length > 0)
            retreat(search);
    }
    return thorough ? FIFTEEN_UNSUPPORTED : FIFTEEN_TIME_LIMIT;
}

fifteen_status hamiltonian_find(const fifteen_puzzle *puzzle, const struct graph *graph,
                                uint32_t *path)
{
    fifteen_context *context = puzzle->context;
    lay_snake(&puzzle->sides, path);
    if (find_gap(puzzle, path) == graph->cells)
        return FIFTEEN_OK;

    struct path_search search = {.graph = graph, .path = path};
    search.cells = memory_allocate(context, graph->cells, sizeof *search.cells);
    if (!search.cells)
        return FAIL_NO_MEMORY(context);
    fifteen_status status = search_all_starts(&search);
    memory_free(context, search.cells);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(context, status,
                    "the method snake needs a path through every cell, and this puzzle has none; "
                    "the method permutation explains any board");
    if (status == FIFTEEN_TIME_LIMIT)
        return FAIL(
            context, status,
            "a bounded search found no path through every cell; give one, or use the method "
            "permutation");
    return FIFTEEN_OK;
}
