"""Writes nested lists and arrays as text, so that the library's reader judges every board alike."""

from __future__ import annotations

import math
import re
import reprlib
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Union

from . import _arguments as arguments
from ._arguments import plain
from ._errors import InputError, UnsupportedError
from ._native import ANY_TILE, WALL

# The library's own limits, which are checked first so that no vast text is ever written.
MOST_CELLS = HIGHEST_TILE = 1_000_000
MOST_DIMENSIONS = 19

SIGNS = {WALL: "=", ANY_TILE: "*"}
WORD = re.compile(r"[^\s,;|&/:()\[\]{}]{1,40}")


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


#: Text, nested lists, an array or a `Board`.
BoardLike = Union[str, Sequence[Any], SupportsArray]


class Spelling(NamedTuple):
    text: bytes
    cells: int | None = None  # How many the lists had.


def is_list(value: object) -> bool:
    if isinstance(value, (str, bytes, bytearray)):
        return False
    return isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0


def shape_of(name: str, board: Any) -> list[int]:
    """Follows the first item at each depth."""
    shape: list[int] = []
    while is_list(board):
        shape.append(len(board))
        if len(board) == 0:
            raise InputError(f"the {name} has no cells")
        if math.prod(shape) > MOST_CELLS or len(shape) > MOST_DIMENSIONS:
            raise UnsupportedError(
                f"the {name} is past the limit of {MOST_CELLS:,} cells "
                f"in {MOST_DIMENSIONS} dimensions"
            )
        board = plain(board[0])
    return shape


def spell_cell(cell: Any, place: str) -> str:
    if isinstance(cell, str):
        if cell.strip() and not WORD.fullmatch(cell.strip()):
            raise InputError(f"{place} is {reprlib.repr(cell)}, which is not one tile")
        return cell.strip() or "None"
    if cell is None:
        return "None"
    if is_list(cell):
        raise InputError(f"the lists are ragged: {place} is a list, where others are tiles")
    if not arguments.is_number(cell):
        raise arguments.wrong_type(place, "a whole number", cell)
    if cell in SIGNS:
        return SIGNS[cell]
    # The reader takes -1 and NaN for blanks.
    if cell < -1 or cell > HIGHEST_TILE:
        raise InputError(f"{place} is {'negative' if cell < 0 else 'too high for a tile'}")
    if math.isnan(cell):
        return "NaN"
    if cell % 1:
        raise InputError(f"{place} is {cell}, which is not a whole number")
    return str(int(cell))


def spell_lists(lists: Any, shape: list[int], place: str) -> str:
    """Puts a space between cells, "/" between rows, "//" between layers, and so on."""
    if not shape:
        return spell_cell(lists, place)
    if not is_list(lists):
        raise InputError(f"the lists are ragged: {place} is not a list, as others are")
    if len(lists) != shape[0]:
        raise InputError(f"the lists are ragged: {place} has length {len(lists)}, not {shape[0]}")
    inner = shape[1:]
    items = lists.tolist() if hasattr(lists, "tolist") else lists
    parts = (spell_lists(plain(item), inner, f"{place}[{i}]") for i, item in enumerate(items))
    return ("/" * len(inner) or " ").join(parts)


def spell(name: str, board: object, *, knows_puzzle: bool) -> Spelling:
    if isinstance(board, str):
        return Spelling(arguments.text(name, board))
    lists = plain(board)
    if not is_list(lists):
        raise arguments.wrong_type(name, "text, nested lists, an array or a Board", board)
    shape = shape_of(name, lists)
    text = spell_lists(lists, shape, name)
    # Slashes do not show a single row, which would be read as a square.
    if len(shape) > 1 and shape[0] == 1 and not knows_puzzle:
        text = "x".join(map(str, reversed(shape))) + ":" + text
    return Spelling(arguments.text(name, text), math.prod(shape))
