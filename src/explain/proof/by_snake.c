/* Archer's proof (1999), along a Hamiltonian path. A cell's place is its index along the path, and
 * a tile's slot is its index among the tiles along it. Moves along the path change no slot, and a
 * move between places i < j cycles the slots i to j - 1. First come the tests of what those cycles
 * generate, and then the words. */
#include "algebra/permutation.h"
#include "base/memory.h"
#include "explain/proof/proof.h"
#include "model/graph.h"
#include "theory/rule.h"

#include <string.h>

struct snake {
    const fifteen_context *context;
    const struct graph *graph;
    const uint32_t *path;
    uint32_t *places;     /* By cell. */
    uint32_t *difference; /* From each tile's slot in the goal to its slot on the board. */
};

/* Slots that overlapping cycles tie together, or a run of slots that no cycle moves. */
struct slot_range {
    enum group_kind kind; /* The group that its cycles generate. */
    uint32_t first;
    uint32_t end;
    bool closed; /* Whether the difference maps these slots to themselves. */
    bool passes; /* Whether it also permutes them by an element of the group. */
};

enum { THETA0_CYCLES = 2, SLOT_BITS = 3, SLOT_MASK = 7 };

/* The cycles within one range of slots. */
struct range_cycles {
    size_t count;
    bool any_odd;
    struct edge earliest[THETA0_CYCLES]; /* The first two, by place within the range. */
};

/* Counts the cycles that begin at a slot, and extends the range to hold them. */
static void add_cycles_at(const struct snake *snake, uint32_t slot, struct slot_range *range,
                          struct range_cycles *generators)
{
    uint32_t cell = snake->path[slot];
    for (uint32_t i = 0; i < graph_degree(snake->graph, cell); i++) {
        uint32_t end = snake->places[graph_neighbours(snake->graph, cell)[i]];
        if (end <= slot + 1)
            continue;
        if (generators->count < THETA0_CYCLES)
            generators->earliest[generators->count] =
                (struct edge){slot - range->first, end - range->first};
        generators->count++;
        generators->any_odd |= (end - slot) % 2 == 0;
        range->end = end > range->end ? end : range->end;
    }
}

static bool begins_cycle(const struct snake *snake, uint32_t slot)
{
    struct slot_range range = {.first = slot};
    struct range_cycles generators = {0};
    add_cycles_at(snake, slot, &range, &generators);
    return generators.count > 0;
}

/* A permutation of six slots is packed in a word. */
static uint32_t pack(const uint32_t *images, uint32_t first)
{
    uint32_t word = 0;
    for (uint32_t i = 0; i < THETA0_TILES; i++)
        word |= ((images[i] - first) & SLOT_MASK) << SLOT_BITS * i;
    return word;
}

static uint32_t follow(uint32_t word, struct edge cycle)
{
    uint32_t images[THETA0_TILES];
    for (uint32_t i = 0; i < THETA0_TILES; i++) {
        uint32_t slot = word >> SLOT_BITS * i & SLOT_MASK;
        images[i] = slot + 1 == cycle.b ? cycle.a : slot + (slot >= cycle.a && slot < cycle.b);
    }
    return pack(images, 0);
}

static bool is_listed(uint32_t word, const uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (words[i] == word)
            return true;
    return false;
}

/* Lists what two cycles generate on six slots, and returns false if that is too much for θ0. */
static bool list_theta0(const struct range_cycles *generators, uint32_t group[THETA0_ORDER])
{
    group[0] = pack((const uint32_t[]){0, 1, 2, 3, 4, 5}, 0);
    for (uint32_t next = 0, count = 1; next < count; next++) {
        for (uint32_t i = 0; i < THETA0_CYCLES; i++) {
            uint32_t product = follow(group[next], generators->earliest[i]);
            if (is_listed(product, group, count))
                continue;
            if (count == THETA0_ORDER)
                return false;
            group[count++] = product;
        }
    }
    return true;
}

static bool is_rotation_by(const struct snake *snake, const struct slot_range *range, uint32_t turn)
{
    uint32_t size = range->end - range->first;
    for (uint32_t i = 0; i < size; i++)
        if (snake->difference[range->first + i] != range->first + (i + turn) % size)
            return false;
    return true;
}

static bool test_evenness(const struct snake *snake, struct slot_range *range)
{
    uint32_t size = range->end - range->first;
    uint32_t *images = memory_allocate(snake->context, size, sizeof *images);
    if (!images)
        return false;
    for (uint32_t i = 0; i < size; i++)
        images[i] = snake->difference[range->first + i] - range->first;
    struct cycles cycles = cycles_of(snake->context, images, size);
    bool done = !cycles.failed;
    range->passes = cycles_sign(&cycles) > 0;
    cycles_clear(&cycles);
    memory_free(snake->context, images);
    return done;
}

/* Finds and tests the range that begins at `first`, which is 0 or the end of another. Returns false
 * if memory ran out. */
static bool test_range(const struct snake *snake, uint32_t first, struct slot_range *range)
{
    *range = (struct slot_range){.first = first, .end = first + 1, .closed = true};
    struct range_cycles generators = {0};
    for (uint32_t slot = first; slot < range->end; slot++)
        add_cycles_at(snake, slot, range, &generators);
    while (generators.count == 0 && range->end + 1 < snake->graph->cells &&
           !begins_cycle(snake, range->end))
        range->end++;
    const uint32_t *difference = snake->difference;
    for (uint32_t slot = first; slot < range->end; slot++)
        range->closed &= difference[slot] >= first && difference[slot] < range->end;

    uint32_t group[THETA0_ORDER] = {0};
    if (generators.count == 0) {
        range->passes = is_rotation_by(snake, range, 0);
    } else if (generators.count == 1) {
        range->kind = GROUP_CYCLIC;
        range->passes = range->closed && is_rotation_by(snake, range, difference[first] - first);
    } else if (generators.count == THETA0_CYCLES && range->end - first == THETA0_TILES &&
               list_theta0(&generators, group)) {
        range->kind = GROUP_THETA0;
        range->passes =
            range->closed && is_listed(pack(difference + first, first), group, THETA0_ORDER);
    } else if (generators.any_odd) {
        range->kind = GROUP_SYMMETRIC;
        range->passes = range->closed;
    } else {
        range->kind = GROUP_ALTERNATING;
        return !range->closed || test_evenness(snake, range);
    }
    return true;
}

enum { EDGES_SHOWN = 16, RANGES_SHOWN = 6, LONGEST_CYCLE_SHOWN = 9 };

static uint32_t slot_of(const struct proof *proof, const struct snake *snake,
                        const struct numbered_board *numbered, uint32_t number)
{
    uint32_t place = snake->places[numbered_cell(numbered, number)];
    return place - (place > snake->places[numbered_cell(numbered, proof->tiles)]);
}

static void write_path(struct proof *proof, const struct snake *snake)
{
    struct proof_writer *writer = &proof->writer;
    text_printf(writer_step(writer), "The snake");
    text_printf(writer_paragraph(writer),
                "This path visits every cell once. While the blank keeps to it, the tiles' order "
                "along it does not change, so only that order matters.");
    text_append_cells(writer_formula(writer, "Path, by cell"), snake->path, proof->cells);
    if (!proof_is_small(proof) || proof->puzzle->sides.axes < 2)
        return;
    fifteen_board *places;
    if (board_create_empty(proof->puzzle, &places) != FIFTEEN_OK) {
        writer->failed = true;
        return;
    }
    for (uint32_t cell = 0; cell < proof->cells; cell++)
        places->tiles[cell] = snake->places[cell] + 1;
    writer_board(writer, "Each cell's place on the path", places);
    fifteen_board_free(places);
}

static void write_slot_table(struct proof *proof, const struct snake *snake)
{
    struct proof_writer *writer = &proof->writer;
    writer_table(writer, proof->tiles + 1);
    writer_word(writer, "Tile");
    for (uint32_t number = 0; number < proof->tiles; number++)
        writer_number(writer, numbered_tile(&proof->goal, number));
    writer_word(writer, "Slot in goal");
    for (uint32_t number = 0; number < proof->tiles; number++)
        writer_number(writer, slot_of(proof, snake, &proof->goal, number) + 1);
    writer_word(writer, "Slot on board");
    for (uint32_t number = 0; number < proof->tiles; number++)
        writer_number(writer, proof->slots[number] + 1);
}

static void write_slots(struct proof *proof, const struct snake *snake)
{
    struct proof_writer *writer = &proof->writer;
    text_printf(writer_step(writer), "The tiles' slots");
    text_printf(
        writer_paragraph(writer),
        "Count the tiles along the path, skipping the blank, to give each its slot. The difference "
        "is the permutation that sends each tile's slot in the goal to its slot on the board.");
    if (proof_is_small(proof))
        write_slot_table(proof, snake);
    struct cycles cycles = cycles_of(proof->context, snake->difference, proof->tiles);
    text_append_some_cycles(writer_formula(writer, "Difference"), &cycles);
    struct text *text = writer_formula(writer, "Parity");
    text_append_count(text, cycles.length - cycles.count, "swap");
    text_printf(text, ", %s", odd_or_even(cycles.length - cycles.count));
    cycles_clear(&cycles);
}

static void write_chord(struct proof_writer *writer, uint32_t from, uint32_t to)
{
    text_printf(writer_cell(writer), "%u to %u", from + 1, to + 1);
    struct text *text = writer_cell(writer);
    text_printf(text, "(%u", from + 1);
    if (to - from > LONGEST_CYCLE_SHOWN)
        text_printf(text, " %u ...", from + 2);
    else
        for (uint32_t slot = from + 1; slot + 1 < to; slot++)
            text_printf(text, " %u", slot + 1);
    text_printf(text, " %u)", to);
    writer_number(writer, to - from);
    writer_word(writer, odd_or_even(to - from - 1));
}

static void write_chords(struct proof *proof, const struct snake *snake)
{
    struct proof_writer *writer = &proof->writer;
    const struct graph *graph = snake->graph;
    uint32_t total = graph->first[graph->cells] / 2 - (graph->cells - 1);
    text_printf(writer_step(writer), "The edges off the path");
    if (total == 0) {
        text_printf(writer_paragraph(writer), "There are none: the puzzle is a single line.");
        return;
    }
    struct text *text = writer_paragraph(writer);
    text_printf(text, "When the blank jumps from place i to a later place j, the tile in slot j - "
                      "1 takes slot i, and those between move up by one. That is the cycle "
                      "(i...j-1), and the jump back is its inverse. The puzzle has ");
    text_append_count(text, total, "such edge");
    text_printf(text, total > EDGES_SHOWN ? ". These are the first:" : ":");

    writer_table(writer, 4);
    static const char *const headings[] = {"Places", "Cycle of slots", "Length", "Parity"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        writer_word(writer, headings[i]);
    uint32_t left = total > EDGES_SHOWN ? EDGES_SHOWN / 2 : total;
    for (uint32_t place = 0; left > 0; place++) {
        uint32_t cell = snake->path[place];
        for (uint32_t i = 0; i < graph_degree(graph, cell) && left > 0; i++) {
            uint32_t other = snake->places[graph_neighbours(graph, cell)[i]];
            if (other > place + 1) {
                write_chord(writer, place, other);
                left--;
            }
        }
    }
}

static void write_range(struct proof_writer *writer, const struct slot_range *range)
{
    static const struct {
        const char *group;
        const char *findings[2];
    } words[] = {
        [GROUP_TRIVIAL] = {"no cycle moves a tile in, out or round.",
                           {"moves a tile", "moves nothing"}},
        [GROUP_CYCLIC] = {"there is only one cycle, and its powers rotate these slots.",
                          {"is no rotation", "is a rotation"}},
        [GROUP_THETA0] = {"the products of the two cycles, listed in full, are only 120 of the "
                          "720 permutations. This is Wilson's exception θ0.",
                          {"is not among them", "is among them"}},
        [GROUP_ALTERNATING] =
            {"every cycle has odd length, so every product of them is even. Their products and "
             "conjugates include each (k k+1 k+2), and those generate all the even permutations.",
             {"is odd", "is even"}},
        [GROUP_SYMMETRIC] =
            {"the products of the cycles include each (k k+1 k+2), and so all the even "
             "permutations. A cycle of even length is odd, and adds the rest.",
             {"", "can be made, whether it is odd or even"}},
    };
    struct text *text = writer_paragraph(writer);
    if (range->end - range->first == 1)
        text_printf(text, "Slot %u", range->end);
    else
        text_printf(text, "Slots %u to %u", range->first + 1, range->end);
    text_printf(text, ": %s Here the difference %s.", words[range->kind].group,
                range->closed ? words[range->kind].findings[range->passes]
                              : "takes a tile to a slot outside, which no cycle does");
}

static fifteen_status write_verdict(struct proof *proof, const struct snake *snake)
{
    text_printf(writer_step(&proof->writer), "What the cycles generate");
    text_printf(writer_paragraph(&proof->writer),
                "The blank can walk along the path to any of those edges, so moves make exactly "
                "the products of their cycles.");
    bool solvable = true;
    uint32_t count = 0;
    for (struct slot_range range = {0}; range.end < proof->tiles; count++) {
        if (!test_range(snake, range.end, &range))
            return FAIL_NO_MEMORY(proof->context);
        if (count < RANGES_SHOWN || (solvable && !range.passes))
            write_range(&proof->writer, &range);
        solvable &= range.passes;
    }
    if (count > RANGES_SHOWN)
        text_printf(writer_paragraph(&proof->writer),
                    "There are %u such ranges of slots, each tested in the same way.", count);
    text_printf(
        write_conclusion(proof, solvable),
        solvable
            ? "The difference is a product of the edges' cycles, so moves can undo it. The blank "
              "then slides home along the path."
            : "The difference is not a product of the edges' cycles, so no moves can undo it.");
    return FIFTEEN_OK;
}

static fifteen_status write_argument(struct proof *proof, const struct snake *snake)
{
    images_invert(snake->places, snake->path, proof->cells);
    for (uint32_t number = 0; number < proof->tiles; number++) {
        proof->slots[number] = slot_of(proof, snake, &proof->start, number);
        snake->difference[slot_of(proof, snake, &proof->goal, number)] = proof->slots[number];
    }
    text_printf(
        write_opening(proof),
        "Archer's method (1999) also counts along a path: a cell's number on it is its place, and "
        "a tile's is its slot. The cycle (a b c) sends slot a to b, b to c, and c to a.");
    write_path(proof, snake);
    write_slots(proof, snake);
    write_chords(proof, snake);
    return write_verdict(proof, snake);
}

static fifteen_status choose_path(struct proof *proof, const struct graph *graph,
                                  const fifteen_working_options *options)
{
    if (!options->path)
        return hamiltonian_find(proof->puzzle, graph, proof->path);
    fifteen_status status = hamiltonian_check(proof->puzzle, options->path, options->path_length);
    if (status == FIFTEEN_OK)
        memcpy(proof->path, options->path, proof->cells * sizeof *proof->path);
    return status;
}

fifteen_status prove_by_snake(struct proof *proof, const fifteen_working_options *options)
{
    fifteen_context *context = proof->context;
    proof->path = memory_allocate(context, proof->cells, sizeof *proof->path);
    proof->slots = memory_allocate(context, proof->cells, sizeof *proof->slots);
    struct snake snake = {
        .context = context,
        .path = proof->path,
        .places = memory_allocate(context, proof->cells, sizeof *snake.places),
        .difference = memory_allocate(context, proof->cells, sizeof *snake.difference),
    };
    fifteen_status status = proof->path && proof->slots && snake.places && snake.difference
                                ? puzzle_graph(proof->puzzle, &snake.graph)
                                : FAIL_NO_MEMORY(context);
    if (status == FIFTEEN_OK)
        status = choose_path(proof, snake.graph, options);
    if (status == FIFTEEN_OK)
        status = write_argument(proof, &snake);
    memory_free(context, snake.places);
    memory_free(context, snake.difference);
    return status;
}
