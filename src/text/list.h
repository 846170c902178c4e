/* Gathers the words of a text into lists, of moves or heaps. A list runs on over line ends, and
 * stops at a bracket or a label. */
#ifndef FIFTEEN_TEXT_LIST_H
#define FIFTEEN_TEXT_LIST_H

#include "text/scan.h"

struct word_list {
    struct scan scan; /* At its first word. */
    const char *end;  /* Of its closing bracket, or else of its last word. */
    size_t words;
    size_t lines;
    bool has_runs;         /* A line holds several items. */
    bool is_numbered;      /* Each line has a label, and one item. */
    bool has_comma;        /* Two numbers have nothing but a comma between them. */
    bool has_no_comma;     /* Two have no comma between them. */
    bool has_spaced_group; /* Among commas, three digits follow a number and a space: 1 234. */
    bool has_empty_cell;
    const char *fault; /* Why its numbers are ambiguous, or NULL. */
};

/* Reads the list that begins at the scan's word, and stops at the word after it. */
struct word_list list_read(struct scan *scan);
/* Takes the first line off a list. */
struct word_list list_take_line(struct word_list *list);

static inline bool list_is_number(const struct word_list *list)
{
    return list->words == 1 && list->scan.word.is_number;
}

/* How a whole text is laid out. */
struct list_layout {
    struct scan start;
    struct word_list list; /* The first, which may be empty. */
    size_t lists;          /* Several are each in brackets, or have like labels or headings. */
    /* A lone number beside the only list, which the reader must show to be that list's length. */
    struct scan_word count;
    bool has_count;
};

/* Returns why the text cannot be read in just one way, and stores the line at fault; or NULL. */
const char *list_survey(const struct scan_syntax *syntax, const char *text, size_t length,
                        struct list_layout *layout, uint64_t *line);

/* Gives the notes that the only list needs, whatever its items. */
void list_note(fifteen_context *context, const struct list_layout *layout);

/* Refuses a count that is not the list's length, and gives a note for one that is. */
fifteen_status list_check_count(fifteen_context *context, const struct list_layout *layout,
                                size_t length);

#endif
