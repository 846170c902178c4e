/* Splits text into words, and sets aside what is not data. A label or title is told from data by
 * having no word that is, or is nearly, an item; so a mistyped first line is never dropped. */
#include "text/scan.h"

#include "base/ascii.h"
#include "model/board.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_LABEL = 80, LONGEST_TITLE = 1000, MOST_TITLE_LINES = 20, EXACT_DIGITS = 15 };

/* Numbers. */

static size_t count_digits(const char *text, const char *end)
{
    size_t count = 0;
    while (text + count < end && character_is_digit(text[count]))
        count++;
    return count;
}

static bool begins_with(const char *text, const char *end, const char *start)
{
    return (size_t)(end - text) >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

struct numeral {
    const char *digits;
    size_t whole; /* How many digits come before the point, as it is written. */
    size_t count; /* How many there are in all. */
    size_t point; /* How many come before the point, once the exponent has moved it. */
    bool has_exponent;
};

static int digit_of(const struct numeral *numeral, size_t i)
{
    return i < numeral->count ? numeral->digits[i + (i >= numeral->whole)] - '0' : 0;
}

static bool read_numeral(const char *text, const char *end, struct numeral *numeral)
{
    size_t plain = count_digits(text, end);
    *numeral = (struct numeral){text, plain, plain, plain, false};
    if (text + plain == end || (plain == 0 && *text != '+' && *text != 'n'))
        return plain > 0;
    const char *bracket =
        begins_with(text, end, "np.") ? memchr(text, '(', (size_t)(end - text)) : NULL;
    if (bracket && end[-1] == ')') {
        text = bracket + 1;
        end--;
    }
    text += begins_with(text, end, "+");
    size_t whole = count_digits(text, end);
    bool has_point = begins_with(text + whole, end, ".");
    size_t count = whole + count_digits(text + whole + has_point, end);
    const char *rest = text + count + has_point;
    /* Without a sign or a point, "12e3" is more likely a row in hexadecimal. */
    bool has_exponent = end - rest > 1 && (*rest | ' ') == 'e' && (rest[1] == '+' || has_point);
    size_t exponent = 0;
    if (has_exponent)
        for (rest += 1 + (rest[1] == '+'); count_digits(rest, end) > 0 && exponent < 10; rest++)
            exponent = exponent * 10 + (size_t)(*rest - '0');
    *numeral = (struct numeral){text, whole, count, whole + exponent, has_exponent};
    for (size_t i = numeral->point; i < count; i++)
        if (digit_of(numeral, i) != 0)
            return false;
    return whole > 0 && rest == end;
}

bool scan_whole_number(const char *text, size_t length, uint32_t *value)
{
    struct numeral numeral;
    if (!read_numeral(text, text + length, &numeral))
        return false;
    uint32_t number = 0;
    for (size_t i = 0; i < numeral.point && number <= MAX_TILE; i++)
        number = number * 10 + (uint32_t)digit_of(&numeral, i);
    *value = number <= MAX_TILE ? number : MAX_TILE + 1;
    return true;
}

bool scan_plain_digits(char *text, size_t length)
{
    struct numeral numeral;
    if (!read_numeral(text, text + length, &numeral))
        return false;
    if (numeral.has_exponent ? numeral.point > numeral.count || numeral.point > EXACT_DIGITS
                             : numeral.count == numeral.whole + 3)
        return false;
    for (size_t i = 0; i < numeral.point; i++)
        text[i] = (char)('0' + digit_of(&numeral, i));
    text[numeral.point] = '\0';
    return true;
}

/* Comments. */

size_t scan_error_value(const char *text, size_t length)
{
    static const char *const values[] = {"#N/A",  "#DIV/0!", "#NAME?", "#NULL!",
                                         "#NUM!", "#REF!",   "#VALUE!"};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (begins_with(text, text + length, values[i]))
            return strlen(values[i]);
    return 0;
}

bool scan_is_comment(const char *text, size_t length)
{
    const char *end = text + length;
    if (begins_with(text, end, "#"))
        return scan_error_value(text, length) == 0;
    if (!begins_with(text, end, "```"))
        return begins_with(text, end, "//") || begins_with(text, end, "sep=");
    /* A fence may name a language, but holds no data. */
    for (text += 3; text < end && *text >= 'a' && *text <= 'z';)
        text++;
    return text == end || *text == '\n' || *text == '\r';
}

/* Words. */

static int32_t peek(struct scan *scan)
{
    int32_t character = source_peek(&scan->source);
    if (character <= '~')
        return character;
    return character == 0x2018 || character == 0x2019 ? '\'' : character_simplified(character);
}

static void skip(struct scan *scan)
{
    source_skip(&scan->source);
    scan->at = (const char *)scan->source.next;
    scan->at += scan->source.after_return && scan->at < scan->end && *scan->at == '\n';
}

static bool is_letter(int32_t character)
{
    return ((character | ' ') >= 'a' && (character | ' ') <= 'z') || character >= 0xc0;
}

static unsigned quote_bit(int32_t character)
{
    return character == '"' ? 1 : character == '\'' ? 2 : character == '`' ? 4 : 0;
}

enum { IN_WORD = -1 };

/* What a character adds to a gap. */
static int gap_of(const struct scan *scan, int32_t character)
{
    switch (character) {
    case ' ':
    case '\v':
    case '\f':
        return 0;
    case ':':
    case '=':
        return scan->in_prose ? GAP_LABEL : IN_WORD;
    case ',':
        return GAP_COMMA;
    case ';':
        return GAP_SEMICOLON;
    case '\t':
        return GAP_TAB;
    case '\n':
        return GAP_LINE;
    case '(':
    case '[':
    case '{':
        return GAP_OPEN;
    case ')':
    case ']':
    case '}':
        return GAP_CLOSE;
    default:
        return quote_bit(character) ? GAP_QUOTE : IN_WORD;
    }
}

static bool is_alphanumeric(char byte)
{
    return character_is_digit(byte) || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

/* The fast path: takes the plain letters and digits that come next, and returns how many. */
static size_t take_alphanumerics(struct scan *scan, char *text, size_t room)
{
    size_t count = 0;
    for (; scan->at + count < scan->end && is_alphanumeric(scan->at[count]); count++)
        if (count < room)
            text[count] = scan->at[count];
    if (count > 0) {
        scan->at += count;
        source_resume(&scan->source, scan->at, count);
    }
    return count;
}

/* A quote ends a word only if it closes one; otherwise it is a prime, or a mark between thousands,
 * which the reader must see. */
static void read_word(struct scan *scan)
{
    enum { ROOM = SCAN_TEXT_SIZE - UTF8_SIZE - 1 };
    struct scan_word *word = &scan->word;
    size_t length = 0;
    bool in_call = false; /* Within the brackets of np.int64(7). */
    for (;; skip(scan)) {
        if (length < ROOM) {
            length += take_alphanumerics(scan, word->text + length, ROOM - length);
            length = length < ROOM ? length : ROOM;
        } else {
            take_alphanumerics(scan, NULL, 0);
        }
        int32_t next = peek(scan);
        if (next == ' ' || next == '\n' || next == SOURCE_END || (next == '#' && length > 0))
            break;
        if (next == (in_call ? ')' : '(') && !begins_with(scan->at, scan->end, "(["))
            in_call = !in_call;
        else if (gap_of(scan, next) != IN_WORD && !(quote_bit(next) & ~scan->quotes))
            break;
        if (length < ROOM)
            length += character_to_utf8(character_printable(next), word->text + length);
    }
    word->text[length] = '\0';
    word->length = length;
    word->end = length > 0 ? scan->at : word->start;
    word->is_number = length < ROOM && scan_whole_number(word->text, length, &word->value);
}

static struct scan scan_of(const struct scan_syntax *syntax, const char *start, const char *end)
{
    return (struct scan){.syntax = syntax,
                         .source = source_from_text(start, (size_t)(end - start)),
                         .at = start,
                         .end = end};
}

enum scan_kind scan_classify(const struct scan *scan)
{
    static const char *const missing[] = {"nan", "na", "n/a", "inf", "null", "none"};
    const struct scan_word *word = &scan->word;
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++)
        if (word->text[0] == '#' || ascii_strcasecmp(word->text, missing[i]) == 0)
            return SCAN_MISTYPED;
    if (scan->syntax->classify)
        return scan->syntax->classify(word);
    size_t digits = 0;
    for (const char *c = word->text; *c; c++)
        digits += character_is_digit(*c);
    return word->is_number                                                        ? SCAN_ITEM
           : 2 * digits > strlen(word->text) || character_is_digit(word->text[0]) ? SCAN_MISTYPED
                                                                                  : SCAN_PROSE;
}

struct source scan_characters(const struct scan_word *word)
{
    struct source source = source_from_text(word->start, (size_t)(word->end - word->start));
    source.line = word->line;
    source.column = word->column;
    return source;
}

/* Labels and titles. */

/* The words of a label, or of a line that may be a title. */
struct prose {
    size_t words;
    size_t items; /* How many after the first are items, or nearly. */
    unsigned fields;
    enum scan_kind
        first;    /* The first word's kind; SCAN_ITEM too if it has no letter, or is in brackets. */
    bool is_data; /* It has items after a colon, or a word that is several items. */
    bool is_reserved;
    bool is_alike;
    uint32_t stem;
};

/* A hash of a word's letters, which is 0 for a single letter. */
static uint32_t stem_of(const char *text)
{
    uint32_t stem = 0;
    for (; *text; text++)
        if (is_letter((unsigned char)*text))
            stem = stem * 131 + ((unsigned char)*text | ' ');
    return stem <= 'z' ? 0 : stem;
}

static struct prose read_prose(const struct scan_syntax *syntax, const char *start, const char *end)
{
    struct scan scan = scan_of(syntax, start, end);
    scan.in_prose = true;
    struct prose prose = {.fields = 1, .is_alike = true};
    for (const struct scan_word *word = &scan.word; scan_next(&scan); prose.words++) {
        enum scan_kind kind = scan_classify(&scan);
        uint32_t stem = stem_of(word->text);
        if (prose.words == 0) {
            prose.stem = stem;
            bool has_letter = stem > 0 || is_letter((unsigned char)word->text[0]);
            prose.first = has_letter && word->depth == 0 ? kind : SCAN_ITEM;
        }
        if (word->gap & GAP_FIELD) {
            prose.fields++;
            prose.is_alike &= prose.words > 0 && stem == prose.stem;
        }
        prose.items += prose.words > 0 && kind != SCAN_PROSE;
        prose.is_data |= kind == SCAN_ITEMS ||
                         ((kind == SCAN_ITEM || word->is_number) && (word->gap & GAP_LABEL));
        for (const char *const *name = syntax->reserved; name && *name; name++)
            prose.is_reserved |= ascii_strncasecmp(word->text, *name, strlen(*name)) == 0;
    }
    return prose;
}

static void take_label(struct scan *scan, const struct scan *past, uint32_t stem)
{
    scan->word.gap |= GAP_LABEL;
    scan->word.gap |= scan->has_label && stem == scan->label_stem ? GAP_LIKE_LABEL : 0;
    scan->has_label = true;
    scan->label_stem = stem;
    scan->source = past->source;
    scan->at = past->at;
}

/* Skips the "1.", "1)" or "1:" that numbers a line. */
static bool skip_ordinal(struct scan *scan)
{
    const char *mark = scan->at + count_digits(scan->at, scan->end);
    uint32_t number;
    if (scan->end - mark < 2 || !*mark || !strchr(".):", *mark) ||
        (mark[1] != ' ' && mark[1] != '\t') ||
        !scan_whole_number(scan->at, (size_t)(mark - scan->at), &number))
        return false;
    if (scan->next_ordinal > 0 ? number != scan->next_ordinal : number > 1)
        scan_refuse(scan, scan->source.line, "the lines are numbered, but not 1, 2, 3 and so on");
    scan->next_ordinal = number + 1;
    struct scan past = *scan;
    for (; past.at <= mark; skip(&past))
        peek(&past);
    take_label(scan, &past, 0);
    return true;
}

/* Skips the "Moves:" or "heaps =" that begins a line. */
static bool skip_label(struct scan *scan)
{
    if (!is_letter(peek(scan)) && peek(scan) != '"' && peek(scan) != '_')
        return skip_ordinal(scan);
    size_t plain = 0;
    while (plain < LONGEST_LABEL && scan->at + plain < scan->end &&
           is_alphanumeric(scan->at[plain]))
        plain++;
    if (scan->at + plain == scan->end || scan->at[plain] == '\n')
        return false;
    struct scan past = *scan;
    for (int32_t next; (next = peek(&past)) != ':' && next != '='; skip(&past))
        if (next == '\n' || next == SOURCE_END || next == '#' || next == '/' ||
            past.at - scan->at > LONGEST_LABEL)
            return false;
    struct prose prose = read_prose(scan->syntax, scan->at, past.at);
    /* "R = 3" is no label for moves, but "Step 3:" is one for tiles. */
    if (prose.words == 0 || prose.first >= SCAN_ITEM || prose.is_data || prose.items > 1)
        return false;
    if (prose.is_reserved)
        scan_refuse(scan, scan->source.line, scan->syntax->advice);
    for (; peek(&past) == ':' || peek(&past) == '='; skip(&past))
        continue;
    take_label(scan, &past, prose.stem);
    return true;
}

static void take_gap(struct scan *scan, int32_t character, unsigned gap)
{
    uint64_t line = scan->source.line;
    if (gap == GAP_OPEN || (!scan->word.front && (quote_bit(character) & ~scan->quotes)))
        scan->word.front = scan->at;
    if (gap == GAP_OPEN) {
        scan->depth++;
    } else if (gap == GAP_CLOSE && scan->depth == 0) {
        scan_refuse(scan, line, "a bracket closes nothing");
    } else if (gap == GAP_CLOSE) {
        /* An empty list has no word to show it, so it may only stand alone. */
        if ((scan->word.gap & GAP_OPEN) && (scan->word.end || scan->depth > 1))
            scan_refuse(scan, line, "one of the lists is empty");
        scan->depth--;
    }
    scan->quotes ^= quote_bit(character);
    scan->word.gap |= gap;
    skip(scan);
    if (gap == GAP_CLOSE && !scan->word.closed)
        scan->word.closed = scan->at;
}

/* Skips a comment, if the character that was peeked at begins one. */
static bool skip_comment(struct scan *scan, int32_t next)
{
    if (next != '#' && next != '/' && next != '`' && next != 's')
        return false;
    /* It is judged by characters, not bytes, which may include invisible ones. */
    char start[SCAN_TEXT_SIZE];
    size_t length = 0;
    for (struct source ahead = scan->source;
         length < sizeof start && source_peek(&ahead) != SOURCE_END; source_skip(&ahead))
        start[length++] = (char)(source_peek(&ahead) <= '~' ? source_peek(&ahead) : '?');
    if (!scan_is_comment(start, length))
        return false;
    while (peek(scan) != '\n' && peek(scan) != SOURCE_END)
        skip(scan);
    return true;
}

static void skip_gap(struct scan *scan)
{
    struct scan_word *word = &scan->word;
    bool starts_line = !word->end;
    bool starts_cell = starts_line;
    for (bool is_first = true; peek(scan) != SOURCE_END; is_first = false) {
        int32_t next = peek(scan);
        int32_t sign = next == ' ' && source_peek(&scan->source) != ' ' ? 0xa0 : next;
        int gap = gap_of(scan, next);
        if (skip_comment(scan, next))
            continue;
        if (starts_line && next > ' ' && !scan->in_prose && scan->depth == 0 && skip_label(scan))
            gap = GAP_LABEL;
        else if (gap == IN_WORD)
            return;
        else
            take_gap(scan, next, (unsigned)gap);
        word->separator = is_first ? sign : 0;
        starts_line = gap == GAP_LINE || (starts_line && (gap == 0 || gap == GAP_TAB));
        bool ends_cell = gap == GAP_COMMA || gap == GAP_SEMICOLON;
        word->after_empty_cell =
            gap != GAP_LINE && (word->after_empty_cell || (starts_cell && ends_cell));
        starts_cell |= ends_cell || gap == GAP_LINE;
    }
}

/* Reads a gap, and the word after it. */
static void advance(struct scan *scan)
{
    struct scan_word *word = &scan->word;
    bool is_first = !word->end;
    word->front = NULL;
    word->after_empty_cell = false;
    skip_gap(scan);
    word->start = scan->at;
    word->front = word->front ? word->front : word->start;
    word->line = scan->source.line;
    word->column = scan->source.column;
    word->depth = scan->depth;
    word->is_quoted = scan->quotes != 0;
    read_word(scan);
    if (is_first && word->closed && scan_has_word(scan))
        scan_refuse(scan, word->line, "one of the lists is empty");
}

bool scan_next(struct scan *scan)
{
    struct scan_word *word = &scan->word;
    bool is_first = !word->end;
    uint64_t line = word->line;
    word->gap = 0;
    word->separator = 0;
    word->closed = NULL;
    advance(scan);
    if (scan->is_indexed && (is_first || (word->gap & GAP_LINE)) && scan_has_word(scan)) {
        word->gap |= GAP_LABEL | GAP_LIKE_LABEL;
        advance(scan);
    }
    /* The name in "array([" is no part of the list. */
    if (begins_with(scan->at, scan->end, "([") && scan_classify(scan) == SCAN_PROSE)
        advance(scan);
    if (scan_has_word(scan))
        return true;
    if (scan->depth > 0)
        scan_refuse(scan, line, "a bracket is never closed");
    else if ((word->gap & GAP_LABEL) && !(word->gap & (GAP_OPEN | GAP_QUOTE)))
        scan_refuse(scan, line, "nothing follows the label");
    return false;
}

/* Skips a line, and reads its words. One that is too long for a title counts as data. */
static struct prose skip_line(struct scan *scan)
{
    const char *start = scan->at;
    for (; peek(scan) != '\n' && peek(scan) != SOURCE_END; skip(scan))
        if (scan->at - start > LONGEST_TITLE)
            return (struct prose){.words = 1, .is_data = true};
    struct prose prose = read_prose(scan->syntax, start, scan->at);
    skip(scan);
    return prose;
}

/* A title has an empty line below it, and may then hold a number. Only the last line above the data
 * needs none, as any other word in a column is a bad item. */
static void skip_titles(struct scan *scan)
{
    struct scan ahead = *scan;
    for (int i = 0; i < MOST_TITLE_LINES && peek(&ahead) != SOURCE_END; i++) {
        struct scan label = ahead;
        struct prose title = skip_line(&ahead);
        if (title.words == 0)
            continue;
        uint64_t line = label.source.line;
        struct scan below = ahead;
        bool is_set_off = skip_line(&below).words == 0;
        bool is_label = skip_label(&label) && skip_line(&label).words == 0;
        below = ahead;
        if (title.first != SCAN_PROSE || title.is_data || is_label || title.items > is_set_off ||
            !scan_next(&below))
            return;
        if (title.is_reserved)
            scan_refuse(scan, line, scan->syntax->advice);
        scan->source = ahead.source;
        scan->at = ahead.at;
        scan->title_line = line;
        scan->headings = is_set_off ? 0 : title.fields;
        scan->headings_alike = scan->headings > 1 && title.is_alike;
        if (!is_set_off)
            return;
    }
}

/* How many lines there are, if each has two words, and the first counts up from 0 or 1; or 0. */
static size_t count_indexed_lines(struct scan scan)
{
    size_t lines = 0;
    for (uint32_t first = 0; scan_next(&scan); lines++) {
        struct scan_word index = scan.word;
        first = lines == 0 && index.value == 1 ? 1 : first;
        if (!index.is_number || index.value != first + lines || index.depth > 0 ||
            (index.gap & GAP_LABEL) || (lines > 0 && !(index.gap & GAP_LINE)) ||
            !scan_next(&scan) || (scan.word.gap & GAP_LINE))
            return 0;
    }
    return lines;
}

struct scan scan_start(const struct scan_syntax *syntax, const char *text, size_t length)
{
    struct scan scan = scan_of(syntax, text, text + length);
    skip_titles(&scan);
    size_t indexed = scan.headings_alike ? 0 : count_indexed_lines(scan);
    /* Where the items are numbers too, only a heading shows that the first column is an index. */
    scan.is_indexed = indexed > 1 && (syntax->classify || scan.headings == 2);
    if (indexed > 2 && !scan.is_indexed)
        scan_refuse(&scan, scan.source.line,
                    "the first column may only number the lines; if so, write \"1.\" for 1, and if "
                    "not, put all the numbers on one line");
    scan_next(&scan);
    return scan;
}

const char *scan_past_title(fifteen_context *context, const struct scan_syntax *syntax,
                            const char *text, const char *end)
{
    struct scan scan = scan_of(syntax, text, end);
    skip_titles(&scan);
    scan_note_title(context, &scan);
    return scan.at;
}

const char *scan_past_label(const struct scan_syntax *syntax, const char *text, const char *end)
{
    struct scan scan = scan_of(syntax, text, end);
    return skip_label(&scan) ? scan.at : text;
}

void scan_refuse(struct scan *scan, uint64_t line, const char *fault)
{
    if (scan->fault)
        return;
    scan->fault = fault;
    scan->fault_line = line > 0 ? line : 1;
}

void scan_note_title(fifteen_context *context, const struct scan *scan)
{
    if (scan->title_line > 0)
        context_note(context, "the %s are read from below the title in line %" PRIu64,
                     scan->syntax->noun, scan->title_line);
    if (scan->is_indexed)
        context_note(context, "the first column is read as numbering the lines");
}
