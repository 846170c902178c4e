/* The incremental form of the algorithm: a level takes a new generator only if that fails to
 * sift. */
#include "algebra/generated_group.h"

#include "algebra/permutation.h"
#include "base/memory.h"

#include <string.h>

enum { LEVEL_ARRAYS = 3, RANDOM_TRIES = 4, RANDOM_STEPS = 8 };

bool chain_create(const fifteen_context *context, uint32_t degree, struct stabiliser_chain *chain)
{
    *chain = (struct stabiliser_chain){
        .context = context,
        .degree = degree,
        .levels = memory_allocate(context, degree, sizeof *chain->levels),
        .residue = memory_allocate(context, degree, sizeof *chain->residue),
    };
    return chain->levels && chain->residue;
}

void chain_free(struct stabiliser_chain *chain)
{
    for (uint32_t depth = 0; depth < chain->length; depth++) {
        memory_free(chain->context, chain->levels[depth].generators.images);
        memory_free(chain->context, chain->levels[depth].transversal.images);
        memory_free(chain->context, chain->levels[depth].orbit);
    }
    memory_free(chain->context, chain->levels);
    memory_free(chain->context, chain->residue);
    *chain = (struct stabiliser_chain){0};
}

/* The element of the transversal that sends a point of the orbit to the base point. */
static const uint32_t *representative_of(const struct stabiliser_chain *chain,
                                         const struct chain_level *level, uint32_t point)
{
    return chain_permutation(chain, &level->transversal, level->places[point] - 1);
}

static uint32_t first_moved(const uint32_t *images, uint32_t degree)
{
    uint32_t point = 0;
    while (point < degree && images[point] == point)
        point++;
    return point;
}

/* Divides the permutation by an element of each transversal, from `depth` down. It is in that
 * level's group exactly when the identity is left. */
static bool sift(const struct stabiliser_chain *chain, uint32_t depth, uint32_t *images)
{
    for (; depth < chain->length; depth++) {
        const struct chain_level *level = &chain->levels[depth];
        uint32_t image = images[level->orbit[0]];
        if (level->places[image] == 0)
            return false;
        if (image != level->orbit[0])
            images_follow(images, representative_of(chain, level, image), chain->degree);
    }
    return first_moved(images, chain->degree) == chain->degree;
}

bool chain_contains(const struct stabiliser_chain *chain, uint32_t *images)
{
    return sift(chain, 0, images);
}

/* Adds room for one more permutation to the list, which may move the others in memory. */
static fifteen_status reserve_permutation(struct stabiliser_chain *chain, struct perm_list *list,
                                          uint32_t **added)
{
    chain->stored += chain->degree;
    if (chain->stored > MAX_CHAIN_IMAGES)
        return FIFTEEN_UNSUPPORTED;
    uint32_t *images = memory_reserve(chain->context, list->images, &list->capacity,
                                      (size_t)(list->count + 1) * chain->degree, sizeof *images);
    if (!images)
        return FIFTEEN_NO_MEMORY;
    list->images = images;
    *added = chain_permutation(chain, list, list->count++);
    return FIFTEEN_OK;
}

static fifteen_status add_to_orbit(struct stabiliser_chain *chain, struct chain_level *level,
                                   uint32_t point, uint32_t **added)
{
    level->orbit[level->transversal.count] = point;
    level->places[point] = level->transversal.count + 1;
    return reserve_permutation(chain, &level->transversal, added);
}

static fifteen_status add_level(struct stabiliser_chain *chain, uint32_t point)
{
    uint32_t *arrays =
        memory_allocate(chain->context, chain->degree, LEVEL_ARRAYS * sizeof *arrays);
    if (!arrays)
        return FIFTEEN_NO_MEMORY;
    chain->stored += LEVEL_ARRAYS * (size_t)chain->degree;
    struct chain_level *level = &chain->levels[chain->length++];
    level->orbit = arrays;
    level->places = arrays + chain->degree;
    level->scratch = level->places + chain->degree;
    uint32_t *identity;
    fifteen_status status = add_to_orbit(chain, level, point, &identity);
    if (status == FIFTEEN_OK)
        images_set_identity(identity, chain->degree);
    return status;
}

static fifteen_status grow_orbit(struct stabiliser_chain *chain, struct chain_level *level)
{
    for (uint32_t place = 0; place < level->transversal.count; place++) {
        for (uint32_t i = 0; i < level->generators.count; i++) {
            const uint32_t *generator = chain_permutation(chain, &level->generators, i);
            uint32_t image = generator[level->orbit[place]];
            if (level->places[image] != 0)
                continue;
            uint32_t *from_image;
            fifteen_status status = add_to_orbit(chain, level, image, &from_image);
            if (status != FIFTEEN_OK)
                return status;
            const uint32_t *from_place = chain_permutation(chain, &level->transversal, place);
            for (uint32_t point = 0; point < chain->degree; point++)
                from_image[generator[point]] = from_place[point];
        }
    }
    return FIFTEEN_OK;
}

/* Stores a Schreier generator in the level's scratch: from the base point to a point of the orbit,
 * on by a generator, and back. By Schreier's lemma these generate the base point's stabiliser. */
static void make_schreier_generator(const struct stabiliser_chain *chain,
                                    const struct chain_level *level, uint32_t place, uint32_t index)
{
    const uint32_t *generator = chain_permutation(chain, &level->generators, index);
    const uint32_t *from_place = chain_permutation(chain, &level->transversal, place);
    const uint32_t *from_image = representative_of(chain, level, generator[level->orbit[place]]);
    for (uint32_t point = 0; point < chain->degree; point++)
        level->scratch[from_place[point]] = from_image[generator[point]];
}

/* Stores a random element that fixes the base point in the level's scratch. */
static void make_random_stabiliser(struct stabiliser_chain *chain, const struct chain_level *level)
{
    images_set_identity(level->scratch, chain->degree);
    for (uint32_t step = 0; step < RANDOM_STEPS; step++) {
        const struct perm_list *list = step % 2 ? &level->transversal : &level->generators;
        uint32_t index = random_below(&chain->random, list->count);
        images_follow(level->scratch, chain_permutation(chain, list, index), chain->degree);
    }
    images_follow(level->scratch, representative_of(chain, level, level->scratch[level->orbit[0]]),
                  chain->degree);
}

/* Adds the element to a level's generators, unless it sifts from that level down. */
static fifteen_status add_at(struct stabiliser_chain *chain, uint32_t depth,
                             const uint32_t *element)
{
    size_t bytes = chain->degree * sizeof *element;
    memcpy(chain->residue, element, bytes);
    if (sift(chain, depth, chain->residue))
        return FIFTEEN_OK;
    fifteen_status status = FIFTEEN_OK;
    if (depth == chain->length)
        status = add_level(chain, first_moved(element, chain->degree));
    uint32_t *generator;
    if (status == FIFTEEN_OK)
        status = reserve_permutation(chain, &chain->levels[depth].generators, &generator);
    if (status != FIFTEEN_OK)
        return status;
    memcpy(generator, element, bytes);
    return grow_orbit(chain, &chain->levels[depth]);
}

/* Tests a level's new Schreier generators, and completes the levels below. */
static fifteen_status complete(struct stabiliser_chain *chain, struct budget *budget,
                               uint32_t depth)
{
    struct chain_level *level = &chain->levels[depth];
    if (depth == chain->length || level->tested_generators == level->generators.count)
        return FIFTEEN_OK;
    uint32_t count = level->generators.count;
    fifteen_status status = FIFTEEN_OK;
    /* A few random elements generate most stabilisers, so most Schreier generators then sift at
     * once. */
    for (uint32_t i = 0; i < RANDOM_TRIES && level->tested_generators == 0 && status == FIFTEEN_OK;
         i++) {
        make_random_stabiliser(chain, level);
        status = add_at(chain, depth + 1, level->scratch);
    }
    if (status == FIFTEEN_OK)
        status = complete(chain, budget, depth + 1);
    for (uint32_t place = 0; place < level->transversal.count && status == FIFTEEN_OK; place++) {
        budget_report(budget,
                      (fifteen_progress){.activity = FIFTEEN_ACTIVITY_GENERATING, .fraction = -1});
        status = budget_poll(budget);
        uint32_t first = place < level->tested_places ? level->tested_generators : 0;
        for (uint32_t i = first; i < count && status == FIFTEEN_OK; i++) {
            make_schreier_generator(chain, level, place, i);
            status = add_at(chain, depth + 1, level->scratch);
            if (status == FIFTEEN_OK)
                status = complete(chain, budget, depth + 1);
        }
    }
    level->tested_generators = count;
    level->tested_places = level->transversal.count;
    return status;
}

fifteen_status chain_add(struct stabiliser_chain *chain, const uint32_t *generator)
{
    return add_at(chain, 0, generator);
}

fifteen_status chain_complete(struct stabiliser_chain *chain, struct budget *budget)
{
    return complete(chain, budget, 0);
}

void chain_element(const struct stabiliser_chain *chain, uint64_t index, uint32_t *images)
{
    images_set_identity(images, chain->degree);
    for (uint32_t depth = 0; depth < chain->length; depth++) {
        const struct perm_list *transversal = &chain->levels[depth].transversal;
        images_follow(images,
                      chain_permutation(chain, transversal, (uint32_t)(index % transversal->count)),
                      chain->degree);
        index /= transversal->count;
    }
}
