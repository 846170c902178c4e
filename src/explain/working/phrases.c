#include "explain/working/phrases.h"

#include <fifteen/varikon.h>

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
