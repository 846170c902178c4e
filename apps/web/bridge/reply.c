#include "reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
