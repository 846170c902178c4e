#include "model/slides.h"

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

void slides_append(struct slides *slides, const struct slides *source, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        slides_push(slides, source->list[i]);
}

void slides_clear(struct slides *slides)
{
    memory_free(slides->context, slides->list);
    *slides = (struct slides){.context = slides->context};
}

void slide_list_invert(struct slide *list, size_t length)
{
    for (size_t first = 0, end = length; first < end; first++, end--) {
        struct slide slide = list[first];
        list[first] = slide_reversed(list[end - 1]);
        list[end - 1] = slide_reversed(slide);
    }
}

size_t slide_list_simplify(struct slide *list, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        if (kept > 0 && list[kept - 1].from == list[i].to && list[kept - 1].to == list[i].from)
            kept--;
        else
            list[kept++] = list[i];
    }
    return kept;
}
