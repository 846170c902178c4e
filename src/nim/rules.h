/* The rules of Nim or one of its relatives. */
#ifndef FIFTEEN_NIM_RULES_H
#define FIFTEEN_NIM_RULES_H

#include "nim/grundy.h"

#include <fifteen/nim.h>

#include <stdatomic.h>

enum nim_game { NIM_NORMAL, NIM_MISERE, NIM_SUBTRACT, NIM_OCTAL, NIM_MOORE, NIM_WYTHOFF };

struct fifteen_nim_rules {
    fifteen_context *context;
    atomic_size_t other_owners; /* One less than its owners: the caller, and each analysis. */
    enum nim_game game;
    char *name;
    size_t most_heaps;    /* In Moore's Nim, how many heaps one move may take from. */
    struct grundy grundy; /* For subtraction and octal games. */
};

#endif
