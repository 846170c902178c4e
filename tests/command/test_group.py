"""The group command."""

import math
import sys

from support import CommandTest


def cycle(points):
    return "(" + " ".join(map(str, points)) + ")"


class Generators(CommandTest):
    def test_a4_by_cycle_type(self):
        record = self.record("group", "--generators", "(1 2 3)", "(2 3 4)", "--elements")
        self.assertEqual((record["name"], record["order"]), ("A4", "12"))
        self.assertEqual(record["cycle_types"], {"1": 1, "3": 8, "2 2": 3})
        self.assertEqual(len(set(record["elements"])), 12)
        self.assertEqual(record["elements"][-3:], ["(1 2)(3 4)", "(1 3)(2 4)", "(1 4)(2 3)"])

    def test_membership_sets_the_exit_code(self):
        group = ("group", "--generators", "(1 2 3)", "(2 3 4)", "--contains")
        self.assertTrue(self.record(*group, "(1 2)(3 4)")["contains"])
        self.assertFalse(self.record(*group, "(1 2)", code=1)["contains"])
        self.assertIn("is not in", self.fifteen(*group, "(3 4 5)", code=1).stdout)

    def test_ways_to_list_generators(self):
        file = self.write("generators.txt", "\ufeff\r\n(1,2,3)\r\n\r\n(2 3\r\n4)\r\n")
        for operand in ("(1 2 3), (2 3 4)", "2,3,1; 1,3,4,2", "@" + file):
            self.assertEqual(self.record("group", "--generators", operand)["name"], "A4")

    def test_a_large_alternating_group_is_recognised(self):
        file = self.write("generators.txt", cycle(range(1, 20002)) + "\n(1 2 3)\n")
        record = self.record("group", "--generators", file, "--contains", "(7 20001)", code=1)
        self.assertEqual((record["name"], record["order"]), ("A20001", "20001!/2"))

    def test_a_wreath_product_is_not_taken_for_one(self):
        swap = "".join(cycle((i, i + 25)) for i in range(1, 26))
        record = self.record("group", "--generators", cycle(range(1, 26)), "(1 2)", swap)
        self.assertEqual(record["order"], str(2 * math.factorial(25) ** 2))
        self.assertIsNone(record["name"])

    def test_errors(self):
        group = ["group", "--generators"]
        self.assert_refused([*group, "(1 2)", "(3 4"], "generator 2, position 1")
        self.assert_refused([*group, "(1 2)", "--contains", "(1 1)"], "--contains, position 4")
        self.assert_refused([*group, "(1 2)", "--blanks", "2"], "for a puzzle")
        self.assert_refused([*group, "(12)", "(12345678)", "--elements"], "limit of 10,000")
        self.assert_refused([*group, "-"], "limit of 100,000", input=cycle(range(1, 100002)))
        self.assert_refused(group, "a generator is needed")
        self.assert_refused(["group", "(1 2)"], "--generators")


class Puzzles(CommandTest):
    def test_generators_come_with_their_moves(self):
        for puzzle, blanks in (("4x4", "1"), ("theta0", "1"), ("3x2", "2")):
            record = self.record("group", puzzle, "--blanks", blanks)
            self.assertGreater(len(record["generators"]), 1)
            for generator in record["generators"][:3]:
                moves = ("--moves", generator["moves"], "--notation", generator["notation"])
                board = self.record("apply", "--puzzle", puzzle, record["goal"], *moves)["board"]
                tiles = [tile for tile in board.replace("/", " ").split() if tile != "0"]
                self.assertEqual(self.record("perm", *tiles)["inverse"], generator["cycles"])

    def test_a_familiar_name_is_spelled_out(self):
        for arguments, name in [
            (["3x3"], "A8 (alternating)"),
            (["petersen"], "S9 (symmetric)"),
            (["cycle:5"], "C4 (cyclic)"),
            (["--generators", "(1 2 3 4)", "(1 3)"], "D4 (dihedral)"),
            (["--generators", "(1 2)", "(3 4)"], "C2 x C2"),
            (["--generators", "(1 2 3 4 5)", "(2 3 5 4)"], "AGL1(5)"),
            (["1x4"], "1 (trivial)"),
        ]:
            first = self.fifteen("group", *arguments).stdout.splitlines()[0]
            self.assertEqual(first.split(maxsplit=1), ["Group", name])

    def test_the_reason_names_the_case(self):
        cases = {"4x4": "bipartite", "coiled": "odd", "theta0": "theta0", "cycle:5": "a cycle"}
        for puzzle, phrase in cases.items():
            self.assertIn(phrase, self.record("group", puzzle)["reason"])

    def test_membership_and_elements(self):
        self.assertFalse(self.record("group", "4x4", "--contains", "(14 15)", code=1)["contains"])
        self.assertFalse(
            self.record("group", "4x4", "--contains", "(14 15 16)", code=1)["contains"]
        )
        self.assertTrue(self.record("group", "coiled", "--contains", "(14 15)")["contains"])
        self.assertEqual(
            self.record("group", "2x2", "--elements")["elements"], ["()", "(1 2 3)", "(1 3 2)"]
        )
        self.assertEqual(len(set(self.record("group", "theta0", "--elements")["elements"])), 120)

    def test_large_numbers_are_exact(self):
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        self.assertEqual(self.record("group", "100x100")["states"], str(math.factorial(10000) // 2))
        record = self.record("group", "101x100")
        self.assertEqual((record["order"], record["states"]), ("10099!/2", "10100!/2"))
        self.assertEqual((record["classes"], record["truncated"]), ("2", True))
        self.assertEqual(self.record("group", "cycle:20000")["states"], str(20000 * 19999))

    def test_the_puzzle_may_be_given_as_an_option(self):
        for command in "group", "census", "scramble":
            self.assertEqual(self.record(command, "--puzzle", "theta0")["puzzle"], "theta0")

    def test_errors(self):
        self.assert_refused(["group"], "a puzzle is needed")
        self.assert_refused(["group", "2x2", "--goal", "1 1/2 0"], "tile 1 twice")
