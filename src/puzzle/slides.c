#include "puzzle/slides.h"

#include "base/memory.h"

void slides_push(struct slides *slides, struct slide slide)
{
    struct slide *list = slides->failed
                             ? NULL
                             : memory_reserve(slides->context, slides->list, &slides->capacity,
                                              slides->length + 1, sizeof *list);
    slides->failed = !list;
    if (list) {
        slides->list = list;
        list[slides->length++] = slide;
    }
}

void slides_clear(struct slides *slides)
{
    memory_free(slides->context, slides->list);
    *slides = (struct slides){.context = slides->context};
}
