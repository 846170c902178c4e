#include "model/play.h"

#include "base/context.h"
#include "base/memory.h"

#include <inttypes.h>

fifteen_status play_fail_directions(fifteen_context *context)
{
    return FAIL(context, FIFTEEN_UNSUPPORTED,
                "directions name moves only on a flat grid with one blank; on this board, use the "
                "notation cells, such as 12-16");
}

fifteen_status play_find_blank(const fifteen_board *board, uint32_t *blank)
{
    *blank = board_find(board, BLANK);
    return board_takes_directions(board) ? FIFTEEN_OK : play_fail_directions(board_context(board));
}

const char *play_obstacle(enum direction direction)
{
    static const char *const obstacles[] = {
        [UP] = "the blank is in the top row, so no tile can slide down",
        [LEFT] = "the blank is in the left column, so no tile can slide right",
        [RIGHT] = "the blank is in the right column, so no tile can slide left",
        [DOWN] = "the blank is in the bottom row, so no tile can slide up",
    };
    return obstacles[direction];
}

/* The index of the first move from `first` up to `end` that would take the blank off the grid, or
 * `end` if none would. */
static size_t find_illegal(struct grid grid, uint32_t blank, const fifteen_moves *moves,
                           size_t first, size_t end)
{
    static const int across[DIRECTIONS] = {[LEFT] = -1, [RIGHT] = 1};
    static const int down[DIRECTIONS] = {[UP] = -1, [DOWN] = 1};
    int width = (int)grid.width;
    int x = (int)blank % width;
    int y = (int)blank / width;
    for (; first < end; first++) {
        x += across[moves->steps[first]];
        y += down[moves->steps[first]];
        if (x < 0 || x >= width || y < 0 || y >= (int)grid.height)
            break;
    }
    return first;
}

static fifteen_status check_steps(const fifteen_board *board, uint32_t blank,
                                  const fifteen_moves *moves, size_t first, size_t end)
{
    size_t illegal = find_illegal(board->puzzle->grid, blank, moves, first, end);
    if (illegal == end)
        return FIFTEEN_OK;
    return FAIL(board_context(board), FIFTEEN_BAD_INPUT, "move %zu is illegal: %s", illegal + 1,
                play_obstacle(moves->steps[illegal]));
}

const char *play_slide_obstacle(const fifteen_board *board, struct slide slide)
{
    if (slide.from >= board->puzzle->cell_count || slide.to >= board->puzzle->cell_count)
        return "there is no such cell; they are numbered from 1";
    if (board->tiles[slide.to] != BLANK)
        return "the tile would not slide into an empty cell";
    if (!puzzle_has_edge(board->puzzle, slide.from, slide.to))
        return "those cells are not neighbours";
    return board->tiles[slide.from] == BLANK ? "there is no tile to slide" : NULL;
}

/* Takes them all back if one is illegal. */
static fifteen_status play_slides(fifteen_board *board, const struct slide *slides, size_t first,
                                  size_t end)
{
    for (size_t i = first; i < end; i++) {
        const char *obstacle = play_slide_obstacle(board, slides[i]);
        if (obstacle) {
            for (size_t played = i; played > first; played--)
                slide_play(slide_reversed(slides[played - 1]), board->tiles);
            return FAIL(board_context(board), FIFTEEN_BAD_INPUT, "move %zu (%u-%u) is illegal: %s",
                        i + 1, slides[i].from + 1, slides[i].to + 1, obstacle);
        }
        slide_play(slides[i], board->tiles);
    }
    return FIFTEEN_OK;
}

static fifteen_status check_slides(const fifteen_board *board, const fifteen_moves *moves,
                                   size_t first, size_t end)
{
    fifteen_board *copy;
    fifteen_status status = fifteen_board_copy(board, &copy);
    if (status == FIFTEEN_OK)
        status = play_slides(copy, moves->slides, first, end);
    fifteen_board_free(copy);
    return status;
}

/* For directions, this stores the blank's cell too. */
static fifteen_status check_run(const fifteen_board *board, const fifteen_moves *moves,
                                size_t first, size_t end, uint32_t *blank)
{
    *blank = 0;
    if (first == end)
        return FIFTEEN_OK;
    if (moves->slides)
        return check_slides(board, moves, first, end);
    fifteen_status status = play_find_blank(board, blank);
    return status == FIFTEEN_OK ? check_steps(board, *blank, moves, first, end) : status;
}

fifteen_status play_check(const fifteen_board *board, const fifteen_moves *moves)
{
    uint32_t blank;
    return check_run(board, moves, 0, moves->length, &blank);
}

static fifteen_status check_count(const fifteen_board *board, const fifteen_moves *moves,
                                  uint64_t first, uint64_t count)
{
    if (first <= moves->length && count <= moves->length - first)
        return FIFTEEN_OK;
    return FAIL(board_context(board), FIFTEEN_BAD_INPUT,
                "there are %zu moves, too few to play %" PRIu64 " from index %" PRIu64,
                moves->length, count, first);
}

fifteen_status fifteen_board_play(fifteen_board *board, const fifteen_moves *moves, uint64_t first,
                                  uint64_t count)
{
    fifteen_status status = check_count(board, moves, first, count);
    if (status != FIFTEEN_OK)
        return status;
    size_t end = (size_t)(first + count);
    if (moves->slides)
        return play_slides(board, moves->slides, (size_t)first, end);
    uint32_t blank;
    status = check_run(board, moves, (size_t)first, end, &blank);
    for (size_t i = (size_t)first; status == FIFTEEN_OK && i < end; i++)
        blank = play_step(board, blank, moves->steps[i]);
    return status;
}

fifteen_status fifteen_moves_cells(const fifteen_moves *moves, const fifteen_board *board,
                                   uint64_t first, uint64_t count, uint32_t *cells)
{
    fifteen_status status = check_count(board, moves, first, count);
    if (status != FIFTEEN_OK)
        return status;
    size_t end = (size_t)(first + count);
    uint32_t blank;
    status = check_run(board, moves, (size_t)first, end, &blank);
    for (size_t i = (size_t)first; status == FIFTEEN_OK && i < end; i++) {
        struct slide slide = play_slide_at(board, moves, i, blank);
        *cells++ = blank = slide.from;
        *cells++ = slide.to;
    }
    return status;
}

static void sort_cells(struct tile_index *where)
{
    const uint32_t *tiles = where->board->tiles;
    for (uint32_t cell = 0; cell < where->graph->cells; cell++)
        where->first[tiles[cell]]++;
    for (uint32_t tile = 0; tile <= where->highest; tile++)
        where->first[tile + 1] += where->first[tile];
    for (uint32_t cell = 0; cell < where->graph->cells; cell++) {
        where->index[cell] = --where->first[tiles[cell]];
        where->cells[where->index[cell]] = cell;
    }
}

fifteen_status tile_index_create(const fifteen_board *board, struct tile_index *where)
{
    fifteen_context *context = board_context(board);
    uint32_t cells = board->puzzle->cell_count;
    *where = (struct tile_index){.highest = board_highest_tile(board)};
    fifteen_status status = puzzle_graph(board->puzzle, &where->graph);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(board, &where->board);
    if (status != FIFTEEN_OK)
        return status;
    where->first = memory_allocate(context, where->highest + 2, sizeof *where->first);
    where->cells = memory_allocate(context, cells, sizeof *where->cells);
    where->index = memory_allocate(context, cells, sizeof *where->index);
    if (!where->first || !where->cells || !where->index)
        return FAIL_NO_MEMORY(context);
    sort_cells(where);
    return FIFTEEN_OK;
}

void tile_index_free(struct tile_index *where)
{
    if (!where->board)
        return;
    fifteen_context *context = board_context(where->board);
    memory_free(context, where->first);
    memory_free(context, where->cells);
    memory_free(context, where->index);
    fifteen_board_free(where->board);
}

void tile_index_play(struct tile_index *where, struct slide slide)
{
    uint32_t of_tile = where->index[slide.from];
    uint32_t of_blank = where->index[slide.to];
    where->cells[of_tile] = slide.to;
    where->index[slide.to] = of_tile;
    where->cells[of_blank] = slide.from;
    where->index[slide.from] = of_blank;
    slide_play(slide, where->board->tiles);
}

static uint32_t count_of(const struct tile_index *where, uint32_t tile)
{
    return tile <= where->highest ? where->first[tile + 1] - where->first[tile] : 0;
}

/* Counts the edges from a cell that holds `near` to one that holds `far`, and stores the last. */
static size_t find_edges(const struct tile_index *where, uint32_t near, uint32_t far,
                         struct slide *edge)
{
    size_t count = 0;
    for (uint32_t i = where->first[near]; i < where->first[near + 1]; i++) {
        uint32_t cell = where->cells[i];
        const uint32_t *neighbours = graph_neighbours(where->graph, cell);
        for (uint32_t k = 0; k < graph_degree(where->graph, cell); k++) {
            if (where->board->tiles[neighbours[k]] == far) {
                *edge = (struct slide){cell, neighbours[k]};
                count++;
            }
        }
    }
    return count;
}

const char *tile_index_find_slide(const struct tile_index *where, uint32_t tile,
                                  struct slide *slide)
{
    uint32_t blanks = count_of(where, BLANK);
    if (tile == BLANK || count_of(where, tile) == 0)
        return "there is no such tile";
    bool from_blanks = blanks < count_of(where, tile);
    size_t count = find_edges(where, from_blanks ? BLANK : tile, from_blanks ? tile : BLANK, slide);
    if (count == 0)
        return blanks == 1 ? "that tile is not next to the blank"
                           : "that tile is not next to a blank";
    if (count > 1)
        return blanks == 1 ? "more than one such tile is next to the blank"
                           : "the number fits more than one slide into a blank";
    *slide = from_blanks ? slide_reversed(*slide) : *slide;
    return NULL;
}
