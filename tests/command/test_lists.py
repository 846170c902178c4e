"""The layouts that moves, heaps and permutations share. Each gives what was meant, or a refusal."""

import json

from support import CommandTest

MOVES = ["moves", "simplify"], "moves"
HEAPS = ["nim"], "position"
PRODUCT = ["perm"], "cycles"
GENERATORS = ["group", "--generators", "-"], "order"


class Lists(CommandTest):
    def assert_reads(self, reader, text, *expected, note=""):
        """With no `note`, there must be none."""
        result = self.fifteen(*reader[0], "--json", input=text)
        found = [json.loads(line)[reader[1]] for line in result.stdout.splitlines()]
        self.assertEqual(found, list(expected), text)
        self.assertIn(note, result.stderr, text)
        self.assertEqual(bool(result.stderr), bool(note), text)

    def assert_refuses(self, reader, cases):
        for text, phrase in cases:
            with self.subTest(text):
                self.assert_refused(reader[0], phrase, input=text)

    def test_a_form_works_in_every_reader(self):
        for text, note in [
            ("x = [2, 3, 1,];", ""),
            ("```\r'2 ３ 1' // a comment\r```", ""),
            ("array([2., 3.0e+00, np.int64(1)])", ""),
            ('A report,,\n,,\nsize\n"2",\n"3",\n"1",\n,,\n', "title in line 3"),
        ]:
            for reader, expected in (MOVES, "2 3 1"), (HEAPS, "2 3 1"), (PRODUCT, "(1 2 3)"):
                self.assert_reads(reader, text, expected, note=note)

    def test_moves(self):
        for text in (
            "Up → Left → Left",
            "U->L2",
            "Step 1: U\nStep 2: L\nStep 3: L",
            "1) U\n2) L\n3) L",
        ):
            self.assert_reads(MOVES, text, "UL2")
        for text in "3\nULL", "UL2 (3)", "Length: 3\nMoves: UL2":
            self.assert_reads(MOVES, text, "UL2", note="count of the moves")
        self.assert_reads(MOVES, "2\n8 - 9, 5-8", "8-9 5-8", note="count of the moves")
        self.assert_reads(MOVES, '"step","move"\n"1.0","U"\n"2.0","L"', "UL", note="numbering")
        self.assert_reads(MOVES, "U,,L", "UL", note="empty cell")
        self.assert_reads(MOVES, ",move\n0,U\n1,L", "UL", note="numbering")
        self.assert_reads(MOVES, "RD\nLU", "RDLU", note="one list of 4 moves")
        for text in "[['R', 'D'], ['L', 'U']]", "1. RD\n2. LU":
            self.assert_reads(MOVES, text, "RD", "LU")

    def test_moves_that_could_be_misread(self):
        self.assert_refuses(
            MOVES,
            [
                ("U' L'", "prime"),
                ("U ↑", "not both"),
                ("U →", "after the arrow"),
                ("4\nDRR", "not their count"),
                ("(RU)2", "breaks the list"),
                ("R D 2", "breaks the list"),
                ("RDLX\nRDLU", '"X"'),
                ("Rigth\nLeft", '"t"'),
                ("1. U\n3. L", "numbered"),
                ("1. 4 2. 7", "ordinal"),
                ("Blank: drr", "--notation blank"),
                ("[U, L", "never closed"),
                ("Solution:", "nothing follows"),
                ("step,move\n1,\n2,", "table"),
            ],
        )
        self.assert_refused(["apply", "1 2/3 0", "--moves", "[R,D] [U,L]"], "2 lists")

    def test_several_positions(self):
        for text in (
            "2\n2\n4 4\n3\n1 2 7",
            "2 4 4\n3 1 2 7\n0",
            "2\n2 4 4\n3 1 2 7",
            "2\n4 4\n1 2 7",
        ):
            self.assert_reads(HEAPS, text, "4 4", "1 2 7", note="judge")
        for text in "[[4, 4], [2, 7]]", "Game 1: 4 4\nGame 2: 2 7", "h1,h2\n4,4\n2,7":
            self.assert_reads(HEAPS, text, "4 4", "2 7", note="each of the 2 lists")
        self.assert_reads(HEAPS, "n = 3\nheaps = [1, 4, 6]", "1 4 6", note="count of the heaps")

    def test_a_bad_list_costs_only_itself(self):
        bad, good = self.records("nim", input="2\n2\n4 x\n3\n1 2 7\n", code=2)
        self.assertEqual((bad["line"], good["position"]), (3, "1 2 7"))
        good, bad = self.records("moves", "length", input="[R, D]\n[U, X]\n", code=2)
        self.assertEqual((good["length"], bad["line"]), (2, 2))

    def test_heaps_that_could_be_misread(self):
        self.assert_refuses(
            HEAPS,
            [
                ("2\n2\n4 4\n3\n1 2", "do not match"),
                ("2 3 4\n2 5 6", "count of the rest"),
                ("011 100", "leading zero"),
                ("3,0\n4,0", "part of a number"),
                ("1.23E+11", "plain"),
                ("id,a,b\n1,3,4", "table"),
                ("1 5\n2 6\n3 7", "first column"),
                ("size\nNaN\n4", "NaN"),
                ("Misère Nim\n1 1", "--rules"),
                ("[[1, 2], []]", "empty"),
                ("[] [1, 2]", "empty"),
            ],
        )

    def test_generators(self):
        for text in (
            "G := Group([ (1,2,3),\n (2,3,4) ]);",
            "a = (1 2 3)\nb = (2 3 4)",
            "[[2,3,1], [1,3,4,2]]",
        ):
            self.assert_reads(GENERATORS, text, "12")
        self.assert_reads(GENERATORS, "[ (1,2)\n(3,4) ]", "2", note="one product")
        self.assert_reads(GENERATORS, "(1,2)\n(3,4)", "4", note="each line")

    def test_every_kind_of_file_is_decoded_alike(self):
        for arguments, text, field, expected in [
            (["check", "1 2/3 0", "--goal"], "1 2\r\n0 3", "goal", "1 2/0 3"),
            (["check"], "1 2\r\n0 3", "board", "1 2/0 3"),
            (["group"], "1 2\r\n2 3\r\n3 1", "states", "6"),
            (["nim"], "3 4", "position", "3 4"),
            (["moves", "invert"], '{"moves": "RD"}', "moves", "UL"),
        ]:
            name = "@" + self.write("saved", ("\ufeff" + text).encode("utf-16-be"))
            self.assertEqual(self.record(*arguments, name)[field], expected)
        self.assert_refused(["perm", self.write("bare.txt", "2 1".encode("utf-16-le"))], "not text")
