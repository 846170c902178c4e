"""Permutations, the groups that they generate, and the group of a puzzle's moves."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar, Union

from . import _arguments as arguments
from . import _native as c
from ._board import Board, board_from, create_goal, layout_of, read_problem
from ._call import Call
from ._errors import InputError, UnsupportedError, naming
from ._moves import Moves, moves_in
from ._native import Handle, lib
from ._spelling import BoardLike
from ._worker import LongCall, ProgressFunction

T = TypeVar("T")
Direction = Literal["right-to-left", "left-to-right"]

# A generator takes memory in proportion to its highest point, so the sum of those is limited.
MOST_POINTS = 100_000_000


@dataclass(frozen=True)
class Permutation:
    """A permutation of points that are numbered from 1. `str()` gives its cycles."""

    cycles: str
    #: The image of each point in turn.
    images: tuple[int, ...] = field(repr=False, compare=False)
    inverse: str = field(repr=False)
    sign: int
    order: int
    #: Shortest products of these, in the direction that was given. An odd one has no 3-cycles.
    transpositions: tuple[str, ...] = field(repr=False, compare=False)
    three_cycles: tuple[str, ...] = field(repr=False, compare=False)

    def board(self, puzzle: str, *, goal: BoardLike = "last") -> Board:
        """The goal after each tile t has gone to the cell that t maps to."""
        with Call() as call:
            target = create_goal(call, puzzle, goal, None)
            mapping = read_permutation(call, spell_permutation("permutation", self))
            board = call.create("board", lib.permutation_board, mapping, target)
            return board_from(call, board, layout_of(call, target))

    def __str__(self) -> str:
        return self.cycles


#: A product such as "(1 2 3)(2 4)^-1", or the images of the points 1, 2, 3, ...
PermutationLike = Union[str, Permutation, Iterable[int]]


def spell_permutation(name: str, value: object) -> bytes:
    if isinstance(value, (str, Permutation)):
        return arguments.text(name, str(value))
    images = arguments.listed(name, "text or a list of images", value)
    numbers = (arguments.bounded(f"{name}[{i}]", image, 1) for i, image in enumerate(images))
    return f"[{' '.join(map(str, numbers))}]".encode()


def read_permutation(call: Call, text: bytes, direction: int = 0) -> Handle:
    parse = lib.permutation_parse
    return call.create("permutation", parse, call.context, text, len(text), direction)


def permutation(product: PermutationLike, *, direction: Direction = "right-to-left") -> Permutation:
    """Works out a product of cycles, one-line forms, powers and conjugates.

    >>> permutation("(1 2)(2 3)")
    Permutation(cycles='(1 2 3)', sign=1, order=3)
    """
    way = arguments.choice("direction", direction, c.PRODUCTS)
    with Call() as call:
        handle = read_permutation(call, spell_permutation("product", product), way)
        record = call.record(lib.record_permutation, handle, way)
    return Permutation(
        cycles=record["cycles"],
        images=tuple(map(int, record["one_line"].strip("[]").split())),
        inverse=record["inverse"],
        sign=record["sign"],
        order=arguments.parse_integer(record["order"]),
        transpositions=tuple(record["transpositions"]),
        three_cycles=tuple(record["three_cycles"]),
    )


class Generator(NamedTuple):
    """A generator of a puzzle's group."""

    cycles: str
    #: Moves from the goal that make it; None if they are past the library's limits.
    moves: Moves | None


class Source(NamedTuple):
    """What a group is made from: a goal, a name such as "A4", or else generators."""

    goal: Board | None = None
    name: bytes | None = None
    generators: tuple[bytes, ...] = ()
    direction: int = 0

    def create(self, call: LongCall) -> Handle:
        if self.goal is not None:
            return call.create("group", lib.group_from_goal, read_problem(call, self.goal).goal)
        if self.name is not None:
            return call.create("group", lib.group_from_name, call.context, self.name, call.limits)
        handles = (Handle * len(self.generators))()
        points = 0
        for index, text in enumerate(self.generators):
            with naming("generator", index):
                handles[index] = handle = read_permutation(call, text, self.direction)
            points += lib.permutation_degree(handle)
            if points > MOST_POINTS:
                raise UnsupportedError(
                    f"the generators are past the limit of {MOST_POINTS:,} points"
                )
        generate = lib.group_from_generators
        return call.create("group", generate, call.context, handles, len(handles), call.limits)

    def ask(self, question: Callable[[LongCall, Handle], T], call: LongCall | None = None) -> T:
        ours = call or LongCall(None, None, None, None)
        return ours.run(lambda: question(ours, self.create(ours)))


def exact(number: str) -> int:
    if not number.isdecimal():
        raise OverflowError(f"the number is {number}, which is too large to write out")
    return arguments.parse_integer(number)


@dataclass(frozen=True, eq=False)
class Group:
    """A group of permutations. `"(1 2 3)" in group` tests for an element.

    A number above 10000! raises OverflowError, whose message has it as a formula.
    """

    #: Such as "A15" or "PGL2(5)"; None if no name is certain.
    name: str | None
    #: Why the group is what it is.
    reason: str
    _order: str = field(repr=False)
    _states: str | None = field(repr=False)
    _classes: str | None = field(repr=False)
    _source: Source = field(repr=False)

    @property
    def order(self) -> int:
        """How many elements it has."""
        return exact(self._order)

    @property
    def states(self) -> int | None:
        """For a puzzle, how many boards can reach the goal."""
        return None if self._states is None else exact(self._states)

    @property
    def classes(self) -> int | None:
        """For a puzzle, into how many sets its boards fall that cannot reach each other."""
        return None if self._classes is None else exact(self._classes)

    def elements(self) -> list[str]:
        """Every element in cycle form, for a group of up to 10,000."""
        record = self._source.ask(lambda call, group: call.record(lib.record_group_elements, group))
        return list(record["elements"])

    def generators(self, most: int = 100) -> list[Generator]:
        """For a puzzle, up to `most` of the permutations that generate its group."""
        count = arguments.bounded("most", most, 0, sys.maxsize)
        if self._source.goal is None:
            raise InputError("only a puzzle's group lists its generators")

        def question(call: LongCall, group: Handle) -> list[Generator]:
            goal = read_problem(call, self._source.goal).goal
            notation = lib.board_notation(goal)
            write = lib.record_group_generators
            record = call.record(write, group, goal, count, notation, call.limits)
            return [
                Generator(
                    each["cycles"], moves_in(each["moves"], notation) if "moves" in each else None
                )
                for each in record["generators"]
            ]

        return self._source.ask(question)

    def __contains__(self, element: PermutationLike) -> bool:
        text = spell_permutation("element", element)

        def question(call: LongCall, group: Handle) -> bool:
            candidate = read_permutation(call, text, self._source.direction)
            contains = ctypes.c_bool()
            call.require(lib.group_contains(group, candidate, contains))
            return contains.value

        return self._source.ask(question)


def source_of(what: object, goal: object, blanks: object, direction: int) -> Source:
    if isinstance(what, str) and not lib.group_is_name(arguments.text("group", what)):
        with Call() as call:
            target = create_goal(call, what, "last" if goal is None else goal, blanks)
            return Source(
                goal=board_from(call, target, layout_of(call, target)), direction=direction
            )
    if goal is not None or blanks is not None:
        raise InputError("goal and blanks are for a puzzle's group")
    if isinstance(what, str):
        return Source(name=what.encode(), direction=direction)
    given = arguments.listed("a group", "a puzzle, a name or a list of generators", what)
    texts = (spell_permutation(f"generators[{i}]", each) for i, each in enumerate(given))
    return Source(generators=tuple(texts), direction=direction)


def group(
    what: str | Iterable[PermutationLike],
    /,
    *,
    goal: BoardLike | None = None,
    blanks: int | None = None,
    direction: Direction = "right-to-left",
    time: float | None = None,
    progress: ProgressFunction = None,
) -> Group:
    """Returns a puzzle's group, a named one such as "A4", or the one that permutations generate.

    A puzzle's group has the ways that moves can permute the tiles while the blanks end at home.

    >>> group("4x4").name, group("D6").order, "(1 2)" in group(["(1 2 3)", "(2 3 4)"])
    ('A15', 12, False)
    """
    source = source_of(what, goal, blanks, arguments.choice("direction", direction, c.PRODUCTS))

    def describe(call: LongCall, handle: Handle) -> Group:
        record = call.record(lib.record_group, handle)
        states, classes = lib.group_states(handle), lib.group_classes(handle)
        return Group(
            name=record["name"],
            reason=record["reason"],
            _order=record["order"],
            _states=states and states.decode(),
            _classes=classes and classes.decode(),
            _source=source,
        )

    return source.ask(describe, LongCall(time, None, None, progress))
