"""moves shorten: each shortcut is replayed beside the moves that it replaces."""

import csv
import random
import re
import unittest

from support import DATA, CommandTest, needs_data, random_board, replay


def spelled_out(moves):
    return "".join(way * int(count or 1) for way, count in re.findall(r"(\D)(\d*)", moves))


class Shortcuts(CommandTest):
    def shorten(self, board, moves):
        record = self.record("moves", "shorten", "--effort", "2", "--board", board, moves)
        self.assertEqual(replay(board, record["moves"]), (record["goal"], record["length"]))
        saved = sum(shortcut["saved"] for shortcut in record["shortcuts"])
        self.assertEqual(record["length"] + saved, record["original_length"])
        for shortcut in record["shortcuts"]:
            for place in [shortcut, *shortcut["inner"]]:
                self.assert_holds(board, spelled_out(moves), place)
        return record

    def assert_holds(self, board, letters, place):
        played = letters[place["first"] - 1 : place["last"]]
        self.assertEqual(spelled_out(place["played"]), played)
        before = replay(board, letters[: place["first"] - 1])[0]
        after, length = replay(before, played)
        self.assertEqual(replay(before, place["shorter"]), (after, length - place["saved"]))

    def test_a_long_shortcut_lists_the_small_ones_inside_it(self):
        board = random_board(3, 3, random.Random(1))
        record = self.shorten(board, self.record("solve", "--method", "cycles", board)["moves"])
        self.assertEqual(record["length"], self.record("solve", board)["length"])
        self.assertTrue(any(shortcut["inner"] for shortcut in record["shortcuts"]))

    def end_of(self, board, moves):
        return self.record("apply", board, "--goal", board, "--moves", moves)["board"]

    def test_other_puzzles_are_shortened_in_cells(self):
        round_a_square = "4-8 3-4 7-3 8-7 4-8 3-4 7-3 8-7"
        for board, moves, length in [
            ("2x2x2:1 2/3 4//5 6/7 0", "7-8 3-7 4-3 8-4 7-8 3-7 4-3 8-4", 4),
            ("1 2 3 4/5 0 6 0", round_a_square, 4),
            ("cycle:5:1 1 1 1 0", "4-5 3-4 2-3 1-2", 1),
        ]:
            options = ["--memory", "1M", "--board", board, "--goal", board]
            record = self.record("moves", "shorten", *options, moves)
            self.assertEqual((record["notation"], record["length"]), ("cells", length))
            self.assertEqual(self.end_of(board, record["moves"]), self.end_of(board, moves))
            tokens = moves.split()
            for place in reversed(record["shortcuts"]):
                run = slice(place["first"] - 1, place["last"])
                self.assertEqual(tokens[run], place["played"].split())
                tokens[run] = place["shorter"].split()
            self.assertEqual(tokens, record["moves"].split())

    def test_numbers_give_way_to_cells_only_if_they_must(self):
        shorten = ["moves", "shorten", "--board", "2 0 2/1 1 3", "--goal", "2 0 2/1 1 3"]
        record = self.record(*shorten, "1 3 3")
        self.assertEqual((record["notation"], record["moves"]), ("numbers", "1"))
        # The shorter way round the square begins with one of the two tiles 2.
        record = self.record(*shorten, "1 3 2 1 3 2 1 3")
        self.assertEqual((record["notation"], record["moves"]), ("cells", "3-2 6-3 5-6 2-5"))

    def test_a_notation_that_cannot_write_the_moves_is_refused(self):
        self.assert_refused(
            ["moves", "shorten", "--to", "tile", "--board", "1 2 0/0 3 4", "2-3"], "one blank"
        )

    def test_counts_follow_the_metric(self):
        board = random_board(3, 3, random.Random(2))
        played = self.record("solve", "--method", "rows", board)["moves"]
        record = self.record("moves", "shorten", "--metric", "mtm", "--board", board, played)
        self.assertEqual(replay(board, record["moves"])[0], record["goal"])
        self.assertEqual(record["metric"], "mtm")
        self.assertEqual(record["length"], self.record("solve", "--metric", "mtm", board)["length"])
        self.assertEqual(record["original_length"], len(re.findall("[UDLR]", played)))
        saved = sum(shortcut["saved"] for shortcut in record["shortcuts"])
        self.assertEqual(record["length"] + saved, record["original_length"])

    @needs_data
    def test_players_solves_are_shortened(self):
        with open(DATA / "human-solves.tsv", newline="") as file:
            for solve in csv.DictReader(file, delimiter="\t"):
                if 26 < int(solve["length"]) < 3000:
                    record = self.shorten(solve["scramble"], solve["solution"])
                    self.assertLess(record["length"], int(solve["length"]))


if __name__ == "__main__":
    unittest.main()
