/* A streaming reader for one JSON object, which also accepts Python's single quotes and
 * "for-goal(...)". */
#include "text/board/stages.h"

#include "base/memory.h"

#include <string.h>

enum { MAX_KEY_BYTES = 16, MAX_FIELD_BYTES = 64 << 20, MAX_RECORD_BYTES = 1 << 30 };

static const char *const field_names[FIELDS] = {"board",    "puzzle", "goal",  "error",
                                                "notation", "moves",  "blocks"};

/* A value as it is read. What does not fit the limit is dropped. */
struct json_value {
    struct text text;
    size_t limit;
    bool overflowed;
};

static void keep(struct json_value *value, int32_t character)
{
    char bytes[UTF8_SIZE];
    value->overflowed = value->text.length >= value->limit;
    if (!value->overflowed)
        text_append(&value->text, bytes, character_to_utf8(character, bytes));
}

static int32_t peek_past_spaces(struct source *source)
{
    while (source_peek(source) == ' ' || source_peek(source) == '\t' || source_peek(source) == '\n')
        source_skip(source);
    return source_peek(source);
}

/* Single quotes are not JSON, but they are how Python prints a record. */
static bool is_quote(int32_t character)
{
    return character == '"' || character == '\'';
}

/* The next character of a string, or SOURCE_END where the line ends first. */
static int32_t take_within_line(struct source *source)
{
    int32_t character = source_peek(source);
    if (character == '\n')
        return SOURCE_END;
    source_skip(source);
    return character;
}

static int32_t take_escape(struct source *source)
{
    static const char letters[] = "bfnrt";
    int32_t letter = take_within_line(source);
    if (letter != 'u') {
        const char *known = letter > 0 && letter <= '~' ? strchr(letters, letter) : NULL;
        return known ? "\b\f\n\r\t"[known - letters] : letter;
    }
    int32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        int32_t digit = take_within_line(source);
        if (digit < '0' || digit > 'f' || hexadecimal_value((char)digit) < 0)
            return SOURCE_END;
        unit = unit * 16 + hexadecimal_value((char)digit);
    }
    return unit ? unit : REPLACEMENT;
}

static void keep_plain_run(struct source *source, int32_t quote, struct json_value *value)
{
    size_t length;
    const char *run = source_take_plain(source, quote, &length);
    size_t room = value->limit > value->text.length ? value->limit - value->text.length : 0;
    value->overflowed |= length > room;
    if (length > 0 && room > 0)
        text_append(&value->text, run, length < room ? length : room);
}

static bool read_string(struct source *source, struct json_value *value)
{
    int32_t quote = take_within_line(source);
    for (;;) {
        keep_plain_run(source, quote, value);
        int32_t character = take_within_line(source);
        if (character == quote)
            return true;
        if (character == '\\')
            character = take_escape(source);
        if (character == SOURCE_END)
            return false;
        keep(value, character);
    }
}

/* Reads any value but a string, up to the comma or brace that ends it. */
static bool read_other(struct source *source, struct json_value *value)
{
    for (size_t depth = 0;;) {
        int32_t next = source_peek(source);
        /* A brace at the left margin is the next record: this one was cut short. */
        if (next == SOURCE_END || (next == '{' && source->column == 1))
            return false;
        if (depth == 0 && (next == ',' || next == '}' || next == '\n'))
            return true;
        if (is_quote(next)) {
            keep(value, '"');
            if (!read_string(source, value))
                return false;
            keep(value, '"');
            continue;
        }
        depth += next == '[' || next == '{' || next == '(';
        depth -= depth > 0 && (next == ']' || next == '}' || next == ')');
        keep(value, next);
        source_skip(source);
    }
}

static fifteen_status fail_malformed(fifteen_context *context, const struct source *source)
{
    bool cut_short = source->character == SOURCE_END || source->character == '\n' ||
                     (source->character == '{' && source->column == 1);
    if (cut_short)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the JSON record is cut short");
    return FAIL(context, FIFTEEN_BAD_INPUT, "the JSON record is malformed in column %u",
                source->column);
}

/* Reads a key and its colon. An unknown key is stored as FIELDS. */
static fifteen_status read_key(struct source *source, struct json_value *key,
                               enum json_field *field)
{
    key->text.length = 0;
    if (!is_quote(peek_past_spaces(source)) || !read_string(source, key) ||
        peek_past_spaces(source) != ':')
        return fail_malformed(key->text.context, source);
    source_skip(source);
    if (key->text.failed)
        return FAIL_NO_MEMORY(key->text.context);
    for (*field = 0; *field < FIELDS; ++*field)
        if (strlen(field_names[*field]) == key->text.length &&
            memcmp(field_names[*field], key->text.bytes, key->text.length) == 0)
            break;
    return FIFTEEN_OK;
}

static fifteen_status read_field(fifteen_context *context, struct source *source,
                                 enum json_field field, struct json_record *record)
{
    size_t limit = field == FIELD_MOVES ? MAX_RECORD_BYTES : MAX_FIELD_BYTES;
    struct json_value value = {.text.context = context, .limit = field == FIELDS ? 0 : limit};
    bool is_string = is_quote(peek_past_spaces(source));
    bool is_sound = is_string ? read_string(source, &value) : read_other(source, &value);
    if (field == FIELDS)
        return is_sound ? FIFTEEN_OK : fail_malformed(context, source);

    bool is_null = !is_string && value.text.length >= 4 && !memcmp(value.text.bytes, "null", 4);
    fifteen_status status = FIFTEEN_OK;
    if (!is_sound)
        status = fail_malformed(context, source);
    else if (value.overflowed)
        status =
            FAIL(context, FIFTEEN_UNSUPPORTED, "the record's \"%s\" is past the limit of %zu MiB",
                 field_names[field], limit >> 20);
    else if (record->fields[field])
        status =
            FAIL(context, FIFTEEN_BAD_INPUT, "the record has \"%s\" twice", field_names[field]);
    else if (!is_null)
        return text_finish(&value.text, &record->fields[field]);
    memory_free(context, value.text.bytes);
    return status;
}

static fifteen_status read_other_list(fifteen_context *context, struct source *source,
                                      struct json_record *record)
{
    struct json_value value = {.text.context = context,
                               .limit = record->other_lists++ == 0 ? MAX_FIELD_BYTES : 0};
    bool is_sound = read_other(source, &value);
    if (is_sound && !value.overflowed)
        return text_finish(&value.text, &record->other_list);
    memory_free(context, value.text.bytes);
    return is_sound ? FIFTEEN_OK : fail_malformed(context, source);
}

/* A list may be the board under another name, such as "tiles" or even "puzzle". */
static fifteen_status read_value(fifteen_context *context, struct source *source,
                                 enum json_field field, struct json_record *record)
{
    bool may_be_board = (field == FIELDS || field == FIELD_PUZZLE) && !record->fields[FIELD_BOARD];
    return may_be_board && peek_past_spaces(source) == '['
               ? read_other_list(context, source, record)
               : read_field(context, source, field, record);
}

/* Takes a field from the rest of the line, up to `end` if that is on it. */
static fifteen_status read_until(fifteen_context *context, struct source *source, int32_t end,
                                 char **field)
{
    struct json_value value = {.text.context = context, .limit = MAX_FIELD_BYTES};
    while (source_peek(source) != end && source_peek(source) != '\n' &&
           source_peek(source) != SOURCE_END)
        keep(&value, take_within_line(source));
    return text_finish(&value.text, field);
}

/* Reads what follows "for-goal" in "for-goal(first) 1 0/2 3". The limit on a field can cut a
 * comment short, but never a board. */
static fifteen_status read_short_form(fifteen_context *context, struct source *source,
                                      struct json_record *record)
{
    source_skip(source);
    fifteen_status status = read_until(context, source, ')', &record->fields[FIELD_GOAL]);
    if (status == FIFTEEN_OK && take_within_line(source) != ')')
        return FAIL(context, FIFTEEN_BAD_INPUT, "the bracket after for-goal is never closed");
    return status == FIFTEEN_OK ? read_until(context, source, '\n', &record->fields[FIELD_BOARD])
                                : status;
}

fifteen_status json_record_read(fifteen_context *context, struct source *source, bool keep_moves,
                                struct json_record *record)
{
    if (source_peek(source) == '(')
        return read_short_form(context, source, record);
    struct json_value key = {.text.context = context, .limit = MAX_KEY_BYTES};
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && peek_past_spaces(source) != '}') {
        enum json_field field = FIELDS;
        status = read_key(source, &key, &field);
        if (!record->is_long && (field == FIELD_MOVES || record->fields[FIELD_BOARD])) {
            record->is_long = true;
            source->bytes_left += MAX_RECORD_BYTES - MAX_ENTRY_BYTES;
        }
        if (status == FIFTEEN_OK)
            status = field == FIELD_MOVES && !keep_moves
                         ? read_field(context, source, FIELDS, record)
                         : read_value(context, source, field, record);
        if (status == FIFTEEN_OK && peek_past_spaces(source) == ',')
            source_skip(source);
        else if (status == FIFTEEN_OK && source_peek(source) != '}')
            status = fail_malformed(context, source);
    }
    memory_free(context, key.text.bytes);
    if (status == FIFTEEN_OK)
        source_skip(source);
    else if (source_peek(source) != '{' || source->column > 1)
        source_skip_line(source);
    return status;
}

void json_record_clear(fifteen_context *context, struct json_record *record)
{
    for (size_t field = 0; field < FIELDS; field++)
        memory_free(context, record->fields[field]);
    memory_free(context, record->other_list);
    *record = (struct json_record){0};
}
