"""The census command."""

import re
import signal

from support import INTERRUPTED, CommandTest, let_work

VARIKON = "1 3 6 12 24 48 93 180 351 675 1191 1963 3015 3772 3732 2837 1589 572 78 18"


class Census(CommandTest):
    def test_the_hardest_eight_puzzles(self):
        record = self.record("census", "3x3")
        self.assertEqual((record["states"], record["farthest"]), ("181440", 31))
        self.assertEqual(record["antipodes"], ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"])
        self.assertEqual((record["complete"], record["truncated"]), (True, False))

    def test_the_varikon_box(self):
        self.assertEqual(self.record("census", "varikon")["depths"], [*map(int, VARIKON.split())])

    def test_blanks_and_colours(self):
        self.assertEqual(self.record("census", "3x3", "--blanks", "2")["farthest"], 24)
        record = self.record("census", "3x3", "--goal", "1 1 1/2 2 2/3 3 0")
        self.assertEqual(record["states"], "5040")

    def test_multi_tile_moves(self):
        for puzzle, states, farthest in [("3x3", "181440", 24), ("5x2", "1814400", 36)]:
            record = self.record("census", puzzle, "--metric", "mtm")
            self.assertEqual((record["states"], record["farthest"]), (states, farthest))
            self.assertEqual(record["metric"], "mtm")
            proof = self.record("solve", "--metric", "mtm", "--optimal", record["antipodes"][0])
            self.assertEqual(proof["length"], farthest)
        self.assertEqual(self.record("census", "2x2")["metric"], "stm")
        self.assertIn("24 multi-tile moves", self.fifteen("census", "3x3", "--metric=mtm").stdout)
        self.assert_refused(["census", "torus:3x3", "--metric", "mtm"], "grid or box")

    def test_the_chart_stays_small(self):
        self.assertRegex(self.fifteen("census", "3x3").stdout, r"24 +24,047 +#{40}\n")
        self.assertLess(self.fifteen("census", "cycle:100").stdout.count("\n"), 40)

    def test_a_refusal_names_memory_that_is_enough(self):
        for puzzle in ("2x5", "cycle:100"):
            refusal = self.fifteen("census", puzzle, "--memory", "100kB", code=3)
            self.assertEqual(refusal.stdout, "")
            needed = re.search(r"needs ([\d.]+) (\w+) of memory", refusal.stderr)
            self.fifteen("census", puzzle, "--memory", "".join(needed.groups()))
        self.assertIn("1.31 TB", self.fifteen("census", "4x4", code=3).stderr)
        self.assertIn("10^23 bytes", self.fifteen("census", "5x5", code=3).stderr)
        self.assert_refused(["census", "101x100"], "limit of 10,000 cells")

    def test_an_interrupt_prints_the_counts_so_far(self):
        process = self.start("census", "5x5", "--blanks", "18", "--threads", "1", "--json")
        let_work(process, 0.5)
        process.send_signal(signal.SIGINT)
        self.assertIn('"complete": false, "depths": [1', self.finish(process, INTERRUPTED).stdout)
