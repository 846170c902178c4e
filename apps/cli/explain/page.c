/* A working as text or Markdown. */
#include "explain/page.h"
#include "diagram.h"
#include "lesson.h"
#include "units.h"

#include <stdio.h>
#include <string.h>

enum { INDENT = 3, PAGE_WIDTH = 80, GAP = 2 };

static int indent_of(const struct page *page)
{
    return page->markdown ? 0 : INDENT;
}

static bool is_listed(const fifteen_item *item)
{
    return item && (item->kind == FIFTEEN_ITEM_FORMULA || item->kind == FIFTEEN_ITEM_MOVES);
}

/* Breaks a long formula between cycles where it can, and otherwise between numbers. */
static void print_hanging(const char *text, int indent)
{
    size_t room = (size_t)(PAGE_WIDTH - indent);
    while (strlen(text) > room) {
        size_t length = room;
        while (length > room / 2 && text[length] != '(')
            length--;
        if (text[length] != '(')
            for (length = room; length > 1 && !strchr(" UDLRudlr", text[length]);)
                length--;
        print("%.*s\n%*s", (int)length, text, indent, "");
        text += length + (text[length] == ' ');
    }
    print("%s\n", text);
}

static void print_named(const struct page *page, const char *name, int width, const char *value)
{
    if (page->markdown) {
        print("- %s: `%s`\n", name, value);
        return;
    }
    print_styled(STYLE_FAINT, "%*s%-*s", INDENT, "", width + GAP, name);
    print_hanging(value, INDENT + width + GAP);
}

static void print_moves(const struct page *page, const fifteen_item *item, int width)
{
    uint64_t length = fifteen_moves_length(item->moves, FIFTEEN_METRIC_STM);
    if (length > LESSON_MOVES) {
        char summary[64];
        snprintf(summary, sizeof summary, "%s moves, which --json lists",
                 format_count(length).text);
        print_named(page, item->text, width, summary);
        return;
    }
    char *text;
    app_require(page->app, fifteen_moves_format(item->moves, item->board, page->notation, &text));
    print_named(page, item->text, width, text);
    fifteen_text_free(page->app->context, text);
}

static void print_board(const struct page *page, const fifteen_item *item)
{
    print("%*s%s:\n%s", indent_of(page), "", item->text, page->markdown ? "\n```\n" : "");
    int indent = 2 * indent_of(page);
    if (!print_diagram(item->board, NULL, indent)) {
        char *text;
        app_require(page->app, fifteen_board_format_plain(item->board, &text));
        print_wrapped(text, indent);
        fifteen_text_free(page->app->context, text);
    }
    if (page->markdown)
        print("```\n");
}

static int column_width(const fifteen_item *table, size_t column)
{
    size_t width = 0;
    for (size_t row = 0; row < table->rows; row++) {
        size_t length = strlen(table->cells[row * table->columns + column]);
        width = length > width ? length : width;
    }
    return (int)width;
}

static void print_row(const struct page *page, const fifteen_item *table, size_t row, size_t first,
                      size_t end)
{
    const char *const *cells = table->cells + row * table->columns;
    print("%*s%-*s", indent_of(page), page->markdown ? "| " : "", column_width(table, 0), cells[0]);
    for (size_t column = first; column < end; column++)
        print("%s%*s", page->markdown ? " | " : "  ", column_width(table, column), cells[column]);
    print(page->markdown ? " |\n" : "\n");
}

static void print_rule(size_t columns)
{
    print("|:--|");
    while (columns-- > 0)
        print("--:|");
    print("\n");
}

/* A wide table is cut into pieces, each of which repeats the first column. */
static void print_table(const struct page *page, const fifteen_item *table)
{
    for (size_t first = 1, end = 1; first < table->columns; first = end) {
        int room = PAGE_WIDTH - INDENT - column_width(table, 0);
        do
            room -= GAP + column_width(table, end++);
        while (end < table->columns && room >= GAP + column_width(table, end));
        if (first > 1)
            print("\n");
        print_row(page, table, 0, first, end);
        if (page->markdown)
            print_rule(end - first);
        for (size_t row = 1; row < table->rows; row++)
            print_row(page, table, row, first, end);
    }
}

/* Of the names in a step, so that what they name is aligned. */
static int name_width(const fifteen_working *working, size_t step)
{
    size_t width = 0;
    const fifteen_item *item;
    for (size_t i = 0; (item = fifteen_working_item(working, step, i)); i++)
        if (is_listed(item) && strlen(item->text) > width)
            width = strlen(item->text);
    return (int)width;
}

static void print_item(const struct page *page, const fifteen_item *item, int width)
{
    if (item->kind == FIFTEEN_ITEM_FORMULA)
        print_named(page, item->text, width, item->formula);
    else if (item->kind == FIFTEEN_ITEM_MOVES)
        print_moves(page, item, width);
    else if (item->kind == FIFTEEN_ITEM_TABLE)
        print_table(page, item);
    else if (item->kind == FIFTEEN_ITEM_BOARD)
        print_board(page, item);
    else if (page->markdown)
        print("%s\n", item->text); /* A line that began with "- 1" or "3." would be a list. */
    else
        print_wrapped(item->text, INDENT);
}

static void print_step(const struct page *page, size_t step)
{
    const fifteen_working *working = page->working;
    enum style style = STYLE_STRONG;
    if (!fifteen_working_title(working, step + 1))
        style = fifteen_working_findings(working)->solvable ? STYLE_GOOD : STYLE_BAD;
    print_styled(style, "%s%zu. %s", page->markdown ? "## " : "", step + 1,
                 fifteen_working_title(working, step));
    print("\n");

    const fifteen_item *before = NULL;
    const fifteen_item *item;
    for (size_t i = 0; (item = fifteen_working_item(working, step, i)); i++, before = item) {
        if (before ? !is_listed(before) || !is_listed(item) : page->markdown)
            print("\n");
        print_item(page, item, name_width(working, step));
    }
}

static const char *notation_meaning(fifteen_notation notation)
{
    static const char *const meanings[] = {"the way each tile slides", "the way the blank goes",
                                           "the tile that slides", "from cell, to cell"};
    return meanings[notation];
}

void page_print(const struct page *page)
{
    for (size_t step = 0; fifteen_working_title(page->working, step); step++) {
        if (step > 0)
            print("\n");
        print_step(page, step);
        if (step == 0 && page->has_moves)
            print("\n%*sMoves are in %s notation: %s.\n", indent_of(page), "",
                  notation_names[page->notation], notation_meaning(page->notation));
    }
}
