"""Playing through tmux, on a server of the test class's own."""

import itertools
import os
import re
import shlex
import shutil
import subprocess
import time
import unittest

from support import COMMAND, CommandTest

PATIENCE = 60  # Seconds before a screen that has not come counts as a failure.


def wait_until(look, describe):
    """Returns the first result of `look` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (result := look()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.01)
    return result


class Pane:
    """A terminal in which something is running."""

    def __init__(self, tmux, name):
        self.tmux, self.name = tmux, name

    def ask(self, command, *arguments):
        return self.tmux(command, "-t", self.name, *arguments)

    def screen(self, *flags):
        return self.ask("capture-pane", "-p", *flags)

    def flags(self, *names):
        return self.ask("display-message", "-p", "".join(f"#{{{name}}}" for name in names)).strip()

    def keys(self, *keys):
        self.ask("send-keys", *keys)

    def resize(self, columns, lines):
        self.ask("resize-window", "-x", str(columns), "-y", str(lines))

    def wait(self, pattern):
        """Waits for the screen to match, and returns the match."""
        return wait_until(
            lambda: re.search(pattern, self.screen("-J"), re.S),
            lambda: f"no {pattern!r} in\n{self.screen()}",
        )

    def tiles(self):
        """The board as it is drawn to the left of the panel, as rows of matches."""
        lines = self.screen().splitlines()
        panel = max(line.find("Moves") for line in lines)
        return [list(re.finditer(r"\d+|·", line[: max(panel, 0)])) for line in lines[1:-3]]

    def wait_for_board(self, board):
        def shown():
            rows = (" ".join(tile[0] for tile in row) for row in self.tiles() if row)
            return "/".join(rows).replace("·", "0")

        wait_until(lambda: shown() == board, lambda: f"no {board} in\n{self.screen()}")

    def click(self, x, y):
        self.keys("-l", f"\033[<0;{x + 1};{y + 1}M\033[<0;{x + 1};{y + 1}m")

    def click_text(self, pattern):
        for y, line in enumerate(self.screen().splitlines()[1:], 1):
            if found := re.search(pattern, line):
                return self.click(found.start(), y)
        raise AssertionError(f"no {pattern!r} in\n{self.screen()}")


@unittest.skipUnless(shutil.which("tmux"), "tmux is not installed")
class TerminalTest(CommandTest):
    """Each test has its own directory of saved data, `self.saved`."""

    numbers = itertools.count()

    @classmethod
    def tmux(cls, *arguments):
        return subprocess.run(
            ["tmux", "-u", "-f", os.devnull, "-S", cls.scratch / "socket", *arguments],
            env={"PATH": os.environ["PATH"], "HOME": str(cls.scratch), "SHELL": "/bin/sh"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.tmux("start-server", ";", "set-option", "-s", "exit-empty", "off")
        cls.addClassCleanup(cls.tmux, "kill-server")

    def setUp(self):
        self.saved = self.scratch / f"state-{next(self.numbers)}" / "fifteen"

    def open(self, line, size=(80, 24), **env):
        """Runs a line of the shell, in which $FIFTEEN is the command."""
        variables = {
            "FIFTEEN": COMMAND,
            "FIFTEEN_CACHE": self.scratch / "cache",
            "XDG_STATE_HOME": self.saved.parent,
            "LC_ALL": "C.UTF-8",
            "TERM": "screen-256color",
            **env,
        }
        pane = Pane(self.tmux, f"pane-{next(self.numbers)}")
        place = ["-s", pane.name, "-c", self.scratch, "-x", str(size[0]), "-y", str(size[1])]
        settings = [f"{name}={value}" for name, value in variables.items()]
        self.tmux("new-session", "-d", *place, "env", *settings, "sh", "-c", line)
        self.addCleanup(pane.ask, "kill-session")
        return pane

    def play(self, *arguments, before="", **options):
        """Afterwards the pane shows the exit code, and whether the terminal's modes were kept."""
        pid = self.scratch / f"pid-{next(self.numbers)}"
        command = shlex.join(["sh", "-c", f'echo $$ >{pid.name}; exec "$@"', "sh", COMMAND, "play"])
        pane = self.open(
            f"trap : INT QUIT; ulimit -c 0; modes=$(stty -g); {before} {command} "
            f'{shlex.join(arguments)}; code=$?; [ "$modes" = "$(stty -g)" ] && echo modes kept; '
            'echo "exit $code."; exec cat',
            **options,
        )
        pane.signal = lambda number: os.kill(int(pid.read_text()), number)
        return pane

    def assert_restored(self, pane):
        flags = pane.flags("alternate_on", "mouse_any_flag", "keypad_cursor_flag", "cursor_flag")
        self.assertEqual(flags, "0001")

    def assert_ends(self, pane, code):
        pane.wait(rf"modes kept\s+exit {code}\.")
        self.assert_restored(pane)

    def quit(self, pane):
        pane.keys("q")
        self.assert_ends(pane, 0)
