/* The scalar half of the kernel: it finds the root's distances, and walks to where the loop starts.
 */
#include "heuristics/grid16/batched.h"

#include "base/context.h"
#include "heuristics/grid16/node.h"
#include "ida/grid_steps.h"

static unsigned view_estimate(const struct batched_node *node, unsigned view)
{
    unsigned sum = 0;
    for (unsigned group = 0; group < MAX_GROUPS; group++)
        sum += node->distances[view * MAX_GROUPS + group];
    return sum;
}

static unsigned estimate(const struct batched_node *node)
{
    unsigned first = view_estimate(node, 0);
    unsigned second = view_estimate(node, 1);
    return first > second ? first : second;
}

static uint32_t with_tile_moved(uint32_t arrangement, unsigned from, unsigned to)
{
    for (unsigned tile = 0; tile < MAX_PATTERN_TILES; tile++)
        arrangement ^= (nibble_at(arrangement, tile) == from ? from ^ to : 0) << 4 * tile;
    return arrangement;
}

static uint64_t placing_of(uint32_t arrangement)
{
    uint64_t spread = ((uint64_t)arrangement << 16 | arrangement) & 0x0000ffff0000ffff;
    spread = (spread << 8 | spread) & 0x00ff00ff00ff00ff;
    return (spread << 4 | spread) & 0x0f0f0f0f0f0f0f0f;
}

/* False if the automaton forbids the move. */
static bool step(const struct batched_kernel *batched, struct batched_node *node,
                 enum direction direction)
{
    if (!(node->state >> direction & 1))
        return false;
    unsigned blank = automaton_blank(node->state);
    node->state = automaton_next(batched->automaton, node->state, direction);
    for (unsigned slot = 0; slot < VIEWS * MAX_GROUPS; slot++) {
        const uint8_t *view_cell = batched->view_cells[slot / MAX_GROUPS];
        unsigned from = view_cell[automaton_blank(node->state)];
        uint32_t moved = with_tile_moved(node->arrangements[slot], from, view_cell[blank]);
        if (!batched->slots[slot] || moved == node->arrangements[slot])
            continue;
        unsigned entry = database_lookup(batched->slots[slot], placing_of(moved), from);
        node->distances[slot] += database_led_away(node->distances[slot], entry) ? 1 : -1U;
        node->arrangements[slot] = moved;
    }
    return true;
}

static void put_on_stack(struct workbench *bench, const struct batched_node *node, uint32_t left)
{
    uint32_t tally = left << TALLY_LEFT_SHIFT;
    for (unsigned view = 0; view < VIEWS; view++) {
        uint32_t slack = (left - view_estimate(node, view)) / 2;
        tally |= (slack < MAX_SLACK ? slack : MAX_SLACK) << (TALLY_SLACK_SHIFT + view * SLACK_BITS);
        for (unsigned group = 0; group < MAX_GROUPS; group++) {
            unsigned slot = view * MAX_GROUPS + group;
            tally |= node->distances[slot] % 4 << 2 * slot;
            bench->stack[ARRANGEMENTS + group * VIEWS + view][0] = node->arrangements[slot];
        }
    }
    bench->stack[ROUTE][0] = node->state;
    bench->stack[TALLY][0] = tally;
    bench->stack[TRAIL][0] = 1;
}

static void explore(const struct kernel *kernel, struct exploration *exploration)
{
    const struct batched_kernel *batched = (const struct batched_kernel *)kernel;
    struct batched_node node = batched->root;
    uint32_t left = (uint32_t)exploration->bound;
    for (size_t i = 0; i < exploration->path_length; i++)
        if (!step(batched, &node, exploration->path[i]) || estimate(&node) > --left)
            return;
    if (left == 0)
        exploration->found(exploration, NULL, 0);
    if (left == 0 || !(node.state & STATE_MOVES))
        return;

    put_on_stack(exploration->scratch, &node, left);
#ifdef __x86_64__
    if (batched->set->context->kernel == ISA_AVX512)
        batched_loop_avx512(batched, exploration);
    else if (batched->set->context->kernel == ISA_AVX2)
        batched_loop_avx2(batched, exploration);
    else
#endif
        batched_loop_portable(batched, exploration);
}

bool batched_report(const struct batched_kernel *batched, struct exploration *exploration,
                    uint32_t trail)
{
    uint32_t state = batched->root.state;
    for (size_t i = 0; i < exploration->path_length; i++)
        state = automaton_next(batched->automaton, state, exploration->path[i]);
    size_t wanted = (size_t)(exploration->bound - exploration->path_length);
    /* Beginnings of different lengths could lead to the same solutions. */
    if (batched->automaton == &batched->set->keeping_all && wanted > TRAIL_SURE_MOVES)
        wanted = TRAIL_SURE_MOVES;

    uint8_t steps[UINT8_MAX];
    size_t count = 0;
    for (int unread = TRAIL_CHOICES - __builtin_clz(trail); count < wanted;) {
        bool has_choice = (state & (state - 1) & STATE_MOVES) != 0;
        if (has_choice && unread == 0)
            break;
        if (has_choice && trail >> --unread & 1) {
            state &= state - 1;
        } else {
            steps[count] = (uint8_t)__builtin_ctz(state);
            state = automaton_next(batched->automaton, state, steps[count++]);
        }
    }
    return exploration->found(exploration, steps, count);
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    return grid_next_steps(((const struct batched_kernel *)kernel)->problem, path, length, steps);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t bound)
{
    (void)kernel;
    (void)bound;
    return sizeof(struct workbench);
}

static uint32_t arrangement_of(const struct grid_problem *problem, const uint8_t *view_cell,
                               uint32_t homes)
{
    uint32_t arrangement = 0;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++) {
        unsigned home = view_cell[problem->home[cell]];
        if (homes >> home & 1)
            arrangement |= (uint32_t)view_cell[cell] << 4 * cells_before(homes, home);
    }
    for (unsigned tile = cells_count(homes); tile < MAX_PATTERN_TILES; tile++)
        arrangement |= nibble_at(arrangement, 0) << 4 * tile;
    return arrangement;
}

static const struct database *database_for(const struct table_set *set, unsigned blank_home,
                                           unsigned slot)
{
    struct pattern pattern =
        plan_view_pattern(set->plan, blank_home, slot / MAX_GROUPS, slot % MAX_GROUPS);
    for (unsigned i = 0; i < set->database_count; i++)
        if (pattern_equal(set->databases[i].pattern, pattern))
            return &set->databases[i];
    return NULL;
}

void batched_prepare(struct batched_kernel *batched, const struct grid_problem *problem,
                     const struct table_set *set, bool keep_all)
{
    uint32_t width = problem->grid.width;
    *batched = (struct batched_kernel){
        .kernel = {.stride = GRID_STRIDE,
                   .next_steps = next_steps,
                   .scratch_bytes = scratch_bytes,
                   .explore = explore},
        .problem = problem,
        .set = set,
        .automaton = keep_all ? &set->keeping_all : &set->pruning,
        .blank_step = {[UP] = -width, [LEFT] = -1U, [RIGHT] = 1, [DOWN] = width},
    };
    for (unsigned view = 0; view < VIEWS; view++)
        for (unsigned cell = 0; cell < grid_cells(problem->grid); cell++)
            batched->view_cells[view][cell] = (uint8_t)plan_view_cell(set->plan, view, cell);
    struct batched_node *root = &batched->root;
    root->state = automaton_start(batched->automaton, problem->blank);
    for (unsigned slot = 0; slot < VIEWS * MAX_GROUPS; slot++) {
        const struct database *database = database_for(set, problem->blank_home, slot);
        const uint8_t *view_cell = batched->view_cells[slot / MAX_GROUPS];
        if (!database)
            continue;
        batched->slots[slot] = database;
        batched->groups = slot % MAX_GROUPS + 1;
        batched->first_bit[slot] = 32 * table_set_first_word(set, database);
        batched->row_bits[slot] = database->row_bits;
        batched->tile_nibbles[slot] = UINT32_MAX >> 4 * (MAX_PATTERN_TILES - database->tiles);
        root->arrangements[slot] = arrangement_of(problem, view_cell, database->pattern.homes);
        root->distances[slot] = database_distance(database, placing_of(root->arrangements[slot]),
                                                  view_cell[problem->blank]);
    }
    batched->kernel.estimate = estimate(root);
}
