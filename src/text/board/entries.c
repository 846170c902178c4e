/* Decides where one board ends and the next begins. Boards need nothing between them: one ends
 * where its text reads as a whole board, and the next line brings no new tile. A bad one ends where
 * a line mostly repeats its tiles. */
#include "text/board/entries.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where a tile has been seen. The first line may turn out to be a size or headings. */
enum { UNSEEN, SEEN_ON_FIRST_LINE, SEEN };

/* A longer line may be a flat list of the 8 tiles of a 3x3 board. */
enum { LONGEST_SHORT_ROW = 7 };
enum { TRIALS = 8, FREE_TRIAL_BYTES = 1 << 14 };

/* An entry while its lines are being gathered. */
struct gathering {
    struct record *record;
    struct text *text;
    uint64_t last_line;
    uint64_t title_line;
    char title[CELL_TEXT_SIZE];
    size_t lines; /* Those with cells, or a puzzle's name. */
    size_t cells;
    size_t first_width, width; /* The cells on its first and its latest line. */
    size_t full;               /* How many cells it has when it fills a stated size; or 0. */
    size_t bytes_tried;
    uint32_t highest;
    uint32_t first_value;  /* That of the latest line's first cell. */
    uint32_t number;       /* If it is whole without a number in front, that plus 1; or 0. */
    bool ends_with_number; /* That number equals its last cell, so it may be a repeated tile. */
    bool after_gap; /* An empty line, or the end of a list of rows, has come since its last row. */
    bool after_comment; /* A comment line has come since its last row. */
    bool is_spaced;     /* An empty line lies between two of its rows. */
    bool is_packed;     /* Its last row's digits are run together. */
    bool is_rest; /* It may be the rest of a bad board, so it ends at the first sign of an end. */
    bool is_in_line;        /* Its last line was too long to be read at once. */
    bool could_be_headings; /* Its first line counts up from 0. */
    bool goes_on;           /* Its last row ended in a slash. */
    bool has_walls;         /* So the next board may have tiles that this one lacks. */
};

void entries_init(struct board_input *input, fifteen_context *context, struct source source)
{
    struct text text = {.context = context};
    *input =
        (struct board_input){source, .line.text = text, .cells = {.text = text, .puzzle = text},
                             .title = text, .moves = text};
    record_init(&input->settings, context);
    record_init(&input->row, context);
    raw_board_init(&input->trial, context);
}

void entries_read_letters(struct board_input *input, bool has_letters)
{
    input->cells.has_letters = input->trial.cells.has_letters = has_letters;
    input->row.scratch.has_letters = has_letters;
}

void entries_free(struct board_input *input)
{
    fifteen_context *context = input->title.context;
    memory_free(context, input->line.text.bytes);
    memory_free(context, input->title.bytes);
    memory_free(context, input->moves.bytes);
    memory_free(context, input->table);
    memory_free(context, input->seen);
    cells_free(&input->cells);
    record_free(&input->settings);
    record_free(&input->row);
    raw_board_free(&input->trial);
}

/* Whether the text so far reads as a board of distinct tiles, without needing any inference in
 * `doubts`. Only so much is read again for one entry that the time stays linear. */
static bool is_board(struct board_input *input, struct gathering *entry, unsigned doubts)
{
    fifteen_board *board = NULL;
    if (entry->bytes_tried > FREE_TRIAL_BYTES + TRIALS * entry->text->length)
        return false;
    entry->bytes_tried += entry->text->length;
    text_append_char(entry->text, '\0');
    input->trial.shape = input->shape;
    entry->record->is_followed = true;
    fifteen_status status = entry->text->failed ? FIFTEEN_NO_MEMORY
                                                : raw_board_read(&input->trial, entry->text->bytes,
                                                                 entry->record, &board);
    entry->text->length -= !entry->text->failed;
    input->out_of_memory |= status == FIFTEEN_NO_MEMORY;
    fifteen_board_free(board);
    return status == FIFTEEN_OK && !(input->trial.inferences & doubts);
}

/* Whether boards end by their count of cells, as their rows say little about their shape. */
static bool is_counted(const struct board_input *input)
{
    return input->shape.puzzle && !puzzle_is_flat(input->shape.puzzle);
}

/* One more than the number in front of the line, if the line is a whole board without it, or if
 * the number follows that of the board before; else 0. */
static uint32_t number_in_front(const struct board_input *input)
{
    const struct cell_list *cells = &input->cells;
    if (cells->count < 5 || cells->puzzle.length > 0 || cells->at->kind != CELL_NUMBER ||
        input->rule == TILES_IDENTICAL || stated_shape_is_list(input->shape))
        return 0;
    size_t top = cells_row_length(cells, 0);
    bool fits = top < cells->count    ? top == cells_row_length(cells, top) + 1
                : input->shape.puzzle ? top == input->shape.puzzle->cell_count + 1
                                      : square_side(top - 1) > 2;
    size_t blanks = 0;
    for (size_t i = 1; fits && i < cells->count; i++)
        blanks += cell_is_blank(&cells->at[i]);
    bool counts_on = input->line_number > 0 && cells->at->value == input->line_number;
    return counts_on || (blanks == 1 && cells_add_up(cells, 1)) ? cells->at->value + 1 : 0;
}

/* Counts the line's tiles by where the entry has them. Under headings, a first cell that counts on
 * from the line before is the row's number. */
static void find_tiles(const struct board_input *input, const struct gathering *entry,
                       size_t *found)
{
    const struct cell_list *cells = &input->cells;
    size_t i = cells->count > entry->first_width && cells->count > 2 &&
               cells->at->value == entry->first_value + 1;
    for (; i < cells->count; i++) {
        uint32_t tile = cells->at[i].value;
        found[tile < input->seen_size ? input->seen[tile] : UNSEEN] += tile != BLANK;
    }
}

/* Whether the entry is a whole board, to which the line adds nothing. Without a written blank, the
 * top of a larger board reads as a whole one too easily, so the line must then be like its rows. */
static bool follows_board(struct board_input *input, struct gathering *entry, const size_t *found)
{
    const struct cell_list *cells = &input->cells;
    bool repeats = found[SEEN] + found[SEEN_ON_FIRST_LINE] > 0;
    bool is_new_width =
        cells->count > 1 && cells->count != entry->width && !input->line.in_brackets;
    if (cells->count == 1 && entry->width == 1 && !square_side(entry->cells) &&
        !input->shape.puzzle)
        return false;
    if (found[UNSEEN] > 0 ? !(is_new_width || entry->has_walls) || !repeats || entry->lines == 1
                          : !repeats && cells->count > 1)
        return false;
    bool has_blank = found[UNSEEN] + found[SEEN_ON_FIRST_LINE] + found[SEEN] < cells->count;
    unsigned doubts = (is_new_width || has_blank) && !input->shape.puzzle ? INFERRED_HIGHEST : 0;
    if (entry->first_width == 2 && (entry->width <= 2 ? entry->cells + 1 < entry->full
                                                      : entry->cells + cells->count == entry->full))
        doubts = INFERRED_HIGHEST | INFERRED_GAP; /* "2 3" may be the size that these rows fill. */
    return is_board(input, entry, doubts);
}

/* Whether the line's tiles show that it begins another board, after a good one or a bad one. */
static bool repeats_tiles(struct board_input *input, struct gathering *entry)
{
    size_t count = input->cells.count;
    size_t found[SEEN + 1] = {0};
    find_tiles(input, entry, found);
    size_t repeats = found[SEEN] + found[SEEN_ON_FIRST_LINE];
    bool is_tall = entry->lines >= entry->width;
    if (entry->after_gap || entry->after_comment)
        return (entry->first_width > 1 ? repeats : found[SEEN]) > 0 || entry->is_rest ||
               (count != entry->width && (is_tall || is_board(input, entry, INFERRED_HIGHEST)));
    if (follows_board(input, entry, found))
        return true;
    if (square_side(count) > 2 && count > entry->width + 1 && cells_add_up(&input->cells, 0))
        return entry->cells + count != entry->full;
    if (entry->width > LONGEST_SHORT_ROW || (entry->lines == 1 && count > 3 && found[UNSEEN] == 0))
        return 2 * repeats > (count < entry->cells ? count : entry->cells);
    if (count == 1)
        return entry->width > 2 && (entry->is_rest || (is_tall && repeats > 0));
    /* Under the title of a start or a goal, tiles may prove to be identical. */
    bool may_repeat = input->rule == TILES_ANY || entry->record->is_start || entry->record->is_goal;
    input->was_cut =
        2 * found[SEEN] > count && (!may_repeat || is_tall) && !is_board(input, entry, 0);
    return input->was_cut;
}

static bool begins_another_board(struct board_input *input, struct gathering *entry)
{
    const struct cell_list *cells = &input->cells;
    const struct input_line *line = &input->line;
    bool is_short = cells->count <= LONGEST_SHORT_ROW;
    if (entry->is_in_line || (line->in_brackets && !input->is_new_list && is_short))
        return false;
    size_t count_lines = entry->cells == 1; /* A count of boards may come before a name. */
    if (cells->puzzle.length > 0)
        return entry->lines > count_lines;
    if (entry->cells <= 2 && !line->in_brackets) /* They may be a size. */
        return false;
    if (cells_row_length(cells, 0) < cells->count && !entry->goes_on && !is_counted(input))
        return true;
    if (input->rule == TILES_IDENTICAL)
        return entry->full > 0 && entry->cells + cells->count > entry->full;
    if (!repeats_tiles(input, entry))
        return false;
    /* A last short row is no board by itself, so it is a part of this one. */
    is_short &= cells->count > 1 && cells->count <= entry->width + 1 && entry->lines > 1 &&
                line->is_whole && !entry->after_gap;
    return !is_short ||
           (source_peek(&input->source) != '\n' && source_peek(&input->source) != SOURCE_END);
}

/* Whether no further row could belong to the board, so that none need be waited for. */
static bool is_complete(struct board_input *input, struct gathering *entry)
{
    const struct cell_list *cells = &input->cells;
    bool is_full = entry->full > 0 && entry->cells >= entry->full;
    if (entry->is_in_line)
        return false;
    if (input->line.ends_lists ||
        (is_full && (is_counted(input) || input->rule == TILES_IDENTICAL)))
        return true;
    if (cells->puzzle.length > 0 && is_board(input, entry, INFERRED_HIGHEST | INFERRED_GAP))
        return true;
    if (is_counted(input) || (entry->number && !input->line_number))
        return false;
    if (cells_row_length(cells, 0) < cells->count)
        return !cells->goes_on && (input->depth == 0 || cells->count > 3);
    if (entry->lines == 1 &&
        (entry->number || (entry->is_packed && square_side(entry->cells) > 2) ||
         (entry->cells == input->flat_cells && cells_add_up(cells, 0))))
        return true;
    /* In "2" over "1 2 3 0", the 2 may be a count and the line a 4x4 board's top row, so wait. */
    return entry->cells == entry->full && (entry->width != 4 || entry->cells > 5) &&
           is_board(input, entry, INFERRED_HIGHEST) && input->trial.shape.puzzle;
}

/* Adds the line to the entry's text, with spaces for its label, so that columns and lines stay. */
static void append_line(struct board_input *input, struct gathering *entry)
{
    const struct input_line *line = &input->line;
    if (entry->text->length == 0)
        entry->last_line = entry->record->text_line = line->number;
    for (; entry->last_line < line->number; entry->last_line++)
        text_append_char(entry->text, '\n');
    for (size_t i = 0; i < line->rest; i++)
        text_append_char(entry->text, ' ');
    text_append(entry->text, line->text.bytes + line->rest, line->text.length - line->rest);
}

/* If a first line could be a size, how many cells it and such a board have together; else 0. */
static size_t cells_with_size(const struct cell_list *cells)
{
    char *end = NULL;
    size_t product = cells->puzzle.length > 0 ? (size_t)strtoull(cells->puzzle.bytes, &end, 10) : 0;
    while (product > 0 && *end)
        product *= (size_t)strtoull(end + 1, &end, 10);
    if (product > 0)
        return product;
    if (cells->count == 0 || cells->count > 3 || cells->at->value < 2 ||
        (cells->count == 3 && cells->at[1].value > 0))
        return 0;
    return (size_t)cells->at->value * cells->at[cells->count - 1].value + cells->count;
}

static void take_cells(struct board_input *input, struct gathering *entry)
{
    const struct cell_list *cells = &input->cells;
    append_line(input, entry);
    if (entry->lines++ == 0) {
        size_t full = cells_with_size(cells);
        bool is_size = !input->shape.puzzle ||
                       (full == entry->full + cells->count && input->shape.grid.width > 2);
        entry->full = is_size ? full : entry->full;
        entry->record->line = input->line.number;
        entry->first_width = cells->count;
        entry->could_be_headings = cells_count_up(cells->at, cells->count) &&
                                   (cells->at->value == 0 || cells->at->before[SEPARATOR_COMMA]);
        entry->number = number_in_front(input);
        entry->ends_with_number =
            entry->number && entry->number == cells->at[cells->count - 1].value + 1;
    }
    for (size_t i = 0; i < cells->count; i++) {
        entry->highest = cells->at[i].value > entry->highest ? cells->at[i].value : entry->highest;
        entry->has_walls |= cells->at[i].kind == CELL_WALL;
    }
    size_t size = input->seen_size;
    uint8_t *seen =
        memory_reserve(entry->text->context, input->seen, &input->seen_size, entry->highest + 1, 1);
    input->out_of_memory |= !seen;
    if (!seen)
        return;
    memset(seen + size, UNSEEN, input->seen_size - size);
    input->seen = seen;
    if (cells->count == 0)
        return;
    if (input->line.has_moves)
        solution_take(input, entry->record);
    input->is_new_list = false;
    for (size_t i = 0; i < cells->count; i++)
        seen[cells->at[i].value] =
            entry->lines == 1 && (cells->count <= 2 || entry->could_be_headings)
                ? SEEN_ON_FIRST_LINE
                : SEEN;
    entry->cells += cells->count;
    entry->width = cells->count;
    entry->first_value = cells->at->value;
    entry->is_spaced |= entry->after_gap;
    entry->after_gap = entry->after_comment = false;
    entry->goes_on = cells->goes_on;
    entry->is_packed = input->line.is_packed;
    entry->is_in_line = input->line.is_long;
}

/* Takes a line without cells, and returns whether the entry goes on. An empty line ends a board
 * that is whole, but may also lie between rows or layers. A whole 2x2 board may be the first
 * layer of a 2x2x2 box. */
static bool take_gap(struct board_input *input, struct gathering *entry)
{
    const struct input_line *line = &input->line;
    bool is_empty = line->is_whole && !line->text.bytes[strspn(line->text.bytes, " \t,;\"")];
    if (entry->text->length > 0 || input->cells.hashes > 0 || input->depth > 0 ||
        input->cells.has_empty_row)
        append_line(input, entry);
    input->flat_cells = is_empty ? 0 : input->flat_cells;
    if (entry->cells < 3 || (!is_empty && !line->ends_rows)) {
        entry->after_comment |= entry->cells > 2 && line->is_whole && line->text.bytes[0] == '#' &&
                                line->text.bytes[1] != '-';
        return !line->ends_lists || entry->cells == 0;
    }
    bool ends =
        line->ends_lists || stated_shape_is_list(input->shape) ||
        (is_empty && input->depth == 0 && !is_counted(input) &&
         ((entry->after_gap && entry->cells >= entry->full) ||
          (!entry->is_spaced && entry->cells > 4 && is_board(input, entry, INFERRED_HIGHEST))));
    entry->after_gap = true;
    return !ends;
}

/* Takes a title, and returns whether the entry goes on. Were an unfinished board to end at one, its
 * other rows could join the next board's, so the title becomes part of it, to be reported. */
static bool take_title(struct board_input *input, struct gathering *entry)
{
    struct input_line *line = &input->line;
    if (entry->cells > 2) {
        bool is_unfinished = line->label_length == 0 && !entry->after_gap &&
                             entry->lines < entry->width && entry->width <= LONGEST_SHORT_ROW &&
                             line_meaning(line).role > ROLE_PUZZLE &&
                             !is_board(input, entry, INFERRED_HIGHEST);
        if (is_unfinished)
            append_line(input, entry);
        line->is_held = !is_unfinished;
        return is_unfinished;
    }
    lines_take_words(input, entry->record);
    const char *word = line->text.bytes + strspn(line->text.bytes, " \t,;|\"'");
    snprintf(entry->title, sizeof entry->title, "%.*s", (int)strcspn(word, " \t,;|\"':"), word);
    entry->title_line = line->number;
    input->depth = line->is_whole ? 0 : input->depth;
    input->flat_cells = 0;
    return !entry->record->has[ROLE_BOARD];
}

/* Takes a line that is no record, and returns whether the entry goes on. A line that belongs to the
 * next entry stays held. */
static bool take_line(struct board_input *input, struct gathering *entry)
{
    struct input_line *line = &input->line;
    const struct cell_list *cells = &input->cells;
    bool counts_up = entry->cells == 0 && cells->count > 2 &&
                     cells_row_length(cells, 0) == cells->count &&
                     cells_count_up(cells->at, cells->count);
    line->is_held = false;
    /* Headings may count up, be only the letters of hexadecimal tiles, or stand in a comment. */
    const char *text = line->text.bytes;
    bool is_comment = *text == '#' && table_separator(text) != TABLE_SPACES;
    bool has_no_digit = cells->count > 0 && cells->at->kind == CELL_WORD && !strpbrk(text, DIGITS);
    if ((line->is_title || counts_up || is_comment || has_no_digit) && line->rest == 0 &&
        entry->cells <= 2 && line->is_whole) {
        input->title.length = 0;
        text_append(&input->title, line->text.bytes, line->text.length + 1);
        input->out_of_memory |= input->title.failed;
    }
    if (line->is_title && !counts_up)
        return take_title(input, entry);
    line->is_held =
        (entry->cells > 2 && line->label_length > 0 && line_meaning(line).role <= ROLE_PUZZLE) ||
        (entry->lines > 0 && cells->count + cells->puzzle.length > 0 &&
         begins_another_board(input, entry));
    if (line->is_held)
        return false;
    if (entry->cells <= 2 &&
        (line->label_length > 0 || (cells->count == 0 && cells->puzzle.length > 0)))
        lines_take_words(input, entry->record);
    if (cells->count + cells->puzzle.length == 0)
        return take_gap(input, entry);
    take_cells(input, entry);
    /* The parser reports a board that is past the limit. */
    return entry->cells <= MAX_TEXT_CELLS && cells->status == FIFTEEN_OK &&
           (cells->count == 0 || !is_complete(input, entry));
}

/* Drops the number in front of a board, unless it may be a tile that was typed twice. It cannot be
 * if it is too high, or if the line before or after is numbered too. */
static void drop_line_number(struct board_input *input, struct gathering *entry)
{
    const struct cell_list *next = &input->cells;
    bool next_is_numbered =
        entry->number && input->line.is_held && input->line.row == NO_ROW &&
        number_in_front(input) &&
        !(entry->ends_with_number && next->at->value == next->at[next->count - 1].value);
    bool is_label = entry->lines == 1 && entry->number &&
                    (input->line_number || entry->number > entry->cells || next_is_numbered);
    input->line_number = is_label ? entry->number : 0;
    if (!is_label)
        return;
    char *start = entry->text->bytes;
    while (*(start += strspn(start, " \t\n,;|\"[(")) == '#')
        start += strcspn(start, "\n");
    size_t length = strspn(start, DIGITS ".");
    record_set(entry->record, ROLE_ID, CERTAINTY_EXACT, (struct substring){start, length});
    memset(start, ' ', length + (start[length] && strchr(",;|\t", start[length])));
    entry->record->inferences |= INFERRED_LINE_NUMBER;
}

/* Makes a record of the lines that have been gathered. */
static void finish_text(struct board_input *input, struct gathering *entry)
{
    struct record *record = entry->record;
    struct input_line *line = &input->line;
    bool is_cut_short =
        line->next == BEFORE_END && !line->is_held && input->depth > 0 && !entry->after_gap;
    bool may_count = input->entries == 0 && entry->first_width == 1 && is_board(input, entry, 0) &&
                     input->trial.count_of_boards > 0;
    text_append_char(entry->text, '\0');
    if (entry->text->failed)
        return;
    record->has[ROLE_BOARD] = CERTAINTY_EXACT;
    drop_line_number(input, entry);
    if (is_cut_short && entry->lines > 1)
        record_refuse(record, "a bracket is never closed");
    if (input->entries == 0 && entry->lines == 1 && entry->could_be_headings && line->is_held)
        record->inferences |= INFERRED_NO_HEADINGS;
    input->flat_cells =
        entry->lines == 1 && !entry->after_gap && entry->cells > 4 ? entry->cells : 0;
    /* The first line counts boards only if another follows that has no size line of its own. */
    const struct cell_list *cells = &input->cells;
    while (may_count && lines_read(input, 3) && line->row == NO_ROW && !line->is_title &&
           cells->count + cells->puzzle.length == 0)
        line->is_held = false;
    record->is_followed =
        !may_count ||
        (line->is_held && (line->row != NO_ROW || line->is_title || cells->count != 1));
}

/* The fewest digits that count as run together on the next line. In a list that has one number to
 * a line, none do. */
static size_t shortest_packed(const struct gathering *entry)
{
    return entry->is_packed ? 2 : entry->lines > 1 && entry->cells == entry->lines ? SIZE_MAX : 3;
}

/* Gathers lines until the entry ends. Returns whether it is a record, which has then been read. */
static bool gather(struct board_input *input, struct gathering *entry)
{
    struct input_line *line = &input->line;
    struct record *record = entry->record;
    while (lines_read(input, shortest_packed(entry))) {
        if (line->has_moves && line->text.length == 0) {
            if (entry->lines > 0)
                return false;
            line->is_held = false;
            input->flat_cells = 0;
            if (input->moves.length == 0)
                continue;
            record->line = line->number;
            record->is_only_moves = true;
            record_refuse(record,
                          "these moves follow no board; put each solution after its scramble");
            return true;
        }
        if (line->row == NO_ROW && take_line(input, entry))
            continue;
        size_t heading_lines = line->row == FIRST_ROW;
        if (line->row == NO_ROW || entry->lines > heading_lines)
            return false;
        struct record titled = *record;
        *record = input->row;
        input->row = titled;
        record->is_start |= titled.is_start && line->row != FIRST_ROW;
        record->is_goal |= titled.is_goal && line->row != FIRST_ROW;
        record->line = line->number;
        line->is_held = false;
        return true;
    }
    if (line->next != BEFORE_JSON || entry->lines > 0)
        return false;
    line->next = BEFORE_MORE;
    record->line = input->source.line;
    record->text_line = 0;
    json_read(&input->source, input->column, input->keep_moves, record);
    return true;
}

fifteen_status entries_next(struct board_input *input, struct record *record)
{
    fifteen_context *context = input->title.context;
    struct source *source = &input->source;
    struct gathering entry = {record, &record->fields[ROLE_BOARD],
                              .full = grid_cells(input->shape.grid)};
    entry.is_rest = input->was_cut;
    input->was_cut = false;
    record_clear(record);
    entry.text->length = 0;
    record->may_begin_with_count = input->entries == 0;
    bool is_record = gather(input, &entry);
    if (entry.highest < input->seen_size)
        memset(input->seen, UNSEEN, entry.highest + 1);
    if (source->binary) {
        record->line = source->line;
        record->is_goal = false;
        record_refuse(record,
                      "the input is not text; save a spreadsheet as CSV, and unpack an archive");
        *source = source_from_text("", 0);
        input->line.is_held = false;
    } else if (!is_record && entry.lines > 0) {
        finish_text(input, &entry);
        solution_take_lines(input, record);
    } else if (!is_record && !input->out_of_memory && !source->failed) {
        if (input->entries > 0 && !entry.title_line)
            return FIFTEEN_END;
        record->line = entry.title_line ? entry.title_line : 1;
        record->is_goal &= record->has[ROLE_BOARD] != CERTAINTY_NONE; /* As in "Goal: snail". */
        if (!record->is_goal)
            record_refuse(record,
                          input->entries > 0
                              ? "\"%s\" comes after the last board; put a # before a comment"
                          : entry.title_line ? "no board was found, only text such as \"%s\""
                                             : "no board was found%s",
                          entry.title);
    }
    if (is_record || entry.lines > 0)
        lines_copy_settings(input, record);
    input->entries++;
    if (input->out_of_memory || record->status == FIFTEEN_NO_MEMORY ||
        record->fields[ROLE_BOARD].failed)
        return FAIL_NO_MEMORY(context);
    return source->failed ? FAIL(context, FIFTEEN_IO_ERROR, "the input could not be read")
                          : FIFTEEN_OK;
}

bool entries_sees_goal(const struct board_input *input)
{
    enum { LONGEST_TITLE = 200 };
    const struct source *source = &input->source;
    struct substring text = {(const char *)source->next, (size_t)(source->end - source->next)};
    if (input->line.is_held)
        text = (struct substring){input->line.text.bytes, input->line.text.length};
    /* A comment is skipped, unless it is only a goal's name. */
    for (const char *end; text.length > 0 && strchr("#\r\n", *text.text) &&
                          (end = memchr(text.text, '\n', text.length));) {
        if (name_meaning((struct substring){text.text, (size_t)(end - text.text)}).certainty >=
            CERTAINTY_BY_NAME)
            break;
        text = (struct substring){end + 1, text.length - (size_t)(end + 1 - text.text)};
    }
    size_t length = 0;
    while (length < text.length && length < LONGEST_TITLE &&
           !character_is_digit(text.text[length]) && text.text[length] != '{')
        length++;
    return length > 2 && name_meaning((struct substring){text.text, length}).role == ROLE_GOAL;
}
