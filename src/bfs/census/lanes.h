/* Rows of bits, one for each board, as a numbering lays them out: what a move does to a whole row.
 */
#ifndef FIFTEEN_BFS_CENSUS_LANES_H
#define FIFTEEN_BFS_CENSUS_LANES_H

#include "bfs/census/links.h"

/* A lane at work. In a stored row it takes only as many bytes as it needs. */
union lane {
    uint64_t words[2];
    uint8_t bytes[MAX_BITS / 8];
};

struct lanes {
    const struct numbering *numbering;
    uint32_t count;
    uint32_t width; /* Of a stored lane, in bytes. */
    size_t row_bytes;
    union lane mask;
    /* By an inner tile's old and new place, and a byte of a lane and its value: the bits that those
     * came from. */
    union lane *shuffles;
};

/* Allocates nothing. */
struct lanes lanes_plan(const struct numbering *numbering);
size_t lanes_table_bytes(const struct lanes *lanes);
/* The numbering must be prepared. Returns false if memory ran out. */
bool lanes_prepare(struct lanes *lanes);
void lanes_free(struct lanes *lanes);

/* Marks in `reached` the boards that the link takes to one that is marked in its stored row. */
void lanes_pull(const struct lanes *lanes, struct link link, const uint8_t *row,
                union lane *reached);

/* Leaves in `reached` only the boards that are not in the stored row, and counts them. */
uint64_t lanes_keep_new(const struct lanes *lanes, const uint8_t *row, union lane *reached);

/* Marks these boards too in a stored row. */
void lanes_mark(const struct lanes *lanes, const union lane *boards, uint8_t *row);

#endif
