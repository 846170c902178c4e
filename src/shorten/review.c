/* Laying a player's moves beside shorter ones with the same effect. Wherever both pass through the
 * same two boards and the shorter take fewer moves between them, there is a shortcut. */
#include "base/context.h"
#include "base/memory.h"
#include "model/grid_problem.h"
#include "model/moves.h"
#include "shorten/shorten.h"
#include "shorten/visited.h"

#include <fifteen/review.h>

struct place {
    fifteen_shortcut shortcut;
    fifteen_moves view; /* Of part of the comparison's moves. */
    size_t offset;      /* Where that part begins. */
};

/* Start one as `struct comparison comparison = {.moves.context = context}`. */
struct comparison {
    /* The player's with every shortcut taken. Detours that saved nothing are not taken. */
    fifteen_moves moves;
    struct place *places;
    size_t count;
    size_t capacity;
};

/* False if memory ran out. */
bool comparison_make(struct comparison *comparison, const struct grid_problem *start,
                     const fifteen_moves *played, const fifteen_moves *shorter);
void comparison_free(struct comparison *comparison);

/* Some moves of one sequence, between two boards that the other passes through too. */
struct move_range {
    const uint8_t *steps;
    size_t first;
    size_t end;
};

static bool take_shorter(struct comparison *comparison, struct move_range played,
                         struct move_range other)
{
    fifteen_moves *moves = &comparison->moves;
    size_t length = played.end - played.first;
    size_t fewer = other.end - other.first;
    if (fewer >= length) {
        moves_append(moves, played.steps + played.first, length);
        return !moves->failed;
    }
    struct place *places = memory_reserve(moves->context, comparison->places, &comparison->capacity,
                                          comparison->count + 1, sizeof *places);
    if (!places)
        return false;
    comparison->places = places;
    places[comparison->count++] = (struct place){
        .shortcut = {.first = played.first, .length = length},
        .view = {.context = moves->context, .length = fewer},
        .offset = moves->length,
    };
    moves_append(moves, other.steps + other.first, fewer);
    return !moves->failed;
}

/* Puts the position back as it was afterwards. */
static void lay_trail(struct visited_set *visited, struct grid_problem *problem,
                      const fifteen_moves *moves)
{
    struct fingerprint board = {{0}};
    visited_add(visited, board);
    for (size_t i = 0; i < moves->length; i++) {
        fingerprint_step(&board, problem, moves->steps[i]);
        visited_add(visited, board);
    }
    for (size_t i = moves->length; i-- > 0;)
        grid_problem_step(problem, direction_reversed(moves->steps[i]));
}

static bool follow_trail(struct comparison *comparison, const struct visited_set *visited,
                         struct grid_problem *problem, const fifteen_moves *played,
                         const fifteen_moves *shorter)
{
    struct fingerprint board = {{0}};
    struct move_range ours = {.steps = played->steps};
    struct move_range theirs = {.steps = shorter->steps};
    while (ours.end < played->length) {
        fingerprint_step(&board, problem, played->steps[ours.end++]);
        theirs.end = ours.end < played->length ? visited_find(visited, board) : shorter->length;
        if (theirs.end == visited->length || theirs.end < theirs.first)
            continue;
        if (!take_shorter(comparison, ours, theirs))
            return false;
        ours.first = ours.end;
        theirs.first = theirs.end;
    }
    return true;
}

bool comparison_make(struct comparison *comparison, const struct grid_problem *start,
                     const fifteen_moves *played, const fifteen_moves *shorter)
{
    struct visited_set visited;
    struct grid_problem problem = {.context = start->context};
    bool sound = visited_create(&visited, start->context, shorter->length + 1) &&
                 grid_problem_copy(start, &problem) &&
                 moves_reserve(&comparison->moves, shorter->length);
    if (sound) {
        lay_trail(&visited, &problem, shorter);
        sound = follow_trail(comparison, &visited, &problem, played, shorter);
    }
    grid_problem_free(&problem);
    visited_free(&visited);

    /* Only now have the places and the moves stopped growing, and so moving. */
    for (size_t i = 0; sound && i < comparison->count; i++) {
        struct place *place = &comparison->places[i];
        place->view.steps = comparison->moves.steps + place->offset;
        place->shortcut.moves = &place->view;
    }
    return sound;
}

void comparison_free(struct comparison *comparison)
{
    memory_free(comparison->moves.context, comparison->places);
    moves_clear(&comparison->moves);
}

enum { MOST_MOVES = 5 * 1000 * 1000, DEFAULT_EFFORT = 100, NODES_PER_EFFORT = 1000 * 1000 };
/* For each move: the memory at worst, when every second move ends a shortcut, and the nodes of a
 * first glance, which finds slips of up to about twenty moves. */
enum { WORST_BYTES = 200, GLANCE_NODES = 50 };

/* Deep shortening can reroute most of a solve, and one long shortcut does not show a player what
 * went wrong. So the small ones that a first glance finds are kept too. */
struct fifteen_review {
    fifteen_context *context;
    struct comparison glance;
    struct comparison final;
};

static uint64_t node_budget(uint64_t effort, const struct budget *budget)
{
    if (effort == 0)
        effort = budget->limits.seconds > 0 ? UINT64_MAX : DEFAULT_EFFORT;
    return effort > UINT64_MAX / NODES_PER_EFFORT ? UINT64_MAX : effort * NODES_PER_EFFORT;
}

static fifteen_status check_moves(const fifteen_board *board, const fifteen_moves *moves,
                                  const struct budget *budget)
{
    if (moves->length > MOST_MOVES)
        return FAIL(board_context(board), FIFTEEN_UNSUPPORTED,
                    "%zu moves are past the limit of 5,000,000 for shortening", moves->length);
    if (moves->length * WORST_BYTES > budget->limits.memory)
        return budget_set_error(budget, FIFTEEN_MEMORY_LIMIT);
    fifteen_board *copy;
    fifteen_status status = fifteen_board_copy(board, &copy);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(copy, moves, 0, moves->length);
    fifteen_board_free(copy);
    return status;
}

/* Links each of the final shortcuts to the smaller ones that lie inside it. */
static void link_slips(fifteen_review *review)
{
    size_t next = 0;
    for (size_t i = 0; i < review->final.count; i++) {
        fifteen_shortcut *outer = &review->final.places[i].shortcut;
        const fifteen_shortcut **link = &outer->inner;
        for (; next < review->glance.count; next++) {
            fifteen_shortcut *slip = &review->glance.places[next].shortcut;
            if (slip->first + slip->length > outer->first + outer->length)
                break;
            if (slip->first >= outer->first && slip->length < outer->length) {
                *link = slip;
                link = &slip->next;
            }
        }
        outer->next = i + 1 < review->final.count ? &review->final.places[i + 1].shortcut : NULL;
    }
}

/* Returns a bare status. */
static fifteen_status fill(fifteen_review *review, const struct grid_problem *problem,
                           const fifteen_moves *played, struct shortening shortening)
{
    fifteen_moves moves = {.context = review->context};
    moves_append(&moves, played->steps, played->length);
    uint64_t max_nodes = shortening.max_nodes;
    uint64_t glance = GLANCE_NODES * (uint64_t)played->length;
    shortening.max_nodes = glance < max_nodes ? glance : max_nodes;

    fifteen_status status =
        moves.failed ? FIFTEEN_NO_MEMORY : shorten_moves(problem, &moves, &shortening);
    if (status == FIFTEEN_OK && glance < max_nodes) {
        shortening.max_nodes = max_nodes;
        status = comparison_make(&review->glance, problem, played, &moves)
                     ? shorten_moves(problem, &moves, &shortening)
                     : FIFTEEN_NO_MEMORY;
    }
    if (status != FIFTEEN_NO_MEMORY && comparison_make(&review->final, problem, played, &moves))
        link_slips(review);
    else
        status = FIFTEEN_NO_MEMORY;
    moves_clear(&moves);
    return status == FIFTEEN_TIME_LIMIT ? FIFTEEN_OK : status;
}

fifteen_status fifteen_review_create(const fifteen_board *board, const fifteen_moves *moves,
                                     const fifteen_review_options *options,
                                     const fifteen_limits *limits, fifteen_review **review)
{
    *review = NULL;
    fifteen_context *context = board_context(board);
    struct budget budget;
    fifteen_review_options ours;
    fifteen_status status = options_copy(context, &ours, sizeof ours, options);
    if (status == FIFTEEN_OK)
        status = budget_start(&budget, context, limits);
    if (status == FIFTEEN_OK)
        status = check_moves(board, moves, &budget);
    if (status != FIFTEEN_OK)
        return status;
    struct grid_problem problem;
    status = grid_problem_create(board, board, &problem);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(context, status,
                    "shortening needs a flat grid with one blank and no repeated tiles");
    if (status != FIFTEEN_OK)
        return status;

    fifteen_review empty = {context, .glance.moves.context = context,
                            .final.moves.context = context};
    struct shortening shortening = {.budget = &budget,
                                    .max_nodes = node_budget(ours.effort, &budget),
                                    .threads = context->threads};
    *review = memory_duplicate(context, &empty, sizeof empty);
    status = *review ? fill(*review, &problem, moves, shortening) : FIFTEEN_NO_MEMORY;
    grid_problem_free(&problem);
    if (status == FIFTEEN_NO_MEMORY) {
        fifteen_review_free(*review);
        *review = NULL;
    }
    return budget_set_error(&budget, status);
}

void fifteen_review_free(fifteen_review *review)
{
    if (!review)
        return;
    comparison_free(&review->glance);
    comparison_free(&review->final);
    memory_free(review->context, review);
}

const fifteen_moves *fifteen_review_moves(const fifteen_review *review)
{
    return &review->final.moves;
}

const fifteen_shortcut *fifteen_review_shortcuts(const fifteen_review *review)
{
    return review->final.count > 0 ? &review->final.places[0].shortcut : NULL;
}
