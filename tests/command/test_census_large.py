"""Censuses of grids, against the published counts."""

from support import DATA, CommandTest, needs_data


class LargeCensus(CommandTest):
    def test_3x4_either_way_round_on_any_number_of_threads(self):
        tall = self.record("census", "3x4", "--memory", "40MB", "--threads", "1")
        wide = self.record("census", "4x3", "--memory", "40MB", "--threads", "3")
        self.assertEqual((tall["states"], tall["farthest"]), ("239500800", 53))
        self.assertEqual(tall["depths"], wide["depths"])
        self.assertEqual(len(set(wide["antipodes"])), 18)

    def test_4x3_in_multi_tile_moves(self):
        record = self.record("census", "4x3", "--metric", "mtm")
        self.assertEqual((record["states"], record["farthest"]), ("239500800", 33))

    @needs_data
    def test_published_counts(self):
        lines = (DATA / "depths.txt").read_text().splitlines()
        rows = [fields for line in lines if (fields := line.partition("#")[0].split())]
        self.assertGreater(len(rows), 5)
        for puzzle, *counts in rows:
            if puzzle != "4x4":
                self.assertEqual(self.record("census", puzzle)["depths"], [*map(int, counts)])
