/* What surrounds every game: a title, a line for messages, and a bar of keys to press or click. */
#ifndef FIFTEEN_TERMINAL_FRAME_H
#define FIFTEEN_TERMINAL_FRAME_H

#include "paint.h"

/* A list of these ends with one whose label is NULL. */
struct key_help {
    const char *label;
    const char *meaning;
    int key; /* What a click on it presses, or 0. */
};

/* Begins a picture, and gives the room that is left for the game. The keys come in order of
 * importance; those for help and for quitting are added. */
struct area frame_begin(const char *title, const struct key_help *keys);
/* Adds the message, or else `otherwise`, and shows the picture. */
void frame_finish(const char *otherwise);

/* The event, or the key that it presses if it is a click on the bar. */
struct event frame_translate(struct event event);

/* Sets the message. */
void frame_say(enum ink style, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same for an error from the library, which is not yet a sentence. */
void frame_say_error(const char *error);
/* A message that outranks others, and is said again on standard error by frame_repeat_warnings().
 */
void frame_warn(const char *format, ...) PRINTF_LIKE(1, 2);
void frame_clear_message(void);
void frame_repeat_warnings(void);

/* Screens that hide the game until they are answered. A signal that ends the run closes them. */

enum { FIELD_TEXT_SIZE = 64 };

struct form_field {
    const char *label;
    const char *const *choices; /* Ends with NULL. */
    int chosen;
    const char *prompt;          /* If not NULL, an answer may be typed instead, */
    char typed[FIELD_TEXT_SIZE]; /* and is kept here. */
};

struct input_form {
    const char *title;
    struct form_field *fields;
    int count;
    int current;
    const char *error; /* About the last answer, or NULL. */
};

/* Lets the player change the fields, and gives whether they were accepted. */
bool dialog_form(struct input_form *form);
const char *field_value(const struct form_field *field);

/* Shows what the game is about, and its keys. */
void dialog_help(const char *about, const struct key_help *keys);

#endif
