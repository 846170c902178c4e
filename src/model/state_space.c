#include "model/state_space.h"

#include "base/memory.h"

#include <stdlib.h>

static void measure_distances(struct atlas *atlas)
{
    uint32_t distances[MAX_ATLAS_CELLS];
    uint32_t order[MAX_ATLAS_CELLS];
    uint16_t *next = atlas->distances;
    for (uint32_t source = 0; source < atlas->cells; source++) {
        graph_distances(atlas->layout.graph, source, distances, order);
        for (uint32_t cell = 0; cell < atlas->cells; cell++)
            *next++ = distances[cell] == UNREACHABLE ? OTHER_COMPONENT : (uint16_t)distances[cell];
    }
}

/* The first cell of this one's component. */
static uint32_t root_of(const struct atlas *atlas, uint32_t cell)
{
    uint32_t root = 0;
    while (atlas_distances(atlas, cell)[root] == OTHER_COMPONENT)
        root++;
    return root;
}

static unsigned side_of(const struct atlas *atlas, uint32_t cell)
{
    return atlas_distances(atlas, cell)[root_of(atlas, cell)] % 2;
}

static int by_key(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Stores each piece's cell and kind. A solvable start gives the same kinds as its goal. */
static void number_pieces(struct atlas *atlas, const uint32_t *tiles, uint16_t *places)
{
    uint64_t keys[MAX_ATLAS_CELLS];
    for (uint32_t cell = 0; cell < atlas->cells; cell++)
        keys[cell] =
            (uint64_t)tiles[cell] << 32 | (tiles[cell] ? root_of(atlas, cell) << 16 : 0) | cell;
    qsort(keys, atlas->cells, sizeof *keys, by_key);
    for (uint32_t first = 0, end = 0; first < atlas->cells; first = end) {
        while (end < atlas->cells && keys[end] >> 16 == keys[first] >> 16)
            end++;
        for (uint32_t piece = first; piece < end; piece++) {
            places[piece] = (uint16_t)keys[piece];
            atlas->kinds[piece] = (struct kind){(uint16_t)first, (uint16_t)(end - first)};
        }
        if (keys[first] >> 32 == 0)
            atlas->blanks = end;
        else if (end - first > 1)
            atlas->has_alike_tiles = true;
    }
}

static bool is_bipartite(const struct atlas *atlas)
{
    const struct graph *graph = atlas->layout.graph;
    for (uint32_t cell = 0; cell < atlas->cells; cell++) {
        const uint16_t *depths = atlas_distances(atlas, root_of(atlas, cell));
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++)
            if (depths[graph_neighbours(graph, cell)[i]] == depths[cell])
                return false;
    }
    return true;
}

/* With distinct pieces each move is a transposition. On a bipartite graph each takes a blank to the
 * other side. */
static void find_parity(struct atlas *atlas)
{
    atlas->stride = 2;
    if (atlas->blanks == 1 && !atlas->has_alike_tiles) {
        for (uint32_t a = 0; a < atlas->cells; a++)
            for (uint32_t b = 0; b < a; b++)
                atlas->parity ^=
                    (atlas->starts[a] < atlas->starts[b]) != (atlas->homes[a] < atlas->homes[b]);
    } else if (is_bipartite(atlas)) {
        for (uint32_t blank = 0; blank < atlas->blanks; blank++)
            atlas->parity ^=
                side_of(atlas, atlas->starts[blank]) ^ side_of(atlas, atlas->homes[blank]);
    } else {
        atlas->stride = 1;
    }
}

/* Each move has an edge of its own, with a blank at one end and a tile at the other. */
static uint32_t count_most_moves(const struct atlas *atlas)
{
    const struct graph *graph = atlas->layout.graph;
    uint64_t degrees[MAX_ATLAS_CELLS];
    for (uint32_t cell = 0; cell < atlas->cells; cell++)
        degrees[cell] = graph_degree(graph, cell);
    qsort(degrees, atlas->cells, sizeof *degrees, by_key);
    uint32_t tiles = atlas->cells - atlas->blanks;
    uint32_t moves = 0;
    for (uint32_t i = 1; i <= tiles && i <= atlas->blanks; i++)
        moves += (uint32_t)degrees[atlas->cells - i];
    uint32_t edges = graph->first[atlas->cells] / 2;
    return moves < edges ? moves : edges;
}

bool atlas_create(struct atlas *atlas, const struct layout *layout)
{
    size_t cells = layout->graph->cells;
    *atlas = (struct atlas){
        .layout = *layout,
        .cells = layout->graph->cells,
        .starts = memory_allocate(layout->context, cells, sizeof *atlas->starts),
        .homes = memory_allocate(layout->context, cells, sizeof *atlas->homes),
        .kinds = memory_allocate(layout->context, cells, sizeof *atlas->kinds),
        .distances = memory_allocate(layout->context, cells * cells, sizeof *atlas->distances),
    };
    if (!atlas->starts || !atlas->homes || !atlas->kinds || !atlas->distances)
        return false;
    measure_distances(atlas);
    number_pieces(atlas, layout->tiles, atlas->starts);
    number_pieces(atlas, layout->goal, atlas->homes);
    find_parity(atlas);
    atlas->most_moves = count_most_moves(atlas);
    return true;
}

void atlas_free(struct atlas *atlas)
{
    const fifteen_context *context = atlas->layout.context;
    memory_free(context, atlas->starts);
    memory_free(context, atlas->homes);
    memory_free(context, atlas->kinds);
    memory_free(context, atlas->distances);
    *atlas = (struct atlas){0};
}
