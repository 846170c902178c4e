/* Computes Grundy values by the sparse-space method, and proves that they are periodic. The method
 * first chooses which values are rare, and then takes the mex of each heap's moves. */
#include "nim/grundy.h"

#include "base/context.h"
#include "base/memory.h"

#include <string.h>

/* The Walsh-Hadamard transform. It turns a histogram of values into, for every mask at once, the
 * number of values with an even number of the mask's bits less the number with an odd number. */
static void walsh_hadamard_transform(int64_t *counts, size_t size)
{
    for (size_t bit = 1; bit < size; bit *= 2)
        for (size_t i = 0; i < size; i++)
            if (!(i & bit)) {
                int64_t with_bit = counts[i | bit];
                counts[i | bit] = counts[i] - with_bit;
                counts[i] += with_bit;
            }
}

/* Finds the rarity under which the fewest of the heaps are rare, or a zeroed one if too many still
 * are. `range` is a power of two above all the values. Returns false if memory ran out. */
static bool rarity_choose(const fifteen_context *context, const struct move_set *move_set,
                          const uint16_t *values, size_t count, size_t range, struct rarity *rarity)
{
    /* The division may alternate only if every splitting move takes stones of the same parity. */
    bool has_split_of_parity[2] = {false, false};
    for (size_t i = 0; i < move_set->count; i++)
        if (move_set->list[i].leaves & LEAVES_TWO)
            has_split_of_parity[move_set->list[i].stones % 2] = true;
    unsigned phase = has_split_of_parity[1];
    size_t masks = has_split_of_parity[0] && has_split_of_parity[1] ? range : 2 * range;

    int64_t *excess = memory_allocate(context, 2 * range, sizeof *excess);
    if (!excess)
        return false;
    for (size_t heap = 1; heap < count; heap++)
        excess[values[heap] + ((heap ^ phase) & 1) * range]++;
    walsh_hadamard_transform(excess, 2 * range);
    size_t best = 0;
    for (size_t mask = 1; mask < masks; mask++)
        if (excess[mask] < excess[best])
            best = mask;

    /* With over a third of the heaps rare, it is as quick to try every split. */
    bool worthwhile = -excess[best] > (int64_t)count / 3;
    *rarity = worthwhile ? (struct rarity){(unsigned)(best & (range - 1)), best >= range, phase}
                         : (struct rarity){0};
    memory_free(context, excess);
    return true;
}

enum { LEAST_RANGE = 16, MAX_RANGE = 1 << 15, SPLITS_AT_ONCE = 32 };

/* What is known so far of the values that one heap's moves reach. */
struct reached_values {
    const uint8_t *unsplit;
    struct splits *splits[MAX_OCTAL_DIGITS + 1];
    size_t count;
};

/* A row of flags ends in eight zeros, which stop next_gap(). */
static size_t row_size(const struct sparse_space *sparse)
{
    return sparse->range + sizeof(uint64_t);
}

static size_t sparse_bytes(const struct sparse_space *sparse)
{
    return sparse->rare_capacity * sizeof *sparse->rare + (sparse->ring + 1) * row_size(sparse);
}

static bool note_if_rare(const fifteen_context *context, struct sparse_space *sparse, size_t heap,
                         unsigned value)
{
    struct rarity rarity = sparse->rarity;
    if (rarity_is_common(rarity, value, heap) || (rarity.mask | rarity.alternates) == 0 ||
        heap == 0)
        return true;
    struct rare_heap *rare = memory_reserve(context, sparse->rare, &sparse->rare_capacity,
                                            sparse->rare_count + 1, sizeof *rare);
    if (!rare)
        return false;
    sparse->rare = rare;
    rare[sparse->rare_count++] = (struct rare_heap){(uint32_t)heap, value};
    return true;
}

static bool lay_out_rows(const fifteen_context *context, struct sparse_space *sparse,
                         const struct move_set *move_set)
{
    sparse->split_amount_count = 0;
    sparse->ring = 1;
    for (size_t i = 0; i < move_set->count; i++) {
        if (!(move_set->list[i].leaves & LEAVES_TWO))
            continue;
        sparse->split_amounts[sparse->split_amount_count++] = move_set->list[i].stones;
        while (sparse->ring <= move_set->list[i].stones - sparse->split_amounts[0])
            sparse->ring *= 2;
    }
    memory_free(context, sparse->rows);
    sparse->rows = memory_allocate(context, sparse->ring + 1, row_size(sparse));
    for (size_t i = 0; sparse->rows && i < sparse->ring; i++)
        sparse->recent[i] = (struct splits){.reached = sparse->rows + (i + 1) * row_size(sparse)};
    return sparse->rows != NULL;
}

/* Chooses the rarity that best fits the heaps so far, and lists the rare heaps again. */
static bool repartition(const fifteen_context *context, struct sparse_space *sparse,
                        const struct move_set *move_set, const uint16_t *values, size_t count)
{
    if (sparse->range == 0)
        sparse->range = LEAST_RANGE;
    if (!lay_out_rows(context, sparse, move_set))
        return false;
    if (sparse->split_amount_count > 0 &&
        !rarity_choose(context, move_set, values, count, sparse->range, &sparse->rarity))
        return false;
    sparse->rare_count = 0;
    for (size_t heap = 0; heap < count; heap++)
        if (!note_if_rare(context, sparse, heap, values[heap]))
            return false;
    sparse->next_repartition = 2 * count + 64;
    return true;
}

static void reach_without_splitting(struct sparse_space *sparse, const struct move_set *move_set,
                                    const uint16_t *values, size_t heap)
{
    memset(sparse->rows, 0, sparse->range);
    for (size_t i = 0; i < move_set->count && move_set->list[i].stones <= heap; i++) {
        size_t left = heap - move_set->list[i].stones;
        if (move_set->list[i].leaves & (left > 0 ? LEAVES_ONE : LEAVES_NONE))
            sparse->rows[left > 0 ? values[left] : 0] = 1;
    }
}

/* Returns the record for splitting `stones`, which must be at least 2. All the splits with a rare
 * part have been tried. */
static struct splits *splits_of(struct sparse_space *sparse, const uint16_t *values, size_t stones)
{
    struct splits *splits = &sparse->recent[stones & (sparse->ring - 1)];
    if (splits->stones == stones)
        return splits;
    splits->stones = stones;
    splits->tried = 0;
    uint8_t *reached = memset(splits->reached, 0, sparse->range);
    const struct rare_heap *rare = sparse->rare;
    size_t count = sparse->rare_count;
    while (count > 0 && rare[count - 1].heap >= stones)
        count--;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        reached[rare[i].value ^ values[stones - rare[i].heap]] = 1;
    return splits;
}

/* Tries the next few splits. Returns false if none was left. */
static bool try_more_splits(struct splits *splits, const uint16_t *values)
{
    size_t left = splits->stones / 2 - splits->tried;
    const uint16_t *smaller = values + splits->tried + 1;
    const uint16_t *larger = values + splits->stones - splits->tried - 1;
    uint8_t *reached = splits->reached;
    if (left < SPLITS_AT_ONCE) {
        for (size_t i = 0; i < left; i++)
            reached[smaller[i] ^ *(larger - i)] = 1;
        splits->tried += left;
        return left > 0;
    }
#pragma GCC unroll 32
    for (size_t i = 0; i < SPLITS_AT_ONCE; i++)
        reached[smaller[i] ^ *(larger - i)] = 1;
    splits->tried += SPLITS_AT_ONCE;
    return true;
}

static bool some_split_reaches(const struct reached_values *options, const uint16_t *values,
                               unsigned value)
{
    for (bool more = true; more;) {
        more = false;
        for (size_t i = 0; i < options->count; i++) {
            more |= try_more_splits(options->splits[i], values);
            if (options->splits[i]->reached[value])
                return true;
        }
    }
    return false;
}

/* Eight flags as a little-endian word. Compilers make this a single load. */
static uint64_t eight_from(const uint8_t *row)
{
    return (uint64_t)row[0] | (uint64_t)row[1] << 8 | (uint64_t)row[2] << 16 |
           (uint64_t)row[3] << 24 | (uint64_t)row[4] << 32 | (uint64_t)row[5] << 40 |
           (uint64_t)row[6] << 48 | (uint64_t)row[7] << 56;
}

/* The least value, from this one on, that is not yet known to be reached. */
static unsigned next_gap(const struct reached_values *options, unsigned value)
{
    for (;; value += 8) {
        uint64_t reached = eight_from(options->unsplit + value);
        for (size_t i = 0; i < options->count; i++)
            reached |= eight_from(options->splits[i]->reached + value);
        uint64_t gaps = reached ^ 0x0101010101010101U;
        if (gaps)
            return value + (unsigned)__builtin_ctzll(gaps) / 8;
    }
}

static unsigned mex(struct sparse_space *sparse, const struct move_set *move_set,
                    const uint16_t *values, size_t heap)
{
    reach_without_splitting(sparse, move_set, values, heap);
    struct reached_values options; /* Zeroing it would take longer than the rest of the call. */
    options.unsplit = sparse->rows;
    options.count = 0;
    for (size_t i = 0; i < sparse->split_amount_count && sparse->split_amounts[i] + 2 <= heap; i++)
        options.splits[options.count++] =
            splits_of(sparse, values, heap - sparse->split_amounts[i]);

    unsigned value = next_gap(&options, 0);
    while (!rarity_is_common(sparse->rarity, value, heap) &&
           some_split_reaches(&options, values, value))
        value = next_gap(&options, value);
    return value;
}

/* Computes values[heap] from those before it. Heaps must come in order, but one that failed may be
 * tried again. Returns FIFTEEN_UNSUPPORTED once values outgrow 15 bits. Sets no message. */
static fifteen_status sparse_step(const fifteen_context *context, struct sparse_space *sparse,
                                  const struct move_set *move_set, uint16_t *values, size_t heap)
{
    if (heap >= sparse->next_repartition && !repartition(context, sparse, move_set, values, heap))
        return FIFTEEN_NO_MEMORY;
    unsigned value = mex(sparse, move_set, values, heap);
    if (value == MAX_RANGE)
        return FIFTEEN_UNSUPPORTED;
    if (!note_if_rare(context, sparse, heap, value))
        return FIFTEEN_NO_MEMORY;
    if (value == sparse->range) {
        sparse->range *= 2;
        sparse->next_repartition = 0;
    }
    values[heap] = (uint16_t)value;
    return FIFTEEN_OK;
}

uint64_t sparse_rare_bound(const struct sparse_space *sparse, size_t count, uint64_t heap,
                           unsigned value)
{
    bool list_is_whole = count < sparse->next_repartition;
    if (!list_is_whole || !rarity_is_common(sparse->rarity, value, (size_t)heap))
        return UINT64_MAX;
    return sparse->rare_count > 0 ? sparse->rare[sparse->rare_count - 1].heap : 0;
}

/* Extends the table of Grundy values, and proves that they are periodic.
 *
 * Guy and Smith's periodicity theorem: if no move takes more than t stones, s is at least 1, and
 * G(n + p) = G(n) whenever s <= n < 2s + p + t, then that holds for every n from s on. Put another
 * way, the later half of the values, and t/2 more, must have occurred p heaps earlier. Where no
 * move splits a heap, a value depends only on the t before it, so it is enough that those repeat.
 */

static const uint64_t hash_base = 0x9e3779b97f4a7c15U;

/* How many of the last values must have occurred before, to prove a period. */
static size_t evidence_needed(const struct move_set *move_set, size_t count)
{
    for (size_t i = 0; i < move_set->count; i++)
        if (move_set->list[i].leaves & LEAVES_TWO)
            return (count + move_set_most_stones(move_set) + 1) / 2;
    return move_set_most_stones(move_set) + 1;
}

/* The least shift by which the last `length` values occur earlier, after heap 0; or 0. A rolling
 * hash picks out the places that are worth comparing. */
static size_t find_repeat(const uint16_t *values, size_t count, size_t length)
{
    size_t tail = count - length;
    uint64_t wanted = 0;
    uint64_t weight = 1;
    for (size_t heap = count; heap-- > tail; weight *= hash_base)
        wanted = wanted * hash_base + values[heap];
    uint64_t hash = wanted;
    for (size_t first = tail - 1; first > 0; first--) {
        hash = hash * hash_base + (values[first] - weight * values[first + length]);
        if (hash == wanted && memcmp(values + first, values + tail, length * sizeof *values) == 0)
            return tail - first;
    }
    return 0;
}

/* The least period, if the values of the first `count` heaps prove one. Takes linear time and no
 * memory. */
static struct period period_prove(const struct move_set *move_set, const uint16_t *values,
                                  size_t count)
{
    size_t evidence = evidence_needed(move_set, count);
    size_t length = evidence < count ? find_repeat(values, count, evidence) : 0;
    if (length == 0)
        return (struct period){0};
    size_t start = count - evidence - length;
    while (start > 0 && values[start - 1] == values[start - 1 + length])
        start--;
    return (struct period){length, start};
}

enum { HEAPS_BETWEEN_POLLS = 256, DEFAULT_SECONDS = 60 };

void grundy_free(struct grundy *grundy)
{
    memory_free(grundy->context, grundy->sparse.rare);
    memory_free(grundy->context, grundy->sparse.rows);
    memory_free(grundy->context, grundy->move_set.list);
    memory_free(grundy->context, grundy->values);
}

static fifteen_status make_room(struct grundy *grundy, size_t count, uint64_t memory)
{
    uint64_t capacity = grundy->capacity;
    if (count > capacity)
        capacity += capacity / 2 + HEAPS_BETWEEN_POLLS;
    if (capacity > UINT32_MAX ||
        capacity * sizeof *grundy->values + sparse_bytes(&grundy->sparse) > memory)
        return FIFTEEN_MEMORY_LIMIT;
    uint16_t *values =
        memory_reserve(grundy->context, grundy->values, &grundy->capacity, count, sizeof *values);
    if (!values)
        return FIFTEEN_NO_MEMORY;
    grundy->values = values;
    return FIFTEEN_OK;
}

/* Computes the next few values. Looking for a period reads them all, so it is done only when the
 * table has grown by a sixteenth. */
static fifteen_status advance(struct grundy *grundy, uint64_t memory)
{
    size_t end = grundy->count + HEAPS_BETWEEN_POLLS;
    fifteen_status status = make_room(grundy, end, memory);
    while (status == FIFTEEN_OK && grundy->count < end) {
        status = sparse_step(grundy->context, &grundy->sparse, &grundy->move_set, grundy->values,
                             grundy->count);
        grundy->count += status == FIFTEEN_OK;
    }
    if (status == FIFTEEN_OK && grundy->count >= grundy->next_proof) {
        grundy->period = period_prove(&grundy->move_set, grundy->values, grundy->count);
        grundy->next_proof = grundy->count + grundy->count / 16;
    }
    return status;
}

static fifteen_status explain_failure(const struct grundy *grundy, const struct budget *budget,
                                      fifteen_status status)
{
    if (status == FIFTEEN_UNSUPPORTED)
        context_set_error(grundy->context, "a Grundy value is past the limit of 32,767");
    else if (budget_set_error(budget, status) == FIFTEEN_NO_MEMORY)
        return status;
    return FAIL(grundy->context, status, "no period was proved in the first %zu heaps: %s",
                grundy->count, fifteen_context_error(grundy->context));
}

fifteen_status grundy_reach(struct grundy *grundy, struct budget *budget, uint64_t heap)
{
    if (budget->limits.seconds == 0)
        budget_restart(budget, 0, DEFAULT_SECONDS);
    while (heap >= grundy->count && grundy->period.length == 0) {
        /* The first block ignores the time limit, so that small heaps always get an answer. */
        fifteen_status status = grundy->count > 0 ? budget_poll(budget) : FIFTEEN_OK;
        if (status == FIFTEEN_OK)
            status = advance(grundy, budget->limits.memory);
        if (status != FIFTEEN_OK)
            return explain_failure(grundy, budget, status);
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_SEARCHING,
                                                 .fraction = -1,
                                                 .nodes = grundy->count});
    }
    return FIFTEEN_OK;
}
