#include "shorten/shorten.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "shorten/cycles.h"
#include "shorten/window.h"

#include <stdatomic.h>
#include <string.h>

/* A sweep cuts the moves into pieces that threads shorten on their own. The cuts depend only on the
 * moves, and so does each piece's share of the budget, so the number of threads changes nothing. */
enum { FEWEST_PIECES = 8, SMALLEST_PIECE = 512, LARGEST_PIECE = 8192 };
/* Each move lies in about this many windows of a sweep. */
enum { OVERLAP = 3 };

struct piece {
    uint8_t *steps;
    size_t length;
    uint32_t blank; /* Before its first move. */
    uint64_t nodes; /* Its share of the budget, and afterwards what it spent. */
    bool saturated; /* More setbacks would have made no window longer. */
    fifteen_status status;
};

struct window_pass {
    struct grid grid;
    const struct budget *budget;
    unsigned slack;
    struct piece *pieces;
    size_t count;
    atomic_size_t claimed;
};

static uint32_t follow(struct grid grid, uint32_t blank, const uint8_t *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        blank = grid_step(grid, blank, steps[i]);
    return blank;
}

static void splice(struct piece *piece, size_t first, const struct grid_window *window)
{
    uint8_t *steps = piece->steps + first;
    memcpy(steps, window->shorter, window->shorter_length);
    memmove(steps + window->shorter_length, steps + window->length,
            piece->length - first - window->length);
    piece->length -= window->length - window->shorter_length;
}

static void shorten_piece(const struct window_pass *pass, struct piece *piece)
{
    struct grid_window window;
    window_start(&window, pass->budget, piece->nodes);
    uint32_t blank = piece->blank;
    size_t first = 0;
    while (!window_stopped(&window)) {
        size_t left = piece->length - first;
        if (window_shorten(&window, pass->grid, blank, piece->steps + first, left, pass->slack)) {
            splice(piece, first, &window);
            /* The new moves may combine with those before them. */
            for (size_t back = window.length / 2; back > 0 && first > 0; back--)
                blank = grid_step(pass->grid, blank, direction_reversed(piece->steps[--first]));
            continue;
        }
        piece->saturated &= window.length - window.distance < 2 * (size_t)pass->slack;
        if (window.length == left)
            break;
        size_t stride = window.length / OVERLAP + 1;
        blank = follow(pass->grid, blank, piece->steps + first, stride);
        first += stride;
    }
    piece->status = window.status;
    piece->nodes = window.nodes;
}

static void work(void *shared, unsigned worker)
{
    (void)worker;
    struct window_pass *pass = shared;
    for (size_t i; (i = atomic_fetch_add(&pass->claimed, 1)) < pass->count;)
        shorten_piece(pass, &pass->pieces[i]);
}

static size_t piece_size(size_t length)
{
    size_t size = length / FEWEST_PIECES;
    if (size < SMALLEST_PIECE)
        return SMALLEST_PIECE;
    return size < LARGEST_PIECE ? size : LARGEST_PIECE;
}

static void cut_pieces(struct window_pass *pass, uint32_t blank, const fifteen_moves *moves,
                       size_t size, uint64_t max_nodes)
{
    /* Every other sweep begins with half a piece, so that no cut stays in one place. */
    size_t length = pass->slack % 2 == 1 && moves->length > size ? size / 2 : size;
    pass->count = 0;
    for (size_t first = 0; first < moves->length; first += length, length = size) {
        length = length < moves->length - first ? length : moves->length - first;
        pass->pieces[pass->count++] = (struct piece){
            .steps = moves->steps + first,
            .length = length,
            .blank = blank,
            .nodes = max_nodes / moves->length * length,
            .saturated = true,
        };
        blank = follow(pass->grid, blank, moves->steps + first, length);
    }
}

/* Closes the gaps between the pieces, and sums them up as one. */
static struct piece join_pieces(const struct window_pass *pass, fifteen_moves *moves)
{
    struct piece whole = {.saturated = true};
    moves->length = 0;
    for (const struct piece *piece = pass->pieces; piece < pass->pieces + pass->count; piece++) {
        memmove(moves->steps + moves->length, piece->steps, piece->length);
        moves->length += piece->length;
        whole.nodes += piece->nodes;
        whole.saturated &= piece->saturated;
        whole.status = whole.status != FIFTEEN_OK ? whole.status : piece->status;
    }
    return whole;
}

fifteen_status shorten_moves(const struct grid_problem *start, fifteen_moves *moves,
                             struct shortening *shortening)
{
    fifteen_status status = remove_grid_cycles(start, moves, shortening->budget);
    if (status != FIFTEEN_OK)
        return status;
    size_t size = piece_size(moves->length);
    struct window_pass pass = {
        .grid = start->grid,
        .budget = shortening->budget,
        .pieces = memory_allocate(start->context, moves->length / size + 2, sizeof *pass.pieces),
    };
    if (!pass.pieces)
        return FIFTEEN_NO_MEMORY;

    struct piece whole = {0};
    while (whole.status == FIFTEEN_OK && !whole.saturated &&
           shortening->nodes + moves->length < shortening->max_nodes) {
        pass.slack++;
        cut_pieces(&pass, start->blank, moves, size, shortening->max_nodes - shortening->nodes);
        atomic_store(&pass.claimed, 0);
        unsigned threads = shortening->threads;
        threads_run(pass.count < threads ? (unsigned)pass.count : threads, work, &pass);
        whole = join_pieces(&pass, moves);
        shortening->nodes += whole.nodes;
    }
    memory_free(start->context, pass.pieces);
    return whole.status;
}
