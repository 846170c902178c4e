/* Records: entries whose parts have names. The same names are understood in JSON keys, in a table's
 * headings, and in the labels and titles before a board. */
#ifndef FIFTEEN_TEXT_BOARD_RECORD_H
#define FIFTEEN_TEXT_BOARD_RECORD_H

#include "text/board/cells.h"
#include "text/source.h"

/* Fails with a message about bad input. `owner` is anything that has the context. */
#define REFUSE(owner, ...) FAIL((owner)->context, FIFTEEN_BAD_INPUT, __VA_ARGS__)

/* Everything that the reader may infer. Each is told to the user in a note. */
enum inference {
    INFERRED_FIELD = 1 << 0,
    INFERRED_GOAL = 1 << 1,
    INFERRED_GOAL_REPLACED = 1 << 2,
    INFERRED_NO_GOAL = 1 << 3,
    INFERRED_NO_HEADINGS = 1 << 4,
    INFERRED_PUZZLE = 1 << 5,
    INFERRED_LAYERS = 1 << 6,
    INFERRED_GAP = 1 << 7,
    INFERRED_HIGHEST = 1 << 8,
    INFERRED_LETTER = 1 << 9,
    INFERRED_FROM_ZERO = 1 << 10,
    /* These may be the cause of an error, so its message has them too. */
    INFERRED_COUNT = 1 << 11,
    INFERRED_HEADINGS = 1 << 12,
    INFERRED_LINE_NUMBER = 1 << 13,
    INFERRED_DECIMAL_COMMAS = 1 << 14,
    INFERRED_COLUMN = 1 << 15,
    INFERRED_COMMENT = 1 << 16,
    INFERRED_WILDCARD_BLANKS = 1 << 17,
    CAUSES_OF_ERRORS = 2 * INFERRED_WILDCARD_BLANKS - INFERRED_COUNT,
};

enum role {
    ROLE_BOARD,
    ROLE_GOAL,
    ROLE_PUZZLE,
    ROLE_SIZE,
    ROLE_WIDTH,
    ROLE_HEIGHT,
    ROLE_ID,
    ROLE_MOVES,
    ROLE_NOTATION,
    ROLE_BLOCKS,
    ROLE_ERROR,
    ROLE_SOLUTION,    /* Moves that are known by their form or their label. */
    ROLE_OTHER_BOARD, /* A second field that could be the board. No name has this role. */
    KEPT_ROLES,
    ROLE_STATISTIC = KEPT_ROLES, /* A column that tables of boards often have, such as "length". */
    ROLE_NONE,
};

/* How surely a name has its role. Of two fields with one role, the surer counts. */
enum certainty {
    CERTAINTY_NONE,
    CERTAINTY_BY_VALUE, /* Only if the value fits, as for "solved" or "distance_to_goal". */
    CERTAINTY_BY_NAME,  /* "goal_state", "Target" */
    CERTAINTY_EXACT,    /* The name that the command's own records use. */
    CERTAINTY_CHOSEN,   /* The user chose this column. */
};

struct meaning {
    enum role role;
    enum certainty certainty;
    bool names_start;     /* As a title: it has a word such as "start" or "initial". */
    bool names_goal;      /* It is little more than "Goal" or "Final state". */
    bool mentions_goal;   /* It has "goal" or "target", perhaps in a sentence. */
    bool is_tile_to_cell; /* It suggests a list of each tile's cell, not of each cell's tile. */
    bool may_be_moves; /* It is a statistic such as "solution", unless its value is directions. */
};

struct meaning name_meaning(struct substring name);

/* Whether a name is such as "Solution" or "my moves"; and whether a text is plainly moves in
 * letters, such as R2ULD (solution.c). */
bool name_is_of_moves(struct substring name);
bool text_is_directions(struct substring text);

enum { PROBLEM_SIZE = 160 };

struct record {
    struct text fields[KEPT_ROLES];
    struct cell_list scratch;
    enum certainty has[KEPT_ROLES];
    uint64_t line;
    uint64_t text_line; /* If its board is lines of the input, the first of those; else 0. */
    size_t boards;      /* How many fields could be the board. */
    unsigned inferences;
    bool id_is_integer;
    bool has_title;             /* Or a label. */
    bool is_start, is_goal;     /* Its title says so. */
    bool is_tile_to_cell;       /* Its board's name suggests a list of each tile's cell. */
    bool may_begin_with_count;  /* It is the input's first entry... */
    bool is_followed;           /* ...and another board follows with no size of its own. */
    bool is_only_moves;         /* It is a line of moves with no board, and so is bad. */
    bool is_long;               /* Its limit on size has been raised from 64 MiB to 1 GiB. */
    fifteen_status status;      /* Not FIFTEEN_OK if it is bad... */
    char problem[PROBLEM_SIZE]; /* ...for this reason. */
};

void record_init(struct record *record, fifteen_context *context);
/* Empties the record, keeping its memory. */
void record_clear(struct record *record);
void record_free(struct record *record);

/* The field's text, or NULL. */
static inline const char *record_field(const struct record *record, enum role role)
{
    return record->has[role] && !record->fields[role].failed ? record->fields[role].bytes : NULL;
}

/* Marks the record as bad, unless it already is. */
void record_refuse(struct record *record, const char *format, ...) PRINTF_LIKE(2, 3);
void record_set(struct record *record, enum role role, enum certainty certainty,
                struct substring value);
/* Keeps the value if it has a role, by its name or by its form. */
void record_add(struct record *record, struct meaning meaning, struct substring value);

/* Stores the text of a record's board, or fails if the record is bad or has none, or several. */
fifteen_status record_find_board(const struct record *record, const char **text);

/* How much a text looks like a board: not at all; it has many numbers; they are nearly right. */
enum likeness { UNLIKE_BOARD, MANY_NUMBERS, LIKE_BOARD };
enum likeness record_likeness(struct record *record, struct substring text);

/* Skips white space, and returns whether a quote is next. After a brace, that begins an object. */
bool json_string_follows(struct source *source);
/* Reads a JSON object from its first key to its closing brace, or after an error to the end of the
 * line. `column` names the key that holds the board, or is NULL (json.c). */
void json_read(struct source *source, const char *column, bool keep_moves, struct record *record);

/* A column of a table, or a run of numbered columns such as t1 to t9, which hold one value. */
struct table_column {
    struct meaning meaning;
    size_t fields;
};

enum { MAX_COLUMNS = 256 };

struct board_table {
    char separator;
    size_t fields; /* How many a row has; 0 if no table is being read. */
    size_t count;
    bool is_out_of_order; /* Its numbered columns do not count up. */
    bool may_spread;      /* A row's extra fields can only be the tiles of its one board. */
    struct table_column columns[MAX_COLUMNS];
};

/* Whether the line is the headings of a table of boards that has this first row, which is tried in
 * `scratch`. `column` is the heading that the user chose, or NULL (board_table.c). */
bool table_begin(struct board_table *table, const char *headings, const char *row,
                 const char *column, struct record *scratch);
/* Reads a row into an empty record. Returns whether its fields match the headings. */
bool table_read_row(const struct board_table *table, const char *row, struct record *record);
/* Reads a row of a table without headings, if the line is one: it has whole boards in some fields,
 * and single values or words in the others. */
bool table_read_bare_row(const char *row, struct record *record);

#endif
