/* Rank 0 of a cluster. It searches like the others, and deals with them from the scheduler's hook:
 * it lends them boards ahead of their turn, and units of the search that is under way. */
#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"
#include "solve/remote/protocol.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BOARDS_FOR_A_THREAD = 8,
    MOST_BOARDS_AT_ONCE = 512,
    /* A remote thread is given this many nodes ahead, so that it never waits for a message; */
    NODES_AHEAD = 1 << 19,
    /* but no more than this part of its share of what is left, so that all end together. */
    PARTS_OF_A_SHARE = 4,
    /* After an assignment this long, a short wait is better than another that cannot be recalled.
     */
    LONG_ASSIGNMENT_NODES = 1 << 26,
    NODES_TO_START_A_UNIT = 1 << 10,
    LONGEST_FAILURE = 200, /* Bytes of a rank's reason that go into a note. */
};

/* mpirun kills the ranks a second after it has signalled them, and one may be dead already. */
static const double seconds_to_recall = 0.3;

struct coordinator {
    struct scheduler_hook hook;
    struct remote_workers workers;
    struct cluster *cluster;
    struct scheduler scheduler;
    bool has_recalled;
    size_t shared_board;         /* Whose search has called on the workers, or NO_JOB. */
    int shared_level;            /* The level of that search's tables, */
    uint64_t shared_tables;      /* and their tables_id(). */
    struct iteration *iteration; /* Valid while any rank has assignments. */
    uint64_t threshold;          /* That iteration's. */
};

/* A rank is believed only about work that it was sent, and only once. */
struct sent_work {
    size_t index; /* Of the board in the batch, or of the unit in the iteration. */
    uint64_t likely_nodes;
    bool may_split;
};

static void sent_add(const struct coordinator *coordinator, struct sent_list *list,
                     struct sent_work work)
{
    list->items =
        protocol_allocated(coordinator->cluster->transport,
                           memory_reserve(coordinator->scheduler.call.context, list->items,
                                          &list->capacity, list->count + 1, sizeof *list->items));
    list->items[list->count++] = work;
}

static struct sent_work *sent_find(const struct sent_list *list, size_t index)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].index == index)
            return &list->items[i];
    return NULL;
}

static void sent_remove(struct sent_list *list, struct sent_work *work)
{
    list->count--;
    memmove(work, work + 1, (size_t)(list->items + list->count - work) * sizeof *work);
}

static void sent_free(struct sent_list *list, const fifteen_context *context)
{
    memory_free(context, list->items);
    *list = (struct sent_list){0};
}

static struct coordinator *coordinator_of(struct remote_workers *workers)
{
    return (struct coordinator *)((char *)workers - offsetof(struct coordinator, workers));
}

static void send_to(const struct cluster *cluster, const struct rank *rank, enum message_tag tag,
                    struct text *body)
{
    protocol_send(cluster->transport, (int)(rank - cluster->ranks), tag, body);
}

/* A number that stands for the set of tables that a job would search with now; 0 for none. */
static uint64_t tables_id(const struct job *job)
{
    const struct pdb_set *set = optimal_tables(&job->optimal);
    uint64_t id = 0;
    for (unsigned i = 0; set && i < set->count; i++)
        for (const char *letter = set->tables[i].file; *letter; letter++)
            id = id * 31 + (uint8_t)*letter;
    return set ? random_mix(id) | 1 : 0;
}

/* Records that the rank is about to be sent work that needs these tables, or returns false if it
 * has to wait. On a host where no rank is known to have them, one goes first, so that the rest can
 * read what it stores. The coordinator loads any tables before it asks others to. */
static bool assign_tables(struct cluster *cluster, struct rank *rank, uint64_t tables)
{
    if (rank->tables == tables)
        return !rank->has_failed;
    if (rank->loans > 0 || rank->is_invited)
        return false;
    bool is_loading = false;
    bool is_loaded = rank->host == 0 || tables == 0;
    for (const struct rank *other = cluster->ranks; other < cluster->ranks + cluster->size;
         other++) {
        if (other->host == rank->host && other->tables == tables && !other->has_failed) {
            is_loaded |= other->has_tables;
            is_loading |= !other->has_tables;
        }
    }
    if (is_loading && !is_loaded)
        return false;
    rank->tables = tables;
    rank->has_tables = rank->has_failed = false;
    return true;
}

/* The terms on which boards are lent. Boards that go to a rank together have the same terms. */
struct loan {
    enum work_ahead work;
    uint64_t tables;
    const char *tables_name; /* NULL if the rank is to choose its own. */
};

/* Claims the next free board, and says on what terms it can be lent. Gives NO_JOB if there is none,
 * or if it needs tables that only its turn can bring in. Tables that serve one goal are left to
 * each rank, as the boards of a batch may all have different goals. */
static size_t claim_next(struct scheduler *scheduler, struct loan *loan)
{
    size_t index = scheduler_next_unclaimed(scheduler);
    if (index == NO_JOB || !scheduler_claim(scheduler, index, HELD_AWAY))
        return NO_JOB;
    struct scheduled_job *each = scheduler_at(scheduler, index);
    const struct optimal *optimal = &each->job.optimal;
    *loan = (struct loan){.work = each->ahead};
    if (each->ahead != AHEAD_TRY || !optimal->tables || optimal->tables->encoding->serves_one_goal)
        return index;
    loan->tables = tables_id(&each->job);
    loan->tables_name = optimal_tables_name(optimal);
    if (!job_needs_tables(&each->job, &scheduler->call, scheduler->count - index - 1))
        return index;
    each->holder = HELD_BY_NOBODY;
    return NO_JOB;
}

/* Claims boards for a rank, and returns how many. Loans shrink towards the end of the batch, so
 * that the ranks finish together. A second loan of tries may wait behind the first, so that the
 * rank need not wait for it. */
static size_t fill_loan(struct coordinator *coordinator, struct rank *rank, struct loan *loan,
                        size_t indices[MOST_BOARDS_AT_ONCE])
{
    struct scheduler *scheduler = &coordinator->scheduler;
    struct cluster *cluster = coordinator->cluster;
    size_t left = scheduler->count - scheduler->first_unclaimed;
    size_t each = left / ((size_t)MOST_BOARDS_FOR_A_THREAD * cluster->threads) + 1;
    size_t most =
        rank->threads * (each < MOST_BOARDS_FOR_A_THREAD ? each : MOST_BOARDS_FOR_A_THREAD);
    size_t count = 0;
    size_t index = claim_next(scheduler, loan);
    bool suits = index != NO_JOB && (rank->loans == 0 || loan->work == AHEAD_TRY) &&
                 assign_tables(cluster, rank, loan->tables);
    while (suits) {
        indices[count++] = index;
        if (loan->work != AHEAD_TRY || count == most || count == MOST_BOARDS_AT_ONCE)
            return count;
        struct loan next;
        index = claim_next(scheduler, &next);
        suits = index != NO_JOB && next.work == loan->work && next.tables == loan->tables &&
                next.tables_name == loan->tables_name;
    }
    if (index != NO_JOB)
        scheduler_at(scheduler, index)->holder = HELD_BY_NOBODY;
    return count;
}

static void lend_boards(struct coordinator *coordinator)
{
    struct cluster *cluster = coordinator->cluster;
    for (struct rank *rank = cluster->ranks + 1; rank < cluster->ranks + cluster->size; rank++) {
        if (rank->loans > 1 || rank->is_invited)
            continue;
        if (scheduler_next_unclaimed(&coordinator->scheduler) == NO_JOB)
            return;
        size_t indices[MOST_BOARDS_AT_ONCE];
        struct loan loan;
        size_t count = fill_loan(coordinator, rank, &loan, indices);
        if (count == 0)
            continue;
        struct text body = {.context = coordinator->scheduler.call.context};
        request_write(&body, &coordinator->scheduler, loan.work, loan.tables_name, indices, count);
        send_to(cluster, rank, TAG_BOARDS, &body);
        for (size_t i = 0; i < count; i++)
            sent_add(coordinator, &rank->boards, (struct sent_work){.index = indices[i]});
        rank->loans++;
        rank->search = 0;
    }
}

/* A try counts as if one of this process's threads had made it, in time and in nodes. If a result
 * cannot be taken up, the board is done again in its turn. */
static void take_result(struct scheduler *scheduler, struct board_result result)
{
    struct scheduled_job *each = scheduler_at(scheduler, result.index);
    struct job *job = &each->job;
    bool was_try = each->ahead == AHEAD_TRY;
    /* A job that is new can take the snapshot as it is. */
    bool is_taken =
        was_try ? snapshot_read(result.snapshot, job) == FIFTEEN_OK
                : scheduler_start_job(scheduler, result.index, result.snapshot) == FIFTEEN_OK;
    if (!is_taken) {
        job_free(job);
        return;
    }
    checkpoint_keep(&scheduler->checkpoint, result.index, result.snapshot);
    if (!was_try) {
        job->is_done = true;
        job->status = result.status;
        return;
    }
    job->solution->seconds = job->earlier_seconds;
    job->earlier_seconds = 0;
    job->optimal.resumed_level = NO_LEVEL;
    if (job->optimal.tables)
        pdb_count_nodes(job->optimal.tables, job->solution->nodes, true);
}

/* After a recall, a board may come back when it has already been given up. */
static void hear_of_boards(struct coordinator *coordinator, struct rank *rank,
                           const struct message *message)
{
    struct transport *transport = coordinator->cluster->transport;
    struct scheduler *scheduler = &coordinator->scheduler;
    struct varint_reader reader = protocol_reader(message);
    while (reader.left > 0) {
        struct board_result result = board_result_read(&reader, scheduler->count);
        struct sent_work *sent = sent_find(&rank->boards, result.index);
        protocol_require(transport, sent && !reader.failed);
        if (sent && message->tag == TAG_RESULTS)
            sent_remove(&rank->boards, sent);
        struct scheduled_job *each = scheduler_at(scheduler, result.index);
        if (result.index < scheduler->turn || each->holder != HELD_AWAY)
            continue;
        if (result.snapshot.length > 0 && message->tag == TAG_SNAPSHOT)
            checkpoint_keep(&scheduler->checkpoint, result.index, result.snapshot);
        else if (result.snapshot.length > 0)
            take_result(scheduler, result);
        if (message->tag == TAG_RESULTS)
            each->holder = HELD_HERE;
    }
}

static bool wants_more(const struct rank *rank, double nodes_ahead)
{
    size_t count = rank->assignments.count;
    double load = (double)(rank->load + count * NODES_TO_START_A_UNIT) / rank->threads;
    return count < rank->threads || load < nodes_ahead ||
           (count < 2 * (size_t)rank->threads && load < LONG_ASSIGNMENT_NODES);
}

static void assign_units(struct coordinator *coordinator, struct rank *rank, double nodes_ahead)
{
    struct text body = {.context = coordinator->scheduler.call.context};
    struct assignment assignment;
    while (wants_more(rank, nodes_ahead) && iteration_take(coordinator->iteration, &assignment)) {
        if (body.length == 0)
            varint_write(&body, rank->epoch);
        assignment_write(&body, &assignment);
        sent_add(coordinator, &rank->assignments,
                 (struct sent_work){assignment.index, assignment.likely_nodes,
                                    assignment.node_limit != UINT64_MAX});
        coordinator->threshold = assignment.threshold;
        rank->load += assignment.likely_nodes;
    }
    if (body.length > 0 || body.failed)
        send_to(coordinator->cluster, rank, TAG_ASSIGNMENTS, &body);
}

static void invite(struct coordinator *coordinator, struct rank *rank, const struct job *job)
{
    struct cluster *cluster = coordinator->cluster;
    if (rank->loans > 0 || !assign_tables(cluster, rank, coordinator->shared_tables))
        return;
    struct text body = {.context = coordinator->scheduler.call.context};
    request_write(&body, &coordinator->scheduler, AHEAD_NONE, optimal_tables_name(&job->optimal),
                  &coordinator->shared_board, 1);
    send_to(cluster, rank, TAG_INVITE, &body);
    rank->search = cluster->searches;
    rank->is_invited = true;
}

static void share_iteration(struct remote_workers *workers, struct iteration *iteration)
{
    struct coordinator *coordinator = coordinator_of(workers);
    struct cluster *cluster = coordinator->cluster;
    size_t board = coordinator->scheduler.current;
    const struct job *job = &scheduler_at(&coordinator->scheduler, board)->job;
    if (coordinator->shared_board != board ||
        coordinator->shared_level != job->optimal.searched_level) {
        coordinator->shared_board = board;
        coordinator->shared_level = job->optimal.searched_level;
        coordinator->shared_tables = tables_id(job);
        cluster->searches++;
    }
    coordinator->iteration = iteration;
    double share = iteration_nodes_left(iteration) / cluster->threads;
    for (struct rank *rank = cluster->ranks + 1; rank < cluster->ranks + cluster->size; rank++) {
        if (rank->is_invited)
            continue;
        if (rank->search != cluster->searches)
            invite(coordinator, rank, job);
        else if (!rank->has_failed)
            assign_units(coordinator, rank, fmin(NODES_AHEAD, share / PARTS_OF_A_SHARE));
    }
}

static void void_assignments(struct remote_workers *workers)
{
    struct coordinator *coordinator = coordinator_of(workers);
    struct cluster *cluster = coordinator->cluster;
    for (struct rank *rank = cluster->ranks + 1; rank < cluster->ranks + cluster->size; rank++) {
        if (rank->assignments.count == 0)
            continue;
        struct text body = {.context = coordinator->scheduler.call.context};
        varint_write(&body, ++rank->epoch);
        send_to(cluster, rank, TAG_ASSIGNMENTS, &body);
        rank->assignments.count = 0;
        rank->load = 0;
    }
}

static void hear_solution(struct coordinator *coordinator, struct varint_reader *reader)
{
    struct transport *transport = coordinator->cluster->transport;
    const struct job *job = &scheduler_at(&coordinator->scheduler, coordinator->shared_board)->job;
    fifteen_moves moves;
    fifteen_status status = snapshot_read_solution(reader, job, &moves);
    if (status == FIFTEEN_NO_MEMORY)
        moves.failed = true;
    else
        protocol_require(transport, status == FIFTEEN_OK &&
                                        fifteen_moves_length(&moves, job->problem.metric) <=
                                            coordinator->threshold);
    iteration_add_solution(coordinator->iteration, &moves);
}

static void hear_unit_result(struct coordinator *coordinator, struct rank *rank,
                             struct varint_reader *reader)
{
    struct unit_result result = unit_result_read(reader);
    struct sent_work *sent = sent_find(&rank->assignments, result.index);
    bool is_expected =
        !reader->failed && sent && (sent->may_split || result.state != UNIT_TOO_LARGE);
    reader->failed = !is_expected || !iteration_settle(coordinator->iteration, result);
    if (reader->failed)
        return;
    rank->load -= sent->likely_nodes;
    sent_remove(&rank->assignments, sent);
}

static void hear_report(struct coordinator *coordinator, struct rank *rank,
                        const struct message *message)
{
    struct transport *transport = coordinator->cluster->transport;
    struct varint_reader reader = protocol_reader(message);
    uint64_t epoch = varint_read(&reader, rank->epoch);
    uint64_t nodes = varint_read(&reader, INT64_MAX);
    protocol_require(transport, !reader.failed);
    if (epoch != rank->epoch)
        return;
    if (rank->assignments.count > 0)
        iteration_add_nodes(coordinator->iteration, nodes);
    while (reader.left > 0 && !reader.failed && rank->assignments.count > 0) {
        if (varint_read(&reader, ITEM_RESULT) == ITEM_SOLUTION)
            hear_solution(coordinator, &reader);
        else
            hear_unit_result(coordinator, rank, &reader);
    }
    protocol_check(transport, &reader);
}

static void hear(struct coordinator *coordinator, const struct message *message)
{
    struct transport *transport = coordinator->cluster->transport;
    protocol_require(transport,
                     message->rank > 0 && (size_t)message->rank < coordinator->cluster->size);
    struct rank *rank = &coordinator->cluster->ranks[message->rank];
    switch (message->tag) {
    case TAG_REPORT:
        hear_report(coordinator, rank, message);
        break;
    case TAG_SNAPSHOT:
        hear_of_boards(coordinator, rank, message);
        break;
    case TAG_RESULTS:
        protocol_require(transport, rank->loans > 0);
        hear_of_boards(coordinator, rank, message);
        rank->loans--;
        protocol_require(transport, (rank->loans > 0) == (rank->boards.count > 0));
        rank->has_tables = true;
        break;
    case TAG_JOINED:
        protocol_require(transport, rank->is_invited);
        rank->is_invited = false;
        rank->has_tables = true;
        break;
    case TAG_FAILURE:
        if (!rank->has_failed && !transport->is_interrupted(transport))
            context_note(coordinator->scheduler.call.context, "going on without rank %d: %.*s",
                         message->rank, (int)fmin((double)message->length, LONGEST_FAILURE),
                         (const char *)message->bytes);
        rank->is_invited = false;
        rank->has_failed = true;
        break;
    default:
        protocol_require(transport, message->tag == TAG_INTERRUPT);
        transport->interrupt(transport);
    }
}

static void hear_all(struct coordinator *coordinator)
{
    struct transport *transport = coordinator->cluster->transport;
    for (struct message message; transport->receive(transport, &message);)
        hear(coordinator, &message);
}

static void send_recall(struct coordinator *coordinator)
{
    const struct cluster *cluster = coordinator->cluster;
    for (size_t rank = 1; rank < cluster->size && !coordinator->has_recalled; rank++)
        send_to(cluster, &cluster->ranks[rank], TAG_RECALL, NULL);
    coordinator->has_recalled = true;
}

static void attend(struct scheduler_hook *hook)
{
    struct coordinator *coordinator = (struct coordinator *)hook;
    struct transport *transport = coordinator->cluster->transport;
    size_t current = coordinator->scheduler.current;
    hear_all(coordinator);
    if (transport->is_interrupted(transport))
        send_recall(coordinator);
    else if (!coordinator->has_recalled &&
             (current == NO_JOB || current != coordinator->shared_board))
        lend_boards(coordinator);
}

static bool has_boards_out(const struct cluster *cluster)
{
    for (size_t rank = 1; rank < cluster->size; rank++)
        if (cluster->ranks[rank].loans > 0)
            return true;
    return false;
}

/* What does not come back soon is given up. */
static void recall(struct scheduler_hook *hook)
{
    struct coordinator *coordinator = (struct coordinator *)hook;
    struct scheduler *scheduler = &coordinator->scheduler;
    send_recall(coordinator);
    double deadline = clock_seconds() + seconds_to_recall;
    for (double waited = 0; has_boards_out(coordinator->cluster) && clock_seconds() < deadline;) {
        waited = scheduler_nap(waited);
        hear_all(coordinator);
    }
    for (size_t index = scheduler->turn; index < scheduler->started; index++)
        scheduler_at(scheduler, index)->holder = HELD_HERE;
}

static void start_workers(struct cluster *cluster, fifteen_context *context)
{
    cluster->threads = cluster->ranks->threads = context->threads;
    for (struct rank *rank = cluster->ranks + 1; rank < cluster->ranks + cluster->size; rank++) {
        cluster->threads += rank->threads;
        struct text body = {.context = context};
        varint_write(&body, rank->threads);
        send_to(cluster, rank, TAG_START, &body);
    }
}

fifteen_status cluster_solve_batch(struct cluster *cluster, const fifteen_task *tasks, size_t count,
                                   const fifteen_solve_options *options,
                                   const fifteen_limits *limits, fifteen_result_function on_result,
                                   void *user)
{
    if (cluster->size == 1 || count == 0)
        return fifteen_solve_batch(tasks, count, options, limits, on_result, user);
    if (cluster->threads == 0)
        start_workers(cluster, board_context(tasks[0].board));
    struct coordinator coordinator = {
        .hook = {attend, recall, &coordinator.workers},
        .workers = {cluster->threads - cluster->ranks->threads, share_iteration, void_assignments},
        .cluster = cluster,
        .shared_board = NO_JOB,
    };
    fifteen_status status =
        scheduler_start(&coordinator.scheduler, tasks, count, options, limits, &coordinator.hook);
    if (status == FIFTEEN_OK)
        status = scheduler_run(&coordinator.scheduler, on_result, user);
    scheduler_free(&coordinator.scheduler);
    for (struct rank *rank = cluster->ranks + 1; rank < cluster->ranks + cluster->size; rank++) {
        sent_free(&rank->boards, board_context(tasks[0].board));
        sent_free(&rank->assignments, board_context(tasks[0].board));
    }
    return status;
}

void cluster_close(struct cluster *cluster)
{
    for (size_t rank = 1; rank < cluster->size; rank++)
        send_to(cluster, &cluster->ranks[rank], TAG_QUIT, NULL);
    double waited = 0;
    for (size_t left = cluster->size - 1; left > 0;) {
        struct message message;
        if (cluster->transport->receive(cluster->transport, &message))
            left -= message.tag == TAG_QUIT;
        else
            waited = scheduler_nap(waited);
    }
}
