/* Finds where lists begin and end, and refuses the layouts that have more than one reading. */
#include "text/list.h"

#include <inttypes.h>
#include <string.h>

static const char a_table[] = "this is a table of several columns; give only the one that is meant";
static const char a_break[] = "a number, bracket or label breaks the list; write one plain list, "
                              "or each of several in its own brackets";

/* Whether the scan's word belongs to the same list as the word before it. */
static bool continues(const struct word_list *list, const struct scan *scan)
{
    const struct scan_word *word = &scan->word;
    if (!scan_has_word(scan) || (word->gap & (GAP_OPEN | GAP_CLOSE)) ||
        (scan->headings_alike && (word->gap & GAP_LINE)))
        return false;
    /* Among letters, a number is no item. */
    if (scan->syntax->classify && word->is_number != list->scan.word.is_number)
        return false;
    if (!(word->gap & GAP_LABEL))
        return true;
    return (word->gap & GAP_LIKE_LABEL) && !list->has_runs && scan_classify(scan) != SCAN_ITEMS;
}

/* The signs that a comma or a space is part of a number, and not a separator. */
struct separators {
    unsigned gaps; /* Those between words, where there is no comma. */
    bool any_comma;
    bool spaced_group;
    bool quoted_comma;  /* A bare comma is inside quotes. */
    bool whole_follows; /* What follows some bare comma is not 0. */
    size_t previous;    /* The length of the word before. */
};

static void weigh_separator(struct word_list *list, struct separators *seen,
                            const struct scan_word *word)
{
    bool is_bare_comma = word->separator == ',';
    bool is_group =
        seen->previous <= 3 && word->is_number && word->length == 3 && !strchr(word->text, '.');
    if (is_group && (word->separator == 0xa0 || (is_bare_comma && word->is_quoted)))
        list->fault = "three digits may be part of a larger number; write numbers with no mark "
                      "between thousands, and separate them by plain spaces";
    seen->spaced_group |= is_group && word->separator == ' ';
    list->has_comma |= is_bare_comma;
    list->has_no_comma |= !(word->gap & GAP_COMMA);
    seen->any_comma |= (word->gap & GAP_COMMA) && !(word->gap & GAP_LINE);
    seen->gaps |= word->gap & GAP_COMMA ? word->gap & GAP_QUOTE : word->gap;
    seen->quoted_comma |= is_bare_comma && word->is_quoted;
    seen->whole_follows |= is_bare_comma && !(word->is_number && word->value == 0);
}

static bool may_have_decimal_comma(const struct word_list *list, const struct separators *seen)
{
    return (seen->any_comma && (seen->gaps & GAP_SEMICOLON)) ||
           (seen->quoted_comma && (seen->gaps & GAP_QUOTE)) ||
           (list->has_comma && (seen->gaps & GAP_TAB)) ||
           (list->has_comma && list->has_no_comma && !seen->whole_follows);
}

static void check_list(struct word_list *list, const struct separators *seen, unsigned fields)
{
    const struct scan *scan = &list->scan;
    bool has_rows = list->words > list->lines;
    list->has_spaced_group = seen->spaced_group && (fields & (GAP_COMMA | GAP_SEMICOLON));
    if (list->is_numbered && has_rows)
        list->fault = "some numbered lines hold one item, and some several";
    if (scan->syntax->classify || list->fault)
        return;
    if (may_have_decimal_comma(list, seen))
        list->fault = "a comma may be part of a number; separate numbers by commas, or by "
                      "semicolons, tabs or lines, but not both";
    else if (scan->headings > 0 && !scan->headings_alike && !scan->is_indexed &&
             scan->word.depth == 0 &&
             (scan->headings > 1 ? fields || list->lines > 1 : has_rows && list->lines > 1))
        list->fault = a_table;
}

struct word_list list_read(struct scan *scan)
{
    struct word_list list = {.scan = *scan, .end = scan->word.end};
    struct separators seen = {0};
    unsigned fields = 0;
    const struct scan_word *word = &scan->word;
    for (bool more = scan_has_word(scan); more; more = continues(&list, scan)) {
        bool starts_line = list.words == 0 || (word->gap & GAP_LINE);
        if (list.words > 0) {
            weigh_separator(&list, &seen, word);
            list.is_numbered |= (word->gap & GAP_LABEL) != 0;
            fields |= word->gap & GAP_FIELD;
        }
        list.has_runs = list.has_runs || !starts_line ||
                        (word->length > 1 && !word->is_number && scan_classify(scan) == SCAN_ITEMS);
        list.has_empty_cell |= word->after_empty_cell;
        list.lines += starts_line;
        list.words++;
        list.end = word->end;
        seen.previous = word->length;
        if (word->is_number && word->depth == 0 && word->text[seen.previous - 1] == '.')
            list.fault = "a number such as \"2.\" may be an ordinal; put each on a line of its own";
        scan_next(scan);
    }
    list.end = word->closed ? word->closed : list.end;
    check_list(&list, &seen, fields);
    return list;
}

struct word_list list_take_line(struct word_list *list)
{
    struct word_list line = *list;
    line.words = 0;
    line.lines = 1;
    do {
        line.words++;
        scan_next(&list->scan);
    } while (line.words < list->words && !(list->scan.word.gap & GAP_LINE));
    list->words -= line.words;
    list->lines--;
    return line;
}

/* Whether a number stands so far apart from a list that it cannot be a repeat count. */
static bool is_count(const struct word_list *number, const struct word_list *list,
                     const struct word_list *later)
{
    unsigned depth = list->scan.word.depth;
    if (!list_is_number(number) || (list_is_number(list) && depth == 0))
        return false;
    if (number->scan.word.depth > 0)
        return depth == 0;
    return (later->scan.word.gap & GAP_LINE) || (list->words == 1 && depth == 0);
}

/* Whether a list is plainly another of the same kind as the first. */
static bool is_sibling(const struct word_list *list, const struct word_list *first)
{
    const struct scan_word *word = &list->scan.word;
    if (word->depth != first->scan.word.depth || (word->depth == 0 && list_is_number(list)))
        return false;
    if (word->gap & GAP_LABEL)
        return word->gap & GAP_LIKE_LABEL;
    return word->depth > 0 || (list->scan.headings_alike && (word->gap & GAP_LINE));
}

const char *list_survey(const struct scan_syntax *syntax, const char *text, size_t length,
                        struct list_layout *layout, uint64_t *line)
{
    struct scan scan = scan_start(syntax, text, length);
    *layout = (struct list_layout){.start = scan, .lists = 1};
    struct word_list *first = &layout->list;
    *first = list_read(&scan);
    bool any_run = first->has_runs;
    while (scan_has_word(&scan) && !scan.fault) {
        struct word_list list = list_read(&scan);
        bool is_pair = layout->lists == 1 && !scan_has_word(&scan);
        bool comes_first = is_pair && is_count(first, &list, &list);
        if (comes_first || (is_pair && is_count(&list, first, &list))) {
            layout->has_count = true;
            layout->count = comes_first ? first->scan.word : list.scan.word;
            *first = comes_first ? list : *first;
            break;
        }
        any_run |= list.has_runs;
        layout->lists++;
        if (!is_sibling(&list, first) || (!any_run && !scan_has_word(&scan)))
            scan_refuse(&scan, list.scan.word.line, scan.headings > 1 ? a_table : a_break);
    }
    if (layout->lists == 1 && first->fault)
        scan_refuse(&scan, first->scan.word.line, first->fault);
    *line = scan.fault_line;
    return scan.fault;
}

void list_note(fifteen_context *context, const struct list_layout *layout)
{
    const struct word_list *list = &layout->list;
    const struct scan_word *first = &list->scan.word;
    const char *noun = layout->start.syntax->noun;
    if (list->has_empty_cell)
        context_note(context, "an empty cell among the %s is skipped", noun);
    if (list->lines > 2 && list->lines == list->words && !list->is_numbered && !layout->has_count &&
        layout->start.headings == 0 && first->is_number && first->value == list->words - 1)
        context_note(context, "the first number is read as one of the %s, not as their count",
                     noun);
}

fifteen_status list_check_count(fifteen_context *context, const struct list_layout *layout,
                                size_t length)
{
    const struct scan_word *count = &layout->count;
    const char *noun = layout->start.syntax->noun;
    if (!layout->has_count)
        return FIFTEEN_OK;
    if (count->value != length)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the %s in line %" PRIu64 " stands apart from the %s, but is not their count, "
                    "which is %zu; leave it out, or write them all on one line",
                    count->text, count->line, noun, length);
    context_note(context, "the %s in line %" PRIu64 " is read as the count of the %s", count->text,
                 count->line, noun);
    return FIFTEEN_OK;
}
