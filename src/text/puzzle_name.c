/* The list of named puzzles, and making a puzzle from its name. */
#include "text/puzzle_name.h"

#include "base/ascii.h"
#include "base/context.h"
#include "base/memory.h"
#include "model/walls.h"

#include <stdio.h>
#include <string.h>

typedef fifteen_status (*puzzle_maker)(fifteen_context *context, fifteen_puzzle **puzzle);

/* Every named puzzle. Messages, help, shell completion and the games' menus all read this list. */
static const struct {
    fifteen_named_puzzle puzzle;
    const char *family;  /* The name up to any colon. */
    puzzle_maker create; /* NULL if a size must follow the family's name. */
} named_puzzles[] = {
    {{"varikon", "varikon", "Varikon box", "Seven blocks in a 2x2x2 box"},
     "varikon",
     named_varikon},
    {{"varikon:3", "varikon:3", "Varikon 3x3x3", "The 20 corner and edge cells of a 3x3x3 cube"},
     "varikon",
     named_large_varikon},
    {{"coiled", "coiled", "Coiled 4x4",
      "The coiled 15-puzzle, whose first and last cells are joined"},
     "coiled",
     named_coiled},
    {{"torus:4x4", "torus:WxH", "Torus 4x4", "A grid whose opposite edges are joined"},
     "torus",
     NULL},
    {{"cycle:8", "cycle:N", "Ring of 8", "A ring of N cells"}, "cycle", NULL},
    {{"petersen", "petersen", "Petersen graph", "The Petersen graph, with 10 cells"},
     "petersen",
     named_petersen},
    {{"theta0", "theta0", "Theta-0", "The 7-cell exception in Wilson's theorem"},
     "theta0",
     named_theta0},
};

enum { NAMED_PUZZLES = sizeof named_puzzles / sizeof *named_puzzles };

const fifteen_named_puzzle *fifteen_puzzle_list(size_t index)
{
    return index < NAMED_PUZZLES ? &named_puzzles[index].puzzle : NULL;
}

/* The maker of the puzzle with this name, in either case, or NULL. */
static puzzle_maker find_maker(const char *name)
{
    if (ascii_strcasecmp(name, "varikon:2") == 0)
        name = "varikon";
    for (size_t i = 0; i < NAMED_PUZZLES; i++)
        if (ascii_strcasecmp(name, named_puzzles[i].puzzle.name) == 0)
            return named_puzzles[i].create;
    return NULL;
}

/* Steps over `word`, in either case, if it comes next. */
static bool skip(const char **text, const char *word)
{
    bool found = ascii_strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

/* Reads digits, if any come next. A larger number than UINT32_MAX gives that. */
static bool parse_number(const char **text, uint32_t *number)
{
    const char *start = *text;
    uint64_t value = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        value = value * 10 + (uint64_t)(**text - '0');
        value = value < UINT32_MAX ? value : UINT32_MAX;
    }
    *number = (uint32_t)value;
    return *text > start;
}

/* Returns how many sides a name such as "4x3" has, or 0 for other text. Stores those that fit. */
static size_t parse_sides(const char *text, struct sides *sides)
{
    size_t count = 0;
    *sides = (struct sides){0};
    do {
        uint32_t side;
        if (!parse_number(&text, &side))
            return 0;
        if (count++ < MAX_AXES)
            sides->along[sides->axes++] = side;
    } while (skip(&text, "x") || skip(&text, "\xc3\x97"));
    return *text ? 0 : count;
}

bool puzzle_name_is_known(struct substring word)
{
    char name[PUZZLE_NAME_SIZE];
    struct sides sides;
    if (word.length >= sizeof name)
        return false;
    snprintf(name, sizeof name, "%.*s", (int)word.length, word.text);
    return find_maker(name) || parse_sides(name, &sides) >= 2;
}

/* Whether one letter was added, dropped, changed, or swapped with the next. */
static bool is_one_slip_from(const char *word, const char *name)
{
    for (; *name && (*word | ' ') == *name; name++)
        word++;
    if (!*word || !*name)
        return strlen(word) + strlen(name) == 1;
    bool swapped = word[1] && name[1] && (word[0] | ' ') == name[1] && (word[1] | ' ') == name[0];
    return ascii_strcasecmp(word + 1, name) == 0 || ascii_strcasecmp(word, name + 1) == 0 ||
           ascii_strcasecmp(word + 1 + swapped, name + 1 + swapped) == 0;
}

/* The name that differs from a word by at most one typing error, or NULL. */
static const char *puzzle_name_meant(const char *word)
{
    for (size_t i = 0; i < NAMED_PUZZLES; i++)
        if (is_one_slip_from(word, named_puzzles[i].family))
            return named_puzzles[i].family;
    return NULL;
}

/* The length of the parameters after a family's name, such as the ":4x3" of "torus:4x3". */
static size_t parameters_length(struct substring family, const char *rest)
{
    static const char characters[] = "0123456789xX-,";
    bool has_two_parts = word_is_among(family, "graph walls");
    /* "Graph: 1 2 3" is a label, but "torus 4x3" and "torus: 4x3" name a puzzle. */
    size_t start = has_two_parts ? *rest == ':' : strspn(rest, ": ");
    size_t end = start + strspn(rest + start, characters);
    if (start == 0 || rest[start] < '0' || rest[start] > '9')
        return 0;
    if (has_two_parts)
        return rest[end] == ':' ? end + 1 + strspn(rest + end + 1, characters) : end;
    /* Only what follows tells "varikon:3" from a board that begins with tile 3. */
    if (word_is_among(family, "varikon"))
        return *rest == ':' && strchr(":#\n", rest[end + strspn(rest + end, " \t")]) ? end : 0;
    bool is_torus = word_is_among(family, "torus");
    return is_torus || (*rest == ':' && word_is_among(family, "cycle")) ? end : 0;
}

static bool has_two_zeros(struct substring word)
{
    for (size_t i = 1; i < word.length; i++)
        if (word.text[i - 1] == '0' && word.text[i] == '0')
            return true;
    return false;
}

size_t puzzle_name_read(const char *text, struct text *name)
{
    struct substring word = {text, strcspn(text, " \t\n,;|/#:=\"'[](){}")};
    /* "5x6/724/831" and "7245x6831" are digits run together round a blank. */
    if (word.length < 3 || text[word.length] == '/' || strspn(text, "0123456789") >= word.length ||
        (*text <= '9' && word.length > 7 && text[word.length] != ':' && !has_two_zeros(word)))
        return 0;
    char copy[PUZZLE_NAME_SIZE];
    snprintf(copy, sizeof copy, "%.*s", (int)(word.length % sizeof copy), text);
    const char *rest = text + word.length;
    size_t parameters = parameters_length(word, rest);
    bool is_name = parameters > 0 || puzzle_name_is_known(word) || word_is_among(word, "torus") ||
                   (word.length < sizeof copy && puzzle_name_meant(copy));
    if (!is_name)
        return 0;
    text_append(name, text, word.length);
    if (parameters > 0) {
        size_t start = strspn(rest, ": ");
        text_append_char(name, ':');
        text_append(name, rest + start, parameters - start);
    }
    text_append_char(name, '\0');
    return word.length + parameters + (rest[parameters] == ':');
}

/* Reads paths such as ":1-2-3,1-4" into pairs of ends, and says whether they were well formed. */
static bool parse_paths(const char *text, uint32_t cells, uint32_t *ends, size_t *edges)
{
    for (const char *lead = ":"; skip(&text, lead); lead = ",") {
        uint32_t previous = 0;
        do {
            uint32_t vertex;
            if (!parse_number(&text, &vertex) || vertex == 0 || vertex > cells)
                return false;
            if (previous > 0) {
                ends[2 * *edges] = previous - 1;
                ends[2 * (*edges)++ + 1] = vertex - 1;
            }
            previous = vertex;
        } while (skip(&text, "-"));
    }
    return *text == '\0';
}

static fifteen_status create_graph(fifteen_context *context, const char *text,
                                   fifteen_puzzle **puzzle)
{
    uint32_t *ends = memory_allocate(context, strlen(text), sizeof *ends);
    if (!ends)
        return FAIL_NO_MEMORY(context);
    uint32_t cells;
    size_t edges = 0;
    fifteen_status status =
        parse_number(&text, &cells) && parse_paths(text, cells, ends, &edges)
            ? fifteen_puzzle_from_edges(context, cells, ends, edges, puzzle)
            : FAIL(context, FIFTEEN_BAD_INPUT,
                   "a graph is named by its number of vertices and then by paths through them, "
                   "numbered from 1, such as graph:4:1-2-3-1,3-4");
    memory_free(context, ends);
    return status;
}

/* Reads cells such as ":6,7" as walls among the tiles, and says whether they were well formed. */
static bool parse_walls(const char *text, uint32_t cells, uint32_t *tiles)
{
    for (const char *lead = ":"; skip(&text, lead); lead = ",") {
        uint32_t cell;
        if (!parse_number(&text, &cell) || cell == 0 || cell > cells)
            return false;
        tiles[cell - 1] = FIFTEEN_WALL;
    }
    return *text == '\0';
}

static fifteen_status fail_walls(fifteen_context *context)
{
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "a grid with walls is named by its width and height and then by the walls' cells, "
                "numbered from 1 in reading order, such as walls:4x3:6,7");
}

static fifteen_status create_walled(fifteen_context *context, const char *text,
                                    fifteen_puzzle **puzzle)
{
    struct grid grid;
    if (!parse_number(&text, &grid.width) || !skip(&text, "x") ||
        !parse_number(&text, &grid.height) || *text != ':')
        return fail_walls(context);
    if ((uint64_t)grid.width * grid.height > MAX_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%ux%u is past the limit of 1,000,000 cells (1000x1000)", grid.width,
                    grid.height);
    uint32_t *tiles = memory_allocate(context, (size_t)grid_cells(grid) + 1, sizeof *tiles);
    if (!tiles)
        return FAIL_NO_MEMORY(context);
    fifteen_status status = parse_walls(text, grid_cells(grid), tiles)
                                ? puzzle_create_walled(context, grid, tiles, puzzle)
                                : fail_walls(context);
    memory_free(context, tiles);
    return status;
}

static fifteen_status fail_unknown(fifteen_context *context, const char *name)
{
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(name, ":"), name);
    if (puzzle_name_meant(word))
        return FAIL(context, FIFTEEN_BAD_INPUT, "\"%.40s\" is not a puzzle; did you mean %s?", word,
                    puzzle_name_meant(word));
    char list[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < NAMED_PUZZLES; i++) {
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s",
                 i == 0                  ? ""
                 : i + 1 < NAMED_PUZZLES ? ", "
                                         : " or ",
                 named_puzzles[i].puzzle.pattern);
    }
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "\"%.40s\" is not a puzzle: give the width and then the height, such as 4x3, or a "
                "box such as 3x3x3, or %s",
                name, list);
}

static fifteen_status create_by_sides(fifteen_context *context, const char *name,
                                      fifteen_puzzle **puzzle)
{
    const char *rest = name;
    bool is_cycle = skip(&rest, "cycle:");
    bool wraps = is_cycle || skip(&rest, "torus:");
    struct sides sides;
    size_t axes = parse_sides(rest, &sides);
    if (is_cycle ? axes != 1 : axes < 2)
        return fail_unknown(context, name);
    if (axes > MAX_AXES)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "%zu dimensions are past the limit of %d", axes,
                    MAX_AXES);
    if (sides_cells(&sides) > MAX_CELLS)
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "%.60s is past the limit of 1,000,000 cells (1000x1000)", name);
    return wraps ? named_torus(context, &sides, puzzle)
                 : puzzle_create_box(context, &sides, puzzle);
}

fifteen_status fifteen_puzzle_create(fifteen_context *context, const char *name,
                                     fifteen_puzzle **puzzle)
{
    *puzzle = NULL;
    puzzle_maker create = find_maker(name);
    if (create)
        return create(context, puzzle);
    if (skip(&name, "walls:"))
        return create_walled(context, name, puzzle);
    return skip(&name, "graph:") ? create_graph(context, name, puzzle)
                                 : create_by_sides(context, name, puzzle);
}
