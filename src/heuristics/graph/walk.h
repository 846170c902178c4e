/* The general kernel's board, with its estimate, as moves are made and taken back. For general.c.
 */
#ifndef FIFTEEN_HEURISTICS_GRAPH_WALK_H
#define FIFTEEN_HEURISTICS_GRAPH_WALK_H

#include "heuristics/graph/general.h"
#include "model/zobrist.h"

#include <string.h>

enum { VISITS = 1 << 15 };

struct move {
    uint16_t from;
    uint16_t to;
    uint16_t blank;
    uint8_t step;
    uint8_t distances[MAX_SYMMETRIES]; /* Of its tile's pattern: after it, and once made, before. */
    uint32_t depth;                    /* The moves before it. */
};

/* A board on its way down and up the tree. The arrays are in the thread's scratch. */
struct walk {
    const struct general_kernel *general;
    const struct state_space *space;
    const struct patterns *patterns;
    uint32_t view_count;
    struct view views[MAX_SYMMETRIES];
    int32_t matched_sum;
    uint32_t depth;
    uint64_t hash;
    uint64_t *visits; /* The hashes of recent boards, with their depths in the low bits. */
    struct match *matching;
    uint16_t *occupants; /* By cell: a piece. */
    uint16_t *places;    /* By piece. */
    struct move *trail;  /* The moves made, and beyond them room for those that wait their turn. */
};

static inline void place_pieces(const struct state_space *space, uint16_t *occupants,
                                uint16_t *places)
{
    for (uint16_t piece = 0; piece < space->cells; piece++) {
        places[piece] = space->starts[piece];
        occupants[places[piece]] = piece;
    }
}

static inline struct walk walk_from_root(const struct general_kernel *general, void *scratch)
{
    uint32_t cells = general->space->cells;
    struct walk walk = {
        .general = general,
        .space = general->space,
        .patterns = general->patterns,
        .view_count = general->patterns ? general->patterns->symmetry_count : 0,
        .matched_sum = general->matched_sum,
        .visits = scratch,
    };
    walk.matching = memcpy(walk.visits + VISITS, general->matching, cells * sizeof *walk.matching);
    memcpy(walk.views, general->views, sizeof walk.views);
    walk.occupants = (uint16_t *)(walk.matching + cells);
    walk.places = walk.occupants + cells;
    walk.trail = (struct move *)(walk.places + cells);
    place_pieces(walk.space, walk.occupants, walk.places);
    return walk;
}

static inline size_t list_moves(const struct walk *walk, struct move *moves)
{
    const struct graph *graph = walk->space->problem.graph;
    uint32_t blanks = walk->space->blanks;
    size_t count = 0;
    for (uint32_t blank = 0; blank < blanks; blank++) {
        uint16_t to = walk->places[blank];
        for (uint32_t i = graph->first[to]; i < graph->first[to + 1]; i++) {
            uint16_t from = (uint16_t)graph->neighbours[i];
            if (walk->occupants[from] < blanks)
                continue;
            moves[count] =
                (struct move){from, to, (uint16_t)blank, (uint8_t)count, {0}, walk->depth};
            count++;
        }
    }
    return count;
}

static inline bool is_in_pattern(const struct walk *walk, uint32_t piece)
{
    return walk->patterns && walk->patterns->pattern_of[piece] != NO_PATTERN;
}

/* How a move looks in one view. */
struct sight {
    uint32_t pattern;
    uint32_t index;
    const uint8_t *entry;
};

static inline struct sight look(const struct walk *walk, uint32_t view, const struct move *move)
{
    const struct patterns *patterns = walk->patterns;
    const struct symmetry *symmetry = &patterns->symmetries[view];
    uint32_t piece = symmetry->pieces[walk->occupants[move->from]];
    uint32_t from = symmetry->cells[move->from];
    uint32_t pattern = patterns->pattern_of[piece];
    uint32_t index = walk->views[view].indices[pattern] +
                     (symmetry->cells[move->to] - from) * patterns->digit_values[piece];
    const uint8_t *row = patterns->list[pattern].table + index;
    return (struct sight){pattern, index, patterns->knows_blank ? row + from : row};
}

/* Whether the estimate after a move is at most `left`. If so, the move is ready to be made. */
static inline bool is_within(struct walk *walk, struct move *move, int64_t left)
{
    uint32_t piece = walk->occupants[move->from];
    left -= walk->matched_sum;
    if (!is_in_pattern(walk, piece)) {
        left -= matching_move(walk->matching, walk->space, piece, move->to);
        matching_move(walk->matching, walk->space, piece, move->from);
        return walk->views[0].sum <= left;
    }
    for (uint32_t i = 0; i < walk->view_count; i++) {
        struct sight sight = look(walk, i, move);
        const struct view *view = &walk->views[i];
        move->distances[i] = pattern_distance(*sight.entry);
        if (view->sum + move->distances[i] - view->distances[sight.pattern] > left)
            return false;
    }
    return true;
}

static inline void swap_pieces(struct walk *walk, const struct move *move)
{
    uint16_t piece = walk->occupants[move->from];
    walk->occupants[move->to] = piece;
    walk->occupants[move->from] = move->blank;
    walk->places[move->blank] = move->from;
}

static inline void play(struct walk *walk, struct move *move)
{
    uint32_t piece = walk->occupants[move->from];
    if (!is_in_pattern(walk, piece)) {
        walk->matched_sum += matching_move(walk->matching, walk->space, piece, move->to);
    } else {
        for (uint32_t i = 0; i < walk->view_count; i++) {
            struct sight sight = look(walk, i, move);
            struct view *view = &walk->views[i];
            uint8_t before = view->distances[sight.pattern];
            view->indices[sight.pattern] = sight.index;
            view->distances[sight.pattern] = move->distances[i];
            view->sum += move->distances[i] - before;
            move->distances[i] = before;
        }
    }
    walk->hash ^=
        zobrist_slide(walk->space->kinds[piece].first, (struct slide){move->from, move->to});
    swap_pieces(walk, move);
}

static inline void make(struct walk *walk, const struct move *move)
{
    walk->trail[walk->depth] = *move;
    play(walk, &walk->trail[walk->depth++]);
}

static inline void take_back(struct walk *walk)
{
    struct move *move = &walk->trail[--walk->depth];
    uint16_t from = move->from;
    move->from = move->to;
    move->to = from;
    play(walk, move);
}

#endif
