"""Ctrl-C during a search, and what differs on a terminal."""

import json
import os
import pty
import re
import signal
import subprocess
from random import Random

from support import INTERRUPTED, CommandTest, let_work, random_board

EASY = "1 2 3/4 5 6/7 0 8"
HARD = random_board(7, 7, Random(1))


class Interrupt(CommandTest):
    def interrupt_hard_board(self, *options):
        """The easy board's answer shows that the command has started, and gone on to the next."""
        name = self.write("boards.txt", f"{EASY}\n{HARD}\n")
        process = self.start("solve", "--json", "--threads", "1", "--time", "1000", *options, name)
        self.assert_solves(json.loads(self.next_line(process)))
        let_work(process, 0.2)
        process.send_signal(signal.SIGINT)
        return json.loads(self.finish(process, INTERRUPTED).stdout)

    def test_the_best_so_far_is_printed(self):
        for method in ["auto", "manhattan"]:
            self.assert_solves(self.interrupt_hard_board("--method", method))

    def test_an_optimal_search_gives_its_bound(self):
        record = self.interrupt_hard_board("--optimal")
        self.assertEqual((record["optimal"], record["stopped"]), (False, "interrupt"))
        self.assertGreater(record["lower_bound"], 0)


class Terminal(CommandTest):
    def on_terminal(self, *arguments, until=None, **options):
        """Returns what it shows. Ctrl-C is pressed once that matches the pattern `until`."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = self.start(
            *arguments, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs, **options
        )
        os.close(theirs)
        shown, code = b"", 0
        try:
            while piece := os.read(ours, 4096):
                shown += piece
                if until and code == 0 and re.search(until.encode(), shown):
                    process.send_signal(signal.SIGINT)
                    code = INTERRUPTED
        except OSError:  # How Linux says that the other end has closed.
            pass
        self.finish(process, code)
        return shown.decode()

    def test_colour_unless_it_is_declined(self):
        self.assertIn("\033[32msolvable", self.on_terminal("check", EASY))
        self.assertIn("\033[32msolvable", self.on_terminal("check", EASY, env={"NO_COLOR": ""}))
        self.assertNotIn("\033", self.on_terminal("check", EASY, env={"NO_COLOR": "1"}))
        self.assertNotIn("\033", self.on_terminal("check", EASY, env={"TERM": "dumb"}))
        self.assertNotIn("\033", self.on_terminal("check", "--json", EASY))
        self.assertNotIn("\033", self.fifteen("check", EASY).stdout)

    def test_progress_of_a_proof_has_its_bound_rate_and_time_left(self):
        board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
        progress = r"bound \d\d \(\d+%, \d+ \w+ left\), [\d.]+M nodes/s"
        arguments = ["solve", "--method", "manhattan", "--time", "60", board]
        self.assertRegex(self.on_terminal(*arguments, until=progress), progress)

    def test_progress_has_the_whole_time_left_once_there_is_a_solution(self):
        board = "7 13 11 22 12/20 1 18 21 5/0 8 14 24 19/9 4 17 16 10/23 15 3 2 6"
        arguments = ["solve", "--goal", "first", "--optimal", "--tables", "none", board]
        arguments += ["--checkpoint", "whole-time"]
        self.fifteen(*arguments, "--time", "0.1", code=3)
        progress = r"best \d+, lower bound \d+ \(\d+%\), \S+ \w+ left in all, [\d.]+M nodes/s"
        self.assertRegex(self.on_terminal(*arguments, until=progress), progress)

    def test_progress_shows_there_alone_and_is_erased(self):
        arguments = ["solve", "--json", "--time", "1.5", HARD]
        progress, _, result = self.on_terminal(*arguments).rpartition("\r\033[K")
        self.assertIn("\rSolving", progress)
        self.assert_solves(json.loads(result))
        self.assertNotIn("\r", self.fifteen(*arguments).stderr)
