/* Tables of boards: finds what the columns hold from their headings, and makes records of rows. */
#include "text/board/record.h"

#include "base/ascii.h"
#include "text/puzzle_name.h"

#include <string.h>

enum { FEWEST_CELLS = 4 };

/* If two headings differ only in their numbers, as "t9" and "t10" or "r0c2" and "r1c0" do: 1 if the
 * second comes later, and -1 if earlier. Otherwise 0. */
static int heading_order(struct substring first, struct substring second)
{
    int order = 0;
    size_t i = 0;
    size_t j = 0;
    while (i < first.length && j < second.length) {
        if (!character_is_digit(first.text[i]) || !character_is_digit(second.text[j])) {
            if (first.text[i++] != second.text[j++])
                return 0;
            continue;
        }
        uint32_t a = 0;
        uint32_t b = 0;
        while (i < first.length && character_is_digit(first.text[i]))
            a = a * 10 + (uint32_t)(first.text[i++] - '0');
        while (j < second.length && character_is_digit(second.text[j]))
            b = b * 10 + (uint32_t)(second.text[j++] - '0');
        order = order ? order : (a < b) - (a > b);
    }
    return i == first.length && j == second.length ? order : 0;
}

/* How many headings from this one on are a numbered run. A short run is separate columns. */
static size_t run_length(struct substring heading, struct table_row rest, bool *is_in_order)
{
    size_t length = 1;
    for (struct substring next; table_next_field(&rest, &next) && heading_order(heading, next);
         length++) {
        *is_in_order &= heading_order(heading, next) > 0;
        heading = next;
    }
    return length >= FEWEST_CELLS ? length : 1;
}

/* A run is chosen by its first heading, or by the letters that all its headings begin with. */
static bool is_chosen(struct substring heading, bool is_run, const char *column)
{
    size_t length = column ? strlen(column) : 0;
    if (length == 0 || length > heading.length ||
        ascii_strncasecmp(heading.text, column, length) != 0)
        return false;
    return length == heading.length || (is_run && strchr(DIGITS "_ ", heading.text[length]));
}

/* Reads the headings. With `has_index`, each row begins with a field that has none. */
static bool read_headings(struct board_table *table, struct table_row row, bool has_index,
                          const char *column)
{
    static const struct meaning index = {ROLE_ID, .certainty = CERTAINTY_BY_NAME};
    table->count = table->fields = has_index;
    table->is_out_of_order = false;
    table->columns[0] = (struct table_column){index, 1};
    for (struct substring heading;
         table->count < MAX_COLUMNS && table_next_field(&row, &heading);) {
        bool is_in_order = true;
        size_t fields = run_length(heading, row, &is_in_order);
        table->is_out_of_order |= fields > 1 && !is_in_order;
        struct meaning meaning =
            heading.length == 0 && table->count == 0 ? index : name_meaning(heading);
        if (is_chosen(heading, fields > 1, column))
            meaning = (struct meaning){ROLE_BOARD, .certainty = CERTAINTY_CHOSEN};
        else if (fields > 1 && meaning.role != ROLE_GOAL && !meaning.is_tile_to_cell)
            meaning = (struct meaning){ROLE_BOARD, .certainty = CERTAINTY_BY_NAME};
        table->columns[table->count++] = (struct table_column){meaning, fields};
        table->fields += fields;
        while (--fields > 0)
            table_next_field(&row, &heading);
    }
    return table->count < MAX_COLUMNS;
}

static bool holds_board(const struct table_column *column)
{
    return column->meaning.certainty >= CERTAINTY_BY_NAME && column->meaning.role == ROLE_BOARD;
}

/* Takes `count` fields as one value. */
static struct substring take_fields(struct table_row *row, size_t count)
{
    const char *start = row->rest;
    struct substring field = {"", 0};
    for (size_t i = 0; i < count; i++)
        table_next_field(row, &field);
    if (count == 1 || !start)
        return field;
    return (struct substring){start, row->rest ? (size_t)(row->rest - 1 - start) : strlen(start)};
}

/* A value may be the row's title, as in "goal,0 1 2/3 4 5". An empty goal is an error, and
 * not the default goal. Empty moves count only if they are quoted. */
static void add_value(struct record *record, struct meaning meaning, struct substring value)
{
    record->is_start |= word_is_among(value, "start initial");
    record->is_goal |= meaning.role != ROLE_GOAL && word_is_among(value, "goal target");
    if (meaning.role == ROLE_PUZZLE && !memchr(value.text, ':', value.length) &&
        !memchr(value.text, ' ', value.length) && !puzzle_name_is_known(value) &&
        record_likeness(record, value) == UNLIKE_BOARD)
        return;
    if (value.length > 0 || (meaning.role == ROLE_MOVES && *value.text == '"') ||
        (meaning.role == ROLE_GOAL && meaning.certainty > CERTAINTY_BY_VALUE))
        record_add(record, meaning, value);
    struct text *id = &record->fields[ROLE_ID];
    if (meaning.role == ROLE_ID && record->has[ROLE_ID] == meaning.certainty &&
        memchr(value.text, '"', value.length)) {
        id->length = 0;
        table_append_value(id, value);
        text_append_char(id, '\0');
    }
}

bool table_read_row(const struct board_table *table, const char *row, struct record *record)
{
    struct table_row fields = {row, table->separator};
    struct table_row wide = {row, TABLE_WIDE_SPACES};
    bool is_aligned = table->separator == TABLE_SPACES;
    if (is_aligned && table_count_fields(wide) == table->fields)
        fields = wide;
    if (table->is_out_of_order)
        record_refuse(record, "the table's numbered columns are not in increasing order");
    size_t count = table_count_fields(fields);
    size_t spread = count > table->fields && table->may_spread ? count - table->fields : 0;
    /* A spreadsheet may leave empty fields off the end of a row. Aligned columns have none. */
    if (count > table->fields + spread || (count < table->fields && is_aligned)) {
        record_refuse(record, "the row has %zu fields, but the table has %zu columns", count,
                      table->fields);
        return false;
    }
    for (const struct table_column *at = table->columns; at < table->columns + table->count; at++)
        add_value(record, at->meaning,
                  take_fields(&fields, at->fields + (holds_board(at) ? spread : 0)));
    return count >= table->fields;
}

/* Whether the row shows that the line above it is headings, and not a title: it has a board where
 * they put one, or they name the board and something else that tables of boards have. */
static bool row_confirms(struct board_table *table, const char *row, bool has_index,
                         struct record *record)
{
    size_t known = 0;
    size_t boards = 0;
    size_t statistics = 0;
    size_t wide = 0; /* Runs, and goals. */
    for (const struct table_column *at = table->columns + has_index;
         at < table->columns + table->count; at++) {
        known += at->meaning.certainty >= CERTAINTY_BY_NAME;
        boards += holds_board(at);
        statistics += at->meaning.role == ROLE_STATISTIC;
        wide += at->fields > 1 || at->meaning.role == ROLE_GOAL;
    }
    bool allows_spread = table->may_spread;
    table->may_spread &= boards == 1 && known > 1 && wide == 0;
    record_clear(record);
    bool fits = table_read_row(table, row, record);
    const char *board = record_field(record, ROLE_BOARD);
    bool has_board = board && record_likeness(record, substring_of(board)) == LIKE_BOARD;
    if (fits && (record->has[ROLE_BOARD] == CERTAINTY_CHOSEN || (has_board && table->fields > 1)))
        return true;
    bool is_shaped = table->separator != TABLE_SPACES ||
                     table_count_fields((struct table_row){row, TABLE_SPACES}) == table->fields;
    return allows_spread && is_shaped && !has_index && boards > 0 && known > 1 &&
           (table->fields == table->count || statistics > 0);
}

bool table_begin(struct board_table *table, const char *headings, const char *row,
                 const char *column, struct record *scratch)
{
    struct board_table made = {.separator = table_separator(headings)};
    /* pandas and R leave the first heading out, an aligned one may be two words, and a board may
     * lack its quotes. Each is tried only if the row does not fit without it. */
    for (unsigned attempt = 0; attempt < 8; attempt++) {
        bool has_index = attempt & 1;
        struct table_row fields = {headings, made.separator};
        if (attempt & 2 && made.separator == TABLE_SPACES)
            fields.separator = TABLE_WIDE_SPACES;
        made.may_spread = attempt & 4;
        bool is_board_too =
            !has_index && !headings[strspn(headings, DIGITS " \t,;")] && !strchr("\t,;", *headings);
        if (!is_board_too && read_headings(&made, fields, has_index, column) &&
            (!has_index || made.fields > 2) && row_confirms(&made, row, has_index, scratch)) {
            *table = made;
            return true;
        }
    }
    return false;
}

bool table_read_bare_row(const char *row, struct record *record)
{
    char separator = table_separator(row);
    if (separator == TABLE_SPACES || row[strcspn(row, (char[]){separator, '#', '\0'})] == '#')
        return false;
    size_t values = 0;
    struct substring field;
    for (struct table_row fields = {row, separator}; table_next_field(&fields, &field);
         values += field.length > 0) {
        bool is_board = field.length > 2 && record_likeness(record, field) == LIKE_BOARD;
        size_t digits = strspn(field.text, DIGITS);
        size_t space = digits > 0 ? strspn(field.text + digits, " ,;") : 0;
        bool is_row =
            space > 0 && digits + space < field.length && field.text[digits + space] <= '9';
        bool is_label =
            values == 0 && (memchr(field.text, ':', field.length) ||
                            (field.length > 1 && memchr(field.text, '=', field.length)));
        if (!is_board && (is_label || is_row || (values > MAX_COLUMNS && record->boards == 0)))
            return false;
        enum role role =
            !record->has[ROLE_BOARD] && !record->has[ROLE_ID] ? ROLE_ID : ROLE_STATISTIC;
        role = is_board                                   ? ROLE_NONE
               : word_is_among(field, "last first snail") ? ROLE_GOAL
               : puzzle_name_is_known(field)              ? ROLE_PUZZLE
                                                          : role;
        add_value(record,
                  (struct meaning){role, .certainty = CERTAINTY_BY_NAME,
                                   .may_be_moves = role == ROLE_STATISTIC},
                  field);
    }
    return record->boards > 0 && values > 1;
}
