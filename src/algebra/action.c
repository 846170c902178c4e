#include "algebra/action.h"

#include "base/memory.h"

/* Marks a point that is moved, until it has its number. */
#define UNNUMBERED (UNMOVED - 1)

static uint32_t mark_moved(struct action *action, const fifteen_permutation *const *generators)
{
    uint32_t moved = 0;
    for (uint32_t point = 0; point < action->outer_degree; point++)
        action->numbers[point] = UNMOVED;
    for (size_t i = 0; i < action->count; i++) {
        const struct cycles *cycles = &generators[i]->cycles;
        for (size_t k = 0; k < cycles->length; k++) {
            moved += action->numbers[cycles->points[k]] == UNMOVED;
            action->numbers[cycles->points[k]] = UNNUMBERED;
        }
    }
    return moved;
}

static void number_orbit(struct action *action, const fifteen_permutation *const *generators,
                         uint32_t start, struct orbit *orbit)
{
    uint32_t end = orbit->first;
    action->numbers[start] = end;
    action->points[end++] = start;
    for (uint32_t next = orbit->first; next < end; next++) {
        uint32_t point = action->points[next];
        for (size_t i = 0; i < action->count; i++) {
            uint32_t image = point < generators[i]->degree ? generators[i]->images[point] : point;
            if (action->numbers[image] == UNNUMBERED) {
                action->numbers[image] = end;
                action->points[end++] = image;
            }
            action_generator(action, i)[next] = action->numbers[image];
        }
    }
    orbit->size = end - orbit->first;
}

fifteen_status action_create(fifteen_context *context, const fifteen_permutation *const *generators,
                             size_t count, struct action *action)
{
    *action = (struct action){.context = context, .count = count};
    for (size_t i = 0; i < count; i++)
        if (generators[i]->degree > action->outer_degree)
            action->outer_degree = generators[i]->degree;
    action->numbers = memory_allocate(context, action->outer_degree, sizeof *action->numbers);
    if (!action->numbers)
        return FAIL_NO_MEMORY(context);
    uint32_t degree = action->degree = mark_moved(action, generators);
    if (degree > MAX_MOVED_POINTS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the generators move %u points, which is past the limit of 100,000", degree);
    if ((uint64_t)degree * count > MAX_ACTION_IMAGES)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%zu generators times %u points is past the limit of 20,000,000", count,
                    degree);
    action->images = memory_allocate(context, count * degree, sizeof *action->images);
    action->orbits = memory_allocate(context, degree / 2, sizeof *action->orbits);
    action->points = memory_allocate(context, degree, sizeof *action->points);
    if (!action->images || !action->orbits || !action->points)
        return FAIL_NO_MEMORY(context);
    for (uint32_t point = 0, numbered = 0; point < action->outer_degree; point++) {
        if (action->numbers[point] != UNNUMBERED)
            continue;
        struct orbit *orbit = &action->orbits[action->orbit_count++];
        orbit->first = numbered;
        number_orbit(action, generators, point, orbit);
        numbered += orbit->size;
    }
    return FIFTEEN_OK;
}

bool action_restrict(const struct action *action, struct orbit orbit, struct action *part)
{
    *part = (struct action){
        .context = action->context,
        .degree = orbit.size,
        .count = action->count,
        .images = memory_allocate(action->context, action->count * orbit.size, sizeof(uint32_t)),
        .orbits = memory_duplicate(action->context, &(struct orbit){0, orbit.size}, sizeof orbit),
        .orbit_count = 1,
    };
    if (!part->images || !part->orbits)
        return false;
    for (size_t i = 0; i < action->count; i++)
        for (uint32_t point = 0; point < orbit.size; point++)
            action_generator(part, i)[point] =
                action_generator(action, i)[orbit.first + point] - orbit.first;
    return true;
}

void action_free(struct action *action)
{
    memory_free(action->context, action->images);
    memory_free(action->context, action->orbits);
    memory_free(action->context, action->numbers);
    memory_free(action->context, action->points);
    *action = (struct action){0};
}

bool action_translate(const struct action *action, const fifteen_permutation *permutation,
                      uint32_t *images)
{
    const struct cycles *cycles = &permutation->cycles;
    for (size_t i = 0; i < cycles->length; i++)
        if (cycles->points[i] >= action->outer_degree ||
            action->numbers[cycles->points[i]] == UNMOVED)
            return false;
    images_set_identity(images, action->degree);
    for (size_t i = 0; i < cycles->length; i++) {
        uint32_t point = cycles->points[i];
        images[action->numbers[point]] = action->numbers[permutation->images[point]];
    }
    for (uint32_t i = 0; i < action->orbit_count; i++) {
        struct orbit orbit = action->orbits[i];
        for (uint32_t k = 0; k < orbit.size; k++)
            if (images[orbit.first + k] - orbit.first >= orbit.size)
                return false;
    }
    return true;
}
