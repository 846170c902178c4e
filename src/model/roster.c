#include "model/roster.h"

#include "base/context.h"
#include "base/memory.h"

static void sort_cells(struct roster *roster)
{
    const uint32_t *tiles = roster->board->tiles;
    for (uint32_t cell = 0; cell < roster->graph->cells; cell++)
        roster->first[tiles[cell]]++;
    for (uint32_t tile = 0; tile <= roster->highest; tile++)
        roster->first[tile + 1] += roster->first[tile];
    for (uint32_t cell = 0; cell < roster->graph->cells; cell++) {
        roster->index[cell] = --roster->first[tiles[cell]];
        roster->cells[roster->index[cell]] = cell;
    }
}

fifteen_status roster_create(const fifteen_board *board, struct roster *roster)
{
    fifteen_context *context = board_context(board);
    uint32_t cells = board->puzzle->cell_count;
    *roster = (struct roster){.highest = board_highest_tile(board)};
    fifteen_status status = puzzle_graph(board->puzzle, &roster->graph);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(board, &roster->board);
    if (status != FIFTEEN_OK)
        return status;
    roster->first = memory_allocate(context, roster->highest + 2, sizeof *roster->first);
    roster->cells = memory_allocate(context, cells, sizeof *roster->cells);
    roster->index = memory_allocate(context, cells, sizeof *roster->index);
    if (!roster->first || !roster->cells || !roster->index)
        return FAIL_NO_MEMORY(context);
    sort_cells(roster);
    return FIFTEEN_OK;
}

void roster_free(struct roster *roster)
{
    if (!roster->board)
        return;
    fifteen_context *context = board_context(roster->board);
    memory_free(context, roster->first);
    memory_free(context, roster->cells);
    memory_free(context, roster->index);
    fifteen_board_free(roster->board);
}

void roster_play(struct roster *roster, struct slide slide)
{
    uint32_t of_tile = roster->index[slide.from];
    uint32_t of_blank = roster->index[slide.to];
    roster->cells[of_tile] = slide.to;
    roster->index[slide.to] = of_tile;
    roster->cells[of_blank] = slide.from;
    roster->index[slide.from] = of_blank;
    slide_play(slide, roster->board->tiles);
}

static uint32_t count_of(const struct roster *roster, uint32_t tile)
{
    return tile <= roster->highest ? roster->first[tile + 1] - roster->first[tile] : 0;
}

/* Counts the edges from a cell that holds `near` to one that holds `far`, and stores the last. */
static size_t find_edges(const struct roster *roster, uint32_t near, uint32_t far,
                         struct slide *edge)
{
    size_t count = 0;
    for (uint32_t i = roster->first[near]; i < roster->first[near + 1]; i++) {
        uint32_t cell = roster->cells[i];
        const uint32_t *neighbours = graph_neighbours(roster->graph, cell);
        for (uint32_t k = 0; k < graph_degree(roster->graph, cell); k++) {
            if (roster->board->tiles[neighbours[k]] == far) {
                *edge = (struct slide){cell, neighbours[k]};
                count++;
            }
        }
    }
    return count;
}

const char *roster_find_slide(const struct roster *roster, uint32_t tile, struct slide *slide)
{
    uint32_t blanks = count_of(roster, BLANK);
    if (tile == BLANK || count_of(roster, tile) == 0)
        return "there is no such tile";
    bool from_blanks = blanks < count_of(roster, tile);
    size_t count =
        find_edges(roster, from_blanks ? BLANK : tile, from_blanks ? tile : BLANK, slide);
    if (count == 0)
        return blanks == 1 ? "that tile is not next to the blank"
                           : "that tile is not next to a blank";
    if (count > 1)
        return blanks == 1 ? "more than one such tile is next to the blank"
                           : "the number fits more than one slide into a blank";
    *slide = from_blanks ? slide_reversed(*slide) : *slide;
    return NULL;
}
