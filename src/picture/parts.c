#include "picture/parts.h"

#include "picture/palette.h"

#include <fifteen/varikon.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LEAST_DIGIT_PIXELS = 5 };

static const fifteen_place origin = {0, 0};

struct label parts_number(const fifteen_picture *picture, fifteen_place centre, double height,
                          uint32_t number)
{
    struct label label = {centre, height, ""};
    if (height * picture->page.tile_pixels >= LEAST_DIGIT_PIXELS)
        snprintf(label.text, sizeof label.text, "%u", number);
    return label;
}

/* A tile's outline, `grown` on every side. A photograph loses little to the gaps. */
static struct box outline(const fifteen_picture *picture, fifteen_place centre, double grown)
{
    bool has_photo = picture->options.has_photo;
    double side = (has_photo ? 0.97 : 0.92) + 2 * grown;
    double radius = (has_photo ? 0.06 : 0.13) + grown;
    return (struct box){centre, side, side, picture->graph ? side / 2 : radius};
}

void parts_well(const fifteen_picture *picture, struct canvas *canvas, uint32_t cell)
{
    fifteen_place centre = picture->drawing->places[cell];
    if (picture->graph) {
        canvas->box(canvas, outline(picture, centre, 0.05), PALETTE_TRAY);
        canvas->box(canvas, outline(picture, centre, -0.02), PALETTE_PAPER);
    } else {
        canvas->box(canvas, outline(picture, centre, -0.01), PALETTE_WELL);
    }
}

static void draw_plain_tile(const fifteen_picture *picture, struct canvas *canvas, uint32_t tile)
{
    uint32_t colour = picture->looks[tile].colour;
    struct box face = outline(picture, origin, 0);
    if (!picture->graph) {
        const double lip = 0.055;
        canvas->box(canvas, face, palette_mix(colour, PALETTE_INK, 0.28));
        face.centre.y -= lip / 2;
        face.height -= lip;
    }
    canvas->box(canvas, face, colour);
    double height = fmin(0.32, (picture->graph ? 0.66 : 0.76) / picture->digits);
    struct label label = parts_number(picture, face.centre, height, tile);
    canvas->label(canvas, &label, PALETTE_INK);
}

static void draw_photo_tile(const fifteen_picture *picture, struct canvas *canvas, uint32_t tile)
{
    canvas->photo(canvas, outline(picture, origin, 0),
                  picture->drawing->places[picture->looks[tile].home]);
    struct label label = parts_number(picture, origin, fmin(0.15, 0.6 / picture->digits), tile);
    if (!picture->options.numbers_on_photo || !label.text[0])
        return;
    /* On a badge, so that it can be read on any photograph. */
    struct box badge = {{0, -0.28}, 0, 1.9 * label.height, 0.95 * label.height};
    badge.width = badge.height + 0.85 * label.height * (double)(strlen(label.text) - 1);
    badge.centre.x = picture->graph ? 0 : badge.width / 2 - 0.425;
    label.centre = badge.centre;
    canvas->box(canvas, badge, PALETTE_INK);
    canvas->label(canvas, &label, PALETTE_WHITE);
}

/* A cube with its right, top and front faces in view, each lettered as well as coloured. */
static void draw_block(const fifteen_picture *picture, struct canvas *canvas, const char *name)
{
    static const struct {
        struct path path;
        struct label label;
        uint32_t light;
        double lighting;
    } faces[] = {
        {{4, {{.16, -.14}, {.41, -.39}, {.41, .15}, {.16, .4}}}, {{.285, 0}, .13, ""}, 0, .2},
        {{4, {{-.39, -.16}, {-.14, -.41}, {.39, -.41}, {.14, -.16}}},
         {{0, -.285}, .13, ""},
         PALETTE_WHITE,
         .18},
        {{4, {{-.4, -.13}, {.13, -.13}, {.13, .4}, {-.4, .4}}}, {{-.135, .135}, .2, ""}, 0, 0},
    };
    for (size_t i = 0; i < sizeof faces / sizeof *faces; i++) {
        uint32_t colour = name[i] == 'R' ? PALETTE_RED : PALETTE_BLUE;
        canvas->fill(canvas, &faces[i].path,
                     palette_mix(colour, faces[i].light, faces[i].lighting));
        struct label label = faces[i].label;
        label.text[0] = name[i];
        if (label.height * picture->page.tile_pixels >= LEAST_DIGIT_PIXELS)
            canvas->label(canvas, &label, PALETTE_WHITE);
    }
}

void parts_tile(const fifteen_picture *picture, struct canvas *canvas, uint32_t tile)
{
    char name[4];
    if (picture->options.has_photo)
        draw_photo_tile(picture, canvas, tile);
    else if (fifteen_varikon_block(picture->board->puzzle, tile, name))
        draw_block(picture, canvas, name);
    else
        draw_plain_tile(picture, canvas, tile);
}

static fifteen_place travel_of(const fifteen_picture *picture, struct slide slide)
{
    const fifteen_place *places = picture->drawing->places;
    return place_moved(places[slide.to], -places[slide.from].x, -places[slide.from].y);
}

bool parts_is_leap(const fifteen_picture *picture, struct slide slide)
{
    fifteen_place travel = travel_of(picture, slide);
    return picture->drawing->is_lattice && hypot(travel.x, travel.y) > 1.1;
}

void parts_cue(const fifteen_picture *picture, struct canvas *canvas, struct slide slide)
{
    const fifteen_place *places = picture->drawing->places;
    uint32_t colour = picture->graph ? PALETTE_INK : PALETTE_WHITE;
    canvas->box(canvas, outline(picture, places[slide.from], picture->graph ? 0.12 : 0.05), colour);
    if (picture->board->puzzle->has_colours)
        parts_well(picture, canvas, slide.from);

    fifteen_place travel = travel_of(picture, slide);
    double shrink = 0.2 / hypot(travel.x, travel.y);
    double x = travel.x * shrink;
    double y = travel.y * shrink;
    fifteen_place centre = places[slide.to];
    fifteen_place tip = place_moved(centre, x, y);
    struct path arrow = {5,
                         {place_moved(centre, -x, -y), tip,
                          place_moved(tip, 0.85 * (-x - y), 0.85 * (x - y)), tip,
                          place_moved(tip, 0.85 * (y - x), 0.85 * (-x - y))}};
    canvas->stroke(canvas, &arrow, 0.08, colour);
}
