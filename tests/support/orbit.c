#include "support/orbit.h"

#include "model/board.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 3, DIGIT = 7, MOST_BOARDS = 5040 };

uint32_t orbit_code(const fifteen_board *board)
{
    uint32_t code = 0;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        code |= board->tiles[cell] << DIGIT_BITS * cell;
    return code;
}

static void visit_neighbours(struct orbit *orbit, const fifteen_puzzle *puzzle, uint32_t code)
{
    for (uint32_t from = 0; from < orbit->cells; from++) {
        for (uint32_t to = 0; to < orbit->cells; to++) {
            uint32_t tile = code >> DIGIT_BITS * from & DIGIT;
            if ((code >> DIGIT_BITS * to & DIGIT) != 0 || !puzzle_has_edge(puzzle, from, to))
                continue;
            uint32_t next = code ^ tile << DIGIT_BITS * from ^ tile << DIGIT_BITS * to;
            if (orbit->distances[next] == OUT_OF_ORBIT) {
                orbit->distances[next] = (int16_t)(orbit->distances[code] + 1);
                orbit->codes[orbit->size++] = next;
            }
        }
    }
}

struct orbit orbit_of(const fifteen_board *goal)
{
    struct orbit orbit = {.cells = goal->puzzle->cell_count, .size = 1};
    assert_true(orbit.cells <= MAX_ORBIT_CELLS && board_highest_tile(goal) <= DIGIT);
    size_t bytes = sizeof *orbit.distances << DIGIT_BITS * orbit.cells;
    orbit.distances = malloc(bytes);
    orbit.codes = malloc(MOST_BOARDS * sizeof *orbit.codes);
    if (!orbit.distances || !orbit.codes)
        abort();
    memset(orbit.distances, 0xff, bytes);
    orbit.codes[0] = orbit_code(goal);
    orbit.distances[orbit.codes[0]] = 0;
    for (uint32_t next = 0; next < orbit.size; next++)
        visit_neighbours(&orbit, goal->puzzle, orbit.codes[next]);
    return orbit;
}

void orbit_free(struct orbit *orbit)
{
    free(orbit->distances);
    free(orbit->codes);
}
