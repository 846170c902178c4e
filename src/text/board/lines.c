/* Reads the input a line at a time, and tells records, titles and labels from cells. */
#include "text/board/entries.h"

#include "base/memory.h"
#include "text/puzzle_name.h"
#include "text/scan.h"

#include <string.h>

#define FOR_GOAL "for-goal("

enum { LONGEST_UNCUT = 1 << 19, LONGEST_LABEL = 200 };

static bool in_table(const struct board_input *input)
{
    return input->table && input->table->fields > 0;
}

/* Follows the brackets and quotes of a line, and returns whether it may be cut after this one: at
 * the end of an inner list, or of a string in a list that is long enough for a board. */
static bool may_cut_after(struct board_input *input, int32_t character, size_t *quote)
{
    enum { SHORTEST_BOARD = 9 };
    struct input_line *line = &input->line;
    if (character == '[' || character == '(' || character == '{') {
        input->depth++;
        input->is_new_list = true;
        input->is_closing = false;
    } else if (input->depth > 0 && (character == ']' || character == ')' || character == '}')) {
        line->ends_rows = input->is_closing;
        input->is_closing = --input->depth > 0;
        line->ends_lists = !input->is_closing && (line->ends_rows || line->in_brackets);
        return line->ends_rows || input->is_closing;
    } else if (character == '"' || character == '\'') {
        bool ends_board = *quote > 0 && line->text.length > *quote + SHORTEST_BOARD;
        *quote = *quote > 0 ? 0 : line->text.length;
        return ends_board && input->depth > 0;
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
static void extend_line(struct board_input *input, bool may_cut)
{
    struct source *source = &input->source;
    struct input_line *line = &input->line;
    bool is_literal = line->text.length > 0; /* In a comment or a table, brackets mean nothing. */
    for (size_t quote = 0; !line->text.failed;) {
        int32_t next = source_peek(source);
        source_skip(source);
        line->next = next == SOURCE_END ? BEFORE_END : BEFORE_MORE;
        if (next == '{' && !is_literal && json_string_follows(source))
            line->next = BEFORE_JSON;
        if (next == '\n' || line->next != BEFORE_MORE)
            break;
        append_character(&line->text, next);
        bool is_long = line->text.length > LONGEST_UNCUT;
        if (character_is_digit(next) || next > '~' || (next == ' ' && !is_long))
            continue;
        is_literal |= next == '#' ? source_peek(source) != ',' && source_peek(source) != ']'
                                  : input->depth == 0 && line->is_whole && strchr(",;|/\"", next);
        bool ends_part = !is_literal && may_cut_after(input, next, &quote);
        line->is_long = may_cut && !ends_part && is_long && strchr(" \t,;/", next);
        if ((may_cut && ends_part) || line->is_long) {
            line->is_whole = false;
            break;
        }
    }
    text_append_char(&line->text, '\0');
    input->out_of_memory |= line->text.failed;
    line->text.length -= !line->text.failed;
}

/* Reads on while a quoted field of the table's row runs over the line's end. */
static void complete_row(struct board_input *input, char separator)
{
    enum { MOST_LINES = 1000 };
    struct input_line *line = &input->line;
    for (size_t lines = 1;
         lines < MOST_LINES && separator != TABLE_SPACES && line->next == BEFORE_MORE &&
         !line->text.failed && table_row_is_open((struct table_row){line->text.bytes, separator});
         lines++) {
        text_append_char(&line->text, '\n');
        extend_line(input, false);
    }
}

/* Whether the line before was a table's headings, and this is its first row. */
static bool begins_table(struct board_input *input)
{
    char separator = table_separator(input->title.bytes);
    complete_row(input, separator);
    if (!input->table)
        input->table = memory_allocate(input->title.context, 1, sizeof *input->table);
    input->out_of_memory |= !input->table;
    input->title.length = 0;
    bool begins = !input->out_of_memory && strpbrk(input->line.text.bytes, DIGITS "/") &&
                  (input->column || strchr(input->line.text.bytes, separator)) &&
                  table_begin(input->table, input->title.bytes, input->line.text.bytes,
                              input->column, &input->row);
    input->out_of_memory |= input->row.status == FIFTEEN_NO_MEMORY;
    record_clear(&input->row);
    return begins;
}

/* Reads a line of a table, which goes on until new headings come, or until a line after an empty
 * one does not fit it. Returns whether the line is a row. */
static bool read_table_row(struct board_input *input)
{
    struct record *row = &input->row;
    const struct text *line = &input->line.text;
    complete_row(input, input->table->separator);
    if (line->failed || (!table_read_row(input->table, line->bytes, row) && input->after_gap))
        input->table->fields = 0;
    input->after_gap = false;
    const char *board = record_field(row, ROLE_BOARD);
    if (!in_table(input) || row->has[ROLE_ERROR] || (board && strpbrk(board, DIGITS "/")))
        return in_table(input);
    struct substring words = substring_of(board ? board : line->bytes);
    return name_meaning(words).role > ROLE_PUZZLE || record_likeness(row, words) > UNLIKE_BOARD;
}

/* A board of letters would pass for a title, since its goal is not yet known. So a line that has
 * one, perhaps after a label, is made a record. */
static bool read_letter_board(struct record *row, const char *line)
{
    const char *end = line + strcspn(line, "#");
    size_t colon = strcspn(line, ":#");
    struct substring label = {line, line[colon] == ':' ? colon : 0};
    const char *start = line + label.length + (line[colon] == ':');
    struct substring board = {start, (size_t)(end - start)};
    if (!memchr(board.text, '/', board.length) || !text_is_letter_board(board))
        return false;
    struct meaning meaning = name_meaning(label);
    if (label.length > 0 && !meaning.names_start && !meaning.names_goal)
        return false;
    record_set(row, ROLE_BOARD, CERTAINTY_EXACT, board);
    row->is_start = meaning.names_start;
    row->is_goal = meaning.names_goal;
    return true;
}

/* Reads the line into `row` if it is a record. "for-goal(GOAL) BOARD" is one with those fields. */
static enum row_kind read_row(struct board_input *input)
{
    const struct input_line *line = &input->line;
    struct record *row = &input->row;
    const char *start = line->text.bytes + strspn(line->text.bytes, " \t");
    const char *close =
        strncmp(start, FOR_GOAL, strlen(FOR_GOAL)) == 0 ? start + strcspn(start, ")") : NULL;
    record_clear(row);
    if (!line->is_whole || line->in_brackets || line->next == BEFORE_JSON)
        return NO_ROW;
    if (close && !*close) {
        record_refuse(row, "the bracket after for-goal is never closed");
    } else if (close) {
        start += strlen(FOR_GOAL);
        record_set(row, ROLE_GOAL, CERTAINTY_EXACT,
                   (struct substring){start, (size_t)(close - start)});
        record_set(row, ROLE_BOARD, CERTAINTY_EXACT, substring_of(close + 1));
    }
    input->after_gap |= !*start;
    bool may_be_id = (character_is_digit(start[*start != '\0']) ||
                      scan_error_value(start, strnlen(start, CELL_TEXT_SIZE))) &&
                     (in_table(input) || input->title.length > 0);
    if (close)
        return ROW;
    if (!start[strspn(start, " \t,;|\"`")] || (*start == '#' && !may_be_id) || table_is_rule(start))
        return NO_ROW;
    if (!in_table(input) && !input->cells.has_letters && read_letter_board(row, start))
        return ROW;
    bool begins = input->title.length > 0 && begins_table(input);
    input->after_gap &= !begins;
    if (input->out_of_memory ||
        !(in_table(input) ? read_table_row(input) : table_read_bare_row(line->text.bytes, row)))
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
        bool is_packed = (cells->count > 1 || cell->length > 1) &&
                         !cell->text[strspn(cell->text, PACKED_CHARACTERS)];
        numbers += cell->kind == CELL_NUMBER || cell->kind == CELL_BLOCK ||
                   (is_packed && strpbrk(cell->text, DIGITS));
        words +=
            cell->kind == CELL_WORD && !is_packed && cell->text[1] != '/' && cell->text[0] != '#';
        is_dated |= cell->value > YEAR && cells->at->kind == CELL_WORD;
    }
    return words > 0 && (numbers <= words || (is_dated && numbers <= 3));
}

static size_t count_numbers(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += character_is_digit(text[i]) && (i == 0 || !character_is_digit(text[i - 1]));
    return count;
}

/* Whether the text after an equals sign is a whole board, or opens one. */
static bool is_assigned(struct board_input *input, const char *text)
{
    struct cell_list *cells = &input->row.scratch;
    const char *first = text + strspn(text, " \t");
    if (*first && strchr("[({,;|&/\\", *first))
        return strchr("[({", *first);
    cells_read(cells, substring_of(text), 1, 0);
    input->out_of_memory |= cells->status == FIFTEEN_NO_MEMORY;
    cells_unpack(cells);
    size_t width = cells_row_length(cells, 0);
    if (width == cells->count)
        return square_side(width) > 2 && cells_add_up(cells, 0);
    return width > 0 && width == cells_row_length(cells, width);
}

/* Whether a word is a name, and not a tile or a blank. One letter is a name unless its line has
 * rows. */
static bool is_name(const struct text_cell *cell, const char *line)
{
    if (cell->length > 1)
        return cell->kind == CELL_WORD || (cell->kind != CELL_NUMBER && *cell->text >= 'A');
    return cell->kind != CELL_NUMBER && *cell->text >= 'A' && *cell->text != '_' &&
           !strchr(line, '/');
}

/* Whether the equals sign at `end` is a wall, and not the end of a label. A wall stands alone, in a
 * list or after cells. Only in such as "1 = BOARD" does the rest of the line have to tell. */
static bool is_wall(struct board_input *input, size_t end)
{
    const char *start = input->line.text.bytes + input->line.rest;
    const char *sign = input->line.text.bytes + end;
    if (*sign != '=' || !strchr(" \t,;|&/\\\"'])}", sign[1]) ||
        (sign > start && !strchr(" \t,;|&/\"'[({", sign[-1])))
        return false;
    const char *before = sign;
    while (before > start && strchr(" \t", before[-1]))
        before--;
    bool is_quoted = sign > start && sign[1] > ' ' && sign[-1] == sign[1];
    if (is_quoted || (before > start && strchr(",;|&/[({])", before[-1])))
        return !strchr("])", before[-1]);
    struct cell_list *cells = &input->row.scratch;
    cells_read(cells, (struct substring){start, (size_t)(sign - start)}, 1, 0);
    input->out_of_memory |= cells->status == FIFTEEN_NO_MEMORY;
    size_t count = cells->count;
    if ((count > 0 && is_name(&cells->at[count - 1], sign)) ||
        (count > 1 && cells->at[count - 2].length > 1 && is_name(&cells->at[count - 2], sign)))
        return false;
    return count > 1 || !is_assigned(input, sign + 1);
}

/* Finds the text before a colon or an equals sign, if it has too few numbers to be tiles. Before a
 * board there may be several, as in "Input: board = ", up to a puzzle's name or a setting. */
static void find_colon(struct board_input *input)
{
    enum { MOST_NUMBERS = 3 };
    struct input_line *line = &input->line;
    const char *text = line->text.bytes;
    struct text *name = &input->row.scratch.puzzle;
    for (size_t end; (end = line->rest + strcspn(text + line->rest, ":=#")) < LONGEST_LABEL &&
                     text[end] && text[end] != '#';) {
        enum role role = line->rest > 0 ? line_meaning(line).role : ROLE_NONE;
        if (count_numbers(text, end) > MOST_NUMBERS || is_wall(input, end) ||
            (text[end] == '=' && input->cells.has_letters) ||
            (role >= ROLE_SIZE && role <= ROLE_HEIGHT) ||
            (line->rest > 0 && count_numbers(text + end, strlen(text + end)) <= MOST_NUMBERS &&
             !strpbrk(text + end, "[({")) ||
            puzzle_name_read(text + line->rest + strspn(text + line->rest, " \t"), name) > 0)
            break;
        line->label_length = end;
        line->rest = end + 1 + (text[end + 1] == '='); /* ":=" and "==" are one sign. */
    }
    input->out_of_memory |= name->failed;
}

/* Finds the label that a line begins with: a bullet, a number with a point or a bracket after it,
 * the text before a colon, or words before tiles or a bracket. */
static void find_label(struct board_input *input)
{
    const struct cell_list *cells = &input->cells;
    struct input_line *line = &input->line;
    const char *text = line->text.bytes;
    size_t start = strspn(text, " \t");
    size_t end = start + strspn(text + start, DIGITS);
    bool is_bullet = end == start && text[end] && strchr("-*", text[end]) && text[end + 1] == ' ' &&
                     (text[end + 2] == '[' || (cells->count > 3 && cells_add_up(cells, 1) &&
                                               square_side(cells->count - 1)));
    bool is_ordinal = end > start && text[end] && text[end + 1] == ' ' && !line->in_brackets &&
                      (text[end] == ')' || (text[end] == '.' && !strchr(text + end + 1, '.')));
    if (is_bullet || is_ordinal) {
        line->label_length = end;
        line->rest = end + 1;
    } else if (cells->puzzle.length == 0 || strcspn(text, ":=") < strcspn(text, DIGITS)) {
        find_colon(input);
    }
    end = strcspn(text, DIGITS "[({#,;|/");
    const struct text_cell *first = cells->at;
    bool is_word = cells->count > 2 && first->kind == CELL_WORD && first->length > 2 &&
                   first->after == 0 && first->text[strspn(first->text, PACKED_CHARACTERS)] >= 'A';
    bool begins_with_letter = (unsigned char)text[start] >= 'A' && end > start;
    if (line->rest > 0 || cells->puzzle.length > 0 || !begins_with_letter)
        return;
    if (text[end] && strchr("[({", text[end]))
        line->label_length = end;
    else if (is_word && character_is_digit(text[end]) && text[end - 1] <= ' ' && !are_words(cells))
        line->label_length = line->rest = end;
}

/* Whether the line's one cell is a top row that is run together, as in "Start: 724" over "506". */
static bool is_packed_row(struct board_input *input, enum role role)
{
    const struct text_cell *cell = input->cells.at;
    return (role <= ROLE_PUZZLE || role == ROLE_NONE) && input->line.is_whole &&
           input->line.next == BEFORE_MORE && (cell->length == 3 || cell->length == 4) &&
           strspn(cell->text, PACKED_CHARACTERS) == cell->length &&
           source_word_ahead(&input->source, PACKED_CHARACTERS) == cell->length;
}

/* Whether the line is words; or headings such as "0,1,2,3,length"; or a label with no more than a
 * value, such as a count or a date. */
static bool is_title(struct board_input *input)
{
    const struct cell_list *cells = &input->cells;
    const struct input_line *line = &input->line;
    if (are_words(cells) || (cells->count > 4 && cells->at[cells->count - 1].kind == CELL_WORD &&
                             cells->at[3].before[SEPARATOR_COMMA] && cells->at->value == 0 &&
                             cells_count_up(cells->at, 4)))
        return true;
    if (line->label_length == 0 || cells->puzzle.length > 0 || cells->count > 3)
        return false;
    enum role role = line_meaning(line).role;
    struct substring value = substring_of(line->text.bytes + line->rest);
    if (cells->count == 1)
        return record_likeness(&input->row, value) <
                   (role <= ROLE_PUZZLE ? MANY_NUMBERS : LIKE_BOARD) &&
               !is_packed_row(input, role);
    return cells->count == 0 ? input->depth == 0
                             : role == ROLE_SIZE || (cells->count == 3 && cells->at[2].level > 0);
}

static void read_cells(struct board_input *input, size_t shortest_packed)
{
    struct cell_list *cells = &input->cells;
    struct input_line *line = &input->line;
    struct text *text = &line->text;
    /* A comment that is only such as "# Start" or "## Goal" is a title. */
    struct meaning heading = name_meaning(
        substring_of(*text->bytes == '#' && !strpbrk(text->bytes, DIGITS) ? text->bytes : ""));
    if (heading.certainty >= CERTAINTY_BY_NAME && (heading.names_start || heading.names_goal))
        memset(text->bytes, ' ', strspn(text->bytes, "#"));
    cells_read(cells, substring_of(text->bytes), line->number, 0);
    if (cells->status != FIFTEEN_OK)
        return;
    if (!line->is_whole && strcmp(text->bytes, ".") == 0) /* It ends a Prolog fact. */
        cells->count = text->length = 0;
    if (strspn(text->bytes, DIGITS " /,") < text->length) {
        text->length = 0;
        text_append(text, cells->text.bytes, cells->text.length);
        text->length -= !text->failed;
        /* A rule becomes a comment, so that it is not an empty line. "___" may be three blanks. */
        if ((table_is_rule(text->bytes) && (text->length > 4 || !strchr(text->bytes, '_'))) ||
            (*text->bytes > '/' && scan_is_comment(text->bytes, text->length))) {
            memcpy(text->bytes, "#-", 2);
            cells->count = 0;
        }
        if (cells->count > 0 || strpbrk(text->bytes, "[({"))
            find_label(input);
        if (line->rest > 0)
            cells_read(cells, substring_of(text->bytes + line->rest), line->number, 0);
        line->is_title = is_title(input);
    }
    line->is_packed = !line->is_title && cells->count > 0 && cells->at->length >= shortest_packed &&
                      cells_unpack(cells);
}

bool lines_read(struct board_input *input, size_t shortest_packed)
{
    struct input_line *line = &input->line;
    if (line->is_held || line->next != BEFORE_MORE || input->out_of_memory)
        return line->is_held && !input->out_of_memory;
    *line =
        (struct input_line){line->text, input->source.line, .is_held = true,
                            .is_whole = input->source.column == 1, .in_brackets = input->depth > 0};
    line->text.length = 0;
    bool may_be_row = in_table(input) || (input->title.length > 0 &&
                                          table_separator(input->title.bytes) != TABLE_SPACES);
    extend_line(input, !may_be_row);
    if (!line->is_whole && !line->text.failed &&
        strncmp(line->text.bytes, FOR_GOAL, strlen(FOR_GOAL)) == 0) {
        line->is_whole = true;
        extend_line(input, false);
    }
    if (!input->out_of_memory && (line->row = read_row(input)) != NO_ROW)
        input->depth = 0;
    else if (!input->out_of_memory && input->keep_moves && line->is_whole && !line->in_brackets)
        solution_cut_from_line(input);
    if (!input->out_of_memory && line->row == NO_ROW)
        read_cells(input, shortest_packed);
    input->out_of_memory |= input->row.status == FIFTEEN_NO_MEMORY ||
                            input->cells.status == FIFTEEN_NO_MEMORY || line->text.failed;
    line->is_held = !input->source.binary; /* What came before a NUL is no line. */
    return !input->out_of_memory && !input->source.failed && !input->source.binary;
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

static void set_shape(struct board_input *input, enum role role, struct substring value)
{
    if (input->settings_are_used)
        record_clear(&input->settings);
    input->settings_are_used = false;
    record_set(&input->settings, role, role == ROLE_PUZZLE ? CERTAINTY_BY_VALUE : CERTAINTY_BY_NAME,
               value);
    input->out_of_memory |= input->settings.status == FIFTEEN_NO_MEMORY;
}

/* Keeps any puzzle's name among the words, for the boards that it suits. */
static void find_puzzle(struct board_input *input, const char *at, const char *end)
{
    struct text *name = &input->row.scratch.puzzle;
    for (; at < end; at++) {
        struct substring word = {at, strcspn(at, " \t,;:()[]")};
        name->length = 0;
        if ((puzzle_name_is_known(word) || word_is_among(word, "torus")) &&
            puzzle_name_read(at, name) > 0 && !name->failed)
            set_shape(input, ROLE_PUZZLE, (struct substring){name->bytes, name->length - 1});
        input->out_of_memory |= name->failed;
        at += name->length > word.length ? name->length - 1 : word.length;
    }
}

void lines_take_words(struct board_input *input, struct record *record)
{
    const struct input_line *line = &input->line;
    const char *text = line->text.bytes;
    const char *end = text + (line->is_title || line->label_length == 0 ? strcspn(text, "#")
                                                                        : line->label_length);
    struct substring name = name_of(line);
    struct substring value = trim(line->is_title && line->rest > 0 ? text + line->rest : end, end);
    struct meaning meaning = name_meaning(name);
    bool is_sure = meaning.certainty >= CERTAINTY_BY_NAME;
    if (value.length == 0 || meaning.role == ROLE_PUZZLE)
        find_puzzle(input, text, end);
    if (value.length > 0 && !is_sure)
        return;
    if (value.length > 0 && meaning.role >= ROLE_SIZE && meaning.role <= ROLE_HEIGHT)
        set_shape(input, meaning.role, value);
    else if (value.length > 0 && (meaning.role == ROLE_ID || meaning.role == ROLE_GOAL))
        record_set(record, meaning.role == ROLE_ID ? ROLE_ID : ROLE_BOARD, CERTAINTY_EXACT, value);
    record->is_start |= meaning.names_start;
    record->is_goal |= meaning.names_goal;
    record->inferences |= meaning.mentions_goal && !meaning.names_goal ? INFERRED_NO_GOAL : 0;
    record->is_tile_to_cell |= meaning.is_tile_to_cell && meaning.role <= ROLE_GOAL;
    /* "Puzzle 12" is an id, and "board" is not. */
    bool is_only_role =
        is_sure && meaning.role <= ROLE_PUZZLE && strcspn(name.text, DIGITS) >= name.length;
    if (line->rest > 0 && name.length > 0 && value.length == 0 && !is_only_role)
        record_set(record, ROLE_ID, CERTAINTY_EXACT, name);
    record->has_title |= line->label_length > 0 ? value.length == 0 : line->is_title;
}

void lines_copy_settings(struct board_input *input, struct record *record)
{
    for (enum role role = ROLE_PUZZLE; role <= ROLE_HEIGHT; role++) {
        const char *setting = record_field(&input->settings, role);
        if (setting && !record->has[role] && record->has[ROLE_PUZZLE] < CERTAINTY_EXACT)
            record_set(record, role, input->settings.has[role], substring_of(setting));
    }
    input->settings_are_used = true;
}
