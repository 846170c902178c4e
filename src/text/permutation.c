/* Parses a product of permutations by recursive descent, and evaluates it on the way:
 *
 *     text    = points | product
 *     product = factor { ["*"] factor }
 *     factor  = atom { "'" | "^" exponent | "^" atom }
 *     atom    = "(" points ")" | "[" points "]" | "(" product ")" | "e"
 */
#include "algebra/permutation.h"
#include "base/memory.h"
#include "text/permutation_symbols.h"
#include "text/source.h"

#include "base/ascii.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Which character of the text, counting from 1, is at `place`. */
static size_t symbol_position(const char *text, const char *place)
{
    size_t position = 1;
    for (; text < place; text++)
        position += (*text & 0xc0) != 0x80;
    return position;
}

enum { MAX_BYTES = 16 << 20, MAX_NESTING = 20, MAX_POWERS = 10 };

struct expression {
    fifteen_context *context;
    const char *text;
    const char *end;
    struct symbol next;
    fifteen_status status; /* After a failure, the next symbol is always the end. */
    struct calculator calculator;
    uint32_t degree;
    uint32_t *lists; /* For each point, the number of the last list that named it. */
    uint32_t list;
    unsigned nesting;
    bool has_spaced_points;
    bool has_ten;
};

static void PRINTF_LIKE(4, 5) refuse(struct expression *expression, fifteen_status status,
                                     const char *place, const char *format, ...)
{
    if (expression->status != FIFTEEN_OK)
        return;
    char cause[MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    expression->status = FAIL(expression->context, status, "position %zu: %s",
                              symbol_position(expression->text, place), cause);
    expression->next = symbol_at(expression->end, expression->end);
}

static void refuse_next(struct expression *expression, const char *wanted)
{
    struct symbol next = expression->next;
    int length = next.end - next.start < 20 ? (int)(next.end - next.start) : 20;
    if (next.kind == SYMBOL_END)
        refuse(expression, FIFTEEN_BAD_INPUT, next.start, "expected %s, but the text ends", wanted);
    else if (length == 1 && !ascii_isprint(*next.start))
        refuse(expression, FIFTEEN_BAD_INPUT, next.start, "expected %s, not the byte 0x%02x",
               wanted, (unsigned char)*next.start);
    else
        refuse(expression, FIFTEEN_BAD_INPUT, next.start, "expected %s, not \"%.*s\"", wanted,
               length, next.start);
}

static struct symbol after(const struct expression *expression, struct symbol symbol)
{
    return symbol_at(symbol.end, expression->end);
}

static bool accept(struct expression *expression, int kind)
{
    bool found = expression->next.kind == kind;
    if (found)
        expression->next = after(expression, expression->next);
    return found;
}

static void add_point(struct expression *expression, struct symbol number, struct cycles *list)
{
    int64_t value = number.value;
    if (value == 0) {
        refuse(expression, FIFTEEN_BAD_INPUT, number.start, "points are numbered from 1, not 0");
    } else if (value > MAX_POINTS) {
        refuse(expression, FIFTEEN_UNSUPPORTED, number.start,
               "this point is past the limit of 1,000,000");
    } else if (expression->lists[value - 1] == expression->list) {
        refuse(expression, FIFTEEN_BAD_INPUT, number.start, "the point %d is repeated", (int)value);
    } else {
        expression->lists[value - 1] = expression->list;
        if (value > expression->degree)
            expression->degree = (uint32_t)value;
        cycles_push(list, (uint32_t)value - 1);
    }
}

/* Reads a number that is alone in its brackets. Books write (1 2 3) as (123) while no point passes
 * 9, but some also list fixed points, such as (12). A text that lists the fixed point 12 mentions
 * the point 10 as well, which tells the two apart. */
static void add_lone_number(struct expression *expression, struct symbol number, bool in_cycle,
                            struct cycles *list)
{
    bool is_short = number.digits <= 1;
    if (is_short || (in_cycle && expression->has_ten)) {
        add_point(expression, number, list);
    } else if (in_cycle && expression->has_spaced_points) {
        refuse(expression, FIFTEEN_BAD_INPUT, number.start,
               "this could be a fixed point or a cycle of digits; leave it out, or add spaces");
    } else {
        struct source source = source_from_text(number.start, (size_t)(number.end - number.start));
        for (; source_peek(&source) != SOURCE_END; source_skip(&source)) {
            number.value = source_peek_simplified(&source) - '0';
            add_point(expression, number, list);
            number.start = (const char *)source.next;
        }
    }
}

/* Reads a list of points into `list`, as a cycle that is not yet closed. */
static void read_points(struct expression *expression, bool in_cycle, struct cycles *list)
{
    expression->list++;
    struct symbol number = expression->next;
    for (bool is_first = true; accept(expression, SYMBOL_NUMBER); is_first = false) {
        /* In a cycle, a semicolon could mean that another begins. */
        if ((accept(expression, SYMBOL_COMMA) || (!in_cycle && accept(expression, ';'))) &&
            expression->next.kind != SYMBOL_NUMBER && expression->next.kind != ']')
            refuse_next(expression, "a point after the comma");
        if (is_first && expression->next.kind != SYMBOL_NUMBER)
            add_lone_number(expression, number, in_cycle, list);
        else
            add_point(expression, number, list);
        number = expression->next;
    }
}

static void read_one_line(struct expression *expression, struct cycles *value)
{
    const char *start = expression->next.start;
    struct cycles list = {.context = expression->context};
    read_points(expression, false, &list);
    int kind = expression->next.kind;
    if (kind != ']' && kind != SYMBOL_END)
        refuse_next(expression, "a point");
    for (uint32_t point = 0; !list.failed && point < list.length; point++)
        if (expression->lists[point] != expression->list)
            refuse(expression, FIFTEEN_BAD_INPUT, start,
                   "one-line notation must list each of 1 to %zu, but %u is missing; a cycle goes "
                   "in round brackets",
                   list.length, point + 1);
    if (expression->status == FIFTEEN_OK && !list.failed)
        *value = cycles_of(expression->context, list.points, (uint32_t)list.length);
    value->failed |= list.failed;
    cycles_clear(&list);
}

static void close_bracket(struct expression *expression, struct symbol opening, int closing)
{
    if (accept(expression, closing))
        return;
    int kind = expression->next.kind;
    if (kind == SYMBOL_END || kind == '(' || kind == '[')
        refuse(expression, FIFTEEN_BAD_INPUT, opening.start, "this \"%c\" is never closed",
               opening.kind);
    else
        refuse_next(expression, (const char[]){'"', (char)closing, '"', '\0'});
}

static bool begins_atom(struct symbol symbol)
{
    return symbol.kind == '(' || symbol.kind == '[' || symbol.kind == SYMBOL_IDENTITY;
}

static void read_product(struct expression *expression, struct cycles *product);

static void read_atom(struct expression *expression, struct cycles *value)
{
    struct symbol opening = expression->next;
    if (accept(expression, '[')) {
        read_one_line(expression, value);
        close_bracket(expression, opening, ']');
    } else if (accept(expression, '(')) {
        if (++expression->nesting > MAX_NESTING)
            refuse(expression, FIFTEEN_UNSUPPORTED, opening.start,
                   "brackets are nested past the limit of %d", MAX_NESTING);
        if (begins_atom(expression->next))
            read_product(expression, value);
        else
            read_points(expression, true, value);
        cycles_close(value);
        close_bracket(expression, opening, ')');
        expression->nesting--;
    } else if (!accept(expression, SYMBOL_IDENTITY)) {
        refuse_next(expression, "a permutation such as (1 2 3) or [2 3 1]");
    }
}

/* Whether a "^" is followed by a number, which may be in brackets, rather than by an atom. */
static bool exponent_is_next(const struct expression *expression)
{
    if (expression->next.kind != '(')
        return !begins_atom(expression->next);
    struct symbol inside = after(expression, expression->next);
    return inside.kind == '-' ||
           (inside.kind == SYMBOL_NUMBER && after(expression, inside).kind == ')');
}

static int64_t read_exponent(struct expression *expression)
{
    struct symbol opening = expression->next;
    bool bracketed = accept(expression, '(') || accept(expression, '{');
    bool negative = accept(expression, '-');
    struct symbol number = expression->next;
    if (!accept(expression, SYMBOL_NUMBER)) {
        refuse_next(expression, "a power, or a permutation to conjugate by");
        return 1;
    }
    if (number.value == INT64_MAX)
        refuse(expression, FIFTEEN_UNSUPPORTED, number.start,
               "this power is past the limit of %d digits", MAX_NUMBER_DIGITS);
    if (bracketed)
        close_bracket(expression, opening, opening.kind == '(' ? ')' : '}');
    return negative ? -number.value : number.value;
}

static void read_conjugator(struct expression *expression, struct cycles *value)
{
    struct cycles by = {.context = expression->context};
    read_atom(expression, &by);
    if (begins_atom(expression->next))
        refuse(expression, FIFTEEN_BAD_INPUT, expression->next.start,
               "this could belong to the conjugation or follow it; put brackets round all that "
               "you conjugate by, or a * here");
    product_conjugate(&expression->calculator, value, &by);
    cycles_clear(&by);
}

static void read_factor(struct expression *expression, struct cycles *value)
{
    read_atom(expression, value);
    for (unsigned powers = 1;; powers++) {
        const char *place = expression->next.start;
        if (accept(expression, SYMBOL_INVERSE))
            product_raise(&expression->calculator, value, -1);
        else if (!accept(expression, '^'))
            return;
        else if (exponent_is_next(expression))
            product_raise(&expression->calculator, value, read_exponent(expression));
        else
            read_conjugator(expression, value);
        if (powers > MAX_POWERS)
            refuse(expression, FIFTEEN_UNSUPPORTED, place,
                   "this is past the limit of %d powers in a row", MAX_POWERS);
    }
}

static void read_product(struct expression *expression, struct cycles *product)
{
    do {
        struct cycles factor = {.context = expression->context};
        read_factor(expression, &factor);
        product_extend(product, &factor);
    } while (accept(expression, SYMBOL_TIMES) || begins_atom(expression->next));
}

/* A first pass over the text: notes how points are written, and returns an upper bound on them. */
static uint32_t scan_numbers(struct expression *expression)
{
    int64_t highest = 9;
    int previous = SYMBOL_END;
    for (struct symbol symbol = expression->next; symbol.kind != SYMBOL_END;
         previous = symbol.kind, symbol = after(expression, symbol)) {
        if (symbol.kind != SYMBOL_NUMBER)
            continue;
        int64_t value = symbol.value;
        bool is_spaced = previous == SYMBOL_NUMBER || previous == SYMBOL_COMMA;
        expression->has_spaced_points |= is_spaced;
        expression->has_ten |= value == 10 && (is_spaced || previous == '(');
        if (value > highest && value <= MAX_POINTS)
            highest = value;
    }
    return (uint32_t)highest;
}

static fifteen_status evaluate(struct expression *expression, fifteen_permutation **permutation)
{
    struct cycles product = {.context = expression->context};
    if (expression->next.kind == SYMBOL_NUMBER)
        read_one_line(expression, &product);
    else
        read_product(expression, &product);
    if (expression->next.kind == ')' || expression->next.kind == ']')
        refuse(expression, FIFTEEN_BAD_INPUT, expression->next.start, "this \"%c\" closes nothing",
               expression->next.kind);
    if (expression->next.kind != SYMBOL_END)
        refuse_next(expression, "another factor");
    product_load(&expression->calculator, &product);
    bool failed = product.failed;
    cycles_clear(&product);
    if (expression->status != FIFTEEN_OK)
        return expression->status;
    if (failed)
        return FAIL_NO_MEMORY(expression->context);
    return permutation_create(expression->context, expression->calculator.images,
                              expression->degree, permutation);
}

fifteen_status fifteen_permutation_parse(fifteen_context *context, const char *text, size_t length,
                                         fifteen_product_direction direction,
                                         fifteen_permutation **permutation)
{
    *permutation = NULL;
    if (permutation_check_direction(context, direction) != FIFTEEN_OK)
        return FIFTEEN_BAD_INPUT;
    if (length > MAX_BYTES)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "the product is past the limit of 16 MiB");
    const char *start = text;
    const char *end = text + length;
    symbols_trim(context, &start, &end);
    struct expression expression = {
        .context = context, .text = text, .end = end, .next = symbol_at(start, end)};
    uint32_t room = scan_numbers(&expression);
    uint32_t *arrays = memory_allocate(context, room, 2 * sizeof *arrays);
    if (!arrays)
        return FAIL_NO_MEMORY(context);
    images_set_identity(arrays, room);
    expression.calculator = (struct calculator){direction, arrays};
    expression.lists = arrays + room;
    fifteen_status status = evaluate(&expression, permutation);
    memory_free(context, arrays);
    return status;
}
