/* The three ways in which `explain` gives a working. */
#ifndef FIFTEEN_CLI_EXPLAIN_PAGE_H
#define FIFTEEN_CLI_EXPLAIN_PAGE_H

#include "input.h"

struct page {
    const struct app *app;
    const struct entry *entry;
    const fifteen_working *working;
    const char *method;
    fifteen_notation notation;
    bool has_moves; /* So the page must say how they are written. */
    bool markdown;
};

void page_print(const struct page *page);
void page_record(const struct page *page);

#endif
