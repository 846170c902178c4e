/* The forms that all readers share, so that each works in all of them or in none: numbers as
 * programs write them, comments, quotes, brackets, and a label or title in front of the data.
 * list.h gathers the words into lists. */
#ifndef FIFTEEN_TEXT_SCAN_H
#define FIFTEEN_TEXT_SCAN_H

#include "base/context.h"
#include "text/source.h"

/* Reads a whole number that is not negative: 7, or 7.0, 7.000e+00 and np.int64(7) as numerical
 * programs write it. A number that is too high is stored as MAX_TILE + 1. */
bool scan_whole_number(const char *text, size_t length, uint32_t *value);

/* Rewrites such a number, of any size, as a string of plain digits. Fails, and changes nothing, if
 * it may have been rounded, as 1.23E+11 may, or if it may have a point between thousands: 1.000. */
bool scan_plain_digits(char *text, size_t length);

/* The length of the spreadsheet's error value, such as #N/A, that the text begins with; or 0. Taken
 * for a comment, such a value would hide the rest of its row. */
size_t scan_error_value(const char *text, size_t length);

/* Whether the text begins with a comment, which lasts to the end of the line: # or //, a Markdown
 * fence, or the "sep=" that tells a spreadsheet the separator. */
bool scan_is_comment(const char *text, size_t length);

/* What lies between a word and the one before it. */
enum gap {
    GAP_COMMA = 1 << 0,
    GAP_SEMICOLON = 1 << 1,
    GAP_TAB = 1 << 2,
    GAP_QUOTE = 1 << 3,
    GAP_LINE = 1 << 4,
    GAP_OPEN = 1 << 5,
    GAP_CLOSE = 1 << 6,
    GAP_LABEL = 1 << 7,
    GAP_LIKE_LABEL = 1 << 8, /* The label has the same stem as the one before: Step 1, Step 2. */
    GAP_FIELD = GAP_COMMA | GAP_SEMICOLON | GAP_TAB,
};

enum { SCAN_TEXT_SIZE = 48 };

struct scan_word {
    const char *start, *end; /* In the input; equal after the last word. */
    const char *front;  /* The last opening bracket in the gap, or its opening quote; or `start`. */
    const char *closed; /* The end of the first closing bracket in the gap, or NULL. */
    uint64_t line;
    uint32_t column;
    unsigned gap;
    int32_t separator; /* The gap's only character, or 0. Any special space is U+00A0. */
    unsigned depth;    /* How many brackets are open. */
    bool is_quoted;
    bool after_empty_cell; /* Its row has one just before it. */
    bool is_number;
    uint32_t value;            /* As scan_whole_number() gives it. */
    size_t length;             /* Of `text`. */
    char text[SCAN_TEXT_SIZE]; /* Its first characters, simplified. */
};

enum scan_kind {
    SCAN_PROSE,
    SCAN_MISTYPED, /* So like an item that it must not be dropped as a title. */
    SCAN_ITEM,
    SCAN_ITEMS, /* Several items run together, such as RDLU. */
};

/* What one reader's data looks like. */
struct scan_syntax {
    const char *noun; /* For messages, such as "heaps". */
    /* Tells items from prose. If it is NULL, the items are numbers. */
    enum scan_kind (*classify)(const struct scan_word *word);
    /* Words that would change the question if a label or title had them, ending with NULL; and what
     * to do instead. */
    const char *const *reserved;
    const char *advice;
};

/* A place in a text that is wholly in memory. Copy it to look ahead. */
struct scan {
    const struct scan_syntax *syntax;
    struct source source;
    const char *at, *end; /* The text that is left. */
    struct scan_word word;
    unsigned depth;
    unsigned quotes; /* A bit for each kind of quote that is open. */
    bool in_prose;   /* It reads the words of a label or title. */
    bool is_indexed; /* Each line is its own number, and then one word. */
    bool has_label;
    uint32_t label_stem;
    uint32_t next_ordinal; /* The number that the next numbered line must have; 0 at first. */
    uint64_t title_line;   /* The last line that was skipped as a title, or 0. */
    unsigned headings;     /* How many fields it has, if the data comes directly below; or 0. */
    bool headings_alike;   /* They have one stem: heap1, heap2. */
    const char *fault;     /* The first reason to refuse the whole text, or NULL. */
    uint64_t fault_line;
};

/* Skips any title, and reads the first word. */
struct scan scan_start(const struct scan_syntax *syntax, const char *text, size_t length);
/* Reads the next word, and returns whether there was one. */
bool scan_next(struct scan *scan);

static inline bool scan_has_word(const struct scan *scan)
{
    return scan->word.start < scan->word.end;
}

enum scan_kind scan_classify(const struct scan *scan);
/* The word's characters, with their lines and columns in the whole text. */
struct source scan_characters(const struct scan_word *word);

/* For a reader with a grammar of its own: where the text goes on after any title, which gets a
 * note, or after the label that it may begin with. */
const char *scan_past_title(fifteen_context *context, const struct scan_syntax *syntax,
                            const char *text, const char *end);
const char *scan_past_label(const struct scan_syntax *syntax, const char *text, const char *end);

/* Keeps the fault, unless there is an earlier one. */
void scan_refuse(struct scan *scan, uint64_t line, const char *fault);
/* Gives a note if a title was skipped. */
void scan_note_title(fifteen_context *context, const struct scan *scan);

#endif
