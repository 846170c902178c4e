"""One board's estimates, distance and best moves, and the mistakes in a player's moves."""

from __future__ import annotations

from dataclasses import dataclass

from . import _arguments as arguments
from . import _native as c
from ._arguments import Metric, Notation
from ._board import Board, Tiles, read_problem
from ._call import Record
from ._errors import LimitError
from ._moves import Moves, MovesLike, moves_in, notation_for, read_moves
from ._native import Status, lib
from ._solving import require_solvable
from ._spelling import BoardLike
from ._worker import LongCall, ProgressFunction


@dataclass(frozen=True)
class Estimates:
    """The admissible heuristics of a board: none is above its distance."""

    misplaced: int
    manhattan: int
    #: Manhattan distance included. None except on a flat grid.
    linear_conflict: int | None
    #: None if there are no tables to be had.
    pattern_database: int | None


@dataclass(frozen=True)
class Analysis:
    """What is proved about a board. What a limit left unproved is None, and never a guess."""

    board: Board
    #: The length of a shortest solution, which is within the two bounds.
    distance: int | None
    lower_bound: int
    upper_bound: int | None
    #: Every first move of a shortest solution.
    best_moves: list[Moves] | None
    estimates: Estimates
    #: With a player's moves: the distance at the start and after each.
    distances: list[int | None]
    #: The moves, numbered from 1, that are proved not to bring the goal nearer.
    mistakes: list[int]
    #: For each of those a better move, or None if the board was at the goal.
    better_moves: list[Moves | None]
    #: The moves that may or may not be mistakes.
    undecided: list[int]


def analysis_from(record: Record, board: Board, notation: int) -> Analysis:
    best = record["best_moves"]
    better = record.get("better_moves", [])
    return Analysis(
        board=board,
        distance=record["distance"],
        lower_bound=record["lower_bound"],
        upper_bound=record["upper_bound"],
        best_moves=None if best is None else [moves_in(move, notation) for move in best],
        estimates=Estimates(**record["estimates"]),
        distances=record.get("distances", []),
        mistakes=record.get("mistakes", []),
        better_moves=[None if move is None else moves_in(move, notation) for move in better],
        undecided=record.get("undecided", []),
    )


def analyse(
    board: BoardLike,
    moves: MovesLike | None = None,
    *,
    goal: BoardLike | None = None,
    only: Tiles | None = None,
    puzzle: str | None = None,
    optimal: bool = False,
    metric: Metric = "stm",
    notation: Notation | None = None,
    tables: str | None = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> Analysis:
    """Finds a board's distance and best moves, and rates any `moves` that a player made from it.

    The times are those of `solve()`. With `optimal` there is no default time, and a limit raises
    LimitError.

    >>> analysis = analyse("1 2 3/0 5 6/4 7 8", "LRUL2")
    >>> analysis.distance, analysis.best_moves, analysis.mistakes
    (3, ['U'], [1])
    """
    options = c.AnalysisOptions(
        optimal=arguments.flag("optimal", optimal),
        metric=arguments.choice("metric", metric, c.METRICS),
        tables=arguments.optional_text("tables", tables),
    )
    call = LongCall(time, memory, threads, progress)

    def work() -> Analysis:
        start, target, read = problem = read_problem(call, board, goal, only, puzzle)
        require_solvable(call, problem)
        found = call.output("analysis")
        if moves is None:
            written = notation_for(start, notation)
            status = lib.analyse(start, target, options, call.limits, found)
        else:
            played, written = read_moves(call, moves, notation, start)
            status = lib.analyse_moves(start, target, played, options, call.limits, found)

        error = call.error(status) if status != Status.OK else None
        if error and not (found and isinstance(error, LimitError)):
            raise error
        record = call.record(lib.record_analysis, found, start, target, options, status, written)
        analysis = analysis_from(record, read, written)
        if isinstance(error, LimitError):
            error.result, error.lower_bound = analysis, analysis.lower_bound
            raise error
        return analysis

    return call.run(work)
