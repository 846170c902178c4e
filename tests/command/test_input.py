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


class Readings(CommandTest):
    def test_pairs(self):
        rows = "7 2 4\n5 0 6\n8 3 1\n0 1 2\n3 4 5\n6 7 8\n"
        table = f"from,to\n{BOARD},0 1 2/3 4 5/6 7 8\n"
        for text in rows, table:
            self.assertEqual(self.record("solve", "--pairs", input=text)["length"], 26)
        text = "\n".join([BAD, BOARD, BOARD, BOARD, BOARD])
        records = self.records("solve", "--pairs", input=text, code=2)
        self.assertEqual([record.get("length") for record in records], [None, 0, None])
        self.assert_refused(["check", "--pairs", "--goal", "last", BOARD], "--pairs", "--goal")

    def test_a_column_is_chosen_by_its_heading(self):
        table = f"before,after\n{BOARD},{UNSOLVABLE}\n"
        record = json.dumps({"before": BOARD, "after": UNSOLVABLE})
        for text in table, record:
            self.assert_refused(["check"], "--column", input=text)
            self.assertEqual(self.record("check", "--column", "Before", input=text)["board"], BOARD)
            self.assert_refused(["check", "--column", "first"], '"first"', input=text)

    def test_an_id_is_passed_through(self):
        for text, ids in [
            (json.dumps({"id": 7, "board": BOARD}), [7]),
            (json.dumps({"id": "\U0001f9e9 \x1b", "board": BAD}), ["\U0001f9e9 \x1b"]),
            (f'board,ID\n{BOARD},007\n{BAD},"Zoë’s ""first"""', ["007", 'Zoë’s "first"']),
            (f"Puzzle 1: {BOARD}\nboard = {BOARD}\n3) {BOARD}", ["Puzzle 1", None, "3"]),
            (f"1 {BOARD}\n2 {BOARD}", ["1", "2"]),
        ]:
            process = self.start("check", "--json")
            records = map(json.loads, process.communicate(text)[0].splitlines())
            self.assertEqual([record.get("id") for record in records], ids)
        table = self.fifteen("solve", input=f"id,board\nA\u202e,{BOARD}\nB,{BOARD}").stdout
        self.assertRegex(table, r"\n +3  B +20  shortest")
        self.assertNotIn("\u202e", table)

    def test_csv_feeds_the_next_command(self):
        text = f"id,board,goal\na,{BOARD},first\nb,{BAD},last\nc,theta0:1 2 3 4 5 6 0,last"
        solved = self.fifteen("solve", "--csv", input=text, code=2).stdout
        records = self.records("apply", input=solved, code=2)
        self.assertEqual(
            [(r["id"], r.get("solved")) for r in records], [("a", True), ("b", None), ("c", True)]
        )

    def test_text_names_the_goal_and_what_was_inferred(self):
        self.assertIn("goal: blank first", self.fifteen("solve", "--goal", "first", BOARD).stdout)
        self.assertIn(f"Goal: {BOARD}\n", self.fifteen("check", "--goal", BOARD, BOARD).stdout)
        text = f"{BOARD}\nfor-goal(first) {BOARD}"
        self.assertIn("Goal: each board's own", self.fifteen("check", input=text).stdout)
        highest = BOARD.replace("0", "9")
        self.assertIn(f"Read as {BOARD}: the highest", self.fifteen("check", highest).stdout)
        self.assertIn("highest", self.record("check", highest)["note"])
        self.assertNotIn("note", self.record("check", BOARD))
        notes = self.fifteen("check", input=f"{highest}\n" * 3).stderr
        self.assertEqual(notes.count("the highest number is the blank"), 1)

    def test_a_goal_is_read_as_a_board_is(self):
        for text in "Goal\n1\t\t2\n3\t4\t5", "id,board\n1,1 0 2/3 4 5", ",0,1,2\n0,1,0,2\n1,3,4,5":
            goal = self.write("goal.txt", text.encode("utf-16"))
            record = self.record("check", "--goal", goal, "0 1 2/3 4 5")
            self.assertEqual(record["goal"], "1 0 2/3 4 5")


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
