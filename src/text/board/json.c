/* A streaming reader for one JSON object, which also accepts Python's single quotes. A field that
 * cannot matter is skipped as it streams by, however long it is. */
#include "text/board/record.h"

#include "base/ascii.h"
#include "base/memory.h"

#include <string.h>

enum { MAX_KEY_BYTES = 256, MAX_FIELD_BYTES = 64 << 20, MAX_RECORD_BYTES = 1 << 30 };

/* A value as it is read. What does not fit the limit is dropped. */
struct json_value {
    struct text text;
    size_t limit;
    bool overflowed;
    bool is_string;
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

bool json_string_follows(struct source *source)
{
    return is_quote(peek_past_spaces(source));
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

/* Keeps the character of an escape. Two escapes may make one character, as UTF-16 surrogates. */
static void keep_escaped(struct json_value *value, int32_t unit, int32_t *high_surrogate)
{
    if (*high_surrogate && unit >> 10 == 0x37)
        unit = 0x10000 + ((*high_surrogate & 0x3ff) << 10 | (unit & 0x3ff));
    *high_surrogate = unit >> 10 == 0x36 ? unit : 0;
    if (!*high_surrogate)
        keep(value, unit);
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
    for (int32_t high_surrogate = 0;;) {
        keep_plain_run(source, quote, value);
        int32_t character = take_within_line(source);
        if (character == quote)
            return true;
        if (character == '\\')
            character = take_escape(source);
        if (character == SOURCE_END)
            return false;
        keep_escaped(value, character, &high_surrogate);
    }
}

/* Reads any value but a string, up to the comma or brace that ends it. */
static bool read_other(struct source *source, struct json_value *value)
{
    int32_t previous = ':';
    bool has_objects = false;
    for (size_t depth = 0;;) {
        int32_t next = source_peek(source);
        /* A brace at the left margin is the next record, unless a value is due there. */
        bool value_is_due = previous == ':' || previous == '[' || (previous == ',' && has_objects);
        if (next == SOURCE_END || (next == '{' && source->column == 1 && !value_is_due))
            return false;
        previous = next > ' ' ? next : previous;
        has_objects |= next == '{';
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

static void refuse_malformed(struct record *record, const struct source *source)
{
    bool cut_short = source->character == SOURCE_END || source->character == '\n' ||
                     (source->character == '{' && source->column == 1);
    if (cut_short)
        record_refuse(record, "the JSON record is cut short");
    record_refuse(record, "the JSON record is malformed in column %u", source->column);
}

/* Reads a string or any other value into `value`, and stores its text. */
static bool read_value(struct source *source, struct json_value *value, size_t limit,
                       struct substring *text)
{
    *value =
        (struct json_value){value->text, .limit = limit, .is_string = json_string_follows(source)};
    value->text.length = 0;
    bool is_sound = value->is_string ? read_string(source, value) : read_other(source, value);
    while (!value->is_string && value->text.length > 0 &&
           value->text.bytes[value->text.length - 1] == ' ')
        value->text.length--;
    text_append_char(&value->text, '\0');
    *text = value->text.failed ? (struct substring){"", 0}
                               : (struct substring){value->text.bytes, value->text.length - 1};
    return is_sound;
}

/* Whether the text is an integer that can be written back exactly as it is. */
static bool is_integer(const char *text)
{
    enum { MOST_DIGITS = 18 };
    const char *digits = text + (*text == '-');
    size_t count = strspn(digits, DIGITS);
    return count > 0 && count <= MOST_DIGITS && !digits[count] && (*digits != '0' || !text[1]);
}

/* Reads a key, its colon and its value, and returns whether they were well formed. */
static bool read_field(struct source *source, const char *column, bool keep_moves,
                       struct record *record, struct json_value *value)
{
    struct substring text;
    if (!json_string_follows(source) || !read_value(source, value, MAX_KEY_BYTES, &text) ||
        peek_past_spaces(source) != ':')
        return false;
    source_skip(source);
    struct meaning meaning = name_meaning(text);
    if (column && ascii_strcasecmp(text.text, column) == 0)
        meaning = (struct meaning){ROLE_BOARD, .certainty = CERTAINTY_CHOSEN};
    if (!record->is_long && (meaning.role == ROLE_MOVES || record->has[ROLE_BOARD])) {
        record->is_long = true;
        source->bytes_left += MAX_RECORD_BYTES - MAX_ENTRY_BYTES;
    }
    bool is_unknown = meaning.certainty < CERTAINTY_BY_NAME && meaning.role != ROLE_GOAL;
    size_t limit = meaning.role == ROLE_MOVES ? MAX_RECORD_BYTES : MAX_FIELD_BYTES;
    if ((meaning.role == ROLE_STATISTIC && !(meaning.may_be_moves && keep_moves)) ||
        (meaning.role == ROLE_MOVES && !keep_moves))
        limit = 0;
    else if (is_unknown && record->has[ROLE_BOARD] >= CERTAINTY_EXACT)
        limit = PUZZLE_NAME_SIZE;
    if (!read_value(source, value, limit, &text))
        return false;
    if (value->overflowed && limit > 0 && !is_unknown && record->status == FIFTEEN_OK) {
        record_refuse(record, "a field of the record is past the limit of %zu MiB", limit >> 20);
        record->status = FIFTEEN_UNSUPPORTED;
    }
    if (limit == 0 || value->overflowed || (!value->is_string && word_is_among(text, "null none")))
        return true;
    if (meaning.role == ROLE_ID && !is_unknown && meaning.certainty > record->has[ROLE_ID])
        record->id_is_integer = !value->is_string && is_integer(text.text);
    record_add(record, meaning, text);
    return true;
}

void json_read(struct source *source, const char *column, bool keep_moves, struct record *record)
{
    struct json_value value = {.text.context = record->scratch.text.context};
    bool is_sound = true;
    while (is_sound && peek_past_spaces(source) != '}') {
        is_sound = read_field(source, column, keep_moves, record, &value) &&
                   (peek_past_spaces(source) == ',' || source_peek(source) == '}');
        if (is_sound && source_peek(source) == ',')
            source_skip(source);
    }
    memory_free(value.text.context, value.text.bytes);
    if (value.text.failed)
        record->status = FIFTEEN_NO_MEMORY;
    if (is_sound) {
        source_skip(source);
        return;
    }
    refuse_malformed(record, source);
    if (source_peek(source) != '{' || source->column > 1)
        source_skip_line(source);
}
