"""Runs the C programs in examples/, and the one in the library's guide."""

import json
import re

from shipping_support import BUILD, ROOT, ShippingTest

SOLVER = BUILD / "examples/solve"
GAME = BUILD / "examples/game"


class Solver(ShippingTest):
    def test_the_built_in_board(self):
        self.assert_solves_hardest(self.output(SOLVER))

    def test_a_given_board(self):
        self.assertEqual(self.output(SOLVER, "1 2 3/4 0 6/7 5 8").split()[0], "UL")

    def test_a_failure_gives_the_reason(self):
        for board, reason in [("2 1 3/4 5 6/7 8 0", "cannot"), ("1 1 3/4 5 6/7 8 0", "twice")]:
            result = self.start(SOLVER, board)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(reason, result.stderr)


class Game(ShippingTest):
    def dealt(self, seed):
        scramble = self.output(BUILD / "fifteen", "scramble", "3x3", "--seed", seed)
        solving = ["env", "-i", BUILD / "fifteen", "solve", "--json", "--notation", "blank"]
        return json.loads(self.output(*solving, text=scramble))

    def test_it_deals_the_seeds_scramble_and_can_be_won(self):
        dealt = self.dealt(7)
        keys = dealt["moves"].translate(str.maketrans("udlr", "durl"))
        lines = self.output(GAME, 7, text=keys).splitlines()
        shown = "/".join(" ".join(line.replace(".", "0").split()) for line in lines[2:5])
        self.assertEqual(shown, dealt["board"])
        self.assertEqual(lines[5:], [f"Solved in {dealt['length']} moves."])
        self.assertNotIn("Solved", self.output(GAME, 7, text=keys[:-1]))

    def test_hints_finish_it(self):
        self.assertIn("Solved", self.output(GAME, 8, text="?\n" * 200))


class Guide(ShippingTest):
    page = (ROOT / "docs/library.md").read_text()

    def test_its_program_plays_a_solution(self):
        (source,) = re.findall(r"^```c\n(.*?)^```", self.page, re.M | re.S)
        linking = [f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lfifteen", "-o", "program"]
        strictly = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I", ROOT / "include"]
        self.output("cc", *strictly, "-xc", "-", *linking, text=source)
        lines = self.output(self.scratch / "program").splitlines()
        self.assertEqual(len(lines), 12)
        tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0]
        for line in reversed(lines):
            tile, source, target = map(int, re.findall(r"\d+", line))
            self.assertEqual((tiles[source], tiles[target]), (0, tile), line)
            tiles[source], tiles[target] = tile, 0

    def test_the_functions_that_the_pages_name_exist(self):
        pages = "".join(path.read_text() for path in (ROOT / "docs").rglob("*.md"))
        named = set(re.findall(r"`(fifteen_\w+)\(\)`", pages))
        self.assertIn("fifteen_solve", named)
        self.assertEqual(named - set((ROOT / "packaging/symbols.txt").read_text().split()), set())
