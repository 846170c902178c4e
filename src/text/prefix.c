#include "text/prefix.h"

#include "model/puzzle.h"
#include "text/puzzle_name.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Room for the name that spells out the largest graph. */
enum { MAX_NAME_BYTES = 16 * MAX_EDGES };

static void finish_name(struct line *line)
{
    text_append_char(&line->puzzle, '\0');
    if (line->puzzle.failed)
        line->kind = LINE_NO_MEMORY;
    else if (line->puzzle.length > MAX_NAME_BYTES)
        line->kind = LINE_TOO_LONG;
}

void prefix_set(struct line *line, const char *name)
{
    line->puzzle.length = 0;
    text_append(&line->puzzle, name, strlen(name));
    finish_name(line);
}

void prefix_take_spaced(struct line *line)
{
    const struct cell *words = line->cells.at;
    if (words[0].kind != CELL_WORD || line_puzzle(line) ||
        strcasecmp(words[0].text, "torus") != 0 || !puzzle_name_is_known(words[1].text))
        return;
    text_printf(&line->puzzle, "torus:%s", words[1].text);
    finish_name(line);
    line->cells.count = 0;
}

static bool is_in_parameter(int32_t character)
{
    return character > ' ' && character <= 'x' && strchr("0123456789xX-,:", character);
}

/* Reads on from the first colon of "torus:4x3:" or "graph:3:1-2-3:", whose parts are not cells. */
static void take_parameters(struct line *line, struct source *source, const char *family)
{
    struct text *name = &line->puzzle;
    text_printf(name, "%s:", family);
    for (size_t left = puzzle_name_parameters(family); left > 0; source_skip(source)) {
        int32_t next = source_peek_simplified(source);
        if (!is_in_parameter(next) || name->length >= MAX_NAME_BYTES || name->failed)
            break;
        left -= next == ':';
        if (left > 0)
            text_append_char(name, (char)next);
    }
    finish_name(line);
}

bool prefix_take(struct line *line, struct source *source)
{
    char word[CELL_TEXT_SIZE];
    for (size_t i = 0; i < sizeof word; i++) {
        char letter = line->cells.at[0].text[i];
        word[i] = (char)(letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter);
    }
    if (line_puzzle(line)) {
        /* Only what follows it tells "varikon:3:" from a board that begins with tile 3. */
        if (strcmp(line_puzzle(line), "varikon") != 0 || !character_is_digit(word[0]))
            return false;
        char name[2 * CELL_TEXT_SIZE];
        snprintf(name, sizeof name, "varikon:%s", word);
        prefix_set(line, name);
    } else if (puzzle_name_is_known(word) || puzzle_name_meant(word)) {
        /* A misspelt name is kept, to be refused: dropped, it would leave another puzzle. */
        prefix_set(line, word);
    } else if (puzzle_name_parameters(word) > 0) {
        /* "Graph: " is a likely label, but a dropped "torus: " would leave another puzzle. */
        while (strcmp(word, "graph") != 0 && source_peek(source) == ' ')
            source_skip(source);
        if (character_is_digit(source_peek(source)))
            take_parameters(line, source, word);
    }
    return line_puzzle(line) != NULL;
}
