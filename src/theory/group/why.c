/* Which cases of the rule make a puzzle's group what it is. */
#include "theory/group/counts.h"
#include "theory/ruling.h"

/* How often each case occurs. */
struct cases {
    uint32_t regimes[REGIME_ROOMS + 1];
    uint32_t blocks[BLOCK_OTHER + 1];
    uint32_t block_count;
    uint32_t rooms;
    uint32_t stuck; /* Tiles. */
};

static const struct {
    const char *is;
    const char *are;
    const char *effect;
} block_words[] = {
    [BLOCK_BRIDGE] = {"is a bridge", "are bridges", "a tile only ever comes back to its place"},
    [BLOCK_CYCLE] = {"is a cycle", "are cycles", "the tiles can only turn round"},
    [BLOCK_THETA0] = {"is theta0", "are theta0",
                      "the exception in Wilson's theorem applies: 6 tiles take only 120 of their "
                      "720 orders"},
    [BLOCK_BIPARTITE] = {"is bipartite", "are bipartite",
                         "every round trip of the blank is an even permutation, and by Wilson's "
                         "theorem all even permutations occur"},
    [BLOCK_OTHER] = {"has a cycle of odd length", "have cycles of odd length",
                     "by Wilson's theorem every permutation occurs"},
};

static struct cases count_cases(const struct zones *zones)
{
    struct cases cases = {0};
    for (uint32_t i = 0; i < zones->structure.component_count; i++)
        cases.regimes[zones->structure.components[i].regime]++;
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        if (zone->kind == ZONE_BLOCK)
            cases.blocks[zones->structure.blocks[zone->part].kind]++;
        cases.block_count += zone->kind == ZONE_BLOCK;
        cases.rooms += zone->kind == ZONE_ROOM;
        cases.stuck += zone->kind == ZONE_CORRIDOR ? zone->size : 0;
    }
    return cases;
}

static void explain_blocks(struct text *text, const struct cases *cases, bool is_connected)
{
    bool is_whole = is_connected && cases->block_count == 1;
    if (is_whole)
        text_printf(text, "There is one blank, and no one cell cuts the puzzle in two. ");
    else
        text_printf(text, "With one blank, a tile never leaves its block, a piece that no one cell "
                          "cuts in two, so the group is the product of the blocks' groups. ");
    for (unsigned kind = 0; kind <= BLOCK_OTHER; kind++) {
        uint32_t count = cases->blocks[kind];
        if (count == 0)
            continue;
        if (is_whole)
            text_printf(text, "Its graph ");
        else
            text_printf(text, "%u block%s ", count, plural_s(count));
        text_printf(text, "%s, so %s. ", count == 1 ? block_words[kind].is : block_words[kind].are,
                    block_words[kind].effect);
    }
}

static void explain_rooms(struct text *text, const struct cases *cases)
{
    text_printf(text, "With two blanks or more, tiles can pass each other at a junction or round a "
                      "cycle beside one, so neither parity nor theta0 holds them (Kornhauser, "
                      "Miller and Spirakis). ");
    if (cases->rooms == 1)
        text_printf(text, "There is one room, whose tiles take every order. ");
    else
        text_printf(text,
                    "Corridors that are too long to cross divide the tiles among %u rooms, in each "
                    "of which they take every order. ",
                    cases->rooms);
    if (cases->stuck > 0)
        text_printf(text, "Too far down a corridor to reach a room: %u tile%s. ", cases->stuck,
                    plural_s(cases->stuck));
}

void text_append_group_reason(struct text *text, const struct zones *zones)
{
    struct cases cases = count_cases(zones);
    bool is_connected = zones->structure.component_count == 1;
    if (!is_connected)
        text_printf(text,
                    "The puzzle has %u separate parts, and classes are counted among the boards "
                    "with as many blanks in each as the goal has. ",
                    zones->structure.component_count);
    if (zones->count == 0) {
        text_printf(text, "There are no tiles.");
        return;
    }
    if (cases.regimes[REGIME_FROZEN] > 0)
        text_printf(text, "%s no blank, nothing moves. ", is_connected ? "With" : "In a part with");
    if (cases.regimes[REGIME_LINE] > 0)
        text_printf(text, "%s a line, so its tiles keep their order. ",
                    is_connected ? "The puzzle is" : "A part is");
    if (cases.regimes[REGIME_RING] > 0)
        text_printf(
            text,
            "%s a cycle, an exception in Wilson's theorem: its tiles cannot pass each other, "
            "and only turn round. ",
            is_connected ? "The puzzle is" : "A part is");
    if (cases.block_count > 0)
        explain_blocks(text, &cases, is_connected);
    if (cases.rooms > 0)
        explain_rooms(text, &cases);
    /* Each sentence ended with a space. */
    if (!text->failed && text->length > 0)
        text->length--;
}
