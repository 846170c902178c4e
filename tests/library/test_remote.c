/* A cluster whose ranks are threads of this process gives the answers that one rank does. */
#include "support/families.h"
#include "support/solving.h"

#include "platform/machine.h"
#include "solve/remote/protocol.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

enum { RANKS = 3, MOST_BOARDS = 2200 };

struct letter {
    struct message message;
    struct letter *next;
};

struct network;

struct endpoint {
    struct transport transport;
    struct network *network;
    int rank;
    struct letter *first; /* Waiting to be received. */
    struct letter *received;
};

struct network {
    struct lock lock;
    struct endpoint endpoints[RANKS];
    size_t sent[TAG_INTERRUPT + 1]; /* By tag. */
    atomic_bool is_interrupted;

    /* What rank 0 is to solve, and how it went. */
    const fifteen_task *tasks;
    size_t count;
    fifteen_solve_options options;
    bool interrupts; /* As soon as every worker has been lent a board. */
    fifteen_status status;
    size_t heard;
    fifteen_status statuses[MOST_BOARDS];
    uint64_t lengths[MOST_BOARDS];
    size_t solutions[MOST_BOARDS];
};

/* Ways in which a rank's message may be wrong. */
enum fault {
    NO_FAULT,
    UNIT_PAST_THE_END,
    UNIT_OF_ANOTHER_RANK,
    REPORT_TWICE,
    SOLUTION_THAT_SOLVES_NOTHING,
    ILLEGAL_PATH,
    UNKNOWN_TAG,
    /* The rest need a batch. */
    BOARD_NOT_LENT,
    BOARDS_LEFT_OUT,
    RESULTS_TWICE,
    FAULTS,
};

enum { EXIT_REFUSED = 42 };

/* Is set only in a child process, since a refusal ends the process. */
static enum fault fault;

static void post(struct transport *transport, struct message message)
{
    struct endpoint *from = (struct endpoint *)transport;
    struct letter *letter = malloc(sizeof *letter + message.length);
    *letter = (struct letter){{from->rank, message.tag, letter + 1, message.length}, NULL};
    if (message.length > 0)
        memcpy(letter + 1, message.bytes, message.length);
    lock_acquire(&from->network->lock);
    struct letter **end = &from->network->endpoints[message.rank].first;
    while (*end)
        end = &(*end)->next;
    *end = letter;
    from->network->sent[message.tag]++;
    if (from->network->interrupts && from->network->sent[TAG_BOARDS] == RANKS - 1)
        from->network->is_interrupted = true;
    lock_release(&from->network->lock);
}

/* Each number is under 128, and so is one byte, but for a unit's. */
static void post_result_of_unit(struct transport *transport, uint8_t epoch, size_t unit)
{
    uint8_t bytes[16] = {epoch, 0, ITEM_RESULT};
    size_t length = 3;
    for (; unit > 127; unit >>= 7)
        bytes[length++] = (uint8_t)(unit | 128);
    bytes[length++] = (uint8_t)unit;
    bytes[length] = UNIT_DONE;
    post(transport, (struct message){0, TAG_REPORT, bytes, length + 3});
}

/* Answers or alters the units that are sent to rank 1. */
static void spoil_assignments(struct network *network, struct message message)
{
    struct transport *first = &network->endpoints[1].transport;
    struct varint_reader reader = protocol_reader(&message);
    uint8_t epoch = (uint8_t)varint_read(&reader, 127);
    struct assignment assignment = assignment_read(&reader);
    if (fault == UNIT_PAST_THE_END)
        post_result_of_unit(first, epoch, 1 << 30);
    if (fault == UNIT_OF_ANOTHER_RANK)
        post_result_of_unit(&network->endpoints[2].transport, epoch, assignment.index);
    if (fault == SOLUTION_THAT_SOLVES_NOTHING)
        post(first, (struct message){0, TAG_REPORT, (uint8_t[]){epoch, 0, ITEM_SOLUTION, 0, 0}, 5});
    if (fault == ILLEGAL_PATH && assignment.length > 0)
        *(uint8_t *)(reader.bytes - 1) = 200;
}

static void send_letter(struct transport *transport, struct message message)
{
    if (fault != NO_FAULT && message.tag == TAG_ASSIGNMENTS && message.rank == 1)
        spoil_assignments(((struct endpoint *)transport)->network, message);
    if ((fault == REPORT_TWICE && message.tag == TAG_REPORT) ||
        (fault == RESULTS_TWICE && message.tag == TAG_RESULTS))
        post(transport, message);
    if (fault == UNKNOWN_TAG && message.tag == TAG_JOINED)
        message.tag = TAG_START;
    static const uint8_t first_board[] = {0, FIFTEEN_OK, 0};
    if (fault == BOARD_NOT_LENT && message.tag == TAG_RESULTS)
        message = (struct message){0, TAG_RESULTS, first_board, sizeof first_board};
    if (fault == BOARDS_LEFT_OUT && message.tag == TAG_RESULTS)
        message.length = 0;
    post(transport, message);
}

static bool receive_letter(struct transport *transport, struct message *message)
{
    struct endpoint *endpoint = (struct endpoint *)transport;
    free(endpoint->received);
    lock_acquire(&endpoint->network->lock);
    struct letter *letter = endpoint->received = endpoint->first;
    if (letter) {
        endpoint->first = letter->next;
        *message = letter->message;
    }
    lock_release(&endpoint->network->lock);
    return letter != NULL;
}

static void abort_test(struct transport *transport, const char *why)
{
    (void)transport;
    if (fault != NO_FAULT && strstr(why, "makes no sense"))
        _exit(EXIT_REFUSED);
    print_error("%s\n", why);
    abort();
}

static bool is_interrupted(struct transport *transport)
{
    struct endpoint *endpoint = (struct endpoint *)transport;
    return endpoint->rank == 0 && endpoint->network->is_interrupted;
}

static void interrupt(struct transport *transport)
{
    ((struct endpoint *)transport)->network->is_interrupted = true;
}

static fifteen_context *create_context(struct transport *transport, unsigned threads)
{
    (void)transport;
    fifteen_context *context;
    fifteen_context_options options = {.struct_size = sizeof options, .threads = threads};
    if (fifteen_context_create(&options, &context) != FIFTEEN_OK)
        abort();
    return context;
}

static bool should_stop(void *user)
{
    return ((struct network *)user)->is_interrupted;
}

static bool hear(void *user, size_t index, fifteen_status status, const fifteen_solution *solution)
{
    struct network *network = user;
    assert_int_equal(index, network->heard++);
    network->statuses[index] = status;
    network->lengths[index] = solution ? solution_length(solution) : 0;
    network->solutions[index] = solution ? solution->count : 0;
    return true;
}

/* The calling thread is rank 0, so that it alone makes assertions. */
static void run_rank(void *shared, unsigned rank)
{
    struct network *network = shared;
    struct transport *transport = &network->endpoints[rank].transport;
    if (rank > 0) {
        cluster_serve(transport);
        return;
    }
    struct rank ranks[RANKS] = {{.host = 0}, {.host = 1, .threads = 2}, {.host = 1, .threads = 1}};
    struct cluster cluster = {.transport = transport, .ranks = ranks, .size = RANKS};
    fifteen_limits limits = {
        .struct_size = sizeof limits, .should_stop = should_stop, .user = network};
    network->status = cluster_solve_batch(&cluster, network->tasks, network->count,
                                          &network->options, &limits, hear, network);
    cluster_close(&cluster);
}

/* For free(). */
static struct network *solved_by_cluster(const fifteen_task *tasks, size_t count,
                                         fifteen_solve_options options, bool interrupts)
{
    struct network *network = calloc(1, sizeof *network);
    assert_non_null(network);
    network->lock = (struct lock)LOCK_INITIALIZER;
    network->tasks = tasks;
    network->count = count;
    network->options = options;
    network->options.struct_size = sizeof options;
    network->interrupts = interrupts;
    for (int rank = 0; rank < RANKS; rank++)
        network->endpoints[rank] = (struct endpoint){
            {send_letter, receive_letter, abort_test, is_interrupted, interrupt, create_context},
            network,
            rank,
            NULL,
            NULL};
    threads_run(RANKS, run_rank, network);
    for (int rank = 0; rank < RANKS; rank++) {
        assert_null(network->endpoints[rank].first);
        free(network->endpoints[rank].received);
    }
    return network;
}

/* Frees the tasks, and returns how many messages had the tag. */
static size_t assert_as_alone(fifteen_task *tasks, size_t count, fifteen_solve_options options,
                              enum message_tag tag)
{
    struct network *network = solved_by_cluster(tasks, count, options, false);
    assert_ok(network->status);
    assert_int_equal(network->heard, count);
    for (size_t i = 0; i < count; i++) {
        fifteen_solution *alone;
        assert_int_equal(
            fifteen_solve(tasks[i].board, tasks[i].goal, &network->options, NULL, &alone),
            network->statuses[i]);
        assert_int_equal(alone ? solution_length(alone) : 0, network->lengths[i]);
        assert_int_equal(alone ? alone->count : 0, network->solutions[i]);
        fifteen_solution_free(alone);
        fifteen_board_free((fifteen_board *)tasks[i].board);
        fifteen_board_free((fifteen_board *)tasks[i].goal);
    }
    size_t sent = network->sent[tag];
    free(network);
    return sent;
}

static fifteen_task walked(fifteen_context *context, const char *puzzle, uint32_t blanks,
                           uint32_t identical, unsigned moves, struct random *random)
{
    struct pair pair = pair_walked(context, puzzle, blanks, identical, moves, random);
    return (fifteen_task){pair.board, pair.goal};
}

/* An easy search is over before another rank can help, so the walk grows until one does. */
static void ranks_share_the_search_of_any_puzzle(void **state)
{
    static const struct {
        const char *puzzle;
        uint32_t blanks;
        uint32_t identical;
    } cases[] = {{"coiled", 1, 1}, {"4x4", 2, 1}, {"2x2x4", 1, 1}, {"4x4", 1, 2}};
    for (size_t i = 0; i < (is_sanitized() ? 2 : COUNT(cases)); i++) {
        size_t reports = 0;
        for (unsigned moves = 20; reports == 0; moves += 4) {
            assert_true(moves < 1000);
            struct random random = {1};
            fifteen_task task = walked(*state, cases[i].puzzle, cases[i].blanks, cases[i].identical,
                                       moves, &random);
            /* Moves of two blanks commute, which makes for too many solutions to list. */
            fifteen_solve_options options = {
                .optimal = true, .all = cases[i].blanks == 1, .tables = "none"};
            reports = assert_as_alone(&task, 1, options, TAG_REPORT);
        }
    }
}

static void ranks_take_the_boards_of_a_mixed_batch(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 2);
    static const char *const puzzles[] = {"3x3", "3x3", "3x3", "petersen", "2x2x2", "2x4", "3x3"};
    static fifteen_task tasks[MOST_BOARDS];
    size_t count = is_sanitized() ? 200 : MOST_BOARDS;
    struct random random = {2};
    for (size_t i = 0; i < count; i++) {
        size_t kind = i / 20 % COUNT(puzzles);
        tasks[i] =
            walked(context, puzzles[kind], kind == 6 ? 2 : 1, kind == 2 ? 2 : 1, 40, &random);
        if (kind == 1) {
            fifteen_board_free((fifteen_board *)tasks[i].board);
            tasks[i].board = shuffled_board(context, (struct grid){3, 3}, &random);
        }
    }
    assert_true(assert_as_alone(tasks, count, (fifteen_solve_options){0}, TAG_RESULTS) > 0);
    fifteen_context_free(context);
}

static void an_effort_gives_the_same_on_any_rank(void **state)
{
    fifteen_task tasks[4];
    struct random random = {3};
    for (size_t i = 0; i < COUNT(tasks); i++)
        tasks[i] = walked(*state, i % 2 ? "3x3x3" : "5x5", 1, 1, 60, &random);
    fifteen_solve_options options = {.effort = 1};
    assert_true(assert_as_alone(tasks, COUNT(tasks), options, TAG_RESULTS) > 0);
}

static void an_interrupted_batch_ends_on_every_rank(void **state)
{
    fifteen_task tasks[40];
    struct random random = {4};
    for (size_t i = 0; i < COUNT(tasks); i++)
        tasks[i] = walked(*state, "6x6", 1, 1, 2000, &random);
    struct network *network =
        solved_by_cluster(tasks, COUNT(tasks), (fifteen_solve_options){.effort = 100000}, true);
    assert_int_equal(network->status, FIFTEEN_CANCELLED);
    assert_int_equal(network->heard, 1);
    assert_int_equal(network->statuses[0], FIFTEEN_CANCELLED);
    assert_in_range(network->lengths[0], 1, 2000);
    free(network);
    for (size_t i = 0; i < COUNT(tasks); i++) {
        fifteen_board_free((fifteen_board *)tasks[i].board);
        fifteen_board_free((fifteen_board *)tasks[i].goal);
    }
}

#ifdef _WIN32
static void a_message_that_makes_no_sense_ends_the_job(void **state)
{
    (void)state;
    skip(); /* It needs fork(). */
}
#else
/* The search is one that would not end before the alarm. */
static void solve_with_a_fault(fifteen_context *context)
{
    alarm(120);
    struct random random = {5};
    fifteen_task tasks[8];
    bool is_batch = fault >= BOARD_NOT_LENT;
    for (size_t i = 0; i < COUNT(tasks); i++)
        tasks[i] = walked(context, "5x5", 1, 1, 5000, &random);
    fifteen_solve_options proof = {.optimal = true, .tables = "none"};
    fifteen_solve_options brief = {.effort = 1};
    free(solved_by_cluster(tasks, is_batch ? COUNT(tasks) : 1, is_batch ? brief : proof, false));
}

static void a_message_that_makes_no_sense_ends_the_job(void **state)
{
    for (enum fault each = NO_FAULT + 1; each < FAULTS; each++) {
        pid_t child = fork();
        if (child == 0) {
            fault = each;
            solve_with_a_fault(*state);
            _exit(0);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        if (!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_REFUSED)
            fail_msg("fault %d gave the status %#x", (int)each, (unsigned)status);
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_that_makes_no_sense_ends_the_job),
        cmocka_unit_test(ranks_share_the_search_of_any_puzzle),
        cmocka_unit_test(ranks_take_the_boards_of_a_mixed_batch),
        cmocka_unit_test(an_effort_gives_the_same_on_any_rank),
        cmocka_unit_test(an_interrupted_batch_ends_on_every_rank),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
