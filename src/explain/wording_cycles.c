/* The lesson of the method `cycles`. */
#include "explain/wording.h"

static void write_cycle(struct text *text, const struct stage *stage, const fifteen_board *goal)
{
    text_printf(text, "(%u %u %u)", goal->tiles[stage->tiles[0]], goal->tiles[stage->tiles[1]],
                goal->tiles[stage->tiles[2]]);
}

void cycles_write_overview(struct text *text, const struct outline *outline,
                           const fifteen_board *goal)
{
    size_t total = outline->totals[TOPIC_CYCLE];
    text_printf(text, "With the blank at home, a solvable board is an even permutation of its "
                      "tiles, and so a product of 3-cycles. This one is solved by ");
    if (total > 1)
        text_printf(text, "%zu of them, from left to right: ", total);
    for (const struct part *part = outline->parts; part < outline->parts + outline->count; part++) {
        if (part->topic == TOPIC_CYCLE && part->merged > 0)
            text_printf(text, " and so on");
        else if (part->stage->kind == STAGE_TURN)
            write_cycle(text, part->stage, goal);
    }
    text_printf(text, ". In (a b c), tile a takes b's cell, b takes c's, and c takes a's. Each is "
                      "played as a conjugate of one turn in a corner: set up, turn, undo.");
}

static const char *corner_name(const struct scene *scene)
{
    static const char *const names[2][2] = {{"top left", "top right"},
                                            {"bottom left", "bottom right"}};
    uint32_t width = scene->after->puzzle->grid.width;
    uint32_t blank = board_find(scene->after, BLANK);
    return names[blank / width > 0][blank % width > 0];
}

/* A 3-cycle always places its first tile, and its third only along with its second. */
static void write_placed(struct scene *scene)
{
    const uint32_t *homes = scene->part->stage->tiles;
    if (scene->after->tiles[homes[1]] != scene_tile(scene, 1))
        text_printf(&scene->why, " Tile %u is now home.", scene_tile(scene, 0));
    else if (scene->after->tiles[homes[2]] != scene_tile(scene, 2))
        text_printf(&scene->why, " Tiles %u and %u are now home.", scene_tile(scene, 0),
                    scene_tile(scene, 1));
    else
        text_printf(&scene->why, " All three are now home.");
}

void cycles_write_part(struct scene *scene)
{
    const struct part *part = scene->part;
    uint32_t a = scene_tile(scene, 0);
    uint32_t b = scene_tile(scene, 1);
    uint32_t c = scene_tile(scene, 2);
    text_printf(&scene->title, "Cycle %zu of %zu, ", part->ordinal,
                scene->outline->totals[TOPIC_CYCLE]);
    write_cycle(&scene->title, part->stage, scene->goal);

    if (part->stage->kind == STAGE_SET_UP) {
        text_printf(&scene->title, ": set up");
        text_printf(&scene->why,
                    "Gather %u, %u and %u round the blank in the %s corner, whatever that does to "
                    "the other tiles.",
                    a, b, c, corner_name(scene));
    } else if (part->stage->kind == STAGE_TURN) {
        text_printf(&scene->title, ": turn %s", scene_sense(scene));
        text_printf(&scene->why,
                    "The blank goes once round the corner's square: %u takes the cell of %u, %u "
                    "that of %u, and %u that of %u.",
                    a, b, b, c, c, a);
        if (part == scene->outline->parts || part[-1].stage->kind != STAGE_SET_UP) {
            text_printf(&scene->why, " They were there already, so there is nothing to undo.");
            write_placed(scene);
        }
    } else {
        text_printf(&scene->title, ": undo");
        text_printf(&scene->why, "The set-up backwards puts every other tile back.");
        write_placed(scene);
    }
}
