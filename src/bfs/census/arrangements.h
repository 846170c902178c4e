/* Numbering the arrangements of a multiset of symbols, in dictionary order. */
#ifndef FIFTEEN_BFS_CENSUS_ARRANGEMENTS_H
#define FIFTEEN_BFS_CENSUS_ARRANGEMENTS_H

#include <fifteen/context.h>

/* More kinds than this have more than 2^64 arrangements. */
enum { MAX_KINDS = 24 };

/* Fill in a zeroed one with arrangements_add(). A "stock" numbers what is left to place, by how
 * many there are of each symbol. */
struct arrangements {
    uint32_t kinds;
    uint32_t counts[MAX_KINDS];
    uint32_t length;
    uint32_t weights[MAX_KINDS]; /* What one of each symbol adds to a stock. */
    uint32_t full_stock;
    uint64_t total;
    uint64_t *skips; /* By stock and symbol: the arrangements that begin with a smaller symbol. */
};

/* Adds the next symbol, `count` times over. */
static inline void arrangements_add(struct arrangements *arrangements, uint32_t count)
{
    arrangements->counts[arrangements->kinds++] = count;
    arrangements->length += count;
}

/* These two need no table. They are exact below 2^40, and may be infinite. */
double arrangements_estimate(const struct arrangements *arrangements);
double arrangements_table_bytes(const struct arrangements *arrangements);

/* Makes the table and the total. Returns false if memory ran out. */
bool arrangements_prepare(const fifteen_context *context, struct arrangements *arrangements);
void arrangements_free(const fifteen_context *context, struct arrangements *arrangements);

/* What the next symbol adds to a rank. Takes it from the stock. */
static inline uint64_t arrangements_step(const struct arrangements *arrangements, uint32_t *stock,
                                         uint8_t symbol)
{
    uint64_t skip = arrangements->skips[(size_t)*stock * arrangements->kinds + symbol];
    *stock -= arrangements->weights[symbol];
    return skip;
}

uint64_t arrangements_rank(const struct arrangements *arrangements, const uint8_t *symbols);
void arrangements_unrank(const struct arrangements *arrangements, uint64_t rank, uint8_t *symbols);

#endif
