/* Screens that hide the game until they are answered. A signal that ends the run closes them. */
#ifndef FIFTEEN_TERMINAL_DIALOG_H
#define FIFTEEN_TERMINAL_DIALOG_H

#include "frame.h"

enum { FIELD_TEXT_SIZE = 64 };

struct field {
    const char *label;
    const char *const *choices; /* Ends with NULL. */
    int chosen;
    const char *prompt;          /* If not NULL, an answer may be typed instead, */
    char typed[FIELD_TEXT_SIZE]; /* and is kept here. */
};

struct form {
    const char *title;
    struct field *fields;
    int count;
    int current;
    const char *error; /* About the last answer, or NULL. */
};

/* Lets the player change the fields, and gives whether they were accepted. */
bool dialog_form(struct form *form);
const char *field_value(const struct field *field);

/* Shows what the game is about, and its keys. */
void dialog_help(const char *about, const struct key_help *keys);

#endif
