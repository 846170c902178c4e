"""Runs the commands in README.md and docs/, and compares their output where a page shows it.

- In any fenced block, a line that begins with "$ " is a command, and the lines after it are its
  output. A line "..." there stands for any lines. Times, speeds and node counts may differ.
- In an `sh` block every line is a command, which must only succeed (exit code 0 or 1).
- Commands that do not begin with fifteen, printf, echo or cat, such as make, are not run.
  Neither is `fifteen play`, which needs a terminal.
- Nor is a block that follows the line "<!-- slow -->", which readers do not see.
"""

import os
import re
import subprocess
from random import Random

from picture_support import make_jpeg
from support import COMMAND, PATIENCE, ROOT, CommandTest, random_board

PAGES = [*ROOT.glob("README.md"), *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(<!-- slow -->\n+)?( *)```(\w*)\n(.*?)^\2```", re.M | re.S)
RUNNABLE = re.compile(r"((\./)?(build/)?fifteen|printf|echo|cat) ")
PLAYS = re.compile(r"fifteen play\b")
VARYING = re.compile(
    r"\d[\d,.]* ?([kMG]|million)? ?(nodes|[nµum]?s)\b"
    r'|(?<="seconds": )[\d.e+-]+|(?<="nodes": )\d+'
)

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
        if slow:
            continue
        if re.search(r"^\$ ", block, re.M):
            examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
        else:
            examples = [(line, None) for line in block.splitlines() if language == "sh"]
        for line, shown in examples:
            if RUNNABLE.match(line) and not PLAYS.search(line):
                yield line, shown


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
                "FIFTEEN_CACHE": str(self.scratch / "cache"),
            },
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
        )

    def directory_for(self, page):
        directory = self.scratch / page.stem
        (directory / "build").mkdir(parents=True)
        (directory / "build" / "fifteen").symlink_to(os.path.abspath(COMMAND))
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
            for line, shown in examples_in(page.read_text(encoding="utf-8")):
                compared += shown is not None
                with self.subTest(page=page.name, command=line):
                    self.assert_as_shown(self.shell(line, directory), shown)
        self.assertGreater(compared, 40)

    def test_only_what_varies_is_masked(self):
        shown = "LU3L\n...\n5 moves (0.42 s, 13 nodes)\n"
        self.assertTrue(matches(shown, "LU3L\nmore\n5 moves (12.1 ms, 1,300 nodes)\n"))
        self.assertFalse(matches(shown, "LU3L\n6 moves (0.42 s, 13 nodes)\n"))
        self.assertFalse(matches(shown, "LU3L\n5 moves (0.42 s, 13 nodes)\nmore\n"))
        self.assertFalse(matches("1 step\n", "2 step\n"))
