/* Nim itself, normal and misere, by Bouton's theorem. */
#ifndef FIFTEEN_NIM_BOUTON_H
#define FIFTEEN_NIM_BOUTON_H

#include "nim/heaps.h"

/* Misere play differs from normal play only when at most one heap is large. */
struct heap_census {
    size_t singles; /* Heaps of one stone. */
    size_t large;   /* Heaps of more. */
};

struct heap_census bouton_census(const fifteen_nim_position *position);

#endif
