#include "explain/proof/writer.h"

#include "base/memory.h"

#include <string.h>

static struct mark *last_mark(struct sheet *sheet)
{
    return sheet->failed ? &sheet->spoilt : &sheet->marks[sheet->count - 1];
}

static struct mark *add_mark(struct sheet *sheet, fifteen_item_kind kind, const char *name)
{
    struct mark *marks = sheet->failed
                             ? NULL
                             : memory_reserve(sheet->context, sheet->marks, &sheet->capacity,
                                              sheet->count + 1, sizeof *marks);
    sheet->failed = !marks;
    if (marks) {
        sheet->marks = marks;
        sheet->count++;
    }
    struct mark *mark = last_mark(sheet);
    *mark = (struct mark){
        .item.kind = kind,
        .text = {.context = sheet->context, .failed = sheet->failed},
        .moves.context = sheet->context,
    };
    text_printf(&mark->text, "%s", name);
    return mark;
}

struct text *sheet_step(struct sheet *sheet)
{
    struct mark *mark = add_mark(sheet, FIFTEEN_ITEM_PARAGRAPH, "");
    mark->is_title = true;
    return &mark->text;
}

struct text *sheet_paragraph(struct sheet *sheet)
{
    return &add_mark(sheet, FIFTEEN_ITEM_PARAGRAPH, "")->text;
}

struct text *sheet_formula(struct sheet *sheet, const char *name)
{
    add_mark(sheet, FIFTEEN_ITEM_FORMULA, name);
    return sheet_cell(sheet);
}

void sheet_table(struct sheet *sheet, size_t columns)
{
    add_mark(sheet, FIFTEEN_ITEM_TABLE, "")->item.columns = columns;
}

struct text *sheet_cell(struct sheet *sheet)
{
    struct mark *mark = last_mark(sheet);
    mark->cell_count++;
    mark->text.failed |= sheet->failed;
    text_append_char(&mark->text, '\0');
    return &mark->text;
}

void sheet_word(struct sheet *sheet, const char *word)
{
    text_printf(sheet_cell(sheet), "%s", word);
}

void sheet_number(struct sheet *sheet, uint64_t number)
{
    text_append_number(sheet_cell(sheet), number);
}

static void attach_board(struct sheet *sheet, const fifteen_board *board)
{
    if (!sheet->failed && fifteen_board_copy(board, &last_mark(sheet)->board) != FIFTEEN_OK)
        sheet->failed = true;
}

void sheet_board(struct sheet *sheet, const char *name, const fifteen_board *board)
{
    add_mark(sheet, FIFTEEN_ITEM_BOARD, name);
    attach_board(sheet, board);
}

void sheet_moves(struct sheet *sheet, const char *name, const fifteen_board *start,
                 const uint8_t *steps, size_t count)
{
    struct mark *mark = add_mark(sheet, FIFTEEN_ITEM_MOVES, name);
    attach_board(sheet, start);
    if (!sheet->failed)
        moves_append(&mark->moves, steps, count);
}

static bool finish_mark(const fifteen_context *context, struct mark *mark)
{
    text_append_char(&mark->text, '\0');
    if (mark->text.failed || mark->moves.failed)
        return false;
    fifteen_item *item = &mark->item;
    const char *next = item->text = mark->text.bytes;
    item->board = mark->board;
    if (item->kind == FIFTEEN_ITEM_MOVES)
        item->moves = &mark->moves;
    if (item->kind == FIFTEEN_ITEM_FORMULA)
        item->formula = next + strlen(next) + 1;
    if (item->kind != FIFTEEN_ITEM_TABLE)
        return true;

    item->rows = mark->cell_count / item->columns;
    item->cells = mark->cells = memory_allocate(context, mark->cell_count, sizeof *mark->cells);
    for (size_t i = 0; mark->cells && i < mark->cell_count; i++)
        mark->cells[i] = next += strlen(next) + 1;
    return mark->cells != NULL;
}

fifteen_status sheet_finish(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->count && !sheet->failed; i++)
        sheet->failed = !finish_mark(sheet->context, &sheet->marks[i]);
    return sheet->failed ? FAIL_NO_MEMORY(sheet->context) : FIFTEEN_OK;
}

void sheet_free(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++) {
        struct mark *mark = &sheet->marks[i];
        memory_free(sheet->context, mark->text.bytes);
        memory_free(sheet->context, mark->cells);
        fifteen_board_free(mark->board);
        moves_clear(&mark->moves);
    }
    memory_free(sheet->context, sheet->marks);
}
