#include "heuristics/graph/general.h"

#include "base/memory.h"
#include "heuristics/graph/walk.h"

/* A node costs far more here than on a grid, and most of all where many tiles are alike. */
enum { POLL_NODES = KERNEL_POLL_NODES / 16 };

enum { DEPTH_BITS = 16 };

/* Moves with no cell in common commute, so one order of them will do: that of their blanks. And a
 * move that commutes its way back to its own reverse undoes it. */
static inline bool is_needless(const struct walk *walk, const struct move *move)
{
    for (const struct move *made = walk->trail + walk->depth; made-- > walk->trail;) {
        if (made->blank == move->blank || made->to == move->from || made->to == move->to)
            return made->from == move->to && made->to == move->from;
        if (made->blank > move->blank && !walk->general->keep_all)
            return true;
    }
    return false;
}

/* Notes the board, and says whether an earlier path has come to it as soon. Paths come in the order
 * of their steps, and the first shortest solution in that order is neither cut here nor needless.
 */
static inline bool is_revisit(const struct walk *walk)
{
    if (walk->depth >> DEPTH_BITS)
        return false;
    uint64_t *visit = &walk->visits[walk->hash % VISITS];
    uint64_t ours = (walk->hash >> DEPTH_BITS | 1) << DEPTH_BITS | walk->depth; /* Never 0. */
    if ((*visit ^ ours) >> DEPTH_BITS == 0 && *visit + walk->general->keep_all <= ours)
        return true;
    *visit = ours;
    return false;
}

/* Keeps those of the board's moves that stay within the bound, the first last. The tables' entries
 * are all asked for before any is read, so that the waits for memory overlap. */
static inline size_t expand(struct walk *walk, struct move *moves, struct exploration *exploration)
{
    size_t count = 0;
    for (size_t i = 0, legal = list_moves(walk, moves); i < legal; i++) {
        if (is_needless(walk, &moves[i]))
            continue;
        if (is_in_pattern(walk, walk->occupants[moves[i].from]))
            for (uint32_t view = 0; view < walk->view_count; view++)
                __builtin_prefetch(look(walk, view, &moves[i]).entry);
        moves[count++] = moves[i];
    }
    exploration->nodes += count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_within(walk, &moves[i], (int64_t)(exploration->bound - walk->depth - 1)))
            moves[kept++] = moves[i];
    for (size_t i = 0; i < kept / 2; i++) {
        struct move first = moves[i];
        moves[i] = moves[kept - 1 - i];
        moves[kept - 1 - i] = first;
    }
    return kept;
}

/* False if the path passes the bound. */
static bool follow(struct walk *walk, const uint8_t *path, size_t length, uint64_t bound)
{
    for (size_t i = 0; i < length; i++) {
        struct move moves[KERNEL_MAX_STEPS];
        list_moves(walk, moves);
        if (!is_within(walk, &moves[path[i]], (int64_t)(bound - i - 1)))
            return false;
        make(walk, &moves[path[i]]);
    }
    return true;
}

static bool report(const struct walk *walk, uint8_t *steps, struct exploration *exploration)
{
    size_t count = walk->depth - exploration->path_length;
    for (size_t i = 0; i < count; i++)
        steps[i] = walk->trail[exploration->path_length + i].step;
    return exploration->found(exploration, steps, count);
}

static void explore(const struct kernel *kernel, struct exploration *exploration)
{
    struct walk walk = walk_from_root((const struct general_kernel *)kernel, exploration->scratch);
    if (!follow(&walk, exploration->path, exploration->path_length, exploration->bound))
        return;
    memset(walk.visits, 0, VISITS * sizeof *walk.visits);
    struct move *waiting = walk.trail + exploration->bound;
    uint64_t next_poll = exploration->nodes + POLL_NODES;
    for (size_t count = 0;; make(&walk, &waiting[--count])) {
        uint64_t left = exploration->bound - walk.depth;
        if (left < exploration->nearest)
            exploration->nearest = left;
        if (left == 0 && !report(&walk, (uint8_t *)(waiting + count), exploration))
            return;
        if (left > 0 && !is_revisit(&walk))
            count += expand(&walk, waiting + count, exploration);
        if (count == 0 || (exploration->nodes >= next_poll && !exploration->go_on(exploration)))
            return;
        if (exploration->nodes >= next_poll)
            next_poll = exploration->nodes + POLL_NODES;
        while (walk.depth > waiting[count - 1].depth)
            take_back(&walk);
    }
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    struct walk walk = walk_from_root((const struct general_kernel *)kernel, scratch);
    follow(&walk, path, length, INT32_MAX);
    struct move moves[KERNEL_MAX_STEPS];
    size_t count = 0;
    for (size_t i = 0, legal = list_moves(&walk, moves); i < legal; i++)
        if (!is_needless(&walk, &moves[i]))
            steps[count++] = moves[i].step;
    return count;
}

/* At each depth: the move made, those that wait, and room to spare for a solution's steps. */
static size_t scratch_bytes(const struct kernel *kernel, uint64_t bound)
{
    const struct state_space *space = ((const struct general_kernel *)kernel)->space;
    return VISITS * sizeof(uint64_t) +
           space->cells * (sizeof(struct match) + 2 * sizeof(uint16_t)) +
           (size_t)bound * (space->most_moves + 2) * sizeof(struct move);
}

static struct view view_of_root(const struct state_space *space, const struct patterns *patterns,
                                const struct symmetry *symmetry)
{
    struct view view = {0};
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        uint32_t seen = symmetry->pieces[piece];
        if (patterns->pattern_of[seen] != NO_PATTERN)
            view.indices[patterns->pattern_of[seen]] +=
                symmetry->cells[space->starts[piece]] * patterns->digit_values[seen];
    }
    uint32_t blank = patterns->knows_blank ? symmetry->cells[space->starts[0]] : 0;
    for (uint32_t i = 0; i < patterns->count; i++) {
        view.distances[i] = pattern_distance(patterns->list[i].table[view.indices[i] + blank]);
        view.sum += view.distances[i];
    }
    return view;
}

bool general_prepare(struct general_kernel *general, const struct state_space *space,
                     const struct patterns *patterns, bool keep_all)
{
    *general = (struct general_kernel){
        .kernel = {.stride = space->stride,
                   .next_steps = next_steps,
                   .scratch_bytes = scratch_bytes,
                   .explore = explore},
        .space = space,
        .patterns = patterns,
        .keep_all = keep_all,
        .matching = memory_allocate(space->problem.context, space->cells, sizeof(struct match)),
    };
    if (!general->matching)
        return false;
    for (uint32_t piece = space->blanks; piece < space->cells; piece += space->kinds[piece].count)
        if (!patterns || patterns->pattern_of[piece] == NO_PATTERN)
            general->matched_sum +=
                (int32_t)matching_start(general->matching, space, space->kinds[piece]);
    int32_t most = 0;
    for (uint32_t i = 0; patterns && i < patterns->symmetry_count; i++) {
        general->views[i] = view_of_root(space, patterns, &patterns->symmetries[i]);
        most = general->views[i].sum > most ? general->views[i].sum : most;
    }
    general->kernel.estimate =
        state_space_round_up(space, (uint64_t)general->matched_sum + (uint64_t)most);
    return true;
}

void general_free(struct general_kernel *general)
{
    memory_free(general->space->problem.context, general->matching);
    general->matching = NULL;
}

void general_slides(const struct state_space *space, const uint8_t *steps, size_t count,
                    fifteen_moves *slides)
{
    uint16_t occupants[MAX_SEARCH_CELLS] = {0};
    uint16_t places[MAX_SEARCH_CELLS] = {0};
    struct walk walk = {.space = space, .occupants = occupants, .places = places};
    place_pieces(space, occupants, places);
    for (size_t i = 0; i < count; i++) {
        struct move moves[KERNEL_MAX_STEPS];
        list_moves(&walk, moves);
        swap_pieces(&walk, &moves[steps[i]]);
        moves_push_slide(slides, (struct slide){moves[steps[i]].from, moves[steps[i]].to});
    }
}
