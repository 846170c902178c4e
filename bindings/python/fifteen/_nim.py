"""Nim and its relatives."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from . import _arguments as arguments
from ._errors import InputError
from ._native import lib
from ._worker import LongCall, ProgressFunction


@dataclass(frozen=True)
class NimAnalysis:
    """Who wins a position with best play, and how."""

    heaps: tuple[int, ...]
    #: In standard form: Kayles is "octal:0.77".
    rules: str
    #: The first player is the one to move.
    winner: Literal["first", "second"]
    #: Of the heaps or, in a subtraction or octal game, of their Grundy values.
    nim_sum: int
    #: The heaps that each winning move leaves. An emptied heap is 0, and a split one becomes two.
    winning_moves: tuple[tuple[int, ...], ...]
    #: Whether there are more winning moves than these.
    truncated: bool = field(repr=False)
    #: The working, as text.
    explanation: str = field(repr=False)


def spell_heaps(heaps: object) -> bytes:
    """Writes a list in binary, as Python limits the length of decimal numbers."""
    if isinstance(heaps, str):
        return arguments.text("heaps", heaps)
    given = arguments.listed("heaps", "text or a list of integers", heaps)
    sizes = [arguments.integer(f"heaps[{i}]", heap) for i, heap in enumerate(given)]
    for index, size in enumerate(sizes):
        if size < 0:
            raise InputError(f"heaps[{index}] is negative")
    return f"[{', '.join(map(bin, sizes))}]".encode()


def heaps_in(position: str) -> tuple[int, ...]:
    return tuple(map(arguments.parse_integer, position.split()))


def nim(
    heaps: str | Iterable[int],
    *,
    rules: str = "normal",
    most_moves: int = 100,
    time: float | None = None,
    memory: int | None = None,
    progress: ProgressFunction = None,
) -> NimAnalysis:
    """Decides a position, and lists up to `most_moves` of its winning moves.

    The rules are "normal", "misere", "subtract:1,3,4", "octal:0.77", "kayles", "dawson",
    "dawsons-kayles", "moore:K" or "wythoff". "misere:" may go before a subtraction or octal game.

    >>> analysis = nim([3, 4, 5])
    >>> analysis.winner, analysis.winning_moves
    ('first', ((1, 4, 5),))
    """
    text, name = spell_heaps(heaps), arguments.text("rules", rules)
    most = arguments.bounded("most_moves", most_moves, 0)
    call = LongCall(time, memory, None, progress)

    def work() -> NimAnalysis:
        game = call.create("nim_rules", lib.nim_rules_create, call.context, name)
        position = call.create("nim_position", lib.nim_position_parse, call.context, text)
        analysis = call.create("nim_analysis", lib.nim_analysis_create, game, position, call.limits)
        explanation = call.text(lib.nim_analysis_explain, analysis)
        record = call.record(lib.record_nim, analysis, position, None, most)
        return NimAnalysis(
            heaps=heaps_in(record["position"]),
            rules=lib.nim_rules_name(game).decode(),
            winner=record["winner"],
            nim_sum=arguments.parse_integer(record["nim_sum"]),
            winning_moves=tuple(map(heaps_in, record["winning_moves"])),
            truncated=record["truncated"],
            explanation=explanation,
        )

    return call.run(work)
