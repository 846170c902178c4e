/* Reads the input a line at a time, and tells records, titles and labels from cells. */
#include "text/board/split.h"

#include "base/memory.h"
#include "text/puzzle_name.h"

#include <string.h>

#define DIGITS "0123456789"
#define FOR_GOAL "for-goal("

enum { LONGEST_UNCUT = 1 << 19, LONGEST_LABEL = 200 };

static bool in_table(const struct board_splitter *splitter)
{
    return splitter->table && splitter->table->fields > 0;
}

/* Called after a brace. Skips spaces, and returns whether a JSON object's first key is next. */
static bool key_follows(struct source *source)
{
    while (source_peek(source) == ' ' || source_peek(source) == '\t' || source_peek(source) == '\n')
        source_skip(source);
    return source_peek(source) == '"' || source_peek(source) == '\'';
}

/* Follows the brackets and quotes of a line, and returns whether it may be cut after this one: at
 * the end of an inner list, or of a string in a list that is long enough for a board. */
static bool may_cut_after(struct board_splitter *splitter, int32_t character, size_t *quote)
{
    enum { SHORTEST_BOARD = 9 };
    struct input_line *line = &splitter->line;
    if (character == '[' || character == '(' || character == '{') {
        splitter->depth++;
        splitter->is_new_list = true;
        splitter->is_closing = false;
    } else if (splitter->depth > 0 && (character == ']' || character == ')' || character == '}')) {
        line->ends_rows = splitter->is_closing;
        splitter->is_closing = --splitter->depth > 0;
        line->ends_lists = !splitter->is_closing && (line->ends_rows || line->in_brackets);
        return line->ends_rows || splitter->is_closing;
    } else if (character == '"' || character == '\'') {
        bool ends_board = *quote > 0 && line->text.length > *quote + SHORTEST_BOARD;
        *quote = *quote > 0 ? 0 : line->text.length;
        return ends_board && splitter->depth > 0;
    }
    return false;
}

static void append_character(struct text *text, int32_t character)
{
    char bytes[UTF8_SIZE] = {(char)character};
    size_t length = character <= '~' ? 1 : character_to_utf8(character, bytes);
    char *end = text_extend(text, length);
    for (size_t i = 0; end && i < length; i++)
        end[i] = bytes[i];
}

/* Appends to the line, up to its end, the start of a JSON object, or a place to cut it. */
static void extend_line(struct board_splitter *splitter, bool may_cut)
{
    struct source *source = &splitter->source;
    struct input_line *line = &splitter->line;
    bool is_literal = line->text.length > 0; /* In a comment or a table, brackets mean nothing. */
    for (size_t quote = 0; !line->text.failed;) {
        int32_t next = source_peek(source);
        source_skip(source);
        line->next = next == SOURCE_END ? BEFORE_END : BEFORE_MORE;
        if (next == '{' && !is_literal && key_follows(source))
            line->next = BEFORE_JSON;
        if (next == '\n' || line->next != BEFORE_MORE)
            break;
        append_character(&line->text, next);
        bool is_long = line->text.length > LONGEST_UNCUT;
        if (character_is_digit(next) || next > '~' || (next == ' ' && !is_long))
            continue;
        is_literal |= next == '#'
                          ? source_peek(source) != ',' && source_peek(source) != ']'
                          : splitter->depth == 0 && line->is_whole && strchr(",;|/\"", next);
        bool ends_part = !is_literal && may_cut_after(splitter, next, &quote);
        line->is_long = may_cut && !ends_part && is_long && strchr(" \t,;/", next);
        if ((may_cut && ends_part) || line->is_long) {
            line->is_whole = false;
            break;
        }
    }
    text_append_char(&line->text, '\0');
    splitter->out_of_memory |= line->text.failed;
    line->text.length -= !line->text.failed;
}

/* Reads on while a quoted field of the table's row runs over the line's end. */
static void complete_row(struct board_splitter *splitter, char separator)
{
    enum { MOST_LINES = 1000 };
    struct input_line *line = &splitter->line;
    for (size_t lines = 1;
         lines < MOST_LINES && separator != TABLE_SPACES && line->next == BEFORE_MORE &&
         !line->text.failed && table_row_is_open((struct table_row){line->text.bytes, separator});
         lines++) {
        text_append_char(&line->text, '\n');
        extend_line(splitter, false);
    }
}

/* Whether the line before was a table's headings, and this is its first row. */
static bool begins_table(struct board_splitter *splitter)
{
    complete_row(splitter, table_separator(splitter->title.bytes));
    if (!splitter->table)
        splitter->table = memory_allocate(splitter->title.context, 1, sizeof *splitter->table);
    splitter->out_of_memory |= !splitter->table;
    splitter->title.length = 0;
    bool begins = !splitter->out_of_memory &&
                  table_begin(splitter->table, splitter->title.bytes, splitter->line.text.bytes,
                              splitter->column, &splitter->row);
    splitter->out_of_memory |= splitter->row.status == FIFTEEN_NO_MEMORY;
    record_clear(&splitter->row);
    return begins;
}

/* Reads a line of a table, which goes on until new headings come, or until a line after an empty
 * one does not fit it. Returns whether the line is a row. */
static bool read_table_row(struct board_splitter *splitter)
{
    struct record *row = &splitter->row;
    const struct text *line = &splitter->line.text;
    complete_row(splitter, splitter->table->separator);
    if (line->failed || (!table_read_row(splitter->table, line->bytes, row) && splitter->after_gap))
        splitter->table->fields = 0;
    splitter->after_gap = false;
    const char *board = record_field(row, ROLE_BOARD);
    if (!in_table(splitter) || row->has[ROLE_ERROR] || (board && strpbrk(board, DIGITS "/")))
        return in_table(splitter);
    struct substring words = board ? (struct substring){board, strlen(board)}
                                   : (struct substring){line->bytes, line->length};
    return name_meaning(words).role > ROLE_PUZZLE || record_likeness(row, words) > UNLIKE_BOARD;
}

/* Reads the line into `row` if it is a record. "for-goal(GOAL) BOARD" is one with those fields. */
static enum row_kind read_row(struct board_splitter *splitter)
{
    const struct input_line *line = &splitter->line;
    struct record *row = &splitter->row;
    const char *start = line->text.bytes + strspn(line->text.bytes, " \t");
    const char *close =
        strncmp(start, FOR_GOAL, strlen(FOR_GOAL)) == 0 ? start + strcspn(start, ")") : NULL;
    record_clear(row);
    if (!line->is_whole || line->in_brackets || line->next == BEFORE_JSON)
        return NO_ROW;
    if (close && !*close) {
        record_refuse(row, FIFTEEN_BAD_INPUT, "the bracket after for-goal is never closed");
    } else if (close) {
        start += strlen(FOR_GOAL);
        record_set(row, ROLE_GOAL, CERTAINTY_EXACT,
                   (struct substring){start, (size_t)(close - start)});
        record_set(row, ROLE_BOARD, CERTAINTY_EXACT,
                   (struct substring){close + 1, strlen(close + 1)});
    }
    splitter->after_gap |= !*start;
    if (close || !start[strspn(start, " \t,;|\"")] || (*start == '#' && start[1] != ',') ||
        table_is_rule(start))
        return close ? ROW : NO_ROW;
    bool begins = splitter->title.length > 0 && begins_table(splitter);
    splitter->after_gap &= !begins;
    if (splitter->out_of_memory ||
        !(in_table(splitter) ? read_table_row(splitter)
                             : table_read_bare_row(line->text.bytes, row)))
        return NO_ROW;
    return begins ? FIRST_ROW : ROW;
}

/* Whether the cells read as words, rather than as tiles with a typing mistake. */
static bool are_words(const struct cell_list *cells)
{
    enum { YEAR = 1900 };
    size_t numbers = 0;
    size_t words = 0;
    bool is_dated = false;
    for (const struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        bool is_packed = !cell->text[strspn(cell->text, PACKED_CHARACTERS)];
        numbers += cell->kind == CELL_NUMBER || cell->kind == CELL_BLOCK ||
                   (is_packed && strpbrk(cell->text, DIGITS));
        words += cell->kind == CELL_WORD && !is_packed;
        is_dated |= cell->value > YEAR && cells->at->kind == CELL_WORD;
    }
    return words > 0 && (numbers <= words || (is_dated && numbers <= 3));
}

/* Finds the label that a line begins with: a bullet, a number with a point or a bracket after it,
 * the text before a colon, or words before tiles. */
static void find_label(struct board_splitter *splitter)
{
    const struct cell_list *cells = &splitter->cells;
    struct input_line *line = &splitter->line;
    const char *text = line->text.bytes;
    size_t start = strspn(text, " \t");
    size_t end = start + strspn(text + start, DIGITS);
    bool is_item =
        !line->in_brackets && text[end] && text[end + 1] == ' ' && cells->count > 3 &&
        (end > start
             ? text[end] == ')' || (text[end] == '.' && !strchr(text + end + 1, '.'))
             : strchr("-*", text[end]) && cells_add_up(cells, 1) && square_side(cells->count - 1));
    size_t colon = strcspn(text, ":=#");
    if (!is_item && colon < LONGEST_LABEL && text[colon] && text[colon] != '#' &&
        cells->puzzle.length == 0) {
        struct cell_list *label = &splitter->row.scratch;
        cells_read(label, (struct substring){text, colon}, 1, 0);
        splitter->out_of_memory |= label->status == FIFTEEN_NO_MEMORY;
        is_item =
            label->count <= 1 || are_words(label) ||
            (label->at->kind == CELL_WORD && text[colon - 1 - (text[colon - 1] == ' ')] == ']');
        end = colon;
    }
    size_t words = 0;
    while (words < cells->count && cells->at[words].kind == CELL_WORD &&
           cells->at[words].length > 2 &&
           cells->at[words].text[strspn(cells->at[words].text, PACKED_CHARACTERS)] >= 'A')
        words++;
    if (is_item) {
        line->label_length = end;
        line->rest = end + 1;
    } else if (words > 0 && words + 1 < cells->count && !are_words(cells) &&
               cells->at[words - 1].after == 0) {
        line->label_length = line->rest =
            cells->at[words - 1].column - 1 + cells->at[words - 1].length;
    }
}

/* Whether the line is words; or headings such as "0,1,2,3,length"; or a label with no more than a
 * value, such as a count or a date. */
static bool is_title(struct board_splitter *splitter)
{
    const struct cell_list *cells = &splitter->cells;
    const struct input_line *line = &splitter->line;
    if (are_words(cells) || (cells->count > 4 && cells->at[cells->count - 1].kind == CELL_WORD &&
                             cells->at[3].before[SEPARATOR_COMMA] && cells->at->value == 0 &&
                             cells_count_up(cells->at, 4)))
        return true;
    if (line->label_length == 0 || cells->puzzle.length > 0 || cells->count > 3)
        return false;
    enum role role = line_meaning(line).role;
    struct substring value = {line->text.bytes + line->rest, line->text.length - line->rest};
    if (cells->count == 1)
        return record_likeness(&splitter->row, value) <
               (role <= ROLE_PUZZLE ? MANY_NUMBERS : LIKE_BOARD);
    return cells->count == 0 ? splitter->depth == 0
                             : role == ROLE_SIZE || (cells->count == 3 && cells->at[2].level > 0);
}

static void read_cells(struct board_splitter *splitter, size_t shortest_packed)
{
    struct cell_list *cells = &splitter->cells;
    struct input_line *line = &splitter->line;
    struct text *text = &line->text;
    cells_read(cells, (struct substring){text->bytes, text->length}, line->number, 0);
    if (cells->status != FIFTEEN_OK)
        return;
    if (strspn(text->bytes, DIGITS " /,") < text->length) {
        text->length = 0;
        text_append(text, cells->text.bytes, cells->text.length);
        text->length -= !text->failed;
        /* A rule becomes a comment, so that it is not an empty line. "___" may be three blanks. */
        if (table_is_rule(text->bytes) && (text->length > 4 || !strchr(text->bytes, '_'))) {
            memcpy(text->bytes, "#-", 2);
            cells->count = 0;
        }
        if (cells->count > 0)
            find_label(splitter);
        if (line->rest > 0)
            cells_read(cells,
                       (struct substring){text->bytes + line->rest, text->length - line->rest},
                       line->number, 0);
        line->is_title = is_title(splitter);
    }
    line->is_packed = !line->is_title && cells->count > 0 && cells->at->length >= shortest_packed &&
                      cells_unpack(cells);
}

bool lines_read(struct board_splitter *splitter, size_t shortest_packed)
{
    struct input_line *line = &splitter->line;
    if (line->is_held || line->next != BEFORE_MORE || splitter->out_of_memory)
        return line->is_held && !splitter->out_of_memory;
    *line = (struct input_line){line->text, splitter->source.line, .is_held = true,
                                .is_whole = splitter->source.column == 1,
                                .in_brackets = splitter->depth > 0};
    line->text.length = 0;
    bool may_be_row =
        in_table(splitter) ||
        (splitter->title.length > 0 && table_separator(splitter->title.bytes) != TABLE_SPACES);
    extend_line(splitter, !may_be_row);
    if (!line->is_whole && !line->text.failed &&
        strncmp(line->text.bytes, FOR_GOAL, strlen(FOR_GOAL)) == 0) {
        line->is_whole = true;
        extend_line(splitter, false);
    }
    if (!splitter->out_of_memory && (line->row = read_row(splitter)) != NO_ROW)
        splitter->depth = 0;
    else if (!splitter->out_of_memory)
        read_cells(splitter, shortest_packed);
    splitter->out_of_memory |= splitter->row.status == FIFTEEN_NO_MEMORY ||
                               splitter->cells.status == FIFTEEN_NO_MEMORY || line->text.failed;
    return !splitter->out_of_memory && !splitter->source.failed && !splitter->source.binary;
}

static struct substring trim(const char *start, const char *end)
{
    while (start < end && strchr(" \t,;\"'", *start))
        start++;
    while (end > start && strchr(" \t,;\"'", end[-1]))
        end--;
    return (struct substring){start, (size_t)(end - start)};
}

static struct substring name_of(const struct input_line *line)
{
    const char *text = line->text.bytes;
    return trim(text, text + (line->label_length > 0 ? line->label_length : strcspn(text, "#")));
}

struct meaning line_meaning(const struct input_line *line)
{
    return name_meaning(name_of(line));
}

static void set_shape(struct board_splitter *splitter, enum role role, struct substring value)
{
    if (splitter->settings_are_used)
        record_clear(&splitter->settings);
    splitter->settings_are_used = false;
    record_set(&splitter->settings, role,
               role == ROLE_PUZZLE ? CERTAINTY_BY_VALUE : CERTAINTY_BY_NAME, value);
    splitter->out_of_memory |= splitter->settings.status == FIFTEEN_NO_MEMORY;
}

/* Keeps any puzzle's name among the words, for the boards that it suits. */
static void find_puzzle(struct board_splitter *splitter, const char *at, const char *end)
{
    struct text *name = &splitter->row.scratch.puzzle;
    for (; at < end; at++) {
        struct substring word = {at, strcspn(at, " \t,;:()[]")};
        name->length = 0;
        if ((puzzle_name_is_known(word) || word_is_among(word, "torus")) &&
            puzzle_name_read(at, name) > 0 && !name->failed)
            set_shape(splitter, ROLE_PUZZLE, (struct substring){name->bytes, name->length - 1});
        splitter->out_of_memory |= name->failed;
        at += name->length > word.length ? name->length - 1 : word.length;
    }
}

void lines_take_words(struct board_splitter *splitter, struct record *record)
{
    const struct input_line *line = &splitter->line;
    const char *text = line->text.bytes;
    const char *end = text + (line->is_title || line->label_length == 0 ? strcspn(text, "#")
                                                                        : line->label_length);
    struct substring name = name_of(line);
    struct substring value =
        trim(line->label_length > 0 && line->is_title ? text + line->rest : end, end);
    struct meaning meaning = name_meaning(name);
    bool is_sure = meaning.certainty >= CERTAINTY_BY_NAME;
    if (value.length == 0 || meaning.role == ROLE_PUZZLE)
        find_puzzle(splitter, text, end);
    if (value.length > 0 && !is_sure)
        return;
    if (value.length > 0 && meaning.role >= ROLE_SIZE && meaning.role <= ROLE_HEIGHT)
        set_shape(splitter, meaning.role, value);
    else if (value.length > 0 && (meaning.role == ROLE_ID || meaning.role == ROLE_GOAL))
        record_set(record, meaning.role == ROLE_ID ? ROLE_ID : ROLE_BOARD, CERTAINTY_EXACT, value);
    record->is_start |= meaning.names_start;
    record->is_goal |= meaning.names_goal;
    record->is_tile_to_cell |= meaning.is_tile_to_cell && meaning.role <= ROLE_GOAL;
    /* "Puzzle 12" is an id, and "board" is not. */
    bool is_only_role =
        is_sure && meaning.role <= ROLE_PUZZLE && strcspn(name.text, DIGITS) >= name.length;
    if (line->label_length > 0 && name.length > 0 && value.length == 0 && !is_only_role)
        record_set(record, ROLE_ID, CERTAINTY_EXACT, name);
}

void lines_copy_settings(struct board_splitter *splitter, struct record *record)
{
    for (enum role role = ROLE_PUZZLE; role <= ROLE_HEIGHT; role++) {
        const char *setting = record_field(&splitter->settings, role);
        if (setting)
            record_set(record, role, splitter->settings.has[role],
                       (struct substring){setting, strlen(setting)});
    }
    splitter->settings_are_used = true;
}
