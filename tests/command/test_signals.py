"""Ctrl-C while the command waits to read or write, and what a shell then sees.

The thread sanitizer holds a signal back from a blocked write, so these are apart from test_streams.
"""

import json
import os
import signal
import subprocess
import time

from support import COMMAND, INTERRUPTED, CommandTest

EASY = "1 2 3/4 5 6/7 0 8"


class Signals(CommandTest):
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
