"""Every kind of puzzle through check, solve and apply, replayed on edges that are made here."""

import itertools
import json
import random
import re

from support import CommandTest


def lattice(sides, wraps=False, keep=lambda point: True):
    points = [point for point in itertools.product(*map(range, sides[::-1])) if keep(point)]
    edges = set()
    for (i, a), (j, b) in itertools.combinations(enumerate(points, 1), 2):
        apart = [(abs(p - q), side) for p, q, side in zip(a, b, sides[::-1]) if p != q]
        if len(apart) == 1 and apart[0][0] in (1, apart[0][1] - 1 if wraps else 1):
            edges.add((i, j))
    return edges


def path(cells):
    return {(cell, cell + 1) for cell in range(1, cells)}


PUZZLES = {
    "2x2x2": lattice([2, 2, 2]),
    "3x2x2": lattice([3, 2, 2]),
    "2x2x2x2": lattice([2, 2, 2, 2]),
    "varikon": lattice([2, 2, 2]),
    "varikon:3": lattice([3, 3, 3], keep=lambda point: point.count(1) <= 1),
    "coiled": lattice([4, 4]) | {(1, 16)},
    "torus:4x3": lattice([4, 3], wraps=True),
    "cycle:6": path(6) | {(1, 6)},
    "petersen": path(10) | {(1, 9), (1, 5), (2, 7), (3, 10), (4, 8), (6, 10)},
    "theta0": path(6) | {(1, 6), (1, 7), (4, 7)},
    "3x3": lattice([3, 3]),
}


def tiles_of(text):
    return [int(tile) for tile in re.findall(r"\d+", text)]


def slides(edges, tiles):
    both_ways = sorted(edges) + sorted((b, a) for a, b in edges)
    return [(a, b) for a, b in both_ways if tiles[a - 1] and not tiles[b - 1]]


def slide(tiles, a, b):
    tiles[a - 1], tiles[b - 1] = 0, tiles[a - 1]


class Puzzles(CommandTest):
    def assert_pipeline(self, puzzle, edges, goal, *options):
        rng = random.Random(puzzle)
        tiles = list(goal)
        for _ in range(25):
            slide(tiles, *rng.choice(slides(edges, tiles)))
        checked = self.fifteen("check", "--json", "--puzzle", puzzle, *options, input=str(tiles))
        solved = self.fifteen("solve", "--json", "--notation", "cells", input=checked.stdout)
        self.assertTrue(self.record("apply", input=solved.stdout)["solved"])

        record = json.loads(solved.stdout)
        self.assertEqual(tiles_of(record["board"]), tiles)
        for move in record["moves"].split():
            self.assertIn(tuple(tiles_of(move)), slides(edges, tiles))
            slide(tiles, *tiles_of(move))
        self.assertEqual(tiles, goal)

    def test_one_command_feeds_the_next(self):
        for puzzle, edges in PUZZLES.items():
            cells = max(map(max, edges))
            colours = [cell % 3 + 1 for cell in range(cells - 1)] + [0]
            with self.subTest(puzzle):
                self.assert_pipeline(puzzle, edges, [*range(1, cells), 0])
                self.assert_pipeline(puzzle, edges, [*range(1, cells - 1), 0, 0])
                self.assert_pipeline(puzzle, edges, colours, "--goal", str(colours))

    def test_each_puzzle_allows_just_its_own_edges(self):
        for puzzle, edges in PUZZLES.items():
            cells = max(map(max, edges))
            pairs = list(itertools.combinations(range(1, cells + 1), 2))
            alone = {a: [int(c == a) for c in range(1, cells + 1)] for a, _ in pairs}
            lines = [json.dumps({"board": alone[a], "moves": f"{a}-{b}"}) for a, b in pairs]
            records = self.records("apply", "--puzzle", puzzle, input="\n".join(lines), code=2)
            legal = {pair for pair, record in zip(pairs, records) if "error" not in record}
            self.assertEqual(legal, edges, puzzle)

    def test_a_graph_file_is_needed_only_once(self):
        edges = PUZZLES["theta0"] | {(7, 8)}
        name = self.write("maze.txt", "".join(f"{a} {b}\n" for a, b in edges))
        self.assert_pipeline(name, edges, [1, 2, 3, 4, 5, 6, 0, 0])
        moved = self.fifteen("apply", "--puzzle", name, "1 2 3 4 5 6 7 0", "--moves", "7")
        self.assertEqual(self.record("solve", moved.stdout.splitlines()[0])["moves"], "8-7")

    def test_a_note_says_which_vertex_is_which_cell(self):
        for text, note in [("0 1\n1 2\n", "vertex 0 is cell 1"), ("graph {b--a--c}", "b, a, c")]:
            result = self.fifteen("check", "--puzzle", self.write("g", text), "1 0 2")
            self.assertIn(note, result.stderr)

    def test_bad_files_get_the_line_and_cause(self):
        self.write("far.col", "p edge 3 2\ne 1 2\ne 2 9\n")
        self.write("path.txt", "1 2\n2 3\n")
        self.write("boards.txt", "# too long\n1 2 3 0\n")
        self.assert_refused(["check", "--puzzle", "far.col", "1 2 0"], "far.col, line 3", "range")
        piped = self.fifteen("group", "-", input="1 2\n2 x\n", code=2)
        self.assertIn("standard input, line 2", piped.stderr)
        self.assert_refused(["check", "--puzzle", "absent.dot", "1 2 0"], "absent.dot: No such")
        self.assert_refused(["check", "--puzzle", "peterson", "1 2 0"], "petersen")
        self.assert_refused(["check", "--puzzle", "path.txt", "boards.txt"], "line 2", "4 cells")

    def test_directions_need_a_flat_grid_with_one_blank(self):
        for board in ("1 2 3/4 0 5/0 7 6", "1 2/3 4//5 6/0 7"):
            self.assertEqual(self.record("solve", board)["notation"], "cells")
            self.assert_refused(["solve", board, "--notation", "tile"], "cells")
            self.assert_refused(["apply", board, "--moves", "L"], "cells")
        self.assertEqual(self.record("solve", "1 1/0 2", "--goal", "1 1/2 0")["moves"], "L")

    def test_moves_are_inverted_and_converted_on_any_puzzle(self):
        record = self.record("moves", "invert", "--puzzle", "cycle:5", "--blanks", "2", "5-4 4-3")
        self.assertEqual((record["board"], record["moves"]), ("1 2 3 0 0", "3-4 4-5"))
        board = ["--board", "theta0:1 2 3 4 5 6 0"]
        converted = self.fifteen("moves", "convert", "--to", "numbers", *board, "4-7 3-4")
        self.assertEqual(converted.stdout, "4 3\n")
        self.assert_refused(["moves", "transpose", *board, "4-7"], "flat grid")
