"""fifteen solve: its options, its output and its limits."""

import json
from random import Random

from support import CommandTest, random_board, replay

BOARD = "7 2 4/5 0 6/8 3 1"
GOAL = "1 2 3/4 5 6/7 8 0"
HARD = random_board(6, 6, Random(1))


def shortest_solutions(board):
    """Every one, in blank notation, by breadth-first search."""
    seen, paths = {board}, {board: [""]}
    while GOAL not in paths:
        previous, paths = paths, {}
        for start, routes in previous.items():
            for way in "udlr":
                try:
                    reached = replay(start, way, "blank")[0]
                except AssertionError:
                    continue
                if reached not in seen:
                    paths.setdefault(reached, []).extend(route + way for route in routes)
        seen.update(paths)
    return sorted(paths[GOAL])


class Solve(CommandTest):
    def test_the_record(self):
        record = self.record("solve", BOARD)
        self.assert_solves(record, shortest=20)
        expected = {"board": BOARD, "puzzle": "3x3", "goal": GOAL, "goal_name": "last"}
        expected.update(solvable=True, notation="tile", metric="stm")
        self.assertEqual({key: record[key] for key in expected}, expected)
        self.assertEqual(
            [type(record[key]) for key in ("nodes", "seconds", "tables")], [int, float, str]
        )

    def test_the_text(self):
        moves, claim = self.fifteen("solve", BOARD).stdout.splitlines()
        self.assertEqual(replay(BOARD, moves), (GOAL, 20))
        self.assertTrue(claim.startswith("20 moves, shortest"), claim)

    def test_a_solved_board(self):
        self.assert_solves(self.record("solve", GOAL), shortest=0)
        self.assertIn("0 moves", self.fifteen("solve", GOAL).stdout)

    def test_every_notation(self):
        for notation in ["tile", "blank", "numbers", "cells"]:
            record = self.record("solve", "--notation", notation, BOARD)
            self.assertEqual(record["notation"], notation)
            self.assert_solves(record, shortest=20)

    def test_long_moves_come_whole(self):
        board = random_board(24, 24, Random(2))
        for notation in "tile", "blank", "numbers", "cells":
            arguments = "solve", "--method", "cycles", "--notation", notation, board
            record = self.record(*arguments)
            self.assertGreater(len(record["moves"]), 1 << 16)  # The size of one piece.
            self.assertEqual(self.fifteen(*arguments).stdout.splitlines()[0], record["moves"])
            self.assertTrue(self.record("apply", input=json.dumps(record))["solved"])

    def test_every_method(self):
        for method in ["auto", "manhattan", "greedy", "rows", "cycles", "beam"]:
            self.assert_solves(self.record("solve", "--method", method, "--effort", "1", BOARD))

    def test_all_lists_every_shortest_solution(self):
        board = "8 0 3/2 1 7/4 6 5"
        expected = shortest_solutions(board)
        self.assertGreater(len(expected), 1)
        record = self.record("solve", "--all", "--notation", "blank", board)
        self.assertEqual(sorted(record["solutions"]), expected)
        text = self.fifteen("solve", "--all", "--notation", "blank", board).stdout
        self.assertEqual(sorted(text.splitlines()[:-1]), expected)

    def test_time_never_cuts_off_the_first_solution(self):
        self.assert_solves(self.record("solve", "--time", "0", HARD))
        self.assertIn("lower bound", self.fifteen("solve", "--time", "0", HARD).stdout)

    def test_effort_repeats_on_any_number_of_threads(self):
        one, three = (self.record("solve", "--effort", "1", "--threads", n, HARD) for n in "13")
        self.assert_solves(one)
        self.assertEqual(one["moves"], three["moves"])

    def test_optimal_out_of_time_gives_the_bound(self):
        record = self.record("solve", "--optimal", "--time", "0.1", HARD, code=3)
        self.assertEqual((record["optimal"], record["stopped"]), (False, "time"))
        self.assertGreater(record["lower_bound"], 0)
        result = self.fifteen("solve", "--optimal", "--time", "0.1", HARD, code=3)
        self.assertIn("lower bound", result.stdout)
        self.assertIn("time", result.stderr)

    def test_all_lists_no_solution_that_is_not_shortest(self):
        result = self.fifteen("solve", "--all", "--effort", "1", "--json", HARD, code=3)
        self.assertEqual(json.loads(result.stdout)["solutions"], [])
        self.assertIn("effort", result.stderr)

    def test_unknown_tables(self):
        self.assert_refused(["solve", "--tables", "9-9-9", BOARD], "9-9-9")
