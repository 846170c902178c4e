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
        pack_number(packed, FORM_DIRECTIONS);
        pack_string(packed, moves->steps, moves->length);
        return;
    }
    pack_number(packed, moves->has_lines ? FORM_SLIDES_IN_LINES : FORM_SLIDES);
    pack_number(packed, moves->length);
    for (size_t i = 0; i < moves->length; i++) {
        pack_number(packed, moves->slides[i].from);
        pack_number(packed, moves->slides[i].to);
    }
}

static fifteen_moves read_moves(fifteen_context *context, struct unpacker *unpacker)
{
    enum form form = (enum form)unpack_number(unpacker, FORM_SLIDES_IN_LINES);
    fifteen_moves moves = {.context = context};
    struct slides slides = {.context = context};
    for (size_t left = unpack_count(unpacker); left > 0 && !unpacker->failed; left--) {
        if (form == FORM_DIRECTIONS) {
            moves_push(&moves, (enum direction)unpack_number(unpacker, DIRECTIONS - 1));
        } else {
            uint32_t from = (uint32_t)unpack_number(unpacker, MAX_CELLS - 1);
            uint32_t to = (uint32_t)unpack_number(unpacker, MAX_CELLS - 1);
            slides_push(&slides, (struct slide){from, to});
        }
    }
    if (form == FORM_DIRECTIONS)
        return moves;
    return (fifteen_moves){.context = context,
                           .slides = slides.list,
                           .length = slides.length,
                           .capacity = slides.capacity,
                           .failed = slides.failed,
                           .has_lines = form == FORM_SLIDES_IN_LINES};
}

static void write_search(struct text *packed, const struct search *search)
{
    const struct unit *end = search->units.list + search->units.count;
    size_t count = 0;
    for (const struct unit *unit = search->units.list; unit < end; unit++)
        count += unit->state != UNIT_SPLIT;
    pack_number(packed, search->bound);
    pack_real(packed, search->growth);
    pack_number(packed, count);
    for (const struct unit *unit = search->units.list; unit < end; unit++) {
        if (unit->state == UNIT_SPLIT)
            continue;
        pack_string(packed, unit->path, unit->length);
        pack_number(packed, (uint64_t)fminf(roundf(unit->weight), (float)most_unit_nodes));
        pack_number(packed, unit->nearest);
        pack_number(packed, unit->state == UNIT_DONE);
        if (unit->state == UNIT_DONE)
            pack_number(packed, unit->nodes < most_unit_nodes ? unit->nodes : most_unit_nodes);
    }
}

static bool read_search(struct unpacker *unpacker, const fifteen_solution *solution,
                        struct search *search)
{
    uint64_t bound = unpack_number(unpacker, solution->lower_bound);
    double growth = unpack_real(unpacker);
    struct units units = {0};
    bool fits = true;
    for (size_t left = unpack_count(unpacker); left > 0 && fits && !unpacker->failed; left--) {
        struct span path = unpack_string(unpacker, MAX_UNIT_MOVES);
        struct unit unit = {.length = (uint8_t)path.length};
        memcpy(unit.path, path.bytes, path.length);
        unit.weight = (float)unpack_number(unpacker, most_unit_nodes);
        unit.nearest = (uint32_t)unpack_number(unpacker, UINT32_MAX);
        unit.state = unpack_number(unpacker, 1) ? UNIT_DONE : UNIT_WAITING;
        if (unit.state == UNIT_DONE)
            unit.nodes = unpack_number(unpacker, most_unit_nodes);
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
    bool is_ahead = search && search->bound > solution->lower_bound;
    pack_number(packed, standing.is_finished);
    pack_number(packed, is_ahead ? search->bound : solution->lower_bound);
    pack_number(packed, has_search ? search->settled_nodes : solution->nodes);
    pack_real(packed, standing.seconds);
    pack_string(packed, solution->tables, strlen(solution->tables));
    pack_number(packed, solution->count);
    for (size_t i = 0; i < solution->count; i++)
        write_moves(packed, &solution->sequences[i]);
    pack_number(packed, has_search);
    if (has_search)
        write_search(packed, search);
    if (search)
        search_release(search);
}

static void read_name(struct unpacker *unpacker, char name[TABLES_NAME_SIZE])
{
    struct span string = unpack_string(unpacker, TABLES_NAME_SIZE - 1);
    memcpy(name, string.bytes, string.length);
    name[string.length] = '\0';
    for (size_t i = 0; i < string.length; i++)
        unpacker->failed |= name[i] <= ' ' || name[i] > '~';
}

fifteen_status standing_read(struct span bytes, struct standing *standing)
{
    struct unpacker unpacker = unpacker_of(bytes);
    fifteen_solution *solution = standing->solution;
    standing->is_finished = unpack_number(&unpacker, 1);
    solution->lower_bound = unpack_number(&unpacker, INT64_MAX);
    solution->nodes = unpack_number(&unpacker, INT64_MAX);
    standing->seconds = unpack_real(&unpacker);
    read_name(&unpacker, solution->tables);
    for (size_t left = unpack_count(&unpacker); left > 0 && !unpacker.failed; left--) {
        fifteen_moves moves = read_moves(solution->context, &unpacker);
        if (solution_add(solution, &moves) != FIFTEEN_OK)
            return FIFTEEN_NO_MEMORY;
    }
    if (unpack_number(&unpacker, !standing->is_finished) &&
        !read_search(&unpacker, solution, standing->search))
        return FIFTEEN_NO_MEMORY;
    bool makes_sense = solution->lower_bound <= solution_length(solution) &&
                       (solution->count > 0 || !standing->is_finished);
    return unpacked_whole(&unpacker) && makes_sense ? FIFTEEN_OK : FIFTEEN_BAD_INPUT;
}
