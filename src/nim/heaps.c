/* Reading a position. */
#include "nim/heaps.h"

#include "base/memory.h"
#include "text/source.h"

#include <string.h>

enum {
    MAX_HEAPS = 1000000,
    MAX_DIGITS = 10000,
    /* Converting a heap takes time as the square of its digits. */
    SHORT_HEAP_DIGITS = 100,
    MAX_LONG_DIGITS = 10000000,
    WORD_SIZE = 34000, /* The largest heap has 33,220 binary digits. */
    BUFFER_SIZE = 1 << 16,
    QUOTED_SIZE = 32,
};

struct reading {
    fifteen_context *context;
    struct source source;
    fifteen_nim_position *position;
    size_t capacity;
    struct text text;
    size_t long_digits; /* Of all the heaps that are not short. */
    bool had_comma, had_semicolon, had_bracket;
    bool after_comma; /* A comma lies between this word and the one before, */
    bool glued;       /* and nothing else does. */
    int32_t joint;    /* The one character between them, or 0 if there are more. */
    bool in_quotes;
    /* Signs that the writer may have meant something else. */
    bool had_row;          /* A line with several heaps. */
    bool had_group;        /* Three digits glued to a comma. */
    bool had_spaced_group; /* Or to a space. */
    bool had_bare_gap;     /* Two heaps with no comma between them. */
    size_t lines;          /* That hold heaps. */
    uint64_t word_line;
    size_t length;
    char word[WORD_SIZE + UTF8_SIZE + 1];
    char buffer[BUFFER_SIZE];
};

static bool is_separator(int32_t character)
{
    return character > 0 && character <= '~' && !character_is_digit(character) &&
           strchr(" \t\n\v\f,;()[]{}\"'#", character);
}

static fifteen_status skip_comment(struct reading *reading)
{
    int32_t first = source_peek(&reading->source);
    if (first >= 'A' && first <= 'Z')
        return FAIL(reading->context, FIFTEEN_BAD_INPUT,
                    "heap %zu looks like a spreadsheet's error, such as #N/A; for a comment, put a "
                    "space after the #",
                    reading->position->count + 1);
    source_skip_line(&reading->source);
    return FIFTEEN_OK;
}

/* Stops at a word or at the end. Lists may be written as programs and spreadsheets write them. */
static fifteen_status skip_separators(struct reading *reading)
{
    struct source *source = &reading->source;
    reading->after_comma = false;
    size_t skipped = 0;
    for (int32_t next; is_separator(next = source_peek_simplified(source)); skipped++) {
        bool opens = next == '(' || next == '[' || next == '{';
        if (opens && reading->had_bracket)
            return FAIL(reading->context, FIFTEEN_BAD_INPUT,
                        "a second list begins, but a position is one list of heaps");
        reading->had_bracket |= opens;
        reading->in_quotes ^= next == '"';
        reading->joint = skipped == 0 ? source_peek(source) : 0;
        reading->after_comma |= next == ',';
        reading->had_semicolon |= next == ';';
        source_skip(source);
        if (next == '#' && skip_comment(reading) != FIFTEEN_OK)
            return FIFTEEN_BAD_INPUT;
    }
    reading->had_comma |= reading->after_comma;
    reading->glued = reading->after_comma && skipped == 1 && reading->position->count > 0;
    if (reading->had_comma && reading->had_semicolon)
        return FAIL(reading->context, FIFTEEN_BAD_INPUT,
                    "among semicolons a comma may be part of a number; split heaps by only one");
    return FIFTEEN_OK;
}

static void read_word(struct reading *reading)
{
    reading->length = 0;
    while (reading->length < WORD_SIZE) {
        int32_t next = source_peek_simplified(&reading->source);
        if (next == SOURCE_END || is_separator(next))
            break;
        if (character_is_digit(next))
            reading->word[reading->length++] = (char)next;
        else
            reading->length +=
                character_to_utf8(character_printable(next), reading->word + reading->length);
        source_skip(&reading->source);
    }
    /* As a program writes a whole number among fractions. More zeros could be thousands. */
    if (reading->length > 2 && reading->length < WORD_SIZE &&
        memcmp(reading->word + reading->length - 2, ".0", 2) == 0)
        reading->length -= 2;
    reading->word[reading->length] = '\0';
}

static fifteen_status refuse_word(const struct reading *reading, fifteen_status status,
                                  const char *fault)
{
    size_t shown = reading->length < QUOTED_SIZE ? reading->length : QUOTED_SIZE;
    while ((reading->word[shown] & 0xc0) == 0x80)
        shown--;
    return FAIL(reading->context, status, "heap %zu, \"%.*s%s\", %s", reading->position->count + 1,
                (int)shown, reading->word, shown < reading->length ? "..." : "", fault);
}

static bool is_binary(const char *word)
{
    return word[0] == '0' && (word[1] == 'b' || word[1] == 'B');
}

static bool consists_of(const char *word, const char *characters)
{
    return *word && !word[strspn(word, characters)];
}

/* Says why a word is no heap, if it is none. */
static const char *word_fault(const char *word, bool glued)
{
    if (is_binary(word))
        return consists_of(word + 2, "01") ? NULL : "is not binary: only 0 and 1 may follow 0b";
    if (consists_of(word, "0123456789"))
        return glued && word[0] == '0' && strlen(word) == 3
                   ? "looks like part of a larger number; commas split heaps, so write 1000 for "
                     "1,000"
                   : NULL;
    if (word[0] == '-' && consists_of(word + 1, "0123456789.b"))
        return "is negative; a heap has 0 or more stones";
    if (consists_of(word, "0123456789./eE+-") && strpbrk(word, "0123456789"))
        return "is not a whole number in plain digits";
    return "is not a number; write a heap in decimal (11) or in binary (0b1011)";
}

static fifteen_status refuse_size(const struct reading *reading)
{
    return refuse_word(reading, FIFTEEN_UNSUPPORTED, "is past the limit of 10,000 decimal digits");
}

static fifteen_status add_heap(struct reading *reading, const char *digits, unsigned base)
{
    fifteen_nim_position *position = reading->position;
    struct text *text = &reading->text;
    while (digits[0] == '0' && digits[1])
        digits++;
    size_t count = (size_t)(reading->word + reading->length - digits);
    if (reading->length >= WORD_SIZE || (base == 10 && count > MAX_DIGITS))
        return refuse_size(reading);
    reading->long_digits += count > SHORT_HEAP_DIGITS ? count : 0;
    if (reading->long_digits > MAX_LONG_DIGITS)
        return FAIL(reading->context, FIFTEEN_UNSUPPORTED,
                    "the heaps of over 100 digits are past the limit of 10,000,000 digits in all");
    struct heap *heaps = memory_reserve(reading->context, position->heaps, &reading->capacity,
                                        position->count + 1, sizeof *heaps);
    if (!heaps)
        return FAIL_NO_MEMORY(reading->context);
    position->heaps = heaps;

    if (position->count > 0)
        text_append_char(text, ' ');
    struct heap heap = {.start = text->length};
    if (!big_parse(reading->context, &heap.size, digits, count, base))
        return FAIL_NO_MEMORY(reading->context);
    if (base == 10)
        text_append(text, digits, count);
    else
        text_append_big(text, &heap.size);
    heap.end = text->length;
    fifteen_status status = heap.end - heap.start > MAX_DIGITS ? refuse_size(reading) : FIFTEEN_OK;
    heaps[position->count++] = heap;
    return status;
}

/* Whether the word may be the next three digits of the one before, which had this many. */
static bool may_be_group(const struct reading *reading, size_t previous_length)
{
    return previous_length > 0 && previous_length <= 3 && reading->length == 3 &&
           consists_of(reading->word, "0123456789");
}

/* As a spreadsheet writes 1500: with a no-break space, an apostrophe, or a comma in quotes. */
static bool joint_marks_thousands(const struct reading *reading)
{
    int32_t joint = reading->joint;
    return joint == 0x00a0 || joint == 0x202f || joint == 0x2009 || joint == '\'' ||
           joint == 0x2019 || (joint == ',' && reading->in_quotes);
}

static fifteen_status read_heap(struct reading *reading)
{
    if (reading->position->count == MAX_HEAPS)
        return FAIL(reading->context, FIFTEEN_UNSUPPORTED,
                    "the position is past the limit of 1,000,000 heaps");
    bool same_line = reading->source.line == reading->word_line;
    reading->had_row |= same_line;
    reading->lines += !same_line;
    reading->word_line = reading->source.line;

    size_t previous_length = reading->length;
    read_word(reading);
    if (may_be_group(reading, previous_length)) {
        if (joint_marks_thousands(reading))
            return refuse_word(reading, FIFTEEN_BAD_INPUT,
                               "may be part of a larger number; write heaps with no mark between "
                               "thousands, and split them by plain spaces");
        reading->had_spaced_group |= reading->joint == ' ';
    }
    reading->had_group |= reading->glued && reading->length == 3 && !is_binary(reading->word);
    reading->had_bare_gap |= !reading->after_comma && reading->position->count > 0;
    const char *word = reading->word + (reading->word[0] == '+');
    const char *fault = word_fault(word, reading->glued);
    if (fault)
        return refuse_word(reading, FIFTEEN_BAD_INPUT, fault);
    return is_binary(word) ? add_heap(reading, word + 2, 2) : add_heap(reading, word, 10);
}

static fifteen_status read_heaps(struct reading *reading)
{
    fifteen_context *context = reading->context;
    fifteen_status status = skip_separators(reading);
    while (status == FIFTEEN_OK && source_peek(&reading->source) != SOURCE_END) {
        status = read_heap(reading);
        if (status == FIFTEEN_OK)
            status = skip_separators(reading);
    }
    if (reading->source.overran)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the position is past the limit of 64 MiB or 2,000,000 lines");
    if (reading->source.failed)
        return FAIL(context, FIFTEEN_IO_ERROR, "the heaps could not be read");
    if (reading->source.binary)
        return FAIL(context, FIFTEEN_BAD_INPUT, "this is not text: it has a NUL byte");
    if (status != FIFTEEN_OK)
        return status;
    if (reading->had_group && reading->had_bare_gap)
        context_note(context, "commas split heaps, so one such as 1,234 is read as two");
    else if (reading->had_spaced_group && (reading->had_comma || reading->had_semicolon))
        context_note(context, "spaces split heaps, so one such as 1 234 is read as two");
    if (reading->had_row && reading->lines > 1)
        context_note(context, "the %zu lines are read as one position of %zu heaps", reading->lines,
                     reading->position->count);
    return text_finish(&reading->text, &reading->position->text);
}

/* From the text, or if there is none from the stream. */
static fifteen_status create(fifteen_context *context, const char *text, fifteen_read_function read,
                             void *user, fifteen_nim_position **position, uint64_t *line)
{
    struct reading *reading = memory_allocate(context, 1, sizeof *reading);
    *position = reading ? memory_allocate(context, 1, sizeof **position) : NULL;
    if (!*position) {
        memory_free(context, reading);
        return FAIL_NO_MEMORY(context);
    }
    reading->context = reading->text.context = (*position)->context = context;
    reading->position = *position;
    reading->source = text ? source_from_text(text, strlen(text))
                           : source_from_stream(read, user, reading->buffer, BUFFER_SIZE);
    fifteen_status status = read_heaps(reading);
    if (line)
        *line = reading->source.line;
    memory_free(context, reading->text.bytes);
    memory_free(context, reading);
    if (status != FIFTEEN_OK) {
        fifteen_nim_position_free(*position);
        *position = NULL;
    }
    return status;
}

fifteen_status fifteen_nim_position_parse(fifteen_context *context, const char *text,
                                          fifteen_nim_position **position)
{
    return create(context, text, NULL, NULL, position, NULL);
}

fifteen_status fifteen_nim_position_read(fifteen_context *context, fifteen_read_function read,
                                         void *user, fifteen_nim_position **position,
                                         uint64_t *line)
{
    if (line)
        *line = 1;
    return create(context, NULL, read, user, position, line);
}

void fifteen_nim_position_free(fifteen_nim_position *position)
{
    if (!position)
        return;
    for (size_t i = 0; i < position->count; i++)
        big_free(position->context, &position->heaps[i].size);
    memory_free(position->context, position->heaps);
    memory_free(position->context, position->text);
    memory_free(position->context, position);
}

const char *fifteen_nim_position_text(const fifteen_nim_position *position)
{
    return position->text;
}
