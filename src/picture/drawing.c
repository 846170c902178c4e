/* Where a puzzle's cells are drawn. Grids and boxes lie on a lattice, named graphs have their usual
 * pictures, and other graphs are laid out by stress majorization. */
#include "base/context.h"
#include "base/memory.h"
#include "model/graph.h"
#include "model/puzzle.h"

#include <fifteen/drawing.h>

#include <math.h>
#include <string.h>

enum { MAX_LAYOUT_CELLS = 400 };

enum { ITERATIONS = 200 };

static const double edge_length = 2;
static const double least_gap = 1.3;
/* The most that the layout is scaled up before crowded cells are pushed apart. */
static const double most_enlargement = 2;

static double separation(fifteen_place a, fifteen_place b)
{
    return fmax(sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)), 1e-2);
}

/* One step of stress majorization: the weighted mean of the places at which the cell would be at
 * its ideal distance from each other cell. */
static fifteen_place wanted_place(const fifteen_place *places, uint32_t count, uint32_t cell,
                                  const uint32_t *distances)
{
    fifteen_place sum = {0, 0};
    double weights = 0;
    for (uint32_t other = 0; other < count; other++) {
        if (other == cell)
            continue;
        double steps = distances[other] == UNREACHABLE ? sqrt(count) : distances[other];
        double stretch = edge_length * steps / separation(places[cell], places[other]);
        double weight = 1 / (steps * steps);
        sum.x += weight * (places[other].x + stretch * (places[cell].x - places[other].x));
        sum.y += weight * (places[other].y + stretch * (places[cell].y - places[other].y));
        weights += weight;
    }
    return weights > 0 ? (fifteen_place){sum.x / weights, sum.y / weights} : places[cell];
}

static void enlarge(fifteen_place *places, uint32_t count, double most)
{
    double closest = least_gap;
    for (uint32_t cell = 0; cell < count; cell++)
        for (uint32_t other = 0; other < cell; other++)
            closest = fmin(closest, separation(places[cell], places[other]));
    double scale = fmin(least_gap / closest, most);
    for (uint32_t cell = 0; cell < count; cell++) {
        places[cell].x *= scale;
        places[cell].y *= scale;
    }
}

static void push_apart(fifteen_place *a, fifteen_place *b)
{
    double gap = separation(*a, *b);
    if (gap >= least_gap)
        return;
    double share = (least_gap - gap) / (2 * gap);
    fifteen_place push = {share * (a->x - b->x), share * (a->y - b->y)};
    if (push.x == 0 && push.y == 0)
        push.x = least_gap / 2;
    *a = (fifteen_place){a->x + push.x, a->y + push.y};
    *b = (fifteen_place){b->x - push.x, b->y - push.y};
}

/* Separates tiles that overlap. Cells with the same neighbours end up in the same place, and
 * scaling alone would part them only by making every tile tiny. */
static void make_room(fifteen_place *places, uint32_t count)
{
    enlarge(places, count, most_enlargement);
    for (unsigned round = 0; round < ITERATIONS; round++)
        for (uint32_t cell = 0; cell < count; cell++)
            for (uint32_t other = 0; other < cell; other++)
                push_apart(&places[cell], &places[other]);
    enlarge(places, count, INFINITY);
}

/* Places the cells so that distances on the page follow those in the graph, and no two tiles touch.
 * The starting places must be distinct. Returns false if memory ran out. */
static bool lay_out_graph(const fifteen_context *context, const struct graph *graph,
                          fifteen_place *places)
{
    size_t count = graph->cells;
    uint32_t *distances = memory_allocate(context, (count + 1) * count, sizeof *distances);
    if (!distances)
        return false;
    for (uint32_t cell = 0; cell < count; cell++)
        graph_distances(graph, cell, distances + cell * count, distances + count * count);
    for (unsigned round = 0; round < ITERATIONS; round++)
        for (uint32_t cell = 0; cell < count; cell++)
            places[cell] = wanted_place(places, graph->cells, cell, distances + cell * count);
    make_room(places, graph->cells);
    memory_free(context, distances);
    return true;
}

struct drawing {
    fifteen_drawing shown;
    const fifteen_context *context;
    uint32_t *lines;
    fifteen_place places[];
};

/* Axes after the second go across and down in turn, with a gap of one tile between layers. */
static fifteen_place place_in_box(const struct sides *sides, uint32_t cell)
{
    double at[2] = {0, 0};
    double extent[2] = {1, 1};
    for (uint32_t axis = 0; axis < sides->axes; cell /= sides->along[axis++]) {
        double gap = axis >= 2;
        at[axis % 2] += cell % sides->along[axis] * (extent[axis % 2] + gap);
        extent[axis % 2] = sides->along[axis] * (extent[axis % 2] + gap) - gap;
    }
    return (fifteen_place){at[0], at[1]};
}

static void place_large_varikon(fifteen_place *places)
{
    const struct sides cube = {3, {3, 3, 3}};
    for (uint32_t cell = 0; cell < 27; cell++)
        if (named_is_in_large_varikon(cell))
            *places++ = place_in_box(&cube, cell);
}

/* A point on a circle. `turns` goes clockwise from the top. */
static fifteen_place on_circle(double radius, double turns)
{
    return (fifteen_place){radius * sin(2 * M_PI * turns), -radius * cos(2 * M_PI * turns)};
}

static void place_on_circle(fifteen_place *places, uint32_t count, double spacing)
{
    double radius = count > 1 ? spacing / (2 * sin(M_PI / count)) : 0;
    for (uint32_t cell = 0; cell < count; cell++)
        places[cell] = on_circle(radius, (double)cell / count);
}

static void place_petersen(fifteen_place *places)
{
    /* The inner neighbour of each cell of the outer ring. */
    static const uint8_t inner[] = {8, 6, 9, 7, 5};
    for (uint32_t cell = 0; cell < 5; cell++) {
        places[cell] = on_circle(3.2, cell / 5.0);
        places[inner[cell]] = on_circle(1.6, cell / 5.0);
    }
}

static bool place_graph(const fifteen_puzzle *puzzle, const struct graph *graph,
                        fifteen_place *places)
{
    uint32_t cells = puzzle->cell_count;
    if (strcmp(puzzle->name, "petersen") == 0) {
        place_petersen(places);
    } else if (strcmp(puzzle->name, "theta0") == 0) {
        place_on_circle(places, 6, 2);
    } else if (cells <= MAX_LAYOUT_CELLS) {
        place_on_circle(places, cells, 1.5);
        if (strncmp(puzzle->name, "cycle:", 6) != 0)
            return lay_out_graph(puzzle->context, graph, places);
    } else {
        uint32_t side = (uint32_t)ceil(sqrt(cells));
        for (uint32_t cell = 0, row = 0; cell < cells; row += ++cell % side == 0)
            places[cell] =
                (fifteen_place){1.5 * (row % 2 ? side - 1 - cell % side : cell % side), 1.5 * row};
    }
    return true;
}

static bool needs_line(const fifteen_puzzle *puzzle, const struct drawing *drawing, uint32_t a,
                       uint32_t b)
{
    if (!drawing->shown.is_lattice)
        return true;
    uint32_t steps = 0;
    for (uint32_t axis = 0; puzzle->sides.axes > 1 && axis < puzzle->sides.axes; axis++) {
        uint32_t side = puzzle->sides.along[axis];
        steps += gap_between(a % side, b % side);
        a /= side;
        b /= side;
    }
    return steps > 1;
}

static bool find_lines(const fifteen_puzzle *puzzle, const struct graph *graph,
                       struct drawing *drawing)
{
    uint32_t *end = memory_allocate(puzzle->context, graph->first[graph->cells], sizeof *end);
    drawing->shown.lines = drawing->lines = end;
    for (uint32_t cell = 0; end && cell < graph->cells; cell++) {
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++) {
            if (graph->neighbours[i] > cell &&
                needs_line(puzzle, drawing, cell, graph->neighbours[i])) {
                *end++ = cell;
                *end++ = graph->neighbours[i];
                drawing->shown.line_count++;
            }
        }
    }
    return end != NULL;
}

static void move_to_origin(struct drawing *drawing, uint32_t cells)
{
    fifteen_place least = drawing->places[0];
    for (uint32_t cell = 1; cell < cells; cell++)
        least = (fifteen_place){fmin(least.x, drawing->places[cell].x),
                                fmin(least.y, drawing->places[cell].y)};
    for (fifteen_place *place = drawing->places; place < drawing->places + cells; place++) {
        *place = (fifteen_place){place->x - least.x + 0.5, place->y - least.y + 0.5};
        drawing->shown.width = fmax(drawing->shown.width, place->x + 0.5);
        drawing->shown.height = fmax(drawing->shown.height, place->y + 0.5);
    }
}

static fifteen_status draw(const fifteen_puzzle *puzzle, struct drawing *drawing)
{
    bool is_large_varikon = strcmp(puzzle->name, "varikon:3") == 0;
    drawing->shown.is_lattice = puzzle->sides.axes > 1 || is_large_varikon;
    if (is_large_varikon)
        place_large_varikon(drawing->places);
    for (uint32_t cell = 0; puzzle->sides.axes > 1 && cell < puzzle->cell_count; cell++)
        drawing->places[cell] = place_in_box(&puzzle->sides, cell);

    if (puzzle->kind == PUZZLE_GRAPH) {
        if ((!drawing->shown.is_lattice && !place_graph(puzzle, &puzzle->graph, drawing->places)) ||
            !find_lines(puzzle, &puzzle->graph, drawing))
            return FAIL_NO_MEMORY(puzzle->context);
    }
    move_to_origin(drawing, puzzle->cell_count);
    return FIFTEEN_OK;
}

fifteen_status fifteen_drawing_create(const fifteen_puzzle *puzzle, fifteen_drawing **drawing)
{
    *drawing = NULL;
    struct drawing *whole = memory_allocate(
        puzzle->context, 1, sizeof *whole + puzzle->cell_count * sizeof *whole->places);
    if (!whole)
        return FAIL_NO_MEMORY(puzzle->context);
    whole->context = puzzle->context;
    whole->shown.places = whole->places;
    fifteen_status status = draw(puzzle, whole);
    if (status == FIFTEEN_OK)
        *drawing = &whole->shown;
    else
        fifteen_drawing_free(&whole->shown);
    return status;
}

void fifteen_drawing_free(fifteen_drawing *drawing)
{
    struct drawing *whole = (struct drawing *)drawing;
    if (!whole)
        return;
    memory_free(whole->context, whole->lines);
    memory_free(whole->context, whole);
}
