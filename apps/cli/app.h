/* One run of a command: its arguments, the library's context, and how the run is going. */
#ifndef FIFTEEN_CLI_APP_H
#define FIFTEEN_CLI_APP_H

#include "arguments.h"
#include "output.h"

struct app {
    const struct arguments *arguments;
    fifteen_context *context;
    fifteen_limits limits;  /* From --time and --memory, with the progress line and Ctrl-C. */
    fifteen_puzzle *puzzle; /* From --puzzle, or NULL. */
    char *goal;             /* From --goal, or NULL. */
    bool json;              /* Results are records, under --json or --csv. */
    const char *columns;    /* The header, under --csv; or NULL. */
    fifteen_writer *writer; /* Writes records to standard output. */
    bool wants_moves;       /* input_read() keeps the moves of JSON records. */
    bool wants_one_chunk;   /* input_read() gives the whole input as one chunk. */
    bool tells_reading;     /* input_read() follows one board's text with how it was read. */
    enum exit_code exit_code;
    bool muted; /* The library's notes are dropped. */
    double started;
    uint64_t boards_done; /* How many boards of a batch are finished, for the progress line. */
};

typedef fifteen_status (*batch_function)(struct app *app, const fifteen_task *tasks, size_t count,
                                         const fifteen_solve_options *options,
                                         fifteen_result_function on_result, void *user);

/* How fifteen-mpi changes the command, to spread its work over several processes. */
struct launcher {
    unsigned threads; /* The default number of threads; 0 is one for each processor. */
    batch_function solve_batch;
};

void app_set_launcher(struct launcher launcher);

/* Calls the launcher's solve_batch, or else fifteen_solve_batch() with the app's limits. */
fifteen_status app_solve_batch(struct app *app, const fifteen_task *tasks, size_t count,
                               const fifteen_solve_options *options,
                               fifteen_result_function on_result, void *user);

/* Makes a context with the cache and kernel that the environment names, or dies. The library's
 * notes go to standard error unless the app is muted. */
fifteen_context *app_create_context(struct app *app, unsigned threads);

/* Reads the environment and the shared options, and dies if one is bad. */
void app_start(struct app *app, const struct command *command, const struct arguments *arguments);
enum exit_code app_finish(struct app *app);

/* Whether to give up: after Ctrl-C, or a failed write. Safe on any thread. */
bool app_stopping(void);
/* Seconds since the run began. */
double app_seconds(const struct app *app);

/* Raises the exit code to at least this one, or to the one that the status calls for. */
void app_raise(struct app *app, enum exit_code code);
void app_note_status(struct app *app, fifteen_status status);
/* Returns whether a library call succeeded. If not, it gives the error and raises the exit code. */
bool app_ok(struct app *app, fifteen_status status);
/* For calls that the run cannot do without: dies with the library's error unless it succeeded. */
void app_require(const struct app *app, fifteen_status status);

/* Between these two, the writer takes the fields of one record. The second dies if the record
 * could not be made. */
fifteen_writer *app_begin_record(const struct app *app);
void app_end_record(const struct app *app);

/* The same for a record that may fail, and so is held until it is whole. The second reports any
 * failure, and frees the writer. */
fifteen_writer *app_begin_held_record(const struct app *app);
void app_end_held_record(struct app *app, fifteen_writer *record);

/* The puzzle that a user's argument stands for: a name, or else a graph file. Dies if it is bad.
 * The caller frees it. */
fifteen_puzzle *app_puzzle(const struct app *app, const char *argument);

/* The board that --goal and --blanks describe on the puzzle, for commands that read no board. The
 * caller frees it. */
fifteen_board *app_goal(const struct app *app, const fifteen_puzzle *puzzle);

/* The puzzle that is the command's one operand, or else --puzzle. The app keeps it. */
const fifteen_puzzle *app_operand_puzzle(struct app *app, const char *command);

/* The seed that the option gives, or else a random one. */
uint64_t seed_from(const struct arguments *arguments, const struct option *option);

#endif
