/* A breadth-first search over where the blank and the wanted tiles are: at most 6,720 states. */
#include "construct/grid/belt.h"

/* A state has three bits for each one's cell, the blank's lowest. A cell is x + BELT_WIDTH * y. */
enum { CELL_BITS = 3, CELL_MASK = 7, STATES = 1 << (CELL_BITS * (BELT_WIDTH + 1)) };
enum { REACHABLE = 8 * 7 * 6 * 5 * 4 };
/* In the table of the move to make next, which otherwise holds a direction plus 1. */
enum { UNSEEN = 0, ARRIVED = DIRECTIONS + 1 };

static const struct grid belt = {BELT_WIDTH, 2};

static uint32_t state_after(uint32_t state, int32_t count, enum direction direction)
{
    uint32_t blank = state & CELL_MASK;
    uint32_t next = grid_step(belt, blank, direction);
    for (int32_t i = 1; i <= count; i++)
        if ((state >> (CELL_BITS * i) & CELL_MASK) == next)
            state ^= (blank ^ next) << (CELL_BITS * i);
    return state ^ blank ^ next;
}

static uint32_t present_state(const struct slider *slider, struct frame frame, int32_t count)
{
    uint32_t state = point_cell(belt, frame_locate(frame, slider->blank));
    for (int32_t x = 0; x < count; x++) {
        struct point cell = slider_find(slider, frame_at(frame, x, 0));
        state |= point_cell(belt, frame_locate(frame, cell)) << (CELL_BITS * (x + 1));
    }
    return state;
}

/* Searches outwards from every state that has the tiles home, until it meets `start`. */
static void find_way(uint8_t next_move[STATES], uint32_t start, int32_t width, int32_t count)
{
    uint16_t queue[REACHABLE];
    size_t length = 0;
    uint32_t placed = 0;
    for (int32_t x = 0; x < count; x++)
        placed |= (uint32_t)x << (CELL_BITS * (x + 1));
    for (int32_t cell = count; cell < 2 * BELT_WIDTH; cell++) {
        if (cell % BELT_WIDTH < width) {
            next_move[placed | (uint32_t)cell] = ARRIVED;
            queue[length++] = (uint16_t)(placed | (uint32_t)cell);
        }
    }

    for (size_t i = 0; i < length && next_move[start] == UNSEEN; i++) {
        uint32_t blank = queue[i] & CELL_MASK;
        for (enum direction way = UP; way < DIRECTIONS; way++) {
            if (!grid_can_step(belt, blank, way) ||
                point_of(belt, grid_step(belt, blank, way)).x == width)
                continue;
            uint32_t state = state_after(queue[i], count, way);
            if (next_move[state] == UNSEEN) {
                next_move[state] = (uint8_t)(direction_reversed(way) + 1);
                queue[length++] = (uint16_t)state;
            }
        }
    }
}

void belt_place(struct slider *slider, struct frame frame, int32_t count)
{
    uint8_t next_move[STATES] = {UNSEEN};
    uint32_t state = present_state(slider, frame, count);
    find_way(next_move, state, frame.width, count);
    while (next_move[state] != ARRIVED && next_move[state] != UNSEEN) {
        enum direction way = (enum direction)(next_move[state] - 1);
        slider_step(slider, frame_direction(frame, way));
        state = state_after(state, count, way);
    }
}
