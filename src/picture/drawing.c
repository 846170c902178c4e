#include <fifteen/drawing.h>

#include "base/context.h"
#include "base/memory.h"
#include "model/named.h"
#include "picture/spread.h"

#include <math.h>
#include <string.h>

struct drawing {
    fifteen_drawing shown;
    const fifteen_context *context;
    uint32_t *lines;
    fifteen_place places[];
};

/* Further axes go across and down by turns, each a tile apart from the last. */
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

/* Clockwise from the top. */
static fifteen_place on_circle(double radius, double turns)
{
    return (fifteen_place){radius * sin(2 * M_PI * turns), -radius * cos(2 * M_PI * turns)};
}

static void place_round(fifteen_place *places, uint32_t count, double spacing)
{
    double radius = count > 1 ? spacing / (2 * sin(M_PI / count)) : 0;
    for (uint32_t cell = 0; cell < count; cell++)
        places[cell] = on_circle(radius, (double)cell / count);
}

static void place_petersen(fifteen_place *places)
{
    static const uint8_t inner[] = {8, 6, 9, 7, 5}; /* Beneath each cell of the outer ring. */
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
        place_round(places, 6, 2);
    } else if (cells <= MAX_SPREAD_CELLS) {
        place_round(places, cells, 1.5);
        if (strncmp(puzzle->name, "cycle:", 6) != 0)
            return spread_cells(puzzle->context, graph, places);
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

static void frame_places(struct drawing *drawing, uint32_t cells)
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
        const struct graph *graph;
        fifteen_status status = puzzle_graph(puzzle, &graph);
        if (status != FIFTEEN_OK)
            return status;
        if ((!drawing->shown.is_lattice && !place_graph(puzzle, graph, drawing->places)) ||
            !find_lines(puzzle, graph, drawing))
            return FAIL_NO_MEMORY(puzzle->context);
    }
    frame_places(drawing, puzzle->cell_count);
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
