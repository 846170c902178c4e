#include "notation/puzzle_name.h"

#include "base/context.h"
#include "puzzle/puzzle.h"

#include <string.h>

enum { MAX_SIDE_DIGITS = 18 };

/* Steps over the sign between two sides, if it is there. */
static bool skip_times(const char **text)
{
    static const char *const signs[] = {"x", "X", "\xc3\x97"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (strncmp(*text, signs[i], strlen(signs[i])) == 0) {
            *text += strlen(signs[i]);
            return true;
        }
    }
    return false;
}

/* Returns how many sides a name such as "4x3" has, or 0 for other text. Stores the first two. */
static size_t parse_sides(const char *text, uint64_t sides[2])
{
    size_t count = 0;
    do {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > MAX_SIDE_DIGITS)
            return 0;
        uint64_t side = 0;
        for (; digits > 0; digits--)
            side = side * 10 + (uint64_t)(*text++ - '0');
        if (count < 2)
            sides[count] = side;
        count++;
    } while (skip_times(&text));
    return *text ? 0 : count;
}

static bool names_a_graph(const char *name)
{
    static const char *const families[] = {"varikon", "coiled",   "torus",
                                           "cycle",   "petersen", "theta0"};
    size_t length = strcspn(name, ":");
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (strlen(families[i]) == length && strncmp(name, families[i], length) == 0)
            return true;
    return false;
}

bool puzzle_name_is_known(const char *name)
{
    uint64_t sides[2];
    return parse_sides(name, sides) >= 2 || names_a_graph(name);
}

fifteen_status fifteen_puzzle_create(fifteen_context *context, const char *name,
                                     fifteen_puzzle **puzzle)
{
    uint64_t sides[2];
    *puzzle = NULL;
    if (parse_sides(name, sides) == 2)
        return puzzle_create_grid(context, sides[0], sides[1], puzzle);
    if (puzzle_name_is_known(name))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "the puzzle \"%.40s\" is not supported: only flat grids are, such as 4x4",
                    name);
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "\"%.40s\" is not a puzzle: give the width and then the height, such as 4x3", name);
}
