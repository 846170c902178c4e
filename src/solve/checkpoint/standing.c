#include "solve/checkpoint/standing.h"

#include "model/puzzle.h"

#include <math.h>
#include <string.h>

enum form { FORM_DIRECTIONS, FORM_SLIDES, FORM_SLIDES_IN_LINES };

/* Sums of any number of these still fit. */
static const uint64_t most_unit_nodes = 1ULL << 40;

static void write_moves(struct text *packed, const fifteen_moves *moves)
{
    if (!moves->slides) {
        varint_write(packed, FORM_DIRECTIONS);
        varint_write_string(packed, moves->steps, moves->length);
        return;
    }
    varint_write(packed, moves->has_lines ? FORM_SLIDES_IN_LINES : FORM_SLIDES);
    varint_write(packed, moves->length);
    for (size_t i = 0; i < moves->length; i++) {
        varint_write(packed, moves->slides[i].from);
        varint_write(packed, moves->slides[i].to);
    }
}

static fifteen_moves read_moves(fifteen_context *context, struct varint_reader *unpacker)
{
    enum form form = (enum form)varint_read(unpacker, FORM_SLIDES_IN_LINES);
    fifteen_moves moves = {.context = context};
    fifteen_moves slides = {.context = context};
    for (size_t left = varint_read_count(unpacker); left > 0 && !unpacker->failed; left--) {
        if (form == FORM_DIRECTIONS) {
            moves_push(&moves, (enum direction)varint_read(unpacker, DIRECTIONS - 1));
        } else {
            uint32_t from = (uint32_t)varint_read(unpacker, MAX_CELLS - 1);
            uint32_t to = (uint32_t)varint_read(unpacker, MAX_CELLS - 1);
            moves_push_slide(&slides, (struct slide){from, to});
        }
    }
    if (form == FORM_DIRECTIONS)
        return moves;
    return (fifteen_moves){.context = context,
                           .encoding = MOVES_SLIDES,
                           .slides = slides.slides,
                           .length = slides.length,
                           .capacity = slides.capacity,
                           .failed = slides.failed,
                           .has_lines = form == FORM_SLIDES_IN_LINES};
}

static void write_search(struct text *packed, const struct search *search)
{
    const struct work_unit *end = search->units.list + search->units.count;
    size_t count = 0;
    for (const struct work_unit *unit = search->units.list; unit < end; unit++)
        count += unit->state != UNIT_SPLIT;
    varint_write(packed, search->threshold);
    varint_write_real(packed, search->growth);
    varint_write(packed, count);
    for (const struct work_unit *unit = search->units.list; unit < end; unit++) {
        if (unit->state == UNIT_SPLIT)
            continue;
        varint_write_string(packed, unit->path, unit->length);
        varint_write(packed, (uint64_t)fminf(roundf(unit->weight), (float)most_unit_nodes));
        varint_write(packed, unit->nearest);
        varint_write(packed, unit->state == UNIT_DONE);
        if (unit->state == UNIT_DONE)
            varint_write(packed, unit->nodes < most_unit_nodes ? unit->nodes : most_unit_nodes);
    }
}

static bool read_search(struct varint_reader *unpacker, const fifteen_solution *solution,
                        struct search *search)
{
    uint64_t bound = varint_read(unpacker, solution->lower_bound);
    double growth = varint_read_real(unpacker);
    struct work_units units = {0};
    bool fits = true;
    for (size_t left = varint_read_count(unpacker); left > 0 && fits && !unpacker->failed; left--) {
        struct span path = varint_read_string(unpacker, MAX_UNIT_MOVES);
        struct work_unit unit = {.length = (uint8_t)path.length};
        memcpy(unit.path, path.bytes, path.length);
        unit.weight = (float)varint_read(unpacker, most_unit_nodes);
        unit.nearest = (uint32_t)varint_read(unpacker, UINT32_MAX);
        unit.state = varint_read(unpacker, 1) ? UNIT_DONE : UNIT_WAITING;
        if (unit.state == UNIT_DONE)
            unit.nodes = varint_read(unpacker, most_unit_nodes);
        fits = units_append(&units, search->context, unit);
    }
    search_resume(search, &units, bound, solution->nodes);
    search->growth = growth;
    search->solved = solution_length(solution) == bound;
    return fits;
}

void standing_write(struct text *packed, struct standing standing)
{
    const fifteen_solution *solution = standing.solution;
    const struct search *search = standing.search;
    if (search)
        search_hold(search);
    bool has_search = search && !standing.is_finished && search->units.count > 0;
    bool is_ahead = search && search->threshold > solution->lower_bound;
    varint_write(packed, standing.is_finished);
    varint_write(packed, is_ahead ? search->threshold : solution->lower_bound);
    varint_write(packed, has_search ? search->settled_nodes : solution->nodes);
    varint_write_real(packed, standing.seconds);
    varint_write_string(packed, solution->tables, strlen(solution->tables));
    varint_write(packed, solution->count);
    for (size_t i = 0; i < solution->count; i++)
        write_moves(packed, &solution->sequences[i]);
    varint_write(packed, has_search);
    if (has_search)
        write_search(packed, search);
    if (search)
        search_release(search);
}

static void read_name(struct varint_reader *unpacker, char name[TABLES_NAME_SIZE])
{
    struct span string = varint_read_string(unpacker, TABLES_NAME_SIZE - 1);
    memcpy(name, string.bytes, string.length);
    name[string.length] = '\0';
    for (size_t i = 0; i < string.length; i++)
        unpacker->failed |= name[i] <= ' ' || name[i] > '~';
}

fifteen_status standing_read(struct span bytes, struct standing *standing)
{
    struct varint_reader unpacker = varint_reader_of(bytes);
    fifteen_solution *solution = standing->solution;
    standing->is_finished = varint_read(&unpacker, 1);
    solution->lower_bound = varint_read(&unpacker, INT64_MAX);
    solution->nodes = varint_read(&unpacker, INT64_MAX);
    standing->seconds = varint_read_real(&unpacker);
    read_name(&unpacker, solution->tables);
    for (size_t left = varint_read_count(&unpacker); left > 0 && !unpacker.failed; left--) {
        fifteen_moves moves = read_moves(solution->context, &unpacker);
        if (solution_add(solution, &moves) != FIFTEEN_OK)
            return FIFTEEN_NO_MEMORY;
    }
    if (varint_read(&unpacker, !standing->is_finished) &&
        !read_search(&unpacker, solution, standing->search))
        return FIFTEEN_NO_MEMORY;
    bool makes_sense = solution->lower_bound <= solution_length(solution) &&
                       (solution->count > 0 || !standing->is_finished);
    return varint_reader_is_done(&unpacker) && makes_sense ? FIFTEEN_OK : FIFTEEN_BAD_INPUT;
}
