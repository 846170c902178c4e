"""What the tests of the Python package share. They test whichever copy of it is installed.

`make check STEPS=python` builds the wheel and runs them. To run one by hand, from this directory:
    python3 -m unittest -v test_boards
"""

import functools
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "command"))
from support import PATIENCE, ROOT, format_board, replay

try:
    import numpy
except ImportError:
    numpy = None

__all__ = ["ENDLESS", "PATIENCE", "ROOT", "SCRATCH", "format_board", "numpy", "replay"]

_scratch = tempfile.TemporaryDirectory(prefix="fifteen-test-")
SCRATCH = Path(_scratch.name)
os.environ["FIFTEEN_CACHE"] = str(SCRATCH / "cache")

# The keywords of a search that would take years, and needs no tables.
ENDLESS = {
    "board": format_board([*range(35, 2, -1), 1, 2, 0], 6),
    "optimal": True,
    "method": "manhattan",
    "threads": 2,
}

# The way that a tile slides, and where it then is from the blank, in rows and columns.
SLIDES = {"U": (1, 0), "L": (0, 1), "R": (0, -1), "D": (-1, 0)}


def neighbours(tiles, width):
    """The board after each legal move, by its letter."""
    blank = tiles.index(0)
    found = {}
    for letter, (down, across) in SLIDES.items():
        row, column = blank // width + down, blank % width + across
        if 0 <= row < len(tiles) // width and 0 <= column < width:
            after = list(tiles)
            after[blank], after[row * width + column] = after[row * width + column], 0
            found[letter] = tuple(after)
    return found


@functools.cache
def distances_to(goal, width):
    """Every board that can reach the goal, with its distance, by breadth-first search."""
    distances, queue = {goal: 0}, [goal]
    for tiles in queue:
        for after in neighbours(tiles, width).values():
            if after not in distances:
                distances[after] = distances[tiles] + 1
                queue.append(after)
    return distances


SIX = distances_to((1, 2, 3, 4, 5, 0), 3)


def best_in_six(tiles):
    return [letter for letter, after in neighbours(tiles, 3).items() if SIX[after] < SIX[tiles]]


def rows_of(tiles, width=3):
    return [list(tiles[first : first + width]) for first in range(0, len(tiles), width)]


def as_lists(results):
    return results.tolist() if numpy else results


def python(*arguments, text="", **variables):
    """Runs this Python away from the source. A variable that is None is unset."""
    merged = {**os.environ, **variables}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=SCRATCH,
        env={name: str(value) for name, value in merged.items() if value is not None},
        input=text,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
    )


class PackageTest(unittest.TestCase):
    def output(self, program, **variables):
        """Runs a program that has imported the package. It must succeed, with no complaint."""
        path = SCRATCH / "program.py"
        path.write_text(f"import fifteen\nENDLESS = {ENDLESS}\n{textwrap.dedent(program)}")
        result = python(path, **variables)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout
