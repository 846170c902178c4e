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

    @needs_data
    def test_players_solves_are_shortened(self):
        with open(DATA / "human-solves.tsv", newline="") as file:
            for solve in csv.DictReader(file, delimiter="\t"):
                if 26 < int(solve["length"]) < 3000:
                    record = self.shorten(solve["scramble"], solve["solution"])
                    self.assertLess(record["length"], int(solve["length"]))


if __name__ == "__main__":
    unittest.main()
