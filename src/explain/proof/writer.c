#include "explain/proof/proof.h"

#include "base/memory.h"

#include <string.h>

static struct proof_entry *last_entry(struct proof_writer *writer)
{
    return writer->failed ? &writer->discarded : &writer->entries[writer->count - 1];
}

static struct proof_entry *add_entry(struct proof_writer *writer, fifteen_item_kind kind,
                                     const char *name)
{
    struct proof_entry *entries =
        writer->failed ? NULL
                       : memory_reserve(writer->context, writer->entries, &writer->capacity,
                                        writer->count + 1, sizeof *entries);
    writer->failed = !entries;
    if (entries) {
        writer->entries = entries;
        writer->count++;
    }
    struct proof_entry *entry = last_entry(writer);
    *entry = (struct proof_entry){
        .item.kind = kind,
        .text = {.context = writer->context, .failed = writer->failed},
        .moves.context = writer->context,
    };
    text_printf(&entry->text, "%s", name);
    return entry;
}

struct text *writer_step(struct proof_writer *writer)
{
    struct proof_entry *entry = add_entry(writer, FIFTEEN_ITEM_PARAGRAPH, "");
    entry->is_title = true;
    return &entry->text;
}

struct text *writer_paragraph(struct proof_writer *writer)
{
    return &add_entry(writer, FIFTEEN_ITEM_PARAGRAPH, "")->text;
}

struct text *writer_formula(struct proof_writer *writer, const char *name)
{
    add_entry(writer, FIFTEEN_ITEM_FORMULA, name);
    return writer_cell(writer);
}

void writer_table(struct proof_writer *writer, size_t columns)
{
    add_entry(writer, FIFTEEN_ITEM_TABLE, "")->item.columns = columns;
}

struct text *writer_cell(struct proof_writer *writer)
{
    struct proof_entry *entry = last_entry(writer);
    entry->cell_count++;
    entry->text.failed |= writer->failed;
    text_append_char(&entry->text, '\0');
    return &entry->text;
}

void writer_word(struct proof_writer *writer, const char *word)
{
    text_printf(writer_cell(writer), "%s", word);
}

void writer_number(struct proof_writer *writer, uint64_t number)
{
    text_append_number(writer_cell(writer), number);
}

static void attach_board(struct proof_writer *writer, const fifteen_board *board)
{
    if (!writer->failed && fifteen_board_copy(board, &last_entry(writer)->board) != FIFTEEN_OK)
        writer->failed = true;
}

void writer_board(struct proof_writer *writer, const char *name, const fifteen_board *board)
{
    add_entry(writer, FIFTEEN_ITEM_BOARD, name);
    attach_board(writer, board);
}

void writer_moves(struct proof_writer *writer, const char *name, const fifteen_board *start,
                  const uint8_t *steps, size_t count)
{
    struct proof_entry *entry = add_entry(writer, FIFTEEN_ITEM_MOVES, name);
    attach_board(writer, start);
    if (!writer->failed)
        moves_append(&entry->moves, steps, count);
}

static bool finish_entry(const fifteen_context *context, struct proof_entry *entry)
{
    text_append_char(&entry->text, '\0');
    if (entry->text.failed || entry->moves.failed)
        return false;
    fifteen_item *item = &entry->item;
    const char *next = item->text = entry->text.bytes;
    item->board = entry->board;
    if (item->kind == FIFTEEN_ITEM_MOVES)
        item->moves = &entry->moves;
    if (item->kind == FIFTEEN_ITEM_FORMULA)
        item->formula = next + strlen(next) + 1;
    if (item->kind != FIFTEEN_ITEM_TABLE)
        return true;

    item->rows = entry->cell_count / item->columns;
    item->cells = entry->cells = memory_allocate(context, entry->cell_count, sizeof *entry->cells);
    for (size_t i = 0; entry->cells && i < entry->cell_count; i++)
        entry->cells[i] = next += strlen(next) + 1;
    return entry->cells != NULL;
}

fifteen_status writer_finish(struct proof_writer *writer)
{
    for (size_t i = 0; i < writer->count && !writer->failed; i++)
        writer->failed = !finish_entry(writer->context, &writer->entries[i]);
    return writer->failed ? FAIL_NO_MEMORY(writer->context) : FIFTEEN_OK;
}

void writer_free(struct proof_writer *writer)
{
    for (size_t i = 0; i < writer->count; i++) {
        struct proof_entry *entry = &writer->entries[i];
        memory_free(writer->context, entry->text.bytes);
        memory_free(writer->context, entry->cells);
        fifteen_board_free(entry->board);
        moves_clear(&entry->moves);
    }
    memory_free(writer->context, writer->entries);
}
