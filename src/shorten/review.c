#include "base/context.h"
#include "base/memory.h"
#include "shorten/comparison.h"
#include "shorten/shorten.h"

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
