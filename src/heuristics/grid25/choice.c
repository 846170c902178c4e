#include "heuristics/grid25/choice.h"

#include "base/memory.h"
#include "heuristics/grid25/survey.h"

#include <math.h>
#include <string.h>

enum {
    /* Nearer to the root's estimate than this, a search is too short to repay any survey. */
    LEAST_CLIMB = 8,
    /* Enough to tell the size of the search, roughly, and to choose for a small one. */
    PILOT_BREADTH = 6,
    /* A broader survey chooses no better. */
    MOST_BREADTH = 256,
    /* The breadth grows as the square root of the nodes, in units of this many. */
    NODES_FOR_A_BREADTH = 4000,
};

unsigned bank_slot(const struct bank *bank, unsigned group)
{
    unsigned slot = 0;
    while (slot < bank->group_count && bank->groups[slot] != group)
        slot++;
    return slot;
}

/* False if the sum does not fit, which spoils the bank. */
static bool bank_add(struct bank *bank, const struct catalogue *catalogue, unsigned sum)
{
    if (bank->sum_count == BANK_SLOTS)
        return false;
    bank->sums[bank->sum_count++] = (uint16_t)sum;
    for (unsigned term = 0; term < MAX_TERMS; term++) {
        uint8_t group = catalogue->sums[sum][term];
        if (group == NO_GROUP || bank_slot(bank, group) < bank->group_count)
            continue;
        if (bank->group_count == BANK_SLOTS)
            return false;
        bank->groups[bank->group_count++] = group;
    }
    uint32_t in_more_than[BANK_PROBES + 1] = {0};
    for (unsigned slot = 0; slot < bank->group_count; slot++) {
        uint32_t homes = catalogue->groups[bank->groups[slot]].homes;
        for (unsigned count = BANK_PROBES; count > 0; count--)
            in_more_than[count] |= in_more_than[count - 1] & homes;
        in_more_than[0] |= homes;
    }
    return in_more_than[BANK_PROBES] == 0;
}

/* Puts the sum where it needs the fewest new groups, or else in the emptier bank. */
static bool place_sum(struct bank banks[BANKS], const struct catalogue *catalogue, unsigned sum)
{
    struct bank with[BANKS] = {banks[0], banks[1]};
    unsigned cost[BANKS];
    for (unsigned i = 0; i < BANKS; i++)
        cost[i] = bank_add(&with[i], catalogue, sum)
                      ? (with[i].group_count - banks[i].group_count) * 2 * BANK_SLOTS +
                            banks[i].group_count
                      : UINT32_MAX;
    unsigned better = cost[1] < cost[0];
    if (cost[better] == UINT32_MAX)
        return false;
    banks[better] = with[better];
    return true;
}

static void add_weights(const struct survey *survey, double would_leave[MAX_SUMS])
{
    memset(would_leave, 0, MAX_SUMS * sizeof *would_leave);
    for (size_t i = 0; i < survey->count; i++) {
        const struct specimen *specimen = &survey->specimens[i];
        for (unsigned word = 0; word < MAX_SUMS / 64; word++)
            for (uint64_t bits = specimen->spared[word]; bits; bits &= bits - 1)
                would_leave[word * 64 + (unsigned)__builtin_ctzll(bits)] += specimen->weight;
    }
}

static void keep_spared(struct survey *survey, unsigned sum)
{
    size_t kept = 0;
    for (size_t i = 0; i < survey->count; i++)
        if (survey->specimens[i].spared[sum / 64] >> sum % 64 & 1)
            survey->specimens[kept++] = survey->specimens[i];
    survey->count = kept;
}

struct contest {
    bool is_tried[MAX_SUMS];
    double would_leave[MAX_SUMS]; /* Of the survey's weight. */
    unsigned at_root[MAX_SUMS];
};

static bool is_better(const struct contest *contest, unsigned sum, unsigned other)
{
    if (contest->is_tried[sum] != contest->is_tried[other])
        return contest->is_tried[other];
    if (contest->would_leave[sum] != contest->would_leave[other])
        return contest->would_leave[sum] < contest->would_leave[other];
    return contest->at_root[sum] > contest->at_root[other];
}

/* Greedily. With no survey, the sums that are largest at the root go first. */
static void fill_banks(const struct catalogue *catalogue, struct survey *survey,
                       struct bank banks[BANKS])
{
    struct contest contest = {0};
    for (unsigned sum = 0; sum < catalogue->sum_count; sum++)
        contest.at_root[sum] = catalogue_sum(catalogue, sum, &catalogue->root);
    add_weights(survey, contest.would_leave);
    banks[0] = banks[1] = (struct bank){0};
    for (unsigned turn = 0; turn < catalogue->sum_count; turn++) {
        unsigned best = 0;
        for (unsigned sum = 1; sum < catalogue->sum_count; sum++)
            best = is_better(&contest, sum, best) ? sum : best;
        contest.is_tried[best] = true;
        if (place_sum(banks, catalogue, best)) {
            keep_spared(survey, best);
            add_weights(survey, contest.would_leave);
        }
    }
    for (unsigned i = 0; i < BANKS; i++)
        if (banks[i].sum_count == 0)
            banks[i] = banks[1 - i];
}

void choose_sums(const fifteen_context *context, const struct catalogue *catalogue,
                 const struct automaton *automaton, unsigned bound, struct bank banks[BANKS])
{
    struct survey survey = {0};
    if (bound >= catalogue_estimate(catalogue) + LEAST_CLIMB)
        survey_take(&survey, context, catalogue, automaton, bound, PILOT_BREADTH);
    double nodes = 0;
    for (size_t i = 0; i < survey.count; i++)
        nodes += survey.specimens[i].weight;
    unsigned breadth = (unsigned)fmin(sqrt(nodes / NODES_FOR_A_BREADTH), MOST_BREADTH);
    if (breadth >= 2 * PILOT_BREADTH)
        survey_take(&survey, context, catalogue, automaton, bound, breadth);
    fill_banks(catalogue, &survey, banks);
    memory_free(context, survey.specimens);
}
