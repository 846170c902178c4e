/* The working behind a verdict. */
#ifndef FIFTEEN_NIM_EXPLAIN_H
#define FIFTEEN_NIM_EXPLAIN_H

#include "nim/analysis.h"

/* Each is given a position with some heaps, and an analysis whose move is the first winning one, or
 * empty. Every paragraph and table ends with an empty line. */
void explain_nim(struct text *text, const fifteen_nim_analysis *analysis);
void explain_grundy(struct text *text, const fifteen_nim_analysis *analysis);
void explain_moore(struct text *text, const fifteen_nim_analysis *analysis);
void explain_wythoff(struct text *text, const fifteen_nim_analysis *analysis);

#endif
