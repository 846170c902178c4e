/* The graph construction's entry points. It solves each part on its own, after bringing the blanks
 * into it. */
#include "construct/graph/construct.h"

#include "base/context.h"
#include "base/memory.h"
#include "construct/graph/builder.h"
#include "model/board.h"
#include "model/moves.h"
#include "theory/group.h"
#include "theory/rule.h"

#include <string.h>

static uint32_t list_block(const struct block_tree *tree, const struct graph_block *block,
                           uint32_t *cells)
{
    cells[0] = block->gate;
    memcpy(cells + 1, tree->bodies + block->first, block->size * sizeof *cells);
    return block->size + 1;
}

static uint32_t list_region(struct builder *builder, const struct rooms *rooms, uint32_t room,
                            uint32_t *cells)
{
    lazy_bfs_begin(&builder->route, builder->everywhere, NOWHERE);
    for (uint32_t cell = 0; cell < builder->graph->cells; cell++)
        if (rooms->room_of[cell] == room)
            lazy_bfs_add_source(&builder->route, cell);
    for (uint32_t i = 0; i < rooms->list[room].region_size; i++)
        cells[i] = lazy_bfs_next(&builder->route);
    return rooms->list[room].region_size;
}

/* With all the blanks in it, a block or region holds just its own tiles. Once board and goal have
 * their blanks on the same cells, gathering them makes the same moves on both, so parts that
 * already match go on matching. */
static void solve_zone(struct builder *builder, const struct decomposition *parts,
                       const struct puzzle_part *part, uint32_t *cells)
{
    const struct block_tree *tree = &parts->tree;
    uint32_t count = part->kind == PART_ROOM
                         ? list_region(builder, &parts->rooms, part->index, cells)
                         : list_block(tree, &tree->blocks[part->index], cells);
    uint32_t blanks = block_tree_component(tree, cells[0])->blanks;
    recorder_gather(&builder->board, builder->everywhere, NOWHERE, cells, count, blanks);
    recorder_gather(&builder->goal, builder->everywhere, NOWHERE, cells, count, blanks);
    if (builder_matches(builder, cells, count))
        return;
    builder_set_open(builder, cells, count, true);
    if (part->kind == PART_ROOM)
        builder_solve_room(builder, cells, count, blanks);
    else if (part->group == GROUP_CYCLIC)
        builder_solve_path(builder, cells, count, true);
    else
        builder_solve_block(builder, cells, count);
    builder_set_open(builder, cells, count, false);
}

/* Solves a component that is a path or a cycle, or else takes a single blank to its goal cell. */
static void finish_component(struct builder *builder, const struct component *component)
{
    if (component->kind == COMPONENT_PATH || component->kind == COMPONENT_CYCLE)
        builder_solve_path(builder, builder->tree->order + component->first, component->size,
                           component->kind == COMPONENT_CYCLE);
    else if (component->kind == COMPONENT_BLOCKS)
        recorder_clear(&builder->board, builder->everywhere, NOWHERE,
                       builder->goal.places[component->root]);
}

static fifteen_status solve_zones(struct builder *builder, const struct decomposition *parts)
{
    uint32_t *cells = memory_allocate(builder->context, builder->graph->cells, sizeof *cells);
    if (!cells)
        return FIFTEEN_NO_MEMORY;
    for (uint32_t i = 0; i < parts->count && builder_status(builder) == FIFTEEN_OK; i++)
        if (parts->list[i].kind != PART_COMPONENT && parts->list[i].group != GROUP_TRIVIAL)
            solve_zone(builder, parts, &parts->list[i], cells);
    memory_free(builder->context, cells);
    const struct block_tree *tree = &parts->tree;
    for (uint32_t i = 0; i < tree->component_count && builder_status(builder) == FIFTEEN_OK; i++)
        finish_component(builder, &tree->components[i]);
    if (builder_status(builder) == FIFTEEN_OK)
        recorder_undo(&builder->board, &builder->goal.moves);
    return builder_status(builder);
}

static fifteen_status construct(const struct decomposition *parts, const struct budget *budget,
                                uint64_t most_slides, fifteen_moves *moves)
{
    struct builder builder;
    bool is_ready = builder_create(&parts->problem, &parts->tree, budget, &builder);
    if (most_slides < GRAPH_CONSTRUCT_MAX_SLIDES)
        builder.board.most_slides = builder.goal.most_slides = (size_t)most_slides;
    fifteen_status status = is_ready ? solve_zones(&builder, parts) : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK) {
        fifteen_moves empty = *moves;
        *moves = builder.board.moves;
        builder.board.moves = empty;
    }
    builder_free(&builder);
    return status;
}

fifteen_status graph_construct(const struct graph_problem *problem, const struct budget *budget,
                               fifteen_moves *moves)
{
    return graph_construct_within(problem, budget, GRAPH_CONSTRUCT_MAX_SLIDES, moves);
}

fifteen_status graph_construct_within(const struct graph_problem *problem,
                                      const struct budget *budget, uint64_t most_slides,
                                      fifteen_moves *moves)
{
    struct decomposition parts;
    fifteen_status status;
    if (!decomposition_create(problem, &parts))
        status = FIFTEEN_NO_MEMORY;
    else if (!rule_holds(&parts))
        status = FIFTEEN_UNSOLVABLE;
    else if (problem->graph->cells > GRAPH_CONSTRUCT_MAX_CELLS)
        status = FIFTEEN_UNSUPPORTED;
    else
        status = construct(&parts, budget, most_slides, moves);
    decomposition_free(&parts);
    return status;
}

enum { MOST_WORK = 100 * 1000 * 1000 }; /* Edges followed. */

static uint32_t distance_home(struct lazy_bfs *bfs, const bool *everywhere,
                              const struct graph_problem *problem, uint32_t cell)
{
    uint32_t tile = problem->tiles[cell];
    if (tile == 0 || tile == problem->goal[cell])
        return 0;
    if (bfs->work > MOST_WORK)
        return 1;
    lazy_bfs_begin_at(bfs, everywhere, cell);
    return lazy_bfs_distance(bfs, lazy_bfs_find(bfs, problem->goal, tile));
}

bool graph_distance_bound(const struct graph_problem *problem, uint64_t *sum)
{
    uint32_t cells = problem->graph->cells;
    struct lazy_bfs bfs;
    bool *everywhere = memory_allocate(problem->context, cells, sizeof *everywhere);
    bool allocated = lazy_bfs_create(problem->context, problem->graph, &bfs) && everywhere;
    if (allocated)
        memset(everywhere, true, cells * sizeof *everywhere);
    *sum = 0;
    for (uint32_t cell = 0; allocated && cell < cells; cell++)
        *sum += distance_home(&bfs, everywhere, problem, cell);
    lazy_bfs_free(problem->context, &bfs);
    memory_free(problem->context, everywhere);
    return allocated;
}

/* Calls graph_construct() on two boards, and sets the message if it fails. */
static fifteen_status construct_moves(const fifteen_board *start, const fifteen_board *end,
                                      fifteen_moves *slides)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(start, end, &problem);
    if (status != FIFTEEN_OK)
        return status;
    status = graph_construct(&problem, NULL, slides);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(problem.context, status, "%s is past the limit for moves with several blanks",
                    start->puzzle->name);
    return status == FIFTEEN_OK ? status : FAIL_NO_MEMORY(problem.context);
}

fifteen_status fifteen_group_generator_moves(const fifteen_group *group, size_t index,
                                             fifteen_moves **moves)
{
    *moves = NULL;
    fifteen_moves slides = {.context = group->context};
    fifteen_board *end;
    fifteen_status status = group_generator_board(group, index, &end);
    if (status == FIFTEEN_OK && index < group->generators.chord_count)
        generators_walk(&group->generators, index, &slides);
    else if (status == FIFTEEN_OK)
        status = construct_moves(group->goal, end, &slides);
    fifteen_board_free(end);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_moves made = moves_from_slides(group->goal, &slides);
    return moves_hand_over(&made, moves);
}
