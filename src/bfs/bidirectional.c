#include "bfs/bidirectional.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    MAX_WORDS = MAX_SEARCH_CELLS / 2,
    POLL_BOARDS = 256,
    /* A board's note holds its depth, its end and this. */
    DEAD_END = 1,
};

static uint32_t note_for(enum end end, uint64_t depth)
{
    return (uint32_t)depth << 2 | (uint32_t)end << 1;
}

/* Makes the slide, or takes it back. */
static void play(const struct bidirectional *search, uint32_t *board, struct slide slide)
{
    uint32_t code = packed_code(board, search->cell_bits, slide.from) |
                    packed_code(board, search->cell_bits, slide.to);
    packed_toggle(board, search->cell_bits, slide.from, code);
    packed_toggle(board, search->cell_bits, slide.to, code);
}

/* A cell holds the number of its piece's kind, and 0 for a blank. Returns the highest. */
static uint32_t pack(const struct bidirectional *search, const uint16_t *places, uint32_t *board)
{
    const struct state_space *space = search->space;
    uint32_t code = 0;
    memset(board, 0, MAX_WORDS * sizeof *board);
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        code += space->kinds[piece].first == piece;
        packed_toggle(board, search->cell_bits, places[piece], code);
    }
    return code;
}

/* Goes through a board's legal slides. Start it zeroed. */
struct cursor {
    uint32_t cell;
    uint32_t neighbour;
};

static bool next_slide(const struct bidirectional *search, const uint32_t *board,
                       struct cursor *cursor, struct slide *slide)
{
    const struct graph *graph = search->space->problem.graph;
    for (; cursor->cell < graph->cells; cursor->cell++, cursor->neighbour = 0) {
        if (packed_code(board, search->cell_bits, cursor->cell) != 0)
            continue;
        while (cursor->neighbour < graph_degree(graph, cursor->cell)) {
            *slide = (struct slide){graph_neighbours(graph, cursor->cell)[cursor->neighbour++],
                                    cursor->cell};
            if (packed_code(board, search->cell_bits, slide->from) != 0)
                return true;
        }
    }
    return false;
}

void bidirectional_start(struct bidirectional *search, const struct state_space *space,
                         uint64_t bytes)
{
    *search = (struct bidirectional){.space = space, .cell_bits = 1};
    uint32_t board[MAX_WORDS];
    search->cell_bits = packed_bits(pack(search, space->starts, board));
    size_t words = packed_words(space->cells, search->cell_bits);
    search->boards = (struct state_set){.context = space->problem.context, .words = words};
    search->most_boards = state_set_capacity(words, bytes);
}

void bidirectional_free(struct bidirectional *search)
{
    state_set_free(&search->boards);
    search->most_boards = 0;
}

uint64_t bidirectional_bytes(const struct bidirectional *search)
{
    return state_set_bytes(&search->boards);
}

/* Levels grow by a falling factor, so the power law that fits the last two is a hopeful guess. */
bool bidirectional_may_reach(const struct bidirectional *search, uint64_t length)
{
    if (search->boards.count + search->space->most_moves + ENDS > search->most_boards)
        return false;
    const struct frontier *frontier = &search->frontiers[FROM_GOAL];
    if (frontier->depth < 2 || length <= search->bound)
        return true;
    double power = frontier->depth * log((double)frontier->count / frontier->previous_count);
    double growth = pow((double)length / (double)search->bound, fmax(power, 1));
    return search->boards.count * growth <= search->most_boards;
}

static void add_ends(struct bidirectional *search)
{
    uint32_t board[MAX_WORDS];
    for (enum end end = FROM_START; end < ENDS; end++) {
        pack(search, end == FROM_START ? search->space->starts : search->space->homes, board);
        search->has_met =
            state_set_find_or_add(&search->boards, board, note_for(end, 0)) != NO_BOARD;
        search->frontiers[end] = (struct frontier){.first = end, .count = 1};
    }
    search->next_first = ENDS;
    search->bound = !search->has_met;
}

static void expand_next(struct bidirectional *search)
{
    enum end end = search->frontiers[FROM_GOAL].count < search->frontiers[FROM_START].count
                       ? FROM_GOAL
                       : FROM_START;
    struct frontier *frontier = &search->frontiers[end];
    struct state_set *boards = &search->boards;
    uint32_t board[MAX_WORDS];
    memcpy(board, state_set_at(boards, frontier->first + search->expanded),
           boards->words * sizeof *board);
    struct slide slide;
    for (struct cursor cursor = {0}; next_slide(search, board, &cursor, &slide); search->nodes++) {
        play(search, board, slide);
        uint32_t known = state_set_find_or_add(boards, board, note_for(end, frontier->depth + 1));
        search->has_met |= known != NO_BOARD && (*state_set_note(boards, known) >> 1 & 1) != end;
        play(search, board, slide);
    }
    if (search->has_met || ++search->expanded < frontier->count)
        return;
    *frontier = (struct frontier){search->next_first, boards->count - search->next_first,
                                  frontier->depth + 1, frontier->count};
    search->next_first = boards->count;
    search->expanded = 0;
    search->bound++;
}

fifteen_status bidirectional_advance(struct bidirectional *search, uint64_t nodes,
                                     struct budget *budget)
{
    uint32_t room = search->space->most_moves + ENDS;
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t count = 1, before = search->nodes;
         status == FIFTEEN_OK && !search->has_met && search->nodes - before < nodes; count++) {
        if (search->boards.count + room > search->most_boards)
            return FIFTEEN_MEMORY_LIMIT;
        status = state_set_reserve(&search->boards, room, budget);
        if (status != FIFTEEN_OK)
            return status;
        if (search->boards.count == 0)
            add_ends(search);
        else
            expand_next(search);
        if (count % POLL_BOARDS == 0)
            status = budget_poll(budget);
    }
    return search->has_met ? FIFTEEN_OK : status;
}

/* One move of a solution in the making. */
struct choice {
    struct cursor cursor;
    struct slide slide;
    uint32_t board; /* That the slide is made on. */
    bool has_led_home;
};

/* Finds the next slide to a board that a shortest solution may pass at this depth, and makes it. */
static uint32_t choose(const struct bidirectional *search, uint32_t *board, struct choice *choice,
                       uint64_t depth)
{
    uint32_t note = depth <= search->frontiers[FROM_START].depth
                        ? note_for(FROM_START, depth)
                        : note_for(FROM_GOAL, search->bound - depth);
    while (next_slide(search, board, &choice->cursor, &choice->slide)) {
        play(search, board, choice->slide);
        uint32_t number = state_set_find(&search->boards, board);
        if (number != NO_BOARD && *state_set_note(&search->boards, number) == note)
            return number;
        play(search, board, choice->slide);
    }
    return NO_BOARD;
}

static fifteen_status give(const struct bidirectional *search, struct choice *choices,
                           slides_function on_solution, void *user)
{
    fifteen_moves moves = {.context = search->space->problem.context};
    for (size_t i = 0; i < search->bound; i++)
        moves_push_slide(&moves, choices[i].slide);
    for (size_t i = 0; i <= search->bound; i++)
        choices[i].has_led_home = true;
    return on_solution(user, &moves);
}

/* A depth-first walk through the levels, which enters no dead end twice. */
fifteen_status bidirectional_solutions(struct bidirectional *search, bool all,
                                       const struct budget *budget, slides_function on_solution,
                                       void *user)
{
    const fifteen_context *context = search->space->problem.context;
    struct choice *choices = memory_allocate(context, (size_t)search->bound + 1, sizeof *choices);
    uint32_t board[MAX_WORDS];
    pack(search, search->space->starts, board);
    fifteen_status status = choices ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (size_t depth = 0, count = 1; status == FIFTEEN_OK; count++) {
        uint32_t next = NO_BOARD;
        if (depth < search->bound)
            next = choose(search, board, &choices[depth], depth + 1);
        else
            status = give(search, choices, on_solution, user);
        if (next != NO_BOARD) {
            choices[++depth] = (struct choice){.board = next};
        } else if (depth == 0 || (choices[depth].has_led_home && !all)) {
            break;
        } else {
            if (!choices[depth].has_led_home)
                *state_set_note(&search->boards, choices[depth].board) |= DEAD_END;
            play(search, board, choices[--depth].slide);
        }
        if (status == FIFTEEN_OK && count % POLL_BOARDS == 0)
            status = budget_poll(budget);
    }
    memory_free(context, choices);
    return status;
}
