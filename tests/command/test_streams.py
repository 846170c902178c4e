"""Ctrl-C, and what differs on a terminal."""

import json
import os
import pty
import re
import signal
import subprocess
import time
from random import Random

from support import COMMAND, INTERRUPTED, CommandTest, let_work, random_board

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

    def ask(self, process):
        process.stdin.write(json.dumps({"board": EASY}) + "\n")
        process.stdin.flush()
        self.assertTrue(json.loads(self.next_line(process))["solvable"])

    def test_while_waiting_for_input(self):
        process = self.start("check", "--json")
        self.ask(process)
        process.send_signal(signal.SIGINT)
        process.wait(timeout=60)
        self.assertEqual(self.finish(process, INTERRUPTED).stdout, "")

    def await_catching(self, process):
        """Waits until the process has a handler for SIGINT, and has gone to sleep."""
        while True:
            with open(f"/proc/{process.pid}/status") as lines:
                status = dict(line.split(":\t", 1) for line in lines if ":\t" in line)
            if int(status["SigCgt"], 16) >> (signal.SIGINT - 1) & 1 and status["State"][0] == "S":
                return
            self.assertIsNone(process.poll())
            time.sleep(0.005)

    def test_while_loading_a_whole_file(self):
        process = self.start("perm", "-")
        self.await_catching(process)
        process.send_signal(signal.SIGINT)
        process.wait(timeout=60)
        self.assertEqual(self.finish(process, INTERRUPTED).stderr, "fifteen: interrupted\n")

    def test_a_second_one_ends_a_write_that_is_blocked(self):
        process = self.start("scramble", "3x3", "--seed", "1", "--count", "1000000")
        self.next_line(process)
        self.await_catching(process)
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            time.sleep(0.1)
        self.assertEqual(self.finish(process, INTERRUPTED).stderr, "")

    def test_a_shell_loop_stops(self):
        script = 'for turn in 1 2; do "$0" check --json; echo "went on"; done'
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(
            ["bash", "-c", script, COMMAND], start_new_session=True, text=True, **pipes
        ) as shell:
            self.ask(shell)
            os.killpg(shell.pid, signal.SIGINT)
            self.assertEqual(self.finish(shell, INTERRUPTED).stdout, "")

    def test_an_ignored_signal_stays_ignored(self):
        process = self.start(
            "check", "--json", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN)
        )
        self.ask(process)
        process.send_signal(signal.SIGINT)
        self.ask(process)
        self.finish(process, 0)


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
