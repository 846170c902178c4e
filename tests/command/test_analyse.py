"""fifteen analyse, as it is used. test_analyse_exact.py compares it with brute force."""

import json
from random import Random

from support import CommandTest, random_board, replay

SCRAMBLE = "1 2 3/0 5 6/4 7 8"
HARD_5X5 = random_board(5, 5, Random(1))


class Analyse(CommandTest):
    def test_a_long_solve_of_the_15_puzzle(self):
        board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"  # Korf's first, of 57 moves.
        moves = self.record("solve", "--goal", "first", "--method", "rows", board)["moves"]
        record = self.record("analyse", "--goal", "first", board, "--moves", moves)
        self.assertEqual((record["distance"], record["estimates"]["manhattan"]), (57, 41))
        self.assertEqual(record["length"], 57 + 2 * len(record["mistakes"]))
        shortened = self.record("moves", "shorten", "--board", board, moves)
        self.assertEqual(replay(board, shortened["moves"]), (replay(board, moves)[0], 57))

    def test_a_large_batch_gets_the_estimates_of_small_ones(self):
        """The tables remember distances once they have been asked often enough."""
        boards = self.fifteen("scramble", "4x3", "--count", "1500", "--seed", "1").stdout
        many = self.records("analyse", "--estimates", input=boards)
        few = self.records("analyse", "--estimates", input="\n".join(boards.splitlines()[-100:]))
        self.assertEqual(many[-100:], few)
        for record in few:
            self.assertGreaterEqual(
                *map(record["estimates"].get, ["pattern_database", "manhattan"])
            )

    def test_the_working(self):
        board = "3 2 1/4 0 6/8 7 5"
        record = self.record("analyse", "--estimates", "--explain", board, code=1)
        self.assertEqual(
            record["misplaced_tiles"][-1], {"tile": 5, "cell": 9, "home": 5, "distance": 2}
        )
        self.assertEqual(sum(tile["distance"] for tile in record["misplaced_tiles"]), 8)
        self.assertEqual(
            [(each["row"], each["tiles"], len(each["must_leave"])) for each in record["conflicts"]],
            [(1, [3, 2, 1], 2), (3, [8, 7], 1)],
        )
        self.assertEqual((record["solvable"], record["estimates"]["linear_conflict"]), (False, 14))
        text = self.fifteen("analyze", "--explain", board, code=1).stdout
        self.assertIn("8 + 2 x 3 = 14", text)

    def test_the_conflicts_of_a_long_line(self):
        width = 300
        row = Random(3).sample(range(1, width + 1), width)
        row[:150] = sorted(row[:150])
        longest = []  # Of the increasing subsequences that end at each tile.
        for tile in row:
            longest.append(1 + max((n for n, t in zip(longest, row) if t < tile), default=0))
        board = f"{width}x2:{' '.join(map(str, [*row, *range(width + 1, 2 * width), 0]))}"
        estimates = self.record("analyse", "--estimates", board)["estimates"]
        self.assertEqual(
            estimates["linear_conflict"] - estimates["manhattan"], 2 * (width - max(longest))
        )

    def test_the_tiles_that_stay_in_a_line_are_in_order(self):
        random = Random(2)
        rows = [[*random.sample(range(1, 9), 8), *range(9, 16), 0] for _ in range(30)]
        lines = "".join(f"8x2:{' '.join(map(str, row))}\n" for row in rows)
        for record in self.records("analyse", "--estimates", "--explain", input=lines, code=1):
            (conflict,) = record["conflicts"]
            staying = [tile for tile in conflict["tiles"] if tile not in conflict["must_leave"]]
            self.assertEqual(staying, sorted(staying))
            estimates = record["estimates"]
            self.assertEqual(
                estimates["linear_conflict"] - estimates["manhattan"], 2 * (8 - len(staying))
            )

    def test_a_scramble_and_its_solution_however_they_are_pasted(self):
        rows = SCRAMBLE.replace("/", "\n")
        for text in [
            f"{SCRAMBLE} ULRL2",
            f"{SCRAMBLE}\nULRL2\n",
            f"{SCRAMBLE}\r\n\r\nU L R\r\nL2\r\n",
            f"{rows}\nULRL2",
            f"Scramble: {SCRAMBLE}\nSolution: ULRL2\nMoves: 5\n",
            f"Scramble: {SCRAMBLE} Solution (5): ULRL2 # close\n",
            f"Scramble:\n{rows}\n\nSolution:\nULRL2\n",
            f"Start: {SCRAMBLE}\nGoal: 1 2 3/4 5 6/7 8 0\nSolution: 4 7 7 7 8\n",
            f"{SCRAMBLE},ULRL2\n",
            f"size\tscramble\tsolution\tlength\n3x3\t{SCRAMBLE}\tULRL2\t5\n",
            f"board,moves,solution\n{SCRAMBLE},5,ULRL2\n",
            json.dumps({"scramble": SCRAMBLE, "solution": "ULRL2"}),
        ]:
            with self.subTest(text):
                record = self.record("analyse", input=text)
                self.assertEqual(
                    (record["distances"], record["mistakes"]), ([3, 2, 1, 2, 1, 0], [3])
                )
        self.assertEqual(self.record("analyse", *SCRAMBLE.split(), "ULRL2")["better_moves"], ["L"])

    def test_each_solution_of_a_long_file_goes_with_its_scramble(self):
        text = f"{SCRAMBLE}\nULRL2\n\n1 2 3/4 5 6/0 7 8\nL2\n" * 1500
        records = self.records("analyse", input=text)
        self.assertEqual([record["length"] for record in records], [5, 2] * 1500)

    def test_what_is_not_a_solution_is_not_rated(self):
        dealt = self.fifteen("scramble", "3x3", "--seed", "1", "--method", "walk", "--json").stdout
        for text in [
            dealt,
            f"board,moves\n{SCRAMBLE},3\n",
            "1 2 3 4\n5 6 7 8\n9 A B C\nE F 0 D",
            f"Solution: {SCRAMBLE}",
        ]:
            self.assertNotIn("moves", self.record("analyse", input=text))
        self.assertIn("follow no board", self.fifteen("analyse", input="UL2\n", code=2).stderr)

    def test_stray_moves_do_not_put_pairs_out_of_step(self):
        text = "UL2\n1 2/0 3\n1 2/3 0\n0 2/1 3\n1 2/0 3\n"
        result = self.fifteen("analyse", "--pairs", "--json", input=text, code=2)
        error, *records = map(json.loads, result.stdout.splitlines())
        self.assertIn("follow no board", error["error"])
        self.assertEqual([record["goal"] for record in records], ["1 2/3 0", "1 2/0 3"])

    def test_a_nul_in_a_line_of_moves_is_named_as_the_cause(self):
        result = self.fifteen("analyse", input="1 2/0 3\nSolution: L\0L\n", code=2)
        self.assertIn("not text", result.stderr)

    def test_a_distance_that_is_not_proved_is_only_bounded(self):
        quick = ["--time", "0.05", "--tables", "none", HARD_5X5]
        record = self.record("analyse", *quick)
        self.assertEqual([record[key] for key in ("distance", "best_moves")], [None, None])
        self.assertLess(record["lower_bound"], record["upper_bound"])
        self.assertEqual(self.record("analyse", "--optimal", *quick, code=3)["stopped"], "time")

        moves = self.record("solve", "--method", "rows", HARD_5X5)["moves"]
        record = self.record("analyse", *quick, "--moves", moves)
        self.assertEqual((record["distances"][0], record["distances"][-1]), (None, 0))
        self.assertIn(1, record["undecided"])
        self.assertLessEqual(record["upper_bound"], record["length"])
        record = self.record("analyse", "--optimal", *quick, "--moves", moves, code=3)
        self.assertEqual(record["stopped"], "time")

    def test_results_keep_their_order_among_failures(self):
        lines = f"{SCRAMBLE}\n\n2 1/3 0\n\n1 1/2 0\n\n{SCRAMBLE} R\n\n1 2/0 3\n{SCRAMBLE} UL2\n"
        records = self.records("analyse", input=lines, code=2)
        self.assertEqual([record.get("distance") for record in records], [3, *[None] * 3, 1, 3])
        self.assertIn("illegal", records[3]["error"])
        records = self.records("analyse", "--estimates", input=lines, code=2)
        self.assertEqual(
            [record.get("solvable") for record in records], [True, False, None, True, True, True]
        )
        self.assertIn("6 boards: 3 analysed", self.fifteen("analyse", input=lines, code=2).stdout)

    def test_bad_requests(self):
        self.assert_refused(["analyse", "--estimates", "--moves", "U", SCRAMBLE], "--moves")
        self.assert_refused(["analyse", "--moves", "R", SCRAMBLE], "move 1")
        self.assert_refused(["analyse", "--tables", "9-9", SCRAMBLE], "9-9")
        self.assert_refused(["analyse", "--metric", "mtm", "theta0:1 2 3 4 5 0 6"], "mtm")
        self.write("long.txt", "UD" * 500_001)
        self.assert_refused(["analyse", "--moves", "@long.txt", SCRAMBLE], "1,000,000")
