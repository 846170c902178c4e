/* The two sides of the search, and then the paths through their layers. */
#include "bfs/bidirectional.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    MAX_WORDS = MAX_SEARCH_CELLS / 2,
    MOST_BOARDS = 1 << 29,
    BOARDS_BETWEEN_POLLS = 256,
    /* Each board has a label: its depth, its side, and this flag if no solution passes it. */
    DEAD_END = 1,
};

static uint32_t label_for(enum search_side side, uint64_t depth)
{
    return (uint32_t)depth << 2 | (uint32_t)side << 1;
}

static uint32_t *label_of(const struct state_set *states, uint32_t number)
{
    return state_set_at(states, number) + states->words;
}

/* Packs the board whose pieces stand on these cells. Kinds of tile get the codes from 1 up. */
static void pack(const struct bidirectional *search, const uint16_t *places, uint32_t *board)
{
    const struct state_space *space = search->space;
    memset(board, 0, search->bfs.states.words * sizeof *board);
    for (uint32_t piece = space->blanks, code = 0; piece < space->cells; piece++) {
        code += space->kinds[piece].first == piece;
        packed_toggle(board, search->bfs.puzzle.bits, places[piece], code);
    }
}

/* A power of two, as boards are quickest to read when no code lies across two words. */
static unsigned choose_bits(const struct state_space *space)
{
    uint32_t kinds = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece++)
        kinds += space->kinds[piece].first == piece;
    unsigned bits = 1;
    while (bits < packed_bits(kinds))
        bits *= 2;
    return bits;
}

/* This is always less than state_set_most_in() allows. It decides when a solver gives up on this
 * search, so results under --effort depend on it. */
static uint32_t count_most_boards(size_t record_words, uint64_t bytes)
{
    uint64_t most = bytes / (sizeof(uint32_t) * (record_words * 3 / 2 + 7));
    return most < MOST_BOARDS ? (uint32_t)most : MOST_BOARDS;
}

void bidirectional_start(struct bidirectional *search, const struct state_space *space,
                         uint64_t bytes)
{
    unsigned bits = choose_bits(space);
    size_t words = packed_words(space->cells, bits);
    *search = (struct bidirectional){
        .space = space,
        .bfs.puzzle = {space->problem.graph, FIFTEEN_METRIC_STM, bits},
        .bfs.states = {.context = space->problem.context,
                       .words = words,
                       .record_words = words + 1,
                       .most = count_most_boards(words + 1, bytes)},
    };
}

void bidirectional_free(struct bidirectional *search)
{
    state_set_free(&search->bfs.states);
    search->bfs.states.most = 0;
}

/* The most boards that one step of the search can add. */
static uint32_t room_for_step(const struct bidirectional *search)
{
    return search->space->most_moves + SEARCH_SIDES;
}

/* Layers grow by a falling factor, so the power law that fits the last two is an optimistic guess.
 */
bool bidirectional_may_reach(const struct bidirectional *search, uint64_t length)
{
    const struct state_set *states = &search->bfs.states;
    if (states->count + room_for_step(search) > states->most)
        return false;
    const struct bfs_layer *frontier = &search->frontiers[FROM_GOAL];
    if (frontier->depth < 2 || length <= search->bound)
        return true;
    double power = frontier->depth * log((double)frontier->count / frontier->previous_count);
    double growth = pow((double)length / (double)search->bound, fmax(power, 1));
    return states->count * growth <= states->most;
}

static void add_start_and_goal(struct bidirectional *search)
{
    struct state_set *states = &search->bfs.states;
    for (enum search_side side = FROM_START; side < SEARCH_SIDES; side++) {
        pack(search, side == FROM_START ? search->space->starts : search->space->homes,
             state_set_candidate(states));
        *label_of(states, states->count) = label_for(side, 0);
        search->frontiers[side] = (struct bfs_layer){.first = state_set_insert(states), .count = 1};
    }
    search->bfs.next_first = states->count;
    search->has_met = states->count == 1;
    search->bound = !search->has_met;
}

/* Expands a board of the smaller frontier. The sides can only meet in the other frontier, as the
 * layers behind that have had all their successors added. */
static fifteen_status expand_next(struct bidirectional *search, const struct budget *budget)
{
    struct bfs *bfs = &search->bfs;
    struct bfs_layer *frontiers = search->frontiers;
    enum search_side side =
        frontiers[FROM_GOAL].count < frontiers[FROM_START].count ? FROM_GOAL : FROM_START;
    uint32_t label = label_for(side, frontiers[side].depth + 1);
    uint32_t first_new = bfs->states.count;
    fifteen_status status = bfs_expand(bfs, &frontiers[side], frontiers[!side], budget);
    for (uint32_t number = first_new; number < bfs->states.count; number++)
        *label_of(&bfs->states, number) = label;
    search->nodes = bfs->nodes;
    search->has_met = bfs->has_met;
    search->bound = (uint64_t)frontiers[FROM_START].depth + frontiers[FROM_GOAL].depth + 1;
    return status;
}

fifteen_status bidirectional_advance(struct bidirectional *search, uint64_t nodes,
                                     struct budget *budget)
{
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t count = 1, before = search->nodes;
         status == FIFTEEN_OK && !search->has_met && search->nodes - before < nodes; count++) {
        status = state_set_reserve(&search->bfs.states, room_for_step(search), budget);
        if (status != FIFTEEN_OK)
            return status;
        if (search->bfs.states.count == 0)
            add_start_and_goal(search);
        else
            status = expand_next(search, budget);
        if (status == FIFTEEN_OK && count % BOARDS_BETWEEN_POLLS == 0)
            status = budget_poll(budget);
    }
    return search->has_met ? FIFTEEN_OK : status;
}

/* A board on the path from the start, and the move that is being tried from it. */
struct path_entry {
    struct successors successors;
    uint32_t board;
    bool has_reached_goal;
};

/* Plays the entry's next move to a board that a shortest solution may pass at this depth, and
 * returns that board's number, or NO_STATE if there is no such move left. */
static uint32_t descend(const struct bidirectional *search, uint32_t *board,
                        struct path_entry *entry, uint64_t depth)
{
    const struct bfs *bfs = &search->bfs;
    uint32_t label = depth <= search->frontiers[FROM_START].depth
                         ? label_for(FROM_START, depth)
                         : label_for(FROM_GOAL, search->bound - depth);
    while (successors_next(&bfs->puzzle, board, &entry->successors)) {
        packed_play(board, bfs->puzzle.bits, entry->successors.move);
        uint32_t number = state_set_find(&bfs->states, board);
        if (number != NO_STATE && *label_of(&bfs->states, number) == label)
            return number;
        packed_play(board, bfs->puzzle.bits, blank_move_reversed(entry->successors.move));
    }
    return NO_STATE;
}

static fifteen_status report_path(const struct bidirectional *search, struct path_entry *path,
                                  slides_function on_solution, void *user)
{
    fifteen_moves moves = {.context = search->space->problem.context};
    for (size_t i = 0; i < search->bound; i++) {
        struct blank_move move = path[i].successors.move;
        moves_push_slide(&moves, (struct slide){move.to, move.from});
    }
    for (size_t i = 0; i <= search->bound; i++)
        path[i].has_reached_goal = true;
    return on_solution(user, &moves);
}

/* A depth-first search through the layers, which enters no dead end twice. */
fifteen_status bidirectional_solutions(struct bidirectional *search, bool all,
                                       const struct budget *budget, slides_function on_solution,
                                       void *user)
{
    const fifteen_context *context = search->space->problem.context;
    struct path_entry *path = memory_allocate(context, (size_t)search->bound + 1, sizeof *path);
    uint32_t board[MAX_WORDS];
    pack(search, search->space->starts, board);
    fifteen_status status = path ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (size_t depth = 0, count = 1; status == FIFTEEN_OK; count++) {
        uint32_t next = NO_STATE;
        if (depth < search->bound)
            next = descend(search, board, &path[depth], depth + 1);
        else
            status = report_path(search, path, on_solution, user);
        if (next != NO_STATE) {
            path[++depth] = (struct path_entry){.board = next};
        } else if (depth == 0 || (path[depth].has_reached_goal && !all)) {
            break;
        } else {
            if (!path[depth].has_reached_goal)
                *label_of(&search->bfs.states, path[depth].board) |= DEAD_END;
            packed_play(board, search->bfs.puzzle.bits,
                        blank_move_reversed(path[--depth].successors.move));
        }
        if (status == FIFTEEN_OK && count % BOARDS_BETWEEN_POLLS == 0)
            status = budget_poll(budget);
    }
    memory_free(context, path);
    return status;
}
