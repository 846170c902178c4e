/* Reads the JSON records that the command prints. Only the fields that describe a board are kept;
 * the rest are skipped as they stream by, however long they are. */
#ifndef FIFTEEN_TEXT_BOARD_JSON_RECORD_H
#define FIFTEEN_TEXT_BOARD_JSON_RECORD_H

#include "base/text.h"
#include "text/source.h"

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
