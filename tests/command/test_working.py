"""fifteen explain: its figures against plain definitions, its pages, and its refusals."""

import itertools
import re
from random import Random

from support import CommandTest, format_board, parse_board, replay

METHODS = ("permutation", "inversions", "snake", "cycles")
LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"
EASY = "1 2 3/4 5 7/0 8 6"


def images_of(cycles):
    points = [[int(point) for point in cycle.split()] for cycle in re.findall(r"\((.*?)\)", cycles)]
    return {a: b for cycle in points for a, b in zip(cycle, cycle[1:] + cycle[:1])}


def inversions(numbers):
    return sum(a > b for a, b in itertools.combinations(numbers, 2))


def shuffled(width, height, random):
    return format_board(random.sample(range(width * height), width * height), width)


def items_of(record, kind):
    return [item for step in record["steps"] for item in step["items"] if item["kind"] == kind]


class Figures(CommandTest):
    def assert_figures(self, record):
        tiles, width = parse_board(record["board"])
        goal = parse_board(record["goal"])[0]
        numbers = [tile or len(tiles) for tile in tiles]
        moved = {cell: tile for cell, tile in enumerate(numbers, 1) if cell != tile}
        self.assertEqual(images_of(record["cell_to_tile"]), moved)
        self.assertEqual(images_of(record["tile_to_cell"]), {b: a for a, b in moved.items()})
        self.assertEqual(record["sign"], (-1) ** inversions(numbers))
        self.assertEqual(record["inversions"], inversions(filter(None, tiles)))
        self.assertEqual(record["goal_inversions"], inversions(filter(None, goal)))
        places = zip(divmod(tiles.index(0), width), divmod(goal.index(0), width))
        self.assertEqual(record["blank_distance"], sum(abs(a - b) for a, b in places))
        agree = record["sign"] * record["goal_sign"] == (-1) ** record["blank_distance"]
        self.assertEqual(record["solvable"], agree)
        if record["method"] == "snake":
            order = [tiles[cell - 1] for cell in record["path"] if tiles[cell - 1]]
            self.assertEqual(record["slots"], [order.index(tile) + 1 for tile in sorted(order)])

    def test_every_method_gives_the_figures_for_every_goal(self):
        random = Random(1)
        shapes = [(2, 2), (3, 3), (4, 4), (5, 2), (2, 5), (9, 10)]
        boards = "".join(shuffled(*shape, random) + "\n" for shape in shapes * 3)
        for method, goal in itertools.product(METHODS, ("last", "first", "snail")):
            records = self.records(
                "explain", "--method", method, "--goal", goal, input=boards, code=1
            )
            self.assertEqual(len(records), 3 * len(shapes))
            for record in records:
                self.assert_figures(record)

    def test_the_moves_of_the_cycles_solve_the_board_in_any_notation(self):
        for notation in ("tile", "blank", "numbers", "cells"):
            board = "2 9 7 3/10 15 12 8/1 4 0 14/6 13 5 11"
            record = self.record("explain", board, "--method=cycles", "--notation", notation)
            for item in items_of(record, "moves"):
                board = replay(board, item["moves"], item["notation"])[0]
            self.assertEqual(board, record["goal"])

    def test_blanks_and_colours_are_numbered_in_reading_order(self):
        record = self.record("explain", "0 7 5/5 0 9", "--goal", "5 5 7/9 0 0")
        self.assertEqual(record["cell_to_tile"], "(1 5 6 4 2 3)")
        self.assertEqual((record["inversions"], record["blank_distance"]), (2, None))

    def test_a_path_is_followed_however_it_is_written(self):
        for path in ("3,2,1,4,5,6", "3 2 1 4 5 6", "[3, 2, 1, 4, 5, 6]", "3-2-1-4-5-6"):
            self.assertEqual(
                self.record("explain", "1 2 3/4 5 0", "--path", path)["slots"], [3, 2, 1, 4, 5]
            )


class Pages(CommandTest):
    def test_the_case_that_applies(self):
        for board, code, phrase in [
            ("2 1/3 4//5 6/7 0", 1, "parity alone decides"),
            ("coiled:" + LOYD, 0, "A block with an odd cycle"),
            ("cycle:5:2 1 3 4 0", 1, "No rotation"),
            ("theta0:2 1 3 4 5 6 0", 1, "begins 2 1 3 ends 5 4 6"),
            ("2 1 3/4 0 0", 0, "A room"),
            ("2/3/0/1", 1, "A line"),
            ("graph:5:1-2-3-1,3-4-5-3:4 2 3 1 0", 1, "cut vertex"),
        ]:
            self.assertIn(
                phrase, " ".join(self.fifteen("explain", board, code=code).stdout.split())
            )

    def test_text_fits_the_screen_at_any_size(self):
        for side, most_lines in ((8, 200), (300, 70)):
            board = self.fifteen("scramble", f"{side}x{side}", "--seed=1", "--unsolvable").stdout
            for method in METHODS:
                lines = self.fifteen(
                    "explain", "--method", method, input=board, code=1
                ).stdout.splitlines()
                self.assertLess(len(lines), most_lines)
                self.assertLessEqual(max(map(len, lines)), 80)

    def test_markdown_has_all_that_the_record_has(self):
        for method in METHODS:
            record = self.record("explain", EASY, "--method", method)
            page = self.fifteen("explain", EASY, "--method", method, "--format=markdown").stdout
            titles = re.findall(r"^## \d+\. (.*)", page, re.M)
            self.assertEqual(titles, [step["title"] for step in record["steps"]])
            self.assertEqual(page.count("```"), 2 * len(items_of(record, "board")))
            rows = [re.split(r" *\| *", line)[1:-1] for line in re.findall(r"^\| .*", page, re.M)]
            self.assertEqual(
                rows, [row for item in items_of(record, "table") for row in item["rows"]]
            )
            for item in items_of(record, "formula"):
                self.assertIn(f"- {item['text']}: `{item['formula']}`\n", page)

    def test_a_batch_goes_on_past_a_bad_board(self):
        boards = f"{LOYD}\n1 2/0 0\n{EASY}\n"
        records = self.records("explain", "--method=snake", input=boards, code=2)
        self.assertEqual([record.get("solvable") for record in records], [False, None, True])
        self.assertEqual(records[1]["line"], 2)
        self.assertIn(
            "== standard input, line 3\n", self.fifteen("explain", input=boards, code=1).stdout
        )


class Refusals(CommandTest):
    def test_a_bad_path(self):
        for path, phrase in [
            ("1 2 4", "misses cell 3"),
            ("", "misses cell 1"),
            ("1 2 3 4", "from cell 2 to cell 3"),
            ("1 2 4 3 1", "cell 1 twice"),
            ("1 2 4 5", "cells are 1 to 4"),
            ("0 1 3 2", "numbered from 1"),
            ("1 2 4 3x", '"3x"'),
            ("4294967297 2 4 3", '"4294967297"'),
        ]:
            self.assert_refused(["explain", "1 2/3 0", "--path", path], phrase)
        self.assert_refused(["explain", EASY, "--path=1", "--method=cycles"], "--method snake")

    def test_a_method_that_does_not_fit_names_the_one_that_does(self):
        for method, board, phrase in [
            ("inversions", "1 2/3 4//5 6/7 0", "flat grid"),
            ("cycles", "coiled:" + LOYD, "flat grid"),
            ("snake", "1 2/0 0", "one blank"),
            ("snake", "graph:4:1-2,1-3,1-4:1 2 3 0", "has none"),
        ]:
            self.assert_refused(["explain", "--method", method, board], phrase, "permutation")

    def test_tiles_that_cannot_move_are_shown_on_their_cells(self):
        tiles = [5, 2, 3, 4, 1, 6]
        board = "graph:6:1-2-3-1,3-4-5-6-4:" + " ".join(map(str, tiles))
        lines = self.fifteen("explain", board, code=1).stdout.partition("No blank")[2].splitlines()
        rows = {words[0]: words[1:] for words in map(str.split, lines) if words}
        self.assertEqual([str(tiles[int(cell) - 1]) for cell in rows["Cell"]], rows["Board"])

    def test_the_search_for_a_path_is_bounded(self):
        graph = self.write(
            "lopsided.txt", "".join(f"{a} {b}\n" for a in range(1, 11) for b in range(11, 24))
        )
        board = " ".join(map(str, [*range(1, 23), 0]))
        result = self.fifteen("explain", "--method=snake", "--puzzle", graph, board, code=3)
        self.assertIn("bounded search", result.stderr)
