/* Sets of pattern databases, whatever their encoding: loading, building and storing them.
 *
 * A table is one database, and one file in the cache directory. A set is the tables that a kernel
 * uses together; users know it by a name such as "7-8". An encoding offers a problem a few sets of
 * rising strength and cost, which are numbered by level from 0. */
#ifndef FIFTEEN_PDB_SET_H
#define FIFTEEN_PDB_SET_H

#include "model/problem.h"
#include "pdb/file.h"

enum { MAX_SET_TABLES = 64, PDB_LEVELS = 7, PDB_KEY_WORDS = 65, PDB_DESCRIPTION_SIZE = 64 };

/* The cache directory grows past this size only on request, or for a search that is saved. */
enum { PDB_UNASKED_BYTES = 256 * 1000 * 1000 };

/* Everything about a problem that its sets depend on. Problems with equal keys share them. */
struct pdb_key {
    uint32_t words[PDB_KEY_WORDS];
};

/* What can be said of a set before any of it exists. Costs are counted in the search nodes that
 * would take as long, so that choices among sets do not depend on the clock. */
struct pdb_estimate {
    const char *name;      /* A constant, shorter than TABLES_NAME_SIZE. */
    bool is_indispensable; /* It costs next to nothing, and little can be done without it. */
    bool is_only_by_name;  /* It is never worth choosing, though a user may ask for it. */
    double seconds_per_node;
    /* The part of the previous set's search time that this one still takes, or 0 if it is small. */
    double work_left;
    double finish_nodes; /* The cost of the encoding's finish(). */
    unsigned count;
    struct {
        char file[PDB_FILE_NAME_SIZE];
        double bytes;
        double build_nodes;
    } tables[MAX_SET_TABLES];
};

/* The first member of each encoding's own struct. Its tables are read-only once filled. */
struct pdb_set {
    const struct pdb_encoding *encoding;
    fifteen_context *context;
    const char *name; /* The cache fills in these two. */
    bool is_always_stored;
    unsigned count;
    struct pdb_table tables[MAX_SET_TABLES];
    uint8_t *entries;      /* Of all the tables, end to end. */
    uint64_t index_bytes;  /* What the encoding holds besides those. */
    uint64_t finish_bytes; /* What its finish() needs for a while, on top of both. */
    /* NULL, or a byte for each bit of the entries, in which a heuristic may note what it has worked
     * out from them, on any thread. It starts as zeros. The cache adds it, and counts its uses. */
    _Atomic uint8_t *memo;
    uint64_t estimates;
};

/* A way of laying out, building and verifying pattern databases. Statuses set no message. */
struct pdb_encoding {
    /* Its sets serve one graph and one goal. They are therefore stored only on request, and leave
     * memory once another goal's are in use. */
    bool serves_one_goal;
    /* build() uses one thread, so several tables are built at once. */
    bool builds_on_one_thread;

    /* Fills in a key that starts as zeros. */
    void (*make_key)(const struct problem *problem, struct pdb_key *key);
    /* Fills in an estimate that starts as zeros. False if there is no set at this level. */
    bool (*estimate)(const struct problem *problem, unsigned level, struct pdb_estimate *estimate);

    /* Lays out a set whose tables have no entries yet, or returns NULL if memory ran out. */
    struct pdb_set *(*create)(const struct problem *problem, unsigned level);
    /* Computes one table's entries, which start as zeros. */
    fifteen_status (*build)(const struct pdb_set *set, unsigned table, struct budget *budget);
    /* Readies the set for search, once every table has its entries. */
    fifteen_status (*finish)(struct pdb_set *set, struct budget *budget);
    /* Frees all but the entries. */
    void (*destroy)(struct pdb_set *set);

    /* The rest serve the calls that list, verify and remove stored tables. They are NULL if the
     * encoding has no files of its own: its tables are another's, or else they serve one goal, have
     * no file names and are never stored. */

    /* If a table of this encoding can have this file name, says what it holds. */
    bool (*describe_file)(const char *file, char description[PDB_DESCRIPTION_SIZE]);
    /* Stores what the file names of a puzzle's tables begin with, or "" if it can have none. */
    fifteen_status (*file_prefix)(const fifteen_puzzle *puzzle, char prefix[PDB_FILE_NAME_SIZE]);
    /* Lays out a set of the one table in a file that describe_file() accepts. FIFTEEN_IO_ERROR
     * means that the file does not define a table. */
    fifteen_status (*create_for_file)(fifteen_context *context, const char *file,
                                      struct pdb_set **set);
    /* Finds every distance of such a set afresh, with code that build() does not share, and
     * compares every entry. It needs the table's `verify_bytes` of memory. */
    fifteen_status (*verify)(const struct pdb_set *set, struct budget *budget, bool *sound);
};

/* For an encoding's create_for_file() and verify(). WebAssembly has no files to call them on, so
 * this keeps their code out of the module. */
#ifdef __wasm__
#define PDB_IF_FILES(function) (false ? (function) : NULL)
#else
#define PDB_IF_FILES(function) (function)
#endif

static inline bool pdb_has_files(const struct pdb_encoding *encoding)
{
    return encoding->describe_file != NULL;
}

/* A make_key() and a file_prefix() for encodings whose sets depend on the canonical grid and the
 * blank's home. The prefix is such as "3x4-", with the shorter side first. */
void pdb_key_of_grid(const struct problem *problem, struct pdb_key *key);
fifteen_status pdb_file_prefix_of_grid(const fifteen_puzzle *puzzle,
                                       char prefix[PDB_FILE_NAME_SIZE]);

/* Frees the entries too. NULL is ignored. */
void pdb_set_free(struct pdb_set *set);

/* The bytes of all the tables' entries, and the memory that the set holds once it is filled. */
uint64_t pdb_set_entry_bytes(const struct pdb_set *set);
uint64_t pdb_set_bytes(const struct pdb_set *set);

static inline uint64_t pdb_set_memo_bytes(const struct pdb_set *set)
{
    return 8 * pdb_set_entry_bytes(set);
}

/* The most memory that pdb_set_fill() will take, if the stored files are sound. */
uint64_t pdb_set_peak_bytes(const struct pdb_set *set);

/* Reads or builds each table within `memory` bytes, and finishes the set. What it builds is stored
 * if the cache directory has room or the set `is_always_stored`, and a failure to store is only a
 * note. Sets no message. */
fifteen_status pdb_set_fill(struct pdb_set *set, uint64_t memory, struct budget *budget);

/* Makes sure that every table is stored, holding as few at once as it can, and leaves the set
 * empty. A set that could not be used within `memory` gives FIFTEEN_MEMORY_LIMIT, with the bytes
 * that it needs in `needed`. Only FIFTEEN_IO_ERROR sets a message. */
fifteen_status pdb_set_store(struct pdb_set *set, uint64_t memory, struct budget *budget,
                             uint64_t *needed);

#endif
