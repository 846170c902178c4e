#include "heuristics/zpdb/file.h"

#include "base/context.h"
#include "base/parallel.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FORMAT_VERSION = 1, PIECE_BYTES = 1 << 18, PIECES_AT_ONCE = 16 };

struct header {
    char magic[8];
    uint32_t version;
    uint32_t width;
    uint32_t height;
    uint32_t homes;
    uint32_t zone;
    uint32_t row_bits;
    uint64_t bytes;
    uint64_t checksum;
};

_Static_assert(sizeof(struct header) == TABLE_HEADER_BYTES, "the header has no padding");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tables are little-endian");

void table_file_name(struct pattern pattern, char name[TABLE_NAME_SIZE])
{
    snprintf(name, TABLE_NAME_SIZE, "%ux%u-%04x-%04x.table", (uint8_t)pattern.grid.width,
             (uint8_t)pattern.grid.height, pattern.homes, pattern.zone);
}

static bool is_possible(struct pattern pattern)
{
    struct grid grid = pattern.grid;
    if (grid.width < 2 || grid.width > grid.height || grid_cells(grid) > MAX_TABLE_CELLS)
        return false;
    struct cell_masks masks = cell_masks_of(grid);
    unsigned most_tiles = is_wide(grid) ? MAX_WIDE_PATTERN_TILES : MAX_PATTERN_TILES;
    return pattern.homes && pattern.zone && cells_count(pattern.homes) <= most_tiles &&
           (pattern.homes | pattern.zone) <= masks.all && !(pattern.homes & pattern.zone) &&
           pattern.zone == cells_zone(&masks, pattern.homes, cells_first(pattern.zone));
}

const char *table_file_parse_name(const char *text, struct pattern *pattern)
{
    uint32_t *fields[] = {&pattern->grid.width, &pattern->grid.height, &pattern->homes,
                          &pattern->zone};
    const char *next = text;
    for (unsigned i = 0; i < 4; i++) {
        char *end;
        *fields[i] = (uint32_t)strtoul(next, &end, i < 2 ? 10 : 16);
        next = end + (*end != '\0');
    }
    /* Only the spelling that we would write counts, which also rules out any overflow above. */
    char name[TABLE_NAME_SIZE];
    table_file_name(*pattern, name);
    bool matches = strncmp(text, name, strlen(name)) == 0 && is_possible(*pattern);
    return matches ? text + strlen(name) : NULL;
}

static int path_of(const fifteen_context *context, struct pattern pattern, char path[PATH_SIZE])
{
    char name[TABLE_NAME_SIZE];
    table_file_name(pattern, name);
    return path_join(path, context->cache_directory, name);
}

static int open_table(const fifteen_context *context, struct pattern pattern, struct file *file)
{
    char path[PATH_SIZE];
    int error = path_of(context, pattern, path);
    return error ? error : file_open(file, path);
}

bool table_file_exists(const fifteen_context *context, struct pattern pattern)
{
    struct file file;
    if (!context->cache_directory || open_table(context, pattern, &file) != 0)
        return false;
    file_close(&file);
    return true;
}

static struct header header_of(const struct database *database)
{
    return (struct header){
        .magic = {'f', 'i', 'f', 't', 'e', 'e', 'n', 'T'},
        .version = FORMAT_VERSION,
        .width = database->pattern.grid.width,
        .height = database->pattern.grid.height,
        .homes = database->pattern.homes,
        .zone = database->pattern.zone,
        .row_bits = database->row_bits,
        .bytes = database_size(database),
    };
}

static size_t piece_count(const struct database *database)
{
    return (database_size(database) + PIECE_BYTES - 1) / PIECE_BYTES;
}

static size_t piece_length(const struct database *database, size_t piece)
{
    size_t rest = database_size(database) - piece * PIECE_BYTES;
    return rest < PIECE_BYTES ? rest : PIECE_BYTES;
}

/* The checksum is the sum of these, so threads can each hash a piece while it is in their cache. */
static uint64_t piece_hash(const struct database *database, size_t piece)
{
    uint64_t seed = (uint64_t)database->pattern.homes << 48;
    seed += (uint64_t)database->pattern.zone << 32;
    return XXH3_64bits_withSeed(database->bits + piece * PIECE_BYTES, piece_length(database, piece),
                                seed + piece);
}

struct reading {
    const struct database *database;
    struct file file;
    _Atomic uint64_t checksum;
};

static fifteen_status read_pieces(void *shared, size_t first, size_t end)
{
    struct reading *reading = shared;
    const struct database *database = reading->database;
    for (size_t piece = first; piece < end; piece++) {
        size_t offset = piece * PIECE_BYTES;
        if (file_read(&reading->file, TABLE_HEADER_BYTES + offset, database->bits + offset,
                      piece_length(database, piece)) != 0)
            return FIFTEEN_IO_ERROR;
        reading->checksum += piece_hash(database, piece);
    }
    return FIFTEEN_OK;
}

static const char *header_fault(const struct reading *reading, struct header *header)
{
    struct header expected = header_of(reading->database);
    if (reading->file.bytes < sizeof *header)
        return "it is cut short";
    if (file_read(&reading->file, 0, header, sizeof *header) != 0)
        return "it cannot be read";
    if (memcmp(header->magic, expected.magic, sizeof expected.magic) != 0)
        return "it is not a table";
    if (header->version != expected.version)
        return "its format version is unknown";
    expected.checksum = header->checksum;
    if (memcmp(header, &expected, sizeof expected) != 0)
        return "its header does not match its name";
    if (reading->file.bytes < sizeof *header + header->bytes)
        return "it is cut short";
    return reading->file.bytes > sizeof *header + header->bytes ? "it is too long" : NULL;
}

fifteen_status table_file_read(const struct database *database, const struct budget *budget,
                               const char **fault)
{
    struct reading reading = {.database = database};
    *fault = "it cannot be read";
    if (open_table(budget->context, database->pattern, &reading.file) != 0)
        return FIFTEEN_IO_ERROR;

    struct header header = {0};
    const char *found = header_fault(&reading, &header);
    fifteen_status status = FIFTEEN_OK;
    if (!found && database->bits) {
        status = parallel_for(budget, piece_count(database), PIECES_AT_ONCE, read_pieces, &reading);
        if (status == FIFTEEN_OK && reading.checksum != header.checksum)
            found = "its checksum is wrong";
    }
    file_close(&reading.file);
    if (!found)
        return status;
    *fault = found;
    return FIFTEEN_IO_ERROR;
}

int table_file_write(const fifteen_context *context, const struct database *database)
{
    struct header header = header_of(database);
    for (size_t piece = 0; piece < piece_count(database); piece++)
        header.checksum += piece_hash(database, piece);
    const struct span parts[] = {{&header, sizeof header},
                                 {database->bits, database_size(database)}};

    char path[PATH_SIZE];
    int error = path_of(context, database->pattern, path);
    if (!error)
        error = directory_create(context->cache_directory);
    return error ? error : file_replace(path, parts, sizeof parts / sizeof *parts);
}

struct survey {
    const char *directory;
    char excepted[TABLE_NAME_SIZE];
    uint64_t bytes;
};

static void survey_file(void *user, const char *name, uint64_t bytes)
{
    struct survey *survey = user;
    struct pattern pattern;
    const char *rest = table_file_parse_name(name, &pattern);
    char path[PATH_SIZE];
    if (rest && *rest == '\0' && strcmp(name, survey->excepted) != 0)
        survey->bytes += bytes;
    else if (rest && file_is_partial(rest) && !path_join(path, survey->directory, name))
        file_remove_abandoned(path);
}

uint64_t table_file_others_bytes(const fifteen_context *context, struct pattern pattern)
{
    struct survey survey = {.directory = context->cache_directory};
    table_file_name(pattern, survey.excepted);
    directory_visit(context->cache_directory, survey_file, &survey);
    return survey.bytes;
}
