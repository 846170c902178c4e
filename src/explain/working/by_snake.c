/* Archer's snake: the tiles' order along a path, and what the other edges do to it. */
#include "base/memory.h"
#include "explain/working/methods.h"
#include "explain/working/path.h"
#include "explain/working/phrases.h"
#include "explain/working/snake.h"

#include <string.h>

enum { EDGES_SHOWN = 16, STRETCHES_SHOWN = 6, LONGEST_CYCLE_SHOWN = 9 };

static uint32_t slot_of(const struct study *study, const struct snake *snake,
                        const struct reading *reading, uint32_t number)
{
    uint32_t place = snake->places[reading_cell(reading, number)];
    return place - (place > snake->places[reading_cell(reading, study->tiles)]);
}

static void write_path(struct study *study, const struct snake *snake)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_step(sheet), "The snake");
    text_printf(sheet_paragraph(sheet),
                "This path visits every cell once. While the blank keeps to it, the tiles' order "
                "along it does not change, so only that order matters.");
    text_append_cells(sheet_formula(sheet, "Path, by cell"), snake->path, study->cells);
    if (!study_is_small(study) || study->puzzle->sides.axes < 2)
        return;
    fifteen_board *places;
    if (board_create_empty(study->puzzle, &places) != FIFTEEN_OK) {
        sheet->failed = true;
        return;
    }
    for (uint32_t cell = 0; cell < study->cells; cell++)
        places->tiles[cell] = snake->places[cell] + 1;
    sheet_board(sheet, "Each cell's place on the path", places);
    fifteen_board_free(places);
}

static void write_slot_table(struct study *study, const struct snake *snake)
{
    struct sheet *sheet = &study->sheet;
    sheet_table(sheet, study->tiles + 1);
    sheet_word(sheet, "Tile");
    for (uint32_t number = 0; number < study->tiles; number++)
        sheet_number(sheet, reading_tile(&study->goal, number));
    sheet_word(sheet, "Slot in goal");
    for (uint32_t number = 0; number < study->tiles; number++)
        sheet_number(sheet, slot_of(study, snake, &study->goal, number) + 1);
    sheet_word(sheet, "Slot on board");
    for (uint32_t number = 0; number < study->tiles; number++)
        sheet_number(sheet, study->slots[number] + 1);
}

static void write_slots(struct study *study, const struct snake *snake)
{
    struct sheet *sheet = &study->sheet;
    text_printf(sheet_step(sheet), "The tiles' slots");
    text_printf(sheet_paragraph(sheet),
                "Count the tiles along the path, skipping the blank, to give each its slot. The "
                "difference sends each tile's slot in the goal to its slot on the board.");
    if (study_is_small(study))
        write_slot_table(study, snake);
    struct cycles cycles = cycles_of(study->context, snake->difference, study->tiles);
    text_append_some_cycles(sheet_formula(sheet, "Difference"), &cycles);
    struct text *text = sheet_formula(sheet, "Parity");
    text_append_count(text, cycles.length - cycles.count, "swap");
    text_printf(text, ", %s", odd_or_even(cycles.length - cycles.count));
    cycles_clear(&cycles);
}

static void write_edge(struct sheet *sheet, uint32_t from, uint32_t to)
{
    text_printf(sheet_cell(sheet), "%u to %u", from + 1, to + 1);
    struct text *text = sheet_cell(sheet);
    text_printf(text, "(%u", from + 1);
    if (to - from > LONGEST_CYCLE_SHOWN)
        text_printf(text, " %u ...", from + 2);
    else
        for (uint32_t slot = from + 1; slot + 1 < to; slot++)
            text_printf(text, " %u", slot + 1);
    text_printf(text, " %u)", to);
    sheet_number(sheet, to - from);
    sheet_word(sheet, odd_or_even(to - from - 1));
}

static void write_edges(struct study *study, const struct snake *snake)
{
    struct sheet *sheet = &study->sheet;
    const struct graph *graph = snake->graph;
    uint32_t total = graph->first[graph->cells] / 2 - (graph->cells - 1);
    text_printf(sheet_step(sheet), "The edges off the path");
    if (total == 0) {
        text_printf(sheet_paragraph(sheet), "There are none: the puzzle is a single line.");
        return;
    }
    struct text *text = sheet_paragraph(sheet);
    text_printf(text, "When the blank jumps from place i to a later place j, the tile in slot j - "
                      "1 takes slot i, and those between move up by one. That is the cycle "
                      "(i...j-1), and the jump back is its inverse. The puzzle has ");
    text_append_count(text, total, "such edge");
    text_printf(text, total > EDGES_SHOWN ? ". These are the first:" : ":");

    sheet_table(sheet, 4);
    static const char *const headings[] = {"Places", "Cycle of slots", "Length", "Parity"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        sheet_word(sheet, headings[i]);
    uint32_t left = total > EDGES_SHOWN ? EDGES_SHOWN / 2 : total;
    for (uint32_t place = 0; left > 0; place++) {
        uint32_t cell = snake->path[place];
        for (uint32_t i = 0; i < graph_degree(graph, cell) && left > 0; i++) {
            uint32_t other = snake->places[graph_neighbours(graph, cell)[i]];
            if (other > place + 1) {
                write_edge(sheet, place, other);
                left--;
            }
        }
    }
}

static void write_stretch(struct sheet *sheet, const struct stretch *stretch)
{
    static const struct {
        const char *group;
        const char *findings[2];
    } words[] = {
        [STRETCH_FIXED] = {"no cycle moves a tile in, out or round.",
                           {"moves a tile", "moves nothing"}},
        [STRETCH_ROTATED] = {"there is only one cycle, and its powers rotate these slots.",
                             {"is no rotation", "is a rotation"}},
        [STRETCH_THETA0] = {"the products of the two cycles, listed in full, are only 120 of the "
                            "720 permutations. This is Wilson's exception θ0.",
                            {"is not among them", "is among them"}},
        [STRETCH_ALTERNATING] =
            {"every cycle has odd length, so every product of them is even. Their products and "
             "conjugates include each (k k+1 k+2), and those generate all the even permutations.",
             {"is odd", "is even"}},
        [STRETCH_SYMMETRIC] =
            {"the products of the cycles include each (k k+1 k+2), and so all the even "
             "permutations. A cycle of even length is odd, and adds the rest.",
             {"", "can be made, whether it is odd or even"}},
    };
    struct text *text = sheet_paragraph(sheet);
    if (stretch->end - stretch->first == 1)
        text_printf(text, "Slot %u", stretch->end);
    else
        text_printf(text, "Slots %u to %u", stretch->first + 1, stretch->end);
    text_printf(text, ": %s Here the difference %s.", words[stretch->kind].group,
                stretch->closed ? words[stretch->kind].findings[stretch->passes]
                                : "takes a tile to a slot outside, which no cycle does");
}

static fifteen_status write_verdict(struct study *study, const struct snake *snake)
{
    text_printf(sheet_step(&study->sheet), "What the cycles generate");
    text_printf(sheet_paragraph(&study->sheet),
                "The blank can walk along the path to any of those edges, so moves make exactly "
                "the products of their cycles.");
    bool solvable = true;
    uint32_t count = 0;
    for (struct stretch stretch = {0}; stretch.end < study->tiles; count++) {
        if (!snake_judge(snake, stretch.end, &stretch))
            return FAIL_NO_MEMORY(study->context);
        if (count < STRETCHES_SHOWN || (solvable && !stretch.passes))
            write_stretch(&study->sheet, &stretch);
        solvable &= stretch.passes;
    }
    if (count > STRETCHES_SHOWN)
        text_printf(sheet_paragraph(&study->sheet),
                    "There are %u such stretches of slots, each tested in the same way.", count);
    text_printf(
        write_conclusion(study, solvable),
        solvable
            ? "The difference is a product of the edges' cycles, so moves can undo it. The blank "
              "then slides home along the path."
            : "The difference is not a product of the edges' cycles, so no moves can undo it.");
    return FIFTEEN_OK;
}

static fifteen_status write_argument(struct study *study, const struct snake *snake)
{
    images_invert(snake->places, snake->path, study->cells);
    for (uint32_t number = 0; number < study->tiles; number++) {
        study->slots[number] = slot_of(study, snake, &study->start, number);
        snake->difference[slot_of(study, snake, &study->goal, number)] = study->slots[number];
    }
    text_printf(write_opening(study),
                "Following Archer (1999), each also has a place along a path, and each tile a "
                "slot. The cycle (a b c) sends slot a to b, b to c, and c to a.");
    write_path(study, snake);
    write_slots(study, snake);
    write_edges(study, snake);
    return write_verdict(study, snake);
}

static fifteen_status choose_path(struct study *study, const struct graph *graph,
                                  const fifteen_working_options *options)
{
    if (!options->path)
        return path_find(study->puzzle, graph, study->path);
    fifteen_status status = path_check(study->puzzle, options->path, options->path_length);
    if (status == FIFTEEN_OK)
        memcpy(study->path, options->path, study->cells * sizeof *study->path);
    return status;
}

fifteen_status argue_by_snake(struct study *study, const fifteen_working_options *options)
{
    fifteen_context *context = study->context;
    study->path = memory_allocate(context, study->cells, sizeof *study->path);
    study->slots = memory_allocate(context, study->cells, sizeof *study->slots);
    struct snake snake = {
        .context = context,
        .path = study->path,
        .places = memory_allocate(context, study->cells, sizeof *snake.places),
        .difference = memory_allocate(context, study->cells, sizeof *snake.difference),
    };
    fifteen_status status = study->path && study->slots && snake.places && snake.difference
                                ? puzzle_graph(study->puzzle, &snake.graph)
                                : FAIL_NO_MEMORY(context);
    if (status == FIFTEEN_OK)
        status = choose_path(study, snake.graph, options);
    if (status == FIFTEEN_OK)
        status = write_argument(study, &snake);
    memory_free(context, snake.places);
    memory_free(context, snake.difference);
    return status;
}
