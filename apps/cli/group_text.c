#include "group_text.h"

#include "permutations.h"
#include "units.h"

#include <string.h>

enum { LONGEST_GROUPED = 45, WIDEST_CYCLES = 44, LONGEST_SHOWN = 160, LINE_WIDTH = 80 };

static const char *text_of(const json_t *record, const char *key)
{
    return json_string_value(json_object_get(record, key));
}

/* With commas between the thousands, if it is short enough for them to help. */
static void print_number(const char *label, const char *number)
{
    size_t length = strlen(number);
    if (length > LONGEST_GROUPED || strspn(number, "0123456789") < length) {
        print_fact(label, number);
        return;
    }
    char grouped[2 * LONGEST_GROUPED];
    char *next = grouped;
    for (size_t i = 0; i <= length; i++) {
        if (i > 0 && i < length && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = number[i];
    }
    print_fact(label, grouped);
}

static void print_clipped(const char *text, int width)
{
    if (strlen(text) > LONGEST_SHOWN)
        print("%.*s...", WIDEST_CYCLES - 3, text);
    else
        print("%-*s", width, text);
}

static void print_moves(const json_t *generator)
{
    const char *moves = text_of(generator, "moves");
    uint64_t length = (uint64_t)json_integer_value(json_object_get(generator, "length"));
    if (!moves)
        print_styled(STYLE_FAINT, "(its moves are past the limit for several blanks)");
    else if (strlen(moves) > LONGEST_SHOWN)
        print_styled(STYLE_FAINT, "(%s moves; --json has them)", format_count(length).text);
    else
        print("%s", moves);
}

static void print_generators(const json_t *record)
{
    const json_t *list = json_object_get(record, "generators");
    size_t shown = json_array_size(list);
    if (shown == 0)
        return;
    size_t width = 0;
    for (size_t i = 0; i < shown; i++) {
        size_t length = strlen(text_of(json_array_get(list, i), "cycles"));
        width = length > width ? length : width;
    }
    print("\nGenerators (each tile takes the next one's place), and their moves from the goal:\n");
    for (size_t i = 0; i < shown; i++) {
        print("  ");
        print_clipped(text_of(json_array_get(list, i), "cycles"),
                      width < WIDEST_CYCLES ? (int)width : WIDEST_CYCLES);
        print("  ");
        print_moves(json_array_get(list, i));
        print("\n");
    }
    uint64_t count = (uint64_t)json_integer_value(json_object_get(record, "generator_count"));
    if (count > shown)
        print("  and %s more\n", format_count(count - shown).text);
}

static void print_elements(const json_t *record)
{
    const json_t *elements = json_object_get(record, "elements");
    size_t next = 0;
    const char *type;
    json_t *value;
    json_object_foreach(json_object_get(record, "cycle_types"), type, value)
    {
        size_t count = (size_t)json_integer_value(value);
        print("\n");
        if (next == 0)
            print_styled(STYLE_FAINT, "The identity");
        else
            print_styled(STYLE_FAINT, "%s of cycle type %s", format_count(count).text, type);
        for (size_t end = next + count, column = LINE_WIDTH; next < end; next++) {
            const char *element = json_string_value(json_array_get(elements, next));
            column += strlen(element) + 2;
            if (column > LINE_WIDTH) {
                print("\n");
                column = strlen(element) + 2;
            }
            print("  %s", element);
        }
    }
    if (elements)
        print("\n");
}

void group_print(json_t *record)
{
    const char *name = text_of(record, "name");
    if (name)
        print_fact("Group", strcmp(name, "1") == 0 ? "1 (trivial)" : name);
    print_number("Order", text_of(record, "order"));
    if (text_of(record, "states")) {
        print_number("Classes", text_of(record, "classes"));
        print_number("States", text_of(record, "states"));
    }
    print("\n");
    print_wrapped(text_of(record, "reason"), 0);
    print_generators(record);
    print_elements(record);
    if (!text_of(record, "permutation"))
        return;
    bool contains = json_is_true(json_object_get(record, "contains"));
    print("\n");
    print_clipped(text_of(record, "permutation"), 0);
    print_styled(contains ? STYLE_GOOD : STYLE_BAD, " is %sin the group.", contains ? "" : "not ");
    print("\n");
}
