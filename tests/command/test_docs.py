"""Runs the commands in README.md and docs/, and compares their output where a page shows it.

- In any fenced block, a line that begins with "$ " is a command, and the lines after it are its
  output. A line "..." there stands for any lines. Times, speeds and node counts may differ.
- In an `sh` block every line is a command, which must only succeed (exit code 0 or 1).
- So are the commands within the README's sentences.
- A block that follows the line "<!-- slow -->", which readers do not see, runs as CHEAPER has it.
- A game is started in tmux, and left at once.
- Only commands that match BUILDING are not run. tests/shipping covers those that build and install.
"""

import os
import re
import shutil
import subprocess
import unittest
from random import Random

from picture_support import make_jpeg
from support import COMMAND, PATIENCE, ROOT, CommandTest, random_board
from terminal_support import TerminalTest
from test_cluster import CLUSTER, LOCAL_ONLY, MPIRUN

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(<!-- slow -->\n+)?( *)```(\w*)\n(.*?)^\2```", re.M | re.S)
BUILDING = re.compile(r"(sudo )?(make|apt|brew|pacman|cc|cmake|npm)\b|bench/|fit\b")
FUNCTION = re.compile(r"^\w+\(\) \{\n.*?^\}\n", re.M | re.S)
PLAYS = re.compile(r"fifteen play\b")
VARYING = re.compile(
    r"\d[\d,.]* ?([kMG]|million)? ?(nodes|[nµum]?s)\b"
    r'|(?<="seconds": )[\d.e+-]+|(?<="nodes": )\d+'
)

CHEAPER = {
    "--time 60": "--time 0.1",
    "--effort 100": "--effort 1",
    " 4x4": " 3x3",
    " 5x5": " 3x4",
    "mpirun -n 16": " ".join([*MPIRUN, "-n", "2"]),
}

# The reader's own files, as the pages call them.
FILES = {
    "board.txt": random_board(5, 5, Random(1)),
    "boards.txt": "7 2 4/5 0 6/8 3 1\n1 2 3/4 5 6/7 0 8\n",
    "house.txt": "1 2\n2 3\n3 4\n4 5\n5 1\n2 5\n",
}


def examples_in(page):
    """Yields each command with its output, which is None where the page does not show it."""
    for slow, indent, language, block in BLOCK.findall(page):
        block = re.sub(f"^{indent}", "", block, flags=re.M).replace("\\\n", "")
        block = FUNCTION.sub("", block)
        for costly, cheap in CHEAPER.items() if slow else []:
            block = block.replace(costly, cheap)
        if re.search(r"^\$ ", block, re.M):
            examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
        else:
            examples = [(line, None) for line in block.splitlines() if language == "sh"]
        for line, shown in examples:
            if line and not BUILDING.match(line):
                yield line, shown


def commands_in(page):
    text = page.read_text(encoding="utf-8")
    yield from examples_in(text)
    if page.name == "README.md":
        yield from ((line, None) for line in re.findall(r"`(fifteen [^`]+)`", BLOCK.sub("", text)))


def anchors_in(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def masked(text):
    return [line.rstrip() for line in VARYING.sub("#", text).rstrip().splitlines()]


def matches(shown, printed):
    lines = (r"(?:.*\n)*" if line == "..." else re.escape(line + "\n") for line in masked(shown))
    return re.fullmatch("".join(lines), "".join(line + "\n" for line in masked(printed)))


class Pages(CommandTest):
    def shell(self, line, directory):
        return subprocess.run(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=directory,
            env={
                "PATH": f"{directory / 'build'}:{os.environ['PATH']}",
                "HOME": str(self.scratch),
                "TMPDIR": str(self.scratch),
                "FIFTEEN_CACHE": str(self.scratch / "cache"),
                **{f"OMPI_MCA_{name}": value for name, value in LOCAL_ONLY.items()},
            },
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
        )

    def directory_for(self, page):
        directory = self.scratch / "pages" / page.relative_to(ROOT)
        (directory / "build").mkdir(parents=True)
        (directory / "build" / "fifteen").symlink_to(os.path.abspath(COMMAND))
        (directory / "build" / CLUSTER.name).symlink_to(os.path.abspath(CLUSTER))
        for name, text in FILES.items():
            (directory / name).write_text(text)
        (directory / "cat.jpg").write_bytes(make_jpeg([[10, 200], [90, 30]]))
        moves = self.record("solve", FILES["board.txt"], "--time", "0", "--notation", "blank")
        (directory / "moves.txt").write_text(moves["moves"])
        return directory

    def assert_as_shown(self, result, shown):
        """Notes and errors, which begin with "fifteen: ", count only if the page shows them."""
        message = re.compile(r"^fifteen: .*\n", re.M)
        messages = message.findall(shown or "")
        self.assertIn(result.returncode, range(4 if messages else 2), result.stderr)
        for line in messages:
            self.assertIn(*masked(line), masked(result.stderr))
        if shown is not None and not matches(message.sub("", shown), result.stdout):
            self.assertEqual(message.sub("", shown), result.stdout)

    def test_every_command_does_what_its_page_shows(self):
        compared = 0
        for page in PAGES:
            directory = self.directory_for(page)
            for line, shown in commands_in(page):
                if PLAYS.search(line):
                    continue
                compared += shown is not None
                with self.subTest(page=page.name, command=line):
                    if not line.startswith("mpirun"):
                        self.assert_as_shown(self.shell(line, directory), shown)
                    elif CLUSTER.exists() and shutil.which("mpirun"):
                        self.assertIn("shortest", self.shell(line, directory).stdout)
                    else:
                        self.skipTest("Open MPI is not installed")
        self.assertGreater(compared, 40)

    def test_only_what_varies_is_masked(self):
        shown = "LU3L\n...\n5 moves (0.42 s, 13 nodes)\n"
        self.assertTrue(matches(shown, "LU3L\nmore\n5 moves (12.1 ms, 1,300 nodes)\n"))
        self.assertFalse(matches(shown, "LU3L\n6 moves (0.42 s, 13 nodes)\n"))
        self.assertFalse(matches(shown, "LU3L\n5 moves (0.42 s, 13 nodes)\nmore\n"))
        self.assertFalse(matches("1 step\n", "2 step\n"))


class Games(TerminalTest):
    def test_every_game_starts(self):
        lines = [line for page in PAGES for line, _ in commands_in(page) if PLAYS.search(line)]
        self.assertGreater(len(lines), 5)
        (self.scratch / "fifteen").symlink_to(os.path.abspath(COMMAND))
        for line in lines:
            with self.subTest(line):
                script = f'{line}\necho "exit $?."; exec cat'
                pane = self.open(script, PATH=f"{self.scratch}:{os.environ['PATH']}")
                pane.wait("q quit")
                pane.keys("q")
                pane.wait(r"exit 0\.")


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_its_heading(self):
        followed = 0
        for page in [*PAGES, ROOT / "fuzz/README.md", ROOT / "tests/fixtures/README.md"]:
            text = BLOCK.sub("", page.read_text(encoding="utf-8"))
            for name, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^#)"]*)#?([^)"]*)', text):
                followed += 1
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_in(target))
        self.assertGreater(followed, 100)

    def test_the_readme_lists_every_page(self):
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        names = (str(page.relative_to(ROOT)) for page in PAGES if page.name != "README.md")
        self.assertEqual([name for name in names if f"]({name})" not in readme], [])
