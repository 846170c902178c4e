"""Explanations: why a board can be solved or not, and how to solve it by hand."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _arguments as arguments
from . import _native as c
from ._arguments import Notation
from ._board import Board, read_problem
from ._call import Call, Record
from ._moves import Moves, moves_in, notation_for
from ._native import lib
from ._solving import require_solvable
from ._spelling import BoardLike
from ._worker import LongCall, ProgressFunction


def show_as_text(result: object, printer: Any, _is_cycle: bool) -> None:
    """Has a notebook show a result's plain text. IPython looks for this in the class itself."""
    printer.text(str(result))


def section(number: int, title: str, paragraphs: list[str]) -> str:
    return f"{number}. {title}\n" + textwrap.indent("\n".join(paragraphs), "   ")


@dataclass(frozen=True)
class Item:
    """A paragraph of `text`, a table of `rows`, or a `value` that `text` names."""

    kind: Literal["paragraph", "formula", "table", "board", "moves"]
    text: str
    #: The formula, the board or the moves, as text.
    value: str | None
    #: The first row and the first column are headings.
    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        if self.kind == "table":
            widths = [max(map(len, column)) for column in zip(*self.rows)]
            return "\n".join("  ".join(map(str.rjust, row, widths)) for row in self.rows)
        return textwrap.fill(self.text, 77) if self.value is None else f"{self.text}: {self.value}"


@dataclass(frozen=True)
class Step:
    """A step of a proof."""

    title: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Explanation:
    """The working that shows whether a board can be solved. `str()` writes it out."""

    board: Board
    solvable: bool
    #: The board as a permutation in cycle form, with the blank as the last tile; and its sign.
    tile_to_cell: str
    sign: int
    #: Pairs of tiles whose larger comes first in reading order.
    inversions: int
    #: The blank's steps from its goal cell; None unless there is one blank, with a way there.
    blank_distance: int | None
    steps: tuple[Step, ...] = field(repr=False)

    _repr_pretty_ = show_as_text

    def __str__(self) -> str:
        return "\n\n".join(
            section(number, step.title, [str(item) for item in step.items])
            for number, step in enumerate(self.steps, 1)
        )


def item_from(record: Record) -> Item:
    rows = tuple(map(tuple, record.get("rows", ())))
    return Item(record["kind"], record["text"], record.get(record["kind"]), rows)


def explain(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    puzzle: str | None = None,
    method: Literal["permutation", "inversions", "snake", "cycles"] = "permutation",
    notation: Notation | None = None,
) -> Explanation:
    """Proves whether a board can be solved, step by step. Each method is a proof of its own.

    >>> explain("1 2 3/4 5 6/8 7 0", method="inversions").inversions
    1
    """
    options = c.WorkingOptions(proof=arguments.choice("method", method, c.PROOFS))
    with Call() as call:
        start, target, read = read_problem(call, board, goal, None, puzzle)
        written = notation_for(start, notation)
        working = call.create("working", lib.working_create, start, target, options)
        record = call.record(lib.record_working, working, start, target, options.proof, written)
    return Explanation(
        board=read,
        solvable=record["solvable"],
        tile_to_cell=record["tile_to_cell"],
        sign=record["sign"],
        inversions=record["inversions"],
        blank_distance=record["blank_distance"],
        steps=tuple(
            Step(step["title"], tuple(map(item_from, step["items"]))) for step in record["steps"]
        ),
    )


@dataclass(frozen=True)
class Stage:
    """A part of a lesson."""

    title: str
    why: str
    moves: Moves
    #: After the moves.
    board: Board


@dataclass(frozen=True)
class Lesson:
    """A solution in stages that a person can follow. `str()` writes it out."""

    board: Board
    overview: str
    stages: tuple[Stage, ...] = field(repr=False)

    _repr_pretty_ = show_as_text

    def __str__(self) -> str:
        sections = (
            section(number, stage.title, [textwrap.fill(stage.why, 77), stage.moves])
            for number, stage in enumerate(self.stages, 1)
        )
        return "\n\n".join([textwrap.fill(self.overview, 80), *sections])


def lesson(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    puzzle: str | None = None,
    method: Literal["rows", "cycles"] = "rows",
    notation: Notation | None = None,
    progress: ProgressFunction = None,
) -> Lesson:
    """Teaches how to solve a flat grid by hand: row by row, or by 3-cycles."""
    arguments.choice("method", method, ("rows", "cycles"))
    options = c.SolveOptions(method=c.METHODS.index(method))
    call = LongCall(None, None, None, progress)

    def work() -> Lesson:
        start, target, read = problem = read_problem(call, board, goal, None, puzzle)
        written = notation_for(start, notation)
        require_solvable(call, problem)
        solution = call.create("solution", lib.solve, start, target, options, call.limits)
        taught = call.create("lesson", lib.lesson_create, solution, start, target)
        record = call.record(lib.record_lesson, taught, start, written)
        stages = (
            Stage(
                title=stage["title"],
                why=stage["why"],
                moves=moves_in(stage["moves"], written),
                board=read_problem(call, stage["board"], read.goal, None, read.puzzle).board,
            )
            for stage in record["stages"]
        )
        return Lesson(read, record["overview"], tuple(stages))

    return call.run(work)
