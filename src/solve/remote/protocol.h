/* The messages between the coordinator and the workers. Their bodies are varints. */
#ifndef FIFTEEN_SOLVE_REMOTE_PROTOCOL_H
#define FIFTEEN_SOLVE_REMOTE_PROTOCOL_H

#include "solve/remote/remote.h"
#include "solve/scheduler.h"

enum message_tag {
    /* From the coordinator. */
    TAG_START,       /* How many threads to use. */
    TAG_BOARDS,      /* A request: boards to try, or one to solve. */
    TAG_INVITE,      /* A request: one board, whose search to join. */
    TAG_ASSIGNMENTS, /* An epoch, then units of that search. A new epoch voids all earlier units. */
    TAG_RECALL,      /* Stop, and send back what there is. */
    TAG_QUIT,        /* Answered in kind, as the last message each way. */
    /* From a worker. */
    TAG_SNAPSHOT, /* A board result for the one board that it is solving, as that stands so far. */
    TAG_RESULTS,  /* A board result for each board of a request. */
    TAG_JOINED,
    TAG_REPORT,    /* An epoch, the nodes since the last report, then items. */
    TAG_FAILURE,   /* Why it cannot do as it was last asked. */
    TAG_INTERRUPT, /* It has been asked to stop. */
};

/* A solution is written as in a snapshot. */
enum report_item { ITEM_SOLUTION, ITEM_RESULT };

/* Sends the body, which may be NULL, and leaves it empty. */
void protocol_send(struct transport *transport, int rank, enum message_tag tag, struct text *body);

static inline struct varint_reader protocol_reader(const struct message *message)
{
    return varint_reader_of((struct span){message->bytes, message->length});
}

/* Aborts unless what another rank sent is as it should be. */
void protocol_require(struct transport *transport, bool makes_sense);
/* Aborts unless all of a message was read, and without a fault. */
void protocol_check(struct transport *transport, const struct varint_reader *reader);

/* Returns the block, or aborts if it is NULL. */
void *protocol_allocated(struct transport *transport, void *block);

/* Boards, with the options and limits for them. It points into the message that it was read from,
 * and must stay where it is. */
struct request {
    enum work_ahead work;
    fifteen_solve_options options;
    fifteen_limits limits;
    char named_tables[TABLES_NAME_SIZE]; /* Those of the options. */
    char tables[TABLES_NAME_SIZE];       /* To search with, or "" for the worker's own choice. */
    size_t boards_to_come;
    size_t count;
    size_t *indices; /* In the coordinator's batch. */
    fifteen_task *tasks;
    struct span *snapshots;
};

/* A board that is to be solved goes with its snapshot, if the checkpoint has one. */
void request_write(struct text *body, const struct scheduler *scheduler, enum work_ahead work,
                   const char *tables, const size_t *indices, size_t count);
/* Aborts if it cannot. */
void request_read(struct request *request, struct transport *transport, fifteen_context *context,
                  const struct message *message);
void request_free(struct request *request, const fifteen_context *context);

/* How a board stands. The snapshot is empty if the board failed: the coordinator will then meet the
 * fault itself. */
struct board_result {
    size_t index;
    fifteen_status status;
    struct span snapshot;
};

void board_result_write(struct text *body, struct board_result result);
struct board_result board_result_read(struct varint_reader *reader, size_t boards);

void assignment_write(struct text *body, const struct assignment *assignment);
struct assignment assignment_read(struct varint_reader *reader);

void unit_result_write(struct text *body, struct unit_result result);
struct unit_result unit_result_read(struct varint_reader *reader);

#endif
