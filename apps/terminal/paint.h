/* Drawing text and boxes with whatever colours and characters the terminal has. Text is always
 * passed in UTF-8. */
#ifndef FIFTEEN_TERMINAL_PAINT_H
#define FIFTEEN_TERMINAL_PAINT_H

#include "output.h"
#include "screen.h"

struct area {
    int x;
    int y;
    int width;
    int height;
};

/* The styles of ordinary text. */
enum ink { INK_PLAIN, INK_STRONG, INK_FAINT, INK_ACCENT, INK_GOOD, INK_WARNING, INK_CHOSEN };

/* The colours of tiles and stones: eight of the rainbow, and one for hints that stands out. */
enum { HUE_YELLOW = 2, HUE_GREEN = 3, HUE_BLUE = 5, HUE_COUNT = 8, HUE_HINT = HUE_COUNT };

/* How a hue is used, as FOREGROUND_ON_BACKGROUND. The face is a tile's top, and the shade its
 * darker side. */
enum hue_role { TEXT_ON_FACE, FACE_ON_SCREEN, FACE_ON_SHADE, SHADE_ON_SCREEN, HUE_ROLES };

/* Call once the screen is open. */
void paint_start(void);
bool paint_has_unicode(void);
/* Whether shapes can be made of coloured blocks, rather than outlines. */
bool paint_is_solid(void);

attr_t ink(enum ink name);
attr_t hue_ink(int hue, enum hue_role role);

/* Clears the screen for a new frame, which refresh() shows. */
void paint_begin(void);
/* Nothing is drawn outside the area, until the next call. */
void paint_clip(struct area area);
struct area whole_screen(void);
bool area_holds(struct area area, int x, int y);

/* These return the column after the text. */
int paint(int x, int y, attr_t style, const char *text);
int paint_format(int x, int y, attr_t style, const char *format, ...) PRINTF_LIKE(4, 5);
int paint_repeat(int x, int y, attr_t style, const char *text, int count);

void paint_centred(struct area area, int y, attr_t style, const char *text);
/* Wraps the text into the area from the top, and returns how many lines all of it needs. */
int paint_wrapped(struct area area, attr_t style, const char *text);
void paint_outline(struct area area, attr_t style);

int text_width(const char *text);

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline int most(int a, int b)
{
    return a > b ? a : b;
}

/* Returns `low` if the range is empty. */
static inline int clamp(int value, int low, int high)
{
    return most(low, least(value, high));
}

#endif
