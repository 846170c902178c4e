#include "model/stages.h"

#include "base/memory.h"

void stages_add(const fifteen_context *context, struct stages *stages, struct stage stage)
{
    struct stage *list =
        memory_reserve(context, stages->list, &stages->capacity, stages->count + 1, sizeof *list);
    if (list) {
        stages->list = list;
        list[stages->count++] = stage;
    } else {
        stages->failed = true;
    }
}

void stages_clear(const fifteen_context *context, struct stages *stages)
{
    memory_free(context, stages->list);
    *stages = (struct stages){0};
}
