#include "theory/block_tree.h"

#include "base/memory.h"

/* What the search knows of a cell. */
struct visit {
    bool flooded;
    bool entered;
    uint32_t tried; /* How many of its neighbours. */
    uint32_t low;   /* The least depth that one edge from its subtree reaches. */
};

/* Lists the component of `seed` at order[first], in any order, and returns its size. */
static uint32_t flood(struct structure *structure, struct visit *visits, uint32_t seed,
                      uint32_t first)
{
    const struct graph *graph = structure->graph;
    uint32_t *cells = structure->order + first;
    uint32_t size = 1;
    cells[0] = seed;
    visits[seed].flooded = true;
    for (uint32_t next = 0; next < size; next++) {
        const uint32_t *neighbours = graph_neighbours(graph, cells[next]);
        for (uint32_t i = 0; i < graph_degree(graph, cells[next]); i++) {
            if (!visits[neighbours[i]].flooded)
                cells[size++] = neighbours[i];
            visits[neighbours[i]].flooded = true;
        }
    }
    return size;
}

static void choose_regime(const struct structure *structure, const uint32_t *tiles,
                          struct component *component)
{
    const uint32_t *cells = structure->order + component->first;
    uint32_t blank = NOWHERE;
    uint32_t end = NOWHERE;
    bool branches = false;
    for (uint32_t i = 0; i < component->size; i++) {
        uint32_t degree = graph_degree(structure->graph, cells[i]);
        branches |= degree > 2;
        if (degree != 2 && end == NOWHERE)
            end = cells[i];
        if (tiles[cells[i]] == 0) {
            blank = cells[i];
            component->blanks++;
        }
    }
    if (component->blanks == 0)
        component->regime = REGIME_FROZEN;
    else if (!branches)
        component->regime = end == NOWHERE ? REGIME_RING : REGIME_LINE;
    else
        component->regime = component->blanks == 1 ? REGIME_BLOCKS : REGIME_ROOMS;
    if (component->regime == REGIME_BLOCKS)
        component->root = blank;
    else
        component->root = end == NOWHERE ? cells[0] : end;
}

/* Grows the tree of a component. The parents serve as the stack. */
static void search(struct structure *structure, struct visit *visits, uint32_t index)
{
    const struct graph *graph = structure->graph;
    struct site *sites = structure->sites;
    uint32_t cell = structure->components[index].root;
    uint32_t *listed = structure->order + structure->components[index].first;
    sites[cell] = (struct site){NOWHERE, 0, index, NOWHERE};
    visits[cell].entered = true;
    *listed++ = cell;
    while (cell != NOWHERE) {
        struct visit *visit = &visits[cell];
        if (visit->tried == graph_degree(graph, cell)) {
            cell = sites[cell].parent;
            if (cell != NOWHERE && visit->low < visits[cell].low)
                visits[cell].low = visit->low;
            continue;
        }
        uint32_t next = graph_neighbours(graph, cell)[visit->tried++];
        if (!visits[next].entered) {
            sites[next] = (struct site){cell, sites[cell].depth + 1, index, NOWHERE};
            visits[next].entered = true;
            visits[next].low = sites[cell].depth;
            *listed++ = cell = next;
        } else if (sites[next].depth < visit->low) {
            visit->low = sites[next].depth;
        }
    }
}

static void find_components(struct structure *structure, struct visit *visits,
                            const uint32_t *tiles)
{
    uint32_t listed = 0;
    for (uint32_t seed = 0; seed < structure->graph->cells; seed++) {
        if (visits[seed].flooded)
            continue;
        struct component *component = &structure->components[structure->component_count];
        component->first = listed;
        component->size = flood(structure, visits, seed, listed);
        listed += component->size;
        choose_regime(structure, tiles, component);
        search(structure, visits, structure->component_count++);
    }
}

/* An edge belongs to the block of its deeper end, and closes an odd cycle if the depths of its ends
 * are both odd or both even. */
static void count_edges(const struct structure *structure, uint32_t cell, struct graph_block *block)
{
    const uint32_t *neighbours = graph_neighbours(structure->graph, cell);
    uint32_t depth = structure->sites[cell].depth;
    for (uint32_t i = 0; i < graph_degree(structure->graph, cell); i++) {
        uint32_t other = structure->sites[neighbours[i]].depth;
        block->edges += other < depth;
        if (other < depth && (depth - other) % 2 == 0)
            block->kind = BLOCK_OTHER;
    }
}

/* A cell begins a block when no edge from its subtree gets past its parent. */
static void find_blocks(struct structure *structure, const struct visit *visits)
{
    struct site *sites = structure->sites;
    for (uint32_t i = 0; i < structure->graph->cells; i++) {
        uint32_t cell = structure->order[i];
        uint32_t parent = sites[cell].parent;
        if (parent == NOWHERE)
            continue;
        if (visits[cell].low < sites[parent].depth) {
            sites[cell].block = sites[parent].block;
        } else {
            sites[cell].block = structure->block_count;
            structure->blocks[structure->block_count++] =
                (struct graph_block){.kind = BLOCK_BIPARTITE, .gate = parent};
        }
        struct graph_block *block = &structure->blocks[sites[cell].block];
        block->size++;
        count_edges(structure, cell, block);
    }
}

static void list_bodies(struct structure *structure)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < structure->block_count; i++) {
        end += structure->blocks[i].size;
        structure->blocks[i].first = end;
    }
    for (uint32_t i = structure->graph->cells; i-- > 0;) {
        uint32_t block = structure->sites[structure->order[i]].block;
        if (block != NOWHERE)
            structure->bodies[--structure->blocks[block].first] = structure->order[i];
    }
}

/* A block of 7 cells and 8 edges is three paths between two forks, of 1+2+5, 1+3+4, 2+2+4 or 2+3+3
 * edges. Only in the last is there an odd cycle, yet no edge between the forks. */
static bool is_theta0(const struct structure *structure, const struct graph_block *block)
{
    enum { CELLS = 7 };
    if (block->kind != BLOCK_OTHER || block->size != CELLS - 1 || block->edges != CELLS + 1)
        return false;
    uint32_t cells[CELLS] = {block->gate};
    for (uint32_t i = 1; i < CELLS; i++)
        cells[i] = structure->bodies[block->first + i - 1];
    uint32_t forks[CELLS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < CELLS; i++) {
        uint32_t degree = 0;
        for (uint32_t j = 0; j < CELLS; j++)
            degree += graph_has_edge(structure->graph, cells[i], cells[j]);
        if (degree == 3)
            forks[count++] = cells[i];
    }
    return !graph_has_edge(structure->graph, forks[0], forks[1]);
}

static void name_kinds(struct structure *structure)
{
    for (uint32_t i = 0; i < structure->block_count; i++) {
        struct graph_block *block = &structure->blocks[i];
        if (block->size == 1)
            block->kind = BLOCK_BRIDGE;
        else if (block->edges == block->size + 1)
            block->kind = BLOCK_CYCLE;
        else if (is_theta0(structure, block))
            block->kind = BLOCK_THETA0;
    }
}

bool structure_create(const fifteen_context *context, const struct graph *graph,
                      const uint32_t *tiles, struct structure *structure)
{
    uint32_t cells = graph->cells;
    *structure = (struct structure){
        .context = context,
        .graph = graph,
        .sites = memory_allocate(context, cells, sizeof *structure->sites),
        .order = memory_allocate(context, cells, sizeof *structure->order),
        .bodies = memory_allocate(context, cells, sizeof *structure->bodies),
        .components = memory_allocate(context, cells, sizeof *structure->components),
        .blocks = memory_allocate(context, cells, sizeof *structure->blocks),
    };
    struct visit *visits = memory_allocate(context, cells, sizeof *visits);
    bool allocated = visits && structure->sites && structure->order && structure->bodies &&
                     structure->components && structure->blocks;
    if (allocated) {
        find_components(structure, visits, tiles);
        find_blocks(structure, visits);
        list_bodies(structure);
        name_kinds(structure);
    } else {
        structure_free(structure);
    }
    memory_free(context, visits);
    return allocated;
}

void structure_free(struct structure *structure)
{
    memory_free(structure->context, structure->sites);
    memory_free(structure->context, structure->order);
    memory_free(structure->context, structure->bodies);
    memory_free(structure->context, structure->components);
    memory_free(structure->context, structure->blocks);
    *structure = (struct structure){0};
}
