/* Reads a list of heaps, and writes the moves of a position. */
#include "nim/position.h"

#include "base/memory.h"
#include "text/source.h"

#include <string.h>

enum {
    MAX_HEAPS = 1000000,
    MAX_DIGITS = 10000,
    /* Converting a heap takes time quadratic in its digits, so the long heaps have a joint limit.
     */
    SHORT_HEAP_DIGITS = 100,
    MAX_LONG_DIGITS = 10000000,
    WORD_SIZE = 34000, /* The largest heap has 33,220 binary digits. */
    BUFFER_SIZE = 1 << 16,
    QUOTED_SIZE = 32,
};

struct heap_reader {
    fifteen_context *context;
    struct source source;
    fifteen_nim_position *position;
    size_t capacity;
    struct text text;
    size_t long_digits; /* The total over heaps of more than SHORT_HEAP_DIGITS. */
    bool had_comma, had_semicolon, had_bracket;
    bool after_comma;      /* A comma lies between this word and the one before. */
    bool after_bare_comma; /* Nothing but that comma does. */
    int32_t separator;     /* The character between the two words, or 0 if there are several. */
    bool in_quotes;
    /* Signs that the writer may have meant something else. They lead to a note. */
    bool had_row;          /* A line with several heaps. */
    bool had_group;        /* Three digits straight after a comma, as in 1,234. */
    bool had_spaced_group; /* The same after a space, as in 1 234. */
    bool had_bare_gap;     /* Two heaps with no comma between them. */
    size_t lines;          /* How many lines hold heaps. */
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

static fifteen_status skip_comment(struct heap_reader *reader)
{
    int32_t first = source_peek(&reader->source);
    if (first >= 'A' && first <= 'Z')
        return FAIL(reader->context, FIFTEEN_BAD_INPUT,
                    "heap %zu looks like a spreadsheet's error, such as #N/A; for a comment, put a "
                    "space after the #",
                    reader->position->count + 1);
    source_skip_line(&reader->source);
    return FIFTEEN_OK;
}

/* Stops at a word or at the end. Lists may be written as programs and spreadsheets write them. */
static fifteen_status skip_separators(struct heap_reader *reader)
{
    struct source *source = &reader->source;
    reader->after_comma = false;
    size_t skipped = 0;
    for (int32_t next; is_separator(next = source_peek_simplified(source)); skipped++) {
        bool opens = next == '(' || next == '[' || next == '{';
        if (opens && reader->had_bracket)
            return FAIL(reader->context, FIFTEEN_BAD_INPUT,
                        "a second list begins, but a position is one list of heaps");
        reader->had_bracket |= opens;
        reader->in_quotes ^= next == '"';
        reader->separator = skipped == 0 ? source_peek(source) : 0;
        reader->after_comma |= next == ',';
        reader->had_semicolon |= next == ';';
        source_skip(source);
        if (next == '#' && skip_comment(reader) != FIFTEEN_OK)
            return FIFTEEN_BAD_INPUT;
    }
    reader->had_comma |= reader->after_comma;
    reader->after_bare_comma = reader->after_comma && skipped == 1 && reader->position->count > 0;
    if (reader->had_comma && reader->had_semicolon)
        return FAIL(reader->context, FIFTEEN_BAD_INPUT,
                    "among semicolons a comma may be part of a number; separate heaps by commas or "
                    "by semicolons, not both");
    return FIFTEEN_OK;
}

static void read_word(struct heap_reader *reader)
{
    reader->length = 0;
    while (reader->length < WORD_SIZE) {
        int32_t next = source_peek_simplified(&reader->source);
        if (next == SOURCE_END || is_separator(next))
            break;
        if (character_is_digit(next))
            reader->word[reader->length++] = (char)next;
        else
            reader->length +=
                character_to_utf8(character_printable(next), reader->word + reader->length);
        source_skip(&reader->source);
    }
    /* Programs write 3 as "3.0". But "3.000" could be three thousand, so it is not accepted. */
    if (reader->length > 2 && reader->length < WORD_SIZE &&
        memcmp(reader->word + reader->length - 2, ".0", 2) == 0)
        reader->length -= 2;
    reader->word[reader->length] = '\0';
}

static fifteen_status refuse_word(const struct heap_reader *reader, fifteen_status status,
                                  const char *fault)
{
    size_t shown = reader->length < QUOTED_SIZE ? reader->length : QUOTED_SIZE;
    while ((reader->word[shown] & 0xc0) == 0x80)
        shown--;
    return FAIL(reader->context, status, "heap %zu, \"%.*s%s\", %s", reader->position->count + 1,
                (int)shown, reader->word, shown < reader->length ? "..." : "", fault);
}

static bool is_binary(const char *word)
{
    return word[0] == '0' && (word[1] == 'b' || word[1] == 'B');
}

static bool consists_of(const char *word, const char *characters)
{
    return *word && !word[strspn(word, characters)];
}

/* Returns why the word is not a heap's size, or NULL if it is one. */
static const char *word_fault(const char *word, bool after_bare_comma)
{
    if (is_binary(word))
        return consists_of(word + 2, "01") ? NULL : "is not binary: only 0 and 1 may follow 0b";
    if (consists_of(word, "0123456789"))
        return after_bare_comma && word[0] == '0' && strlen(word) == 3
                   ? "looks like part of a larger number; commas separate heaps, so write 1000 for "
                     "1,000"
                   : NULL;
    if (word[0] == '-' && consists_of(word + 1, "0123456789.b"))
        return "is negative; a heap has 0 or more stones";
    if (consists_of(word, "0123456789./eE+-") && strpbrk(word, "0123456789"))
        return "is not a whole number in plain digits";
    return "is not a number; write a heap in decimal (11) or in binary (0b1011)";
}

static fifteen_status refuse_size(const struct heap_reader *reader)
{
    return refuse_word(reader, FIFTEEN_UNSUPPORTED, "is past the limit of 10,000 decimal digits");
}

static fifteen_status add_heap(struct heap_reader *reader, const char *digits, unsigned base)
{
    fifteen_nim_position *position = reader->position;
    struct text *text = &reader->text;
    while (digits[0] == '0' && digits[1])
        digits++;
    size_t count = (size_t)(reader->word + reader->length - digits);
    if (reader->length >= WORD_SIZE || (base == 10 && count > MAX_DIGITS))
        return refuse_size(reader);
    reader->long_digits += count > SHORT_HEAP_DIGITS ? count : 0;
    if (reader->long_digits > MAX_LONG_DIGITS)
        return FAIL(reader->context, FIFTEEN_UNSUPPORTED,
                    "the heaps of over 100 digits are past the limit of 10,000,000 digits in all");
    struct heap *heaps = memory_reserve(reader->context, position->heaps, &reader->capacity,
                                        position->count + 1, sizeof *heaps);
    if (!heaps)
        return FAIL_NO_MEMORY(reader->context);
    position->heaps = heaps;

    if (position->count > 0)
        text_append_char(text, ' ');
    struct heap heap = {.start = text->length};
    if (!big_parse(reader->context, &heap.size, digits, count, base))
        return FAIL_NO_MEMORY(reader->context);
    if (base == 10)
        text_append(text, digits, count);
    else
        text_append_big(text, &heap.size);
    heap.end = text->length;
    fifteen_status status = heap.end - heap.start > MAX_DIGITS ? refuse_size(reader) : FIFTEEN_OK;
    heaps[position->count++] = heap;
    return status;
}

/* Whether the word could be a group of three digits that continues the number before it. */
static bool may_be_group(const struct heap_reader *reader, size_t previous_length)
{
    return previous_length > 0 && previous_length <= 3 && reader->length == 3 &&
           consists_of(reader->word, "0123456789");
}

/* Whether the separator is one that spreadsheets put between thousands: a no-break or thin space,
 * an apostrophe, or a comma within quotes. */
static bool separator_marks_thousands(const struct heap_reader *reader)
{
    int32_t separator = reader->separator;
    return separator == 0x00a0 || separator == 0x202f || separator == 0x2009 || separator == '\'' ||
           separator == 0x2019 || (separator == ',' && reader->in_quotes);
}

static fifteen_status read_heap(struct heap_reader *reader)
{
    if (reader->position->count == MAX_HEAPS)
        return FAIL(reader->context, FIFTEEN_UNSUPPORTED,
                    "the position is past the limit of 1,000,000 heaps");
    bool same_line = reader->source.line == reader->word_line;
    reader->had_row |= same_line;
    reader->lines += !same_line;
    reader->word_line = reader->source.line;

    size_t previous_length = reader->length;
    read_word(reader);
    if (may_be_group(reader, previous_length)) {
        if (separator_marks_thousands(reader))
            return refuse_word(reader, FIFTEEN_BAD_INPUT,
                               "may be part of a larger number; write heaps with no mark between "
                               "thousands, and separate them by plain spaces");
        reader->had_spaced_group |= reader->separator == ' ';
    }
    reader->had_group |=
        reader->after_bare_comma && reader->length == 3 && !is_binary(reader->word);
    reader->had_bare_gap |= !reader->after_comma && reader->position->count > 0;
    const char *word = reader->word + (reader->word[0] == '+');
    const char *fault = word_fault(word, reader->after_bare_comma);
    if (fault)
        return refuse_word(reader, FIFTEEN_BAD_INPUT, fault);
    return is_binary(word) ? add_heap(reader, word + 2, 2) : add_heap(reader, word, 10);
}

static fifteen_status read_heaps(struct heap_reader *reader)
{
    fifteen_context *context = reader->context;
    fifteen_status status = skip_separators(reader);
    while (status == FIFTEEN_OK && source_peek(&reader->source) != SOURCE_END) {
        status = read_heap(reader);
        if (status == FIFTEEN_OK)
            status = skip_separators(reader);
    }
    if (reader->source.overran)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the position is past the limit of 64 MiB or 2,000,000 lines");
    if (reader->source.failed)
        return FAIL(context, FIFTEEN_IO_ERROR, "the heaps could not be read");
    if (reader->source.binary)
        return FAIL(context, FIFTEEN_BAD_INPUT, "this is not text: it has a NUL byte");
    if (status != FIFTEEN_OK)
        return status;
    if (reader->had_group && reader->had_bare_gap)
        context_note(context, "commas separate heaps, so 1,234 is read as two heaps");
    else if (reader->had_spaced_group && (reader->had_comma || reader->had_semicolon))
        context_note(context, "spaces separate heaps, so 1 234 is read as two heaps");
    if (reader->had_row && reader->lines > 1)
        context_note(context, "the %zu lines are read as one position of %zu heaps", reader->lines,
                     reader->position->count);
    return text_finish(&reader->text, &reader->position->text);
}

/* Reads from `text` or, if that is NULL, from the stream. */
static fifteen_status create(fifteen_context *context, const char *text, fifteen_read_function read,
                             void *user, fifteen_nim_position **position, uint64_t *line)
{
    struct heap_reader *reader = memory_allocate(context, 1, sizeof *reader);
    *position = reader ? memory_allocate(context, 1, sizeof **position) : NULL;
    if (!*position) {
        memory_free(context, reader);
        return FAIL_NO_MEMORY(context);
    }
    reader->context = reader->text.context = (*position)->context = context;
    reader->position = *position;
    reader->source = text ? source_from_text(text, strlen(text))
                          : source_from_stream(read, user, reader->buffer, BUFFER_SIZE);
    fifteen_status status = read_heaps(reader);
    if (line)
        *line = reader->source.line;
    memory_free(context, reader->text.bytes);
    memory_free(context, reader);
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
    if (!position || position->other_owners-- > 0)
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

size_t *position_count_ones(const fifteen_nim_position *position, size_t *width)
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

struct heap_change *nim_move_add(const fifteen_context *context, struct nim_move *move, size_t heap)
{
    struct heap_change *changes =
        memory_reserve(context, move->changes, &move->capacity, move->count + 1, sizeof *changes);
    if (!changes)
        return NULL;
    move->changes = changes;
    changes[move->count] = (struct heap_change){.heap = heap};
    return &changes[move->count++];
}

void nim_move_clear(const fifteen_context *context, struct nim_move *move)
{
    while (move->count > 0)
        big_free(context, &move->changes[--move->count].left);
}

void nim_move_free(const fifteen_context *context, struct nim_move *move)
{
    nim_move_clear(context, move);
    memory_free(context, move->changes);
}

/* Writes what is left of the heap: one number, or two with `between` between them. */
static void write_parts(struct text *text, const struct heap_change *change, const char *between)
{
    if (change->split_off > 0) {
        text_append_number(text, change->split_off);
        text_printf(text, "%s", between);
    }
    text_append_big(text, &change->left);
}

void nim_move_write_result(struct text *text, const fifteen_nim_position *position,
                           const struct nim_move *move)
{
    size_t copied = 0;
    for (size_t i = 0; i < move->count; i++) {
        const struct heap *heap = &position->heaps[move->changes[i].heap];
        text_append(text, position->text + copied, heap->start - copied);
        write_parts(text, &move->changes[i], " ");
        copied = heap->end;
    }
    size_t length = position->count > 0 ? position->heaps[position->count - 1].end : 0;
    text_append(text, position->text + copied, length - copied);
}

static void write_change(struct text *text, const fifteen_nim_position *position,
                         const struct heap_change *change, bool first)
{
    const struct heap *heap = &position->heaps[change->heap];
    struct big taken = {0};
    text->failed |= !big_subtract(text->context, &taken, &heap->size, &change->left) ||
                    !big_subtract(text->context, &taken, &taken, BIG(change->split_off));
    if (big_is_zero(&taken)) {
        text_printf(text, "split heap %zu (", change->heap + 1);
    } else {
        text_printf(text, "%s", first ? "take " : "");
        text_append_big(text, &taken);
        text_printf(text, " from heap %zu%s (", change->heap + 1,
                    change->split_off > 0 ? " and split it" : "");
    }
    text_append(text, position->text + heap->start, heap->end - heap->start);
    text_printf(text, " → ");
    write_parts(text, change, " + ");
    text_append_char(text, ')');
    big_free(text->context, &taken);
}

void nim_move_write_words(struct text *text, const fifteen_nim_position *position,
                          const struct nim_move *move)
{
    for (size_t i = 0; i < move->count; i++) {
        if (i > 0)
            text_printf(text, "%s", i + 1 < move->count ? ", " : " and ");
        write_change(text, position, &move->changes[i], i == 0);
    }
}
