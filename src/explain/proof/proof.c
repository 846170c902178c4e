/* What the methods of proof share, and the public calls that choose and run one. */
#include "explain/proof/proof.h"

#include "base/memory.h"
#include "model/board.h"

#include <fifteen/varikon.h>

/* How much of a list that is too long is shown. */
enum { SAMPLE = 12 };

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

/* Renumbers the tiles from 0 by a counting sort, with the blanks last. `next` has a zero for each
 * tile up to the highest. Walls are skipped. */
static void number_tiles(const fifteen_board *board, uint32_t highest, uint32_t *next,
                         uint32_t *numbers)
{
    uint32_t cells = board->puzzle->cell_count;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (board->tiles[cell] != FIFTEEN_WALL)
            next[board->tiles[cell]]++;
    uint32_t taken = 0;
    for (uint32_t tile = 1; tile <= highest; tile++) {
        taken += next[tile];
        next[tile] = taken - next[tile];
    }
    next[BLANK] = taken;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (board->tiles[cell] != FIFTEEN_WALL)
            numbers[cell] = next[board->tiles[cell]]++;
}

/* Makes room among the numbers for the walls. Each takes its own cell's, or else the highest that
 * leaves the blanks last. `spare` has room for every cell. */
static void number_walls(const struct proof *proof, const fifteen_board *board, uint32_t *numbers,
                         uint32_t *spare)
{
    uint32_t walls_left = board->puzzle->wall_count;
    uint32_t number = 0;
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < proof->cells; cell++) {
        if (board->tiles[cell] != FIFTEEN_WALL)
            continue;
        while (number < cell && number + walls_left < proof->tiles)
            spare[count++] = number++;
        numbers[cell] = number++;
        walls_left--;
    }
    while (number < proof->cells)
        spare[count++] = number++;
    for (uint32_t cell = 0; cell < proof->cells; cell++)
        if (board->tiles[cell] != FIFTEEN_WALL)
            numbers[cell] = spare[numbers[cell]];
}

static bool number_board(const struct proof *proof, const fifteen_board *board,
                         struct numbered_board *numbered)
{
    fifteen_context *context = proof->context;
    uint32_t cells = proof->cells;
    uint32_t highest = board_highest_tile(board);
    uint32_t *next = memory_allocate(context, (size_t)highest + 1, sizeof *next);
    uint32_t *numbers = memory_allocate(context, 2 * (size_t)cells, sizeof *numbers);
    bool done = next && numbers;
    if (done) {
        number_tiles(board, highest, next, numbers);
        number_walls(proof, board, numbers, numbers + cells);
        images_invert(numbers + cells, numbers, cells);
    }
    numbered->board = board;
    done =
        done && count_inversions(context, numbers, cells, proof->tiles, &numbered->inversions) &&
        permutation_create(context, numbers, cells, &numbered->cell_to_tile) == FIFTEEN_OK &&
        permutation_create(context, numbers + cells, cells, &numbered->tile_to_cell) == FIFTEEN_OK;
    memory_free(context, next);
    memory_free(context, numbers);
    return done;
}

static fifteen_status measure_blank(struct proof *proof)
{
    uint32_t blank = numbered_cell(&proof->start, proof->tiles);
    uint32_t home = numbered_cell(&proof->goal, proof->tiles);
    if (puzzle_is_grid(proof->puzzle)) {
        proof->blank_distance = grid_distance(proof->puzzle->grid, blank, home);
        return FIFTEEN_OK;
    }
    const struct graph *graph;
    fifteen_status status = puzzle_graph(proof->puzzle, &graph);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t *distances =
        memory_allocate(proof->context, 2 * (size_t)proof->cells, sizeof *distances);
    if (!distances)
        return FAIL_NO_MEMORY(proof->context);
    graph_distances(graph, home, distances, distances + proof->cells);
    if (distances[blank] != UNREACHABLE)
        proof->blank_distance = distances[blank];
    memory_free(proof->context, distances);
    return FIFTEEN_OK;
}

/* The goal must match the board. The proof must be freed even after a failure. */
static fifteen_status proof_create(const fifteen_board *board, const fifteen_board *goal,
                                   struct proof *proof)
{
    *proof = (struct proof){
        .context = board_context(board),
        .puzzle = board->puzzle,
        .cells = board->puzzle->cell_count,
        .tiles = board->puzzle->cell_count - board_count_blanks(board),
        .blank_distance = -1,
        .writer.context = board_context(board),
    };
    if (!number_board(proof, board, &proof->start) || !number_board(proof, goal, &proof->goal))
        return FAIL_NO_MEMORY(proof->context);
    uint32_t repeated;
    if (board_find_identical_tile(goal, &repeated) != FIFTEEN_OK)
        return FIFTEEN_NO_MEMORY;
    proof->has_identical_tiles = repeated != BLANK;
    return proof->tiles + 1 == proof->cells ? measure_blank(proof) : FIFTEEN_OK;
}

static void proof_free(struct proof *proof)
{
    fifteen_permutation_free(proof->start.tile_to_cell);
    fifteen_permutation_free(proof->start.cell_to_tile);
    fifteen_permutation_free(proof->goal.tile_to_cell);
    fifteen_permutation_free(proof->goal.cell_to_tile);
    writer_free(&proof->writer);
    memory_free(proof->context, proof->path);
    memory_free(proof->context, proof->slots);
}

void text_append_count(struct text *text, uint64_t count, const char *noun)
{
    text_printf(text, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void text_append_cells(struct text *text, const uint32_t *cells, uint32_t count)
{
    uint32_t shown = count <= MOST_SHOWN ? count : SAMPLE;
    for (uint32_t i = 0; i < shown; i++)
        text_printf(text, i == 0 ? "%u" : " %u", cells[i] + 1);
    if (shown < count)
        text_printf(text, " ... %u", cells[count - 1] + 1);
}

void text_append_some_cycles(struct text *text, const struct cycles *cycles)
{
    if (cycles->failed || cycles->length <= 2 * MOST_SHOWN) {
        text_append_cycles(text, cycles);
        return;
    }
    size_t index = 0;
    for (size_t shown = 0; shown < SAMPLE; index++) {
        struct cycle cycle = cycles_at(cycles, index);
        text_append_char(text, '(');
        text_append_cells(text, cycle.points, cycle.length);
        text_append_char(text, ')');
        shown += cycle.length;
    }
    if (index < cycles->count)
        text_printf(text, " and %zu more", cycles->count - index);
}

void write_row(struct proof_writer *writer, const char *heading, const uint32_t *numbers,
               uint32_t count)
{
    writer_word(writer, heading);
    for (uint32_t i = 0; i < count; i++)
        writer_number(writer, numbers[i]);
}

static void write_blocks(struct proof *proof)
{
    struct proof_writer *writer = &proof->writer;
    text_printf(writer_paragraph(writer),
                "A block's colours show which cell it belongs on, so blocks can be treated as "
                "numbered tiles. These numbers are used:");
    writer_table(writer, proof->tiles + 1);
    writer_word(writer, "Block");
    char name[4];
    for (uint32_t tile = 1; fifteen_varikon_block(proof->puzzle, tile, name); tile++)
        writer_word(writer, name);
    writer_word(writer, "Tile");
    for (uint32_t tile = 1; tile <= proof->tiles; tile++)
        writer_number(writer, tile);
}

static void write_edges(struct proof_writer *writer, const struct graph *graph)
{
    uint32_t ends = graph->first[graph->cells];
    if (ends == 0 || ends > 2 * MOST_SHOWN)
        return;
    struct text *text = writer_formula(writer, "Edges, by cell");
    const char *gap = "";
    for (uint32_t cell = 0; cell < graph->cells; cell++) {
        for (uint32_t i = 0; i < graph_degree(graph, cell); i++) {
            if (graph_neighbours(graph, cell)[i] > cell) {
                text_printf(text, "%s%u-%u", gap, cell + 1, graph_neighbours(graph, cell)[i] + 1);
                gap = " ";
            }
        }
    }
}

struct text *write_opening(struct proof *proof)
{
    struct proof_writer *writer = &proof->writer;
    text_printf(writer_step(writer), "The board and the convention");
    if (proof->puzzle->has_colours)
        write_blocks(proof);
    if (proof_is_small(proof)) {
        writer_board(writer, "Board", proof->start.board);
        writer_board(writer, "Goal", proof->goal.board);
    } else {
        text_printf(writer_paragraph(writer),
                    "The puzzle (%s) has %u cells, too many to show, so this is a summary.",
                    proof->puzzle->name, proof->cells);
    }
    if (!puzzle_has_lines(proof->puzzle))
        write_edges(writer, &proof->puzzle->graph);
    struct text *text = writer_paragraph(writer);
    text_printf(text, "Cells are numbered from 1 in reading order%s. ",
                proof->puzzle->sides.axes > 2   ? ", layer by layer"
                : proof->puzzle->wall_count > 0 ? ", walls included"
                                                : "");
    if (proof->puzzle->has_letters)
        text_printf(text, "Letters count as numbers: A is 1, B is 2, and so on. ");
    return text;
}

struct text *write_conclusion(struct proof *proof, bool solvable)
{
    proof->solvable = solvable;
    text_printf(writer_step(&proof->writer), "Conclusion: %s",
                solvable ? "solvable" : "unsolvable");
    return writer_paragraph(&proof->writer);
}

void write_parity_remark(struct proof *proof)
{
    struct text *text = writer_paragraph(&proof->writer);
    if (!proof->solvable)
        text_printf(text, "Lifting out any two tiles and swapping them would change the parity, "
                          "and make the board solvable.");
    else if (proof->cells == 4)
        text_printf(text,
                    "On 2x2 parity is the only obstacle, so a solution exists: the three tiles "
                    "have only two orders round the square, and parity tells them apart.");
    else if (puzzle_is_grid(proof->puzzle))
        text_printf(text,
                    "On a rectangle parity is the only obstacle, so a solution exists (Johnson and "
                    "Story, 1879): moves can rotate any three tiles and leave the rest in place, "
                    "and such rotations make every even permutation.");
    else
        text_printf(text, "By Wilson's theorem parity is the only obstacle, so a solution exists.");
}

/* The public working: chooses a method of proof, runs it, and gives access to its steps. */

struct fifteen_working {
    struct proof proof; /* Its pointers to the caller's boards are not used once it is written. */
    fifteen_findings findings;
};

static fifteen_status check_fit(const struct proof *proof, const fifteen_working_options *options)
{
    static const char *const names[] = {"permutation", "inversions", "snake", "cycles"};
    fifteen_context *context = proof->context;
    fifteen_proof method = options->proof;
    if ((unsigned)method > FIFTEEN_PROOF_CYCLES)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no method number %d", (int)method);
    if (options->path && method != FIFTEEN_PROOF_SNAKE)
        return FAIL(context, FIFTEEN_BAD_INPUT, "only the method snake follows a path");
    if (method == FIFTEEN_PROOF_PERMUTATION)
        return FIFTEEN_OK;
    if (proof->puzzle->wall_count > 0)
        return FAIL(
            context, FIFTEEN_UNSUPPORTED,
            "the method %s does not allow for walls; the method permutation explains any board",
            names[method]);
    if (!proof_is_classic(proof))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the method %s needs one blank and no repeated tiles; the method permutation "
                    "explains any board",
                    names[method]);
    if (method != FIFTEEN_PROOF_SNAKE && !puzzle_is_grid(proof->puzzle))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the method %s needs a flat grid, which %s is not; the method permutation "
                    "explains any board",
                    names[method], proof->puzzle->name);
    return FIFTEEN_OK;
}

static fifteen_status prove(struct proof *proof, const fifteen_working_options *options)
{
    switch (options->proof) {
    case FIFTEEN_PROOF_INVERSIONS:
        return prove_by_inversions(proof);
    case FIFTEEN_PROOF_SNAKE:
        return prove_by_snake(proof, options);
    case FIFTEEN_PROOF_CYCLES:
        return prove_by_cycles(proof);
    default:
        return prove_by_permutation(proof);
    }
}

static fifteen_status fill(fifteen_working *working, const fifteen_board *board,
                           const fifteen_board *goal, const fifteen_working_options *options)
{
    struct proof *proof = &working->proof;
    fifteen_status status = proof_create(board, goal, proof);
    if (status == FIFTEEN_OK)
        status = check_fit(proof, options);
    if (status == FIFTEEN_OK)
        status = prove(proof, options);
    working->findings = (fifteen_findings){
        .solvable = proof->solvable,
        .tile_to_cell = proof->start.tile_to_cell,
        .cell_to_tile = proof->start.cell_to_tile,
        .goal_tile_to_cell = proof->goal.tile_to_cell,
        .inversions = proof->start.inversions,
        .goal_inversions = proof->goal.inversions,
        .blank_distance = proof->blank_distance,
        .path = proof->path,
        .slots = proof->slots,
    };
    return status == FIFTEEN_OK ? writer_finish(&proof->writer) : status;
}

fifteen_status fifteen_working_create(const fifteen_board *board, const fifteen_board *goal,
                                      const fifteen_working_options *options,
                                      fifteen_working **working)
{
    *working = NULL;
    fifteen_context *context = board_context(board);
    fifteen_working_options chosen;
    fifteen_board *owned = NULL;
    fifteen_status status = options_copy(context, &chosen, sizeof chosen, options);
    if (status == FIFTEEN_OK)
        status = goal_resolve_whole(board, &goal, &owned, "a step-by-step proof");
    if (status == FIFTEEN_OK) {
        *working = memory_allocate(context, 1, sizeof **working);
        status = *working ? fill(*working, board, goal, &chosen) : FAIL_NO_MEMORY(context);
    }
    fifteen_board_free(owned);
    if (status != FIFTEEN_OK) {
        fifteen_working_free(*working);
        *working = NULL;
    }
    return status;
}

void fifteen_working_free(fifteen_working *working)
{
    if (!working)
        return;
    proof_free(&working->proof);
    memory_free(working->proof.context, working);
}

const fifteen_findings *fifteen_working_findings(const fifteen_working *working)
{
    return &working->findings;
}

/* The index of a step's title, or the number of entries if there is no such step. */
static size_t find_step(const struct proof_writer *writer, size_t step)
{
    size_t index = 0;
    while (index < writer->count && !(writer->entries[index].is_title && step-- == 0))
        index++;
    return index;
}

const char *fifteen_working_title(const fifteen_working *working, size_t step)
{
    const struct proof_writer *writer = &working->proof.writer;
    size_t title = find_step(writer, step);
    return title < writer->count ? writer->entries[title].item.text : NULL;
}

const fifteen_item *fifteen_working_item(const fifteen_working *working, size_t step, size_t index)
{
    const struct proof_writer *writer = &working->proof.writer;
    for (size_t i = find_step(writer, step) + 1; i < writer->count && !writer->entries[i].is_title;
         i++)
        if (index-- == 0)
            return &writer->entries[i].item;
    return NULL;
}
