"""Sliding-tile puzzles and Nim, through the C library libfifteen.

    >>> import fifteen
    >>> fifteen.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length
    31
    >>> fifteen.check("2 1/3 0").solvable
    False

A board is text in any spelling, nested lists, an array or a `Board`. Tile 0 is the blank. Results
are plain immutable values, which can be pickled.

These keywords mean the same wherever they appear:

goal      "last", "first", "snail", "rows", "columns", "fringe", or a board.
only      The only tiles of the goal that matter, such as "1-5,9,13" or [1, 2, 3].
puzzle    The puzzle, if the board's shape does not show it: "3x2", "torus:4x4", "theta0".
metric    "stm" counts each tile's step, and "mtm" each move of several tiles in a line.
notation  How moves are written: "tile", "blank", "numbers", "cells", "transpositions" or
          "tile-transpositions".
tables    The one set of pattern databases to use, such as "7-8".
time      The most seconds to spend on each board.
memory    The most bytes to use. The default is at most 1 GB.
threads   How many threads to use. The default is one for each processor.
progress  A function that is given a `Progress` ten times a second, on the calling thread. An
          exception from it stops the call, as Ctrl-C does.
"""

from ._analysis import Analysis, Estimates, analyse
from ._arrays import (
    DIRECTIONS,
    EstimateArrays,
    Labels,
    best_moves,
    distances,
    estimates,
    label,
)
from ._board import Board, goal, read_boards
from ._call import free_tables
from ._errors import (
    Error,
    InputError,
    LimitError,
    MemoryLimitError,
    TimeLimitError,
    UnsolvableError,
    UnsupportedError,
)
from ._explaining import Explanation, Item, Lesson, Stage, Step, explain, lesson
from ._groups import Generator, Group, Permutation, group, permutation
from ._moves import (
    Moves,
    Shortening,
    apply,
    convert_moves,
    count_moves,
    invert_moves,
    shorten,
    simplify_moves,
    trace,
)
from ._native import ANY_TILE, WALL
from ._native import lib as _lib
from ._nim import NimAnalysis, nim
from ._scramble import scramble
from ._solving import Solution, Verdict, build_tables, check, solve, solve_many
from ._spelling import BoardLike
from ._worker import Progress

__version__: str = _lib.version().decode()

analyze = analyse

__all__ = [
    "ANY_TILE", "DIRECTIONS", "WALL",
    "Analysis", "Board", "BoardLike", "EstimateArrays", "Estimates", "Explanation", "Generator",
    "Group", "Item", "Labels", "Lesson", "Moves", "NimAnalysis", "Permutation", "Progress",
    "Shortening", "Solution", "Stage", "Step", "Verdict",
    "Error", "InputError", "LimitError", "MemoryLimitError", "TimeLimitError", "UnsolvableError",
    "UnsupportedError",
    "analyse", "analyze", "apply", "best_moves", "build_tables", "check", "convert_moves",
    "count_moves", "distances", "estimates", "explain", "free_tables", "goal", "group",
    "invert_moves", "label", "lesson", "nim", "permutation", "read_boards", "scramble", "shorten",
    "simplify_moves", "solve", "solve_many", "trace",
]  # fmt: skip
