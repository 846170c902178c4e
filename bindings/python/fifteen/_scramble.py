"""Dealing boards."""

from __future__ import annotations

import secrets
from typing import Literal

from . import _arguments as arguments
from . import _native as c
from ._arguments import Metric
from ._board import Board, board_from, create_goal, layout_of
from ._errors import InputError
from ._native import lib
from ._spelling import BoardLike
from ._worker import LongCall, ProgressFunction


def distance_range(distance: object) -> tuple[int, int]:
    """The least and the most, which to the library are both 0 for any distance."""
    if distance is None:
        return 0, 0
    if isinstance(distance, range) and distance.step == 1:
        distance = distance.start, distance.stop - 1
    ends = distance if isinstance(distance, (tuple, list)) else (distance, distance)
    if len(ends) != 2:
        raise InputError("distance must be a number, or the least and the most")
    least = arguments.bounded("distance", ends[0], 1)
    return least, arguments.bounded("the greater distance", ends[1], least)


def scramble(
    puzzle: str,
    count: int = 1,
    *,
    seed: int | None = None,
    goal: BoardLike = "last",
    blanks: int | None = None,
    method: Literal["uniform", "walk", "loop", "direct", "mixed"] = "uniform",
    level: Literal["easy", "medium", "hard"] | None = None,
    distance: int | tuple[int, int] | range | None = None,
    metric: Metric = "stm",
    unsolvable: bool = False,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> list[Board]:
    """Deals a list of boards. By default, every solvable one but the goal is equally likely.

    seed        Gives the same boards as the command, on every machine and in every release.
    method      All but "uniform" play random moves from the goal.
    level       A range of distance that suits the puzzle.
    distance    The length of a shortest solution, or the least and the most.
    unsolvable  Deal boards that cannot reach the goal.

    >>> [solve(board).length for board in scramble("3x3", count=2, distance=12)]
    [12, 12]
    """
    total = arguments.bounded("count", count, 0)
    options = c.ScrambleOptions(
        seed=secrets.randbits(64) if seed is None else arguments.bounded("seed", seed, 0),
        method=arguments.choice("method", method, c.SCRAMBLES),
        metric=arguments.choice("metric", metric, c.METRICS),
        unsolvable=arguments.flag("unsolvable", unsolvable),
        has_level=level is not None,
        level=0 if level is None else arguments.choice("level", level, c.LEVELS),
    )
    options.distance, options.max_distance = distance_range(distance)
    call = LongCall(time, memory, threads, progress, total)

    def work() -> list[Board]:
        target = create_goal(call, puzzle, goal, blanks)
        scrambler = call.create("scrambler", lib.scrambler_create, target, options)
        layout = layout_of(call, target)
        boards = []
        for index in range(total):
            with call.step():
                dealt = call.output("board")
                call.require(lib.scrambler_deal(scrambler, index, call.limits, dealt, None))
                boards.append(board_from(call, dealt, layout))
            call.done.value += 1
        return boards

    return call.run(work)
