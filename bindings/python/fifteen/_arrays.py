"""Batches as arrays: the boards' tiles go to the library in one block, and it fills the results."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, Union, cast

from . import _arguments as arguments
from . import _native as c
from ._arguments import Metric
from ._board import Board, Problem, Tiles, read_problem
from ._errors import InputError, naming
from ._native import Status, lib
from ._solving import list_of_boards, require_solvable
from ._spelling import BoardLike, SupportsArray
from ._worker import LongCall, ProgressFunction

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray
    from typing_extensions import Unpack

#: The columns of a mask of best moves: up, left, right and down.
DIRECTIONS = ("U", "L", "R", "D")

Boards = Union[Iterable[BoardLike], SupportsArray]

ESTIMATES = ("misplaced", "manhattan", "linear_conflict", "pattern_database")


class Keywords(TypedDict, total=False):
    """What every function of a batch takes."""

    goal: BoardLike | None
    only: Tiles | None
    puzzle: str | None
    metric: Metric
    tables: str | None
    time: float | None
    memory: int | None
    threads: int | None
    progress: ProgressFunction


@dataclass(frozen=True, eq=False)
class EstimateArrays:
    """The fields of `Estimates` for each board of a batch, with -1 for None."""

    misplaced: NDArray[numpy.int64]
    manhattan: NDArray[numpy.int64]
    linear_conflict: NDArray[numpy.int64]
    pattern_database: NDArray[numpy.int64]


@dataclass(frozen=True, eq=False)
class Labels:
    """What `distances()`, `best_moves()` and `estimates()` return."""

    distances: NDArray[numpy.int64]
    best_moves: NDArray[numpy.bool_]
    estimates: EstimateArrays


class Batch(NamedTuple):
    """The boards of a call, as a list or as a NumPy array of numbers, and how they are read."""

    call: LongCall
    boards: Any
    goal: object
    only: object
    puzzle: object

    def read(self, index: int) -> Problem:
        return read_problem(self.call, self.boards[index], self.goal, self.only, self.puzzle)

    def read_like(self, index: int, first: Board) -> Problem:
        problem = self.read(index)
        if problem.board._layout != first._layout:
            raise InputError(difference(problem.board, first))
        return problem

    def tiles_of_array(self, first: Problem) -> Any:
        """Converts the array in one step. None if its boards need the reader to interpret them."""
        import numpy

        if tuple(self.boards[0].ravel().tolist()) != first.board.tiles:
            return None
        with numpy.errstate(invalid="ignore"):
            tiles = self.boards.astype(numpy.uint32, order="C")
        doubtful = (tiles != self.boards).reshape(len(tiles), -1)
        # The library holds each board to the goal's tiles, but a partial goal names only some.
        if lib.goal_is_partial(first.goal):
            in_order = numpy.sort(tiles.reshape(doubtful.shape))
            doubtful |= in_order != in_order[0]
        if not doubtful.any():
            return tiles
        # Such a board is nearly always an error, which should not wait for all the others.
        index = int(doubtful.argmax()) // len(first.board.tiles)
        with naming("board", index):
            self.read(index)
        return None

    def tiles_one_by_one(self, first: Board) -> bytearray:
        # A Board that was made for the same goal as the first needs no reading.
        model = self.boards[0]._layout if isinstance(self.boards[0], Board) else None
        tiles = bytearray()
        for index, board in enumerate(self.boards):
            if not (isinstance(board, Board) and board._layout == model):
                with naming("board", index), self.call.step():
                    board = self.read_like(index, first).board
            tiles += board._tiles
        return tiles

    def fill(self, options: c.AnalysisOptions, arrays: c.AnalysisArrays) -> None:
        call = self.call
        with naming("board", 0):
            first = self.read(0)
        tiles = None if isinstance(self.boards, list) else self.tiles_of_array(first)
        if tiles is None:
            tiles = self.tiles_one_by_one(first.board)
        block = ctypes.byref(ctypes.c_char.from_buffer(tiles))
        count = len(self.boards)
        status = lib.analyse_tiles(
            first.goal, block, count, options, call.limits, arrays, call.done
        )
        if status == Status.OK:
            return
        error, index = call.error(status), call.done.value
        with naming("board", index):
            # The reader and the verdict can say more about what is wrong with a board.
            if isinstance(error, ValueError):
                problem = self.read_like(index, first.board)
                if status == Status.UNSOLVABLE:
                    require_solvable(call, problem)
            raise error


def difference(board: Board, first: Board) -> str:
    if board.puzzle != first.puzzle:
        return f"a batch has one puzzle, but this is {board.puzzle} and board 0 is {first.puzzle}"
    goals = board._layout.goal, first._layout.goal
    return "a batch has one goal, but this board's is {:.80} and board 0's is {:.80}".format(*goals)


def array_or_list(boards: object) -> Any:
    """Takes the boards on the calling thread, as an iterator may belong to it."""
    if isinstance(boards, Board) or not hasattr(boards, "__array__"):
        return list_of_boards(boards)
    import numpy

    array = arguments.plain(boards)
    is_numeric = type(array) is numpy.ndarray and array.dtype.kind in "iuf"
    # A view keeps its shape, whatever the caller does to the array during the call.
    return array.view() if is_numeric else list_of_boards(array)


def to_python(results: Any) -> Any:
    """Turns an array of ctypes into NumPy's, or without NumPy into lists."""
    try:
        import numpy
    except ImportError:
        return [each if isinstance(each, int) else list(each) for each in results]
    return numpy.ctypeslib.as_array(results)


def analyse_batch(
    boards: object,
    scope: str,
    wanted: Iterable[str],
    notation: object = "tile",
    /,
    *,
    goal: object = None,
    only: object = None,
    puzzle: object = None,
    metric: object = "stm",
    tables: object = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> dict[str, Any]:
    """Returns the wanted fields of a fifteen_analysis_arrays."""
    options = c.AnalysisOptions(
        scope=c.SCOPES.index(scope),
        optimal=time is None,
        metric=arguments.choice("metric", metric, c.METRICS),
        tables=arguments.optional_text("tables", tables),
    )
    arrays = c.AnalysisArrays(notation=arguments.choice("notation", notation, c.NOTATIONS[:2]))
    given = array_or_list(boards)
    call = LongCall(time, memory, threads, progress, len(given))

    def work() -> dict[str, Any]:
        results = {}
        for name in wanted:
            entry = ctypes.c_bool * len(DIRECTIONS) if name == "best_directions" else ctypes.c_int64
            results[name] = (entry * len(given))()
            setattr(arrays, name, ctypes.addressof(results[name]))
        if len(given) > 0:
            Batch(call, given, goal, only, puzzle).fill(options, arrays)
        return results

    return {name: to_python(results) for name, results in call.run(work).items()}


def distances(boards: Boards, **keywords: Unpack[Keywords]) -> NDArray[numpy.int64]:
    """Returns the length of each board's shortest solution.

    `boards` is an array of N × height × width, or any list of boards with one puzzle and goal.
    A bad or unsolvable board raises an error with its `index`, before any is searched. Every
    distance is proved, however long that takes; with `time`, one that is not proved in it is -1.
    Without NumPy, the results of a batch are lists.

    The keywords are goal, only, puzzle, metric, tables, time, memory, threads and progress.
    """
    results = analyse_batch(boards, "distance", ["distances"], **keywords)
    return cast("NDArray[numpy.int64]", results["distances"])


def best_moves(
    boards: Boards, *, notation: Literal["tile", "blank"] = "tile", **keywords: Unpack[Keywords]
) -> NDArray[numpy.bool_]:
    """Returns N × 4 truth values: whether a shortest solution begins in each of the DIRECTIONS.

    That is the way that the tile slides, or the blank. A row is all False at the goal, and if
    `time` left a move undecided. The rest is as for `distances()`.
    """
    results = analyse_batch(boards, "best moves", ["best_directions"], notation, **keywords)
    return cast("NDArray[numpy.bool_]", results["best_directions"])


def estimates(boards: Boards, **keywords: Unpack[Keywords]) -> EstimateArrays:
    """Returns each board's heuristics, without a search. The arguments are those of `distances()`.

    An unsolvable board gets all but `pattern_database`.
    """
    return EstimateArrays(**analyse_batch(boards, "estimates", ESTIMATES, **keywords))


def label(
    boards: Boards, *, notation: Literal["tile", "blank"] = "tile", **keywords: Unpack[Keywords]
) -> Labels:
    """Finds distances, best moves and estimates, in the time of `best_moves()` alone."""
    wanted = ["distances", "best_directions", *ESTIMATES]
    results = analyse_batch(boards, "best moves", wanted, notation, **keywords)
    return Labels(
        results.pop("distances"), results.pop("best_directions"), EstimateArrays(**results)
    )
