"""Boards as people type and save them, and the public files as they are."""

import csv
import json
import re

from support import DATA, ROOT, CommandTest, needs_data, parse_board

# What the error for each bad form must name.
CAUSES = {
    "not square, no shape given": ["3x2 or 2x3", "--puzzle"],
    "a tile typed twice": ["10 appears twice", "11 is missing"],
    "a tile out of range": ["80 is too high", "8 is missing"],
    "a ragged row": ["line 2", "4 cells"],
    "a letter for a digit": ["line 3", "column 3", '"B"'],
    "the size line disagrees": ["size says 4x4", "rows say 3x3"],
    "the goal has other tiles": ["more of tile 1", "more of tile 3"],
    "nothing there": ["no board was found"],
}


class Forms(CommandTest):
    def boards(self, *arguments):
        """The boards as they were read."""
        return [record["board"] for record in self.records("apply", "--moves", "", *arguments)]

    def test_each_form_gives_its_boards_or_names_the_cause(self):
        for line in (ROOT / "tests/cases/forms.jsonl").read_text().splitlines():
            form = json.loads(line)
            arguments = [self.write("form.txt", form["text"]), *form["args"]]
            with self.subTest(form["note"]):
                if "error" in form:
                    self.assert_refused(["check", *arguments], "form.txt", *CAUSES[form["note"]])
                else:
                    self.assertEqual(self.boards(*arguments), form["boards"])

    def test_encodings(self):
        for encoding in "utf-8-sig", "utf-16", "utf-32", "cp1252":
            text = "Café\r\n7\t2\t4\r\n5\t\t6\r\n8\t3\t1\r\n".encode(encoding)
            self.assertEqual(self.boards(self.write("saved.txt", text)), ["7 2 4/5 0 6/8 3 1"])

    @needs_data
    def test_princeton(self):
        files = sorted((DATA / "princeton").glob("puzzle*"))
        expected = [[int(word) for word in file.read_text().split()[1:]] for file in files]
        self.assertEqual([parse_board(board)[0] for board in self.boards(*files)], expected)

    @needs_data
    def test_ecole42(self):
        answers = (DATA / "ecole42/ANSWERS.tsv").read_text().splitlines()
        for row in csv.DictReader(answers, delimiter="\t"):
            code = ["solvable", "unsolvable", "invalid"].index(row["answer"])
            self.fifteen("check", "--goal", "snail", DATA / "ecole42" / row["file"], code=code)

    @needs_data
    def test_lists(self):
        for name in "korf100.txt", "korf-felner50.txt", "deepcubea-7x7.txt", "human-solves.tsv":
            expected = re.findall(r"\d[\d ]*/[\d /]*\d", (DATA / name).read_text())
            self.assertEqual(self.boards(DATA / name), expected)
        self.assertEqual(
            self.boards(DATA / "korf100-as-published.txt"), self.boards(DATA / "korf100.txt")
        )
