/* Lists of cells; a puzzle's name in front of a board; and the scanner, which collects a line's
 * cells and drops its labels, brackets and comments. */
#include "text/board/raw_board.h"

#include "base/memory.h"
#include "model/puzzle.h"
#include "text/puzzle_name.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool cells_reserve(const fifteen_context *context, struct cell_list *cells, size_t count)
{
    struct text_cell *at = memory_reserve(context, cells->at, &cells->capacity, count, sizeof *at);
    cells->at = at ? at : cells->at;
    return at != NULL;
}

void cells_keep(struct cell_list *cells, size_t first, size_t count)
{
    cells->count = count;
    if (count == 0)
        return;
    memmove(cells->at, cells->at + first, count * sizeof *cells->at);
    cells->at[0].starts_row = true;
}

/* Decides what the dashes between the last cells mean. "1-2-3-0" and "7-2-4" are lists. Shorter
 * runs are joined into one word again: a date, a move, or digits run together around a blank. */
static void cells_rejoin_dashes(struct cell_list *cells)
{
    enum { SURE_LIST = 4 };
    struct text_cell *last = &cells->at[cells->count - 1];
    size_t parts = 1;
    while (parts < cells->count && parts < SURE_LIST && (last - parts)->before_dash)
        parts++;
    struct text_cell *first = last - (parts - 1);
    bool is_row = parts == 3 && first[0].length + first[1].length + first[2].length == 3;
    if (parts == SURE_LIST || is_row)
        return;
    for (size_t i = 1; i < parts; i++)
        cell_join(first, first + i);
    cells->count -= parts - 1;
}

size_t cells_row_length(const struct cell_list *cells, size_t first)
{
    size_t end = first + 1;
    while (end < cells->count && !cells->at[end].starts_row)
        end++;
    return first < cells->count ? end - first : 0;
}

static bool is_prose(const struct text_cell *cell)
{
    size_t letters = 0;
    for (const unsigned char *c = (const unsigned char *)cell->text; *c; c++)
        letters += *c >= 'A';
    return cell->kind == CELL_WORD && letters >= 3;
}

struct cell_counts cells_count_kinds(const struct text_cell *first, size_t count)
{
    struct cell_counts counts = {0};
    for (size_t i = 0; i < count; i++) {
        const struct text_cell *cell = &first[i];
        counts.numbers += cell->kind == CELL_NUMBER;
        counts.words += cell->kind == CELL_WORD;
        counts.blanks += cell_is_blank(cell);
        counts.rows += i == 0 || cell->starts_row;
        counts.highest = cell->value > counts.highest ? cell->value : counts.highest;
        counts.prose = counts.prose || (cell->kind == CELL_WORD && is_prose(cell));
    }
    return counts;
}

/* Whether a separator comes between every two cells, as in a table. */
static bool are_in_columns(const struct text_cell *first, size_t count)
{
    static const uint8_t none[SEPARATORS];
    for (size_t i = 1; i < count; i++)
        if (memcmp(first[i].before, none, sizeof none) == 0)
            return false;
    return true;
}

bool cells_are_text(const struct text_cell *first, size_t count)
{
    enum { NUMBERS_IN_A_DATE = 3 };
    struct cell_counts counts = cells_count_kinds(first, count);
    if (counts.words == 0 || counts.numbers == 0)
        return counts.words > 0;
    if (!counts.prose) /* "No. 1" */
        return first->kind == CELL_WORD && first->length > 1 && counts.numbers <= counts.words;
    return counts.numbers <= counts.words ||
           (is_prose(first) && counts.numbers <= NUMBERS_IN_A_DATE &&
            !are_in_columns(first, count));
}

uint32_t square_side(size_t cells)
{
    size_t side = (size_t)lround(sqrt((double)cells));
    return side >= 2 && side * side == cells ? (uint32_t)side : 0;
}

/* Room for the name that spells out the largest graph. */
enum { MAX_NAME_BYTES = 16 * MAX_EDGES };

static void finish_name(struct line *line)
{
    text_append_char(&line->puzzle, '\0');
    if (line->puzzle.failed)
        line->kind = LINE_NO_MEMORY;
    else if (line->puzzle.length > MAX_NAME_BYTES)
        line->kind = LINE_TOO_LONG;
}

void line_set_puzzle(struct line *line, const char *name)
{
    line->puzzle.length = 0;
    text_append(&line->puzzle, name, strlen(name));
    finish_name(line);
}

/* Takes the line's first two cells as the puzzle's name, if they are like "torus 4x3". */
static void take_spaced_torus_name(struct line *line)
{
    const struct text_cell *words = line->cells.at;
    if (words[0].kind != CELL_WORD || line_puzzle(line) ||
        strcasecmp(words[0].text, "torus") != 0 || !puzzle_name_is_known(words[1].text))
        return;
    text_printf(&line->puzzle, "torus:%s", words[1].text);
    finish_name(line);
    line->cells.count = 0;
}

static bool is_in_parameter(int32_t character)
{
    return character > ' ' && character <= 'x' && strchr("0123456789xX-,:", character);
}

/* Reads the rest of a name such as "torus:4x3:" or "graph:3:1-2-3:", from its first colon. Its
 * parts are not cells. */
static void take_parameters(struct line *line, struct source *source, const char *family)
{
    struct text *name = &line->puzzle;
    text_printf(name, "%s:", family);
    for (size_t left = puzzle_name_parameters(family); left > 0; source_skip(source)) {
        int32_t next = source_peek_simplified(source);
        if (!is_in_parameter(next) || name->length >= MAX_NAME_BYTES || name->failed)
            break;
        left -= next == ':';
        if (left > 0)
            text_append_char(name, (char)next);
    }
    finish_name(line);
}

/* Called when the line has one cell, and the source has just passed a colon or the line's end.
 * Returns whether the cell is a puzzle's name or part of one, and if so reads the rest of that
 * name. */
static bool take_puzzle_prefix(struct line *line, struct source *source)
{
    char word[CELL_TEXT_SIZE];
    for (size_t i = 0; i < sizeof word; i++) {
        char letter = line->cells.at[0].text[i];
        word[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter);
    }
    if (line_puzzle(line)) {
        /* Only what follows it tells "varikon:3:" from a board that begins with tile 3. */
        if (strcmp(line_puzzle(line), "varikon") != 0 || !character_is_digit(word[0]))
            return false;
        char name[2 * CELL_TEXT_SIZE];
        snprintf(name, sizeof name, "varikon:%s", word);
        line_set_puzzle(line, name);
    } else if (puzzle_name_is_known(word) || puzzle_name_meant(word)) {
        /* A misspelt name is kept so that it is refused. If it were dropped as a label, the board
         * would be read as another puzzle. */
        line_set_puzzle(line, word);
    } else if (puzzle_name_parameters(word) > 0) {
        /* "Graph: " is probably a label. But if "torus: 4x3" were dropped, the board would be read
         * as another puzzle. */
        while (strcmp(word, "graph") != 0 && source_peek(source) == ' ')
            source_skip(source);
        if (character_is_digit(source_peek(source)))
            take_parameters(line, source, word);
    }
    return line_puzzle(line) != NULL;
}

/* Room for a line's number, or a few other columns, beside the largest board. */
enum { MAX_LINE_CELLS = MAX_CELLS + 100 };
/* Labels are looked for again and again, so a bound on them keeps the time linear. */
enum { MAX_LABEL_CELLS = 64 };

/* A line while it is being read. Each take_ function returns true when the line is over. */
struct line_scan {
    struct scanner *scanner;
    struct line *line;
    uint8_t before[SEPARATORS]; /* The separators since the latest cell. */
    size_t list_start;          /* How many cells there were at the latest opening bracket. */
    size_t quote_start;         /* The same at the latest opening quote. */
    bool in_quotes;
    uint8_t layers; /* How many levels of layers the slashes just read would end. */
};

static bool end_as(struct line_scan *scan, enum line_kind kind)
{
    scan->line->kind = kind;
    return true;
}

static bool refuse(struct line_scan *scan, enum line_kind kind)
{
    scan->scanner->skip_rest = true;
    scan->scanner->in_list = false;
    return end_as(scan, kind);
}

static void forget_separators(struct line_scan *scan)
{
    memset(scan->before, 0, sizeof scan->before);
}

static bool take_cell(struct line_scan *scan, const struct text_cell *cell)
{
    struct line *line = scan->line;
    struct cell_list *cells = &line->cells;
    if (cells->count == MAX_LINE_CELLS)
        return refuse(scan, LINE_TOO_LONG);
    if (cells->count == cells->capacity &&
        !cells_reserve(scan->scanner->context, cells, cells->count + 1))
        return refuse(scan, LINE_NO_MEMORY);
    if (cells->count == 0)
        line->number = cell->line;
    struct text_cell *kept = &cells->at[cells->count];
    *kept = *cell;
    kept->starts_row = cells->count++ == 0 || line->trailing_slash;
    kept->layers = scan->layers;
    kept->starts_row |= scan->layers > 0;
    scan->layers = 0;
    memcpy(kept->before, scan->before, sizeof kept->before);
    forget_separators(scan);
    line->trailing_slash = false;
    line->maybe_comment += line->maybe_comment > 0;
    if (!cell->before_dash && cells->count > 1 && kept[-1].before_dash)
        cells_rejoin_dashes(cells);
    if (cells->count == 2 && line->maybe_comment == 0)
        take_spaced_torus_name(line);
    return false;
}

static void take_separator(struct line_scan *scan, enum token token)
{
    bool is_frame = token == TOKEN_BAR && !scan->scanner->has_content;
    if (!is_frame && scan->before[token] < UINT8_MAX)
        scan->before[token]++;
    struct cell_list *cells = &scan->line->cells;
    if (cells->count > 0 && !scan->line->trailing_slash &&
        cells->at[cells->count - 1].after < UINT8_MAX)
        cells->at[cells->count - 1].after++;
}

static bool take_hash(struct line_scan *scan, const struct text_cell *cell)
{
    if (scan->scanner->depth > 0) {
        source_skip_line(&scan->scanner->source);
        return false;
    }
    bool over = take_cell(scan, cell);
    scan->line->maybe_comment = 1;
    return over;
}

/* Whether this token shows that the lone '#' before it began a comment. Anything but a tile does.
 */
static bool confirms_comment(enum token token, const struct text_cell *cell)
{
    if (token == TOKEN_CELL)
        return cell->kind == CELL_WORD || cell_is_blank(cell) || cell->before_dash;
    return token == TOKEN_COLON || token == TOKEN_QUOTE || token == TOKEN_OPEN ||
           token == TOKEN_CLOSE || token == TOKEN_LAYER;
}

static void drop_comment(struct line_scan *scan)
{
    scan->line->cells.count -= scan->line->maybe_comment;
    scan->line->maybe_comment = 0;
    scan->line->trailing_slash = false;
    forget_separators(scan);
    source_skip_line(&scan->scanner->source);
}

/* Slashes divide layers if they lie between tiles, and otherwise begin a comment. */
static bool goes_on_with_layer(enum token token, const struct text_cell *cell)
{
    return token == TOKEN_CELL &&
           (cell->kind == CELL_NUMBER || (cell->kind == CELL_MARK && cell->length <= 2));
}

static void take_slashes(struct line_scan *scan, const struct text_cell *slashes)
{
    if (scan->line->cells.count > 0)
        scan->layers = slashes->layers;
    else
        source_skip_line(&scan->scanner->source);
}

static bool are_words(const struct cell_list *cells)
{
    return cells->count > 0 && cells->count <= MAX_LABEL_CELLS && cells->at[0].kind == CELL_WORD &&
           cells_are_text(cells->at, cells->count);
}

/* Whether the cells before a colon are a label: "Puzzle 1", "12" or the "[3][3]" of a declaration,
 * but never tiles that would then be lost. */
static bool is_label(const struct line *line)
{
    const struct cell_list *cells = &line->cells;
    return cells->count <= MAX_LABEL_CELLS &&
           (cells_count_kinds(cells->at, cells->count).numbers <= (line->label[0] ? 3U : 1U) ||
            cells_are_text(cells->at, cells->count));
}

static void drop_label(struct line_scan *scan)
{
    struct line *line = scan->line;
    if (!line->label[0] && line->cells.count > 0 && line->cells.at[0].kind != CELL_MARK)
        memcpy(line->label, line->cells.at[0].text, sizeof line->label);
    line->cells.count = scan->list_start = scan->quote_start = 0;
    forget_separators(scan);
}

static bool take_colon(struct line_scan *scan, const struct text_cell *colon)
{
    struct line *line = scan->line;
    if (line->cells.count == 1 && take_puzzle_prefix(line, &scan->scanner->source))
        line->cells.count = 0;
    if (line->kind != LINE_CELLS)
        return refuse(scan, line->kind);
    /* A colon after tiles stays among them, to be reported. */
    if (!is_label(line)) {
        source_skip_line(&scan->scanner->source);
        return take_cell(scan, colon);
    }
    drop_label(scan);
    return false;
}

/* In a list of strings, each string is a line. */
static bool take_quote(struct line_scan *scan)
{
    size_t count = scan->line->cells.count;
    scan->in_quotes = !scan->in_quotes;
    if (scan->in_quotes)
        scan->quote_start = count;
    if (scan->scanner->depth == 0 || scan->quote_start > 0 || count < 2)
        return false;
    scan->scanner->in_list = false;
    return true;
}

static bool take_open(struct line_scan *scan)
{
    struct scanner *scanner = scan->scanner;
    const struct cell_list *cells = &scan->line->cells;
    if (are_words(cells) && !puzzle_name_is_known(cells->at[0].text))
        drop_label(scan);
    if (scanner->in_list && cells->count > scan->list_start)
        return true; /* The list before was never closed, and this one takes its place. */
    scanner->depth++;
    scanner->in_list = true;
    scan->list_start = cells->count;
    if (cells->count == 0 && scanner->depth > 1)
        forget_separators(scan);
    return false;
}

static bool take_close(struct line_scan *scan)
{
    struct scanner *scanner = scan->scanner;
    struct line *line = scan->line;
    bool is_innermost = scanner->in_list;
    if (scanner->depth == 0)
        return false;
    scanner->depth--;
    scanner->in_list = false;
    if (!is_innermost) {
        /* Words after the rows, such as NumPy's "dtype=int8", are no part of the board. */
        if (line->label[0] || cells_are_text(line->cells.at, line->cells.count))
            line->cells.count = 0;
        line->label[0] = '\0';
        line->closes = true;
        line->closes_all = scanner->depth == 0;
        return true;
    }
    line->nested = scanner->depth > 0;
    if (line->nested || line->cells.count > scan->list_start + 1)
        return true;
    take_separator(scan, TOKEN_BAR); /* A box round one cell: "[7][ ][4]". */
    return false;
}

static bool take_newline(struct line_scan *scan)
{
    struct scanner *scanner = scan->scanner;
    const struct cell_list *cells = &scan->line->cells;
    if (scanner->in_list) {
        bool is_stray_bracket = scanner->depth == 1 && are_words(cells);
        scan->before[TOKEN_TAB] = 0;
        if (!is_stray_bracket)
            return false;
        scanner->in_list = false;
        scanner->depth = 0;
    }
    if (cells->count == 1 && line_puzzle(scan->line) &&
        take_puzzle_prefix(scan->line, &scanner->source))
        scan->line->cells.count = 0;
    if (scan->line->kind != LINE_CELLS)
        return true;
    return end_as(scan, scanner->has_content || cells->count > 0 ? LINE_CELLS : LINE_EMPTY);
}

static bool take_token(struct line_scan *scan, enum token token, const struct text_cell *cell)
{
    struct line *line = scan->line;
    switch (token) {
    case TOKEN_CELL:
        return take_cell(scan, cell);
    case TOKEN_HASH:
        if (line->maybe_comment == 0)
            return take_hash(scan, cell);
        source_skip_line(&scan->scanner->source);
        return false;
    case TOKEN_COMMENT:
        return false;
    case TOKEN_SLASH:
        forget_separators(scan);
        line->trailing_slash = true;
        return false;
    case TOKEN_LAYER:
        take_slashes(scan, cell);
        return false;
    case TOKEN_COLON:
        return take_colon(scan, cell);
    case TOKEN_QUOTE:
        return take_quote(scan);
    case TOKEN_OPEN:
        return take_open(scan);
    case TOKEN_CLOSE:
        return take_close(scan);
    case TOKEN_RECORD:
        scan->scanner->in_list = false;
        line->number = cell->line;
        return end_as(scan, LINE_RECORD);
    case TOKEN_NEWLINE:
        return take_newline(scan);
    case TOKEN_END:
        return line->cells.count > 0 || line->label[0] || line_puzzle(line) ||
               end_as(scan, LINE_END);
    default:
        take_separator(scan, token);
        return false;
    }
}

static void scan_line(struct scanner *scanner, struct line *line)
{
    struct line_scan scan = {.scanner = scanner, .line = line};
    *line = (struct line){
        .cells = line->cells,
        .number = scanner->source.line,
        .puzzle = {scanner->context, line->puzzle.bytes, .capacity = line->puzzle.capacity}};
    line->cells.count = 0;
    for (bool over = false; !over;) {
        struct text_cell cell;
        enum token token = token_read(&scanner->source, &cell);
        if (scan.layers > 0 && !goes_on_with_layer(token, &cell)) {
            scan.layers = 0;
            if (token != TOKEN_NEWLINE) {
                source_skip_line(&scanner->source);
                continue;
            }
        }
        if (line->maybe_comment > 0 && confirms_comment(token, &cell))
            drop_comment(&scan);
        else
            over = take_token(&scan, token, &cell);
        if (token == TOKEN_NEWLINE)
            scanner->has_content = false;
        else if (token >= TOKEN_BAR && token != TOKEN_QUOTE)
            scanner->has_content = true;
    }
}

/* Whether a line has nothing but marks, as a table's border does. */
static bool is_only_marks(const struct line *line)
{
    for (size_t i = 0; i < line->cells.count; i++)
        if (line->cells.at[i].kind != CELL_MARK)
            return false;
    return line->kind == LINE_CELLS && !line->closes && !line->label[0] && !line_puzzle(line);
}

void line_read(struct scanner *scanner, struct line *line)
{
    if (scanner->skip_rest) {
        source_skip_line(&scanner->source);
        scanner->depth = 0;
        scanner->skip_rest = false;
    }
    do
        scan_line(scanner, line);
    while (is_only_marks(line));
}
