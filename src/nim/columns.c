#include "nim/columns.h"

#include "base/memory.h"
#include "nim/brief.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 32, ROW_WIDTH = 76, LABEL_WIDTH = 9, MAX_HEADED_PLACE = 10 };

struct table {
    struct text *text;
    const fifteen_nim_position *position;
    const fifteen_nim_position *values;
    size_t rows;
    int size_width; /* Of the heap's size, and its value if that is shown. */
    int cell_width;
    size_t width;    /* How many columns there are, */
    size_t low, end; /* and those that are shown. */
};

size_t *columns_count(const fifteen_nim_position *position, size_t *width)
{
    *width = 1;
    for (size_t i = 0; i < position->count; i++)
        if (big_bit_length(&position->heaps[i].size) > *width)
            *width = big_bit_length(&position->heaps[i].size);
    size_t *ones = memory_allocate(position->context, *width, sizeof *ones);
    for (size_t i = 0; ones && i < position->count; i++) {
        const struct big *size = &position->heaps[i].size;
        for (size_t place = big_bit_length(size); place-- > 0;)
            ones[place] += big_bit(size, place);
    }
    return ones;
}

static int digits_in(size_t number)
{
    return snprintf(NULL, 0, "%zu", number);
}

static struct brief describe_size(const struct table *table, size_t heap)
{
    struct brief brief = brief_number(table->text, &table->position->heaps[heap].size);
    size_t used = strlen(brief.text);
    if (table->values != table->position)
        snprintf(brief.text + used, sizeof brief.text - used, " %6u",
                 (unsigned)big_clamp(&table->values->heaps[heap].size));
    return brief;
}

static void lay_out(struct table *table, const size_t *ones, size_t top)
{
    table->size_width = (int)strlen(table->values == table->position ? "size" : "size  value");
    for (size_t heap = 0; heap < table->rows; heap++) {
        int width = (int)strlen(describe_size(table, heap).text);
        table->size_width = width > table->size_width ? width : table->size_width;
    }
    size_t widest = table->width <= MAX_HEADED_PLACE ? ((size_t)1 << table->width) / 2 : 0;
    for (size_t place = 0; place < table->width; place++)
        widest = ones[place] > widest ? ones[place] : widest;
    table->cell_width = digits_in(widest) + 1;

    size_t room = (size_t)((ROW_WIDTH - table->size_width) / table->cell_width);
    size_t shown = room < table->width ? room : table->width;
    /* The highest columns if they include the top one, or else those from it down. */
    table->low = table->width - shown;
    if (top < table->low)
        table->low = top < shown ? 0 : top + 1 - shown;
    table->end = table->low + shown;
}

static void begin_row(const struct table *table, const char *label, const char *size)
{
    text_printf(table->text, "  %-*s %*s %s", LABEL_WIDTH, label, table->size_width, size,
                table->end < table->width ? " ..." : "");
}

static void end_row(const struct table *table)
{
    text_printf(table->text, "%s\n", table->low > 0 ? " ..." : "");
}

static void write_heading(const struct table *table)
{
    const char *size = table->values == table->position ? "size" : "size  value";
    if (table->width > MAX_HEADED_PLACE || table->low > 0 || table->end < table->width) {
        text_printf(table->text, "  %*s  columns 2%s down to 2%s\n",
                    LABEL_WIDTH + 1 + table->size_width, size, brief_exponent(table->end - 1).text,
                    brief_exponent(table->low).text);
        return;
    }
    begin_row(table, "", size);
    for (size_t place = table->end; place-- > 0;)
        text_printf(table->text, "%*zu", table->cell_width, (size_t)1 << place);
    end_row(table);
}

static void write_heaps(const struct table *table)
{
    for (size_t heap = 0; heap < table->rows; heap++) {
        char label[32];
        snprintf(label, sizeof label, "heap %zu", heap + 1);
        begin_row(table, label, describe_size(table, heap).text);
        for (size_t place = table->end; place-- > table->low;)
            text_printf(table->text, "%*d", table->cell_width,
                        big_bit(&table->values->heaps[heap].size, place));
        end_row(table);
    }
    if (table->rows < table->position->count)
        text_printf(table->text, "  and %zu more\n", table->position->count - table->rows);
}

static void write_totals(const struct table *table, const char *label, const size_t *ones,
                         size_t modulus)
{
    begin_row(table, label, "");
    for (size_t place = table->end; place-- > table->low;)
        text_printf(table->text, "%*zu", table->cell_width, ones[place] % modulus);
    end_row(table);
}

size_t columns_write(struct text *text, const fifteen_nim_position *position,
                     const fifteen_nim_position *values, size_t modulus)
{
    struct table table = {.text = text, .position = position, .values = values};
    table.rows = position->count > MAX_ROWS ? BRIEF_HEAPS : position->count;
    size_t *ones = columns_count(values, &table.width);
    text->failed |= !ones;
    size_t top = SIZE_MAX;
    if (!ones)
        return top;
    for (size_t place = 0; place < table.width; place++)
        top = ones[place] % modulus != 0 ? place : top;

    lay_out(&table, ones, top);
    write_heading(&table);
    write_heaps(&table);
    write_totals(&table, "ones", ones, SIZE_MAX);
    write_totals(&table, modulus == 2 ? "nim-sum" : "left over", ones, modulus);
    text_append_char(text, '\n');
    memory_free(text->context, ones);
    return top;
}
