/* A line for a file's name, and its bytes, alone in a cache. Listing, verifying and removing agree
 * on whether it is a table, and a sound one has the header that its name calls for. */
#include "support/fuzz.h"

#include "pdb/file.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct finding {
    const char *file;
    unsigned visits;
    fifteen_table_state state;
};

static void note_table(void *user, const fifteen_table_info *table)
{
    struct finding *finding = user;
    REQUIRE(strcmp(table->file, finding->file) == 0 && *table->description);
    finding->visits++;
    finding->state = table->state;
}

/* Every encoding's names begin with a number that is also its header's first field, or for a
 * transposed grid its second. */
static void check_header(const char *name, struct input file)
{
    uint32_t fields[2];
    REQUIRE(file.length > PDB_HEADER_BYTES && memcmp(file.bytes, "fifteen", 7) == 0);
    memcpy(fields, file.bytes + 12, sizeof fields);
    unsigned long first = strtoul(name + strcspn(name, "0123456789"), NULL, 10);
    REQUIRE(first == fields[0] || (strstr(name, "-mtm-c") && first == fields[1]));
    if (file.bytes[7] != 'T')
        return;
    uint32_t all[4];
    char expected[PDB_FILE_NAME_SIZE];
    memcpy(all, file.bytes + 12, sizeof all);
    snprintf(expected, sizeof expected, "%ux%u-%04x-%04x.table", all[0], all[1], all[2], all[3]);
    REQUIRE(strcmp(name, expected) == 0);
}

static void check_cache(const char *directory, const char *path, const char *name,
                        struct input file)
{
    fifteen_context_options options = {
        .struct_size = sizeof options, .cache_directory = directory, .threads = 1};
    fifteen_context *context;
    REQUIRE_OK(fifteen_context_create(&options, &context));
    struct finding listed = {.file = name};
    struct finding verified = {.file = name};
    struct finding removed = {.file = name};

    REQUIRE_OK(fifteen_tables_list(context, NULL, note_table, &listed));
    if (listed.visits > 0 && listed.state != FIFTEEN_TABLE_DAMAGED) {
        check_header(name, file);
        REQUIRE_OK(fifteen_tables_verify(context, name, NULL, note_table, &verified));
        REQUIRE(verified.visits == 1 && verified.state != FIFTEEN_TABLE_UNCHECKED);
    }
    REQUIRE_OK(fifteen_tables_remove(context, NULL, note_table, &removed));
    REQUIRE(removed.visits >= listed.visits);
    REQUIRE((access(path, F_OK) != 0) == (removed.visits == 1));
    REQUIRE(removed.visits == 0 || strstr(name, ".table"));
    fifteen_context_free(context);
}

void fuzz_one(fifteen_context *context, struct input input)
{
    const char *name = take_line(&input);
    accepted(context, fifteen_tables_list(context, name, NULL, NULL));
    if (!name || strchr(name, '/'))
        return;

    const char *scratch = getenv("TMPDIR");
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    REQUIRE(path_join(directory, scratch ? scratch : "/tmp", "fifteen-XXXXXX") == 0);
    REQUIRE(mkdtemp(directory));
    FILE *file = path_join(path, directory, name) == 0 ? fopen(path, "wbx") : NULL;
    if (file) {
        REQUIRE(fwrite(input.bytes, 1, input.length, file) == input.length && fclose(file) == 0);
        check_cache(directory, path, name, input);
        file_remove(path);
    }
    REQUIRE(rmdir(directory) == 0);
}
