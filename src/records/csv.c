/* Puts a record's fields in the order of a table's columns, quotes them as RFC 4180 says, and keeps
 * a spreadsheet from taking text for a formula. */
#include "records/csv.h"

#include "base/memory.h"

#include <string.h>

/* A mark is a NUL, which no value contains, and then the column's index as one byte. */
enum { MARK_SIZE = 2, MAX_COLUMNS = 255 };

struct column {
    const char *key;
    const char *value; /* While a row is formatted: its field's value, or NULL. */
    size_t length;
};

struct csv {
    fifteen_context *context;
    char *keys; /* A copy of the header, with a NUL after each key. */
    size_t count;
    size_t latest; /* The column of the latest field. */
    /* A row that is too long to hold has been formatted up to the middle of this column's cell. */
    struct open_cell {
        bool exists;
        bool is_text;
        size_t column;
    } open;
    struct column columns[MAX_COLUMNS];
};

/* Fields mostly come in the order of their columns, so the search begins after the latest. Returns
 * `count` if there is no such column. */
static size_t find_column(const struct csv *csv, const char *key)
{
    size_t column = csv->latest;
    for (size_t tried = 0; tried < csv->count; tried++) {
        column = column + 1 < csv->count ? column + 1 : 0;
        if (*csv->columns[column].key == *key && strcmp(csv->columns[column].key, key) == 0)
            return column;
    }
    return csv->count;
}

/* A key is limited to characters that never need quoting, and never begin a formula. */
static fifteen_status split_keys(struct csv *csv)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    char *key = csv->keys;
    for (bool more = true; more; key += strlen(key) + 1) {
        size_t length = strspn(key, allowed);
        more = key[length] == ',';
        if (length == 0 || (!more && key[length]))
            return FAIL(csv->context, FIFTEEN_BAD_INPUT,
                        "a header is keys of letters, digits and _, with commas between them");
        key[length] = '\0';
        if (find_column(csv, key) < csv->count)
            return FAIL(csv->context, FIFTEEN_BAD_INPUT, "the header has \"%s\" twice", key);
        if (csv->count == MAX_COLUMNS)
            return FAIL(csv->context, FIFTEEN_UNSUPPORTED,
                        "the header is past the limit of 255 columns");
        csv->columns[csv->count++].key = key;
    }
    return FIFTEEN_OK;
}

fifteen_status csv_create(fifteen_context *context, const char *header, struct csv **csv)
{
    *csv = memory_allocate(context, 1, sizeof **csv);
    if (!*csv)
        return FAIL_NO_MEMORY(context);
    **csv = (struct csv){.context = context,
                         .keys = memory_duplicate(context, header, strlen(header) + 1)};
    fifteen_status status = (*csv)->keys ? split_keys(*csv) : FAIL_NO_MEMORY(context);
    if (status != FIFTEEN_OK) {
        csv_free(*csv);
        *csv = NULL;
    }
    return status;
}

void csv_free(struct csv *csv)
{
    if (!csv)
        return;
    memory_free(csv->context, csv->keys);
    memory_free(csv->context, csv);
}

static void put_mark(struct text *fields, size_t column)
{
    char *mark = text_extend(fields, MARK_SIZE);
    if (mark) {
        mark[0] = '\0';
        mark[1] = (char)column;
    }
}

fifteen_status csv_begin_field(struct csv *csv, struct text *fields, const char *key)
{
    size_t column = find_column(csv, key);
    if (column == csv->count)
        return FAIL(csv->context, FIFTEEN_BAD_INPUT, "the table has no column for \"%s\"", key);
    put_mark(fields, column);
    csv->latest = column;
    return FIFTEEN_OK;
}

/* A spreadsheet may trim white space before it looks for a sign, and one in an East Asian locale
 * takes the full-width signs too. */
static bool looks_like_formula(const char *text)
{
    static const uint32_t signs[] = {'=', '+', '-', '@', 0xff1d, 0xff0b, 0xff0d, 0xff20};
    if (*text == '\t' || *text == '\r')
        return true;
    while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        text++;
    uint32_t code;
    utf8_decode(text, &code);
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (code == signs[i])
            return true;
    return false;
}

static bool is_verbatim(char byte)
{
    return (byte >= ' ') & (byte <= '~') & (byte != '"');
}

enum { HAS_SEPARATOR = 1, NEEDS_ESCAPES = 2 };

/* Spreadsheets in some locales split at semicolons. The loop has no branch, so it is vectorised. */
static unsigned classify(const char *text, size_t length)
{
    uint8_t has_separator = 0;
    uint8_t needs_escapes = 0;
    for (size_t i = 0; i < length; i++) {
        has_separator |= (text[i] == ',') | (text[i] == ';');
        needs_escapes |= !is_verbatim(text[i]);
    }
    return (has_separator ? HAS_SEPARATOR : 0) | (needs_escapes ? NEEDS_ESCAPES : 0);
}

/* CSV has no escape for a control character, so any but a newline or a tab is replaced. */
static void put_escaped(struct text *row, const char *text, const char *end)
{
    while (text < end) {
        const char *start = text;
        while (text < end && (is_verbatim(*text) || *text == '\n' || *text == '\t'))
            text++;
        text_append(row, start, (size_t)(text - start));
        if (text == end)
            break;
        struct printable next =
            *text == '"' ? (struct printable){"\"\"", 2, 1} : printable_character(text);
        text_append(row, next.bytes, next.length);
        text += next.taken;
    }
}

/* Formats a column's value, or the part of it that has come, if any. Returns whether it is a text.
 */
static bool put_cell(const struct csv *csv, size_t column, bool stays_open, struct text *row)
{
    const char *value = csv->columns[column].value;
    if (!value)
        return false;
    const char *end = value + csv->columns[column].length;
    bool was_open = csv->open.exists && csv->open.column == column;
    bool is_text = was_open ? csv->open.is_text : *value == '"';
    if (!was_open && !is_text && strcmp(value, "null") == 0)
        return false;
    value += is_text && !was_open;
    end -= is_text && !stays_open;

    unsigned found = classify(value, (size_t)(end - value));
    /* An empty text is quoted, to tell it from a field that is absent. */
    bool is_quoted = found || was_open || stays_open || value == end;
    if (is_quoted && !was_open)
        text_append_char(row, '"');
    if (is_text && !was_open && looks_like_formula(value))
        text_append_char(row, '\'');
    if (found & NEEDS_ESCAPES)
        put_escaped(row, value, end);
    else
        text_append(row, value, (size_t)(end - value));
    if (is_quoted && !stays_open)
        text_append_char(row, '"');
    return is_text;
}

/* Points each column at its value, which ends at a NUL, and gives the last field's column. */
static fifteen_status find_values(struct csv *csv, struct text *fields, size_t *last)
{
    for (size_t i = 0; i < csv->count; i++)
        csv->columns[i].value = NULL;
    text_append_char(fields, '\0');
    if (fields->failed)
        return FAIL_NO_MEMORY(csv->context);
    for (size_t at = 0; at + 1 < fields->length;) {
        *last = (unsigned char)fields->bytes[at + 1];
        struct column *column = &csv->columns[*last];
        if (column->value)
            return FAIL(csv->context, FIFTEEN_BAD_INPUT, "the record has \"%s\" twice",
                        column->key);
        if (csv->open.exists && *last < csv->open.column)
            return FAIL(csv->context, FIFTEEN_BAD_INPUT,
                        "\"%s\" comes too late for its column, as \"%s\" was too long to hold",
                        column->key, csv->columns[csv->open.column].key);
        column->value = fields->bytes + at + MARK_SIZE;
        column->length = strlen(column->value);
        at += MARK_SIZE + column->length;
    }
    return FIFTEEN_OK;
}

/* Leaves in `fields` those whose columns follow the open cell's, and then that cell's mark. */
static void keep_later_fields(const struct csv *csv, struct text *fields)
{
    size_t kept = 0;
    for (size_t at = 0, size; at + 1 < fields->length; at += size) {
        size_t column = (unsigned char)fields->bytes[at + 1];
        size = MARK_SIZE + csv->columns[column].length;
        if (column > csv->open.column) {
            memmove(fields->bytes + kept, fields->bytes + at, size);
            kept += size;
        }
    }
    fields->length = kept;
    put_mark(fields, csv->open.column);
}

fifteen_status csv_format(struct csv *csv, struct text *fields, bool is_complete, struct text *row)
{
    size_t last = 0;
    fifteen_status status = find_values(csv, fields, &last);
    if (status != FIFTEEN_OK)
        return status;
    size_t end = is_complete ? csv->count : last;
    for (size_t column = csv->open.exists ? csv->open.column : 0; column < end; column++) {
        put_cell(csv, column, false, row);
        char *separator = text_extend(row, 1);
        if (separator)
            *separator = column + 1 < csv->count ? ',' : '\n';
    }
    bool is_text = !is_complete && put_cell(csv, last, true, row);
    if (row->failed)
        return FAIL_NO_MEMORY(csv->context);
    csv->open = (struct open_cell){.exists = !is_complete, .is_text = is_text, .column = last};
    if (is_complete)
        fields->length = 0;
    else
        keep_later_fields(csv, fields);
    return FIFTEEN_OK;
}

void csv_abandon(struct csv *csv, fifteen_write_function write, void *user)
{
    if (!csv->open.exists)
        return;
    write(user, "\"", 1);
    for (size_t column = csv->open.column; column < csv->count; column++)
        write(user, column + 1 < csv->count ? "," : "\n", 1);
    csv->open.exists = false;
}
