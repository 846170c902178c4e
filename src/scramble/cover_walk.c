/* Scrambles by walks of the blank that visit every cell: a random walk, and Zimmerman's methods. */
#include "scramble/scramble.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/moves.h"
#include "theory/block_tree.h"

enum { MAX_WALK_STEPS = 200 * 1000 * 1000, STEPS_BETWEEN_POLLS = 1 << 16 };

struct cover_walk {
    fifteen_board *board;
    const struct budget *budget;
    bool *visited;      /* By cell. */
    uint32_t unvisited; /* Counts only the cells that a blank can reach. */
    uint32_t steps;
    fifteen_status status; /* It has no message. Anything but FIFTEEN_OK ends the walk. */
    bool keeps_moves;
    bool takes_directions;
    fifteen_moves moves;
};

static bool walk_goes_on(const struct cover_walk *walk)
{
    return walk->unvisited > 0 && walk->status == FIFTEEN_OK;
}

/* Counts the tiles in components that have a blank. */
static fifteen_status count_unvisited(struct cover_walk *walk)
{
    const fifteen_board *board = walk->board;
    if (board->puzzle->kind != PUZZLE_GRAPH) {
        walk->unvisited = board->puzzle->cell_count - board_count_blanks(board);
        return FIFTEEN_OK;
    }
    struct block_tree tree;
    if (!block_tree_create(board_context(board), &board->puzzle->graph, board->tiles, &tree))
        return FAIL_NO_MEMORY(board_context(board));
    for (uint32_t i = 0; i < tree.component_count; i++)
        if (tree.components[i].blanks > 0)
            walk->unvisited += tree.components[i].size - tree.components[i].blanks;
    block_tree_free(&tree);
    return FIFTEEN_OK;
}

static fifteen_status check_limits(const struct cover_walk *walk)
{
    if (walk->moves.failed)
        return FIFTEEN_NO_MEMORY;
    uint64_t bytes =
        (uint64_t)walk->moves.capacity * (walk->takes_directions ? 1 : sizeof(struct slide));
    return bytes > walk->budget->limits.memory ? FIFTEEN_MEMORY_LIMIT : budget_poll(walk->budget);
}

/* Takes a blank to a neighbouring cell. If that is blank too, the step counts but is no move. */
static void walk_step(struct cover_walk *walk, uint32_t blank, uint32_t next)
{
    if (++walk->steps > MAX_WALK_STEPS)
        walk->status = FIFTEEN_UNSUPPORTED;
    else if (walk->steps % STEPS_BETWEEN_POLLS == 0 && walk->status == FIFTEEN_OK)
        walk->status = check_limits(walk);
    if (walk->board->tiles[next] == BLANK)
        return;
    struct slide slide = {next, blank};
    slide_play(slide, walk->board->tiles);
    walk->unvisited -= !walk->visited[next];
    walk->visited[next] = true;
    if (walk->keeps_moves && walk->takes_directions)
        moves_push(&walk->moves, moves_blank_direction(walk->board->puzzle->grid, slide));
    else if (walk->keeps_moves)
        moves_push_slide(&walk->moves, slide);
}

struct walking_blank {
    uint32_t cell;
    uint32_t previous; /* Equal to `cell` if the blank may go any way. */
};

static uint32_t draw_neighbour(const struct graph *graph, struct walking_blank blank,
                               struct random *random)
{
    const uint32_t *neighbours = graph_neighbours(graph, blank.cell);
    uint32_t degree = graph_degree(graph, blank.cell);
    if (blank.previous == blank.cell || degree == 1)
        return neighbours[random_below(random, degree)];
    uint32_t index = random_below(random, degree - 1);
    return neighbours[index + (neighbours[index] >= blank.previous)];
}

/* A non-backtracking random walk. Undoing the last step would waste a quarter of a grid's moves,
 * and make a long corridor take quadratic time. */
static fifteen_status walk_at_random(struct cover_walk *walk, struct random *random)
{
    const fifteen_board *board = walk->board;
    fifteen_context *context = board_context(board);
    const struct graph *graph;
    fifteen_status status = puzzle_graph(board->puzzle, &graph);
    if (status != FIFTEEN_OK)
        return status;
    struct walking_blank *blanks =
        memory_allocate(context, board_count_blanks(board), sizeof *blanks);
    if (!blanks)
        return FAIL_NO_MEMORY(context);
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        if (board->tiles[cell] == BLANK && graph_degree(graph, cell) > 0)
            blanks[count++] = (struct walking_blank){cell, cell};

    while (walk_goes_on(walk)) {
        struct walking_blank *blank = &blanks[count > 1 ? random_below(random, count) : 0];
        uint32_t cell = blank->cell;
        uint32_t next = draw_neighbour(graph, *blank, random);
        /* A blank that meets another stays where it is. */
        *blank = (struct walking_blank){board->tiles[next] == BLANK ? cell : next, cell};
        walk_step(walk, cell, next);
    }
    memory_free(context, blanks);
    return FIFTEEN_OK;
}

/* Zimmerman's methods: trips of the blank, each to a random cell that it has not visited. */
struct trip {
    struct cover_walk *walk;
    struct random *random;
    struct grid grid;
    uint32_t blank;
    uint32_t target;
};

/* The column or row of each side, indexed by direction. */
struct rectangle {
    uint32_t side[DIRECTIONS];
};

/* A set of sides has a bit for each direction. */
enum { SIDE_SETS = 1 << DIRECTIONS };

static void advance(struct trip *trip, enum direction direction)
{
    uint32_t next = grid_step(trip->grid, trip->blank, direction);
    walk_step(trip->walk, trip->blank, next);
    trip->blank = next;
}

/* Closing the wider gap each time goes straight to a diagonal of the target, and then in stairs. */
static void go_direct(struct trip *trip)
{
    uint32_t width = trip->grid.width;
    bool was_vertical = random_below(trip->random, 2);
    while (trip->blank != trip->target) {
        uint32_t across = gap_between(trip->blank % width, trip->target % width);
        uint32_t down = gap_between(trip->blank / width, trip->target / width);
        was_vertical = across == down ? !was_vertical : down > across;
        if (was_vertical)
            advance(trip, trip->blank < trip->target ? DOWN : UP);
        else
            advance(trip, trip->blank % width < trip->target % width ? RIGHT : LEFT);
    }
}

static unsigned sides_through(struct grid grid, struct rectangle rectangle, uint32_t cell)
{
    unsigned sides = 0;
    for (enum direction side = UP; side < DIRECTIONS; side++) {
        uint32_t line = direction_is_vertical(side) ? cell / grid.width : cell % grid.width;
        sides |= (unsigned)(rectangle.side[side] == line) << side;
    }
    return sides;
}

static struct rectangle bounding_box(const struct trip *trip)
{
    uint32_t width = trip->grid.width;
    uint32_t first = trip->blank < trip->target ? trip->blank : trip->target;
    uint32_t last = trip->blank + trip->target - first;
    uint32_t left = first % width < last % width ? first % width : last % width;
    uint32_t right = first % width + last % width - left;
    return (struct rectangle){
        {[UP] = first / width, [LEFT] = left, [RIGHT] = right, [DOWN] = last / width}};
}

/* How far a side of the box can move outwards. */
static uint32_t margin(struct grid grid, struct rectangle box, enum direction side)
{
    if (side == UP || side == LEFT)
        return box.side[side];
    return (side == DOWN ? grid.height : grid.width) - 1 - box.side[side];
}

/* Counts the rectangles through both cells that share exactly the sides `kept` with their box. */
static uint64_t count_rectangles(const struct trip *trip, struct rectangle box, unsigned kept)
{
    if (!(kept & sides_through(trip->grid, box, trip->blank)) ||
        !(kept & sides_through(trip->grid, box, trip->target)))
        return 0;
    uint64_t count = 1;
    for (enum direction side = UP; side < DIRECTIONS; side++) {
        enum direction opposite = direction_reversed(side);
        if (!(kept >> side & 1))
            count *= margin(trip->grid, box, side);
        else if (kept >> opposite & 1 && box.side[side] == box.side[opposite])
            return 0;
    }
    return count;
}

/* Every rectangle of at least 2x2 whose border holds both cells is equally likely. */
static struct rectangle draw_rectangle(const struct trip *trip)
{
    struct rectangle box = bounding_box(trip);
    uint64_t counts[SIDE_SETS];
    uint64_t total = 0;
    for (unsigned kept = 0; kept < SIDE_SETS; kept++)
        total += counts[kept] = count_rectangles(trip, box, kept);
    uint64_t index = draw_below_wide(trip->random, total);
    unsigned kept = 0;
    while (kept + 1 < SIDE_SETS && index >= counts[kept])
        index -= counts[kept++];
    for (enum direction side = UP; side < DIRECTIONS; side++) {
        if (kept >> side & 1)
            continue;
        uint32_t shift = 1 + random_below(trip->random, margin(trip->grid, box, side));
        box.side[side] = side >= RIGHT ? box.side[side] + shift : box.side[side] - shift;
    }
    return box;
}

static void go_round(struct trip *trip)
{
    /* The way along each side, anticlockwise and clockwise. */
    static const enum direction ways[2][DIRECTIONS] = {
        {[UP] = LEFT, [LEFT] = DOWN, [DOWN] = RIGHT, [RIGHT] = UP},
        {[UP] = RIGHT, [RIGHT] = DOWN, [DOWN] = LEFT, [LEFT] = UP},
    };
    if (trip->grid.width == 1 || trip->grid.height == 1) {
        go_direct(trip);
        return;
    }
    struct rectangle rectangle = draw_rectangle(trip);
    const enum direction *way = ways[random_below(trip->random, 2)];
    while (trip->blank != trip->target) {
        unsigned sides = sides_through(trip->grid, rectangle, trip->blank);
        enum direction side = UP;
        /* At a corner, take the side that begins there. */
        while (side < DOWN && (!(sides >> side & 1) || sides >> way[side] & 1))
            side++;
        advance(trip, way[side]);
    }
}

static void go_either_way(struct trip *trip)
{
    if (random_below(trip->random, 2) == 0)
        go_round(trip);
    else
        go_direct(trip);
}

/* The next unvisited cell of a shuffled list is a random one of those that are left. */
static fifteen_status make_trips(struct cover_walk *walk, struct random *random,
                                 void (*go)(struct trip *trip))
{
    const fifteen_board *board = walk->board;
    uint32_t cells = board->puzzle->cell_count;
    uint32_t *targets = memory_allocate(board_context(board), cells, sizeof *targets);
    if (!targets)
        return FAIL_NO_MEMORY(board_context(board));
    for (uint32_t cell = 0; cell < cells; cell++)
        targets[cell] = cell;
    draw_shuffle(random, targets, cells);
    struct trip trip = {walk, random, board->puzzle->grid, board_find(board, BLANK), 0};
    for (uint32_t i = 0; walk_goes_on(walk); i++) {
        trip.target = targets[i];
        if (!walk->visited[trip.target])
            go(&trip);
    }
    memory_free(board_context(board), targets);
    return FIFTEEN_OK;
}

static fifteen_status play_method(struct cover_walk *walk, fifteen_scramble_method method,
                                  struct random *random)
{
    switch (method) {
    case FIFTEEN_SCRAMBLE_LOOP:
        return make_trips(walk, random, go_round);
    case FIFTEEN_SCRAMBLE_DIRECT:
        return make_trips(walk, random, go_direct);
    case FIFTEEN_SCRAMBLE_MIXED:
        return make_trips(walk, random, go_either_way);
    default:
        return walk_at_random(walk, random);
    }
}

static fifteen_status set_error(const struct cover_walk *walk)
{
    if (walk->status != FIFTEEN_UNSUPPORTED)
        return budget_set_error(walk->budget, walk->status);
    return FAIL(walk->budget->context, FIFTEEN_UNSUPPORTED,
                "the blank had not been everywhere within the limit of 200,000,000 steps; the "
                "method uniform has no such limit");
}

static fifteen_status hand_over(struct cover_walk *walk, fifteen_moves **moves)
{
    if (!walk->takes_directions)
        walk->moves = moves_from_slides(walk->board, &walk->moves);
    return moves_hand_over(&walk->moves, moves);
}

fifteen_status cover_walk_run(fifteen_scramble_method method, fifteen_board *board,
                              struct random *random, const struct budget *budget,
                              fifteen_moves **moves)
{
    fifteen_context *context = board_context(board);
    struct cover_walk walk = {
        .board = board,
        .budget = budget,
        .visited = memory_allocate(context, board->puzzle->cell_count, sizeof *walk.visited),
        .keeps_moves = moves != NULL,
        .takes_directions = board_takes_directions(board),
        .moves = {.context = context},
    };
    if (!walk.visited)
        return FAIL_NO_MEMORY(context);
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        walk.visited[cell] = board->tiles[cell] == BLANK;
    fifteen_status status = count_unvisited(&walk);
    if (status == FIFTEEN_OK)
        status = play_method(&walk, method, random);
    if (status == FIFTEEN_OK)
        status = set_error(&walk);
    if (status == FIFTEEN_OK && moves)
        status = hand_over(&walk, moves);
    moves_clear(&walk.moves);
    memory_free(context, walk.visited);
    return status;
}
