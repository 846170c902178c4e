#include "theory/group/counts.h"

#include "algebra/names.h"

static void times_order(struct amount *amount, const struct zones *zones, int32_t power)
{
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        if (zone->freedom == FREEDOM_ROTATE)
            amount_times(amount, zone->size, power);
        if (zone->freedom == FREEDOM_THETA0)
            amount_times(amount, 120, power);
        if (zone->freedom == FREEDOM_EVEN)
            amount_times(amount, 2, -power);
        if (zone->freedom == FREEDOM_EVEN || zone->freedom == FREEDOM_ANY)
            amount_times_factorial(amount, zone->size, power);
    }
}

struct amount counts_order(const struct zones *zones)
{
    struct amount order = {.context = zones->problem.context};
    times_order(&order, zones, 1);
    return order;
}

/* The blanks can stand anywhere in their components. */
struct amount counts_states(const struct zones *zones)
{
    struct amount states = counts_order(zones);
    for (uint32_t i = 0; i < zones->structure.component_count; i++) {
        const struct component *component = &zones->structure.components[i];
        amount_times_factorial(&states, component->size, 1);
        amount_times_factorial(&states, component->blanks, -1);
        amount_times_factorial(&states, component->size - component->blanks, -1);
    }
    return states;
}

struct amount counts_classes(const struct zones *zones)
{
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < zones->count; i++)
        tiles += zones->list[i].size;
    struct amount classes = {.context = zones->problem.context};
    amount_times_factorial(&classes, tiles, 1);
    times_order(&classes, zones, -1);
    return classes;
}

void text_append_group_name(struct text *text, const struct zones *zones)
{
    static const char *const families[] = {[FREEDOM_ROTATE] = "C",
                                           [FREEDOM_THETA0] = "PGL2(5)",
                                           [FREEDOM_EVEN] = "A",
                                           [FREEDOM_ANY] = "S"};
    struct factors factors = {.context = text->context};
    for (uint32_t i = 0; i < zones->count; i++)
        if (zones->list[i].freedom != FREEDOM_NONE)
            factors_add(&factors, families[zones->list[i].freedom], zones->list[i].size);
    text_append_factors(text, &factors);
}
