/* A set of rules, as read from its name. */
#ifndef FIFTEEN_NIM_RULES_H
#define FIFTEEN_NIM_RULES_H

#include "nim/grundy.h"

#include <fifteen/nim.h>

enum nim_game { NIM_NORMAL, NIM_MISERE, NIM_SUBTRACT, NIM_OCTAL, NIM_MOORE, NIM_WYTHOFF };

struct fifteen_nim_rules {
    fifteen_context *context;
    enum nim_game game;
    char *name;
    size_t most_heaps;    /* That one move may take from, in Moore's Nim. */
    struct grundy grundy; /* For subtraction and octal games. */
};

#endif
