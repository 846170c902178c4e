#include "lending.h"

#include "output.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BOARDS_FOR_A_THREAD = 8,
    MOST_BOARDS_IN_A_PARCEL = 512,
    /* Results wait in memory for their turn, so large boards are not lent far ahead. */
    CELLS_AHEAD = 1 << 20,
    BOARDS_AHEAD_FOR_A_RANK = 2,
};

struct parcel {
    enum labour labour;
    struct gear gear;
    size_t count;
    size_t indices[MOST_BOARDS_IN_A_PARCEL];
};

void lending_start(struct lending *lending, struct cluster *cluster, struct batch *batch)
{
    *lending = (struct lending){
        .cluster = cluster,
        .batch = batch,
        .is_lent = allocated(calloc(batch->slot_count, sizeof *lending->is_lent)),
    };
}

void lending_free(struct lending *lending)
{
    free(lending->is_lent);
}

static bool *lent_flag(const struct lending *lending, size_t index)
{
    return &lending->is_lent[index % lending->batch->slot_count];
}

void lending_begin_turn(struct lending *lending, size_t index)
{
    lending->turn = index;
    lending->is_held_up = false;
}

bool lending_has_turn(const struct lending *lending)
{
    return lending->next > lending->turn && !*lent_flag(lending, lending->turn);
}

static bool is_in_reach(const struct lending *lending, size_t index)
{
    const struct batch *batch = lending->batch;
    size_t ahead = index - lending->turn;
    return index < batch->count && ahead < batch->slot_count &&
           (ahead <= BOARDS_AHEAD_FOR_A_RANK * lending->cluster->size ||
            ahead * batch->tasks[index].board->puzzle->cell_count < CELLS_AHEAD);
}

/* Starts the board. False if it is best left for its turn, when a fault in it can be heard too. */
static bool choose_labour(const struct lending *lending, size_t index, enum labour *labour)
{
    struct batch *batch = lending->batch;
    const struct slot *slot = batch_slot(batch, index);
    /* A puzzle's name does not say which blocks a box of colours has. */
    if (batch->tasks[index].board->puzzle->has_colours ||
        batch_start_board(batch, index) != FIFTEEN_OK || slot->is_settled ||
        slot->job.approach == APPROACH_CONSTRUCT)
        return false;
    *labour = job_can_be_shared(&slot->job, &batch->solver) ? LABOUR_TRY : LABOUR_SOLVE;
    return *labour == LABOUR_SOLVE || (!slot->is_resumed && batch->count > 1);
}

static bool can_be_tried_now(const struct lending *lending, size_t index)
{
    const struct batch *batch = lending->batch;
    const struct slot *slot = batch_slot(batch, index);
    return slot_can_be_tried(slot, &batch->solver) &&
           optimal_allowance(&slot->job.optimal, batch->count - index, &batch->solver.budget) > 0;
}

/* Passes on to the next board to lend, and begins an empty parcel for the like of it. */
static bool begin_parcel(struct lending *lending, struct parcel *parcel)
{
    for (; !lending->is_held_up && is_in_reach(lending, lending->next); lending->next++) {
        if (!choose_labour(lending, lending->next, &parcel->labour))
            continue;
        parcel->count = 0;
        parcel->gear = (struct gear){.name = "none"};
        if (parcel->labour == LABOUR_SOLVE)
            return true;
        parcel->gear = gear_of(&batch_slot(lending->batch, lending->next)->job);
        lending->is_held_up = !can_be_tried_now(lending, lending->next);
        return !lending->is_held_up;
    }
    return false;
}

static bool suits(const struct lending *lending, const struct parcel *parcel, size_t index)
{
    enum labour labour;
    if (!is_in_reach(lending, index) || !choose_labour(lending, index, &labour) ||
        labour != LABOUR_TRY)
        return false;
    const struct slot *slot = batch_slot(lending->batch, index);
    struct gear gear = gear_of(&slot->job);
    return slot_can_be_tried(slot, &lending->batch->solver) && gear_equal(&gear, &parcel->gear);
}

/* Parcels shrink towards the end of the batch, so that the ranks finish together. */
static void fill_parcel(struct lending *lending, struct parcel *parcel, unsigned threads)
{
    size_t left = lending->batch->count - lending->next;
    size_t each = left / ((size_t)MOST_BOARDS_FOR_A_THREAD * lending->cluster->threads) + 1;
    size_t most = threads * (each < MOST_BOARDS_FOR_A_THREAD ? each : MOST_BOARDS_FOR_A_THREAD);
    do
        parcel->indices[parcel->count++] = lending->next++;
    while (parcel->labour == LABOUR_TRY && parcel->count < most &&
           parcel->count < MOST_BOARDS_IN_A_PARCEL && suits(lending, parcel, lending->next));
}

/* A second parcel of tries waits behind the first, so that the rank need not. */
static bool can_take(struct cluster *cluster, struct peer *peer, const struct parcel *parcel)
{
    return (peer->parcels == 0 || parcel->labour == LABOUR_TRY) &&
           cluster_may_equip(cluster, peer, &parcel->gear);
}

void lending_deal(struct lending *lending)
{
    struct cluster *cluster = lending->cluster;
    struct parcel parcel;
    bool is_begun = false;
    for (struct peer *peer = cluster->peers + 1; peer < cluster->peers + cluster->size; peer++) {
        if (peer->parcels > 1 || peer->is_invited)
            continue;
        if (!is_begun && !begin_parcel(lending, &parcel))
            return;
        is_begun = !can_take(cluster, peer, &parcel);
        if (is_begun)
            continue;
        fill_parcel(lending, &parcel, peer->threads);
        for (size_t i = 0; i < parcel.count; i++)
            *lent_flag(lending, parcel.indices[i]) = true;
        struct text body = {.context = lending->batch->solver.context};
        varint_write(&body, parcel.labour);
        order_write(&body, lending->batch, parcel.labour == LABOUR_TRY ? parcel.gear.name : NULL,
                    parcel.indices, parcel.count);
        post_send(peer->rank, SUBJECT_PARCEL, &body);
        peer->parcels++;
        peer->search = 0;
    }
}

static void solve_ahead(struct batch *batch, size_t index)
{
    struct slot *slot = batch_slot(batch, index);
    slot->status = batch_finish_board(batch, index);
    slot->is_settled = true;
    if (!slot->job.solution)
        slot_free(slot);
}

bool lending_work(struct lending *lending)
{
    struct parcel parcel;
    bool has_turn = lending_has_turn(lending);
    if (!begin_parcel(lending, &parcel)) {
        lending->next += lending->next == lending->turn;
        return lending_has_turn(lending) != has_turn;
    }
    if (lending_has_turn(lending))
        return true;
    fill_parcel(lending, &parcel, lending->cluster->peers->threads);
    lending_deal(lending);
    if (parcel.labour == LABOUR_TRY)
        try_boards(lending->batch, parcel.indices, parcel.count);
    else if (*parcel.indices != lending->turn)
        solve_ahead(lending->batch, *parcel.indices);
    return true;
}

void lending_give_up(struct lending *lending)
{
    memset(lending->is_lent, 0, lending->batch->slot_count * sizeof *lending->is_lent);
    lending->next = lending->batch->count;
}

struct result {
    size_t index;
    fifteen_status status;
    struct span standing;
};

static struct result read_result(struct lending *lending, struct varint_reader *unpacker)
{
    struct result result = {.index = (size_t)varint_read(unpacker, lending->batch->count - 1)};
    result.status = (fifteen_status)varint_read(unpacker, FIFTEEN_IO_ERROR);
    result.standing = varint_read_string(unpacker, SIZE_MAX);
    if (result.standing.length > 0 && *lent_flag(lending, result.index))
        checkpoint_keep(&lending->batch->checkpoint, result.index, result.standing);
    return result;
}

void lending_hear_standing(struct lending *lending, const struct message *message)
{
    struct varint_reader unpacker = varint_reader_of(message->body);
    read_result(lending, &unpacker);
    post_check(&unpacker);
}

/* Makes it as if one of rank 0's threads had done the try, whose time and nodes count as theirs do.
 */
static void adopt_try(struct slot *slot)
{
    struct search *search = &slot->job.optimal.search;
    search->finished = slot->is_settled;
    search->all_nodes = slot->job.solution->nodes;
    slot->job.solution->seconds = slot->earlier_seconds;
    slot->earlier_seconds = 0;
    slot->is_settled = slot->is_resumed = false;
}

/* If this fails, the board is done again in its turn. */
static void adopt(struct batch *batch, enum labour labour, struct result result)
{
    struct slot *slot = batch_slot(batch, result.index);
    fifteen_status status = FIFTEEN_OK;
    if (slot->is_resumed) {
        slot_free(slot);
        status = job_start(&slot->job, &batch->solver, batch->tasks[result.index]);
    }
    if (status != FIFTEEN_OK || slot_resume(slot, result.standing) != FIFTEEN_OK) {
        slot_free(slot);
    } else if (labour == LABOUR_TRY) {
        adopt_try(slot);
    } else {
        slot->is_settled = true;
        slot->status = result.status;
    }
}

void lending_hear_results(struct lending *lending, struct peer *peer, const struct message *message)
{
    struct varint_reader unpacker = varint_reader_of(message->body);
    enum labour labour = (enum labour)varint_read(&unpacker, LABOUR_SOLVE);
    while (unpacker.left > 0 && !unpacker.failed) {
        struct result result = read_result(lending, &unpacker);
        if (result.standing.length > 0 && *lent_flag(lending, result.index))
            adopt(lending->batch, labour, result);
        *lent_flag(lending, result.index) = false;
    }
    post_check(&unpacker);
    peer->parcels--;
}
