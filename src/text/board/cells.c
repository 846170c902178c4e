/* Reads words as cells and follows the punctuation round them, and tests lists of cells. */
#include "text/board/cells.h"

#include "base/memory.h"
#include "model/board.h"
#include "text/puzzle_name.h"
#include "text/scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"
#define SIGNS_AMONG_LETTERS "0_.-*?="
#define PUNCTUATION " \t\f\v\n>,&;|#/\\\"'`[({])}"

struct cell_lexer {
    struct cell_list *cells;
    const char *at;
    const char *line_start;
    struct text_cell next; /* What is known of the next cell before it is read. */
    size_t depth;          /* How many brackets are open. */
    size_t list_start;     /* How many cells there were at the latest opening bracket. */
    bool in_list;          /* The latest bracket was an opening one, so a line's end is a space. */
    unsigned closed;       /* How many lists have ended since the latest cell. */
    unsigned blank_hash;
};

static void count_up_to_255(uint8_t *count)
{
    *count = (uint8_t)(*count + (*count < UINT8_MAX));
}

/* The next cell begins a row, or at a higher level a layer. */
static void end_row(struct cell_lexer *lexer, size_t level)
{
    if (level > lexer->next.level)
        lexer->next.level = (uint8_t)(level < UINT8_MAX ? level : UINT8_MAX);
    memset(lexer->next.before, 0, sizeof lexer->next.before);
}

static bool reserve(struct cell_list *cells, size_t count)
{
    struct text_cell *at =
        count > MAX_TEXT_CELLS
            ? NULL
            : memory_reserve(cells->text.context, cells->at, &cells->capacity, count, sizeof *at);
    cells->at = at ? at : cells->at;
    if (!at)
        cells->status = count > MAX_TEXT_CELLS ? FIFTEEN_UNSUPPORTED : FIFTEEN_NO_MEMORY;
    return at != NULL;
}

/* Adds the next `length` bytes as a cell. */
static void take_cell(struct cell_lexer *lexer, size_t length)
{
    struct cell_list *cells = lexer->cells;
    const char *word = lexer->at;
    lexer->at += length;
    if (cells->count == cells->capacity && !reserve(cells, cells->count + 1))
        return;
    struct text_cell *cell = &cells->at[cells->count++];
    *cell = lexer->next;
    lexer->next = (struct text_cell){.line = cell->line};
    lexer->closed = 0;
    cells->goes_on = false;
    cell->column = (uint32_t)(word - lexer->line_start) + 1;
    cell->length = (uint8_t)(length < UINT8_MAX ? length : UINT8_MAX);
    memcpy(cell->text, word, length < CELL_TEXT_SIZE ? length : CELL_TEXT_SIZE - 1);
    if (length >= CELL_TEXT_SIZE)
        memcpy(cell->text + CELL_TEXT_SIZE - sizeof "...", "...", sizeof "...");
    if (scan_whole_number(word, length, &cell->value))
        return;
    uint32_t home;
    cell->value = varikon_parse_block(cell->text, &home) ? home + 1 : 0;
    bool is_sign =
        strspn(word, "xX_.*-+~?#") >= length ||
        word_is_among((struct substring){word, length}, "-1 null none nil nan na blank empty");
    cell->kind = cell->value > 0 ? CELL_BLOCK : is_sign ? CELL_SIGN : CELL_WORD;
    if (length == 1 && *word == '=')
        cell->kind = CELL_WALL;
}

/* "1-2-3-0" and "7-2-4" are lists. Other numbers with dashes are one word: a date, a move, or
 * digits that are run together round a blank. */
static bool is_dashed_list(const char *word, size_t length)
{
    size_t dashes = 0;
    for (size_t i = 0; i < length; i++) {
        if (!character_is_digit(word[i]) &&
            (word[i] != '-' || i == 0 || !character_is_digit(word[i + 1])))
            return false;
        dashes += word[i] == '-';
    }
    return dashes > 2 || (dashes == 2 && length == 5);
}

/* Whether the next word belongs to a program's syntax, as in "np.array([...], dtype=int8)",
 * "new int[][] {" and "rbind(c(...), c(...))". */
static bool is_program_text(const struct cell_lexer *lexer, size_t length)
{
    enum { LONGEST_PREFIX = 1000 };
    const char *word = lexer->at;
    if (*word < ':' || (*word == '=' && length == 1 && !strchr("[({", word[1])))
        return false;
    bool is_in_front = lexer->cells->count == 0 && word - lexer->cells->text.bytes < LONGEST_PREFIX;
    const char *next = is_in_front ? word + strcspn(word, DIGITS ",;|/#\n[({") : word + length;
    return (*next && strchr("[({", *next)) || strncmp(word, "dtype=", strlen("dtype=")) == 0;
}

/* Takes a word of letters in one case as a cell for each. If it has several, it is a row. */
static bool take_letters(struct cell_lexer *lexer, size_t length)
{
    const char *end = lexer->at + length;
    if (lexer->at + strspn(lexer->at, CAPITALS SIGNS_AMONG_LETTERS) < end &&
        lexer->at + strspn(lexer->at, SMALL_LETTERS SIGNS_AMONG_LETTERS) < end)
        return false;
    if (length > 1)
        end_row(lexer, 1);
    while (lexer->at < end && lexer->cells->status == FIFTEEN_OK) {
        char character = *lexer->at;
        take_cell(lexer, 1);
        struct text_cell *cell = &lexer->cells->at[lexer->cells->count - 1];
        if (!strchr(SIGNS_AMONG_LETTERS, character)) {
            cell->kind = CELL_NUMBER;
            cell->value = (uint32_t)((character | ' ') - 'a' + 1);
        }
    }
    return true;
}

static void take_word(struct cell_lexer *lexer)
{
    const char *word = lexer->at;
    size_t length = 0;
    while (character_is_digit(word[length]))
        length++;
    /* Nearly every word is a plain number, which none of the cases below can be. */
    if (length > 0 && (word[length] == ' ' || word[length] == '/') && !lexer->cells->has_letters) {
        take_cell(lexer, length);
        return;
    }
    length = length > 0 && strchr(" ,/\n", word[length]) ? length : strcspn(word, PUNCTUATION);
    if (lexer->cells->has_letters && take_letters(lexer, length))
        return;
    size_t longer =
        length + 1 + (word[length] == '(' ? strcspn(word + length + 1, PUNCTUATION) : 1);
    uint32_t value;
    if (word[length] == '(' && word[longer] == ')' && scan_whole_number(word, longer + 1, &value)) {
        length = longer + 1; /* np.int64(7) */
    } else if (is_program_text(lexer, length)) {
        lexer->at += length;
        return;
    } else if (length == 2 + MAX_PACKED && word[0] == '0' && (word[1] | ' ') == 'x') {
        lexer->at += 2; /* A 4x4 board as a 64-bit literal. */
        length -= 2;
    } else if (length == 1 && (*word | ' ') == 'n' && word[1] == '/' && (word[2] | ' ') == 'a') {
        length = longer;
    }
    for (bool is_list = is_dashed_list(word, length); is_list && lexer->at < word + length;) {
        take_cell(lexer, strspn(lexer->at, DIGITS));
        lexer->at += *lexer->at == '-';
    }
    if (lexer->at < word + length)
        take_cell(lexer, length);
    if (lexer->cells->has_decimal_commas && *lexer->at == ',')
        lexer->at += 1 + strspn(lexer->at + 1, "0");
}

/* A '#' begins a comment, unless it stands where a cell does. */
static void take_hash(struct cell_lexer *lexer)
{
    const char *rest = lexer->at + 1;
    size_t error_value = scan_error_value(lexer->at, strnlen(lexer->at, CELL_TEXT_SIZE));
    bool is_lone = strchr(" \t\n", *rest) && strchr("#\n", rest[strspn(rest, DIGITS " \t,;|/=")]);
    if (error_value > 0 || (*rest && strchr(",;|/\"'])}", *rest)) ||
        (is_lone && ++lexer->cells->hashes == lexer->blank_hash))
        take_cell(lexer, error_value > 0 ? error_value : 1);
    else
        lexer->at += strcspn(lexer->at, "\n");
}

/* One slash ends a row. More divide layers if they lie between tiles, and else begin a comment. */
static void take_slashes(struct cell_lexer *lexer)
{
    const struct cell_list *cells = lexer->cells;
    size_t slashes = strspn(lexer->at, "/");
    const char *next = lexer->at + slashes + strspn(lexer->at + slashes, " \t");
    size_t length = slashes > 1 ? strcspn(next, "#/\n") : 0;
    const char *tiles = cells->has_letters ? CAPITALS SIGNS_AMONG_LETTERS " \t,;|\"')]"
                                           : DIGITS "xX_.*-?=RBrb \t,;|\"')]";
    bool is_between = length > 0 && strspn(next, tiles) >= length && cells->count > 0 &&
                      cells->at[cells->count - 1].line == lexer->next.line;
    if (slashes > 1 && !is_between) {
        lexer->at += strcspn(lexer->at, "\n");
        return;
    }
    lexer->at += slashes;
    lexer->cells->goes_on = true;
    end_row(lexer, slashes);
}

static void take_separator(struct cell_lexer *lexer, enum separator separator)
{
    count_up_to_255(&lexer->next.before[separator]);
    if (lexer->next.level == 0)
        count_up_to_255(&lexer->cells->at[lexer->cells->count - 1].after);
}

/* A list is a row, and a list of those is a layer. Brackets round one cell, as in "[7][ ][4]",
 * only separate it. */
static void take_bracket(struct cell_lexer *lexer, bool opens)
{
    size_t count = lexer->cells->count;
    if (opens && lexer->depth++ > 0)
        end_row(lexer, 1);
    if (!opens && lexer->in_list && lexer->depth == 1 && count <= lexer->list_start + 1)
        take_separator(lexer, SEPARATOR_BAR);
    else if (!opens)
        end_row(lexer, ++lexer->closed);
    lexer->depth -= !opens && lexer->depth > 0;
    lexer->in_list = opens;
    lexer->list_start = count;
}

static void take_newline(struct cell_lexer *lexer, const char *end)
{
    struct cell_list *cells = lexer->cells;
    const char *first = lexer->line_start + strspn(lexer->line_start, " \t\"");
    bool is_empty = first + strspn(first, " \t\",;|") >= end;
    cells->has_empty_row |= is_empty && first < end;
    lexer->next.after_gap |= is_empty && *first != '|' && lexer->depth == 0 && cells->count > 0;
    lexer->next.before[SEPARATOR_TAB] = 0;
    lexer->next.line++;
    lexer->line_start = lexer->at;
    if (!lexer->in_list)
        end_row(lexer, 1);
}

static void take_punctuation(struct cell_lexer *lexer, char character)
{
    static const char separators[] = "\t,;|";
    const char *separator = strchr(separators, character == '&' ? ',' : character);
    if (separator) {
        take_separator(lexer, (enum separator)(separator - separators));
    } else if (character == '\n') {
        take_newline(lexer, lexer->at - 1);
    } else if (character == '\\') { /* A string's "\n" ends a row, as does TeX's "\\". */
        lexer->at += *lexer->at == 'n' || *lexer->at == 'r';
        lexer->cells->goes_on = true;
        end_row(lexer, 1);
    } else if (character == '\'' && lexer->closed > 0 && lexer->at[-2] == ']' &&
               lexer->depth == 0 && strchr(lexer->cells->text.bytes, '\'') == lexer->at - 1) {
        lexer->at--; /* MATLAB's transpose must not be dropped as a quote. */
        take_cell(lexer, 1);
    } else if (strchr("[({])}", character)) {
        take_bracket(lexer, strchr("[({", character) != NULL);
    }
}

/* Whether every comma is followed by only zeros, as in "7,0;2,0;4,0", and two or more are. */
static bool has_decimal_commas(const char *text)
{
    size_t commas = 0;
    for (const char *at = text; (at = strchr(at, ',')); commas++) {
        size_t zeros = strspn(at + 1, "0");
        if (at == text || !character_is_digit(at[-1]) || zeros == 0 ||
            !strchr(" \t\n;|\"", at[1 + zeros]))
            return false;
        at += 1 + zeros;
    }
    return commas > 1;
}

static const char *simplify(struct text *copy, struct substring text)
{
    size_t plain = 0;
    while (plain < text.length && text.text[plain] != '\r' && !(text.text[plain] & 0x80))
        plain++;
    copy->length = 0;
    text_append(copy, text.text, plain);
    struct source source = source_from_text(text.text + plain, text.length - plain);
    for (char bytes[UTF8_SIZE]; source_peek(&source) != SOURCE_END; source_skip(&source))
        text_append(copy, bytes, character_to_utf8(source_peek_simplified(&source), bytes));
    text_append_char(copy, '\0');
    return copy->failed ? "" : copy->bytes;
}

void cells_read(struct cell_list *cells, struct substring text, uint64_t line, unsigned blank_hash)
{
    *cells = (struct cell_list){cells->at,
                                0,
                                cells->capacity,
                                cells->text,
                                .puzzle = cells->puzzle,
                                .has_letters = cells->has_letters};
    const char *start = simplify(&cells->text, text);
    struct cell_lexer lexer = {
        cells, start, start, {.line = line, .level = 1}, .blank_hash = blank_hash};
    cells->puzzle.length = 0;
    reserve(cells, 1);
    cells->has_decimal_commas = has_decimal_commas(start);
    while (*lexer.at && cells->status == FIFTEEN_OK) {
        size_t name = cells->count + cells->puzzle.length == 0 && !strchr(PUNCTUATION, *lexer.at)
                          ? puzzle_name_read(lexer.at, &cells->puzzle)
                          : 0;
        if (name > 0)
            lexer.at += name;
        else if (*lexer.at == '#')
            take_hash(&lexer);
        else if (*lexer.at == '/')
            take_slashes(&lexer);
        else if (*lexer.at == ' ')
            lexer.at++;
        else if (character_is_digit(*lexer.at) || !strchr(PUNCTUATION, *lexer.at))
            take_word(&lexer);
        else
            take_punctuation(&lexer, *lexer.at++);
    }
    take_newline(&lexer, lexer.at);
    if (cells->text.failed || cells->puzzle.failed)
        cells->status = FIFTEEN_NO_MEMORY;
}

void cells_free(struct cell_list *cells)
{
    memory_free(cells->text.context, cells->at);
    memory_free(cells->text.context, cells->text.bytes);
    memory_free(cells->text.context, cells->puzzle.bytes);
}

size_t cells_row_length(const struct cell_list *cells, size_t first)
{
    size_t end = first + 1;
    while (end < cells->count && cells->at[end].level == 0)
        end++;
    return first < cells->count ? end - first : 0;
}

/* A heading's place in its series: the number at its end, or else its one letter. */
static uint64_t place_of(const struct text_cell *cell)
{
    const char *digits = cell->text + strcspn(cell->text, DIGITS);
    return *digits || cell->length > 1 ? strtoull(digits, NULL, 10) : (unsigned char)cell->text[0];
}

bool cells_count_up(const struct text_cell *first, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (first[i].kind != first->kind || place_of(&first[i]) != place_of(first) + i)
            return false;
    return count > 1;
}

bool cells_add_up(const struct cell_list *cells, size_t first)
{
    uint64_t sum = 0;
    uint64_t tiles = 0;
    uint64_t skipped_sum = 0;
    uint64_t walls = 0;
    uint32_t highest = 0;
    for (size_t i = first; i < cells->count; i++) {
        bool is_wall = cells->at[i].kind == CELL_WALL;
        sum += cells->at[i].value;
        skipped_sum += is_wall ? i - first + 1 : 0;
        walls += is_wall;
        tiles += !is_wall && !cell_is_blank(&cells->at[i]);
        highest = cells->at[i].value > highest ? cells->at[i].value : highest;
    }
    if (highest > tiles && highest <= tiles + walls) {
        sum += skipped_sum;
        highest = (uint32_t)(tiles += walls);
    }
    return tiles > 0 && highest == tiles && 2 * sum == tiles * (tiles + 1);
}

bool cells_unpack(struct cell_list *cells)
{
    size_t characters = 0;
    for (size_t i = 0; i < cells->count; i++)
        if ((characters += cells->at[i].length) > MAX_PACKED)
            return false;
    bool is_too_high = false;
    bool is_long = false;
    bool are_rows = true;
    for (const struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        is_long |= cell->length > 2;
        are_rows &= cell->level > 0;
        is_too_high |= cell->kind != CELL_NUMBER || cell->value > cells->count;
        if (cell->kind == CELL_BLOCK || strstr(cell->text, ".0") ||
            (cell_is_blank(cell) && (cell->length == 1 || cell->text[1] == '1')) ||
            strspn(cell->text, PACKED_CHARACTERS) != cell->length)
            return false;
    }
    if (!is_too_high || !(is_long || are_rows) || 2 * characters < 3 * cells->count ||
        !reserve(cells, characters))
        return false;
    bool words_are_rows = characters == cells->count * cells->count;
    /* Backwards, so that each word is read before it is overwritten. */
    for (size_t index = cells->count, end = characters; index-- > 0;) {
        struct text_cell word = cells->at[index];
        for (uint32_t i = word.length; i-- > 0;) {
            int value = hexadecimal_value(word.text[i]);
            struct text_cell *cell = &cells->at[--end];
            *cell =
                (struct text_cell){word.line, word.column + i, .length = 1, .text = {word.text[i]}};
            cell->value = value > 0 ? (uint32_t)value : 0;
            cell->kind = (uint8_t)(value < 0 ? CELL_SIGN : CELL_NUMBER);
        }
        cells->at[end].level = word.level > 0 ? word.level : words_are_rows;
        cells->at[end].after_gap = word.after_gap;
    }
    cells->count = characters;
    return true;
}

bool text_has_letter_tiles(const char *text)
{
    enum { FEWEST_BLOCKS = 4 };
    const char *colon = strrchr(text, ':');
    text = colon ? colon + 1 : text;
    size_t words = 0;
    size_t blocks = 0;
    size_t letters = 0;
    for (size_t length; *(text += strspn(text, PUNCTUATION "\r")); text += length, words++) {
        length = strcspn(text, PUNCTUATION "\r");
        blocks += length == VARIKON_AXES && strspn(text, "RBrb") == length;
        for (size_t i = 0; i < length; i++)
            letters += strchr(CAPITALS SMALL_LETTERS, text[i]) && (text[i] | ' ') != 'x';
        if (strcspn(text, "123456789") < length)
            return false;
    }
    return words > 1 && letters > 0 && blocks < FEWEST_BLOCKS;
}

bool text_is_letter_board(struct substring text)
{
    size_t rows = 1;
    size_t width = 0;
    size_t cells = 0;
    size_t signs = 0;
    size_t letters = 0;
    for (const char *at = text.text; at < text.text + text.length; at++) {
        if (*at == '/') {
            width = rows == 1 ? cells : width;
            if (cells != width * rows++)
                return false;
        } else if (!strchr(" \t", *at)) {
            if (!strchr(CAPITALS SMALL_LETTERS "0_.*?=", *at))
                return false;
            /* A title such as "Yes/no?" may end in one of the other signs. */
            signs += strchr("0_*", *at) || (strchr(".?", *at) && cells > 0 && at[-1] < 'A');
            cells++;
            letters += strchr(CAPITALS SMALL_LETTERS, *at) && (*at | ' ') != 'x';
        }
    }
    return width > 1 && cells == width * rows && signs > 0 && letters > 0;
}

uint32_t square_side(size_t cells)
{
    size_t side = (size_t)lround(sqrt((double)cells));
    return side >= 2 && side * side == cells ? (uint32_t)side : 0;
}
