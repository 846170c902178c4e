#include "algebra/mixer.h"

#include "base/memory.h"

enum { POOL = 8, WARM_UP = 60 };

static uint32_t *pooled(const struct mixer *mixer, uint32_t index)
{
    return mixer->pool + (size_t)index * mixer->action->degree;
}

bool mixer_create(const struct action *action, struct mixer *mixer)
{
    *mixer = (struct mixer){
        .action = action,
        .pool = memory_allocate(action->context, action->degree, (POOL + 1) * sizeof(uint32_t)),
    };
    if (!mixer->pool)
        return false;
    mixer->element = pooled(mixer, POOL);
    images_set_identity(mixer->element, action->degree);
    for (uint32_t slot = 0; slot < POOL; slot++) {
        images_set_identity(pooled(mixer, slot), action->degree);
        for (size_t i = 0; i < action->count; i++)
            if (random_below(&mixer->random, 2))
                images_follow(pooled(mixer, slot), action_generator(action, i), action->degree);
    }
    for (uint32_t step = 0; step < WARM_UP; step++)
        mixer_draw(mixer);
    return true;
}

void mixer_free(struct mixer *mixer)
{
    memory_free(mixer->action->context, mixer->pool);
}

/* A generator is stirred in each time, lest the pool have missed one. */
const uint32_t *mixer_draw(struct mixer *mixer)
{
    const struct action *action = mixer->action;
    uint32_t slot = random_below(&mixer->random, POOL);
    uint32_t other = (slot + 1 + random_below(&mixer->random, POOL - 1)) % POOL;
    uint32_t generator = random_below(&mixer->random, (uint32_t)action->count);
    images_follow(pooled(mixer, slot), pooled(mixer, other), action->degree);
    images_follow(pooled(mixer, slot), action_generator(action, generator), action->degree);
    images_follow(mixer->element, pooled(mixer, slot), action->degree);
    return mixer->element;
}
