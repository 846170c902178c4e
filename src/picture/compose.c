/* Puts the parts together: a board, an animation, or a sheet of steps. */
#include "base/context.h"
#include "base/memory.h"
#include "picture/palette.h"
#include "picture/parts.h"

/* In seconds: the pauses before and after the moves, the time for each, and its part in motion. */
static const double prelude = 1, finale = 2, beat = 0.4, glide = 0.3;

enum { POSES_PER_MOVE = 4 };

/* Each tile's moves as a list. An index counts from 1, and 0 ends the list. */
struct film {
    uint32_t *first; /* By the cell that the tile starts on. */
    uint32_t *next;  /* By move. */
    struct pose *poses;
};

static double film_seconds(const fifteen_picture *picture)
{
    return prelude + beat * picture->slide_count + finale;
}

static struct group follow_tile(const fifteen_picture *picture, const struct film *film,
                                uint32_t cell)
{
    const fifteen_place *places = picture->drawing->places;
    struct group group = {.kind = "tile", .origin = places[cell]};
    if (!film || !film->first[cell])
        return group;
    struct pose *end = film->poses;
    *end++ = (struct pose){0, places[cell], 1};
    for (uint32_t move = film->first[cell]; move; move = film->next[move]) {
        struct slide slide = picture->slides[move - 1];
        double start = prelude + beat * (move - 1);
        *end++ = (struct pose){start, places[slide.from], 1};
        if (parts_is_leap(picture, slide)) {
            *end++ = (struct pose){start + 0.48 * glide, places[slide.from], 0};
            *end++ = (struct pose){start + 0.52 * glide, places[slide.to], 0};
        }
        *end++ = (struct pose){start + glide, places[slide.to], 1};
        cell = slide.to;
    }
    *end++ = (struct pose){film_seconds(picture), places[cell], 1};
    group.poses = film->poses;
    group.pose_count = (size_t)(end - film->poses);
    return group;
}

/* The film and the next move may each be NULL. */
static void draw_board(const fifteen_picture *picture, struct canvas *canvas, const uint32_t *tiles,
                       const struct film *film, const struct slide *next)
{
    uint32_t cells = picture->board->puzzle->cell_count;
    parts_ground(picture, canvas);
    for (uint32_t cell = 0; cell < cells; cell++)
        if (tiles[cell] == BLANK || picture->graph || (film && film->first[cell]))
            parts_well(picture, canvas, cell);
    if (next)
        parts_cue(picture, canvas, *next);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (tiles[cell] == BLANK)
            continue;
        struct group group = follow_tile(picture, film, cell);
        canvas->open(canvas, &group);
        parts_tile(picture, canvas, tiles[cell]);
        canvas->close(canvas, &group);
    }
}

static struct group panel_at(const struct page *page, uint32_t index)
{
    uint32_t row = index / page->columns;
    double inset = page->border + page->margin;
    return (struct group){
        .kind = "board",
        .origin = {inset + index % page->columns * (page->panel_width + page->border),
                   inset + page->caption + row * (page->panel_height + page->border)}};
}

/* A dot that travels along a line under the board as the moves are played. */
static void draw_progress(const fifteen_picture *picture, struct canvas *canvas)
{
    double y = picture->drawing->height + picture->page.margin - 0.15;
    struct path line = {2, {{0.2, y}, {picture->drawing->width - 0.2, y}}};
    canvas->stroke(canvas, &line, 0.04, PALETTE_RULE);
    double seconds = film_seconds(picture);
    const struct pose poses[] = {{0, line.points[0], 1},
                                 {prelude, line.points[0], 1},
                                 {seconds - finale, line.points[1], 1},
                                 {seconds, line.points[1], 1}};
    struct group dot = {"progress", line.points[0], poses, sizeof poses / sizeof *poses, true};
    canvas->open(canvas, &dot);
    canvas->box(canvas, (struct box){{0, 0}, 0.12, 0.12, 0.06}, PALETTE_TRAY);
    canvas->close(canvas, &dot);
}

static void draw_single(const fifteen_picture *picture, struct canvas *canvas,
                        const struct film *film)
{
    struct group panel = panel_at(&picture->page, 0);
    canvas->open(canvas, &panel);
    draw_board(picture, canvas, picture->board->tiles, film, NULL);
    if (film)
        draw_progress(picture, canvas);
    canvas->close(canvas, &panel);
}

static fifteen_status draw_animation(const fifteen_picture *picture, struct canvas *canvas)
{
    fifteen_context *context = picture->context;
    uint32_t moves = picture->slide_count;
    struct film film = {
        .first = memory_allocate(context, picture->board->puzzle->cell_count, sizeof *film.first),
        .next = memory_allocate(context, moves + 1, sizeof *film.next),
        .poses = memory_allocate(context, POSES_PER_MOVE * moves + 2, sizeof *film.poses),
    };
    bool has_memory = film.first && film.next && film.poses;
    /* A tile's next move is the next one out of the cell that it has reached. */
    for (uint32_t move = moves; has_memory && move > 0; move--) {
        film.next[move] = film.first[picture->slides[move - 1].to];
        film.first[picture->slides[move - 1].from] = move;
    }
    if (has_memory)
        draw_single(picture, canvas, &film);
    memory_free(context, film.first);
    memory_free(context, film.next);
    memory_free(context, film.poses);
    return has_memory ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

/* It holds a step's layers together, and says how many moves have been made. */
static void draw_card(const fifteen_picture *picture, struct canvas *canvas, uint32_t step)
{
    const struct page *page = &picture->page;
    double top = -page->margin - page->caption;
    fifteen_place centre = {picture->drawing->width / 2, top + page->panel_height / 2};
    canvas->box(canvas, (struct box){centre, page->panel_width, page->panel_height, 0.3},
                PALETTE_CARD);
    centre.y = top + 0.16 + page->caption / 2;
    struct label caption = parts_number(picture, centre, 0.85 * page->caption, step);
    canvas->label(canvas, &caption, PALETTE_TRAY);
}

static fifteen_status draw_sheet(const fifteen_picture *picture, struct canvas *canvas)
{
    const struct page *page = &picture->page;
    fifteen_board *board;
    fifteen_status status = fifteen_board_copy(picture->board, &board);
    for (uint32_t step = 0; status == FIFTEEN_OK && step <= picture->slide_count; step++) {
        const struct slide *next = step < picture->slide_count ? &picture->slides[step] : NULL;
        struct group panel = panel_at(page, step);
        canvas->open(canvas, &panel);
        draw_card(picture, canvas, step);
        draw_board(picture, canvas, board->tiles, NULL, next);
        canvas->close(canvas, &panel);
        if (next)
            slide_play(*next, board->tiles);
    }
    fifteen_board_free(board);
    return status;
}

fifteen_status picture_compose(const fifteen_picture *picture, bool has_photo,
                               struct canvas *canvas)
{
    if (has_photo != picture->options.has_photo)
        return FAIL(picture->context, FIFTEEN_BAD_INPUT,
                    "a photograph must be given if, and only if, the picture was made for one");
    const struct page *page = &picture->page;
    struct box paper = {{page->width / 2, page->height / 2}, page->width, page->height, 0};
    canvas->box(canvas, paper, PALETTE_PAPER);
    if (picture->options.is_sheet)
        return draw_sheet(picture, canvas);
    if (picture->slide_count > 0)
        return draw_animation(picture, canvas);
    draw_single(picture, canvas, NULL);
    return FIFTEEN_OK;
}
