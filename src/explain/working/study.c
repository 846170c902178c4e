#include "explain/working/study.h"

#include "base/memory.h"

/* A Fenwick tree counts the smaller numbers among those that have been passed. */
bool count_inversions(const fifteen_context *context, const uint32_t *numbers, uint32_t count,
                      uint32_t limit, uint64_t *inversions)
{
    uint32_t *tree = memory_allocate(context, (size_t)limit + 1, sizeof *tree);
    if (!tree)
        return false;
    *inversions = 0;
    for (uint32_t i = count; i-- > 0;) {
        if (numbers[i] >= limit)
            continue;
        for (uint32_t node = numbers[i]; node > 0; node &= node - 1)
            *inversions += tree[node];
        for (uint32_t node = numbers[i] + 1; node <= limit; node += node & -node)
            tree[node]++;
    }
    memory_free(context, tree);
    return true;
}

/* A counting sort, with the blanks last. `next` has a zero for each tile up to the highest. */
static void number_tiles(const fifteen_board *board, uint32_t highest, uint32_t *next,
                         uint32_t *numbers)
{
    uint32_t cells = board->puzzle->cell_count;
    for (uint32_t cell = 0; cell < cells; cell++)
        next[board->tiles[cell]]++;
    uint32_t taken = 0;
    for (uint32_t tile = 1; tile <= highest; tile++) {
        taken += next[tile];
        next[tile] = taken - next[tile];
    }
    next[BLANK] = taken;
    for (uint32_t cell = 0; cell < cells; cell++)
        numbers[cell] = next[board->tiles[cell]]++;
}

static bool read_board(const struct study *study, const fifteen_board *board,
                       struct reading *reading)
{
    fifteen_context *context = study->context;
    uint32_t cells = study->cells;
    uint32_t highest = board_highest_tile(board);
    uint32_t *next = memory_allocate(context, (size_t)highest + 1, sizeof *next);
    uint32_t *numbers = memory_allocate(context, 2 * (size_t)cells, sizeof *numbers);
    bool done = next && numbers;
    if (done) {
        number_tiles(board, highest, next, numbers);
        images_invert(numbers + cells, numbers, cells);
    }
    reading->board = board;
    done =
        done && count_inversions(context, numbers, cells, study->tiles, &reading->inversions) &&
        permutation_create(context, numbers, cells, &reading->cell_to_tile) == FIFTEEN_OK &&
        permutation_create(context, numbers + cells, cells, &reading->tile_to_cell) == FIFTEEN_OK;
    memory_free(context, next);
    memory_free(context, numbers);
    return done;
}

static fifteen_status measure_blank(struct study *study)
{
    uint32_t blank = reading_cell(&study->start, study->tiles);
    uint32_t home = reading_cell(&study->goal, study->tiles);
    if (puzzle_is_grid(study->puzzle)) {
        study->blank_distance = grid_distance(study->puzzle->grid, blank, home);
        return FIFTEEN_OK;
    }
    const struct graph *graph;
    fifteen_status status = puzzle_graph(study->puzzle, &graph);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t *distances =
        memory_allocate(study->context, 2 * (size_t)study->cells, sizeof *distances);
    if (!distances)
        return FAIL_NO_MEMORY(study->context);
    graph_distances(graph, home, distances, distances + study->cells);
    if (distances[blank] != UNREACHABLE)
        study->blank_distance = distances[blank];
    memory_free(study->context, distances);
    return FIFTEEN_OK;
}

fifteen_status study_create(const fifteen_board *board, const fifteen_board *goal,
                            struct study *study)
{
    *study = (struct study){
        .context = board_context(board),
        .puzzle = board->puzzle,
        .cells = board->puzzle->cell_count,
        .tiles = board->puzzle->cell_count - board_count_blanks(board),
        .blank_distance = -1,
        .sheet.context = board_context(board),
    };
    if (!read_board(study, board, &study->start) || !read_board(study, goal, &study->goal))
        return FAIL_NO_MEMORY(study->context);
    for (uint32_t i = 1; i < study->tiles; i++)
        study->has_twins |= reading_tile(&study->goal, i) == reading_tile(&study->goal, i - 1);
    return study->tiles + 1 == study->cells ? measure_blank(study) : FIFTEEN_OK;
}

void study_free(struct study *study)
{
    fifteen_permutation_free(study->start.tile_to_cell);
    fifteen_permutation_free(study->start.cell_to_tile);
    fifteen_permutation_free(study->goal.tile_to_cell);
    fifteen_permutation_free(study->goal.cell_to_tile);
    sheet_free(&study->sheet);
    memory_free(study->context, study->path);
    memory_free(study->context, study->slots);
}
