/* A pattern database as a file in the cache directory. docs/internals/formats.md has the format. */
#ifndef FIFTEEN_PDB_FILE_H
#define FIFTEEN_PDB_FILE_H

#include "base/budget.h"
#include "platform/files.h"

#define PDB_FILE_SUFFIX ".table"

enum {
    PDB_FILE_NAME_SIZE = 48,
    PDB_HEADER_BYTES = 48,
    PDB_HEADER_FIELDS = 5,
    MAX_PDB_DEFINITION_BYTES = 256,
};

/* One database. Its encoding fills in all but the entries. */
struct pdb_table {
    char file[PDB_FILE_NAME_SIZE];
    char letter;                        /* Names the encoding, at the end of the magic number. */
    uint32_t fields[PDB_HEADER_FIELDS]; /* Say which table it is. */
    struct span definition;             /* Says the rest, if the fields are too few. */
    uint64_t seed;                      /* Of the checksum. */
    size_t bytes;                       /* Of the entries. */
    uint64_t build_bytes;               /* The most memory that building takes, entries included. */
    uint64_t verify_bytes;              /* What verifying takes besides the entries. */
    uint8_t *entries;
};

/* Whether the cache directory has a file by that name, sound or not. */
bool pdb_file_exists(const fifteen_context *context, const char *file);

/* Checks the header and the length. If the table has room for its entries, also reads them on all
 * threads and checks their sum. FIFTEEN_IO_ERROR comes with a phrase in `fault`. Sets no message.
 */
fifteen_status pdb_file_read(const struct pdb_table *table, const struct budget *budget,
                             const char **fault);

/* Reads only the definition, unchecked. False if the file is too short for it. */
bool pdb_file_read_definition(const fifteen_context *context, const char *file, void *definition,
                              size_t bytes);

/* Returns 0 or an errno value. */
int pdb_file_write(const fifteen_context *context, const struct pdb_table *table);

/* The size of all the stored tables but one. Also removes what interrupted writers left behind. */
uint64_t pdb_files_bytes(const fifteen_context *context, const char *excepted);

#endif
