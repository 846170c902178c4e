/* Analysis is a client of the solver's pipeline. A board is solved as any other; what is then asked
 * about the boards one move away goes through the same jobs and scheduler, as queries (job.h).
 *
 * The distances of neighbouring boards differ by at most 1, which is what makes those queries
 * cheap, and what spreads bounds along a player's moves. */
#ifndef FIFTEEN_ANALYSE_ANALYSIS_H
#define FIFTEEN_ANALYSE_ANALYSIS_H

#include "solve/job.h"
#include "textbook/estimator.h"

#include <fifteen/analysis.h>

/* A rated move, and what its pointers point to. */
struct rated_move {
    fifteen_rated_move rated;
    struct blank_move path;
    fifteen_moves move;   /* Its own if it is a first move; else a view of the player's moves. */
    fifteen_moves better; /* Its own. */
};

struct fifteen_analysis {
    fifteen_context *context;
    fifteen_metric metric;
    fifteen_estimates estimates;
    fifteen_bounds distance;
    double seconds;

    bool lists_first_moves;
    struct rated_move *first_moves;
    size_t first_move_count;

    bool has_moves;
    fifteen_moves moves;
    struct rated_move *played;
    size_t played_count;

    fifteen_misplaced_tile *misplaced;
    size_t misplaced_count;
    fifteen_conflict *conflicts;
    size_t conflict_count;
    uint32_t *conflict_tiles; /* The conflicts' two arrays lie in these. */
    bool *conflict_leavers;
};

static inline bool bounds_are_exact(fifteen_bounds bounds)
{
    return bounds.lower == bounds.upper;
}

/* Narrows bounds by others on the same distance. */
void bounds_narrow(fifteen_bounds *bounds, fifteen_bounds other);
/* The bounds that follow for a board one move away. */
fifteen_bounds bounds_of_neighbour(fifteen_bounds bounds);
fifteen_bounds bounds_of_solution(const fifteen_solution *solution);
fifteen_bounds bounds_of_estimator(const struct estimator *estimator);
fifteen_rating rating_between(fifteen_bounds before, fifteen_bounds after);

/* The move of the metric that begins at single-tile move `index`. The moves are encoded as the
 * board's are; if they are directions, the blank is then on the cell `blank`. */
struct blank_move move_at(const fifteen_board *board, const fifteen_moves *moves, size_t index,
                          uint32_t blank, fifteen_metric metric);
/* Encodes a move as the moves of the board's puzzle are. Check `failed`. */
fifteen_moves moves_of_move(const fifteen_board *board, struct blank_move move);
/* The move must be legal. */
void board_play_move(fifteen_board *board, struct blank_move move);

/* What the boards of one call share. */
struct analyser {
    fifteen_context *context;
    fifteen_analysis_options options;
    fifteen_solve_options solving;
    fifteen_limits limits;
    fifteen_board *goal; /* A copy of the estimator's goal, or NULL. */
    struct estimator estimator;
    bool lacks_tables; /* A set could not be loaded for an estimate, so no more are tried. */
};

/* Checks the options, and sets the error. Call analyser_free() even after a failure. */
fifteen_status analyser_start(struct analyser *analyser, fifteen_context *context,
                              const fifteen_analysis_options *options,
                              const fifteen_limits *limits);
void analyser_free(struct analyser *analyser);

/* These two are in estimates.c, and set the error. */

/* Makes an analysis that has only the estimates that need no tables, and leaves the estimator on
 * the board. The task must be one whose job started, or found it unsolvable. */
fifteen_status analysis_begin(struct analyser *analyser, fifteen_task task,
                              fifteen_analysis **analysis);

/* Adds the estimates of pattern databases to the analyses of jobs, which must have the same
 * heuristic and cache entry. A limit only leaves them unknown. */
fifteen_status estimate_with_tables(struct analyser *analyser, const struct job *jobs,
                                    fifteen_analysis *const *analyses, size_t count);

/* The time that all the searches for a job's board may take, or 0 for no limit. */
static inline double analysis_seconds_for(const struct analyser *analyser, const struct job *job)
{
    return analyser->limits.seconds > 0 ? analyser->limits.seconds : job->strategy->default_seconds;
}

/* The rest is in best_moves.c. */

/* A board whose first moves are to be rated. */
struct solved_board {
    fifteen_task task;
    fifteen_analysis *analysis; /* NULL if there is nothing to rate. */
    double seconds;             /* As analysis_seconds_for() gives. */
    uint64_t nodes;             /* What solving it took. */
    fifteen_status status;      /* Becomes the first limit or failure that its queries meet. */
};

/* Lists the board's legal moves, and rates those that need no search. `best` begins a solution as
 * short as the upper bound, unless that is 0 or unknown. Sets the error. */
fifteen_status analysis_list_first_moves(fifteen_analysis *analysis, const fifteen_board *board,
                                         struct blank_move best);

/* Rates the undecided first moves of each board whose distance is proved. Returns FIFTEEN_OK, or
 * FIFTEEN_CANCELLED, after which the call must begin no more searches. */
fifteen_status rate_first_moves(const struct analyser *analyser, struct solved_board *boards,
                                size_t count);

#endif
