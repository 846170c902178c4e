"""The perm command."""

from support import CommandTest


class Perm(CommandTest):
    def test_record(self):
        record = self.record("perm", "(1 5 6)(3 2)(4 7)")
        self.assertEqual(record["cycles"], "(1 5 6)(2 3)(4 7)")
        self.assertEqual(record["inverse"], "(1 6 5)(2 3)(4 7)")
        self.assertEqual((record["sign"], record["order"]), (1, "6"))
        self.assertEqual(record["transpositions"], ["(1 6)", "(1 5)", "(2 3)", "(4 7)"])
        self.assertEqual(len(record["three_cycles"]), 3)

    def test_factors_multiply_back_in_the_direction_asked_for(self):
        for options, expected in (((), "(1 2 3 4 5)"), (("--left-to-right",), "(1 2 4 5 3)")):
            record = self.record("perm", "(1,2,3)", "(3,4,5)", *options)
            self.assertEqual(record["cycles"], expected)
            for factors in (record["transpositions"], record["three_cycles"]):
                self.assertEqual(self.record("perm", *factors, *options)["cycles"], expected)

    def test_lists_are_present_when_empty(self):
        self.assertEqual(self.record("perm", "()")["transpositions"], [])
        odd = self.record("perm", "2", "1")
        self.assertEqual((odd["sign"], odd["three_cycles"]), (-1, []))

    def test_text_says_which_factor_acts_first(self):
        self.assertIn("rightmost", self.fifteen("perm", "(1 2)").stdout)
        self.assertIn("leftmost", self.fifteen("perm", "--left-to-right", "(1 2)").stdout)

    def test_files_and_standard_input(self):
        text = "(1 2)\r\n(2 3)\r\n"
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            name = self.write("product.txt", text.encode(encoding))
            self.assertEqual(self.record("perm", "@" + name)["cycles"], "(1 2 3)")
        for operands in ["-"], []:
            self.assertEqual(self.record("perm", *operands, input=text)["cycles"], "(1 2 3)")

    def test_a_row_from_a_spreadsheet(self):
        for text in "2;3;1", '"2","3","1"\r\n', "2,3,1,\n,,,\n", "# Row (1\r2\t3\t1 # so":
            self.assertEqual(self.record("perm", input=text)["cycles"], "(1 2 3)", text)
        self.assert_refused(["perm"], "position 3", input="2,,1")
        self.assert_refused(["perm", "(1 2; 3 4)"], "position 5")
        self.assert_refused(["perm"], "position 7", input="(1 2)\n#REF!\n")

    def test_generators_may_have_comments(self):
        name = "@" + self.write("generators", "# Two; of (them\n(1 2) # a; b\n(2 3)\n")
        self.assertEqual(self.record("group", "--generators", name)["order"], "6")

    def test_errors(self):
        self.assert_refused(["perm", "(1 2 1)"], "position 6", "repeated")
        self.assert_refused(["perm", "(1 2)(3 4"], "position 6", "never closed")
        self.assert_refused(["perm", "(1 2000000)"], "limit of 1,000,000")
        self.assert_refused(["perm"], "a product is needed")
