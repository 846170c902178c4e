"""Where boards come from, batches with bad entries, and records as input."""

import json
from random import Random

from support import CommandTest, random_board

BOARD = "7 2 4/5 0 6/8 3 1"
BAD = "1 2 3/4 5 5/7 8 0"
UNSOLVABLE = "2 1 3/4 5 6/7 8 0"


class Sources(CommandTest):
    def test_every_way_to_give_a_board(self):
        self.write("7", "not a board")
        for arguments, text in [
            ([BOARD], ""),
            (BOARD.split(), ""),
            ("7 2 4 / 5 0 6 / 8 3 1".split(), ""),
            ("7 2 4 5 -1 6 8 3 1".split(), ""),
            (["724506831"], ""),
            ([self.write("board.txt", BOARD)], ""),
            ([self.write("no extension", BOARD)], ""),
            (["-"], BOARD),
            ([], BOARD),
        ]:
            self.assertEqual(self.record("check", *arguments, input=text)["board"], BOARD)

    def test_a_board_may_begin_with_a_dash(self):
        self.assertEqual(self.record("check", "-1 1/3 2")["board"], "0 1/3 2")

    def test_a_missing_file_is_named(self):
        self.assert_refused(["check", "board1.txt"], "board1.txt: No such file")
        self.assert_refused(["check", "boards"], "boards: No such file")
        self.assert_refused(["check", "snail_3x3"], 'no file "snail_3x3"')
        self.assert_refused(["check", str(self.scratch)], "Is a directory")

    def test_empty_input(self):
        self.assert_refused(["solve"], "no board", input="")

    def test_an_error_names_file_line_and_cause(self):
        name = self.write("bad.txt", f"# mine\n\n{BAD}\n")
        self.assert_refused(["solve", name], "bad.txt, line 3", "5 appears twice")

    def test_several_files_run_on_past_a_missing_one(self):
        names = [self.write("a.txt", BOARD), "b.txt", self.write("c.txt", UNSOLVABLE)]
        first, second, third = self.records("solve", *names, code=2)
        self.assert_solves(first)
        self.assertEqual(second["file"], "b.txt")
        self.assertFalse(third["solvable"])
        self.assertRegex(self.fifteen("solve", *names, code=2).stdout, r"\nc\.txt +1  unsolvable")

    def test_odd_bytes_stay_valid_json(self):
        record = self.record("check", 'a"\\\n\udcff\u00e9.txt', code=2)
        self.assertEqual(record["file"], 'a"\\\n?\u00e9.txt')


class Batches(CommandTest):
    def test_bad_entries_keep_their_place(self):
        text = "\n".join([BAD, BOARD, BAD, BAD, UNSOLVABLE, BOARD, BAD])
        for command in ["check", "solve"]:
            records = self.records(command, input=text, code=2)
            self.assertEqual(
                [record["line"] if "error" in record else record["solvable"] for record in records],
                [1, True, 3, 4, False, True, 7],
            )

    def test_the_exit_code_is_the_highest(self):
        self.fifteen("solve", input=f"{BOARD}\n{BOARD}", code=0)
        self.fifteen("solve", input=f"{UNSOLVABLE}\n{BOARD}", code=1)
        result = self.fifteen("solve", input=f"{BAD}\n{UNSOLVABLE}\n{BOARD}", code=2)
        self.assertIn("3 boards: 1 solved, 1 unsolvable, 1 with errors", result.stdout)

    def test_order_holds_across_chunks_and_threads(self):
        random = Random(1)
        boards = [random_board(3, 2, random) for _ in range(8300)]
        boards[8191] = boards[8192] = BAD
        records = self.records("solve", "--threads", "3", input="\n".join(boards), code=2)
        self.assertEqual([record.get("board", BAD) for record in records], boards)

    def test_answers_do_not_wait_for_more_input(self):
        process = self.start("solve", "--json")
        for board in [BOARD, "1 2/0 3"]:
            process.stdin.write(json.dumps({"board": board}) + "\n")
            process.stdin.flush()
            self.assertEqual(json.loads(self.next_line(process))["board"], board)
        self.assertEqual(self.finish(process).stdout, "")

    def test_records_feed_the_next_command(self):
        for arguments in [
            ["--goal", "snail", "1 3 4/8 0 2/7 6 5"],
            ["--goal", "5 4/3 2/1 0", "5 4/0 2/3 1"],
            ["--puzzle", "4x1", "1 0 2 3"],
        ]:
            checked = self.fifteen("check", "--json", *arguments).stdout
            solved = self.fifteen("solve", "--json", input=checked).stdout
            self.assert_solves(json.loads(solved))
            self.assertEqual(self.fifteen("check", "--json", input=solved).stdout, checked)
