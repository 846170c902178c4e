/* Splits the text of permutations into symbols, and a list of them into its products. */
#include "text/permutation_symbols.h"

#include "base/ascii.h"
#include "model/board.h"
#include "text/scan.h"

#include <fifteen/permutation.h>

#include <string.h>

/* The first match counts, so a spelling must come before any that is a prefix of it. */
static const struct symbol_spelling {
    const char *text;
    int kind;
} spellings[] = {
    {"(", '('},
    {")", ')'},
    {" ", ' '},
    {",", SYMBOL_COMMA},
    {";", ';'},
    {"\"", ' '},
    {"[", '['},
    {"]", ']'},
    {"{", '{'},
    {"}", '}'},
    {"\t", ' '},
    {"\r", '\n'},
    {"\n", '\n'},
    {"^", '^'},
    {"**", '^'},
    {"-", '-'},
    {"*", SYMBOL_TIMES},
    {"o", SYMBOL_TIMES},
    {"'", SYMBOL_INVERSE},
    {"e", SYMBOL_IDENTITY},
    {"id", SYMBOL_IDENTITY},
    {"\u2018", SYMBOL_INVERSE}, /* Single quotes, and the prime */
    {"\u2019", SYMBOL_INVERSE},
    {"\u2032", SYMBOL_INVERSE},
    {"\u2218", SYMBOL_TIMES},         /* Ring */
    {"\u00b7", SYMBOL_TIMES},         /* Middle dot */
    {"\u22c5", SYMBOL_TIMES},         /* Dot operator */
    {"\u207b\u00b9", SYMBOL_INVERSE}, /* Superscript -1 */
};

static bool begins_with(const char *text, const char *end, const char *start)
{
    return (size_t)(end - text) >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

/* A number as a program writes it, such as 7.0 or np.int64(7), unless its kind is unknown. */
static struct symbol numeral_at(const char *start, const char *end)
{
    bool is_call = *start == 'n';
    char text[SCAN_TEXT_SIZE];
    size_t length = 0;
    for (; start + length < end && length + 1 < sizeof text; length++) {
        text[length] = start[length];
        if (is_call ? length > 0 && text[length - 1] == ')'
                    : !strchr("0123456789.eE+", text[length]))
            break;
    }
    uint32_t value;
    if (!scan_whole_number(text, length, &value) || !scan_plain_digits(text, length))
        return (struct symbol){.kind = SYMBOL_UNKNOWN, .start = start, .end = start + length};
    return (struct symbol){SYMBOL_NUMBER, start, start + length,
                           value > MAX_TILE ? INT64_MAX : value, 0};
}

static struct symbol number_at(const char *start, const char *end)
{
    struct symbol number = {.kind = SYMBOL_NUMBER, .start = start, .end = start};
    struct source source = source_from_text(start, (size_t)(end - start));
    for (int32_t digit; character_is_digit(digit = source_peek_simplified(&source));
         source_skip(&source)) {
        number.value =
            ++number.digits > MAX_NUMBER_DIGITS ? INT64_MAX : number.value * 10 + (digit - '0');
        number.end = (const char *)source.next;
    }
    bool goes_on = begins_with(number.end, end, ".") || begins_with(number.end, end, "e+") ||
                   begins_with(number.end, end, "E+");
    return goes_on && character_is_digit(*start) ? numeral_at(start, end) : number;
}

/* The spelling that the text begins with, or NULL. */
static const struct symbol_spelling *spelling_at(const char *start, const char *end)
{
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (*start == spellings[i].text[0] && begins_with(start, end, spellings[i].text))
            return &spellings[i];
    return NULL;
}

static struct symbol symbol_or_space_at(const char *start, const char *end)
{
    struct symbol symbol = {.kind = SYMBOL_END, .start = start, .end = start};
    if (start == end)
        return symbol;
    const struct symbol_spelling *spelling =
        character_is_digit(*start) ? NULL : spelling_at(start, end);
    if (spelling)
        return (struct symbol){
            .kind = spelling->kind, .start = start, .end = start + strlen(spelling->text)};
    struct source source = source_from_text(start, (size_t)(end - start));
    int32_t character = source_peek_simplified(&source);
    if (character_is_digit(character))
        return number_at(start, end);
    if (begins_with(start, end, "np."))
        return numeral_at(start, end);

    symbol.kind = ' ';
    if (scan_is_comment(start, (size_t)(end - start))) {
        while (symbol.end < end && *symbol.end != '\n' && *symbol.end != '\r')
            symbol.end++;
        return symbol;
    }
    /* A source leaves out what is invisible, such as a byte order mark. */
    symbol.end = (const char *)source.next;
    const char *last = symbol.end - 1;
    if (last > start && *last > 0 && character == (*last == '\r' ? '\n' : *last)) {
        symbol.end = last;
    } else if (character != SOURCE_END || source.binary) {
        char ascii = (char)(character > 0 && character <= '~' ? character : '?');
        spelling = spelling_at(&ascii, &ascii + 1);
        symbol.kind = spelling ? spelling->kind : SYMBOL_UNKNOWN;
    }
    return symbol;
}

struct symbol symbol_at(const char *next, const char *end)
{
    struct symbol symbol = symbol_or_space_at(next, end);
    while (symbol.kind == ' ' || symbol.kind == '\n')
        symbol = symbol_or_space_at(symbol.end, end);
    return symbol;
}

/* What is round a product. */

static enum scan_kind classify(const struct scan_word *word)
{
    if (word->is_number || strchr(word->text, '('))
        return SCAN_ITEM;
    bool is_identity = strcmp(word->text, "e") == 0 || strcmp(word->text, "id") == 0;
    return is_identity || character_is_digit(word->text[0]) ? SCAN_MISTYPED : SCAN_PROSE;
}

static const struct scan_syntax syntax = {.noun = "permutations", .classify = classify};

/* The first symbol after any label. A number is an ordinal only in front of a bracket. */
static struct symbol past_label(struct symbol first, const char *end)
{
    struct symbol next = symbol_at(scan_past_label(&syntax, first.start, end), end);
    bool is_ordinal = first.start < end && character_is_digit(*first.start);
    return is_ordinal && next.kind != '(' && next.kind != '[' ? first : next;
}

static bool is_separator(struct symbol symbol)
{
    return symbol.kind == SYMBOL_COMMA || symbol.kind == ';';
}

/* The last symbol that is no separator. */
static struct symbol last_symbol(struct symbol first, const char *end)
{
    struct symbol last = first;
    for (; first.kind != SYMBOL_END; first = symbol_at(first.end, end))
        last = is_separator(first) ? last : first;
    return last;
}

/* Steps inside a call such as "array([2, 1])" or GAP's "Group((1,2), (2,3))". */
static bool unwrap_call(struct symbol *first, const char **end)
{
    const char *bracket = first->start;
    while (bracket < *end && (ascii_isalpha(*bracket) || *bracket == '.'))
        bracket++;
    bool is_call = begins_with(first->start, *end, "Group(") ||
                   (first->kind == SYMBOL_UNKNOWN && begins_with(bracket, *end, "(["));
    if (!is_call || last_symbol(*first, *end).kind != ')')
        return false;
    *end = last_symbol(*first, *end).start;
    *first = symbol_at(bracket + 1, *end);
    return true;
}

/* The separator that ends the product. A comma between bare numbers does not, as it belongs to
 * one-line notation. */
static struct symbol end_of_product(struct symbol symbol, const char *end, bool in_list)
{
    bool is_bare = !in_list;
    for (int depth = 0; symbol.kind != SYMBOL_END; symbol = symbol_or_space_at(symbol.end, end)) {
        int kind = symbol.kind;
        depth += (kind == '(' || kind == '[') - (kind == ')' || kind == ']');
        is_bare &= kind == SYMBOL_NUMBER || kind == SYMBOL_COMMA || kind == ' ';
        if (depth <= 0 &&
            (kind == ';' || (kind == '\n' && !in_list) || (kind == SYMBOL_COMMA && !is_bare)))
            break;
    }
    return symbol;
}

void symbols_trim(fifteen_context *context, const char **start, const char **end)
{
    struct symbol first = symbol_at(scan_past_title(context, &syntax, *start, *end), *end);
    while (is_separator(first))
        first = symbol_at(first.end, *end);
    first = past_label(first, *end);
    if (!begins_with(first.start, *end, "Group("))
        unwrap_call(&first, end);
    struct symbol last = last_symbol(first, *end);
    bool is_quoted =
        first.kind == SYMBOL_INVERSE && last.kind == SYMBOL_INVERSE && last.start > first.start;
    *start = is_quoted ? first.end : first.start;
    *end = is_quoted ? last.start : last.end;
    if (first.kind != SYMBOL_NUMBER && memchr(*start, '\n', (size_t)(*end - *start)) &&
        end_of_product(first, *end, false).kind == '\n')
        context_note(context, "the lines are read as one product");
}

/* Lists of products. */

/* Steps inside square brackets, unless they are those of one-line notation. */
static bool unwrap_list(struct symbol *first, const char **end)
{
    struct symbol inside = symbol_at(first->end, *end);
    if (first->kind != '[' || inside.kind == SYMBOL_NUMBER || last_symbol(inside, *end).kind != ']')
        return false;
    *end = last_symbol(inside, *end).start;
    *first = symbol_at(inside.start, *end);
    return true;
}

void fifteen_permutations_split(fifteen_context *context, const char *text, size_t length,
                                fifteen_part_function visit, void *user)
{
    const char *end = text + length;
    struct symbol first = symbol_at(scan_past_title(context, &syntax, text, end), end);
    struct symbol inside = past_label(first, end);
    bool in_list = unwrap_call(&inside, &end);
    in_list |= unwrap_list(&inside, &end);
    first = in_list ? inside : first;
    bool may_be_wrapped = false;
    for (uint64_t line = 1; first.kind != SYMBOL_END;) {
        if (is_separator(first)) {
            first = symbol_at(first.end, end);
            continue;
        }
        for (; text < first.start; text++)
            line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
        struct symbol stop = end_of_product(past_label(first, end), end, in_list);
        size_t size = (size_t)(stop.start - first.start);
        if (!visit(user, first.start, size, line))
            return;
        /* GAP, which writes commas, breaks a long permutation between its cycles. */
        bool has_commas = memchr(first.start, ',', size);
        first = symbol_at(stop.end, end);
        may_be_wrapped |= has_commas && stop.kind == '\n' && first.kind == '(';
    }
    if (may_be_wrapped)
        context_note(context, "each line is read as a permutation of its own; if one goes on over "
                              "several lines, write the list as [ A, B ]");
}
