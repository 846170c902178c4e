"""Moves: reading, playing, rewriting and shortening them."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, SupportsIndex, Union, cast

from . import _arguments as arguments
from . import _native as c
from ._arguments import Metric, Notation
from ._board import Board, board_from, read_problem
from ._call import Call
from ._errors import InputError, UnsupportedError
from ._native import Handle, lib
from ._spelling import BoardLike
from ._worker import LongCall, ProgressFunction

#: Text, or a list of single moves such as ["U", "L"] or [4, 7, 8].
MovesLike = Union[str, Iterable[Union[str, int]]]

STM = c.METRICS.index("stm")
MOST_TRACED_CELLS = 20_000_000


class Moves(str):
    """The text of some moves, which remembers its notation for the calls that are given it.

    Its `len()` counts characters: "D2" is two moves, and `count_moves()` counts those.
    Slices and sums remember the notation too, as do the pieces from iteration and `split()`.
    """

    # A sum of two notations can be printed, so it is refused only when it is read as moves.
    _notations: frozenset[Notation] = frozenset()

    @property
    def notation(self) -> Notation | None:
        """The notation that it remembers. A sum of different ones raises InputError."""
        return shared_notation([self])

    def __getitem__(self, index: SupportsIndex | slice) -> Moves:
        return moves_like(super().__getitem__(index), self)

    def __iter__(self) -> Iterator[str]:
        return (moves_like(character, self) for character in str(self))

    def __add__(self, other: str) -> Moves:
        if not isinstance(other, str):
            return NotImplemented
        return moves_like(super().__add__(other), self, other)

    def __radd__(self, other: str) -> Moves:
        return moves_like(other + str(self), self) if isinstance(other, str) else NotImplemented

    def split(self, sep: str | None = None, maxsplit: SupportsIndex = -1) -> list[str]:
        return [moves_like(piece, self) for piece in super().split(sep, maxsplit)]


def notations_of(pieces: Iterable[object]) -> frozenset[Notation]:
    return frozenset(
        name for piece in pieces if isinstance(piece, Moves) for name in piece._notations
    )


def shared_notation(pieces: Iterable[object]) -> Notation | None:
    """The notation that any of the pieces remember."""
    names = sorted(notations_of(pieces))
    if len(names) > 1:
        listed = " and ".join(map(repr, names))
        raise InputError(f"the moves mix the notations {listed}; convert_moves() changes one")
    return names[0] if names else None


def moves_like(text: str, *sources: str) -> Moves:
    moves = Moves(text)
    moves._notations = notations_of(sources)
    return moves


def moves_in(text: str, notation: int) -> Moves:
    moves = Moves(text)
    moves._notations = frozenset([cast(Notation, c.NOTATIONS[notation])])
    return moves


def notation_for(board: Handle, notation: object) -> int:
    """The notation that was asked for, or else the board's usual one."""
    if notation is None:
        return int(lib.board_notation(board))
    return arguments.choice("notation", notation, c.NOTATIONS)


class ReadMoves(NamedTuple):
    handle: Handle
    notation: int


def spell_moves(pieces: Iterable[object]) -> bytes:
    words = (
        move if isinstance(move, str) else str(arguments.bounded(f"moves[{i}]", move, 0))
        for i, move in enumerate(pieces)
    )
    return arguments.text("moves", " ".join(words))


def read_moves(call: Call, moves: object, notation: object, board: Handle | None) -> ReadMoves:
    """Without a notation, takes that of a Moves, or else the one that the text shows."""
    pieces = (
        [moves] if isinstance(moves, str) else arguments.listed("moves", "text or a list", moves)
    )
    text = spell_moves(pieces)
    remembered = shared_notation(pieces)
    if notation is None:
        notation = remembered
    if notation is None:
        shown = ctypes.c_int(lib.board_notation(board) if board else 0)
        lib.moves_find_notation(text, len(text), shown)
        notation = c.NOTATIONS[shown.value]
    number = arguments.choice("notation", notation, c.NOTATIONS)
    options = c.MovesOptions(notation=number, board=board)
    handle = call.create("moves", lib.moves_parse, call.context, text, len(text), options)
    return ReadMoves(handle, number)


def write_moves(call: Call, moves: Handle, board: Handle | None, notation: int) -> Moves:
    return moves_in(call.text(lib.moves_format, moves, board, notation), notation)


def play(call: Call, board: Handle, moves: Handle) -> None:
    call.require(lib.board_play(board, moves, 0, lib.moves_length(moves, STM)))


def read_start(call: Call, board: object) -> Handle | None:
    return None if board is None else read_problem(call, board).start


def apply(board: BoardLike, moves: MovesLike, *, notation: Notation | None = None) -> Board:
    """Returns the board after the moves. An illegal one raises InputError.

    Letters are the way that the tile slides, unless the notation is "blank".

    >>> apply("1 2 3/0 5 6/4 7 8", "UL2").solved
    True
    """
    with Call() as call:
        problem = read_problem(call, board)
        play(call, problem.start, read_moves(call, moves, notation, problem.start).handle)
        return board_from(call, problem.start, problem.board._layout)


def trace(board: BoardLike, moves: MovesLike, *, notation: Notation | None = None) -> list[Board]:
    """Returns the board at the start and after each single-tile move."""
    with Call() as call:
        problem = read_problem(call, board)
        handle = read_moves(call, moves, notation, problem.start).handle
        steps = lib.moves_length(handle, STM)
        if steps * len(problem.board._tiles) > MOST_TRACED_CELLS:
            raise UnsupportedError(f"the trace is past the limit of {MOST_TRACED_CELLS:,} cells")
        boards = [problem.board]
        for step in range(steps):
            call.require(lib.board_play(problem.start, handle, step, 1))
            boards.append(board_from(call, problem.start, problem.board._layout))
        return boards


def count_moves(
    moves: MovesLike,
    *,
    board: BoardLike | None = None,
    notation: Notation | None = None,
    metric: Metric = "stm",
) -> int:
    """Counts moves. In the metric "mtm", any but letters need the `board` that they start from.

    >>> count_moves("UL2"), count_moves("UL2", metric="mtm")
    (3, 2)
    """
    counted = arguments.choice("metric", metric, c.METRICS)
    with Call() as call:
        read = read_moves(call, moves, notation, read_start(call, board))
        if counted != STM and board is None and c.NOTATIONS[read.notation] not in ("tile", "blank"):
            raise InputError("these moves do not show their lines; give board=")
        return int(lib.moves_length(read.handle, counted))


def convert_moves(
    moves: MovesLike,
    to: Notation,
    *,
    board: BoardLike | None = None,
    notation: Notation | None = None,
) -> Moves:
    """Writes moves in another notation. Most need the `board` that the moves start from.

    >>> convert_moves("UL2", "numbers", board="1 2 3/0 5 6/4 7 8")
    '4 7 8'
    """
    target = arguments.choice("to", to, c.NOTATIONS)
    with Call() as call:
        start = read_start(call, board)
        return write_moves(call, read_moves(call, moves, notation, start).handle, start, target)


def invert_moves(
    moves: MovesLike, *, board: BoardLike | None = None, notation: Notation | None = None
) -> Moves:
    """Returns the moves that undo these. `board` is the one that these start from.

    >>> invert_moves("UL2")
    'R2D'
    """
    with Call() as call:
        position = read_start(call, board)
        read = read_moves(call, moves, notation, position)
        if position:
            play(call, position, read.handle)
        lib.moves_invert(read.handle)
        return write_moves(call, read.handle, position, read.notation)


def simplify_moves(
    moves: MovesLike, *, board: BoardLike | None = None, notation: Notation | None = None
) -> Moves:
    """Removes each move that the next one undoes, until none is left.

    >>> simplify_moves("ULRL2")
    'UL2'
    """
    with Call() as call:
        start = read_start(call, board)
        read = read_moves(call, moves, notation, start)
        lib.moves_simplify(read.handle)
        return write_moves(call, read.handle, start, read.notation)


@dataclass(frozen=True)
class Shortening:
    """Moves that do what a player's did, and are no more."""

    moves: Moves
    length: int
    original_length: int
    #: Whether it is proved that no fewer moves do the same.
    optimal: bool


def shorten(
    board: BoardLike,
    moves: MovesLike,
    *,
    notation: Notation | None = None,
    metric: Metric = "stm",
    effort: int | None = None,
    time: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: ProgressFunction = None,
) -> Shortening:
    """Looks for fewer moves that leave the board as these do, whether or not they solve it."""
    options = c.ReviewOptions(
        effort=arguments.effort(effort), metric=arguments.choice("metric", metric, c.METRICS)
    )
    call = LongCall(time, memory, threads, progress)

    def work() -> Shortening:
        start, options.goal, _ = read_problem(call, board)
        played, written = read_moves(call, moves, notation, start)
        review = call.create("review", lib.review_create, start, played, options, call.limits)
        return Shortening(
            moves=write_moves(call, lib.review_moves(review), start, written),
            length=lib.moves_length(lib.review_moves(review), options.metric),
            original_length=lib.moves_length(played, options.metric),
            optimal=lib.review_optimal(review),
        )

    return call.run(work)
