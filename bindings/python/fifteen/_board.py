"""Boards: the Python value, and the way from any form of one to the library's object and back."""

from __future__ import annotations

import ctypes
import itertools
from array import array
from collections.abc import Iterable, Iterator, Set
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Union

from . import _arguments as arguments
from . import _native as c
from ._call import Call
from ._errors import Error, InputError, UnsupportedError, decode_message
from ._native import Handle, Status, lib
from ._spelling import BoardLike, Spelling, spell

if TYPE_CHECKING:
    import numpy
    from numpy.typing import DTypeLike, NDArray

Tiles = Union[str, Iterable[int]]


class Layout(NamedTuple):
    """What the boards of one puzzle and goal have in common."""

    puzzle: str
    shape: tuple[int, ...]
    goal: str
    goal_name: str | None


class Board:
    """An immutable position, which remembers its puzzle and the goal that it was read or dealt for.

    `str()` gives text that reads back, and `numpy.asarray()` an array of its shape. It indexes as
    nested lists do, and in a notebook it draws itself. Boards are equal if their positions are.

    >>> board = Board([[1, 2], [0, 3]])
    >>> str(board), board.shape, board[1][1], board.goal
    ('1 2/0 3', (2, 2), 3, 'last')
    """

    _layout: Layout
    _text: str
    _tiles: array[int]
    _note: str | None = None

    def __init__(
        self,
        board: BoardLike,
        *,
        goal: BoardLike | None = None,
        only: Tiles | None = None,
        puzzle: str | None = None,
    ) -> None:
        with Call() as call:
            vars(self).update(vars(read_problem(call, board, goal, only, puzzle).board))

    @property
    def tiles(self) -> tuple[int, ...]:
        """The tile on each cell, in reading order."""
        return tuple(self._tiles)

    @property
    def shape(self) -> tuple[int, ...]:
        """As NumPy has it: (height, width) for a grid, and (cells,) for a graph."""
        return self._layout.shape

    @property
    def puzzle(self) -> str:
        """The puzzle's name. That of a grid has the width first, as in "4x3"."""
        return self._layout.puzzle

    @property
    def goal(self) -> str:
        """The goal's name, or else its text."""
        return self._layout.goal_name or self._layout.goal

    @property
    def note(self) -> str | None:
        """What was inferred in reading it, such as "the highest number is the blank"."""
        return self._note

    @property
    def solved(self) -> bool:
        """Whether it meets its goal."""
        with Call() as call:
            problem = read_problem(call, self)
            return bool(lib.board_meets(problem.start, problem.goal))

    def tolist(self) -> list[Any]:
        """The tiles as nested lists."""
        lists: list[Any] = self._tiles.tolist()
        for side in reversed(self.shape[1:]):
            lists = [lists[first : first + side] for first in range(0, len(lists), side)]
        return lists

    def svg(self) -> str:
        """A picture of the board, as an SVG document."""
        with Call() as call:
            return draw(call, read_problem(call, self))

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except UnsupportedError:  # It is too large to draw, so the notebook shows its text.
            return None

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[numpy.int64]:
        import numpy

        if copy is False:
            raise ValueError("a Board is immutable, so its array is always a copy")
        return numpy.array(self._tiles, numpy.int64 if dtype is None else dtype).reshape(self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: int | slice) -> Any:
        return self.tolist()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist())

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        goal = "" if self.goal == "last" else f", goal={self.goal!r}"
        return f"Board({self._text!r}{goal})"


class Problem(NamedTuple):
    """A board and its goal as the library's objects, which last as long as their call."""

    start: Handle
    goal: Handle
    board: Board


def layout_of(call: Call, goal: Handle) -> Layout:
    puzzle = lib.board_puzzle(goal)
    sides = itertools.takewhile(bool, map(partial(lib.puzzle_side, puzzle), itertools.count()))
    name = ctypes.c_char_p()
    call.require(lib.goal_identify(goal, name))
    return Layout(
        puzzle=lib.puzzle_name(puzzle).decode(),
        shape=tuple(sides)[::-1],
        goal=call.text(lib.board_format, goal),
        goal_name=name.value.decode() if name.value else None,
    )


def board_from(call: Call, handle: Handle, layout: Layout) -> Board:
    """Copies one of the library's boards."""
    board = object.__new__(Board)
    board._layout = layout
    board._text = call.text(lib.board_format, handle)
    size = ctypes.sizeof(ctypes.c_uint32) * lib.puzzle_cells(lib.board_puzzle(handle))
    board._tiles = array("I", ctypes.string_at(lib.board_tiles(handle), size))
    return board


def spelling_of(name: str, board: object, *, knows_puzzle: bool) -> Spelling:
    if isinstance(board, Board):
        return Spelling(board._text.encode())
    if isinstance(board, (list, tuple)) and board and isinstance(board[0], Board):
        raise TypeError(f"{name} must be one board, not a list of them")
    return spell(name, board, knows_puzzle=knows_puzzle)


def create_puzzle(call: Call, name: object) -> Handle:
    return call.create("puzzle", lib.puzzle_create, call.context, arguments.text("puzzle", name))


def reader_options(call: Call, goal: object, only: object, puzzle: object) -> c.ReaderOptions:
    options = c.ReaderOptions()
    if puzzle is not None:
        options.puzzle = create_puzzle(call, puzzle)
    if goal is not None:
        options.goal = spelling_of("goal", goal, knows_puzzle=puzzle is not None).text
    if only is not None and not isinstance(only, str):
        tiles = only if isinstance(only, Set) else arguments.listed("only", "tiles", only)
        only = ",".join(str(arguments.bounded("a tile of only", tile, 0)) for tile in tiles)
    options.only = arguments.optional_text("only", only)
    return options


def next_problem(call: Call, reader: Handle) -> Problem | None:
    start, goal = call.output("board"), call.output("board")
    status = lib.reader_next(reader, start, goal)
    if status == Status.END:
        return None
    call.require(status)
    board = board_from(call, start, layout_of(call, goal))
    if note := lib.reader_note(reader):
        board._note = decode_message(note)
    return Problem(start, goal, board)


def read_problem(
    call: Call, board: object, goal: object = None, only: object = None, puzzle: object = None
) -> Problem:
    """Reads one board in any form. A Board has its own goal, unless another is given."""
    if goal is None and isinstance(board, Board):
        goal = board.goal
    text, cells = spelling_of("board", board, knows_puzzle=puzzle is not None)
    options = reader_options(call, goal, only, puzzle)
    reader = call.create("reader", lib.reader_from_text, call.context, text, options)
    problem = next_problem(call, reader)
    if problem is None or next_problem(call, reader):
        raise InputError("one board was expected; read_boards() reads several")
    call.free_now("reader", reader)  # A batch would otherwise hold one for each board.
    # In text, a number may be a size or a label. In a list, each is a tile.
    if cells not in (None, len(problem.board._tiles)):
        raise InputError(f"the {cells} cells do not fill a puzzle; give rows, or puzzle=")
    return problem


def create_goal(call: Call, puzzle: object, goal: object, blanks: object) -> Handle:
    """Makes a goal where there is no board."""
    text = spelling_of("goal", goal, knows_puzzle=True).text
    count = 1 if blanks is None else arguments.bounded("blanks", blanks, 0, 10**6)
    handle = call.create("board", lib.goal_parse, create_puzzle(call, puzzle), text, count)
    if blanks is not None and lib.board_blanks(handle) != count:
        raise InputError(f"blanks is {count}, but the goal has {lib.board_blanks(handle)}")
    return handle


def draw(call: Call, problem: Problem, moves: Handle | None = None) -> str:
    options = c.PictureOptions(moves=moves)
    picture = call.create("picture", lib.picture_create, problem.start, problem.goal, options)
    return call.text(lib.picture_svg, picture, None, 0)


def goal(puzzle: str, name: str = "last", *, blanks: int | None = None) -> Board:
    """Returns a puzzle's solved board, for the goal "last", "first" or "snail".

    >>> goal("3x3", "snail").tolist()
    [[1, 2, 3], [8, 0, 4], [7, 6, 5]]
    """
    with Call() as call:
        handle = create_goal(call, puzzle, name, blanks)
        if lib.goal_is_partial(handle):
            raise InputError("many boards meet a partial goal; give it to a call as goal=")
        return board_from(call, handle, layout_of(call, handle))


def read_boards(
    text: str,
    *,
    goal: BoardLike | None = None,
    only: Tiles | None = None,
    puzzle: str | None = None,
    column: str | None = None,
    pairs: bool = False,
) -> list[Board]:
    """Reads every board in the text of a file, as the command does: rows, lists, tables or JSON.

    `column` is the heading of the boards in a table. With `pairs`, each board is followed by its
    goal.

    >>> read_boards("id,start\\nA,1 2/0 3\\nB,0 2/1 3")
    [Board('1 2/0 3'), Board('0 2/1 3')]
    """
    source = arguments.text("text", text)
    boards: list[Board] = []
    with Call() as call:
        options = reader_options(call, goal, only, puzzle)
        options.column = arguments.optional_text("column", column)
        options.pairs = arguments.flag("pairs", pairs)
        reader = call.create("reader", lib.reader_from_text, call.context, source, options)
        try:
            while True:
                with call.step():
                    if (problem := next_problem(call, reader)) is None:
                        return boards
                    boards.append(problem.board)
        except Error as error:
            error.args = (f"line {lib.reader_line(reader)}: {error}",)
            error.index = len(boards)
            raise
