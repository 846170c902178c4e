#include "puzzle/tile.h"

static void paint_label(struct area area, attr_t style, const char *label)
{
    paint_centred(area, area.y + (area.height - 1) / 2, style, label);
}

/* Half blocks make a face with the label at its centre, a darker side below it, and a gap. */
static void paint_block(struct area area, int hue)
{
    int bottom = area.y + area.height - 1;
    bool has_top = area.height > 2;
    if (has_top)
        paint_repeat(area.x, area.y, hue_ink(hue, FACE_ON_SCREEN), "▄", area.width);
    for (int y = area.y + has_top; y < bottom; y++)
        paint_repeat(area.x, y, hue_ink(hue, TEXT_ON_FACE), " ", area.width);
    paint_repeat(area.x, bottom, hue_ink(hue, has_top ? FACE_ON_SHADE : SHADE_ON_SCREEN), "▀",
                 area.width);
}

void tile_paint(struct area area, const char *label, int hue, bool is_home, bool is_on_graph)
{
    attr_t face = hue_ink(hue, TEXT_ON_FACE);
    if (paint_is_solid() && area.height > 1) {
        paint_block(area, hue);
    } else if (area.height > 2) {
        attr_t emphasis = is_home ? A_BOLD : A_NORMAL;
        paint_outline(area, hue_ink(hue, FACE_ON_SCREEN) | emphasis);
        face = hue == HUE_HINT ? face : emphasis;
    } else if (is_on_graph) {
        paint_format(area.x, area.y, face, paint_is_solid() ? " %*s " : "[%*s]", area.width - 2,
                     "");
    } else {
        /* A wall of small coloured blocks is hard to read, so only those at home are filled. */
        if (hue != HUE_HINT)
            face = is_home ? face : hue_ink(hue, SHADE_ON_SCREEN);
        paint_repeat(area.x, area.y, face, " ", area.width);
    }
    paint_label(area, face, label);
}

void tile_paint_blank(struct area area, bool is_outlined, bool is_chosen)
{
    attr_t style = ink(is_chosen || is_outlined ? INK_ACCENT : INK_FAINT);
    if (area.height == 1) {
        /* Among small tiles, a mere gap is hard to find. */
        style = ink(INK_STRONG) | A_REVERSE;
        paint_repeat(area.x, area.y, style, " ", area.width);
    } else if (is_outlined && area.height > 2) {
        paint_outline(area, style);
    }
    paint_label(area, style, is_chosen ? "◆" : "·");
}
