/* The stages that turn lines of cells into boards, in order. reader.c runs them. */
#ifndef FIFTEEN_TEXT_BOARD_STAGES_H
#define FIFTEEN_TEXT_BOARD_STAGES_H

#include "base/text.h"
#include "model/board.h"
#include "text/board/raw_board.h"
#include "text/source.h"

/* The second stage of reading boards: resolves what is ambiguous within a line. A lone '#' may be a
 * blank or a comment, and a number may be several cells run together. The rows before decide if
 * they can, and otherwise the next line does. */

struct lookahead {
    struct scanner scanner;
    struct line current, next;
    bool has_current, has_next;
};

/* Returns the current line, which stays the same until lookahead_advance(). `raw` holds the rows
 * before it. */
struct line *lookahead_line(struct lookahead *lines, const struct raw_board *raw);
/* Returns the line after the current one, not yet disambiguated, or NULL if it has no cells. */
const struct line *lookahead_peek(struct lookahead *lines);
void lookahead_free(struct lookahead *lines);

static inline void lookahead_advance(struct lookahead *lines)
{
    lines->has_current = false;
}

/* The third stage of reading boards: splits the lines into entries, each a raw board or a JSON
 * record. */

struct board_splitter {
    struct lookahead lines;
    struct raw_board raw;
    struct stated_shape shape; /* The shape for boards that do not state their own. */
    fifteen_puzzle *sized;     /* The puzzle that a board last stated, or NULL. */
    bool identical_tiles;      /* Tiles may repeat, so a repeat does not begin a new board. */
    uint64_t line;             /* The line of the latest entry, or of its error. */
    bool found_entry;
    bool skipping;     /* The rest of a board that was refused is being skipped. */
    size_t flat_cells; /* If the entry just before was a flat list, its length. */
    /* The latest title since the entry before, if any. */
    uint64_t title_line;
    char title[CELL_TEXT_SIZE];
    size_t title_columns; /* If that title is a table's column headings, how many there are. */
};

void splitter_init(struct board_splitter *splitter, fifteen_context *context, struct source source);
void splitter_free(struct board_splitter *splitter);

/* Reads the next entry into `raw`, or sets `*is_record` and leaves the source at a record's first
 * key. Returns FIFTEEN_END when there are no more. */
fifteen_status splitter_next(struct board_splitter *splitter, bool *is_record);

/* The fourth stage of reading boards: infers a raw board's shape, and places its cells. */

/* What lasts from one board of an input to the next. */
struct shaper {
    fifteen_puzzle *puzzle; /* The latest, which the next board most likely shares; or NULL. */
    bool numbered;          /* The latest board had its line's number in front. */
    uint64_t line;          /* The line of the latest error. */
};

/* Makes a board of the raw board's cells, with a blank wherever one is missing from a short row. */
fifteen_status shape_board(struct shaper *shaper, const struct raw_board *raw,
                           fifteen_board **board);

/* Treats empty lines as the ends of layers, if they divide the rows evenly into runs of two or
 * more. Rows that make a square, or whose shape is stated, are left as they are. */
void layers_mark_gaps(struct raw_board *raw);

/* The last stage of reading boards: checks that the cells hold the right tiles. An error stores its
 * line in `*line`. */

/* Succeeds if each cell is a number or a blank, and the blanks are all written the same way. */
fifteen_status tiles_check_spelling(const struct raw_board *raw, uint64_t *line);

/* On a grid or box that has no blank, turns the highest possible number, such as 16 on 4x4, into
 * one. */
void tiles_supply_blank(fifteen_board *board);

/* Checks that each tile from 1 up comes once, unless tiles may be identical, and that there is a
 * blank, unless the puzzle is a graph. */
fifteen_status tiles_check(const fifteen_board *board, const struct raw_board *raw,
                           bool identical_tiles, uint64_t *line);

/* Stores whether the board passes tiles_check() only if identical tiles are allowed. */
fifteen_status tiles_repeat(const fifteen_board *board, bool *identical_tiles);

/* Whether any cell is a Varikon block's colours, such as "RBB". */
bool has_varikon_block(const struct cell_list *cells);

/* Makes the board of a Varikon box that is given by its blocks' colours, if a real box could look
 * like that. */
fifteen_status read_varikon_board(const struct raw_board *raw, fifteen_board **board);

/* Reads the JSON records that the command prints. Only the fields that describe a board are kept;
 * the rest are skipped as they stream by, however long they are. */

enum json_field {
    FIELD_BOARD,
    FIELD_PUZZLE,
    FIELD_GOAL,
    FIELD_ERROR,
    FIELD_NOTATION,
    FIELD_MOVES,
    FIELD_BLOCKS,
    FIELDS
};

struct json_record {
    /* A string's contents or another value's JSON; NULL if the field is absent or null. */
    char *fields[FIELDS];
    /* Lists under other keys, any of which could be the board: how many came before a "board", and
     * the first. */
    size_t other_lists;
    char *other_list;
    /* Its moves have begun or its board has ended, so the higher limit on size applies. */
    bool is_long;
};

/* Reads from an object's first key to its closing brace, or after an error to the line's end.
 * At the bracket of "for-goal(GOAL) BOARD", it reads that line as a record of those two fields.
 * The record must be empty, and must be cleared afterwards even on failure. */
fifteen_status json_record_read(fifteen_context *context, struct source *source, bool keep_moves,
                                struct json_record *record);
void json_record_clear(fifteen_context *context, struct json_record *record);

#endif
