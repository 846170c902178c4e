#include "explain/proof/proof.h"

#include "base/memory.h"

#include <fifteen/varikon.h>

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

void write_row(struct sheet *sheet, const char *heading, const uint32_t *numbers, uint32_t count)
{
    sheet_word(sheet, heading);
    for (uint32_t i = 0; i < count; i++)
        sheet_number(sheet, numbers[i]);
}

static void write_blocks(struct study *study)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_paragraph(sheet), "A block's colours name its home, so blocks are as good as "
                                        "numbered tiles. These numbers are used:");
    sheet_table(sheet, study->tiles + 1);
    sheet_word(sheet, "Block");
    char name[4];
    for (uint32_t tile = 1; fifteen_varikon_block(study->puzzle, tile, name); tile++)
        sheet_word(sheet, name);
    sheet_word(sheet, "Tile");
    for (uint32_t tile = 1; tile <= study->tiles; tile++)
        sheet_number(sheet, tile);
}

static void write_edges(struct sheet *sheet, const struct graph *graph)
{
    uint32_t ends = graph->first[graph->cells];
    if (ends == 0 || ends > 2 * MOST_SHOWN)
        return;
    struct text *text = sheet_formula(sheet, "Edges, by cell");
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

struct text *write_opening(struct study *study)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_step(sheet), "The board and the convention");
    if (study->puzzle->has_colours)
        write_blocks(study);
    if (study_is_small(study)) {
        sheet_board(sheet, "Board", study->start.board);
        sheet_board(sheet, "Goal", study->goal.board);
    } else {
        text_printf(sheet_paragraph(sheet),
                    "The puzzle (%s) has %u cells, too many to show, so this is a summary.",
                    study->puzzle->name, study->cells);
    }
    const struct graph *graph;
    if (study->puzzle->kind == PUZZLE_GRAPH && puzzle_graph(study->puzzle, &graph) == FIFTEEN_OK)
        write_edges(sheet, graph);
    struct text *text = sheet_paragraph(sheet);
    text_printf(text, "Cells are numbered from 1 in reading order%s. ",
                study->puzzle->sides.axes > 2 ? ", layer by layer" : "");
    return text;
}

struct text *write_conclusion(struct study *study, bool solvable)
{
    study->solvable = solvable;
    text_printf(sheet_step(&study->sheet), "Conclusion: %s", solvable ? "solvable" : "unsolvable");
    return sheet_paragraph(&study->sheet);
}

void write_parity_moral(struct study *study)
{
    struct text *text = sheet_paragraph(&study->sheet);
    if (!study->solvable)
        text_printf(text, "Lifting out any two tiles and swapping them would change the parity, "
                          "and make the board solvable.");
    else if (study->cells == 4)
        text_printf(text, "On 2x2 nothing else can stand in the way: the three tiles have only two "
                          "orders round the square, and parity tells them apart.");
    else if (puzzle_is_grid(study->puzzle))
        text_printf(text, "On a rectangle nothing else can stand in the way (Johnson and Story, "
                          "1879). The method cycles shows why, with the moves.");
    else
        text_printf(text, "By Wilson's theorem nothing else can stand in the way.");
}
