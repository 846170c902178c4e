#include "search/general/survey.h"

#include "base/memory.h"

#include <stdlib.h>

static void measure_distances(struct survey *survey)
{
    uint32_t distances[MAX_SURVEY_CELLS];
    uint32_t order[MAX_SURVEY_CELLS];
    uint16_t *next = survey->distances;
    for (uint32_t source = 0; source < survey->cells; source++) {
        graph_distances(survey->layout.graph, source, distances, order);
        for (uint32_t cell = 0; cell < survey->cells; cell++)
            *next++ = distances[cell] == UNREACHABLE ? OTHER_COMPONENT : (uint16_t)distances[cell];
    }
}

/* The first cell of this one's component. */
static uint32_t root_of(const struct survey *survey, uint32_t cell)
{
    uint32_t root = 0;
    while (survey_distances(survey, cell)[root] == OTHER_COMPONENT)
        root++;
    return root;
}

static unsigned side_of(const struct survey *survey, uint32_t cell)
{
    return survey_distances(survey, cell)[root_of(survey, cell)] % 2;
}

static int by_key(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Stores each piece's cell and kind. A solvable start gives the same kinds as its goal. */
static void number_pieces(struct survey *survey, const uint32_t *tiles, uint16_t *places)
{
    uint64_t keys[MAX_SURVEY_CELLS];
    for (uint32_t cell = 0; cell < survey->cells; cell++)
        keys[cell] =
            (uint64_t)tiles[cell] << 32 | (tiles[cell] ? root_of(survey, cell) << 16 : 0) | cell;
    qsort(keys, survey->cells, sizeof *keys, by_key);
    for (uint32_t first = 0, end = 0; first < survey->cells; first = end) {
        while (end < survey->cells && keys[end] >> 16 == keys[first] >> 16)
            end++;
        for (uint32_t piece = first; piece < end; piece++) {
            places[piece] = (uint16_t)keys[piece];
            survey->kinds[piece] = (struct kind){(uint16_t)first, (uint16_t)(end - first)};
        }
        if (keys[first] >> 32 == 0)
            survey->blanks = end;
        else if (end - first > 1)
            survey->has_alike_tiles = true;
    }
}

static bool is_bipartite(const struct survey *survey)
{
    const struct graph *graph = survey->layout.graph;
    for (uint32_t cell = 0; cell < survey->cells; cell++) {
        const uint16_t *depths = survey_distances(survey, root_of(survey, cell));
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++)
            if (depths[graph_neighbours(graph, cell)[i]] == depths[cell])
                return false;
    }
    return true;
}

/* With distinct pieces each move is a transposition. On a bipartite graph each takes a blank to the
 * other side. */
static void find_parity(struct survey *survey)
{
    survey->stride = 2;
    if (survey->blanks == 1 && !survey->has_alike_tiles) {
        for (uint32_t a = 0; a < survey->cells; a++)
            for (uint32_t b = 0; b < a; b++)
                survey->parity ^= (survey->starts[a] < survey->starts[b]) !=
                                  (survey->homes[a] < survey->homes[b]);
    } else if (is_bipartite(survey)) {
        for (uint32_t blank = 0; blank < survey->blanks; blank++)
            survey->parity ^=
                side_of(survey, survey->starts[blank]) ^ side_of(survey, survey->homes[blank]);
    } else {
        survey->stride = 1;
    }
}

/* Each move has an edge of its own, with a blank at one end and a tile at the other. */
static uint32_t count_most_moves(const struct survey *survey)
{
    const struct graph *graph = survey->layout.graph;
    uint64_t degrees[MAX_SURVEY_CELLS];
    for (uint32_t cell = 0; cell < survey->cells; cell++)
        degrees[cell] = graph_degree(graph, cell);
    qsort(degrees, survey->cells, sizeof *degrees, by_key);
    uint32_t tiles = survey->cells - survey->blanks;
    uint32_t moves = 0;
    for (uint32_t i = 1; i <= tiles && i <= survey->blanks; i++)
        moves += (uint32_t)degrees[survey->cells - i];
    uint32_t edges = graph->first[survey->cells] / 2;
    return moves < edges ? moves : edges;
}

bool survey_create(struct survey *survey, const struct layout *layout)
{
    size_t cells = layout->graph->cells;
    *survey = (struct survey){
        .layout = *layout,
        .cells = layout->graph->cells,
        .starts = memory_allocate(layout->context, cells, sizeof *survey->starts),
        .homes = memory_allocate(layout->context, cells, sizeof *survey->homes),
        .kinds = memory_allocate(layout->context, cells, sizeof *survey->kinds),
        .distances = memory_allocate(layout->context, cells * cells, sizeof *survey->distances),
    };
    if (!survey->starts || !survey->homes || !survey->kinds || !survey->distances)
        return false;
    measure_distances(survey);
    number_pieces(survey, layout->tiles, survey->starts);
    number_pieces(survey, layout->goal, survey->homes);
    find_parity(survey);
    survey->most_moves = count_most_moves(survey);
    return true;
}

void survey_free(struct survey *survey)
{
    const fifteen_context *context = survey->layout.context;
    memory_free(context, survey->starts);
    memory_free(context, survey->homes);
    memory_free(context, survey->kinds);
    memory_free(context, survey->distances);
    *survey = (struct survey){0};
}

uint32_t survey_remoteness(const struct survey *survey, uint32_t cell)
{
    const uint16_t *distances = survey_distances(survey, cell);
    uint32_t nearest = OTHER_COMPONENT;
    for (uint32_t blank = 0; blank < survey->blanks; blank++)
        if (distances[survey->homes[blank]] < nearest)
            nearest = distances[survey->homes[blank]];
    return nearest;
}
