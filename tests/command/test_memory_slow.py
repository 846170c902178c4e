"""The solver keeps within --memory, and gives its best when the system has less than that."""

import json
import os
import resource
import subprocess

from graph_support import check_solution
from support import CommandTest

MEGABYTE = 10**6


class Memory(CommandTest):
    def deal(self, *puzzle):
        return self.write(
            "board.json", self.fifteen("scramble", *puzzle, "--seed", "1", "--json").stdout
        )

    def peak_bytes(self, *arguments):
        process = self.start(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss * 1024

    def test_all_beyond_the_first_solution_fits_in_the_limit(self):
        # A child's peak counts what this process held when it forked, so the limit is well above it.
        for puzzle in ["3x3x3", "varikon:3", "5x5"]:
            board = self.deal(puzzle)
            first = self.peak_bytes("solve", "--method", "greedy", board)
            peak = self.peak_bytes("solve", "--memory", "32M", "--time", "1", board)
            self.assertLess(peak, max(first, 4 * MEGABYTE + 32 * 2**20) + 1, puzzle)

    def test_a_failed_allocation_leaves_the_best_solution_so_far(self):
        def limit_address_space():
            resource.setrlimit(resource.RLIMIT_AS, (60 * MEGABYTE, 60 * MEGABYTE))

        board = self.deal("varikon:3")
        first = self.record("solve", "--method", "greedy", board)
        for memory in [[], ["--memory", "4G"]]:
            arguments = ["solve", "--json", "--effort", "12", *memory, board]
            record = json.loads(self.fifteen(*arguments, preexec_fn=limit_address_space).stdout)
            check_solution(record)
            self.assertLess(record["length"], first["length"])
