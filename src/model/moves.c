#include "model/moves.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/play.h"

#include <string.h>

void moves_push_slide(fifteen_moves *moves, struct slide slide)
{
    struct slide *list = moves->failed
                             ? NULL
                             : memory_reserve(moves->context, moves->slides, &moves->capacity,
                                              moves->length + 1, sizeof *list);
    moves->failed = !list;
    if (list) {
        moves->slides = list;
        list[moves->length++] = slide;
    }
}

void moves_append_slides(fifteen_moves *moves, const fifteen_moves *source, size_t first,
                         size_t end)
{
    for (size_t i = first; i < end; i++)
        moves_push_slide(moves, source->slides[i]);
}

void slide_list_invert(struct slide *list, size_t length)
{
    for (size_t first = 0, end = length; first < end; first++, end--) {
        struct slide slide = list[first];
        list[first] = slide_reversed(list[end - 1]);
        list[end - 1] = slide_reversed(slide);
    }
}

size_t slide_list_simplify(struct slide *list, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (kept > 0 && list[kept - 1].from == list[i].to && list[kept - 1].to == list[i].from)
            kept--;
        else
            list[kept++] = list[i];
    }
    return kept;
}

bool moves_reserve(fifteen_moves *moves, size_t extra)
{
    if (moves->failed)
        return false;
    uint8_t *steps =
        memory_reserve(moves->context, moves->steps, &moves->capacity, moves->length + extra, 1);
    moves->failed = !steps;
    moves->steps = steps ? steps : moves->steps;
    return !moves->failed;
}

void moves_append(fifteen_moves *moves, const uint8_t *steps, size_t count)
{
    if (count > 0 && moves_reserve(moves, count)) {
        memcpy(moves->steps + moves->length, steps, count);
        moves->length += count;
    }
}

enum direction moves_blank_direction(struct grid grid, struct slide slide)
{
    if (gap_between(slide.from, slide.to) == grid.width)
        return slide.from < slide.to ? UP : DOWN;
    return slide.from < slide.to ? LEFT : RIGHT;
}

fifteen_moves moves_from_slides(const fifteen_board *start, fifteen_moves *slides)
{
    fifteen_moves moves = {.context = slides->context, .failed = slides->failed};
    if (board_takes_directions(start)) {
        for (size_t i = 0; i < slides->length; i++)
            moves_push(&moves, moves_blank_direction(start->puzzle->grid, slides->slides[i]));
    } else {
        moves.slides = slides->slides;
        moves.length = slides->length;
        moves.has_lines = start->puzzle->kind != PUZZLE_GRAPH;
        slides->slides = NULL;
    }
    moves_clear(slides);
    return moves;
}

fifteen_status moves_for_board(const fifteen_moves *moves, const fifteen_board *start,
                               fifteen_moves *copy)
{
    *copy = (fifteen_moves){.context = moves->context};
    fifteen_status status = play_check(start, moves);
    if (status != FIFTEEN_OK)
        return status;
    if (moves->slides) {
        fifteen_moves slides = *copy;
        moves_append_slides(&slides, moves, 0, moves->length);
        *copy = moves_from_slides(start, &slides);
    } else {
        moves_append(copy, moves->steps, moves->length);
    }
    if (!copy->failed)
        return FIFTEEN_OK;
    moves_clear(copy);
    return FAIL_NO_MEMORY(moves->context);
}

fifteen_status moves_hand_over(fifteen_moves *draft, fifteen_moves **moves)
{
    *moves = draft->failed ? NULL : memory_duplicate(draft->context, draft, sizeof *draft);
    if (!*moves) {
        moves_clear(draft);
        return FAIL_NO_MEMORY(draft->context);
    }
    *draft = (fifteen_moves){.context = draft->context};
    return FIFTEEN_OK;
}

void moves_clear(fifteen_moves *moves)
{
    memory_free(moves->context, moves->slides);
    memory_free(moves->context, moves->steps);
    *moves = (fifteen_moves){.context = moves->context};
}

void fifteen_moves_free(fifteen_moves *moves)
{
    if (!moves)
        return;
    moves_clear(moves);
    memory_free(moves->context, moves);
}

/* Whether a move, not the first, goes on with the push of the one before it. */
static bool continues_push(const fifteen_moves *moves, size_t index)
{
    if (!moves->slides)
        return moves->steps[index] == moves->steps[index - 1];
    return moves->has_lines && slide_continues(moves->slides[index - 1], moves->slides[index]);
}

uint64_t fifteen_moves_length(const fifteen_moves *moves, fifteen_metric metric)
{
    if (metric == FIFTEEN_METRIC_STM)
        return moves->length;
    uint64_t pushes = 0;
    for (size_t i = 0; i < moves->length; i++)
        pushes += i == 0 || !continues_push(moves, i);
    return pushes;
}

void fifteen_moves_invert(fifteen_moves *moves)
{
    if (moves->slides) {
        slide_list_invert(moves->slides, moves->length);
        return;
    }
    for (size_t first = 0, end = moves->length; first < end; first++, end--) {
        enum direction step = moves->steps[first];
        moves->steps[first] = (uint8_t)direction_reversed(moves->steps[end - 1]);
        moves->steps[end - 1] = (uint8_t)direction_reversed(step);
    }
}

void fifteen_moves_simplify(fifteen_moves *moves)
{
    if (moves->slides) {
        moves->length = slide_list_simplify(moves->slides, moves->length);
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < moves->length; i++) {
        if (kept > 0 && moves->steps[kept - 1] == direction_reversed(moves->steps[i]))
            kept--;
        else
            moves->steps[kept++] = moves->steps[i];
    }
    moves->length = kept;
}

void fifteen_moves_transpose(fifteen_moves *moves)
{
    for (size_t i = 0; moves->steps && i < moves->length; i++)
        moves->steps[i] = (uint8_t)direction_transposed(moves->steps[i]);
}

fifteen_status fifteen_moves_slice(const fifteen_moves *moves, uint64_t first, uint64_t count,
                                   fifteen_moves **slice)
{
    *slice = NULL;
    if (first > moves->length || count > moves->length - first)
        return FAIL(moves->context, FIFTEEN_BAD_INPUT, "the slice goes past the last of %zu moves",
                    moves->length);
    fifteen_moves draft = {.context = moves->context,
                           .has_lines = moves->has_lines,
                           .names_tiles = moves->names_tiles};
    if (moves->slides)
        moves_append_slides(&draft, moves, (size_t)first, (size_t)(first + count));
    else if (count > 0)
        moves_append(&draft, moves->steps + first, (size_t)count);
    return moves_hand_over(&draft, slice);
}
