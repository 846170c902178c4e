/* What all calls share: the context, options, limits, parsing, and the reply. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = 10000,
    MAX_MOVES = 5000000,
    /* A phone can spare this much, and it rules out the pattern databases that are slow to build.
     */
    DEFAULT_MEMORY = 128 << 20,
};

IMPORT_FROM("caller", "progress")
void caller_progress(bool building, double seconds, double nodes, double lower_bound,
                     double best_length);
EXPORT_AS("allocate") void *bridge_allocate(size_t bytes);
EXPORT_AS("release") void bridge_release(void *block);

/* The call that is being answered. */
static struct call_state {
    bool has_begun_reply;
    fifteen_status status; /* Of a text that could not be made. */
    const char *refusal;   /* The bridge's own reason for failing, or NULL. */
} current;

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

bool option_flag(const char *name)
{
    return option_number(name, 0) != 0;
}

uint32_t option_integer(const char *name, uint32_t if_absent)
{
    return (uint32_t)option_number(name, if_absent);
}

static void send_progress(void *user, const fifteen_progress *progress)
{
    (void)user;
    caller_progress(progress->activity == FIFTEEN_ACTIVITY_BUILDING_TABLES, progress->seconds,
                    (double)progress->nodes, (double)progress->lower_bound,
                    (double)progress->best_length);
}

fifteen_limits bridge_limits(void)
{
    return (fifteen_limits){.struct_size = sizeof(fifteen_limits),
                            .seconds = option_number("time", 0),
                            .memory = option_integer("memory", DEFAULT_MEMORY),
                            .on_progress = send_progress};
}

fifteen_status bridge_fail(fifteen_status status, const char *reason)
{
    current.refusal = reason;
    return status;
}

fifteen_status bridge_refuse(const char *reason)
{
    return bridge_fail(FIFTEEN_UNSUPPORTED, reason);
}

fifteen_status bridge_refuse_overflow(fifteen_status status)
{
    return status == FIFTEEN_NO_MEMORY ? bridge_refuse("those heaps are too large") : status;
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

fifteen_status bridge_admit_moves(const fifteen_moves *moves)
{
    return fifteen_moves_length(moves, FIFTEEN_METRIC_STM) <= MAX_MOVES
               ? FIFTEEN_OK
               : bridge_refuse("the page replays at most 5,000,000 moves");
}

fifteen_status moves_read(const fifteen_board *start, const char *text, fifteen_moves **moves)
{
    fifteen_moves_options options = {
        .struct_size = sizeof options, .notation = fifteen_board_notation(start), .board = start};
    fifteen_status status =
        fifteen_moves_parse(bridge_context(), text, strlen(text), &options, moves);
    return status == FIFTEEN_OK ? bridge_admit_moves(*moves) : status;
}

fifteen_writer *reply(void)
{
    static fifteen_writer *writer;
    if (!writer && fifteen_writer_create(bridge_context(), NULL, NULL, &writer) != FIFTEEN_OK)
        abort();
    if (!current.has_begun_reply)
        fifteen_record_begin(writer);
    current.has_begun_reply = true;
    return writer;
}

void reply_number(const char *key, int64_t value)
{
    fifteen_record_integer(reply(), key, value);
}

void reply_numbers(const char *key, const uint32_t *values, size_t count)
{
    fifteen_record_open_list(reply(), key);
    for (size_t i = 0; i < count; i++)
        reply_number(NULL, values[i]);
    fifteen_record_close(reply());
}

void reply_made_text(const char *key, fifteen_status status, char **text)
{
    if (status != FIFTEEN_OK) {
        current.status = status;
        return;
    }
    fifteen_record_string(reply(), key, *text);
    fifteen_text_free(bridge_context(), *text);
}

fifteen_status reply_verdict(const struct board_pair *pair)
{
    fifteen_verdict *verdict;
    fifteen_status status = fifteen_check(pair->board, pair->goal, &verdict);
    if (status == FIFTEEN_OK)
        fifteen_record_verdict(reply(), verdict, pair->board, pair->goal);
    fifteen_verdict_free(verdict);
    return status;
}

const char *regions_in(const char *text)
{
    const char *name;
    for (size_t i = 0; (name = fifteen_partial_goal_name(i)); i++)
        if (strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == ':')
            break;
    return name;
}

void reply_board(const char *key, const fifteen_board *board)
{
    char *text;
    fifteen_record_open_object(reply(), key);
    fifteen_status status = fifteen_board_format(board, &text);
    if (status == FIFTEEN_OK && regions_in(text))
        fifteen_record_string(reply(), "regions", regions_in(text));
    reply_made_text("text", status, &text);
    reply_numbers("tiles", fifteen_board_tiles(board),
                  fifteen_puzzle_cells(fifteen_board_puzzle(board)));
    fifteen_record_close(reply());
}

const char *reply_send(fifteen_status status)
{
    fifteen_writer *writer = reply();
    if (status == FIFTEEN_OK)
        status = current.status != FIFTEEN_OK ? current.status : fifteen_record_end(writer);
    if (status != FIFTEEN_OK) {
        fifteen_record_begin(writer);
        fifteen_record_string(writer, "code", fifteen_status_name(status));
        fifteen_record_string(writer, "error",
                              current.refusal ? current.refusal
                                              : fifteen_context_error(bridge_context()));
        fifteen_record_end(writer);
    }
    current = (struct call_state){0};
    const char *json = fifteen_writer_text(writer);
    return *json ? json : "{\"code\": \"no_memory\", \"error\": \"out of memory\"}";
}

static void reply_places(const fifteen_drawing *drawing, size_t cells)
{
    fifteen_record_open_list(reply(), "places");
    for (size_t cell = 0; cell < cells; cell++) {
        fifteen_record_open_object(reply(), NULL);
        fifteen_record_real(reply(), "x", drawing->places[cell].x);
        fifteen_record_real(reply(), "y", drawing->places[cell].y);
        fifteen_record_close(reply());
    }
    fifteen_record_close(reply());
}

/* A Varikon box that was given by its colours has a name for each tile. */
static void reply_blocks(const fifteen_puzzle *puzzle)
{
    char name[4];
    fifteen_record_open_list(reply(), "blocks");
    for (uint32_t tile = 1; fifteen_varikon_block(puzzle, tile, name); tile++)
        fifteen_record_string(reply(), NULL, name);
    fifteen_record_close(reply());
}

/* A board that was typed in letters has one for each tile up to 26. */
static void reply_letters(const fifteen_puzzle *puzzle)
{
    fifteen_record_open_list(reply(), "letters");
    for (uint32_t tile = 1;; tile++) {
        char name[FIFTEEN_TILE_NAME_SIZE];
        fifteen_tile_name(puzzle, tile, name);
        if (name[0] < 'A' || name[1] != '\0')
            break;
        fifteen_record_string(reply(), NULL, name);
    }
    fifteen_record_close(reply());
}

static fifteen_status reply_walls(const fifteen_puzzle *puzzle)
{
    fifteen_board *goal = NULL;
    fifteen_status status = fifteen_puzzle_walls(puzzle) > 0
                                ? fifteen_goal_create(puzzle, "last", 1, &goal)
                                : FIFTEEN_OK;
    fifteen_record_open_list(reply(), "walls");
    for (size_t cell = 0; goal && cell < fifteen_puzzle_cells(puzzle); cell++)
        if (fifteen_board_tiles(goal)[cell] == FIFTEEN_WALL)
            reply_number(NULL, (int64_t)cell);
    fifteen_record_close(reply());
    fifteen_board_free(goal);
    return status;
}

fifteen_status reply_puzzle(const char *key, const fifteen_puzzle *puzzle)
{
    fifteen_drawing *drawing;
    fifteen_status status = fifteen_drawing_create(puzzle, &drawing);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_record_open_object(reply(), key);
    fifteen_record_string(reply(), "name", fifteen_puzzle_name(puzzle));
    fifteen_record_string(reply(), "label", fifteen_puzzle_label(puzzle));
    fifteen_record_bool(reply(), "isGrid", fifteen_puzzle_is_grid(puzzle));
    fifteen_record_bool(reply(), "isLattice", drawing->is_lattice);
    fifteen_record_bool(reply(), "hasFourthAxis", fifteen_puzzle_side(puzzle, 3) > 0);
    fifteen_record_real(reply(), "width", drawing->width);
    fifteen_record_real(reply(), "height", drawing->height);
    reply_places(drawing, fifteen_puzzle_cells(puzzle));
    reply_numbers("lines", drawing->lines, 2 * drawing->line_count);
    reply_blocks(puzzle);
    reply_letters(puzzle);
    status = reply_walls(puzzle);
    fifteen_record_close(reply());
    fifteen_drawing_free(drawing);
    return status;
}
