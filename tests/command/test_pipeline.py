"""Every service of the solver works on every kind of puzzle."""

import json
import shutil

from checkpoint_support import await_work, read_checkpoint
from graph_support import check_solution
from support import ROOT, CommandTest, replay

STRIPES = "1 1 2 2/3 3 4 4/5 5 6 6/7 7 8 0"
# Each is a puzzle, and the options that give its goal.
KINDS = [["coiled"], ["2x2x4"], ["4x4", "--blanks", "2"], ["4x4", "--goal", STRIPES]]
SMALL_KINDS = [
    ["petersen"],
    ["2x2x2"],
    ["3x3", "--blanks", "2"],
    ["3x3", "--goal", "1 1 2/2 3 3/4 4 0"],
]


class PipelineTest(CommandTest):
    def deal(self, kind, count=1, seed=1):
        return self.fifteen(
            "scramble", *kind, "--seed", str(seed), "--count", str(count), "--json"
        ).stdout

    def assert_replays(self, record):
        if record["notation"] == "cells":
            check_solution(record)
        else:
            self.assertEqual(replay(record["board"], record["moves"])[0], record["goal"])


class Checkpoints(PipelineTest):
    def test_a_killed_search_resumes_and_finds_the_shortest(self):
        for number, kind in enumerate(KINDS):
            path = self.scratch / f"killed-{number}"
            board = self.write("board.json", self.deal(kind))
            solve = ["solve", "--optimal", "--checkpoint", path.name, board]
            process = self.start(*solve, "--tables", "none")
            await_work(path, process)
            process.kill()
            process.wait()
            (saved,) = read_checkpoint(path)
            resumed = self.record(*solve)
            self.assert_replays(resumed)
            self.assertEqual(resumed["length"], self.record("solve", "--optimal", board)["length"])
            self.assertGreaterEqual(resumed["lower_bound"], saved.bound)
            self.assertEqual({**self.record(*solve), "seconds": 0}, {**resumed, "seconds": 0})

    def test_a_resumed_search_lists_every_shortest_solution(self):
        for number, kind in enumerate(SMALL_KINDS):
            board = self.write("board.json", self.deal([*kind, "--distance", "12"]))
            whole = self.record("solve", "--all", board)
            solve = ["solve", "--all", "--checkpoint", f"parts-{number}", board]
            self.fifteen(*solve, "--tables", "none", "--time", "0", code=3)
            self.assertEqual(self.record(*solve)["solutions"], whole["solutions"])

    def test_each_run_gets_its_effort_afresh(self):
        board = self.write("board.json", self.deal(["4x4", "--blanks", "2"], seed=5))
        solve = ["solve", "--optimal", "--effort", "1", "--checkpoint", "efforts", "--json", board]
        runs = []
        while not runs or not runs[-1]["optimal"]:
            self.assertLess(len(runs), 10)
            runs.append(json.loads(self.start(*solve).communicate()[0]))
        self.assertGreater(len(runs), 1)
        self.assertEqual(runs[-1]["length"], self.record("solve", board)["length"])

    def test_the_best_solution_of_a_large_box_is_saved_as_it_improves(self):
        path = self.scratch / "box"
        board = self.write("box.json", self.deal(["4x4x4"]))
        first = self.record("solve", "--method", "greedy", board)
        process = self.start("solve", "--time", "600", "--checkpoint", path.name, board)
        saved = await_work(path, process, nodes=10**6)
        moves = " ".join(f"{a + 1}-{b + 1}" for a, b in saved.solutions[0])
        length = len(saved.solutions[0])
        self.assertLess(length, first["length"])
        check_solution({**first, "moves": moves, "length": length})

    def test_a_checkpoint_is_for_one_graph(self):
        solve = ["solve", "--checkpoint", "one-graph", "1 2 0 3", "--puzzle"]
        self.fifteen(*solve, "cycle:4")
        self.assert_refused([*solve, "graph:4:1-2-3-4"], "another board")

    def test_a_checkpoint_of_graphs_of_version_1_still_resumes(self):
        path = self.scratch / "version-1"
        shutil.copy(ROOT / "tests" / "fixtures" / "checkpoint-1-graph", path)
        done, half = read_checkpoint(path)
        self.assertTrue(done.finished and half.units)
        boards = self.write("two.json", self.deal(["petersen"]) + self.deal(["coiled"]))
        records = self.records("solve", "--optimal", "--checkpoint", path.name, boards)
        for record, fresh in zip(records, self.records("solve", "--optimal", boards), strict=True):
            check_solution(record)
            self.assertEqual(record["length"], fresh["length"])


class Batches(PipelineTest):
    def test_threads_that_take_a_board_each_find_the_same_lengths(self):
        text = "".join(self.deal(kind, 12, seed) for seed in (1, 2) for kind in SMALL_KINDS)
        alone = self.records("solve", "--threads", "1", input=text)
        shared = self.records("solve", "--threads", "3", input=text)
        for one, other in zip(alone, shared, strict=True):
            self.assert_replays(other)
            self.assertTrue(other["optimal"])
            self.assertEqual((other["board"], other["length"]), (one["board"], one["length"]))

    def test_threads_do_not_change_how_a_large_graph_is_proved(self):
        text = self.deal(["5x5", "--blanks", "18"], 4)
        alone, shared = (
            self.records("solve", "--optimal", "--threads", threads, input=text) for threads in "12"
        )
        for one, other in zip(alone, shared, strict=True):
            self.assertEqual(other["length"], one["length"])
            self.assertLess(other["nodes"], 4 * one["nodes"] + 10**5)


class StoredTables(PipelineTest):
    def setUp(self):
        self.cache = self.scratch / "cache"
        shutil.rmtree(self.cache, ignore_errors=True)

    def states(self, *arguments, **options):
        return {record["state"] for record in self.records("tables", *arguments, **options)}

    def assert_stored_and_used(self, kind, choice):
        board = self.write("board.json", self.deal(kind))
        self.record("tables", "build", *kind, *choice)
        self.assertEqual(self.states("verify", kind[0]), {"sound"})
        sound = self.fifteen("solve", "--json", *choice, board)
        self.assertEqual(sound.stderr, "")
        for path in self.cache.iterdir():
            path.write_bytes(path.read_bytes()[:-16] + b"\x55" * 16)
        self.assertEqual(self.states("verify", code=1), {"damaged"})
        damaged = self.fifteen("solve", "--json", *choice, board)
        self.assertIn("its checksum is wrong", damaged.stderr)
        records = [{**json.loads(result.stdout), "seconds": 0} for result in (sound, damaged)]
        self.assertEqual(*records)
        self.assertEqual(self.states("remove", "5x5"), set())
        self.assertEqual(self.states("remove", kind[0]), {"removed"})
        self.assertEqual(list(self.cache.iterdir()), [])

    def test_graphs_boxes_blanks_and_identical_tiles(self):
        for kind in SMALL_KINDS:
            self.assert_stored_and_used(kind, ["--tables", "graph-4", "--threads", "1"])

    def test_the_multi_tile_metric(self):
        choice = ["--metric", "mtm", "--tables", "mtm-small", "--threads", "1"]
        self.assert_stored_and_used(["4x3"], choice)

    def test_solving_stores_the_tables_of_a_grid_but_not_those_of_one_goal(self):
        self.record("solve", "--tables", "graph-3", input=self.deal(["petersen"]))
        self.assertEqual(self.states("list"), set())
        self.record("solve", "--metric", "mtm", input=self.deal(["3x3"]))
        self.assertEqual(self.states("list", "3x3"), {"stored"})

    def test_tables_of_version_1_are_used_as_they_are(self):
        for folder, kind, choice in [
            ("tables-1-mtm", ["2x3"], ["--metric", "mtm"]),
            ("tables-1-graph", ["theta0"], ["--tables", "graph-3"]),
        ]:
            shutil.rmtree(self.cache, ignore_errors=True)
            shutil.copytree(ROOT / "tests" / "fixtures" / folder, self.cache)
            self.assertEqual(self.states("verify"), {"sound"})
            # It would tell of building them.
            self.assertEqual(self.fifteen("tables", "build", *kind, *choice).stderr, "")

    def test_a_split_table_of_version_1_is_sound(self):
        shutil.copytree(ROOT / "tests" / "fixtures" / "tables-1-mtm-split", self.cache)
        self.assertEqual(self.states("verify"), {"sound"})

    def test_a_puzzle_that_has_none(self):
        self.assert_refused(["tables", "build", "4x4x4"], "up to 32 cells")
        self.assert_refused(["tables", "build", "5x5", "--metric", "mtm"], "up to 16 cells")
        self.assert_refused(["tables", "remove", "3x3", "--metric", "mtm"], "for build")
