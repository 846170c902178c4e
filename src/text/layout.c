#include "text/layout.h"

#include "text/prefix.h"
#include "text/puzzle_name.h"

#include <string.h>

enum { MAX_PACKED = 16, SMALLEST_FLAT_BOARD = 9 };

static void take_puzzle_name(struct line *line)
{
    struct cells *cells = &line->cells;
    if (cells->count < 2 || line_puzzle(line) || cells->at[0].kind != CELL_WORD ||
        cells->at[1].kind == CELL_WORD || cells->at[1].starts_row ||
        !puzzle_name_is_known(cells->at[0].text))
        return;
    prefix_set(line, cells->at[0].text);
    cells_keep(cells, 1, cells->count - 1);
}

/* How many cells lie between index `first` and the next separator at least that strong. */
static size_t field_length(const struct cells *cells, size_t first, enum token weakest)
{
    for (size_t end = first + 1; end < cells->count; end++)
        for (size_t separator = weakest; separator < SEPARATORS; separator++)
            if (cells->at[end].before[separator])
                return end - first;
    return cells->count - first;
}

static bool looks_like_a_board(const struct cell *first, size_t count)
{
    struct tally tally = cells_tally(first, count);
    bool has_tiles = tally.words == 0 && tally.blanks > 0 && tally.highest < count;
    if (tally.rows > 1)
        return count >= 2 * tally.rows && (has_tiles || count % tally.rows == 0);
    return has_tiles && count >= SMALLEST_FLAT_BOARD && square_side(count);
}

/* A table may hold each board in one column, beside columns of single values or of text. */
static void pick_column(struct cells *cells)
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

/* "Start 7 2 4 5 0 6 8 3 1" needs no colon. */
static void drop_leading_words(struct line *line)
{
    struct cells *cells = &line->cells;
    size_t words = 0;
    while (words < cells->count && cells->at[words].kind == CELL_WORD)
        words++;
    if (words == 0 || !cells_tally(cells->at, words).prose ||
        !looks_like_a_board(cells->at + words, cells->count - words))
        return;
    if (words == 1 && !line_puzzle(line) && puzzle_name_meant(cells->at[0].text))
        prefix_set(line, cells->at[0].text);
    cells_keep(cells, words, cells->count - words);
}

/* In "7,2,4;5,0,6" and "7 2 4, 5 0 6" the strongest separator divides rows. Tabs never do, as
 * people mix them with spaces. */
static void split_rows(struct cells *cells)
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

void layout_arrange(struct line *line)
{
    if (line->cells.count < 2)
        return;
    take_puzzle_name(line);
    pick_column(&line->cells);
    drop_leading_words(line);
    split_rows(&line->cells);
}

int hexadecimal_value(char digit)
{
    if (character_is_digit(digit))
        return digit - '0';
    return (digit | ' ') >= 'a' && (digit | ' ') <= 'f' ? (digit | ' ') - 'a' + 10 : -1;
}

size_t layout_packed_length(const struct line *line)
{
    const struct cells *cells = &line->cells;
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

bool layout_packed_distinct(const struct line *line)
{
    return packed_tiles(line) != 0;
}

bool layout_packed_whole(const struct line *line)
{
    uint32_t tiles = packed_tiles(line);
    return tiles != 0 && (tiles & (tiles + 1)) == 0;
}

bool layout_unpack(const fifteen_context *context, struct line *line)
{
    struct cells *cells = &line->cells;
    size_t length = cells->at[0].length;
    if (!cells_reserve(context, cells, cells->count * length))
        return false;
    cells->count *= length;
    /* Backwards, so that each packed cell is read before it is overwritten. */
    for (size_t i = cells->count; i-- > 0;) {
        struct cell packed = cells->at[i / length];
        char character = packed.text[i % length];
        cells->at[i] = (struct cell){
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
