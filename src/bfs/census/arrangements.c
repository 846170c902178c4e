#include "bfs/census/arrangements.h"

#include "base/memory.h"

double arrangements_estimate(const struct arrangements *arrangements)
{
    double total = 1;
    uint32_t placed = 0;
    for (uint32_t kind = 0; kind < arrangements->kinds; kind++)
        for (uint32_t alike = 1; alike <= arrangements->counts[kind]; alike++)
            total = total * ++placed / alike;
    return total;
}

double arrangements_table_bytes(const struct arrangements *arrangements)
{
    double stocks = 1;
    for (uint32_t kind = 0; kind < arrangements->kinds; kind++)
        stocks *= arrangements->counts[kind] + 1;
    return stocks * (arrangements->kinds + 1) * sizeof(uint64_t);
}

bool arrangements_prepare(const fifteen_context *context, struct arrangements *arrangements)
{
    uint32_t kinds = arrangements->kinds;
    uint32_t stocks = 1;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        arrangements->weights[kind] = stocks;
        stocks *= arrangements->counts[kind] + 1;
    }
    arrangements->full_stock = stocks - 1;
    arrangements->skips = memory_allocate(context, stocks, (kinds + 1) * sizeof(uint64_t));
    if (!arrangements->skips)
        return false;
    uint64_t *totals = arrangements->skips + (size_t)stocks * kinds;
    totals[0] = 1;
    for (uint32_t stock = 1; stock < stocks; stock++) {
        for (uint32_t kind = 0; kind < kinds; kind++) {
            arrangements->skips[(size_t)stock * kinds + kind] = totals[stock];
            if (stock / arrangements->weights[kind] % (arrangements->counts[kind] + 1) > 0)
                totals[stock] += totals[stock - arrangements->weights[kind]];
        }
    }
    arrangements->total = totals[stocks - 1];
    return true;
}

void arrangements_free(const fifteen_context *context, struct arrangements *arrangements)
{
    memory_free(context, arrangements->skips);
    arrangements->skips = NULL;
}

uint64_t arrangements_rank(const struct arrangements *arrangements, const uint8_t *symbols)
{
    uint64_t rank = 0;
    uint32_t stock = arrangements->full_stock;
    for (uint32_t i = 0; i < arrangements->length; i++)
        rank += arrangements_step(arrangements, &stock, symbols[i]);
    return rank;
}

void arrangements_unrank(const struct arrangements *arrangements, uint64_t rank, uint8_t *symbols)
{
    uint32_t stock = arrangements->full_stock;
    for (uint32_t i = 0; i < arrangements->length; i++) {
        const uint64_t *skips = arrangements->skips + (size_t)stock * arrangements->kinds;
        uint32_t symbol = 0;
        for (uint32_t kind = 1; kind < arrangements->kinds; kind++)
            symbol += skips[kind] <= rank;
        symbols[i] = (uint8_t)symbol;
        rank -= arrangements_step(arrangements, &stock, symbols[i]);
    }
}
