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
    uint32_t region;
    uint32_t row_bits;
    uint64_t bytes;
    uint64_t checksum;
};

_Static_assert(sizeof(struct header) == TABLE_HEADER_BYTES, "the header has no padding");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "tables are little-endian");

void table_file_name(struct zpdb_pattern pattern, char name[TABLE_NAME_SIZE])
{
    snprintf(name, TABLE_NAME_SIZE, "%ux%u-%04x-%04x.table", (uint8_t)pattern.grid.width,
             (uint8_t)pattern.grid.height, pattern.homes, pattern.region);
}

static bool is_possible(struct zpdb_pattern pattern)
{
    struct grid grid = pattern.grid;
    if (grid.width < 2 || grid.width > grid.height || grid_cells(grid) > GRID25_CELLS)
        return false;
    struct cell_masks masks = cell_masks_of(grid);
    unsigned most_tiles = exceeds_16_cells(grid) ? GRID25_PATTERN_TILES : MAX_PATTERN_TILES;
    return pattern.homes && pattern.region && cells_count(pattern.homes) <= most_tiles &&
           (pattern.homes | pattern.region) <= masks.all && !(pattern.homes & pattern.region) &&
           pattern.region == cells_region(&masks, pattern.homes, cells_first(pattern.region));
}

const char *table_file_parse_name(const char *text, struct zpdb_pattern *pattern)
{
    uint32_t *fields[] = {&pattern->grid.width, &pattern->grid.height, &pattern->homes,
                          &pattern->region};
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

static int path_of(const fifteen_context *context, struct zpdb_pattern pattern,
                   char path[PATH_SIZE])
{
    char name[TABLE_NAME_SIZE];
    table_file_name(pattern, name);
    return path_join(path, context->cache_directory, name);
}

static int open_table(const fifteen_context *context, struct zpdb_pattern pattern,
                      struct file *file)
{
    char path[PATH_SIZE];
    int error = path_of(context, pattern, path);
    return error ? error : file_open(file, path);
}

bool table_file_exists(const fifteen_context *context, struct zpdb_pattern pattern)
{
    struct file file;
    if (!context->cache_directory || open_table(context, pattern, &file) != 0)
        return false;
    file_close(&file);
    return true;
}

static struct header header_of(const struct zpdb *zpdb)
{
    return (struct header){
        .magic = {'f', 'i', 'f', 't', 'e', 'e', 'n', 'T'},
        .version = FORMAT_VERSION,
        .width = zpdb->pattern.grid.width,
        .height = zpdb->pattern.grid.height,
        .homes = zpdb->pattern.homes,
        .region = zpdb->pattern.region,
        .row_bits = zpdb->row_bits,
        .bytes = zpdb_size(zpdb),
    };
}

static size_t piece_count(const struct zpdb *zpdb)
{
    return (zpdb_size(zpdb) + PIECE_BYTES - 1) / PIECE_BYTES;
}

static size_t piece_length(const struct zpdb *zpdb, size_t piece)
{
    size_t rest = zpdb_size(zpdb) - piece * PIECE_BYTES;
    return rest < PIECE_BYTES ? rest : PIECE_BYTES;
}

/* The checksum is the sum of these, so threads can each hash a piece while it is in their cache. */
static uint64_t piece_hash(const struct zpdb *zpdb, size_t piece)
{
    uint64_t seed = (uint64_t)zpdb->pattern.homes << 48;
    seed += (uint64_t)zpdb->pattern.region << 32;
    return XXH3_64bits_withSeed(zpdb->bits + piece * PIECE_BYTES, piece_length(zpdb, piece),
                                seed + piece);
}

struct reading {
    const struct zpdb *zpdb;
    struct file file;
    _Atomic uint64_t checksum;
};

static fifteen_status read_pieces(void *shared, size_t first, size_t end)
{
    struct reading *reading = shared;
    const struct zpdb *zpdb = reading->zpdb;
    for (size_t piece = first; piece < end; piece++) {
        size_t offset = piece * PIECE_BYTES;
        if (file_read(&reading->file, TABLE_HEADER_BYTES + offset, zpdb->bits + offset,
                      piece_length(zpdb, piece)) != 0)
            return FIFTEEN_IO_ERROR;
        reading->checksum += piece_hash(zpdb, piece);
    }
    return FIFTEEN_OK;
}

static const char *header_fault(const struct reading *reading, struct header *header)
{
    struct header expected = header_of(reading->zpdb);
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

fifteen_status table_file_read(const struct zpdb *zpdb, const struct budget *budget,
                               const char **fault)
{
    struct reading reading = {.zpdb = zpdb};
    *fault = "it cannot be read";
    if (open_table(budget->context, zpdb->pattern, &reading.file) != 0)
        return FIFTEEN_IO_ERROR;

    struct header header = {0};
    const char *found = header_fault(&reading, &header);
    fifteen_status status = FIFTEEN_OK;
    if (!found && zpdb->bits) {
        status = parallel_for(budget, piece_count(zpdb), PIECES_AT_ONCE, read_pieces, &reading);
        if (status == FIFTEEN_OK && reading.checksum != header.checksum)
            found = "its checksum is wrong";
    }
    file_close(&reading.file);
    if (!found)
        return status;
    *fault = found;
    return FIFTEEN_IO_ERROR;
}

int table_file_write(const fifteen_context *context, const struct zpdb *zpdb)
{
    struct header header = header_of(zpdb);
    for (size_t piece = 0; piece < piece_count(zpdb); piece++)
        header.checksum += piece_hash(zpdb, piece);
    const struct span parts[] = {{&header, sizeof header}, {zpdb->bits, zpdb_size(zpdb)}};

    char path[PATH_SIZE];
    int error = path_of(context, zpdb->pattern, path);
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
    struct zpdb_pattern pattern;
    const char *rest = table_file_parse_name(name, &pattern);
    char path[PATH_SIZE];
    if (rest && *rest == '\0' && strcmp(name, survey->excepted) != 0)
        survey->bytes += bytes;
    else if (rest && file_is_partial(rest) && !path_join(path, survey->directory, name))
        file_remove_abandoned(path);
}

uint64_t table_file_others_bytes(const fifteen_context *context, struct zpdb_pattern pattern)
{
    struct survey survey = {.directory = context->cache_directory};
    table_file_name(pattern, survey.excepted);
    directory_visit(context->cache_directory, survey_file, &survey);
    return survey.bytes;
}
