"""Checks arguments on their way to C, where ctypes would wrap a number or cut a text short."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any, Literal

from ._errors import InputError

Metric = Literal["stm", "mtm"]
Notation = Literal["tile", "blank", "numbers", "cells", "transpositions", "tile-transpositions"]

UINT64_MAX = 2**64 - 1


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def integer(name: str, value: Any) -> int:
    if not isinstance(value, bool):
        with suppress(TypeError):
            return operator.index(value)
    raise wrong_type(name, "an integer", value)


def parse_integer(digits: str) -> int:
    """Reads one of the library's numbers, which may be longer than int() allows."""
    return int(Decimal(digits))


def bounded(name: str, value: object, least: int, most: int = UINT64_MAX) -> int:
    number = integer(name, value)
    if number < least and most == UINT64_MAX:
        raise InputError(f"{name} must be {least:,} or more")
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}")
    return number


def flag(name: str, value: object) -> bool:
    if getattr(value, "ndim", 0) > 0 or value not in (False, True):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def choice(name: str, value: object, names: Sequence[str | None]) -> int:
    """Returns the value of the C enum that has these names."""
    if not isinstance(value, str) and (value is not None or None not in names):
        raise wrong_type(name, "a string", value)
    if value not in names:
        listed = ", ".join(map(repr, names))
        raise InputError(f"{name} must be one of {listed}, not {reprlib.repr(value)}")
    return names.index(value)


def text(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if "\0" in value:
        raise InputError(f"{name} has a NUL character, so it is not text")
    return value.encode(errors="surrogatepass")


def optional_text(name: str, value: object) -> bytes | None:
    return None if value is None else text(name, value)


def plain(value: Any) -> Any:
    """Turns an array of any library into NumPy's, and NumPy's scalars into Python's."""
    if isinstance(value, Sequence) or not hasattr(value, "__array__"):
        return value
    import numpy

    array = value if numpy.ma.isMaskedArray(value) else numpy.asarray(value)
    return array if array.ndim > 0 else array.tolist()


def listed(name: str, wanted: str, value: object) -> list[Any]:
    """Returns the items of something that has them in an order."""
    value = plain(value)  # A data frame iterates over its headings, but its array over its rows.
    if not isinstance(value, Iterable) or isinstance(value, (str, bytes, bytearray, Mapping, Set)):
        raise wrong_type(name, wanted, value)
    return list(value)


def seconds(time: Any) -> float:
    """To the library 0 is its default, so no time at all becomes a nanosecond."""
    if time is None:
        return 0
    if not is_number(time):
        raise wrong_type("time", "a number of seconds", time)
    if not time >= 0:
        raise InputError("time must be 0 seconds or more")
    return float(min(max(time, 1e-9), 1e9))


def effort(value: object) -> int:
    return 0 if value is None else bounded("effort", value, 1, 10**9)
