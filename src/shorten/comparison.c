#include "shorten/comparison.h"

#include "base/memory.h"
#include "shorten/trail.h"

/* Some moves of one sequence, between two boards that the other passes through too. */
struct run {
    const uint8_t *steps;
    size_t first;
    size_t end;
};

static bool take_shorter(struct comparison *comparison, struct run played, struct run other)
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
static void lay_trail(struct trail *trail, struct grid_problem *problem, const fifteen_moves *moves)
{
    struct fingerprint board = {{0}};
    trail_add(trail, board);
    for (size_t i = 0; i < moves->length; i++) {
        fingerprint_step(&board, problem, moves->steps[i]);
        trail_add(trail, board);
    }
    for (size_t i = moves->length; i-- > 0;)
        grid_problem_step(problem, direction_reversed(moves->steps[i]));
}

static bool follow_trail(struct comparison *comparison, const struct trail *trail,
                         struct grid_problem *problem, const fifteen_moves *played,
                         const fifteen_moves *shorter)
{
    struct fingerprint board = {{0}};
    struct run ours = {.steps = played->steps};
    struct run theirs = {.steps = shorter->steps};
    while (ours.end < played->length) {
        fingerprint_step(&board, problem, played->steps[ours.end++]);
        theirs.end = ours.end < played->length ? trail_find(trail, board) : shorter->length;
        if (theirs.end == trail->length || theirs.end < theirs.first)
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
    struct trail trail;
    struct grid_problem problem = {.context = start->context};
    bool sound = trail_create(&trail, start->context, shorter->length + 1) &&
                 grid_problem_copy(start, &problem) &&
                 moves_reserve(&comparison->moves, shorter->length);
    if (sound) {
        lay_trail(&trail, &problem, shorter);
        sound = follow_trail(comparison, &trail, &problem, played, shorter);
    }
    grid_problem_free(&problem);
    trail_free(&trail);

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
