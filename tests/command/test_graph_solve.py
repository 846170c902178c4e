"""solve, on boards other than a flat grid with one blank and distinct tiles."""

import json
import random
import signal

from graph_support import by_distance, check_solution, graph_name, task, tiles_of
from support import INTERRUPTED, ROOT, CommandTest, let_work


def shuffled(cells, blanks, seed):
    tiles = [*range(1, cells - blanks + 1), *[0] * blanks]
    random.Random(seed).shuffle(tiles)
    return " ".join(map(str, tiles))


class GraphSolveTest(CommandTest):
    def solve_all(self, tasks, *options, code=0):
        text = "".join(json.dumps(one) + "\n" for one in tasks)
        records = self.records("solve", "--notation", "cells", *options, input=text, code=code)
        self.assertEqual(len(records), len(tasks))
        for record in records:
            if record["solvable"]:
                check_solution(record)
        return records

    def test_every_case_gets_its_distance(self):
        lines = (ROOT / "tests" / "cases" / "graphs.jsonl").read_text().splitlines()
        cases = [json.loads(line) for line in lines]
        tasks = [task(graph_name(c["n"], c["edges"]), c["start"], c["goal"]) for c in cases]
        for case, record in zip(cases, self.solve_all(tasks, code=1)):
            self.assertEqual(record.get("length"), case["distance"], case)
            self.assertEqual(record.get("optimal", False), record["solvable"], case)

    def test_the_farthest_boards(self):
        for puzzle, cells, farthest in ("varikon", 8, 19), ("theta0", 7, 29), ("cycle:9", 9, 36):
            goal = [*range(1, cells), 0]
            *nearer, last = by_distance(puzzle, goal)
            self.assertEqual(len(nearer), farthest)
            for record in self.solve_all([task(puzzle, board, goal) for board in sorted(last)]):
                self.assertEqual((record["length"], record["optimal"]), (farthest, True))

    def test_colours_on_a_grid_keep_the_grids_notation(self):
        record = self.record("solve", "1 1 1 2 2 2 3 3 0", "--goal", "3 3 2/2 2 1/1 1 0")
        self.assertEqual(record["notation"], "tile")
        self.assert_solves(record, shortest=24)

    def test_all_lists_each_order_of_moves_that_commute(self):
        for method in "auto", "manhattan":
            record = self.record("solve", "--all", "--method", method, "4 1 0/0 2 3")
            self.assertEqual(len(set(record["solutions"])), 4)  # Tile 4 goes at any time.

    def test_a_limit_gives_the_best_so_far(self):
        board = ["--puzzle", "4x4x4", shuffled(64, 2, 1), "--time", "0.05"]
        for options, code in ([], 0), (["--optimal"], 3), (["--method", "beam"], 0):
            record = self.record("solve", *board, *options, code=code)
            check_solution(record)
            self.assertFalse(record["optimal"])

    def test_ctrl_c_gives_the_best_so_far(self):
        process = self.start("solve", "--json", "--optimal", "--threads", "1")
        easy = task("cycle:3", [1, 0, 2], [1, 2, 0])
        hard = {"puzzle": "4x4x4", "board": shuffled(64, 2, 2)}
        process.stdin.write(json.dumps(easy) + "\n" + json.dumps(hard) + "\n")
        process.stdin.flush()
        self.next_line(process)
        let_work(process, 0.2)
        process.send_signal(signal.SIGINT)
        check_solution(json.loads(self.finish(process, INTERRUPTED).stdout))

    def test_a_board_too_large_to_search_is_constructed(self):
        record = self.record("solve", "--puzzle", "41x25", shuffled(1025, 2, 3))
        check_solution(record)
        places = [(cell, tile - 1) for cell, tile in enumerate(tiles_of(record["board"])) if tile]
        steps = sum(abs(a % 41 - b % 41) + abs(a // 41 - b // 41) for a, b in places)
        self.assertEqual(record["lower_bound"], steps)

    def test_refusals(self):
        board = "1 2 0/3 0 4"
        for method in "rows", "cycles":
            self.assert_refused(["solve", "--method", method, board], "only a flat grid")
        self.assert_refused(["solve", "--tables", "6-6-3", board], "6-6-3", "graph-")
        large = ["solve", "--puzzle", "41x25", shuffled(1025, 2, 3)]
        for options in ["--optimal"], ["--all"], ["--method", "beam"], ["--tables", "none"]:
            self.assert_refused(large + options, "1025", "1,024")
        self.assert_refused(["solve", "--puzzle", "177x113"], "20,000", input=shuffled(20001, 2, 3))
