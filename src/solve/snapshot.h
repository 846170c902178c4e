/* A job's state as bytes: its lower bound, its best moves, and its search if that is under way. A
 * checkpoint holds snapshots, and the ranks of a cluster send them to each other. */
#ifndef FIFTEEN_SOLVE_SNAPSHOT_H
#define FIFTEEN_SOLVE_SNAPSHOT_H

#include "base/varint.h"
#include "solve/job.h"

/* `seconds` counts this run only. The search may be running, if the budget's hook is the caller. */
void snapshot_write(struct text *out, const struct job *job, double seconds, bool is_complete);

/* Takes up a snapshot, which may be any bytes at all, in a job that has just been started. Gives
 * FIFTEEN_BAD_INPUT if they are malformed, or hold moves that do not solve the job's board. After a
 * failure the job must be freed, and the error says nothing of use. */
fifteen_status snapshot_read(struct span bytes, struct job *job);

/* One solution of the job's board, as a snapshot holds it. Reading replays it, and fails as
 * snapshot_read() does. The caller clears the moves even then. */
void snapshot_write_solution(struct text *out, const struct job *job, const fifteen_moves *moves);
fifteen_status snapshot_read_solution(struct varint_reader *reader, const struct job *job,
                                      fifteen_moves *moves);

#endif
