"""solve --explain, and the methods that it teaches."""

import random
import unittest

from support import CommandTest, random_board, replay

LAST_ROW = "1 2 3 4/5 6 7 8/9 10 11 12/14 15 13 0"


class Explain(CommandTest):
    def test_each_stage_leads_to_its_board_in_every_notation(self):
        board = random_board(5, 4, random.Random(1))
        for method in ("rows", "cycles"):
            for notation in ("tile", "blank", "numbers", "cells"):
                options = ("--method", method, "--notation", notation)
                record = self.record("solve", board, "--explain", *options)
                self.assert_solves(record)
                self.assertEqual(record["moves"], self.record("solve", board, *options)["moves"])
                reached = board
                for stage in record["stages"]:
                    reached, length = replay(reached, stage["moves"], notation)
                    self.assertEqual((reached, length), (stage["board"], stage["length"]))
                self.assertEqual(reached, record["goal"])

    def test_the_key_to_the_moves_is_given_once_for_the_notation_in_use(self):
        keys = {
            "tile": "D2 means DD",
            "blank": "u, d, l and r move the blank",
            "numbers": "each number is the tile",
            "cells": "2-3 slides the tile on cell 2 to cell 3",
        }
        commands = [
            ("solve", "--explain", LAST_ROW),
            ("explain", "--method", "cycles", LAST_ROW),
            ("explain", "--method", "cycles", "--format", "markdown", LAST_ROW),
            ("group", "3x3"),
        ]
        for command in commands:
            for notation in keys:
                text = " ".join(self.fifteen(*command, "--notation", notation).stdout.split())
                counts = {name: text.count(key) for name, key in keys.items()}
                self.assertEqual(counts, {name: int(name == notation) for name in keys}, command)

    def test_rows_is_chosen_and_announced(self):
        result = self.fifteen("solve", "--explain", "--notation", "numbers", LAST_ROW)
        self.assertIn("--method rows", result.stderr)
        self.assertIn("step 4 of 5: slide 9 left and 10 up (2 moves)", result.stdout)
        self.assertIn("        13  .  9 11\n", result.stdout)
        self.assertIn("\n22 moves", result.stdout)

    def test_the_lesson_uses_the_tiles_of_the_goal(self):
        arguments = ("solve", "--explain", "--method", "cycles", "--goal", "10 20/30 0")
        (stage,) = self.record(*arguments, "20 30/10 0")["stages"]
        self.assertRegex(stage["title"], r"\((10 20 30|20 30 10|30 10 20)\)")

    def test_a_method_with_no_stages_still_solves(self):
        for options in (["--method", "greedy"], ["--optimal"]):
            result = self.fifteen("solve", "--explain", *options, "7 2 4/5 0 6/8 3 1")
            self.assertIn("no stages", result.stderr)
            record = self.record("solve", "--explain", *options, "7 2 4/5 0 6/8 3 1")
            self.assert_solves(record)
            self.assertEqual(record["stages"], [])

    def test_a_large_board_does_not_flood_the_screen(self):
        file = self.write("large.txt", random_board(40, 40, random.Random(2)))
        for method in ("rows", "cycles"):
            lines = self.fifteen("solve", "--explain", "--method", method, file).stdout.splitlines()
            self.assertLess(len(lines), 150)
            self.assertLess(max(map(len, lines)), 100)

    def test_a_batch_has_a_lesson_for_each_solvable_board(self):
        file = self.write("boards.txt", "0 1/3 2\n2 1/3 0\n3 1/0 2\n")
        output = self.fifteen("solve", "--explain", file, code=1).stdout
        self.assertIn("== boards.txt, line 1 ==", output)
        self.assertIn("== boards.txt, line 3 ==", output)
        self.assertIn("2 solved, 1 unsolvable", output)


if __name__ == "__main__":
    unittest.main()
