/* What surrounds every game: a title, a line for messages, a bar of keys to press or click, and
 * dialogs. */
#ifndef FIFTEEN_TERMINAL_FRAME_H
#define FIFTEEN_TERMINAL_FRAME_H

#include "paint.h"

/* A list of these ends with one whose label is NULL. */
struct key_help {
    const char *label;
    const char *meaning;
    int key; /* The key that a click on it stands for, or 0. */
};

/* Clears the screen, paints the title and the bar, and returns the area that is left for the game.
 * The keys come in order of importance; those for help and quitting are added. */
struct area frame_begin(const char *title, const struct key_help *keys);
/* Paints the message, or `otherwise` if there is none, and refreshes the screen. */
void frame_finish(const char *otherwise);

/* Turns a click on the bar into the key that it stands for. Other events are unchanged. */
struct event frame_translate(struct event event);

/* Sets the message. */
void frame_say(enum ink style, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sets the message to an error from the library, with a capital and a full stop. */
void frame_say_error(const char *error);
/* Adds a warning. It hides the message, and frame_repeat_warnings() repeats it on standard error.
 */
void frame_warn(const char *format, ...) PRINTF_LIKE(1, 2);
void frame_clear_message(void);
void frame_repeat_warnings(void);

/* Dialogs hide the game until they are answered. A signal that ends the run closes them. */

enum { FIELD_TEXT_SIZE = 64 };

struct form_field {
    const char *label;
    const char *const *choices; /* Ends with NULL. */
    int chosen;
    const char *prompt;          /* If not NULL, the player may type an answer instead. */
    char typed[FIELD_TEXT_SIZE]; /* That answer, or "". */
};

struct input_form {
    const char *title;
    struct form_field *fields;
    int count;
    int current;
    const char *error; /* What was wrong with the last answer, or NULL. */
};

/* Lets the player change the fields. Returns false if they went back instead of accepting them. */
bool dialog_form(struct input_form *form);
const char *field_value(const struct form_field *field);

/* Shows what the game is about, and its keys. */
void dialog_help(const char *about, const struct key_help *keys);

#endif
