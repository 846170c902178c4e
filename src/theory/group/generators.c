#include "theory/group/generators.h"

#include "base/memory.h"
#include "model/board.h"

static bool is_lone_blank(const struct zones *zones, uint32_t cell)
{
    return zones->problem.goal[cell] == BLANK &&
           structure_component(&zones->structure, cell)->blanks == 1;
}

/* A breadth-first search from every lone blank. `places` is by cell, and starts at 0. */
static void find_trips(const struct zones *zones, struct generators *generators, uint32_t *queue,
                       uint32_t *places)
{
    const struct graph *graph = zones->problem.graph;
    uint32_t end = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        if (is_lone_blank(zones, cell)) {
            generators->parents[cell] = queue[end] = cell;
            places[cell] = ++end;
        }
    }
    for (uint32_t next = 0; next < end; next++) {
        uint32_t cell = queue[next];
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++) {
            uint32_t neighbour = graph_neighbours(graph, cell)[i];
            if (places[neighbour] == 0) {
                generators->parents[neighbour] = cell;
                queue[end] = neighbour;
                places[neighbour] = ++end;
            } else if (places[neighbour] < places[cell] && neighbour != generators->parents[cell]) {
                generators->trips[generators->trip_count++] = (struct edge){cell, neighbour};
            }
        }
    }
}

static void find_turns(const struct zones *zones, struct generators *generators)
{
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        uint32_t cell = zones->goal.cells[zone->first];
        if (zone->size < 2 || structure_component(&zones->structure, cell)->blanks < 2)
            continue;
        if (zone->freedom == FREEDOM_ROTATE)
            generators->turns[generators->turn_count++] = (struct turn){zone->first, zone->size};
        for (uint32_t k = 0; zone->freedom == FREEDOM_ANY && k + 1 < zone->size; k++)
            generators->turns[generators->turn_count++] = (struct turn){zone->first + k, 2};
    }
}

bool generators_create(const struct zones *zones, struct generators *generators)
{
    const fifteen_context *context = zones->problem.context;
    uint32_t cells = zones->problem.graph->cells;
    *generators = (struct generators){
        .context = context,
        .parents = memory_allocate(context, cells, sizeof(uint32_t)),
        .trips =
            memory_allocate(context, zones->problem.graph->first[cells] / 2, sizeof(struct edge)),
        .cells = memory_duplicate(context, zones->goal.cells, cells * sizeof(uint32_t)),
        .turns = memory_allocate(context, cells, sizeof(struct turn)),
    };
    uint32_t *scratch = memory_allocate(context, cells, 2 * sizeof *scratch);
    bool done = scratch && generators->parents && generators->trips && generators->cells &&
                generators->turns;
    if (done) {
        find_trips(zones, generators, scratch, scratch + cells);
        find_turns(zones, generators);
    }
    memory_free(context, scratch);
    return done;
}

void generators_free(struct generators *generators)
{
    memory_free(generators->context, generators->parents);
    memory_free(generators->context, generators->trips);
    memory_free(generators->context, generators->cells);
    memory_free(generators->context, generators->turns);
    *generators = (struct generators){0};
}

static void walk_home(const struct generators *generators, uint32_t blank, fifteen_moves *moves)
{
    for (; generators->parents[blank] != blank; blank = generators->parents[blank])
        moves_push_slide(moves, (struct slide){generators->parents[blank], blank});
}

void generators_walk(const struct generators *generators, size_t index, fifteen_moves *moves)
{
    struct edge edge = generators->trips[index];
    size_t first = moves->length;
    walk_home(generators, edge.a, moves);
    if (moves->length > first)
        slide_list_invert(moves->slides + first, moves->length - first);
    moves_push_slide(moves, (struct slide){edge.b, edge.a});
    walk_home(generators, edge.b, moves);
}

bool generators_apply(const struct generators *generators, size_t index, fifteen_board *board)
{
    if (index >= generators->trip_count) {
        struct turn turn = generators->turns[index - generators->trip_count];
        const uint32_t *cells = generators->cells + turn.first;
        uint32_t last = board->tiles[cells[turn.length - 1]];
        for (uint32_t i = turn.length - 1; i > 0; i--)
            board->tiles[cells[i]] = board->tiles[cells[i - 1]];
        board->tiles[cells[0]] = last;
        return true;
    }
    fifteen_moves moves = {.context = board_context(board)};
    generators_walk(generators, index, &moves);
    bool done = !moves.failed;
    for (size_t i = 0; done && i < moves.length; i++)
        slide_play(moves.slides[i], board->tiles);
    moves_clear(&moves);
    return done;
}
