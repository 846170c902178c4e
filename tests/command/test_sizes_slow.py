"""The largest inputs that are promised, and the first that are not."""

from random import Random

from support import CommandTest, format_board, random_board


class Sizes(CommandTest):
    def test_check_at_1000_by_1000(self):
        board = random_board(1000, 1000, Random(1))
        name = self.write("huge.txt", board.replace("/", "\n"))
        record = self.record("check", name)
        self.assertTrue(record["solvable"] and record["board"] == board)

        tiles = [*range(1, 999998), 999999, 999998, 0]
        loyd = self.write("loyd.txt", format_board(tiles, 1000))
        self.assertEqual(self.record("check", loyd, code=1)["repair"], [999998, 999999])
        self.assertIn("unsolvable", self.fifteen("check", name, "--goal", loyd, code=1).stdout)

    def test_a_larger_board_is_refused(self):
        self.assert_refused(["check", "--puzzle", "1001x1000", "1 2 3 0"], "limit")

    def test_a_solution_of_over_a_million_moves(self):
        name = self.write("large.txt", random_board(90, 90, Random(1)))
        record = self.record("solve", "--method", "greedy", name)
        self.assertGreater(record["length"], 1000000)
        self.assert_solves(record)

    def test_solve_names_its_limit(self):
        name = self.write("huge.txt", random_board(1000, 1000, Random(1)))
        self.assert_refused(["solve", name], "limit")
