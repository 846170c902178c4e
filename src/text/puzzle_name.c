#include "text/puzzle_name.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/puzzle.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    fifteen_status (*create)(fifteen_context *context, fifteen_puzzle **puzzle);
} proper_names[] = {
    {"varikon", named_varikon}, {"varikon:2", named_varikon}, {"varikon:3", named_large_varikon},
    {"coiled", named_coiled},   {"petersen", named_petersen}, {"theta0", named_theta0},
};

/* Steps over `word`, in either case, if it comes next. */
static bool skip(const char **text, const char *word)
{
    bool found = strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

/* A number too large to store gives the largest that is not. */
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

bool puzzle_name_is_known(const char *word)
{
    for (size_t i = 0; i < sizeof proper_names / sizeof *proper_names; i++)
        if (strcmp(word, proper_names[i].name) == 0)
            return true;
    struct sides sides;
    return parse_sides(word, &sides) >= 2;
}

/* Whether one letter was added, dropped, changed, or swapped with the next. */
static bool is_one_slip_from(const char *word, const char *name)
{
    for (; *name && (*word | ' ') == *name; name++)
        word++;
    if (!*word || !*name)
        return strlen(word) + strlen(name) == 1;
    bool swapped = word[1] && name[1] && (word[0] | ' ') == name[1] && (word[1] | ' ') == name[0];
    return strcasecmp(word + 1, name) == 0 || strcasecmp(word, name + 1) == 0 ||
           strcasecmp(word + 1 + swapped, name + 1 + swapped) == 0;
}

const char *puzzle_name_meant(const char *word)
{
    static const char *const names[] = {"varikon", "coiled", "petersen",
                                        "theta0",  "torus",  "cycle"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (is_one_slip_from(word, names[i]))
            return names[i];
    return NULL;
}

size_t puzzle_name_parameters(const char *word)
{
    if (strcmp(word, "graph") == 0)
        return 2;
    return strcmp(word, "torus") == 0 || strcmp(word, "cycle") == 0;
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

static fifteen_status fail_unknown(fifteen_context *context, const char *name)
{
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(name, ":"), name);
    if (puzzle_name_meant(word))
        return FAIL(context, FIFTEEN_BAD_INPUT, "\"%.40s\" is not a puzzle; did you mean %s?", word,
                    puzzle_name_meant(word));
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "\"%.40s\" is not a puzzle: give the width and then the height, such as 4x3, or a "
                "box such as 3x3x3, or varikon, varikon:3, coiled, torus:WxH, cycle:N, petersen or "
                "theta0",
                name);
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
    for (size_t i = 0; i < sizeof proper_names / sizeof *proper_names; i++)
        if (strcasecmp(name, proper_names[i].name) == 0)
            return proper_names[i].create(context, puzzle);
    return skip(&name, "graph:") ? create_graph(context, name, puzzle)
                                 : create_by_sides(context, name, puzzle);
}
