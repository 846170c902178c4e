"""The exceptions, and which of them each of the library's statuses becomes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ._native import Status

if TYPE_CHECKING:
    from ._analysis import Analysis
    from ._solving import Solution, Verdict


class Error(Exception):
    """The base of this package's exceptions. A wrong type raises the usual TypeError."""

    __module__ = "fifteen"
    #: In a batch, the index of the board that failed.
    index: int | None = None


class InputError(Error, ValueError):
    """A board, a move or an option is not valid."""

    __module__ = "fifteen"


class UnsupportedError(Error, ValueError):
    """The input is valid, but past one of the library's limits."""

    __module__ = "fifteen"


class UnsolvableError(Error, ValueError):
    """No moves lead from the board to its goal."""

    __module__ = "fifteen"
    #: Why, and what would mend it.
    verdict: Verdict


class LimitError(Error):
    """A limit came before the answer that was demanded."""

    __module__ = "fifteen"
    #: The best solution so far, or the analysis with what was proved; None if there is none.
    result: Solution | Analysis | None = None
    #: A length that no solution is below.
    lower_bound: int = 0


class TimeLimitError(LimitError):
    """The `time` or `effort` ran out."""

    __module__ = "fifteen"


class MemoryLimitError(LimitError):
    """The `memory` is not enough."""

    __module__ = "fifteen"


class Cancelled(BaseException):
    """Unwinds a worker whose caller no longer wants the answer. No caller sees it."""


EXCEPTIONS: dict[int, type[BaseException]] = {
    Status.UNSOLVABLE: UnsolvableError,
    Status.BAD_INPUT: InputError,
    Status.UNSUPPORTED: UnsupportedError,
    Status.TIME_LIMIT: TimeLimitError,
    Status.MEMORY_LIMIT: MemoryLimitError,
    Status.CANCELLED: Cancelled,
    Status.NO_MEMORY: MemoryError,
    Status.IO_ERROR: OSError,
}

# Some messages advise one of the command's options, which here are keywords.
OPTION = re.compile(r"--(notation) ([a-z-]+)|--(column|goal|pairs|puzzle|rules)\b")
OPTION_WITHOUT_KEYWORD = b"; or give nim --binary"


def decode_message(message: bytes) -> str:
    return OPTION.sub(
        lambda match: f'{match[1]}="{match[2]}"' if match[1] else f"{match[3]}=",
        message.removesuffix(OPTION_WITHOUT_KEYWORD).decode(errors="replace"),
    )


def error_for(status: int, message: bytes) -> BaseException:
    return EXCEPTIONS.get(status, Error)(decode_message(message))


def name_item(error: BaseException, noun: str, index: int) -> None:
    """Makes an error say which item of a list caused it."""
    if isinstance(error, (Error, TypeError)):
        error.args = (f"{noun} {index}: {error}",)
        vars(error)["index"] = index


@contextmanager
def naming(noun: str, index: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        name_item(error, noun, index)
        raise
