#!/usr/bin/env python3
"""Solves seeded boards on graphs and boxes, replays every solution, and prints Markdown tables.

Each board gets a process and a cache of its own, so every time includes any tables that it builds. Peak
memory cannot show less than this script itself has used, about 18 MB.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator

from harness import (
    COMMAND,
    Record,
    check_solution,
    edges_of,
    graph_name,
    path,
    print_head,
    print_row,
    task,
    tiles_of,
)

Edges = set[tuple[int, int]]
# A name, a puzzle or a maker of 200-cell graphs, the blanks, and how many tiles are identical.
Row = tuple[str, str | Callable[[random.Random], Edges], int, int]


def run(command: str, tasks: list[Record], *options: str) -> tuple[list[Record], float, float]:
    """Returns the records, the seconds and the peak memory in megabytes."""
    with (
        tempfile.TemporaryFile("w+") as source,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryDirectory() as cache,
    ):
        source.writelines(json.dumps(one) + "\n" for one in tasks)
        source.seek(0)
        environment = {**os.environ, "FIFTEEN_CACHE": cache}
        started = time.perf_counter()
        process = subprocess.Popen(
            [COMMAND, command, "--json", *options], stdin=source, stdout=output, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1):
            raise subprocess.CalledProcessError(process.returncode, process.args)
        output.seek(0)
        return [json.loads(line) for line in output], seconds, usage.ru_maxrss * 1024 / 1e6


def neighbours_of(puzzle: str) -> dict[int, list[int]]:
    neighbours: dict[int, list[int]] = {}
    for a, b in sorted(edges_of(puzzle)):
        neighbours.setdefault(a - 1, []).append(b - 1)
    return neighbours


def deal(puzzle: str, blanks: int, identical: int, rng: random.Random) -> Record:
    """Uniform among the boards that can reach the goal, or where those are rare, a long walk."""
    neighbours = neighbours_of(puzzle)
    cells = len(neighbours)
    goal = [1 + cell // identical for cell in range(cells - blanks)] + [0] * blanks
    shuffles = [task(puzzle, rng.sample(goal, cells), goal) for _ in range(30)]
    for shuffle, verdict in zip(shuffles, run("check", shuffles)[0]):
        if verdict["solvable"]:
            return shuffle
    tiles, empty = goal[:], list(range(cells - blanks, cells))
    last: list[int | None] = [None] * blanks
    for _ in range(rng.randrange(500_000, 1_000_000)):
        blank = rng.randrange(blanks)
        ways = neighbours[empty[blank]]
        cell = rng.choice([way for way in ways if way != last[blank]] or ways)
        last[blank] = empty[blank] if tiles[cell] else None
        if tiles[cell]:
            tiles[empty[blank]], tiles[cell], empty[blank] = tiles[cell], 0, cell
    return task(puzzle, tiles, goal)


def distance_sum(record: Record) -> int:
    """For distinct tiles."""
    neighbours, goal, total = neighbours_of(record["puzzle"]), tiles_of(record["goal"]), 0
    for cell, tile in enumerate(tiles_of(record["board"])):
        seen = {cell}
        while tile and goal.index(tile) not in seen:
            seen |= {other for one in seen for other in neighbours[one]}
            total += 1
    return total


def solve(one: Record, *options: str) -> Record:
    (record,), seconds, megabytes = run("solve", [one], "--notation", "cells", *options)
    check_solution(record)
    return {**record, "moves": None, "wall": seconds, "megabytes": megabytes}


def tree(rng: random.Random, cells: int = 200) -> Edges:
    return {(rng.randint(max(1, cell - 8), cell - 1), cell) for cell in range(2, cells + 1)}


def chords(rng: random.Random, count: int, cells: int = 200) -> Edges:
    pairs = (rng.sample(range(1, cells + 1), 2) for _ in range(count))
    return path([*range(1, cells + 1), 1]) | {(min(pair), max(pair)) for pair in pairs}


def farthest(puzzle: str) -> list[Record]:
    """The boards at the greatest distance from the goal."""
    (census,), _, _ = run("census", [], puzzle)
    return [{"puzzle": puzzle, "board": board} for board in census["antipodes"]]


SHORTEST: list[Row] = [
    ("varikon", "varikon", 1, 1),
    ("petersen", "petersen", 1, 1),
    ("coiled", "coiled", 1, 1),
    ("14-puzzle", "4x4", 2, 1),
    ("torus:4x4", "torus:4x4", 1, 1),
    ("2x2x2x2", "2x2x2x2", 1, 1),
    ("4x4, 4 kinds of tile", "4x4", 1, 4),
    ("4x4, 8 kinds of tile", "4x4", 1, 2),
    ("4x4, 4 blanks", "4x4", 4, 1),
    ("cycle:200", "cycle:200", 1, 1),
]
SHORT: list[Row] = [
    ("varikon:3", "varikon:3", 1, 1),
    ("3x3x3", "3x3x3", 1, 1),
    ("3x3x3x3", "3x3x3x3", 1, 1),
    ("5x5x5", "5x5x5", 1, 1),
    ("10x10x10", "10x10x10", 1, 1),
    ("torus:8x8", "torus:8x8", 1, 1),
    ("8x8, 2 blanks", "8x8", 2, 1),
    ("8x8, 8 kinds of tile", "8x8", 1, 8),
    ("20x10, 50 blanks", "20x10", 50, 1),
    ("cycle of 200, 200 chords", lambda rng: chords(rng, 200), 1, 1),
    ("cycle of 200, 10 chords", lambda rng: chords(rng, 10), 1, 1),
    ("cycle of 200, 1 chord", lambda rng: chords(rng, 1), 1, 1),
    ("cycle of 200, 1 chord, 2 blanks", lambda rng: chords(rng, 1), 2, 1),
    ("tree of 200, 20 blanks", tree, 20, 1),
]


def tasks_for(row: Row, count: int, seed: int) -> Iterator[Record]:
    name, puzzle, blanks, identical = row
    rng = random.Random(f"{name} {seed}")
    for _ in range(count):
        dealt = graph_name(200, puzzle(rng)) if callable(puzzle) else puzzle
        yield deal(dealt, blanks, identical, rng)


def mean(records: list[Record], field: str) -> float:
    return statistics.fmean(record[field] for record in records)


def print_shortest(name: str, records: list[Record]) -> None:
    times = [record["wall"] for record in records]
    print_row(
        name,
        f"{sum(record['optimal'] for record in records)} of {len(records)}",
        f"{mean(records, 'length'):,.1f}",
        f"{statistics.median(times):.3f}",
        f"{max(times):.3f}",
        f"{max(record['megabytes'] for record in records):.0f}",
    )


def print_short(row: Row, tasks: list[Record], options: list[str]) -> None:
    built = [solve(one, "--method", "greedy") for one in tasks]
    records = [solve(one, *options) for one in tasks]
    total = sum(record["length"] for record in records)
    print_row(
        row[0],
        f"{mean(built, 'length'):,.0f}",
        f"{mean(records, 'length'):,.0f}",
        f"{mean(records, 'lower_bound'):,.0f}",
        f"{total / sum(map(distance_sum, records)):.2f}" if row[3] == 1 else "",
        f"{max(record['wall'] for record in records):.2f}",
        f"{max(record['megabytes'] for record in records):.0f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="names of the rows to run (default: all)")
    parser.add_argument("--count", type=int, help="boards in a row (default: 20 small, 2 large)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--time", help="seconds for each board (default: the command's own)")
    parser.add_argument("--threads", default="2")
    arguments = parser.parse_args()
    options = ["--threads", arguments.threads] + (
        ["--time", arguments.time] if arguments.time else []
    )

    def is_wanted(name: str) -> bool:
        return not arguments.rows or name in arguments.rows

    print_head("Boards", "Proved shortest", "Mean length", "Median s", "Slowest s", "Peak MB")
    for puzzle in "varikon", "petersen":
        if is_wanted(name := f"{puzzle}, farthest"):
            print_shortest(name, [solve(one, *options) for one in farthest(puzzle)])
    for row in SHORTEST:
        if is_wanted(row[0]):
            tasks = tasks_for(row, arguments.count or 20, arguments.seed)
            print_shortest(row[0], [solve(one, *options) for one in tasks])

    print_head(
        "Boards", "Constructed", "Length", "Lower bound", "× distance sum", "Slowest s", "Peak MB"
    )
    for row in SHORT:
        if is_wanted(row[0]):
            print_short(row, list(tasks_for(row, arguments.count or 2, arguments.seed)), options)


if __name__ == "__main__":
    main()
