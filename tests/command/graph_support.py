"""Graphs and a replayer for them that share no code with the library. Cells count from 1."""

import itertools
import math
import re
from collections.abc import Sequence
from typing import Any


def lattice(sides, wraps=False):
    """The edges of a box, or of a torus."""
    edges, stride = set(), 1
    for side in sides:
        for cell in range(math.prod(sides)):
            at = cell // stride % side
            if at + 1 < side or (wraps and side > 2):
                edges.add((cell + 1, cell + 1 + ((at + 1) % side - at) * stride))
        stride *= side
    return edges


def path(cells: Sequence[int]) -> set[tuple[int, int]]:
    return set(zip(cells, cells[1:]))


def edges_of(puzzle: str) -> set[tuple[int, int]]:
    """The edges of a puzzle as a record names it, each in both directions."""
    kind, _, rest = puzzle.rpartition(":")
    if kind.startswith("graph"):
        walks = ([int(cell) for cell in walk.split("-")] for walk in rest.split(",") if walk)
        edges = set().union(*map(path, walks))
    elif puzzle == "varikon:3":
        points = [p for p in itertools.product(range(3), repeat=3) if p.count(1) <= 1]
        edges = {
            (a, b)
            for (a, p), (b, q) in itertools.combinations(enumerate(points, 1), 2)
            if math.dist(p, q) == 1
        }
    elif re.fullmatch(r"[\dx]+", rest):
        edges = lattice([int(side) for side in rest.split("x")], wraps=bool(kind))
    else:
        edges = {
            "varikon": lattice([2, 2, 2]),
            "coiled": lattice([4, 4]) | {(1, 16)},
            "petersen": path(range(1, 11)) | {(1, 9), (1, 5), (2, 7), (3, 10), (4, 8), (6, 10)},
            "theta0": path([1, 2, 3, 4, 5, 6, 1, 7, 4]),
        }[puzzle]
    return edges | {(b, a) for a, b in edges}


def graph_name(cells: int, edges: set[tuple[int, int]]) -> str:
    return (
        f"graph:{cells}" + (":" if edges else "") + ",".join(f"{a}-{b}" for a, b in sorted(edges))
    )


def tiles_of(board: str) -> list[int]:
    return [int(tile) for tile in re.findall(r"\d+", board.rpartition(":")[2])]


def task(puzzle: str, tiles: Sequence[int], goal: Sequence[int]) -> dict[str, str]:
    """A record for the command to read."""
    return {"puzzle": puzzle, "board": " ".join(map(str, tiles)), "goal": " ".join(map(str, goal))}


def check_solution(record: dict[str, Any]) -> None:
    """Replays a record of `solve` in the notation "cells", and checks what it says of itself."""
    edges, tiles = edges_of(record["puzzle"]), [None] + tiles_of(record["board"])
    length = 0
    for length, move in enumerate(re.finditer(r"\S+", record["moves"]), 1):
        source, target = map(int, move[0].split("-"))
        if (source, target) not in edges or not tiles[source] or tiles[target]:
            raise AssertionError(f"move {length} is illegal")
        tiles[source], tiles[target] = 0, tiles[source]
    if tiles[1:] != tiles_of(record["goal"]):
        raise AssertionError("the moves do not reach the goal")
    bound = record["lower_bound"]
    if not bound <= length == record["length"] or record["optimal"] != (bound == length):
        raise AssertionError("the length, the bound and the claim disagree")


def by_distance(puzzle, goal):
    """Yields the sets of boards at each distance from a goal with one blank."""
    neighbours = [[] for _ in goal]
    for a, b in sorted(edges_of(puzzle)):
        neighbours[a - 1].append(b - 1)
    before, level = set(), {bytes(goal)}
    while level:
        yield level
        after = set()
        for board in level:
            blank = board.index(0)
            for cell in neighbours[blank]:
                moved = bytearray(board)
                moved[blank], moved[cell] = moved[cell], 0
                after.add(bytes(moved))
        before, level = level, after - level - before
