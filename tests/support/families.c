#include "support/families.h"

#include "model/board.h"
#include "model/moves.h"
#include "theory/rule.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A graph as it grows. */
struct sketch {
    struct random *random;
    uint32_t limit;
    uint32_t cells;
    struct edge *edges;
    size_t count;
};

static void join(struct sketch *sketch, uint32_t a, uint32_t b)
{
    sketch->edges[sketch->count++] = (struct edge){a, b};
}

static uint32_t any_cell(struct sketch *sketch)
{
    return random_below(sketch->random, sketch->cells);
}

static uint32_t up_to(struct sketch *sketch, uint32_t most)
{
    return 1 + random_below(sketch->random, most);
}

/* Hangs a path of new cells, as many as there is room for, on `cell`, and returns its end. */
static uint32_t grow(struct sketch *sketch, uint32_t cell, uint32_t length)
{
    for (; length > 0 && sketch->cells < sketch->limit; length--) {
        join(sketch, cell, sketch->cells);
        cell = sketch->cells++;
    }
    return cell;
}

static void add_chords(struct sketch *sketch, size_t count)
{
    for (; count > 0; count--) {
        uint32_t cell = any_cell(sketch);
        join(sketch, cell, any_cell(sketch));
    }
}

static void draw_tree(struct sketch *sketch)
{
    uint32_t longest = up_to(sketch, 4);
    uint32_t recent = up_to(sketch, 2) == 1 ? 3 : sketch->limit;
    while (sketch->cells < sketch->limit) {
        uint32_t back = up_to(sketch, recent < sketch->cells ? recent : sketch->cells);
        grow(sketch, sketch->cells - back, up_to(sketch, longest));
    }
}

static void draw_spider(struct sketch *sketch)
{
    grow(sketch, 0, up_to(sketch, sketch->limit / 3));
    grow(sketch, 0, up_to(sketch, sketch->limit / 3));
    grow(sketch, 0, sketch->limit);
}

static void draw_cycle(struct sketch *sketch)
{
    join(sketch, 0, grow(sketch, 0, sketch->limit));
}

static void draw_theta(struct sketch *sketch)
{
    uint32_t fork = grow(sketch, 0, up_to(sketch, sketch->limit / 3));
    join(sketch, fork, grow(sketch, 0, up_to(sketch, sketch->limit / 3)));
    join(sketch, fork, grow(sketch, 0, sketch->limit));
}

static void draw_chords(struct sketch *sketch)
{
    draw_cycle(sketch);
    add_chords(sketch, up_to(sketch, 5));
}

static void draw_ears(struct sketch *sketch)
{
    uint32_t longest = up_to(sketch, sketch->limit / 4);
    join(sketch, 0, grow(sketch, 0, 1 + up_to(sketch, longest)));
    while (sketch->cells < sketch->limit) {
        uint32_t from = any_cell(sketch);
        uint32_t to = (from + up_to(sketch, sketch->cells - 1)) % sketch->cells;
        join(sketch, to, grow(sketch, from, up_to(sketch, longest)));
    }
}

static void draw_cactus(struct sketch *sketch)
{
    uint32_t longest = 1 + up_to(sketch, sketch->limit / 2);
    while (sketch->cells < sketch->limit) {
        uint32_t gate = any_cell(sketch);
        join(sketch, gate, grow(sketch, gate, up_to(sketch, longest)));
    }
}

/* Small theta graphs, θ0 among them, on corridors. */
static void draw_blocks(struct sketch *sketch)
{
    while (sketch->cells < sketch->limit) {
        uint32_t gate = any_cell(sketch);
        gate = grow(sketch, gate, up_to(sketch, 3) - 1);
        uint32_t fork = grow(sketch, gate, 2);
        join(sketch, fork, grow(sketch, gate, 2));
        join(sketch, fork, grow(sketch, gate, up_to(sketch, 4) - 1));
    }
}

static void draw_lollipop(struct sketch *sketch)
{
    join(sketch, 0, grow(sketch, 0, 1 + up_to(sketch, sketch->limit - 3)));
    grow(sketch, 0, sketch->limit);
}

static void draw_sparse(struct sketch *sketch)
{
    sketch->cells = sketch->limit;
    add_chords(sketch, sketch->limit - 2 + up_to(sketch, sketch->limit));
}

static void draw_dense(struct sketch *sketch)
{
    sketch->cells = sketch->limit;
    add_chords(sketch, (size_t)sketch->limit * (2 + up_to(sketch, 30)));
}

/* A hole keeps its cell but has no edges. */
static void draw_lattice(struct sketch *sketch, uint32_t axes, bool wraps, uint32_t holes)
{
    uint32_t side = (uint32_t)(pow(sketch->limit, 1.0 / axes) + 1e-9);
    uint32_t layer = axes == 2 ? side : side * side;
    sketch->cells = sketch->limit / layer * layer;
    bool *missing = calloc(sketch->cells, sizeof *missing);
    for (; holes > 0; holes--)
        missing[any_cell(sketch)] = true;
    for (uint32_t cell = 0; cell < sketch->cells; cell++) {
        for (uint32_t stride = 1; stride <= layer; stride *= side) {
            uint32_t span = stride == layer ? sketch->cells : stride * side;
            uint32_t next = cell - cell % span + (cell + stride) % span;
            if ((wraps || next > cell) && !missing[cell] && !missing[next])
                join(sketch, cell, next);
        }
    }
    free(missing);
}

static void draw_holes(struct sketch *sketch)
{
    draw_lattice(sketch, 2, false, up_to(sketch, sketch->limit / 4));
}

static void draw_torus(struct sketch *sketch)
{
    draw_lattice(sketch, 2, true, 0);
}

static void draw_box(struct sketch *sketch)
{
    draw_lattice(sketch, 3, false, 0);
}

static void (*const draw_family[FAMILY_COUNT])(struct sketch *sketch) = {
    [FAMILY_TREE] = draw_tree,     [FAMILY_SPIDER] = draw_spider, [FAMILY_CYCLE] = draw_cycle,
    [FAMILY_THETA] = draw_theta,   [FAMILY_CHORDS] = draw_chords, [FAMILY_EARS] = draw_ears,
    [FAMILY_CACTUS] = draw_cactus, [FAMILY_BLOCKS] = draw_blocks, [FAMILY_LOLLIPOP] = draw_lollipop,
    [FAMILY_SPARSE] = draw_sparse, [FAMILY_DENSE] = draw_dense,   [FAMILY_HOLES] = draw_holes,
    [FAMILY_TORUS] = draw_torus,   [FAMILY_BOX] = draw_box,
};

struct graph family_graph(fifteen_context *context, enum family family, uint32_t cells,
                          struct random *random)
{
    struct sketch sketch = {random, cells, 1, calloc(cells, 32 * sizeof(struct edge)), 0};
    draw_family[family](&sketch);
    uint32_t *names = calloc(sketch.cells, sizeof *names);
    deal_tiles(names, sketch.cells, 1, 0, random);
    for (size_t i = 0; i < sketch.count; i++)
        sketch.edges[i] = (struct edge){names[sketch.edges[i].a], names[sketch.edges[i].b]};
    struct graph graph;
    assert_true(graph_create(context, sketch.cells, sketch.edges, sketch.count, &graph));
    free(names);
    free(sketch.edges);
    return graph;
}

static void exchange(uint32_t *values, uint32_t a, uint32_t b)
{
    uint32_t held = values[a];
    values[a] = values[b];
    values[b] = held;
}

void deal_again(uint32_t *values, uint32_t count, struct random *random)
{
    for (uint32_t i = 1; i < count; i++)
        exchange(values, i, random_below(random, i + 1));
}

void deal_tiles(uint32_t *tiles, uint32_t cells, uint32_t blanks, uint32_t colours,
                struct random *random)
{
    for (uint32_t i = 0; i < cells; i++)
        tiles[i] = i + blanks >= cells ? 0 : 1 + (colours ? random_below(random, colours) : i);
    deal_again(tiles, cells, random);
}

static void shuffle_zone(struct decomposition *parts, const struct puzzle_part *part,
                         struct random *random)
{
    uint32_t *tiles = parts->start.tiles + part->first;
    if (part->group == GROUP_CYCLIC) {
        uint32_t turn = random_below(random, part->size);
        for (uint32_t i = 0; i < part->size; i++)
            tiles[i] = parts->goal.tiles[part->first + (i + turn) % part->size];
    } else if (part->group != GROUP_TRIVIAL) {
        do
            deal_again(tiles, part->size, random);
        while (!rule_passes(parts, part));
    }
}

void deal_reachable(fifteen_context *context, const struct graph *graph, const uint32_t *goal,
                    uint32_t *tiles, struct random *random)
{
    memcpy(tiles, goal, graph->cells * sizeof *tiles);
    for (uint32_t i = 0; i < 100 * graph->cells; i++) {
        uint32_t cell = random_below(random, graph->cells);
        while (tiles[cell] == 0 && graph_degree(graph, cell) > 0 && random_below(random, 8) > 0) {
            uint32_t next =
                graph_neighbours(graph, cell)[random_below(random, graph_degree(graph, cell))];
            exchange(tiles, cell, next);
            cell = next;
        }
    }
    struct decomposition parts;
    assert_true(decomposition_create(&(struct graph_problem){context, graph, tiles, goal}, &parts));
    assert_true(rule_holds(&parts));
    for (const struct puzzle_part *part = parts.list; part < parts.list + parts.count; part++) {
        shuffle_zone(&parts, part, random);
        for (uint32_t slot = part->first; slot < part->first + part->size; slot++)
            tiles[parts.start.cells[slot]] = parts.start.tiles[slot];
    }
    decomposition_free(&parts);
}

enum { CASE_NUMBERS = 256 };

/* The numbers between one key of a line and the next. */
static uint32_t read_numbers(const char *line, const char *key, uint32_t numbers[CASE_NUMBERS])
{
    uint32_t count = 0;
    for (char *at = strstr(line, key) + strlen(key); *at != '"' && count < CASE_NUMBERS; at++)
        if (*at >= '0' && *at <= '9')
            numbers[count++] = (uint32_t)strtoul(at, &at, 10);
    return count;
}

size_t for_each_graph_case(fifteen_context *context,
                           void (*visit)(const struct graph_problem *layout, bool reachable))
{
    char line[4096];
    FILE *file = fopen(FIFTEEN_CASES "/graphs.jsonl", "r");
    assert_non_null(file);
    size_t cases = 0;
    for (; fgets(line, sizeof line, file); cases++) {
        uint32_t ends[CASE_NUMBERS] = {0};
        uint32_t tiles[CASE_NUMBERS];
        uint32_t goal[CASE_NUMBERS];
        struct edge edges[CASE_NUMBERS / 2];
        size_t count = read_numbers(line, "\"edges\"", ends) / 2;
        for (size_t i = 0; i < count; i++)
            edges[i] = (struct edge){ends[2 * i] - 1, ends[2 * i + 1] - 1};
        uint32_t cells = read_numbers(line, "\"start\"", tiles);
        assert_int_equal(read_numbers(line, "\"goal\"", goal), cells);
        struct graph graph;
        assert_true(graph_create(context, cells, edges, count, &graph));
        visit(&(struct graph_problem){context, &graph, tiles, goal}, !strstr(line, "null"));
        graph_free(context, &graph);
    }
    fclose(file);
    return cases;
}

bool thorough_run(void)
{
    const char *setting = getenv("FIFTEEN_THOROUGH");
    return setting && strcmp(setting, "1") == 0;
}

static struct pair pair_of(fifteen_puzzle *puzzle, const uint32_t *tiles, const uint32_t *goal)
{
    struct pair pair;
    assert_ok(board_create_empty(puzzle, &pair.board));
    assert_ok(board_create_empty(puzzle, &pair.goal));
    memcpy(pair.board->tiles, tiles, puzzle->cell_count * sizeof *tiles);
    memcpy(pair.goal->tiles, goal, puzzle->cell_count * sizeof *goal);
    fifteen_puzzle_free(puzzle);
    return pair;
}

fifteen_puzzle *puzzle_on(fifteen_context *context, const struct graph *graph)
{
    struct edge *edges = test_calloc(graph->first[graph->cells] + 1, sizeof *edges);
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++)
            edges[i] = (struct edge){cell, graph->neighbours[i]};
    fifteen_puzzle *puzzle;
    assert_ok(puzzle_create_graph(context, "test", &(struct sides){1, {graph->cells}}, edges,
                                  graph->first[graph->cells], &puzzle));
    test_free(edges);
    return puzzle;
}

struct pair pair_on(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                    const uint32_t *goal)
{
    return pair_of(puzzle_on(context, graph), tiles, goal);
}

struct pair pair_dealt(fifteen_context *context, enum family family, uint32_t cells,
                       uint32_t blanks, uint32_t colours, struct random *random)
{
    uint32_t tiles[MAX_PAIR_CELLS];
    uint32_t goal[MAX_PAIR_CELLS];
    struct graph graph = family_graph(context, family, cells, random);
    deal_tiles(goal, graph.cells, blanks < graph.cells ? blanks : graph.cells, colours, random);
    deal_reachable(context, &graph, goal, tiles, random);
    struct pair pair = pair_on(context, &graph, tiles, goal);
    graph_free(context, &graph);
    return pair;
}

struct pair pair_walked(fifteen_context *context, const char *puzzle_name, uint32_t blanks,
                        uint32_t alike, unsigned slides, struct random *random)
{
    fifteen_puzzle *puzzle;
    const struct graph *graph;
    assert_ok(fifteen_puzzle_create(context, puzzle_name, &puzzle));
    assert_ok(puzzle_graph(puzzle, &graph));
    uint32_t tiles[MAX_PAIR_CELLS] = {0};
    uint32_t goal[MAX_PAIR_CELLS] = {0};
    for (uint32_t cell = 0; cell + blanks < graph->cells; cell++)
        tiles[cell] = goal[cell] = 1 + cell / alike;
    while (slides > 0) {
        uint32_t from = random_below(random, graph->cells);
        uint32_t to =
            graph_neighbours(graph, from)[random_below(random, graph_degree(graph, from))];
        if (tiles[from] != 0 && tiles[to] == 0) {
            slide_play((struct slide){from, to}, tiles);
            slides--;
        }
    }
    return pair_of(puzzle, tiles, goal);
}

void pair_free(struct pair pair)
{
    fifteen_board_free(pair.board);
    fifteen_board_free(pair.goal);
}

static void replay(struct pair pair, const fifteen_moves *moves)
{
    const fifteen_puzzle *puzzle = pair.board->puzzle;
    uint32_t tiles[MAX_PAIR_CELLS];
    memcpy(tiles, pair.board->tiles, puzzle->cell_count * sizeof *tiles);
    for (size_t i = 0; i < moves->length; i++) {
        struct slide slide = moves->slides[i];
        assert_true(puzzle_has_edge(puzzle, slide.from, slide.to));
        assert_true(tiles[slide.from] != 0 && tiles[slide.to] == 0);
        tiles[slide.to] = tiles[slide.from];
        tiles[slide.from] = 0;
    }
    assert_memory_equal(tiles, pair.goal->tiles, puzzle->cell_count * sizeof *tiles);
}

fifteen_status pair_solve(struct pair pair, fifteen_solve_options options, fifteen_limits limits,
                          fifteen_solution **solution)
{
    options.struct_size = sizeof options;
    limits.struct_size = sizeof limits;
    fifteen_status status = fifteen_solve(pair.board, pair.goal, &options, &limits, solution);
    for (size_t i = 0; *solution && i < fifteen_solution_count(*solution); i++) {
        const fifteen_moves *moves = fifteen_solution_moves(*solution, i);
        if (moves->steps)
            assert_solves(pair.board, pair.goal, moves);
        else
            replay(pair, moves);
        assert_true(fifteen_solution_lower_bound(*solution) <= moves->length);
    }
    return status;
}
