/* The kernel for any graph problem. Its estimate adds the pattern databases, if it has any, to the
 * distance sum of the tiles that they leave out. A step is a move's index among the legal ones,
 * listed blank by blank. */
#include "base/memory.h"
#include "heuristics/graph/graph.h"
#include "ida/heuristic.h"
#include "model/zobrist.h"

#include <string.h>

/* The indices and distances of a board's image under one automorphism. */
struct symmetric_view {
    uint32_t indices[MAX_PATTERN_CELLS]; /* By pattern, and without the blank's digit. */
    uint8_t distances[MAX_PATTERN_CELLS];
    int32_t sum;
};

struct graph_kernel {
    struct kernel base;
    const struct state_space *space;
    const struct graph_partition *partition; /* Or NULL. */
    bool keep_all;                           /* Try moves that commute in every order. */
    /* The rest describes the root. */
    struct symmetric_view views[MAX_AUTOMORPHISMS];
    int32_t matched_sum;
    struct matching_entry matching[];
};

/* The entries in each thread's transposition table. */
enum { TRANSPOSITIONS = 1 << 15 };

struct graph_move {
    uint16_t from;
    uint16_t to;
    uint16_t blank;
    uint8_t step;
    /* In each view, the distance of the tile's pattern after the move. Making the move swaps
     * these with the distances before it. */
    uint8_t distances[MAX_AUTOMORPHISMS];
    uint32_t depth; /* The number of moves before it. */
};

/* The current node of a depth-first search. The arrays are in the thread's scratch. */
struct graph_dfs_node {
    const struct graph_kernel *kernel;
    const struct state_space *space;
    const struct graph_partition *partition;
    uint32_t view_count;
    struct symmetric_view views[MAX_AUTOMORPHISMS];
    int32_t matched_sum;
    uint32_t depth;
    uint64_t hash;
    uint64_t *transpositions; /* The hashes of recent boards, with their depths in the low bits. */
    struct matching_entry *matching;
    uint16_t *occupants;     /* By cell: a piece. */
    uint16_t *places;        /* By piece. */
    struct graph_move *path; /* The moves made, followed by the stack of moves still to try. */
};

static inline void place_pieces(const struct state_space *space, uint16_t *occupants,
                                uint16_t *places)
{
    for (uint16_t piece = 0; piece < space->cells; piece++) {
        places[piece] = space->starts[piece];
        occupants[places[piece]] = piece;
    }
}

static inline struct graph_dfs_node root_node(const struct graph_kernel *kernel, void *scratch)
{
    uint32_t cells = kernel->space->cells;
    struct graph_dfs_node node = {
        .kernel = kernel,
        .space = kernel->space,
        .partition = kernel->partition,
        .view_count = kernel->partition ? kernel->partition->symmetry_count : 0,
        .matched_sum = kernel->matched_sum,
        .transpositions = scratch,
    };
    node.matching = memcpy(node.transpositions + TRANSPOSITIONS, kernel->matching,
                           cells * sizeof *node.matching);
    memcpy(node.views, kernel->views, sizeof node.views);
    node.occupants = (uint16_t *)(node.matching + cells);
    node.places = node.occupants + cells;
    node.path = (struct graph_move *)(node.places + cells);
    place_pieces(node.space, node.occupants, node.places);
    return node;
}

static inline size_t list_moves(const struct graph_dfs_node *node, struct graph_move *moves)
{
    const struct graph *graph = node->space->problem.graph;
    uint32_t blanks = node->space->blanks;
    size_t count = 0;
    for (uint32_t blank = 0; blank < blanks; blank++) {
        uint16_t to = node->places[blank];
        for (uint32_t i = graph->first[to]; i < graph->first[to + 1]; i++) {
            uint16_t from = (uint16_t)graph->neighbours[i];
            if (node->occupants[from] < blanks)
                continue;
            moves[count] =
                (struct graph_move){from, to, (uint16_t)blank, (uint8_t)count, {0}, node->depth};
            count++;
        }
    }
    return count;
}

static inline bool is_in_pattern(const struct graph_dfs_node *node, uint32_t piece)
{
    return node->partition && node->partition->pattern_of[piece] != NO_PATTERN;
}

/* The entry that a move leads to in one view. */
struct view_lookup {
    uint32_t pattern;
    uint32_t index;
    const uint8_t *entry;
};

static inline struct view_lookup look_up(const struct graph_dfs_node *node, uint32_t view,
                                         const struct graph_move *move)
{
    const struct graph_partition *partition = node->partition;
    const struct automorphism *symmetry = &partition->symmetries[view];
    uint32_t piece = symmetry->pieces[node->occupants[move->from]];
    uint32_t from = symmetry->cells[move->from];
    uint32_t pattern = partition->pattern_of[piece];
    uint32_t index = node->views[view].indices[pattern] +
                     (symmetry->cells[move->to] - from) * partition->digit_values[piece];
    const uint8_t *row = partition->tables[pattern] + index;
    return (struct view_lookup){pattern, index, partition->knows_blank ? row + from : row};
}

/* Whether the estimate after a move is at most `left`. If so, the move is ready to be made. */
static inline bool is_within(struct graph_dfs_node *node, struct graph_move *move, int64_t left)
{
    uint32_t piece = node->occupants[move->from];
    left -= node->matched_sum;
    if (!is_in_pattern(node, piece)) {
        left -= matching_move(node->matching, node->space, piece, move->to);
        matching_move(node->matching, node->space, piece, move->from);
        return node->views[0].sum <= left;
    }
    for (uint32_t i = 0; i < node->view_count; i++) {
        struct view_lookup lookup = look_up(node, i, move);
        const struct symmetric_view *view = &node->views[i];
        move->distances[i] = pattern_distance(*lookup.entry);
        if (view->sum + move->distances[i] - view->distances[lookup.pattern] > left)
            return false;
    }
    return true;
}

static inline void swap_pieces(struct graph_dfs_node *node, const struct graph_move *move)
{
    uint16_t piece = node->occupants[move->from];
    node->occupants[move->to] = piece;
    node->occupants[move->from] = move->blank;
    node->places[move->blank] = move->from;
}

static inline void play(struct graph_dfs_node *node, struct graph_move *move)
{
    uint32_t piece = node->occupants[move->from];
    if (!is_in_pattern(node, piece)) {
        node->matched_sum += matching_move(node->matching, node->space, piece, move->to);
    } else {
        for (uint32_t i = 0; i < node->view_count; i++) {
            struct view_lookup lookup = look_up(node, i, move);
            struct symmetric_view *view = &node->views[i];
            uint8_t before = view->distances[lookup.pattern];
            view->indices[lookup.pattern] = lookup.index;
            view->distances[lookup.pattern] = move->distances[i];
            view->sum += move->distances[i] - before;
            move->distances[i] = before;
        }
    }
    node->hash ^=
        zobrist_slide(node->space->kinds[piece].first, (struct slide){move->from, move->to});
    swap_pieces(node, move);
}

static inline void make(struct graph_dfs_node *node, const struct graph_move *move)
{
    node->path[node->depth] = *move;
    play(node, &node->path[node->depth++]);
}

static inline void take_back(struct graph_dfs_node *node)
{
    struct graph_move *move = &node->path[--node->depth];
    uint16_t from = move->from;
    move->from = move->to;
    move->to = from;
    play(node, move);
}

/* Polls come more often than on a grid, as a node costs far more, above all with many identical
 * tiles. */
enum { POLL_NODES = KERNEL_POLL_NODES / 16 };

enum { DEPTH_BITS = 16 };

/* Whether a move can be pruned. Moves with no cell in common commute, so they are tried only in the
 * order of their blanks. A move is also pruned if it undoes an earlier one, and commutes with all
 * those between. */
static inline bool is_redundant_move(const struct graph_dfs_node *node,
                                     const struct graph_move *move)
{
    for (const struct graph_move *made = node->path + node->depth; made-- > node->path;) {
        if (made->blank == move->blank || made->to == move->from || made->to == move->to)
            return made->from == move->to && made->to == move->from;
        if (made->blank > move->blank && !node->kernel->keep_all)
            return true;
    }
    return false;
}

/* Records the board in the transposition table, and returns whether an earlier path reached it in
 * as few moves. Paths come in the order of their steps, so neither this nor is_redundant_move()
 * prunes the first shortest solution in that order. */
static inline bool is_transposition(const struct graph_dfs_node *node)
{
    if (node->depth >> DEPTH_BITS)
        return false;
    uint64_t *slot = &node->transpositions[node->hash % TRANSPOSITIONS];
    uint64_t ours = (node->hash >> DEPTH_BITS | 1) << DEPTH_BITS | node->depth; /* Never 0. */
    if ((*slot ^ ours) >> DEPTH_BITS == 0 && *slot + node->kernel->keep_all <= ours)
        return true;
    *slot = ours;
    return false;
}

/* Lists the moves that stay within the threshold, in reverse order for the stack. All the entries
 * are prefetched before any is read, so that the cache misses overlap. */
static inline size_t expand(struct graph_dfs_node *node, struct graph_move *moves, struct dfs *dfs)
{
    size_t count = 0;
    for (size_t i = 0, legal = list_moves(node, moves); i < legal; i++) {
        if (is_redundant_move(node, &moves[i]))
            continue;
        if (is_in_pattern(node, node->occupants[moves[i].from]))
            for (uint32_t view = 0; view < node->view_count; view++)
                __builtin_prefetch(look_up(node, view, &moves[i]).entry);
        moves[count++] = moves[i];
    }
    dfs->nodes += count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_within(node, &moves[i], (int64_t)(dfs->threshold - node->depth - 1)))
            moves[kept++] = moves[i];
    for (size_t i = 0; i < kept / 2; i++) {
        struct graph_move first = moves[i];
        moves[i] = moves[kept - 1 - i];
        moves[kept - 1 - i] = first;
    }
    return kept;
}

/* Makes the moves of a path. Returns false if they pass the threshold. */
static bool follow(struct graph_dfs_node *node, const uint8_t *path, size_t length,
                   uint64_t threshold)
{
    for (size_t i = 0; i < length; i++) {
        struct graph_move moves[KERNEL_MAX_STEPS];
        list_moves(node, moves);
        if (!is_within(node, &moves[path[i]], (int64_t)(threshold - i - 1)))
            return false;
        make(node, &moves[path[i]]);
    }
    return true;
}

static bool report(const struct graph_dfs_node *node, uint8_t *steps, struct dfs *dfs)
{
    size_t count = node->depth - dfs->path_length;
    for (size_t i = 0; i < count; i++)
        steps[i] = node->path[dfs->path_length + i].step;
    return dfs->found(dfs, steps, count);
}

static void explore(const struct kernel *kernel, struct dfs *dfs)
{
    struct graph_dfs_node node = root_node((const struct graph_kernel *)kernel, dfs->scratch);
    if (!follow(&node, dfs->path, dfs->path_length, dfs->threshold))
        return;
    memset(node.transpositions, 0, TRANSPOSITIONS * sizeof *node.transpositions);
    struct graph_move *waiting = node.path + dfs->threshold;
    uint64_t next_poll = dfs->nodes + POLL_NODES;
    for (size_t count = 0;; make(&node, &waiting[--count])) {
        uint64_t left = dfs->threshold - node.depth;
        if (left < dfs->nearest)
            dfs->nearest = left;
        if (left == 0 && !report(&node, (uint8_t *)(waiting + count), dfs))
            return;
        if (left > 0 && !is_transposition(&node))
            count += expand(&node, waiting + count, dfs);
        if (count == 0 || (dfs->nodes >= next_poll && !dfs->go_on(dfs)))
            return;
        if (dfs->nodes >= next_poll)
            next_poll = dfs->nodes + POLL_NODES;
        while (node.depth > waiting[count - 1].depth)
            take_back(&node);
    }
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    struct graph_dfs_node node = root_node((const struct graph_kernel *)kernel, scratch);
    follow(&node, path, length, INT32_MAX);
    struct graph_move moves[KERNEL_MAX_STEPS];
    size_t count = 0;
    for (size_t i = 0, legal = list_moves(&node, moves); i < legal; i++)
        if (!is_redundant_move(&node, &moves[i]))
            steps[count++] = moves[i].step;
    return count;
}

/* Each depth needs room for the move made, the moves still to try, and a solution's step. */
static size_t scratch_bytes(const struct kernel *kernel, uint64_t threshold)
{
    const struct state_space *space = ((const struct graph_kernel *)kernel)->space;
    return TRANSPOSITIONS * sizeof(uint64_t) +
           space->cells * (sizeof(struct matching_entry) + 2 * sizeof(uint16_t)) +
           (size_t)threshold * (space->most_moves + 2) * sizeof(struct graph_move);
}

static struct symmetric_view view_of_root(const struct state_space *space,
                                          const struct graph_partition *partition,
                                          const struct automorphism *symmetry)
{
    struct symmetric_view view = {0};
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        uint32_t seen = symmetry->pieces[piece];
        if (partition->pattern_of[seen] != NO_PATTERN)
            view.indices[partition->pattern_of[seen]] +=
                symmetry->cells[space->starts[piece]] * partition->digit_values[seen];
    }
    uint32_t blank = partition->knows_blank ? symmetry->cells[space->starts[0]] : 0;
    for (uint32_t i = 0; i < partition->count; i++) {
        view.distances[i] = pattern_distance(partition->tables[i][view.indices[i] + blank]);
        view.sum += view.distances[i];
    }
    return view;
}

static fifteen_moves moves_of(const struct kernel *kernel, const uint8_t *steps, size_t count)
{
    uint16_t occupants[MAX_SEARCH_CELLS] = {0};
    uint16_t places[MAX_SEARCH_CELLS] = {0};
    struct graph_dfs_node node = {
        .space = &kernel->problem->space, .occupants = occupants, .places = places};
    place_pieces(node.space, occupants, places);
    fifteen_moves slides = {.context = kernel->problem->context};
    for (size_t i = 0; i < count; i++) {
        struct graph_move moves[KERNEL_MAX_STEPS];
        list_moves(&node, moves);
        swap_pieces(&node, &moves[steps[i]]);
        moves_push_slide(&slides, (struct slide){moves[steps[i]].from, moves[steps[i]].to});
    }
    return problem_moves_from_slides(kernel->problem, &slides);
}

static struct kernel *create_kernel(const struct problem *problem, const struct pdb_set *set,
                                    bool all)
{
    const struct state_space *space = &problem->space;
    const struct graph_partition *partition =
        set ? &((const struct graph_set *)set)->partition : NULL;
    struct graph_kernel *kernel = memory_allocate(
        problem->context, 1, sizeof *kernel + space->cells * sizeof *kernel->matching);
    if (!kernel)
        return NULL;
    kernel->space = space;
    kernel->partition = partition;
    kernel->keep_all = all;
    for (uint32_t piece = space->blanks; piece < space->cells; piece += space->kinds[piece].count)
        if (!partition || partition->pattern_of[piece] == NO_PATTERN)
            kernel->matched_sum +=
                (int32_t)matching_start(kernel->matching, space, space->kinds[piece]);
    int32_t most = 0;
    for (uint32_t i = 0; partition && i < partition->symmetry_count; i++) {
        kernel->views[i] = view_of_root(space, partition, &partition->symmetries[i]);
        most = kernel->views[i].sum > most ? kernel->views[i].sum : most;
    }
    kernel->base = (struct kernel){
        .problem = problem,
        .estimate = state_space_round_up(space, (uint64_t)kernel->matched_sum + (uint64_t)most),
        .stride = space->stride,
        .next_steps = next_steps,
        .scratch_bytes = scratch_bytes,
        .explore = explore,
        .moves_of = moves_of,
    };
    return &kernel->base;
}

static bool serves(const struct problem *problem)
{
    return problem->kind == PROBLEM_GRAPH && problem_can_be_searched(problem);
}

static bool serves_with_tables(const struct problem *problem)
{
    return serves(problem) && problem->cells <= MAX_PATTERN_CELLS && problem->space.blanks > 0;
}

static bool can_search(const struct problem *problem)
{
    return problem->space.most_moves <= KERNEL_MAX_STEPS;
}

const struct heuristic graph_pdb_heuristic = {.serves = serves_with_tables,
                                              .can_search = can_search,
                                              .tables = &graph_encoding,
                                              .create_kernel = create_kernel};

const struct heuristic distance_sum_heuristic = {
    .serves = serves, .can_search = can_search, .create_kernel = create_kernel};
