"""Whether a board can be solved, and how."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from . import _arguments as arguments
from . import _native as c
from ._arguments import Metric, Notation
from ._board import Board, Problem, Tiles, create_goal, draw, read_problem
from ._call import Call
from ._errors import InputError, LimitError, UnsolvableError, UnsupportedError, name_item, naming
from ._moves import Moves, moves_in, notation_for, read_moves, trace
from ._native import Handle, Status, lib
from ._spelling import BoardLike
from ._worker import LongCall, ProgressFunction

Method = Literal["auto", "manhattan", "greedy", "rows", "cycles", "beam", "idastar", "astar"]
Heuristic = Literal["none", "misplaced", "manhattan", "linear-conflict"]


@dataclass(frozen=True)
class Verdict:
    """Whether a board can reach its goal, and why. As a truth value, it is `solvable`."""

    board: Board
    solvable: bool
    reason: str
    #: Two tiles whose swap would make the board solvable, if it is not and one swap is enough.
    repair: tuple[int, ...]
    #: The named goals that an unsolvable board can reach.
    other_goals: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.solvable


@dataclass(frozen=True)
class Solution:
    """Moves that solve a board. In a notebook it plays them."""

    board: Board
    moves: Moves
    length: int
    #: Whether it is proved shortest.
    optimal: bool
    #: A length that no solution is below.
    lower_bound: int
    metric: Metric = field(repr=False)
    #: With `all`, every shortest solution.
    solutions: tuple[Moves, ...] = field(repr=False)
    #: Nodes generated; and with the method "idastar" or "astar", nodes expanded.
    nodes: int = field(repr=False, compare=False)
    expanded: int | None = field(repr=False, compare=False)
    seconds: float = field(repr=False, compare=False)
    #: The set of pattern databases that the search ended on, or "none".
    tables: str = field(repr=False, compare=False)

    def boards(self) -> list[Board]:
        """The board at the start and after each single-tile move."""
        return trace(self.board, self.moves)

    def svg(self) -> str:
        """An animation of the moves, as an SVG document with no scripts."""
        with Call() as call:
            problem = read_problem(call, self.board)
            return draw(call, problem, read_moves(call, self.moves, None, problem.start).handle)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except UnsupportedError:  # It is too long to play, so the notebook shows its text.
            return None


def verdict_on(call: Call, problem: Problem) -> Verdict:
    verdict = call.create("verdict", lib.check, problem.start, problem.goal)
    record = call.record(lib.record_verdict, verdict, problem.start, problem.goal)
    return Verdict(
        board=problem.board,
        solvable=record["solvable"],
        reason=record["reason"],
        repair=tuple(record.get("repair", ())),
        other_goals=tuple(record.get("other_goals", ())),
    )


def require_solvable(call: Call, problem: Problem) -> None:
    with call.step():
        verdict = call.create("verdict", lib.check, problem.start, problem.goal)
        if not lib.verdict_solvable(verdict):
            found = verdict_on(call, problem)
            error = UnsolvableError(f"the board cannot reach the goal. {found.reason}")
            error.verdict = found
            raise error


def check(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    only: Tiles | None = None,
    puzzle: str | None = None,
) -> Verdict:
    """Says whether a board can reach its goal, without a search.

    >>> verdict = check("1 2 3/4 5 6/8 7 0")
    >>> verdict.solvable, verdict.repair
    (False, (7, 8))
    """
    with Call() as call:
        return verdict_on(call, read_problem(call, board, goal, only, puzzle))


def solution_from(
    call: Call,
    handle: Handle,
    status: int,
    problem: Problem,
    options: c.SolveOptions,
    notation: int,
) -> Solution:
    """Copies what the library found for a board, or raises what stopped it."""
    error = call.error(status) if status != Status.OK else None
    if error and not (handle and isinstance(error, LimitError)):
        raise error
    record = call.record(
        lib.record_solution, handle, problem.start, problem.goal, options, status, notation
    )
    solution = Solution(
        board=problem.board,
        moves=moves_in(record.get("moves", ""), notation),
        length=record.get("length", 0),
        optimal=record["optimal"],
        lower_bound=record["lower_bound"],
        metric=record["metric"],
        solutions=tuple(moves_in(each, notation) for each in record.get("solutions", ())),
        nodes=record["nodes"],
        expanded=record.get("expanded"),
        seconds=record["seconds"],
        tables=record["tables"],
    )
    if isinstance(error, LimitError):
        error.result = solution if "moves" in record else None
        error.lower_bound = solution.lower_bound
        raise error
    return solution


def solve_options(
    *,
    optimal: object,
    all: object,
    method: object,
    heuristic: object,
    metric: object,
    tables: object,
    effort: object,
    checkpoint: str | os.PathLike[str] | None,
) -> c.SolveOptions:
    path = None if checkpoint is None else os.fsencode(checkpoint)
    if path and b"\0" in path:
        raise InputError("checkpoint has a NUL character, so it is not a path")
    return c.SolveOptions(
        optimal=arguments.flag("optimal", optimal),
        all=arguments.flag("all", all),
        method=arguments.choice("method", method, c.METHODS),
        heuristic=arguments.choice("heuristic", heuristic, c.HEURISTICS),
        metric=arguments.choice("metric", metric, c.METRICS),
        tables=arguments.optional_text("tables", tables),
        effort=arguments.effort(effort),
        checkpoint=path,
    )


def solve(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    only: Tiles | None = None,
    puzzle: str | None = None,
    optimal: bool = False,
    all: bool = False,
    method: Method = "auto",
    heuristic: Heuristic | None = None,
    metric: Metric = "stm",
    notation: Notation | None = None,
    tables: str | None = None,
    effort: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> Solution:
    """Solves a board, or raises UnsolvableError.

    On a grid of up to 16 cells the solution is a shortest one. A larger board gets the best that is
    found in `time`, which is then 2 seconds by default.

    optimal     Accept only a solution that is proved shortest. A limit then raises LimitError.
    all         Find every shortest solution.
    method      How to solve; `heuristic` is for "idastar" and "astar".
    effort      A budget in millions of nodes, for the same moves on every machine.
    checkpoint  A file in which the search is saved as it goes, and from which it resumes.

    >>> solve("1 2 3/0 5 6/4 7 8")
    Solution(board=Board('1 2 3/0 5 6/4 7 8'), moves='UL2', length=3, optimal=True, lower_bound=3)
    """
    options = solve_options(
        optimal=optimal,
        all=all,
        method=method,
        heuristic=heuristic,
        metric=metric,
        tables=tables,
        effort=effort,
        checkpoint=checkpoint,
    )
    call = LongCall(time, memory, threads, progress)

    def work() -> Solution:
        problem = read_problem(call, board, goal, only, puzzle)
        written = notation_for(problem.start, notation)
        require_solvable(call, problem)
        solution = call.output("solution")
        status = lib.solve(problem.start, problem.goal, options, call.limits, solution)
        return solution_from(call, solution, status, problem, options, written)

    return call.run(work)


def list_of_boards(boards: object) -> list[object]:
    if isinstance(boards, (Board, str)):
        raise TypeError("boards must be a list of boards; read_boards() makes one from a text")
    return arguments.listed("boards", "a list or an array of boards", boards)


def solve_problems(
    call: LongCall, problems: list[Problem], options: c.SolveOptions, notation: object
) -> list[Solution]:
    solutions: list[Solution] = []
    errors: list[BaseException] = []

    def on_result(_user: object, index: int, status: int, handle: Handle) -> bool:
        try:
            problem = problems[index]
            written = notation_for(problem.start, notation)
            solutions.append(solution_from(call, handle, status, problem, options, written))
            call.done.value += 1
        except BaseException as error:  # None may pass through C.
            name_item(error, "board", index)
            errors.append(error)
        return not errors

    tasks = (c.Task * len(problems))(*(c.Task(each.start, each.goal) for each in problems))
    hear = c.ResultFunction(on_result)
    status = lib.solve_batch(tasks, len(tasks), options, call.limits, hear, None)
    if errors:
        raise errors[0]
    call.require(status)
    return solutions


def solve_many(
    boards: Iterable[BoardLike],
    *,
    goal: BoardLike | None = None,
    only: Tiles | None = None,
    puzzle: str | None = None,
    optimal: bool = False,
    all: bool = False,
    method: Method = "auto",
    heuristic: Heuristic | None = None,
    metric: Metric = "stm",
    notation: Notation | None = None,
    tables: str | None = None,
    effort: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> list[Solution]:
    """Solves each board as `solve()` does, but gives the threads a board each.

    A bad or unsolvable board raises an error with its `index`, before any is searched.
    """
    options = solve_options(
        optimal=optimal,
        all=all,
        method=method,
        heuristic=heuristic,
        metric=metric,
        tables=tables,
        effort=effort,
        checkpoint=checkpoint,
    )
    given = list_of_boards(boards)
    call = LongCall(time, memory, threads, progress, len(given))

    def work() -> list[Solution]:
        problems: list[Problem] = []
        for index, board in enumerate(given):
            with naming("board", index):
                problems.append(read_problem(call, board, goal, only, puzzle))
                require_solvable(call, problems[-1])
        return solve_problems(call, problems, options, notation)

    return call.run(work)


def build_tables(
    puzzle: str,
    *,
    goal: BoardLike = "last",
    blanks: int | None = None,
    metric: Metric = "stm",
    tables: str | None = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> str:
    """Stores a puzzle's pattern databases ahead of time, and returns the strongest set's name.

    That is the set `tables`, or else the strongest that fits in `memory`.
    """
    options = c.TablesOptions(
        name=arguments.optional_text("tables", tables),
        metric=arguments.choice("metric", metric, c.METRICS),
    )
    call = LongCall(time, memory, threads, progress)

    def work() -> str:
        name = ctypes.c_char_p()
        target = create_goal(call, puzzle, goal, blanks)
        call.require(lib.tables_build_with(target, options, call.limits, name))
        return (name.value or b"").decode()

    return call.run(work)
