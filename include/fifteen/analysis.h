/* Analysing a board: its estimates, its distance from the goal, its best moves, and the mistakes in
 * a player's moves. Nothing is guessed: a distance that is not proved is given as two bounds, and a
 * move that those do not settle is undecided. docs/analysis.md has the definitions. */
#ifndef FIFTEEN_ANALYSIS_H
#define FIFTEEN_ANALYSIS_H

#include <fifteen/solve.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_analysis fifteen_analysis;

/* An estimate that does not apply, or an upper bound where no solution is known. */
#define FIFTEEN_UNKNOWN UINT64_MAX

typedef enum fifteen_scope {
    FIFTEEN_SCOPE_BEST_MOVES, /* The estimates, the distance and the best moves. */
    FIFTEEN_SCOPE_DISTANCE,   /* The estimates and the distance. */
    FIFTEEN_SCOPE_ESTIMATES,  /* The estimates alone, with no search. */
} fifteen_scope;

typedef struct fifteen_analysis_options {
    size_t struct_size;
    fifteen_scope scope;
    fifteen_metric metric; /* Of every distance and estimate, and of what counts as one move. */
    /* Accept no bounds: search with no default time, and fail if a limit ends the search. */
    bool optimal;
    /* Keep the working of the Manhattan distance and the linear conflicts. */
    bool explain;
    /* Estimate and search with this table set and no other, building it if need be. */
    const char *tables;
} fifteen_analysis_options;

/* `goal` may be NULL. The puzzles, the default times and the statuses are those of fifteen_solve(),
 * but a board that it could not search is refused. A time limit covers all of a board's searches
 * together.
 *
 * FIFTEEN_TIME_LIMIT, FIFTEEN_MEMORY_LIMIT and FIFTEEN_CANCELLED still give an analysis, with what
 * was proved so far. So does FIFTEEN_UNSOLVABLE, with the estimates that need no tables. */
fifteen_status fifteen_analyse(const fifteen_board *board, const fifteen_board *goal,
                               const fifteen_analysis_options *options,
                               const fifteen_limits *limits, fifteen_analysis **analysis);

/* The same, and it rates each of a player's moves, which must be legal but need not solve the
 * board. They may be 1,000,000 single-tile moves, and the memory limit must allow 512 bytes for
 * each. FIFTEEN_SCOPE_ESTIMATES is refused. */
fifteen_status fifteen_analyse_moves(const fifteen_board *board, const fifteen_board *goal,
                                     const fifteen_moves *moves,
                                     const fifteen_analysis_options *options,
                                     const fifteen_limits *limits, fifteen_analysis **analysis);
void fifteen_analysis_free(fifteen_analysis *analysis);

/* Hears what fifteen_analyse() would have returned for one board. The analysis may be NULL, and
 * lasts only for the call. The rest is as for a fifteen_result_function. */
typedef bool (*fifteen_analysis_function)(void *user, size_t index, fifteen_status status,
                                          const fifteen_analysis *analysis);

/* Analyses many boards of one context, as fifteen_solve_batch() solves them. */
fifteen_status fifteen_analyse_batch(const fifteen_task *tasks, size_t count,
                                     const fifteen_analysis_options *options,
                                     const fifteen_limits *limits,
                                     fifteen_analysis_function on_result, void *user);

/* Arrays with an entry for each board, which is -1 where it is unknown or not proved. Any may be
 * NULL. */
typedef struct fifteen_analysis_arrays {
    size_t struct_size;
    int64_t *misplaced;
    int64_t *manhattan;
    int64_t *linear_conflict;
    int64_t *pattern_database;
    int64_t *distances;
    /* Four for each board, by fifteen_direction: whether a best move goes that way. All four are
     * false if any move is undecided. The boards must be flat grids with one blank. */
    bool *best_directions;
    fifteen_notation notation; /* Of those directions: tile or blank. */
} fifteen_analysis_arrays;

/* Analyses `count` boards on the goal's puzzle, whose tiles lie one board after another. It stops
 * at the first that fails, but looks for bad and unsolvable boards before it searches any. With
 * FIFTEEN_SCOPE_ESTIMATES, an unsolvable board is no failure. `*index` counts the results as they
 * are stored, and after a failure is the index of the board that failed. */
fifteen_status fifteen_analyse_tiles(const fifteen_board *goal, const uint32_t *tiles, size_t count,
                                     const fifteen_analysis_options *options,
                                     const fifteen_limits *limits,
                                     const fifteen_analysis_arrays *arrays, size_t *index);

/* The structs from here on belong to the analysis. */

/* None is above the distance. */
typedef struct fifteen_estimates {
    uint64_t misplaced;
    uint64_t manhattan;
    uint64_t linear_conflict;  /* Manhattan distance included. Unknown except on a flat grid. */
    uint64_t pattern_database; /* Unknown if there are no tables to be had. */
    const char *tables;        /* The set that gave it, or "none". */
} fifteen_estimates;

const fifteen_estimates *fifteen_analysis_estimates(const fifteen_analysis *analysis);

/* A distance is proved when the two are equal. This struct will never grow. */
typedef struct fifteen_bounds {
    uint64_t lower;
    uint64_t upper;
} fifteen_bounds;

const fifteen_bounds *fifteen_analysis_distance(const fifteen_analysis *analysis);

typedef enum fifteen_rating {
    FIFTEEN_RATING_UNDECIDED,
    FIFTEEN_RATING_BEST,    /* It brings the goal nearer, so it begins a shortest solution. */
    FIFTEEN_RATING_MISTAKE, /* It does not. */
} fifteen_rating;

typedef struct fifteen_rated_move {
    const fifteen_moves *move; /* One move of the metric. */
    fifteen_rating rating;
    fifteen_bounds distance; /* Of the board that it leads to. */
    /* For a player's mistake, a move from the same board that leads nearer to the goal than this
     * one does. NULL for any other move, and for one that was played at the goal. */
    const fifteen_moves *better;
} fifteen_rated_move;

/* Every legal move from the board, in turn from index 0, then NULL. There are none unless the scope
 * is FIFTEEN_SCOPE_BEST_MOVES. */
const fifteen_rated_move *fifteen_analysis_first_move(const fifteen_analysis *analysis,
                                                      size_t index);
/* Whether the best moves were sought, and none of the legal moves is undecided. */
bool fifteen_analysis_has_best_moves(const fifteen_analysis *analysis);
/* A mask with bit `1 << direction` set for the fifteen_direction of each move that is rated best,
 * in the notation tile or blank. It is 0 in any other, and where moves have no directions. */
unsigned fifteen_analysis_best_directions(const fifteen_analysis *analysis,
                                          fifteen_notation notation);

/* The player's moves, or NULL if none were given; and each of them in turn from index 0, then NULL.
 */
const fifteen_moves *fifteen_analysis_moves(const fifteen_analysis *analysis);
const fifteen_rated_move *fifteen_analysis_played(const fifteen_analysis *analysis, size_t index);

/* The wall-clock time spent in searching for this board. */
double fifteen_analysis_seconds(const fifteen_analysis *analysis);

/* The working counts single-tile moves, whatever the metric. Cells, rows and columns are indices
 * from 0. */

typedef struct fifteen_misplaced_tile {
    uint32_t tile;
    uint32_t cell;
    uint32_t home; /* The nearest cell on which it may end. */
    uint32_t distance;
} fifteen_misplaced_tile;

/* A row or a column whose own tiles are out of order. */
typedef struct fifteen_conflict {
    bool is_row;
    uint32_t line;
    size_t count;
    const uint32_t *tiles;  /* Those in the line that have their home in it, as they stand. */
    const bool *must_leave; /* For each: whether it is among the fewest that must step aside. */
} fifteen_conflict;

/* With `explain`: each in turn from index 0, then NULL. */
const fifteen_misplaced_tile *fifteen_analysis_misplaced_tile(const fifteen_analysis *analysis,
                                                              size_t index);
const fifteen_conflict *fifteen_analysis_conflict(const fifteen_analysis *analysis, size_t index);

FIFTEEN_END_API

#endif
