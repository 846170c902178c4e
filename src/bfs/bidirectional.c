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
static void play(const struct meet *meet, uint32_t *board, struct slide slide)
{
    uint32_t code = packed_code(board, meet->cell_bits, slide.from) |
                    packed_code(board, meet->cell_bits, slide.to);
    packed_toggle(board, meet->cell_bits, slide.from, code);
    packed_toggle(board, meet->cell_bits, slide.to, code);
}

/* A cell holds the number of its piece's kind, and 0 for a blank. Returns the highest. */
static uint32_t pack(const struct meet *meet, const uint16_t *places, uint32_t *board)
{
    const struct state_space *space = meet->space;
    uint32_t code = 0;
    memset(board, 0, MAX_WORDS * sizeof *board);
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        code += space->kinds[piece].first == piece;
        packed_toggle(board, meet->cell_bits, places[piece], code);
    }
    return code;
}

/* Goes through a board's legal slides. Start it zeroed. */
struct cursor {
    uint32_t cell;
    uint32_t neighbour;
};

static bool next_slide(const struct meet *meet, const uint32_t *board, struct cursor *cursor,
                       struct slide *slide)
{
    const struct graph *graph = meet->space->problem.graph;
    for (; cursor->cell < graph->cells; cursor->cell++, cursor->neighbour = 0) {
        if (packed_code(board, meet->cell_bits, cursor->cell) != 0)
            continue;
        while (cursor->neighbour < graph_degree(graph, cursor->cell)) {
            *slide = (struct slide){graph_neighbours(graph, cursor->cell)[cursor->neighbour++],
                                    cursor->cell};
            if (packed_code(board, meet->cell_bits, slide->from) != 0)
                return true;
        }
    }
    return false;
}

void meet_start(struct meet *meet, const struct state_space *space, uint64_t bytes)
{
    *meet = (struct meet){.space = space, .cell_bits = 1};
    uint32_t board[MAX_WORDS];
    meet->cell_bits = packed_bits(pack(meet, space->starts, board));
    size_t words = packed_words(space->cells, meet->cell_bits);
    meet->boards = (struct boards){.context = space->problem.context, .words = words};
    meet->most_boards = boards_that_fit(words, bytes);
}

void meet_free(struct meet *meet)
{
    boards_free(&meet->boards);
    meet->most_boards = 0;
}

/* Levels grow by a falling factor, so the power law that fits the last two is a hopeful guess. */
bool meet_may_reach(const struct meet *meet, uint64_t length)
{
    if (meet->boards.count + meet->space->most_moves + ENDS > meet->most_boards)
        return false;
    const struct frontier *frontier = &meet->frontiers[FROM_GOAL];
    if (frontier->depth < 2 || length <= meet->bound)
        return true;
    double power = frontier->depth * log((double)frontier->count / frontier->previous_count);
    double growth = pow((double)length / (double)meet->bound, fmax(power, 1));
    return meet->boards.count * growth <= meet->most_boards;
}

static void add_ends(struct meet *meet)
{
    uint32_t board[MAX_WORDS];
    for (enum end end = FROM_START; end < ENDS; end++) {
        pack(meet, end == FROM_START ? meet->space->starts : meet->space->homes, board);
        meet->has_met = boards_find_or_add(&meet->boards, board, note_for(end, 0)) != NO_BOARD;
        meet->frontiers[end] = (struct frontier){.first = end, .count = 1};
    }
    meet->next_first = ENDS;
    meet->bound = !meet->has_met;
}

static void expand_next(struct meet *meet)
{
    enum end end = meet->frontiers[FROM_GOAL].count < meet->frontiers[FROM_START].count
                       ? FROM_GOAL
                       : FROM_START;
    struct frontier *frontier = &meet->frontiers[end];
    struct boards *boards = &meet->boards;
    uint32_t board[MAX_WORDS];
    memcpy(board, boards_at(boards, frontier->first + meet->expanded),
           boards->words * sizeof *board);
    struct slide slide;
    for (struct cursor cursor = {0}; next_slide(meet, board, &cursor, &slide); meet->nodes++) {
        play(meet, board, slide);
        uint32_t known = boards_find_or_add(boards, board, note_for(end, frontier->depth + 1));
        meet->has_met |= known != NO_BOARD && (*boards_note(boards, known) >> 1 & 1) != end;
        play(meet, board, slide);
    }
    if (meet->has_met || ++meet->expanded < frontier->count)
        return;
    *frontier = (struct frontier){meet->next_first, boards->count - meet->next_first,
                                  frontier->depth + 1, frontier->count};
    meet->next_first = boards->count;
    meet->expanded = 0;
    meet->bound++;
}

fifteen_status meet_advance(struct meet *meet, uint64_t nodes, struct budget *budget)
{
    uint32_t room = meet->space->most_moves + ENDS;
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t count = 1, before = meet->nodes;
         status == FIFTEEN_OK && !meet->has_met && meet->nodes - before < nodes; count++) {
        if (meet->boards.count + room > meet->most_boards)
            return FIFTEEN_MEMORY_LIMIT;
        status = boards_reserve(&meet->boards, room, budget);
        if (status != FIFTEEN_OK)
            return status;
        if (meet->boards.count == 0)
            add_ends(meet);
        else
            expand_next(meet);
        if (count % POLL_BOARDS == 0)
            status = budget_poll(budget);
    }
    return meet->has_met ? FIFTEEN_OK : status;
}

/* One move of a solution in the making. */
struct choice {
    struct cursor cursor;
    struct slide slide;
    uint32_t board; /* That the slide is made on. */
    bool has_led_home;
};

/* Finds the next slide to a board that a shortest solution may pass at this depth, and makes it. */
static uint32_t choose(const struct meet *meet, uint32_t *board, struct choice *choice,
                       uint64_t depth)
{
    uint32_t note = depth <= meet->frontiers[FROM_START].depth
                        ? note_for(FROM_START, depth)
                        : note_for(FROM_GOAL, meet->bound - depth);
    while (next_slide(meet, board, &choice->cursor, &choice->slide)) {
        play(meet, board, choice->slide);
        uint32_t number = boards_find(&meet->boards, board);
        if (number != NO_BOARD && *boards_note(&meet->boards, number) == note)
            return number;
        play(meet, board, choice->slide);
    }
    return NO_BOARD;
}

static fifteen_status give(const struct meet *meet, struct choice *choices,
                           slides_function on_solution, void *user)
{
    fifteen_moves moves = {.context = meet->space->problem.context};
    for (size_t i = 0; i < meet->bound; i++)
        moves_push_slide(&moves, choices[i].slide);
    for (size_t i = 0; i <= meet->bound; i++)
        choices[i].has_led_home = true;
    return on_solution(user, &moves);
}

/* A depth-first walk through the levels, which enters no dead end twice. */
fifteen_status meet_solutions(struct meet *meet, bool all, const struct budget *budget,
                              slides_function on_solution, void *user)
{
    const fifteen_context *context = meet->space->problem.context;
    struct choice *choices = memory_allocate(context, (size_t)meet->bound + 1, sizeof *choices);
    uint32_t board[MAX_WORDS];
    pack(meet, meet->space->starts, board);
    fifteen_status status = choices ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    for (size_t depth = 0, count = 1; status == FIFTEEN_OK; count++) {
        uint32_t next = NO_BOARD;
        if (depth < meet->bound)
            next = choose(meet, board, &choices[depth], depth + 1);
        else
            status = give(meet, choices, on_solution, user);
        if (next != NO_BOARD) {
            choices[++depth] = (struct choice){.board = next};
        } else if (depth == 0 || (choices[depth].has_led_home && !all)) {
            break;
        } else {
            if (!choices[depth].has_led_home)
                *boards_note(&meet->boards, choices[depth].board) |= DEAD_END;
            play(meet, board, choices[--depth].slide);
        }
        if (status == FIFTEEN_OK && count % POLL_BOARDS == 0)
            status = budget_poll(budget);
    }
    memory_free(context, choices);
    return status;
}
