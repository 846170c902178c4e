#include "text/line.h"

#include "model/puzzle.h"
#include "text/prefix.h"
#include "text/puzzle_name.h"

#include <string.h>

/* Room for a line's number, or a few other columns, beside the largest board. */
enum { MAX_LINE_CELLS = MAX_CELLS + 100 };
/* Labels are looked for again and again, so a bound on them keeps the time linear. */
enum { MAX_LABEL_CELLS = 64 };

/* A line while it is being read. Each take_ function returns true when the line is over. */
struct scan {
    struct scanner *scanner;
    struct line *line;
    uint8_t before[SEPARATORS]; /* Since the latest cell. */
    size_t list_start;          /* How many cells there were at the latest opening bracket, */
    size_t quote_start;         /* and at the latest opening quote. */
    bool in_quotes;
    uint8_t layers; /* That the slashes just read would end. */
};

static bool end_as(struct scan *scan, enum line_kind kind)
{
    scan->line->kind = kind;
    return true;
}

static bool refuse(struct scan *scan, enum line_kind kind)
{
    scan->scanner->skip_rest = true;
    scan->scanner->in_list = false;
    return end_as(scan, kind);
}

static void forget_separators(struct scan *scan)
{
    memset(scan->before, 0, sizeof scan->before);
}

static bool take_cell(struct scan *scan, const struct cell *cell)
{
    struct line *line = scan->line;
    struct cells *cells = &line->cells;
    if (cells->count == MAX_LINE_CELLS)
        return refuse(scan, LINE_TOO_LONG);
    if (cells->count == cells->capacity &&
        !cells_reserve(scan->scanner->context, cells, cells->count + 1))
        return refuse(scan, LINE_NO_MEMORY);
    if (cells->count == 0)
        line->number = cell->line;
    struct cell *kept = &cells->at[cells->count];
    *kept = *cell;
    kept->starts_row = cells->count++ == 0 || line->trailing_slash;
    kept->layers = scan->layers;
    kept->starts_row |= scan->layers > 0;
    scan->layers = 0;
    memcpy(kept->before, scan->before, sizeof kept->before);
    forget_separators(scan);
    line->trailing_slash = false;
    line->doubtful += line->doubtful > 0;
    if (!cell->before_dash && cells->count > 1 && kept[-1].before_dash)
        cells_settle_dashes(cells);
    if (cells->count == 2 && line->doubtful == 0)
        prefix_take_spaced(line);
    return false;
}

static void take_separator(struct scan *scan, enum token token)
{
    bool is_frame = token == TOKEN_BAR && !scan->scanner->inked;
    if (!is_frame && scan->before[token] < UINT8_MAX)
        scan->before[token]++;
    struct cells *cells = &scan->line->cells;
    if (cells->count > 0 && !scan->line->trailing_slash &&
        cells->at[cells->count - 1].after < UINT8_MAX)
        cells->at[cells->count - 1].after++;
}

static bool take_hash(struct scan *scan, const struct cell *cell)
{
    if (scan->scanner->depth > 0) {
        source_skip_line(&scan->scanner->source);
        return false;
    }
    bool over = take_cell(scan, cell);
    scan->line->doubtful = 1;
    return over;
}

/* After a lone '#', anything but tiles settles that it began a comment. */
static bool settles_comment(enum token token, const struct cell *cell)
{
    if (token == TOKEN_CELL)
        return cell->kind == CELL_WORD || cell_is_blank(cell) || cell->before_dash;
    return token == TOKEN_COLON || token == TOKEN_QUOTE || token == TOKEN_OPEN ||
           token == TOKEN_CLOSE || token == TOKEN_LAYER;
}

static void drop_comment(struct scan *scan)
{
    scan->line->cells.count -= scan->line->doubtful;
    scan->line->doubtful = 0;
    scan->line->trailing_slash = false;
    forget_separators(scan);
    source_skip_line(&scan->scanner->source);
}

/* Slashes divide layers if they lie between tiles, and otherwise begin a comment. */
static bool goes_on_with_layer(enum token token, const struct cell *cell)
{
    return token == TOKEN_CELL &&
           (cell->kind == CELL_NUMBER || (cell->kind == CELL_MARK && cell->length <= 2));
}

static void take_slashes(struct scan *scan, const struct cell *slashes)
{
    if (scan->line->cells.count > 0)
        scan->layers = slashes->layers;
    else
        source_skip_line(&scan->scanner->source);
}

static bool are_words(const struct cells *cells)
{
    return cells->count > 0 && cells->count <= MAX_LABEL_CELLS && cells->at[0].kind == CELL_WORD &&
           cells_are_text(cells->at, cells->count);
}

/* "Puzzle 1", "12" or the "[3][3]" of a declaration, but never tiles that would then be lost. */
static bool is_label(const struct line *line)
{
    const struct cells *cells = &line->cells;
    return cells->count <= MAX_LABEL_CELLS &&
           (cells_tally(cells->at, cells->count).numbers <= (line->label[0] ? 3U : 1U) ||
            cells_are_text(cells->at, cells->count));
}

static void drop_label(struct scan *scan)
{
    struct line *line = scan->line;
    if (!line->label[0] && line->cells.count > 0 && line->cells.at[0].kind != CELL_MARK)
        memcpy(line->label, line->cells.at[0].text, sizeof line->label);
    line->cells.count = scan->list_start = scan->quote_start = 0;
    forget_separators(scan);
}

static bool take_colon(struct scan *scan, const struct cell *colon)
{
    struct line *line = scan->line;
    if (line->cells.count == 1 && prefix_take(line, &scan->scanner->source))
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
static bool take_quote(struct scan *scan)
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

static bool take_open(struct scan *scan)
{
    struct scanner *scanner = scan->scanner;
    const struct cells *cells = &scan->line->cells;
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

static bool take_close(struct scan *scan)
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

static bool take_newline(struct scan *scan)
{
    struct scanner *scanner = scan->scanner;
    const struct cells *cells = &scan->line->cells;
    if (scanner->in_list) {
        bool is_stray_bracket = scanner->depth == 1 && are_words(cells);
        scan->before[TOKEN_TAB] = 0;
        if (!is_stray_bracket)
            return false;
        scanner->in_list = false;
        scanner->depth = 0;
    }
    if (cells->count == 1 && line_puzzle(scan->line) && prefix_take(scan->line, &scanner->source))
        scan->line->cells.count = 0;
    if (scan->line->kind != LINE_CELLS)
        return true;
    return end_as(scan, scanner->inked || cells->count > 0 ? LINE_CELLS : LINE_EMPTY);
}

static bool take_token(struct scan *scan, enum token token, const struct cell *cell)
{
    struct line *line = scan->line;
    switch (token) {
    case TOKEN_CELL:
        return take_cell(scan, cell);
    case TOKEN_HASH:
        if (line->doubtful == 0)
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
    struct scan scan = {.scanner = scanner, .line = line};
    *line = (struct line){
        .cells = line->cells,
        .number = scanner->source.line,
        .puzzle = {scanner->context, line->puzzle.bytes, .capacity = line->puzzle.capacity}};
    line->cells.count = 0;
    for (bool over = false; !over;) {
        struct cell cell;
        enum token token = token_read(&scanner->source, &cell);
        if (scan.layers > 0 && !goes_on_with_layer(token, &cell)) {
            scan.layers = 0;
            if (token != TOKEN_NEWLINE) {
                source_skip_line(&scanner->source);
                continue;
            }
        }
        if (line->doubtful > 0 && settles_comment(token, &cell))
            drop_comment(&scan);
        else
            over = take_token(&scan, token, &cell);
        if (token == TOKEN_NEWLINE)
            scanner->inked = false;
        else if (token >= TOKEN_BAR && token != TOKEN_QUOTE)
            scanner->inked = true;
    }
}

/* Whether a line has nothing but marks on it, as a table's rule has. */
static bool says_nothing(const struct line *line)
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
    while (says_nothing(line));
}
