#include "bridge/bridge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = 10000,
    MAX_MOVES = 5000000,
    /* A phone can spare this much, and it keeps out the tables that take long to build. */
    MEMORY_LIMIT = 128 << 20,
};

IMPORT_AS("progress") void page_progress(bool building, double lower_bound, double best_length);
EXPORT_AS("allocate") void *bridge_allocate(size_t bytes);
EXPORT_AS("release") void bridge_release(void *block);

static const char *refusal;

void *bridge_allocate(size_t bytes)
{
    return malloc(bytes);
}

void bridge_release(void *block)
{
    free(block);
}

fifteen_context *bridge_context(void)
{
    static fifteen_context *context;
    if (!context && fifteen_context_create(NULL, &context) != FIFTEEN_OK)
        abort();
    return context;
}

static void send_progress(void *user, const fifteen_progress *progress)
{
    (void)user;
    page_progress(progress->activity != FIFTEEN_ACTIVITY_SEARCHING, (double)progress->lower_bound,
                  (double)progress->best_length);
}

fifteen_limits bridge_limits(const fifteen_board *board)
{
    /* With tables a search ends by itself, and soon. Any other takes all the time that it has. */
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    bool has_tables = fifteen_puzzle_is_grid(puzzle) && fifteen_puzzle_cells(puzzle) <= 16;
    return (fifteen_limits){.struct_size = sizeof(fifteen_limits),
                            .seconds = has_tables ? 30 : 2,
                            .memory = MEMORY_LIMIT,
                            .on_progress = send_progress};
}

fifteen_status bridge_refuse(const char *reason)
{
    refusal = reason;
    return FIFTEEN_UNSUPPORTED;
}

const char *bridge_take_error(void)
{
    const char *error = refusal ? refusal : fifteen_context_error(bridge_context());
    refusal = NULL;
    return error;
}

fifteen_status bridge_admit(const fifteen_puzzle *puzzle)
{
    return fifteen_puzzle_cells(puzzle) <= MAX_CELLS
               ? FIFTEEN_OK
               : bridge_refuse("the page shows at most 10,000 cells; the command takes more");
}

fifteen_status goal_read(const char *puzzle, fifteen_board **goal)
{
    *goal = NULL;
    fifteen_puzzle *named;
    fifteen_status status = fifteen_puzzle_create(bridge_context(), puzzle, &named);
    if (status == FIFTEEN_OK)
        status = bridge_admit(named);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_create(named, "last", 1, goal);
    fifteen_puzzle_free(named);
    return status;
}

fifteen_status board_pair_read(struct board_pair *pair, const char *puzzle, const char *board,
                               const char *goal)
{
    *pair = (struct board_pair){0};
    fifteen_puzzle *given = NULL;
    fifteen_status status =
        *puzzle ? fifteen_puzzle_create(bridge_context(), puzzle, &given) : FIFTEEN_OK;
    fifteen_reader_options options = {
        .struct_size = sizeof options, .puzzle = given, .goal = *goal ? goal : NULL};
    if (status == FIFTEEN_OK)
        status = fifteen_board_parse(bridge_context(), board, &options, &pair->board, &pair->goal);
    fifteen_puzzle_free(given);
    return status == FIFTEEN_OK ? bridge_admit(fifteen_board_puzzle(pair->board)) : status;
}

void board_pair_free(struct board_pair *pair)
{
    fifteen_board_free(pair->board);
    fifteen_board_free(pair->goal);
    *pair = (struct board_pair){0};
}

fifteen_status moves_read(const fifteen_board *start, const char *text, fifteen_moves **moves)
{
    fifteen_moves_options options = {
        .struct_size = sizeof options, .notation = fifteen_board_notation(start), .board = start};
    fifteen_status status =
        fifteen_moves_parse(bridge_context(), text, strlen(text), &options, moves);
    if (status == FIFTEEN_OK && fifteen_moves_length(*moves, FIFTEEN_METRIC_STM) > MAX_MOVES)
        return bridge_refuse("the page replays at most 5,000,000 moves");
    return status;
}

static struct {
    char *bytes;
    size_t length;
    size_t capacity;
    fifteen_status status;
    bool exhausted;
} reply;

static void put(char byte)
{
    if (reply.length == reply.capacity) {
        size_t capacity = 2 * reply.capacity + 1024;
        char *bytes = reply.exhausted ? NULL : realloc(reply.bytes, capacity);
        reply.exhausted = !bytes;
        if (!bytes)
            return;
        reply.bytes = bytes;
        reply.capacity = capacity;
    }
    reply.bytes[reply.length++] = byte;
}

static void put_all(const char *text)
{
    while (*text)
        put(*text++);
}

static void put_quoted(const char *text)
{
    put('"');
    for (; *text; text++) {
        char escape[8] = {*text};
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
        put_all(escape);
    }
    put('"');
}

static void put_key(const char *key)
{
    if (reply.length == 0)
        put('{');
    else if (!strchr("{[", reply.bytes[reply.length - 1]))
        put(',');
    if (key) {
        put_quoted(key);
        put(':');
    }
}

void reply_open(const char *key, char bracket)
{
    put_key(key);
    put(bracket);
}

void reply_close(char bracket)
{
    put(bracket);
}

void reply_bool(const char *key, bool value)
{
    put_key(key);
    put_all(value ? "true" : "false");
}

void reply_number(const char *key, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    put_key(key);
    put_all(digits);
}

void reply_numbers(const char *key, const uint32_t *values, size_t count)
{
    reply_open(key, '[');
    for (size_t i = 0; i < count; i++)
        reply_number(NULL, values[i]);
    reply_close(']');
}

void reply_text(const char *key, const char *text)
{
    put_key(key);
    if (text)
        put_quoted(text);
    else
        put_all("null");
}

void reply_made_text(const char *key, fifteen_status status, char **text)
{
    if (status != FIFTEEN_OK) {
        reply.status = status;
        return;
    }
    reply_text(key, *text);
    fifteen_text_free(bridge_context(), *text);
}

void reply_board(const char *key, const fifteen_board *board)
{
    char *text;
    reply_open(key, '{');
    reply_made_text("text", fifteen_board_format(board, &text), &text);
    reply_numbers("tiles", fifteen_board_tiles(board),
                  fifteen_puzzle_cells(fifteen_board_puzzle(board)));
    reply_close('}');
}

void reply_moves(const char *key, const fifteen_moves *moves, const fifteen_board *start)
{
    char *text;
    fifteen_notation notation = fifteen_board_notation(start);
    reply_open(key, '{');
    reply_made_text("text", fifteen_moves_format(moves, start, notation, &text), &text);
    reply_number("stm", (double)fifteen_moves_length(moves, FIFTEEN_METRIC_STM));
    reply_number("mtm", (double)fifteen_moves_length(moves, FIFTEEN_METRIC_MTM));
    reply_close('}');
}

const char *reply_send(fifteen_status status)
{
    if (status != FIFTEEN_OK || reply.status != FIFTEEN_OK) {
        reply.length = 0;
        reply_text("error", bridge_take_error());
    }
    if (reply.length == 0)
        put('{');
    put('}');
    put('\0');
    const char *json = reply.exhausted ? "{\"error\":\"out of memory\"}" : reply.bytes;
    reply.length = 0;
    reply.status = FIFTEEN_OK;
    reply.exhausted = false;
    return json;
}

static void reply_places(const fifteen_drawing *drawing, size_t cells)
{
    reply_open("places", '[');
    for (size_t cell = 0; cell < cells; cell++) {
        reply_open(NULL, '{');
        reply_number("x", drawing->places[cell].x);
        reply_number("y", drawing->places[cell].y);
        reply_close('}');
    }
    reply_close(']');
}

/* A Varikon box that was given by its colours has a name for each tile. */
static void reply_blocks(const fifteen_puzzle *puzzle)
{
    char name[4];
    reply_open("blocks", '[');
    for (uint32_t tile = 1; fifteen_varikon_block(puzzle, tile, name); tile++)
        reply_text(NULL, name);
    reply_close(']');
}

fifteen_status reply_puzzle(const char *key, const fifteen_puzzle *puzzle)
{
    fifteen_drawing *drawing;
    fifteen_status status = fifteen_drawing_create(puzzle, &drawing);
    if (status != FIFTEEN_OK)
        return status;
    reply_open(key, '{');
    reply_text("name", fifteen_puzzle_name(puzzle));
    reply_text("label", fifteen_puzzle_label(puzzle));
    reply_bool("isGrid", fifteen_puzzle_is_grid(puzzle));
    reply_bool("isLattice", drawing->is_lattice);
    reply_bool("hasFourthAxis", fifteen_puzzle_side(puzzle, 3) > 0);
    reply_number("width", drawing->width);
    reply_number("height", drawing->height);
    reply_places(drawing, fifteen_puzzle_cells(puzzle));
    reply_numbers("lines", drawing->lines, 2 * drawing->line_count);
    reply_blocks(puzzle);
    reply_close('}');
    fifteen_drawing_free(drawing);
    return FIFTEEN_OK;
}
