"""What `play` refuses before it needs a terminal."""

from support import CommandTest


class Refusals(CommandTest):
    def test_no_terminal(self):
        for arguments in [[], ["3x3"], ["petersen"], ["1 2/0 3"], ["-"], ["nim"], ["nim", "3"]]:
            self.assert_refused(["play", *arguments], "needs a terminal")
        self.assertFalse((self.scratch / ".local").exists())

    def test_files_of_boards_and_of_graphs_are_both_taken(self):
        for text in ["1 2 3\n4 5 6\n7 0 8\n", "1 2\n2 3\n3 1\n3 4\n4 1\n", "graph { a--b--c--a }"]:
            self.assert_refused(["play", self.write("input.txt", text)], "needs a terminal")

    def test_bad_input_is_named(self):
        for arguments, phrase in [
            (["201x200"], "40,000"),
            (["petersn"], "petersn"),
            (["nmi"], "did you mean nim"),
            (["missing.txt"], "missing.txt"),
            (["1 2/3 0"], "at its goal already"),
            ([self.write("two.txt", "1 2/0 3\n1 0/3 2\n")], "one board"),
            (["1 2/0 3", "--level", "easy"], "--level"),
            (["3x3", "--level", "hrad"], "did you mean hard"),
            (["3x3", "--rules", "misere"], "for Nim"),
            (["nim", "--goal", "first"], "not for Nim"),
            (["3"], "did you mean 'fifteen play 3x3'"),
            (["15"], "did you mean 'fifteen play 4x4'"),
            (["nim", "--rules", "wythoff"], "'fifteen nim --rules wythoff HEAP...'"),
            (["nim", "--rules", "misre"], 'are no rules "misre"; did you mean misere'),
            (["nim", "256"], "255 stones"),
            (["nim", "0", "0"], "at least one stone"),
            (["--list", "--delete", "1"], "--delete cannot be used with --list"),
            (["3x3", "--resume", "1"], '"3x3" cannot be used with --resume'),
            (["--resume", "1", "--seed", "1"], "--seed cannot be used with --resume"),
            (["--delete", "../records"], "not the name of a saved game"),
            (["nim", "--delete", "game-1"], "not the name of a saved game of Nim"),
            (["--delete", "nim-9"], "no unfinished game nim-9"),
        ]:
            self.assert_refused(["play", *arguments], phrase)

    def test_an_empty_list_needs_no_terminal_and_makes_no_files(self):
        result = self.fifteen("play", "--list")
        self.assertEqual(result.stdout, "")
        self.assertIn("no unfinished games", result.stderr)
        self.assertFalse((self.scratch / ".local").exists())

    def test_an_unsolvable_board(self):
        self.assertIn("unsolvable", self.fifteen("play", "2 1/3 0", code=1).stderr)
