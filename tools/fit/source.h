/* Weights as C source. */
#ifndef FIFTEEN_TOOLS_FIT_SOURCE_H
#define FIFTEEN_TOOLS_FIT_SOURCE_H

#include "beam/grid/weights.h"

#include <stdio.h>

void source_print(const struct weights *weights, FILE *file);

#endif
