#include "bfs/census/links.h"

void links_start(struct links *links, const struct numbering *numbering, uint64_t row)
{
    links->numbering = numbering;
    links->row = row;
    links->cell = 0;
    links->edge = 0;
    arrangements_unrank(&numbering->rows, row, links->symbols);
    uint16_t counts[MAX_KINDS] = {0};
    uint32_t stock = numbering->rows.full_stock;
    for (uint32_t cell = 0; cell < numbering->rows.length; cell++) {
        links->stocks[cell] = stock;
        links->places[cell] = counts[links->symbols[cell]]++;
        stock -= numbering->rows.weights[links->symbols[cell]];
    }
}

/* Only the cells from one end of the move to the other count differently in the new row's rank. */
static struct link follow(const struct links *links, uint32_t from, uint32_t to)
{
    const struct arrangements *rows = &links->numbering->rows;
    const uint8_t *symbols = links->symbols;
    uint32_t low = from < to ? from : to;
    uint32_t high = from < to ? to : from;
    uint32_t old_stock = links->stocks[low];
    uint32_t new_stock = old_stock;
    uint64_t row = links->row - arrangements_step(rows, &old_stock, symbols[low]) +
                   arrangements_step(rows, &new_stock, symbols[high]);
    uint32_t passed = 0;
    for (uint32_t cell = low + 1; cell < high; cell++) {
        row += arrangements_step(rows, &new_stock, symbols[cell]) -
               arrangements_step(rows, &old_stock, symbols[cell]);
        passed += symbols[cell] == symbols[from];
    }
    row += arrangements_step(rows, &new_stock, symbols[low]) -
           arrangements_step(rows, &old_stock, symbols[high]);
    uint32_t place = links->places[from];
    return (struct link){row, symbols[from], place, from < to ? place + passed : place - passed};
}

bool links_next(struct links *links, struct link *link)
{
    const struct graph *graph = links->numbering->canvass->graph;
    /* Looking round the blanks, or round the tiles if they are fewer, finds every move. */
    bool from_blanks = 2 * links->numbering->rows.counts[ROW_BLANK] <= graph->cells;
    for (uint32_t cell = links->cell, edge = links->edge; cell < graph->cells; cell++, edge = 0) {
        if ((links->symbols[cell] == ROW_BLANK) != from_blanks)
            continue;
        while (edge < graph_degree(graph, cell)) {
            uint32_t other = graph_neighbours(graph, cell)[edge++];
            if ((links->symbols[other] == ROW_BLANK) == from_blanks)
                continue;
            links->cell = cell;
            links->edge = edge;
            *link = from_blanks ? follow(links, other, cell) : follow(links, cell, other);
            return true;
        }
    }
    links->cell = 0;
    links->edge = 0;
    return false;
}
