/* The forms that all readers share, so that each works in all of them or in none. */
#ifndef FIFTEEN_TEXT_SCAN_H
#define FIFTEEN_TEXT_SCAN_H

#include "text/source.h"

/* Reads a whole number that is not negative: 7, or 7.0, 7.000e+00 and np.int64(7) as numerical
 * programs write it. A number that is too high is stored as MAX_TILE + 1. */
bool scan_whole_number(const char *text, size_t length, uint32_t *value);

/* The length of the spreadsheet's error value, such as #N/A, that the text begins with; or 0. Taken
 * for a comment, such a value would hide the rest of its row. */
size_t scan_error_value(const char *text, size_t length);

#endif
