"""`play` on terminals of every size and kind, and leaving them as they were."""

import re
import shutil
import signal
import subprocess
import unittest

from terminal_support import TerminalTest, wait_until

NEAR = "1 2 3/4 5 6/0 7 8"


class Terminals(TerminalTest):
    def test_resizing_down_to_nothing_and_back(self):
        for arguments in [["petersen"], ["3x3x3"], ["nim", "255", "3"]]:
            pane = self.play(*arguments)
            pane.wait("q quit")
            for size in [(1, 1), (7, 3), (200, 2), (2, 60)]:
                pane.resize(*size)
                pane.keys("Down", "?", "x", "n", "Enter")
            pane.resize(132, 50)
            pane.wait(r"\n[^\n]{110,120}\? help  q quit\s*\Z")
            self.quit(pane)

    def test_a_tiny_window_is_enough_to_win_in(self):
        pane = self.play(NEAR)
        pane.wait("Moves")
        pane.resize(16, 5)
        pane.wait(r"1 +2 +3\s+4 +5 +6\s+· +7 +8")
        pane.click_text("8")
        pane.wait("solved")

    def test_colour_and_characters_follow_the_terminal(self):
        for env, has_colour, is_ascii in [
            ({}, True, False),
            ({"NO_COLOR": "1"}, False, False),
            ({"NO_COLOR": ""}, True, False),
            ({"TERM": "screen", "LC_ALL": "C"}, True, True),
            ({"TERM": "vt100", "LC_ALL": "C"}, False, True),
        ]:
            pane = self.play("petersen", **env)
            pane.wait("q quit")
            check = self.assertRegex if has_colour else self.assertNotRegex
            check(pane.screen("-e"), r"\033\[[34][0-8][;m]")
            self.assertEqual(pane.screen().isascii(), is_ascii)

    @unittest.skipUnless(shutil.which("tic"), "tic is not installed")
    def test_direct_colour_gives_the_colours_of_the_palette(self):
        def colours(**env):
            pane = self.play(NEAR, **env)
            pane.wait("q quit")
            return set(re.findall(r"[34]8;(5;\d+|2;\d+;\d+;\d+)", pane.screen("-e")))

        rgb = "2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d"
        strings = ", ".join(
            f"{name}=\\E[%?%p1%{{8}}%<%t{code}%p1%d%e{code}8;{rgb}%;m"
            for name, code in [("setaf", 3), ("setab", 4)]
        )
        entries = [("deep", "RGB, colors#0x1000000"), ("shallow", "RGB#4, colors#0x1000")]
        source = "".join(f"{n}|{n} colour,\n\t{c}, {strings}, use=screen,\n" for n, c in entries)
        source = source.replace("use=screen", "pairs#0x1000, use=screen")
        terminfo = self.scratch / "terminfo"
        subprocess.run(["tic", "-x", "-o", terminfo, "-"], input=source, text=True, check=True)

        xterm = {"5;210": "2;255;135;135", "5;32": "2;0;135;215", "5;234": "2;28;28;28"}
        indexed, direct = colours(), colours(TERM="deep", TERMINFO=terminfo)
        self.assertEqual(len(direct), len(indexed))
        self.assertTrue(xterm.keys() <= indexed and set(xterm.values()) <= direct, direct)
        self.assertEqual(colours(TERM="shallow", TERMINFO=terminfo), set())

    def test_terminals_that_will_not_do(self):
        for options in [{"TERM": "dumb"}, {"TERM": "nonesuch"}, {"before": "</dev/null"}]:
            pane = self.play("3x3", **options)
            pane.wait("play needs a terminal")
            self.assert_ends(pane, 2)


class Endings(TerminalTest):
    def test_control_c(self):
        pane = self.play(NEAR)
        pane.wait("Moves")
        self.assertEqual(pane.flags("alternate_on", "mouse_any_flag", "cursor_flag"), "110")
        pane.keys("C-c")
        self.assert_ends(pane, 130)

    def test_control_c_stops_a_loop_of_the_shell(self):
        pane = self.open("PS1='ready> ' exec bash --norc -i", HISTFILE="/dev/null")
        pane.wait("ready>")
        pane.keys('for i in 1 2; do "$FIFTEEN" play nim; done', "Enter")
        pane.wait("Your move")
        pane.keys("C-c")
        pane.wait("game is saved.*ready>")

    def test_an_ignored_control_c_stays_ignored(self):
        pane = self.play(NEAR, before="trap '' INT;")
        pane.wait("Moves")
        pane.signal(signal.SIGINT)
        pane.keys("Left", "Left")
        pane.wait("solved")
        self.quit(pane)

    def test_signals_and_crashes(self):
        for number in [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGABRT]:
            pane = self.play("nim")
            pane.wait("Your move")
            pane.signal(number)
            self.assert_ends(pane, 128 + number)

    def test_control_z_and_fg(self):
        pane = self.open("PS1='ready> ' exec sh -i")
        pane.wait("ready>")
        pane.keys(f'"$FIFTEEN" play {NEAR}', "Enter")
        pane.wait("Moves")
        pane.keys("C-z")
        pane.wait("Stopped.*ready>")
        self.assert_restored(pane)
        pane.keys("fg", "Enter")
        pane.wait_for_board(NEAR)
        wait_until(lambda: pane.flags("mouse_any_flag") == "1", lambda: "the mouse stayed off")
        pane.keys("Left", "Left")
        pane.wait("solved")
