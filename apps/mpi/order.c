#include "order.h"

#include "output.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A board that many ranks share costs a round of messages at each bound, so it is tried for longer
 * than one that threads would share. */
enum { TRIES = 16 };

_Static_assert(offsetof(fifteen_solve_options, checkpoint) + sizeof(char *) ==
                   sizeof(fifteen_solve_options),
               "a new option must be sent too");

static void write_tiles(struct text *body, const fifteen_board *board)
{
    size_t cells = board ? board->puzzle->cell_count : 0;
    varint_write(body, cells);
    for (size_t cell = 0; cell < cells; cell++)
        varint_write(body, board->tiles[cell]);
}

static void require(const fifteen_context *context, fifteen_status status)
{
    if (status != FIFTEEN_OK)
        die(EXIT_SYSTEM, "%s", fifteen_context_error(context));
}

static fifteen_board *read_tiles(struct varint_reader *unpacker, const fifteen_puzzle *puzzle)
{
    size_t cells = varint_read_count(unpacker);
    if (cells == 0)
        return NULL;
    uint32_t *tiles = allocated(calloc(cells, sizeof *tiles));
    for (size_t cell = 0; cell < cells; cell++)
        tiles[cell] = (uint32_t)varint_read(unpacker, MAX_TILE);
    fifteen_board *board;
    require(puzzle->context, fifteen_board_create(puzzle, tiles, cells, &board));
    free(tiles);
    return board;
}

static fifteen_task read_task(fifteen_context *context, struct varint_reader *unpacker)
{
    struct span string = varint_read_string(unpacker, SIZE_MAX);
    char *name = allocated(strndup(string.bytes, string.length));
    fifteen_puzzle *puzzle;
    require(context, fifteen_puzzle_create(context, name, &puzzle));
    free(name);
    fifteen_task task = {.board = read_tiles(unpacker, puzzle)};
    task.goal = read_tiles(unpacker, puzzle);
    fifteen_puzzle_free(puzzle);
    return task;
}

void order_write(struct text *body, const struct batch *batch, const char *tables,
                 const size_t *indices, size_t count)
{
    const fifteen_solve_options *options = &batch->solver.options;
    if (!tables || options->method != FIFTEEN_METHOD_AUTO)
        tables = options->tables;
    varint_write(body, options->method);
    varint_write(body, options->metric);
    varint_write(body, options->optimal);
    varint_write(body, options->all);
    varint_write(body, options->effort);
    varint_write_string(body, tables, tables ? strlen(tables) : 0);
    varint_write_real(body, batch->solver.budget.limits.seconds);
    varint_write(body, batch->solver.budget.limits.memory);
    varint_write(body, count);
    for (size_t i = 0; i < count; i++) {
        fifteen_task task = batch->tasks[indices[i]];
        const char *puzzle = fifteen_puzzle_name(task.board->puzzle);
        struct span standing = {0};
        if (indices[i] != batch->in_hand)
            standing = checkpoint_find(&batch->checkpoint, indices[i]);
        varint_write(body, indices[i]);
        varint_write_string(body, puzzle, strlen(puzzle));
        write_tiles(body, task.board);
        write_tiles(body, task.goal);
        varint_write_string(body, standing.bytes, standing.length);
    }
}

void order_read(struct order *order, fifteen_context *context, struct varint_reader *unpacker)
{
    *order = (struct order){.options.struct_size = sizeof order->options,
                            .limits.struct_size = sizeof order->limits};
    order->options.method = (fifteen_method)varint_read(unpacker, UINT8_MAX);
    order->options.metric = (fifteen_metric)varint_read(unpacker, UINT8_MAX);
    order->options.optimal = varint_read(unpacker, 1);
    order->options.all = varint_read(unpacker, 1);
    order->options.effort = varint_read(unpacker, UINT64_MAX);
    struct span tables = varint_read_string(unpacker, TABLES_NAME_SIZE - 1);
    memcpy(order->tables, tables.bytes, tables.length);
    order->options.tables = tables.length > 0 ? order->tables : NULL;
    order->limits.seconds = varint_read_real(unpacker);
    order->limits.memory = varint_read(unpacker, UINT64_MAX);
    order->count = varint_read_count(unpacker);
    order->indices = allocated(calloc(order->count + 1, sizeof *order->indices));
    order->tasks = allocated(calloc(order->count + 1, sizeof *order->tasks));
    order->standings = allocated(calloc(order->count + 1, sizeof *order->standings));
    for (size_t i = 0; i < order->count; i++) {
        order->indices[i] = (size_t)varint_read(unpacker, SIZE_MAX);
        order->tasks[i] = read_task(context, unpacker);
        order->standings[i] = varint_read_string(unpacker, SIZE_MAX);
        unpacker->failed |= !order->tasks[i].board;
    }
    unpacker->failed |= order->count == 0;
    post_check(unpacker);
}

void order_free(struct order *order)
{
    for (size_t i = 0; i < order->count; i++) {
        fifteen_board_free((fifteen_board *)order->tasks[i].board);
        fifteen_board_free((fifteen_board *)order->tasks[i].goal);
    }
    free(order->indices);
    free(order->tasks);
    free(order->standings);
}

struct trying {
    const struct batch *batch;
    const size_t *indices;
    size_t count;
    atomic_size_t next;
};

static void take_tries(void *shared, unsigned worker)
{
    struct trying *trying = shared;
    for (size_t i; (i = trying->next++) < trying->count;) {
        struct job *job = &batch_slot(trying->batch, trying->indices ? trying->indices[i] : i)->job;
        for (unsigned try = 0; try < TRIES && !job->optimal.search.finished; try++)
            job_try(job, &trying->batch->solver, worker);
    }
}

void try_boards(const struct batch *batch, const size_t *indices, size_t count)
{
    threads_run(batch->solver.context->threads, take_tries,
                &(struct trying){batch, indices, count, 0});
}
