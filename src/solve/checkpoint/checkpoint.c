#include "solve/checkpoint/checkpoint.h"

#include "base/memory.h"
#include "platform/machine.h"
#include "solve/checkpoint/terms.h"
#include "solve/job.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Saves come often at first, when a short run has as much to lose as it has done. */
static const double shortest_interval = 0.1;
static const double longest_interval = 10;
static const double interval_share = 0.25;

/* The reading of a file. */
struct loading {
    struct checkpoint *checkpoint;
    const struct solver *solver;
    const fifteen_task *tasks;
    uint64_t terms[TERMS]; /* The file's. */
};

static fifteen_status replay(const struct grid_problem *start, const fifteen_moves *moves)
{
    struct grid_problem problem;
    if (moves->slides)
        return FIFTEEN_BAD_INPUT;
    if (!grid_problem_copy(start, &problem))
        return FIFTEEN_NO_MEMORY;
    size_t made = 0;
    while (made < moves->length && grid_can_step(problem.grid, problem.blank, moves->steps[made]))
        grid_problem_step(&problem, moves->steps[made++]);
    bool solves = made == moves->length && grid_problem_manhattan(&problem) == 0;
    grid_problem_free(&problem);
    return solves ? FIFTEEN_OK : FIFTEEN_BAD_INPUT;
}

static fifteen_status check_standing(const struct loading *loading, size_t index, struct span bytes)
{
    struct job job;
    fifteen_status status = job_start(&job, loading->solver, loading->tasks[index]);
    if (status == FIFTEEN_OK) {
        struct standing standing = {.solution = job.solution, .search = &job.optimal.search};
        status = standing_read(bytes, &standing);
        for (size_t i = 0; status == FIFTEEN_OK && i < job.solution->count; i++)
            status = replay(&job.problem, &job.solution->sequences[i]);
    } else if (status != FIFTEEN_NO_MEMORY) {
        status = FIFTEEN_OK; /* It will fail again in its turn, and so never use the standing. */
    }
    job_free(&job);
    return status;
}

static fifteen_status load_standing(void *user, size_t index, struct span bytes)
{
    const struct loading *loading = user;
    struct checkpoint *checkpoint = loading->checkpoint;
    if (terms_difference(loading->terms, checkpoint->terms))
        return FIFTEEN_OK;
    fifteen_status status = check_standing(loading, index, bytes);
    if (status != FIFTEEN_OK)
        return status;
    return checkpoint_keep(checkpoint, index, bytes) ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

static fifteen_status refuse(const struct checkpoint *checkpoint, const char *fault)
{
    return FAIL(checkpoint->context, FIFTEEN_BAD_INPUT,
                "%.200s %s; it is left as it was, so remove it or name another file",
                checkpoint->path, fault);
}

static fifteen_status fail_to_read(const struct checkpoint *checkpoint, int error)
{
    return FAIL(checkpoint->context, FIFTEEN_BAD_INPUT, "cannot read the checkpoint %.200s: %s",
                checkpoint->path, error == EINVAL ? "it is not a plain file" : strerror(error));
}

/* Of a file that is something else, which may be huge, the first bytes are enough. */
static size_t bytes_to_read(const struct file *file)
{
    char magic[CHECKPOINT_MAGIC_BYTES];
    if (file->bytes < sizeof magic)
        return (size_t)file->bytes;
    bool is_ours = file_read(file, 0, magic, sizeof magic) == 0 &&
                   memcmp(magic, CHECKPOINT_MAGIC, sizeof magic) == 0;
    return is_ours ? (size_t)file->bytes : sizeof magic;
}

static fifteen_status load(struct loading *loading, const struct file *file)
{
    const struct checkpoint *checkpoint = loading->checkpoint;
    size_t length = bytes_to_read(file);
    void *bytes = memory_allocate(checkpoint->context, length, 1);
    if (!bytes)
        return FAIL_NO_MEMORY(checkpoint->context);
    const char *fault = NULL;
    int error = file_read(file, 0, bytes, length);
    fifteen_status status = error ? FIFTEEN_OK
                                  : checkpoint_parse((struct span){bytes, length}, loading->terms,
                                                     load_standing, loading, &fault);
    memory_free(checkpoint->context, bytes);
    if (error)
        return fail_to_read(checkpoint, error);
    if (status == FIFTEEN_NO_MEMORY)
        return FAIL_NO_MEMORY(checkpoint->context);
    if (status == FIFTEEN_OK)
        fault = terms_difference(loading->terms, checkpoint->terms);
    return fault ? refuse(checkpoint, fault) : FIFTEEN_OK;
}

struct litter {
    char directory[PATH_SIZE];
    const char *name;
};

static void remove_if_litter(void *user, const char *name, uint64_t bytes)
{
    (void)bytes;
    const struct litter *litter = user;
    size_t length = strlen(litter->name);
    char path[PATH_SIZE];
    if (strncmp(name, litter->name, length) == 0 && file_is_partial(name + length) &&
        path_join(path, litter->directory, name) == 0)
        file_remove_abandoned(path);
}

/* A run that was killed as it saved leaves half a file beside the whole one. */
static void remove_litter(const char *path)
{
    const char *slash = strrchr(path, '/');
    struct litter litter = {.name = slash ? slash + 1 : path};
    snprintf(litter.directory, PATH_SIZE, "%.*s.", (int)(litter.name - path), path);
    directory_visit(litter.directory, remove_if_litter, &litter);
}

fifteen_status checkpoint_open(struct checkpoint *checkpoint, const struct solver *solver,
                               const fifteen_task *tasks, size_t count)
{
    fifteen_context *context = solver->context;
    const char *path = solver->options.checkpoint;
    if (!path)
        return FIFTEEN_OK;
    if (!*path)
        return FAIL(context, FIFTEEN_BAD_INPUT, "a checkpoint needs the name of a file");
    *checkpoint = (struct checkpoint){.context = context, .path = path, .opened = clock_seconds()};
    fifteen_status status = terms_of(solver, tasks, count, checkpoint->terms);
    if (status != FIFTEEN_OK)
        return status;
    checkpoint->standings = memory_allocate(context, count, sizeof *checkpoint->standings);
    if (!checkpoint->standings)
        return FAIL_NO_MEMORY(context);

    struct file file;
    int error = file_open(&file, path);
    if (error && error != ENOENT)
        return fail_to_read(checkpoint, error);
    if (!error) {
        status = load(&(struct loading){checkpoint, solver, tasks, {0}}, &file);
        file_close(&file);
    }
    if (status != FIFTEEN_OK)
        return status;
    remove_litter(path);
    /* Better to learn now that a new file cannot be written, than after hours. */
    checkpoint->has_changed = error == ENOENT;
    return checkpoint_save(checkpoint);
}

void checkpoint_free(struct checkpoint *checkpoint)
{
    if (!checkpoint->standings)
        return;
    for (size_t i = 0; i < checkpoint->terms[TERM_BOARD_COUNT]; i++)
        memory_free(checkpoint->context, (void *)checkpoint->standings[i].bytes);
    memory_free(checkpoint->context, checkpoint->standings);
    *checkpoint = (struct checkpoint){0};
}

struct span checkpoint_find(const struct checkpoint *checkpoint, size_t index)
{
    return checkpoint->standings ? checkpoint->standings[index] : (struct span){0};
}

bool checkpoint_keep(struct checkpoint *checkpoint, size_t index, struct span standing)
{
    if (!checkpoint->standings)
        return true;
    void *copy = memory_duplicate(checkpoint->context, standing.bytes, standing.length);
    if (!copy)
        return false;
    memory_free(checkpoint->context, (void *)checkpoint->standings[index].bytes);
    checkpoint->standings[index] = (struct span){copy, standing.length};
    checkpoint->has_changed = true;
    return true;
}

void checkpoint_note(struct checkpoint *checkpoint, size_t index, struct standing standing)
{
    if (!checkpoint->standings)
        return;
    struct text packed = {.context = checkpoint->context};
    standing_write(&packed, standing);
    if (!packed.failed)
        checkpoint_keep(checkpoint, index, (struct span){packed.bytes, packed.length});
    memory_free(checkpoint->context, packed.bytes);
}

bool checkpoint_is_due(const struct checkpoint *checkpoint)
{
    return checkpoint->standings && clock_seconds() >= checkpoint->next_save;
}

/* Returns 0 or an errno value. */
static int write_changes(struct checkpoint *checkpoint)
{
    int error = 0;
    if (checkpoint->has_changed) {
        struct text packed = {.context = checkpoint->context};
        checkpoint_compose(&packed, checkpoint->terms, checkpoint->standings);
        struct span whole = {packed.bytes, packed.length};
        error = packed.failed ? ENOMEM : file_replace_durably(checkpoint->path, &whole, 1);
        memory_free(checkpoint->context, packed.bytes);
    }
    checkpoint->has_changed = error != 0;
    double now = clock_seconds();
    double interval = interval_share * (now - checkpoint->opened);
    checkpoint->next_save = now + fmin(fmax(interval, shortest_interval), longest_interval);
    return error;
}

void checkpoint_save_on_the_way(struct checkpoint *checkpoint)
{
    int error = write_changes(checkpoint);
    if (error && !checkpoint->has_failed)
        context_note(checkpoint->context,
                     "cannot write the checkpoint %.200s (%s); going on, and trying again",
                     checkpoint->path, strerror(error));
    checkpoint->has_failed = error != 0;
}

fifteen_status checkpoint_save(struct checkpoint *checkpoint)
{
    int error = checkpoint->standings ? write_changes(checkpoint) : 0;
    if (error == ENOMEM)
        return FAIL_NO_MEMORY(checkpoint->context);
    if (error)
        return FAIL(checkpoint->context, FIFTEEN_IO_ERROR, "cannot write the checkpoint %.200s: %s",
                    checkpoint->path, strerror(error));
    return FIFTEEN_OK;
}
