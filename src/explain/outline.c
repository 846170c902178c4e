#include "explain/outline.h"

/* How many of each topic a long lesson shows in full. */
enum { EXAMPLES = 2 };

static enum topic topic_of(enum stage_kind kind)
{
    switch (kind) {
    case STAGE_ROW_START:
    case STAGE_ROW_END:
        return TOPIC_ROW;
    case STAGE_COLUMN:
        return TOPIC_COLUMN;
    case STAGE_SET_UP:
    case STAGE_TURN:
    case STAGE_UNDO:
        return TOPIC_CYCLE;
    default:
        return TOPIC_NONE;
    }
}

/* Whether a stage goes on with the row or 3-cycle of the one before it. */
static bool continues(const struct stages *stages, size_t index)
{
    if (index == 0)
        return false;
    const struct stage *stage = &stages->list[index];
    const struct stage *before = stage - 1;
    if (before->kind == STAGE_ROW_START)
        return stage->kind == STAGE_ROW_END &&
               stage->tiles[0] / stages->grid.width == before->tiles[0] / stages->grid.width;
    return before->kind == STAGE_SET_UP || stage->kind == STAGE_UNDO;
}

/* Only a dozen stages have no topic, so the parts of a long lesson fit with room to spare. */
void outline_make(struct outline *outline, const struct stages *stages)
{
    *outline = (struct outline){0};
    size_t played = 0;
    for (size_t i = 0; i < stages->count; i++) {
        const struct stage *stage = &stages->list[i];
        enum topic topic = topic_of(stage->kind);
        bool fresh = !continues(stages, i);
        size_t ordinal = outline->totals[topic] += fresh;
        bool summed = stages->count > MAX_PARTS && topic != TOPIC_NONE && ordinal > EXAMPLES;
        if (!summed || (fresh && ordinal == EXAMPLES + 1))
            outline->parts[outline->count++] = (struct part){
                .stage = stage, .first_move = played, .topic = topic, .ordinal = ordinal};
        struct part *part = &outline->parts[outline->count - 1];
        part->merged = summed ? ordinal - EXAMPLES : 0;
        part->end_move = played = stage->end;
    }
}
