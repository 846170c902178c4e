/* Finds the board's cells and rows within one line, with one line of lookahead. */
#include "text/board/stages.h"

#include "base/memory.h"
#include "text/puzzle_name.h"

#include <string.h>

enum { MAX_PACKED = 16, SMALLEST_FLAT_BOARD = 9 };

static void take_puzzle_name(struct line *line)
{
    struct cell_list *cells = &line->cells;
    if (cells->count < 2 || line_puzzle(line) || cells->at[0].kind != CELL_WORD ||
        cells->at[1].kind == CELL_WORD || cells->at[1].starts_row ||
        !puzzle_name_is_known(cells->at[0].text))
        return;
    line_set_puzzle(line, cells->at[0].text);
    cells_keep(cells, 1, cells->count - 1);
}

/* How many cells lie between index `first` and the next separator at least that strong. */
static size_t field_length(const struct cell_list *cells, size_t first, enum token weakest)
{
    for (size_t end = first + 1; end < cells->count; end++)
        for (size_t separator = weakest; separator < SEPARATORS; separator++)
            if (cells->at[end].before[separator])
                return end - first;
    return cells->count - first;
}

static bool looks_like_a_board(const struct text_cell *first, size_t count)
{
    struct cell_counts counts = cells_count_kinds(first, count);
    bool has_tiles = counts.words == 0 && counts.blanks > 0 && counts.highest < count;
    if (counts.rows > 1)
        return count >= 2 * counts.rows && (has_tiles || count % counts.rows == 0);
    return has_tiles && count >= SMALLEST_FLAT_BOARD && square_side(count);
}

/* A table may hold each board in one column, beside columns of single values or of text. */
static void pick_column(struct cell_list *cells)
{
    size_t board = 0;
    size_t board_length = 0;
    for (size_t first = 0, length; first < cells->count; first += length) {
        length = field_length(cells, first, TOKEN_TAB);
        if (length == 1 || cells_are_text(cells->at + first, length))
            continue;
        if (board_length > 0 || length == cells->count ||
            !looks_like_a_board(cells->at + first, length))
            return;
        board = first;
        board_length = length;
    }
    if (board_length > 0)
        cells_keep(cells, board, board_length);
}

/* Drops a label that has no colon, as in "Start 7 2 4 5 0 6 8 3 1". */
static void drop_leading_words(struct line *line)
{
    struct cell_list *cells = &line->cells;
    size_t words = 0;
    while (words < cells->count && cells->at[words].kind == CELL_WORD)
        words++;
    if (words == 0 || !cells_count_kinds(cells->at, words).prose ||
        !looks_like_a_board(cells->at + words, cells->count - words))
        return;
    if (words == 1 && !line_puzzle(line) && puzzle_name_meant(cells->at[0].text))
        line_set_puzzle(line, cells->at[0].text);
    cells_keep(cells, words, cells->count - words);
}

/* In "7,2,4;5,0,6" and "7 2 4, 5 0 6" the strongest separator divides rows. Tabs never do, as
 * people mix them with spaces. */
static void split_rows(struct cell_list *cells)
{
    enum token strongest = TOKEN_BAR;
    for (size_t i = 1; i < cells->count; i++)
        if (cells->at[i].starts_row && cells->at[i].layers == 0)
            return;
    while (strongest > TOKEN_TAB && field_length(cells, 0, strongest) == cells->count)
        strongest--;
    if (strongest == TOKEN_TAB)
        return;
    for (size_t first = 0, length; first < cells->count; first += length) {
        length = field_length(cells, first, strongest);
        if (length == 1)
            return;
    }
    for (size_t i = 1; i < cells->count; i++)
        cells->at[i].starts_row |= cells->at[i].before[strongest] > 0;
}

/* Takes a puzzle's name off the front, picks the board out of a table's other columns, and splits
 * rows where two kinds of separator are used. Any lone '#' must have been resolved. */
static void find_rows(struct line *line)
{
    if (line->cells.count < 2)
        return;
    take_puzzle_name(line);
    pick_column(&line->cells);
    drop_leading_words(line);
    split_rows(&line->cells);
}

/* A "packed" word is several cells run together, one character each. If every word of the line
 * could be packed, and all have the same length, returns that length; otherwise 0. */
static size_t packed_length(const struct line *line)
{
    const struct cell_list *cells = &line->cells;
    size_t length = cells->count > 0 ? cells->at[0].length : 0;
    if (length < 2 || length * cells->count > MAX_PACKED)
        return 0;
    for (size_t i = 0; i < cells->count; i++) {
        const char *text = cells->at[i].text;
        size_t marks = 0;
        if (cells->at[i].length != length || strspn(text, "0123456789abcdefABCDEFxX_.*-") != length)
            return 0;
        for (; *text; text++)
            marks += hexadecimal_value(*text) < 0;
        if (marks > 1)
            return 0;
    }
    return length;
}

static uint32_t packed_value(char character)
{
    int value = hexadecimal_value(character);
    return value > 0 ? (uint32_t)value : 0;
}

/* A bit for each tile that the characters stand for, or 0 if one comes twice. */
static uint32_t packed_tiles(const struct line *line)
{
    uint32_t tiles = 0;
    for (size_t i = 0; i < line->cells.count; i++) {
        for (const char *c = line->cells.at[i].text; *c; c++) {
            if (tiles >> packed_value(*c) & 1)
                return 0;
            tiles |= 1U << packed_value(*c);
        }
    }
    return tiles;
}

/* Whether no character of a packed line comes twice. */
static bool packed_distinct(const struct line *line)
{
    return packed_tiles(line) != 0;
}

/* Whether the characters of a packed line are exactly a board's tiles and its blank. */
static bool packed_whole(const struct line *line)
{
    uint32_t tiles = packed_tiles(line);
    return tiles != 0 && (tiles & (tiles + 1)) == 0;
}

/* Turns each word of a packed line into a row. Returns false if memory ran out. */
static bool unpack_cells(const fifteen_context *context, struct line *line)
{
    struct cell_list *cells = &line->cells;
    size_t length = cells->at[0].length;
    if (!cells_reserve(context, cells, cells->count * length))
        return false;
    cells->count *= length;
    /* Backwards, so that each packed cell is read before it is overwritten. */
    for (size_t i = cells->count; i-- > 0;) {
        struct text_cell packed = cells->at[i / length];
        char character = packed.text[i % length];
        cells->at[i] = (struct text_cell){
            .line = packed.line,
            .column = packed.column + (uint32_t)(i % length),
            .value = packed_value(character),
            .kind = hexadecimal_value(character) < 0 ? CELL_MARK : CELL_NUMBER,
            .length = 1,
            .starts_row = i % length == 0,
            .layers = i % length == 0 ? packed.layers : 0,
            .text = {character},
        };
    }
    return true;
}

const struct line *lookahead_peek(struct lookahead *lines)
{
    if (!lines->has_next)
        line_read(&lines->scanner, &lines->next);
    lines->has_next = true;
    return lines->next.kind == LINE_CELLS ? &lines->next : NULL;
}

static bool hash_is_blank(struct lookahead *lines, const struct raw_board *raw)
{
    const struct line *line = &lines->current;
    size_t count = line->cells.count;
    struct cell_counts counts = cells_count_kinds(line->cells.at, count);
    if (counts.blanks > 1 || counts.words > 0)
        return false;
    size_t stated_cells = grid_cells(raw->shape.grid);
    bool is_flat = stated_cells ? count == stated_cells : square_side(count) > 2;
    if (counts.rows > 1 || is_flat)
        if (counts.highest == count - 1)
            return true;
    if (counts.rows > 1 || raw->blanks > 0)
        return false;
    if (stated_cells > 0 || raw->rows > 0)
        return count == (stated_cells ? raw->shape.grid.width : raw->width);
    const struct line *next = lookahead_peek(lines);
    if (!next)
        return square_side(count) && counts.highest == count - 1;
    return count == next->cells.count - next->maybe_comment &&
           cells_count_kinds(next->cells.at, count).blanks == 0;
}

/* Decides for a line with one number: "724506831" is a board, "724" over "506" is a row, and
 * anything else is a size. */
static bool lone_cell_is_packed(struct lookahead *lines, const struct raw_board *raw, size_t length)
{
    const struct line *line = &lines->current;
    struct grid stated = raw->shape.grid;
    if (square_side(length) > 2 || length == grid_cells(stated))
        return true;
    if (raw->rows > 0 ? raw->packed && length == raw->width : length == stated.width)
        return true;
    if (length >= 4 && packed_whole(line))
        return true;
    if (!packed_distinct(line))
        return false;
    const struct line *next = lookahead_peek(lines);
    if (!next || next->cells.count != 1 || packed_length(next) != length)
        return false;
    /* "12" over "15" begins a list with one number to a line. */
    return length > 2 || !strpbrk(line->cells.at[0].text, next->cells.at[0].text);
}

static bool is_packed(struct lookahead *lines, const struct raw_board *raw)
{
    const struct line *line = &lines->current;
    size_t count = line->cells.count;
    size_t length = packed_length(line);
    if (length == 0 || raw->shape.grid.width == 1 || raw->is_column)
        return false;
    if (stated_shape_is_list(raw->shape))
        return count == 1 && length == raw->shape.grid.width && length > 2;
    if (count == 1)
        return lone_cell_is_packed(lines, raw, length);
    if (cells_count_kinds(line->cells.at, count).rows == count)
        return true;
    /* "724 506 831" is a board, unless it is the first row of a very tall one. */
    if (raw->rows > 0 || count != length || length < 3 || !packed_whole(line))
        return false;
    const struct line *next = lookahead_peek(lines);
    return !next || next->cells.count != count || (packed_length(next) && packed_whole(next));
}

static void disambiguate(struct lookahead *lines, const struct raw_board *raw)
{
    struct line *line = &lines->current;
    if (line->maybe_comment > 0 && !hash_is_blank(lines, raw)) {
        line->cells.count -= line->maybe_comment;
        line->trailing_slash = false;
    }
    line->maybe_comment = 0;
    find_rows(line);
    line->packed = is_packed(lines, raw);
    if (line->packed && !unpack_cells(lines->scanner.context, line))
        line->kind = LINE_NO_MEMORY;
}

struct line *lookahead_line(struct lookahead *lines, const struct raw_board *raw)
{
    if (lines->has_current)
        return &lines->current;
    if (lines->has_next) {
        struct line spare = lines->current;
        lines->current = lines->next;
        lines->next = spare;
    } else {
        line_read(&lines->scanner, &lines->current);
    }
    lines->has_current = true;
    lines->has_next = false;
    if (lines->current.kind == LINE_CELLS)
        disambiguate(lines, raw);
    return &lines->current;
}

void lookahead_free(struct lookahead *lines)
{
    memory_free(lines->scanner.context, lines->current.cells.at);
    memory_free(lines->scanner.context, lines->next.cells.at);
    memory_free(lines->scanner.context, lines->current.puzzle.bytes);
    memory_free(lines->scanner.context, lines->next.puzzle.bytes);
}
