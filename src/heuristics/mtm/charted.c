#include "heuristics/mtm/charted.h"

#include "model/orientation.h"

#include <string.h>

/* The search goes depth first, but with many nodes at each depth, so that it can ask for all of
 * their entries before it reads any. It makes about CHILDREN at a time, and goes deeper once it has
 * CROWD that survive. */
enum { CHILDREN = 384, CROWD = 512 };

struct level {
    struct spot spots[CROWD + CHILDREN];
    unsigned count;
    unsigned next; /* The first that has not had its children. */
};

struct dive {
    const struct charted_kernel *charted;
    const struct ending *ending;
    struct exploration *exploration;
    struct level *levels; /* From the end of the path. */
    uint8_t *steps;
    uint64_t next_poll;
};

static struct state state_of(const struct ending *ending, const struct spot *spot, unsigned probe)
{
    const uint16_t *sets = spot->readings[probe].sets;
    return (struct state){ending->lines[probe][spot->line], {sets[0], sets[1]}};
}

/* A push from a node of the level above, while the probes are judging it. */
struct child {
    uint8_t distances[PROBES];
    uint16_t parent;
    uint16_t choice; /* Among the lines that cross the parent's. */
};

static struct reading reckon(const struct reckoner *reckoner, const struct spot *parent,
                             unsigned probe, unsigned choice)
{
    const uint16_t *next = reckoner->successors[parent->line] + reckoner->offsets[choice];
    const uint16_t *sets = parent->readings[probe].sets;
    return (struct reading){{next[sets[0] * reckoner->choices], next[sets[1] * reckoner->choices]}};
}

static unsigned branch(struct grid grid, struct level *parents, struct child *children)
{
    enum axis axis = axis_other(line_axis(grid, parents->spots[0].line));
    unsigned first = lines_first(grid, axis);
    unsigned pushes = lines_count(grid, axis) - 1;
    unsigned count = 0;
    unsigned next = parents->next;
    for (; next < parents->count && count + pushes <= CHILDREN; next++) {
        const struct spot *parent = &parents->spots[next];
        struct child child = {.parent = (uint16_t)next};
        memcpy(child.distances, parent->distances, PROBES);
        for (unsigned i = 0, own = parent->crossed - first; i < pushes; i++) {
            child.choice = (uint16_t)(i + (i >= own));
            children[count++] = child;
        }
    }
    parents->next = next;
    return count;
}

/* Keeps the children that one probe puts within `reach` of the last line. */
static unsigned sift(const struct chart *chart, const struct reckoner *reckoner, unsigned probe,
                     const struct spot *parents, struct child *children, unsigned count,
                     unsigned reach)
{
    const uint64_t *entries = chart->entries;
    uint32_t row_bits = chart->row_words * 64;
    uint32_t bits[CHILDREN];
    for (unsigned i = 0; i < count; i++) {
        unsigned choice = children[i].choice;
        struct reading reading = reckon(reckoner, &parents[children[i].parent], probe, choice);
        bits[i] = reckoner->rows[choice] + reading.sets[0] * row_bits + reading.sets[1];
        __builtin_prefetch(&entries[bits[i] / 64]);
    }
    for (unsigned i = 0; i < count; i++) {
        uint8_t *distance = &children[i].distances[probe];
        *distance = (uint8_t)chart_distance_from(entries[bits[i] / 64], bits[i], *distance);
    }
    unsigned kept = 0;
    for (unsigned i = 0; i < count; i++) {
        bool fits = children[i].distances[probe] <= reach;
        children[kept] = children[i];
        kept += fits;
    }
    return kept;
}

/* Makes some more children of a level, and adds those within `reach` to the next. Returns how many
 * it made. */
static unsigned expand(const struct dive *dive, struct level *level, unsigned reach)
{
    struct grid grid = dive->charted->problem->grid;
    enum axis axis = line_axis(grid, level->spots[0].line);
    const struct reckoner *reckoners = dive->ending->reckoners[axis];
    struct child children[CHILDREN];
    unsigned made = branch(grid, level, children);
    unsigned count = made;
    for (unsigned probe = 0; probe < PROBES; probe++)
        count = sift(dive->ending->chart, &reckoners[probe], probe, level->spots, children, count,
                     reach);

    struct level *below = level + 1;
    for (unsigned i = 0; i < count; i++) {
        const struct spot *parent = &level->spots[children[i].parent];
        struct spot *spot = &below->spots[below->count + i];
        for (unsigned probe = 0; probe < PROBES; probe++)
            spot->readings[probe] = reckon(&reckoners[probe], parent, probe, children[i].choice);
        memcpy(spot->distances, children[i].distances, PROBES);
        spot->parent = children[i].parent;
        spot->line = (uint8_t)(lines_first(grid, axis_other(axis)) + children[i].choice);
        spot->crossed = parent->line;
    }
    below->count += count;
    return made;
}

static void play(struct grid_problem *problem, const uint8_t *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        while (!line_holds(problem->grid, steps[i], problem->blank))
            grid_problem_step(problem, line_heading(problem->grid, problem->blank, steps[i]));
}

/* Colours cannot tell the goal from all other boards, so the pushes are replayed. False to stop. */
static bool offer(const struct dive *dive, size_t count)
{
    struct exploration *exploration = dive->exploration;
    struct grid_problem problem = *dive->charted->problem;
    uint32_t homes[MAX_CHART_CELLS];
    problem.home = memcpy(homes, problem.home, grid_cells(problem.grid) * sizeof *homes);
    play(&problem, exploration->path, exploration->path_length);
    play(&problem, dive->steps, count);
    return grid_problem_manhattan(&problem) > 0 ||
           exploration->found(exploration, dive->steps, count);
}

/* Tries the last push for each node of the deepest level. False to stop. */
static bool finish(const struct dive *dive, size_t depth)
{
    const struct grid_problem *problem = dive->charted->problem;
    for (unsigned i = 0; i < dive->levels[depth].count; i++) {
        const struct spot *spot = &dive->levels[depth].spots[i];
        enum axis axis = line_axis(problem->grid, spot->crossed);
        dive->steps[depth] = (uint8_t)line_through(problem->grid, problem->blank_home, axis);
        for (size_t above = depth; above-- > 0;) {
            dive->steps[above] = spot->line;
            spot = &dive->levels[above].spots[spot->parent];
        }
        if (!offer(dive, depth + 1))
            return false;
    }
    return true;
}

/* Searches beneath the one node of the first level, down to level `last`. False to stop. */
static bool descend(struct dive *dive, size_t last)
{
    struct exploration *exploration = dive->exploration;
    for (size_t depth = 0; depth != SIZE_MAX;) {
        struct level *level = &dive->levels[depth];
        if (level->next == level->count) {
            depth--;
            continue;
        }
        if (last - depth + 1 < exploration->nearest)
            exploration->nearest = last - depth + 1;
        if (depth == last) {
            if (!finish(dive, depth--))
                return false;
            continue;
        }
        struct level *below = &dive->levels[++depth];
        below->count = below->next = 0;
        while (level->next < level->count && below->count <= CROWD)
            exploration->nodes += expand(dive, level, (unsigned)(last - depth));
        if (exploration->nodes >= dive->next_poll) {
            dive->next_poll = exploration->nodes + KERNEL_POLL_NODES;
            if (!exploration->go_on(exploration))
                return false;
        }
    }
    return true;
}

static unsigned farthest(const struct spot *spot)
{
    unsigned most = 0;
    for (unsigned probe = 0; probe < PROBES; probe++)
        most = spot->distances[probe] > most ? spot->distances[probe] : most;
    return most;
}

static struct spot follow(const struct ending *ending, struct spot spot, uint8_t line)
{
    for (unsigned probe = 0; probe < PROBES; probe++) {
        struct state state =
            chart_push(ending->chart, state_of(ending, &spot, probe), ending->lines[probe][line]);
        memcpy(spot.readings[probe].sets, state.sets, sizeof state.sets);
        spot.distances[probe] = (uint8_t)chart_follow(ending->chart, state, spot.distances[probe]);
    }
    spot.crossed = spot.line;
    spot.line = line;
    return spot;
}

/* Explores the solutions whose first push goes along a line of this axis. False to stop. */
static bool explore_from(struct dive *dive, enum axis first)
{
    const struct exploration *exploration = dive->exploration;
    dive->ending = &dive->charted->endings[exploration->bound % 2 ? first : axis_other(first)];
    struct spot spot = dive->ending->roots[first];
    for (size_t i = 0; i < exploration->path_length; i++)
        spot = follow(dive->ending, spot, exploration->path[i]);
    size_t last = (size_t)exploration->bound - exploration->path_length - 1;
    if (farthest(&spot) > last)
        return true;
    dive->levels->spots[0] = spot;
    dive->levels->count = 1;
    dive->levels->next = 0;
    return descend(dive, last);
}

static void explore(const struct kernel *kernel, struct exploration *exploration)
{
    struct dive dive = {
        .charted = (const struct charted_kernel *)kernel,
        .exploration = exploration,
        .levels = exploration->scratch,
        .next_poll = exploration->nodes + KERNEL_POLL_NODES,
    };
    dive.steps = (uint8_t *)(dive.levels + exploration->bound);
    struct grid grid = dive.charted->problem->grid;
    if (exploration->path_length == exploration->bound)
        offer(&dive, 0);
    if (exploration->path_length >= exploration->bound)
        return;
    if (exploration->path_length > 0)
        explore_from(&dive, axis_other(line_axis(grid, exploration->path[0])));
    else if (explore_from(&dive, AXIS_ROWS))
        explore_from(&dive, AXIS_COLUMNS);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t bound)
{
    (void)kernel;
    return (size_t)(bound + 1) * (sizeof(struct level) + 1);
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    const struct grid_problem *problem = ((const struct charted_kernel *)kernel)->problem;
    return lines_after(problem->grid, problem->blank, path, length, steps);
}

/* A chart's last push goes along a row, and is none the wiser if that row is mirrored. */
static struct frame probe_frame(struct grid grid, enum axis last, bool is_mirrored)
{
    return (struct frame){.grid = grid,
                          .mirrored = is_mirrored && last == AXIS_ROWS,
                          .flipped = is_mirrored && last == AXIS_COLUMNS,
                          .transposed = last == AXIS_COLUMNS};
}

struct chart_key charted_key(struct grid grid, unsigned blank_home, enum axis last,
                             unsigned set_size)
{
    struct frame frame = probe_frame(grid, last, false);
    struct grid turned = frame_grid(frame);
    return (struct chart_key){turned, frame_cell(frame, blank_home) / turned.width, set_size};
}

static struct reckoner reckoner_for(const struct ending *ending, unsigned probe, struct grid grid,
                                    enum axis parents)
{
    const struct chart *chart = ending->chart;
    const uint8_t *lines = ending->lines[probe];
    enum axis children = axis_other(parents);
    struct reckoner reckoner = {.choices = lines_count(grid, children)};
    for (unsigned i = 0; i < lines_count(grid, parents); i++) {
        unsigned line = lines_first(grid, parents) + i;
        reckoner.successors[line] = chart_successors(chart, lines[line], 0);
    }
    for (unsigned choice = 0; choice < reckoner.choices; choice++) {
        unsigned line = lines[lines_first(grid, children) + choice];
        reckoner.rows[choice] = (uint32_t)chart_row(chart, line, 0) * 64;
        reckoner.offsets[choice] =
            line - lines_first(chart->key.grid, line_axis(chart->key.grid, line));
    }
    return reckoner;
}

static void aim_probe(struct ending *ending, unsigned probe, const struct grid_problem *problem,
                      enum axis last)
{
    struct grid grid = problem->grid;
    struct frame frame = probe_frame(grid, last, probe % 2);
    uint8_t homes[MAX_CHART_CELLS] = {0};
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        homes[frame_cell(frame, cell)] = (uint8_t)frame_cell(frame, problem->home[cell]);

    for (enum axis axis = 0; axis < AXES; axis++) {
        enum axis turned = frame.transposed ? axis_other(axis) : axis;
        for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
            ending->lines[probe][line_through(grid, cell, axis)] =
                (uint8_t)line_through(frame_grid(frame), frame_cell(frame, cell), turned);
        struct state state =
            chart_state(ending->chart, probe / 2, homes, frame_cell(frame, problem->blank), turned);
        struct spot *root = &ending->roots[axis];
        memcpy(root->readings[probe].sets, state.sets, sizeof state.sets);
        root->distances[probe] = (uint8_t)chart_distance(ending->chart, probe / 2, state);
        root->line = (uint8_t)line_through(grid, problem->blank, axis);
        root->crossed = (uint8_t)line_through(grid, problem->blank, axis_other(axis));
    }
    for (enum axis axis = 0; axis < AXES; axis++)
        ending->reckoners[axis][probe] = reckoner_for(ending, probe, grid, axis);
}

void charted_prepare(struct charted_kernel *charted, const struct grid_problem *problem,
                     const struct chart *const charts[AXES])
{
    *charted = (struct charted_kernel){
        .kernel = {.estimate = grid_problem_manhattan(problem) > 0 ? UINT64_MAX : 0,
                   .stride = 1,
                   .next_steps = next_steps,
                   .scratch_bytes = scratch_bytes,
                   .explore = explore},
        .problem = problem,
    };
    for (enum axis last = 0; last < AXES; last++) {
        struct ending *ending = &charted->endings[last];
        ending->chart = charts[last];
        for (unsigned probe = 0; probe < PROBES; probe++)
            aim_probe(ending, probe, problem, last);
        for (enum axis first = 0; first < AXES; first++)
            if (farthest(&ending->roots[first]) + 1 < charted->kernel.estimate)
                charted->kernel.estimate = farthest(&ending->roots[first]) + 1;
    }
}
