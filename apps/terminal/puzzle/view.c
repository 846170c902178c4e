#include "puzzle/view.h"

#include "boards.h"
#include "puzzle/edges.h"
#include "puzzle/tile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GLIDING = 64 };

static const double glide_seconds = 0.08;

static void find_homes(struct view *view)
{
    const uint32_t *goal = fifteen_board_tiles(view->state->goal);
    uint32_t cells = view->geometry.cells;
    for (uint32_t cell = 0; cell < cells; cell++)
        view->largest_tile = goal[cell] > view->largest_tile ? goal[cell] : view->largest_tile;
    view->homes = allocated(calloc(view->largest_tile + 1, sizeof *view->homes));
    for (uint32_t cell = 0; cell < cells; cell++)
        view->homes[goal[cell]] = cell;
    for (uint32_t cell = 0; cell < cells; cell++)
        view->has_colours |= goal[cell] != 0 && view->homes[goal[cell]] != cell;
}

static void find_layers(struct geometry *geometry, const fifteen_puzzle *puzzle)
{
    if (fifteen_puzzle_side(puzzle, 2) > 0) {
        geometry->layer_width = (int)fifteen_puzzle_side(puzzle, 0);
        geometry->layer_height = (int)fifteen_puzzle_side(puzzle, 1);
    } else if (geometry->drawing->is_lattice && fifteen_puzzle_side(puzzle, 1) == 0) {
        /* A cube with cells left out, which is written as a flat list. */
        geometry->layer_width = geometry->layer_height = (int)geometry->drawing->height;
    }
}

void view_open(struct view *view, const struct app *app, const fifteen_game_state *state)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(state->board);
    size_t cells = fifteen_puzzle_cells(puzzle);
    *view = (struct view){
        .state = state,
        .puzzle = puzzle,
        .geometry.cells = (uint32_t)cells,
        .blanks = fifteen_board_blanks(state->board),
        .tiles = allocated(calloc(cells, sizeof *view->tiles)),
        .sources = allocated(calloc(cells, sizeof *view->sources)),
        .moved_at = -HUGE_VAL,
        .hinted = NO_CELL,
    };
    memcpy(view->tiles, fifteen_board_tiles(state->board), cells * sizeof *view->tiles);
    app_require(app, fifteen_drawing_create(puzzle, &view->geometry.drawing));
    find_homes(view);
    find_layers(&view->geometry, puzzle);
    view->geometry.label_width = text_width(tile_name(puzzle, view->largest_tile).text);
}

void view_close(struct view *view)
{
    fifteen_drawing_free(view->geometry.drawing);
    free(view->homes);
    free(view->tiles);
    free(view->sources);
}

void view_notice_moves(struct view *view)
{
    const uint32_t *now = fifteen_board_tiles(view->state->board);
    uint32_t changed[MAX_GLIDING];
    size_t count = 0;
    for (uint32_t cell = 0; cell < view->geometry.cells; cell++) {
        view->sources[cell] = cell;
        if (now[cell] != view->tiles[cell] && count < MAX_GLIDING)
            changed[count++] = cell;
    }
    /* Of several alike, there is no telling which went where. */
    bool glides = count < MAX_GLIDING && (count == 2 || !view->has_colours);
    for (size_t to = 0; glides && to < count; to++)
        for (size_t from = 0; from < count; from++)
            if (view->tiles[changed[from]] == now[changed[to]])
                view->sources[changed[to]] = changed[from];
    memcpy(view->tiles, now, view->geometry.cells * sizeof *now);
    view->moved_at = screen_clock();
    view->hinted = NO_CELL;
}

bool view_is_gliding(const struct view *view)
{
    return screen_clock() < view->moved_at + glide_seconds;
}

/* The rainbow is spread over a few groups, and repeated over many. */
static int hue_of_group(int group, int groups)
{
    return groups < HUE_COUNT ? group * HUE_COUNT / groups : group % HUE_COUNT;
}

/* The colour says where a tile belongs: in which row, or which layer. */
static int hue_of(const struct view *view, uint32_t tile, bool is_home)
{
    const struct geometry *geometry = &view->geometry;
    const fifteen_drawing *drawing = geometry->drawing;
    fifteen_place home = drawing->places[view->homes[tile]];
    int period = geometry->layer_width + 1;
    if (view->has_colours)
        return hue_of_group((int)tile - 1, (int)view->largest_tile);
    if (!drawing->is_lattice)
        return is_home ? HUE_GREEN : HUE_BLUE;
    /* Red and blue would seem to be the block's own colours. */
    if (fifteen_varikon_block(view->puzzle, tile, (char[4]){0}))
        return is_home ? HUE_GREEN : HUE_YELLOW;
    if (geometry->layer_width == 0)
        return hue_of_group((int)home.y, (int)drawing->height);
    int across = ((int)drawing->width + 1) / period;
    int down = ((int)drawing->height + 1) / (geometry->layer_height + 1);
    return hue_of_group((int)home.y / (geometry->layer_height + 1) * across + (int)home.x / period,
                        across * down);
}

/* A number with its end cut off would read as another. */
static bool is_in_sight(struct area window, struct area tile)
{
    return tile.x >= window.x && tile.x + tile.width <= window.x + window.width &&
           tile.y + tile.height > window.y && tile.y < window.y + window.height;
}

static struct area gliding_area(const struct view *view, uint32_t cell)
{
    struct area area = geometry_tile(&view->geometry, cell);
    if (view->sources[cell] == cell || view->shows_goal || !view_is_gliding(view))
        return area;
    struct area source = geometry_tile(&view->geometry, view->sources[cell]);
    double left = pow(1 - (screen_clock() - view->moved_at) / glide_seconds, 2);
    area.x += (int)lround((source.x - area.x) * left);
    area.y += (int)lround((source.y - area.y) * left);
    return area;
}

static void paint_captions(const struct geometry *geometry)
{
    int layer = 0;
    for (uint32_t cell = 0; geometry->layer_width > 0 && cell < geometry->cells; cell++) {
        fifteen_place place = geometry->drawing->places[cell];
        if ((int)place.x % (geometry->layer_width + 1) != 0 ||
            (int)place.y % (geometry->layer_height + 1) != 0)
            continue;
        struct area corner = geometry_tile(geometry, cell);
        bool is_wide = geometry->layer_width * geometry->unit_x > 8;
        paint_format(corner.x, corner.y - 1, ink(INK_FAINT), "%s%d", is_wide ? "layer " : "L",
                     ++layer);
    }
}

/* Blanks, and on a graph the tile that each cell is waiting for. */
static void paint_cells(const struct view *view, const uint32_t *tiles, const uint32_t *goal)
{
    const struct geometry *geometry = &view->geometry;
    bool is_graph = !geometry->drawing->is_lattice;
    for (uint32_t cell = 0; cell < geometry->cells; cell++) {
        struct area area = geometry_tile(geometry, cell);
        if (tiles[cell] == 0)
            tile_paint_blank(area, fifteen_puzzle_side(view->puzzle, 1) == 0,
                             view->blanks > 1 && cell == view->state->blank && !view->shows_goal);
        if (is_graph && goal[cell] != 0 && goal[cell] != tiles[cell])
            paint(area.x + area.width, area.y, ink(INK_FAINT),
                  tile_name(view->puzzle, goal[cell]).text);
    }
}

static void paint_scroll_marks(const struct geometry *geometry)
{
    struct area window = geometry->window;
    int middle = window.y + window.height / 2;
    if (geometry->scroll_x > 0)
        paint(window.x - 1, middle, ink(INK_ACCENT), "◂");
    if (geometry->scroll_x + window.width < geometry->width)
        paint(window.x + window.width, middle, ink(INK_ACCENT), "▸");
    if (geometry->scroll_y > 0)
        paint(window.x + window.width, window.y, ink(INK_ACCENT), "▴");
    if (geometry->scroll_y + window.height < geometry->height)
        paint(window.x + window.width, window.y + window.height - 1, ink(INK_ACCENT), "▾");
}

void view_paint(const struct view *view)
{
    const struct geometry *geometry = &view->geometry;
    const uint32_t *goal = fifteen_board_tiles(view->state->goal);
    const uint32_t *tiles = view->shows_goal ? goal : view->tiles;
    paint_clip(geometry->window);
    edges_paint(geometry, tiles);
    paint_captions(geometry);
    paint_cells(view, tiles, goal);
    for (uint32_t cell = 0; cell < geometry->cells; cell++) {
        struct area area = gliding_area(view, cell);
        bool is_home = tiles[cell] == goal[cell];
        if (tiles[cell] != 0 && is_in_sight(geometry->window, area))
            tile_paint(area, tile_name(view->puzzle, tiles[cell]).text,
                       cell == view->hinted ? HUE_HINT : hue_of(view, tiles[cell], is_home),
                       is_home, !geometry->drawing->is_lattice);
    }
    paint_clip(whole_screen());
    paint_scroll_marks(geometry);
}
