/* Making puzzles: boxes, tori, graphs from their edges, and those that have names. */
#include "model/puzzle.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>

enum lattice { LATTICE_BOX, LATTICE_TORUS };

/* The edges of a box or torus, to be freed with memory_free(), or NULL. It has room for one more
 * edge. */
static struct edge *lattice_edges(const fifteen_context *context, const struct sides *sides,
                                  enum lattice lattice, size_t *count)
{
    uint32_t cells = sides_cells(sides);
    struct edge *edges = memory_allocate(context, (size_t)cells * sides->axes + 1, sizeof *edges);
    *count = 0;
    for (uint32_t axis = 0, stride = 1; edges && axis < sides->axes; axis++) {
        uint32_t last = sides->along[axis] - 1;
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (cell / stride % sides->along[axis] < last)
                edges[(*count)++] = (struct edge){cell, cell + stride};
            else if (lattice == LATTICE_TORUS)
                edges[(*count)++] = (struct edge){cell, cell - last * stride};
        }
        stride *= sides->along[axis];
    }
    return edges;
}

/* The axis along which two cells of a box are neighbours, or the number of axes if they are not. */
static uint32_t lattice_axis(const struct sides *sides, uint32_t a, uint32_t b)
{
    uint32_t low = a < b ? a : b;
    uint32_t high = a < b ? b : a;
    uint32_t axis = 0;
    for (uint32_t stride = 1; axis < sides->axes; stride *= sides->along[axis++])
        if (high - low == stride && low / stride % sides->along[axis] + 1 < sides->along[axis])
            break;
    return axis;
}

/* Stores the name of a box with these sides, such as "4x3", after `prefix`. */
static void puzzle_name_sides(const char *prefix, const struct sides *sides,
                              char name[PUZZLE_NAME_SIZE])
{
    int length = snprintf(name, PUZZLE_NAME_SIZE, "%s%u", prefix, sides->along[0]);
    for (uint32_t axis = 1; axis < sides->axes && length < PUZZLE_NAME_SIZE; axis++)
        length +=
            snprintf(name + length, (size_t)(PUZZLE_NAME_SIZE - length), "x%u", sides->along[axis]);
}

/* Refuses sides that hold no cells, or too many. */
static fifteen_status puzzle_check_sides(fifteen_context *context, const struct sides *sides)
{
    uint32_t cells = sides_cells(sides);
    if (cells == 0)
        return FAIL(context, FIFTEEN_BAD_INPUT, "a puzzle's sides must be at least 1");
    if (cells <= MAX_CELLS)
        return FIFTEEN_OK;
    char name[PUZZLE_NAME_SIZE];
    puzzle_name_sides("", sides, name);
    return FAIL(context, FIFTEEN_UNSUPPORTED, "%s is past the limit of 1,000,000 cells (1000x1000)",
                name);
}

static fifteen_status create(fifteen_context *context, enum puzzle_kind kind,
                             const struct sides *sides, fifteen_puzzle **puzzle)
{
    *puzzle = NULL;
    fifteen_status status = puzzle_check_sides(context, sides);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_puzzle made = {
        .context = context,
        .references = 1,
        .kind = kind,
        .cell_count = sides_cells(sides),
        .sides = *sides,
    };
    if (kind == PUZZLE_GRID)
        made.grid = (struct grid){sides->along[0], sides->along[1]};
    puzzle_name_sides("", sides, made.name);
    *puzzle = memory_duplicate(context, &made, sizeof made);
    return *puzzle ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

fifteen_status puzzle_create_box(fifteen_context *context, const struct sides *sides,
                                 fifteen_puzzle **puzzle)
{
    struct sides kept = *sides;
    while (kept.axes > 2 && kept.along[kept.axes - 1] == 1)
        kept.axes--;
    return create(context, kept.axes == 2 ? PUZZLE_GRID : PUZZLE_BOX, &kept, puzzle);
}

/* Writes "graph:4:1-2-3,1-4": an edge that goes on from the one before it joins its path. */
static fifteen_status name_by_edges(fifteen_puzzle *puzzle)
{
    const struct graph *graph = &puzzle->graph;
    struct text name = {.context = puzzle->context};
    text_printf(&name, "graph:%u", graph->cells);
    uint32_t end = UINT32_MAX;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++) {
            if (graph->neighbours[i] < cell)
                continue;
            if (cell != end) {
                text_append_char(&name, end == UINT32_MAX ? ':' : ',');
                text_append_number(&name, cell + 1);
            }
            end = graph->neighbours[i];
            text_append_char(&name, '-');
            text_append_number(&name, end + 1);
        }
    }
    /* A graph with no edges gets the path "1", or a board after its name would be read as paths. */
    if (end == UINT32_MAX)
        text_printf(&name, ":1");
    snprintf(puzzle->name, sizeof puzzle->name, "%u-vertex graph", graph->cells);
    return text_finish(&name, &puzzle->full_name);
}

fifteen_status puzzle_create_graph(fifteen_context *context, const char *name,
                                   const struct sides *sides, const struct edge *edges,
                                   size_t count, fifteen_puzzle **puzzle)
{
    fifteen_status status = create(context, PUZZLE_GRAPH, sides, puzzle);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_puzzle *made = *puzzle;
    if (!graph_create(context, made->cell_count, edges, count, &made->graph))
        status = FAIL_NO_MEMORY(context);
    else if (name)
        snprintf(made->name, sizeof made->name, "%s", name);
    else
        status = name_by_edges(made);
    if (status != FIFTEEN_OK) {
        fifteen_puzzle_free(made);
        *puzzle = NULL;
    }
    return status;
}

fifteen_status fifteen_puzzle_from_edges(fifteen_context *context, size_t cells,
                                         const uint32_t *ends, size_t edges,
                                         fifteen_puzzle **puzzle)
{
    *puzzle = NULL;
    if (cells == 0)
        return FAIL(context, FIFTEEN_BAD_INPUT, "a graph must have a vertex");
    if (cells > MAX_CELLS || edges > MAX_EDGES)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the graph is past the limit of 1,000,000 vertices and 3,000,000 edges");
    for (size_t i = 0; i < 2 * edges; i++)
        if (ends[i] >= cells)
            return FAIL(context, FIFTEEN_BAD_INPUT,
                        "the edge at index %zu ends at %u, but the cells' indices are 0 to %zu",
                        i / 2, ends[i], cells - 1);
    _Static_assert(sizeof(struct edge) == 2 * sizeof *ends, "an edge is a pair of ends");
    return puzzle_create_graph(context, NULL, &(struct sides){1, {(uint32_t)cells}},
                               (const struct edge *)ends, edges, puzzle);
}

/* The count of references and the edges made on demand are no part of a puzzle's value. */
static fifteen_puzzle *bookkeeping(const fifteen_puzzle *puzzle)
{
    return (fifteen_puzzle *)puzzle;
}

fifteen_puzzle *puzzle_retain(const fifteen_puzzle *puzzle)
{
    bookkeeping(puzzle)->references++;
    return bookkeeping(puzzle);
}

void fifteen_puzzle_free(fifteen_puzzle *puzzle)
{
    if (!puzzle || --puzzle->references > 0)
        return;
    graph_free(puzzle->context, &puzzle->graph);
    fifteen_puzzle_free(puzzle->open.puzzle);
    memory_free(puzzle->context, puzzle->open.cells);
    memory_free(puzzle->context, puzzle->open.index_of);
    memory_free(puzzle->context, puzzle->full_name);
    memory_free(puzzle->context, puzzle);
}

static bool same_edges(const struct graph *a, const struct graph *b)
{
    return memcmp(a->first, b->first, (a->cells + 1) * sizeof *a->first) == 0 &&
           memcmp(a->neighbours, b->neighbours, a->first[a->cells] * sizeof *a->neighbours) == 0;
}

static bool same_walls(const fifteen_puzzle *a, const fifteen_puzzle *b)
{
    return a->wall_count == b->wall_count &&
           (a->wall_count == 0 || strcmp(a->full_name, b->full_name) == 0);
}

bool puzzle_equal(const fifteen_puzzle *a, const fifteen_puzzle *b)
{
    return a == b || (a->kind == b->kind && sides_equal(&a->sides, &b->sides) && same_walls(a, b) &&
                      (a->kind != PUZZLE_GRAPH || same_edges(&a->graph, &b->graph)));
}

fifteen_status puzzle_graph(const fifteen_puzzle *puzzle, const struct graph **graph)
{
    *graph = &puzzle->graph;
    if (puzzle->graph.first)
        return FIFTEEN_OK;
    size_t count;
    struct edge *edges = lattice_edges(puzzle->context, &puzzle->sides, LATTICE_BOX, &count);
    bool made = edges && graph_create(puzzle->context, puzzle->cell_count, edges, count,
                                      &bookkeeping(puzzle)->graph);
    memory_free(puzzle->context, edges);
    return made ? FIFTEEN_OK : FAIL_NO_MEMORY(puzzle->context);
}

bool puzzle_has_edge(const fifteen_puzzle *puzzle, uint32_t a, uint32_t b)
{
    return puzzle->kind == PUZZLE_GRAPH ? graph_has_edge(&puzzle->graph, a, b)
                                        : lattice_axis(&puzzle->sides, a, b) < puzzle->sides.axes;
}

const char *fifteen_puzzle_name(const fifteen_puzzle *puzzle)
{
    return puzzle->full_name ? puzzle->full_name : puzzle->name;
}

const char *fifteen_puzzle_label(const fifteen_puzzle *puzzle)
{
    return puzzle->name;
}

size_t fifteen_puzzle_cells(const fifteen_puzzle *puzzle)
{
    return puzzle->cell_count;
}

bool fifteen_puzzle_is_grid(const fifteen_puzzle *puzzle)
{
    return puzzle_is_grid(puzzle);
}

bool fifteen_puzzle_is_box(const fifteen_puzzle *puzzle)
{
    return puzzle->kind != PUZZLE_GRAPH;
}

bool fifteen_puzzle_has_edge(const fifteen_puzzle *puzzle, size_t a, size_t b)
{
    return a < puzzle->cell_count && b < puzzle->cell_count &&
           puzzle_has_edge(puzzle, (uint32_t)a, (uint32_t)b);
}

size_t fifteen_puzzle_side(const fifteen_puzzle *puzzle, unsigned axis)
{
    return axis < puzzle->sides.axes ? puzzle->sides.along[axis] : 0;
}

fifteen_status named_varikon(fifteen_context *context, fifteen_puzzle **puzzle)
{
    fifteen_status status = puzzle_create_box(context, &(struct sides){3, {2, 2, 2}}, puzzle);
    if (status == FIFTEEN_OK)
        snprintf((*puzzle)->name, sizeof(*puzzle)->name, "varikon");
    return status;
}

fifteen_status named_large_varikon(fifteen_context *context, fifteen_puzzle **puzzle)
{
    enum { CUBE_CELLS = 27, CELLS = 20, EDGES = 24 };
    static const struct sides cube = {3, {3, 3, 3}};
    uint32_t in_cube[CELLS];
    uint32_t cells = 0;
    for (uint32_t at = 0; at < CUBE_CELLS; at++)
        if (named_is_in_large_varikon(at))
            in_cube[cells++] = at;

    struct edge edges[EDGES];
    size_t count = 0;
    for (uint32_t a = 0; a < cells; a++)
        for (uint32_t b = a + 1; b < cells; b++)
            if (lattice_axis(&cube, in_cube[a], in_cube[b]) < cube.axes)
                edges[count++] = (struct edge){a, b};
    return puzzle_create_graph(context, "varikon:3", &(struct sides){1, {CELLS}}, edges, count,
                               puzzle);
}

fifteen_status named_coiled(fifteen_context *context, fifteen_puzzle **puzzle)
{
    static const struct sides sides = {2, {4, 4}};
    size_t count;
    struct edge *edges = lattice_edges(context, &sides, LATTICE_BOX, &count);
    if (!edges)
        return FAIL_NO_MEMORY(context);
    edges[count++] = (struct edge){0, sides_cells(&sides) - 1};
    fifteen_status status = puzzle_create_graph(context, "coiled", &sides, edges, count, puzzle);
    memory_free(context, edges);
    return status;
}

fifteen_status named_petersen(fifteen_context *context, fifteen_puzzle **puzzle)
{
    static const struct edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5},
                                        {5, 6}, {6, 7}, {7, 8}, {8, 9}, {0, 8},
                                        {0, 4}, {1, 6}, {2, 9}, {3, 7}, {5, 9}};
    return puzzle_create_graph(context, "petersen", &(struct sides){1, {10}}, edges,
                               sizeof edges / sizeof *edges, puzzle);
}

fifteen_status named_theta0(fifteen_context *context, fifteen_puzzle **puzzle)
{
    static const struct edge edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 4},
                                        {4, 5}, {5, 0}, {6, 0}, {6, 3}};
    return puzzle_create_graph(context, "theta0", &(struct sides){1, {7}}, edges,
                               sizeof edges / sizeof *edges, puzzle);
}

fifteen_status named_torus(fifteen_context *context, const struct sides *sides,
                           fifteen_puzzle **puzzle)
{
    if (sides->axes == 1 && sides->along[0] < 3)
        return FAIL(context, FIFTEEN_BAD_INPUT, "a cycle has at least 3 cells");
    fifteen_status status = puzzle_check_sides(context, sides);
    if (status != FIFTEEN_OK)
        return status;
    size_t count;
    struct edge *edges = lattice_edges(context, sides, LATTICE_TORUS, &count);
    if (!edges)
        return FAIL_NO_MEMORY(context);
    char name[PUZZLE_NAME_SIZE];
    puzzle_name_sides(sides->axes == 1 ? "cycle:" : "torus:", sides, name);
    status = puzzle_create_graph(context, name, sides, edges, count, puzzle);
    memory_free(context, edges);
    return status;
}
