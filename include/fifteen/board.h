/* Puzzles, which are cells and the edges between them, and boards: a tile on each cell. */
#ifndef FIFTEEN_BOARD_H
#define FIFTEEN_BOARD_H

#include <fifteen/context.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_puzzle fifteen_puzzle;
typedef struct fifteen_board fifteen_board;

/* Makes the puzzle that `name` describes, with at most a million cells: "WxH", width first; a box
 * such as "3x3x3"; "varikon", "varikon:3", "coiled", "torus:WxH", "cycle:N", "petersen" or
 * "theta0"; a grid with walls on the listed cells, such as "walls:4x3:6,7"; or a graph spelt out,
 * such as "graph:4:1-2-3-1,3-4". docs/puzzles.md describes them. */
fifteen_status fifteen_puzzle_create(fifteen_context *context, const char *name,
                                     fifteen_puzzle **puzzle);
/* A puzzle that is known by a name, not just by its sides. The library owns this struct. */
typedef struct fifteen_named_puzzle {
    const char *name;        /* For fifteen_puzzle_create(), such as "petersen" or "torus:4x4". */
    const char *pattern;     /* The same with any size left open, such as "torus:WxH". */
    const char *title;       /* For a menu, such as "Torus 4x4". */
    const char *description; /* Of the pattern, in a short phrase. */
} fifteen_named_puzzle;

/* The named puzzles, in turn from index 0, then NULL. Safe on any thread, and valid for ever. */
const fifteen_named_puzzle *fifteen_puzzle_list(size_t index);

/* Makes a puzzle on a graph. `ends` holds two cells, as indices from 0, for each of up to three
 * million edges. Loops and repeated edges are dropped. */
fifteen_status fifteen_puzzle_from_edges(fifteen_context *context, size_t cells,
                                         const uint32_t *ends, size_t edges,
                                         fifteen_puzzle **puzzle);
/* Makes a puzzle from `length` bytes of a graph file: an edge list, DIMACS, graph6 or undirected
 * DOT. An error names the line. If the cells are not the file's own numbers, a note says so. */
fifteen_status fifteen_puzzle_parse_graph(fifteen_context *context, const char *text, size_t length,
                                          fifteen_puzzle **puzzle);
void fifteen_puzzle_free(fifteen_puzzle *puzzle);
/* The name from which fifteen_puzzle_create() makes it again. A graph's spells out every edge. */
const char *fifteen_puzzle_name(const fifteen_puzzle *puzzle);
/* A short name for people: the same, except for such as "4-vertex graph" and "walled 4x3". */
const char *fifteen_puzzle_label(const fifteen_puzzle *puzzle);
/* How many cells it has, walls included; and how many of them are walls. */
size_t fifteen_puzzle_cells(const fifteen_puzzle *puzzle);
size_t fifteen_puzzle_walls(const fifteen_puzzle *puzzle);
/* Whether it is a flat grid, "WxH"; and whether it is a box of any dimension, as a flat grid is. A
 * grid with walls is neither, though it has the sides and the directions of a grid. */
bool fifteen_puzzle_is_grid(const fifteen_puzzle *puzzle);
bool fifteen_puzzle_is_box(const fifteen_puzzle *puzzle);
/* Whether a tile can slide between two cells, as indices from 0. A wall has no edges. */
bool fifteen_puzzle_has_edge(const fifteen_puzzle *puzzle, size_t a, size_t b);
/* The length along an axis of a board as it is written: 0 is the width, 1 the height, 2 the depth.
 * A flat list has only axis 0. Gives 0 if there is no such axis. */
size_t fifteen_puzzle_side(const fifteen_puzzle *puzzle, unsigned axis);

/* Stands among a board's tiles for a wall: a cell that nothing can enter. */
#define FIFTEEN_WALL UINT32_C(0x7fffffff)

/* The wildcard, which is written "*". In a goal it stands for any tile or a blank, and on a board
 * for a tile that does not matter. */
#define FIFTEEN_ANY_TILE UINT32_C(0x100000)

/* Copies one tile, of up to 1,000,000, for each cell. A number may be repeated, for several blanks
 * or identical tiles. On a flat grid, any that are FIFTEEN_WALL put the board on the puzzle that
 * has those walls. If the puzzle has walls already, the tiles must have the same. */
fifteen_status fifteen_board_create(const fifteen_puzzle *puzzle, const uint32_t *tiles,
                                    size_t count, fifteen_board **board);
/* The copy shares only the puzzle. */
fifteen_status fifteen_board_copy(const fifteen_board *board, fifteen_board **copy);
void fifteen_board_free(fifteen_board *board);
const fifteen_puzzle *fifteen_board_puzzle(const fifteen_board *board);
/* The tile on each cell. The array follows the moves that are played on the board. */
const uint32_t *fifteen_board_tiles(const fifteen_board *board);
/* Counts the tiles that are 0. */
size_t fifteen_board_blanks(const fifteen_board *board);
/* Whether they have the same cells, edges and tiles. */
bool fifteen_board_equal(const fifteen_board *a, const fifteen_board *b);
/* Writes "1 2 3/4 5 6/7 8 0", with "//" between layers, so that it reads back as the same board: a
 * puzzle that the shape does not show is named in front, and a Varikon box keeps its colours. */
fifteen_status fifteen_board_format(const fifteen_board *board, char **text);
/* The same with only numbers and slashes, for where the puzzle is known. */
fifteen_status fifteen_board_format_plain(const fifteen_board *board, char **text);

/* Writes a tile as a board's text has it: "7" or "*", a letter if the puzzle came from a board of
 * letters, in which A is tile 1, or the colours of a Varikon block. */
enum { FIFTEEN_TILE_NAME_SIZE = 12 };
void fifteen_tile_name(const fifteen_puzzle *puzzle, uint32_t tile,
                       char name[FIFTEEN_TILE_NAME_SIZE]);

/* The names of goals, in turn from index 0: "last", "first", "snail", then NULL. Safe on any
 * thread, and valid for ever. */
const char *fifteen_goal_name(size_t index);
/* Lays out a named goal, with tiles 1, 2, 3, ... and that many blanks. Only a puzzle that is
 * written in rows and columns has a snail.
 *
 * Where a call takes a board and a goal, they must have the same puzzle and the same tiles, and a
 * NULL goal is "last" as fifteen_goal_create_for() lays it out. */
fifteen_status fifteen_goal_create(const fifteen_puzzle *puzzle, const char *name, size_t blanks,
                                   fifteen_board **goal);
/* The same for a board's puzzle and blanks. A board with walls keeps its own tiles, in increasing
 * order, if they are distinct and none is above the number of cells. */
fifteen_status fifteen_goal_create_for(const fifteen_board *board, const char *name,
                                       fifteen_board **goal);

/* Stores the first name under which fifteen_goal_create_for() lays out this board, or NULL if there
 * is none. The name is valid for ever. */
fifteen_status fifteen_goal_identify(const fifteen_board *goal, const char **name);

/* Partial goals, which more than one board may meet. A goal is partial if it has FIFTEEN_ANY_TILE,
 * or has one of the names below. A board must have the tiles that it names, and may have any
 * others. The blank may end anywhere, unless the goal has a 0 among its wildcards. For a board that
 * has wildcards, a named goal keeps only the tiles that the board shows.
 *
 * Checking, solving, analysis, games, pictures and records take a partial goal. Other calls that
 * take a goal give FIFTEEN_UNSUPPORTED. */

/* More names for fifteen_goal_create(), in turn from index 0, then NULL. They ask for each tile to
 * be in its own row ("rows"), its own column ("columns"), or its own layer of first row and column
 * ("fringe") of the goal "last". Safe on any thread, and valid for ever. */
const char *fifteen_partial_goal_name(size_t index);
/* Copies a goal, with a wildcard for every tile but those in a list such as "1-5,9,13". A 0 in the
 * list keeps the blanks. */
fifteen_status fifteen_goal_restrict(const fifteen_board *goal, const char *tiles,
                                     fifteen_board **partial);
bool fifteen_goal_is_partial(const fifteen_board *goal);
/* Whether a board meets a goal, be it whole or partial. */
bool fifteen_board_meets(const fifteen_board *board, const fifteen_board *goal);
/* Whether a goal names this tile, and has it in its place if it is on this cell. */
bool fifteen_goal_accepts(const fifteen_board *goal, size_t cell, uint32_t tile);

FIFTEEN_END_API

#endif
