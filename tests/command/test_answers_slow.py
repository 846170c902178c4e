"""Boards with known answers: small ones on which other solvers fail, and public benchmarks."""

import csv
import re
import shlex

from support import DATA, ROOT, CommandTest, needs_data, replay


def read_table(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def published_lengths(name):
    return [int(length) for length in re.findall(r"optimal=(\d+)", (DATA / name).read_text())]


class KnownAnswers(CommandTest):
    def assert_lengths(self, records, lengths):
        self.assertEqual(len(records), len(lengths))
        for record, length in zip(records, lengths):
            self.assert_solves(record, shortest=length)

    def test_cases_that_trip_other_solvers(self):
        # Nim and colours (the row with its own goal) are not solved.
        rows = read_table(ROOT / "tests" / "cases" / "answers.tsv")
        rows = [row for row in rows if not re.search('--rules|"', row["options"])]
        self.assertEqual(len(rows), 10)
        for row in rows:
            arguments = ["solve", row["input"], *shlex.split(row["options"])]
            if row["answer"].isdigit():
                self.assert_solves(self.record(*arguments), shortest=int(row["answer"]))
            else:
                other_goals = self.record(*arguments, code=1)["other_goals"]
                self.assertIn(row["answer"].split()[-1], other_goals)

    @needs_data
    def test_korfs_hundred(self):
        lengths = published_lengths("korf100.txt")
        self.assertEqual(sum(lengths), 5305)
        for name in ["korf100.txt", "korf100-as-published.txt"]:
            self.assert_lengths(self.records("solve", "--goal", "first", DATA / name), lengths)

    @needs_data
    def test_an_easy_board_of_korf_and_felner(self):
        lines = (DATA / "korf-felner50.txt").read_text().splitlines()
        line = next(line for line in lines if " id=38 " in line)
        record = self.record(
            "solve", "--optimal", "--goal", "first", "--tables", "5-5-5-5-4", input=line
        )
        self.assert_solves(record, shortest=96)

    def test_a_long_proof_has_a_short_solution_in_hand(self):
        board = "5 2 6 19 13/18 16 8 21 14/9 0 1 7 23/24 17 3 20 12/15 11 22 10 4"
        record = self.record(
            "solve", "--optimal", "--goal", "first", "--effort", "18", board, code=3
        )
        self.assertEqual(replay(board, record["moves"]), (record["goal"], record["length"]))
        self.assertEqual(record["tables"], "5-5-5-5-4")
        self.assertLess(record["length"], 1.25 * record["lower_bound"])

    @needs_data
    def test_deepcubea(self):
        lengths = published_lengths("deepcubea-4x4.txt")
        self.assertEqual(len(lengths), 500)
        self.assert_lengths(self.records("solve", DATA / "deepcubea-4x4.txt"), lengths)

    @needs_data
    def test_princeton(self):
        rows = read_table(DATA / "princeton" / "ANSWERS.tsv")
        files = [DATA / "princeton" / row["file"] for row in rows]
        records = self.records("solve", "--optimal", *files, code=1)
        self.assertEqual((len(rows), len(records)), (150, 150))
        for row, record in zip(rows, records):
            if row["answer"] == "unsolvable":
                self.assertFalse(record["solvable"], row["file"])
            else:
                self.assert_solves(record, shortest=int(row["answer"]))

    @needs_data
    def test_ecole_42(self):
        rows = read_table(DATA / "ecole42" / "ANSWERS.tsv")
        self.assertEqual(len(rows), 24)
        for row in rows:
            path = DATA / "ecole42" / row["file"]
            code = {"solvable": 0, "unsolvable": 1, "invalid": 2}[row["answer"]]
            records = self.records(
                "solve",
                "--goal",
                "snail",
                "--effort",
                "1" if row["optimal"] == "-" else "100",
                path,
                code=code,
            )
            if code == 0:
                (record,) = records
                self.assert_solves(record, None if row["optimal"] == "-" else int(row["optimal"]))
