/* A review shortens the moves, then lays the two sequences side by side: wherever they pass through
 * the same two boards and the new one takes fewer moves between them, there is a shortcut. */
#include "base/context.h"
#include "base/memory.h"
#include "solve/shorten/shorten.h"
#include "solve/shorten/trail.h"

#include <fifteen/review.h>

enum { MOST_MOVES = 10 * 1000 * 1000, DEFAULT_EFFORT = 100, NODES_PER_EFFORT = 1000 * 1000 };

struct entry {
    fifteen_shortcut shortcut;
    fifteen_moves view; /* Of part of `found`. */
};

struct fifteen_review {
    fifteen_context *context;
    fifteen_moves found; /* What shortening gave, which also reroutes moves that saved nothing. */
    fifteen_moves moves;
    struct entry *entries;
    size_t count;
    size_t capacity;
};

/* A board that both sequences pass through, by the number of moves that each has made. */
struct meeting {
    size_t played;
    size_t found;
};

/* Adds the shorter way between two meetings to the review. False if memory ran out. */
static bool take_shorter(fifteen_review *review, const fifteen_moves *played, struct meeting from,
                         struct meeting to)
{
    size_t length = to.played - from.played;
    size_t fewer = to.found - from.found;
    if (fewer >= length) {
        moves_append(&review->moves, played->steps + from.played, length);
        return !review->moves.failed;
    }
    struct entry *entries = memory_reserve(review->context, review->entries, &review->capacity,
                                           review->count + 1, sizeof *entries);
    if (!entries)
        return false;
    review->entries = entries;
    uint8_t *steps = review->found.steps + from.found;
    entries[review->count++] = (struct entry){
        .shortcut = {.first = from.played, .length = length},
        .view = {.context = review->context, .steps = steps, .length = fewer},
    };
    moves_append(&review->moves, steps, fewer);
    return !review->moves.failed;
}

/* Lays the trail of the shortened moves, and puts the position back as it was. */
static void lay_trail(struct trail *trail, struct position *position, const fifteen_moves *found)
{
    struct fingerprint board = {{0}};
    trail_add(trail, board);
    for (size_t i = 0; i < found->length; i++) {
        fingerprint_step(&board, position, found->steps[i]);
        trail_add(trail, board);
    }
    for (size_t i = found->length; i-- > 0;)
        position_step(position, direction_reversed(found->steps[i]));
}

static bool find_shortcuts(fifteen_review *review, struct position *position,
                           const fifteen_moves *played)
{
    struct trail trail;
    bool sound = trail_create(&trail, review->context, review->found.length + 1);
    if (sound)
        lay_trail(&trail, position, &review->found);

    struct fingerprint board = {{0}};
    struct meeting last = {0, 0};
    for (size_t made = 1; sound && made <= played->length; made++) {
        fingerprint_step(&board, position, played->steps[made - 1]);
        struct meeting here = {made, review->found.length};
        if (made < played->length)
            here.found = trail_find(&trail, board);
        if (here.found < trail.length && here.found >= last.found) {
            sound = take_shorter(review, played, last, here);
            last = here;
        }
    }
    trail_free(&trail);
    /* Only now have the entries stopped moving. */
    for (size_t i = 0; i < review->count; i++)
        review->entries[i].shortcut.moves = &review->entries[i].view;
    return sound;
}

static uint64_t node_budget(const fifteen_review_options *options, const struct watch *watch)
{
    fifteen_review_options ours;
    options_copy(&ours, sizeof ours, options);
    if (ours.effort == 0)
        ours.effort = watch->limits.seconds > 0 ? UINT64_MAX : DEFAULT_EFFORT;
    return ours.effort > UINT64_MAX / NODES_PER_EFFORT ? UINT64_MAX
                                                       : ours.effort * NODES_PER_EFFORT;
}

static fifteen_status check_moves(const fifteen_board *board, const fifteen_moves *moves)
{
    if (moves->length > MOST_MOVES)
        return FAIL(board_context(board), FIFTEEN_UNSUPPORTED,
                    "%zu moves are past the limit of 10,000,000 for shortening", moves->length);
    fifteen_board *copy;
    fifteen_status status = fifteen_board_copy(board, &copy);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(copy, moves, 0, moves->length);
    fifteen_board_free(copy);
    return status;
}

/* Returns a bare status. */
static fifteen_status fill(fifteen_review *review, struct position *position,
                           const fifteen_moves *played, struct shortening *shortening)
{
    moves_append(&review->found, played->steps, played->length);
    if (review->found.failed)
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = shorten_moves(position, &review->found, shortening);
    if (!find_shortcuts(review, position, played))
        return FIFTEEN_NO_MEMORY;
    return status == FIFTEEN_TIME_LIMIT ? FIFTEEN_OK : status;
}

fifteen_status fifteen_review_create(const fifteen_board *board, const fifteen_moves *moves,
                                     const fifteen_review_options *options,
                                     const fifteen_limits *limits, fifteen_review **review)
{
    *review = NULL;
    fifteen_context *context = board_context(board);
    struct watch watch;
    fifteen_status status = watch_start(&watch, context, limits);
    if (status == FIFTEEN_OK)
        status = check_moves(board, moves);
    if (status != FIFTEEN_OK)
        return status;
    struct position position;
    status = position_create(board, board, &position);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(context, status,
                    "shortening needs a board with one blank and no repeated tiles");
    if (status != FIFTEEN_OK)
        return status;

    fifteen_review empty = {context, .found.context = context, .moves.context = context};
    struct shortening shortening = {
        .watch = &watch, .budget = node_budget(options, &watch), .threads = context->threads};
    *review = memory_duplicate(context, &empty, sizeof empty);
    status = *review ? fill(*review, &position, moves, &shortening) : FIFTEEN_NO_MEMORY;
    position_free(&position);
    if (status == FIFTEEN_NO_MEMORY) {
        fifteen_review_free(*review);
        *review = NULL;
    }
    return watch_explain(&watch, status);
}

void fifteen_review_free(fifteen_review *review)
{
    if (!review)
        return;
    moves_clear(&review->found);
    moves_clear(&review->moves);
    memory_free(review->context, review->entries);
    memory_free(review->context, review);
}

const fifteen_moves *fifteen_review_moves(const fifteen_review *review)
{
    return &review->moves;
}

const fifteen_shortcut *fifteen_review_shortcut(const fifteen_review *review, size_t index)
{
    return index < review->count ? &review->entries[index].shortcut : NULL;
}
