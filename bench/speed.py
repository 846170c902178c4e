#!/usr/bin/env python3
"""Times optimal 4x4 solving against other solvers in the same run, and prints a Markdown table.

Our times are for the whole process, loading and checking of tables included. A peer's are for its
search alone. A peer is a command that reads boards for the goal "first", 16 numbers a line, and
prints each length and then "seconds S". The first peer is the baseline.
"""

import random
import shlex
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from harness import (
    COMMAND,
    DATA,
    Record,
    parse_board,
    published,
    random_board,
    records_in,
    replay,
    run,
)

FIRST_RUN_BOARD = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"


Timing = tuple[float, float, list[Record]]  # Seconds, peak megabytes, and what was printed.


def read_boards(name: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in published(name).splitlines())
    return [line for line in lines if line]


def half_turned(board: str) -> str:
    """The same problem for the goal "first", as a peer wants it."""
    return " ".join(str(-tile % 16) for tile in reversed(parse_board(board)[0]))


def time_peer(command: str, boards: list[str]) -> tuple[list[int], float]:
    output, _, _ = run(shlex.split(command), "".join(half_turned(b) + "\n" for b in boards))
    *lengths, summary = output.splitlines()
    return [int(length) for length in lengths], float(summary.split()[1])


def time_ours(boards: list[str], options: list[str], **variables: str) -> Timing:
    output, seconds, megabytes = run(
        [COMMAND, "solve", "--json", *options], "\n".join(boards), **variables
    )
    records = records_in(output)
    for record in records:
        assert record["optimal"] and replay(record["board"], record["moves"]) == (
            record["goal"],
            record["length"],
        )
    return seconds, megabytes, records


def median_run(repeats: int, measure: Callable[[], Timing]) -> Timing:
    return sorted((measure() for _ in range(repeats)), key=lambda timing: timing[0])[repeats // 2]


def compare(title: str, boards: list[str], arguments: Namespace, cache: str) -> None:
    print(
        f"\n| {title} | Seconds | Against the baseline | Nodes | Peak MB |\n|---|---|---|---|---|"
    )
    lengths: list[int] | None = None
    baseline = 0.0
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        found, seconds = time_peer(command, boards)
        assert lengths in (None, found), f"{name} disagrees"
        lengths, baseline = found, baseline or seconds
        print(f"| {name} | {seconds:.2f} | {baseline / seconds:.1f}× | | |", flush=True)
    for kernel in arguments.kernels:
        for threads in (1, 2) if kernel == arguments.kernels[0] else (1,):
            options = ["--threads", str(threads)]
            measure = partial(
                time_ours, boards, options, FIFTEEN_CACHE=cache, FIFTEEN_KERNEL=kernel
            )
            seconds, megabytes, records = median_run(arguments.repeats, measure)
            assert lengths in (None, [record["length"] for record in records]), "lengths differ"
            ratio = f"{baseline / seconds:.1f}×" if baseline else ""
            nodes = sum(record["nodes"] for record in records)
            name = f"`{kernel}`, {threads} thread{'s' * (threads > 1)}"
            print(f"| {name} | {seconds:.2f} | {ratio} | {nodes:,} | {megabytes:.0f} |", flush=True)


def from_nothing(repeats: int) -> None:
    def measure(work: Callable[[str], Timing]) -> Timing:
        with tempfile.TemporaryDirectory() as cache:
            return work(cache)

    def solving(boards: list[str], *options: str) -> Callable[[str], Timing]:
        return lambda cache: time_ours(boards, [*options], FIFTEEN_CACHE=cache)

    def building(threads: str) -> Callable[[str], Timing]:
        command = [COMMAND, "tables", "build", "4x4", "--threads", threads]
        return lambda cache: (*run(command, FIFTEEN_CACHE=cache)[1:], [])

    works = {"One board of 52 moves": solving([FIRST_RUN_BOARD])}
    if DATA:
        works["Korf's 100"] = solving(read_boards("korf100.txt"), "--goal", "first")
        works["The 17 hardest boards"] = solving(read_boards("hardest17.txt"))
    works["`tables build 4x4`, 2 threads"] = building("2")
    works["`tables build 4x4`, 1 thread"] = building("1")
    print("\n| With an empty cache | Seconds | Peak MB |\n|---|---|---|")
    for name, work in works.items():
        seconds, megabytes, _ = median_run(repeats, partial(measure, work))
        print(f"| {name} | {seconds:.2f} | {megabytes:.0f} |", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["hardest", "random", "empty"])
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--kernels", nargs="+", default=["avx512", "avx2", "portable"])
    parser.add_argument("--repeats", type=int, default=3, help="our time is their median")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as cache:
        run([COMMAND, "tables", "build", "4x4"], FIFTEEN_CACHE=cache)
        if "hardest" in arguments.parts and DATA:
            compare("The 17 hardest boards", read_boards("hardest17.txt"), arguments, cache)
        if "random" in arguments.parts:
            generator = random.Random(arguments.seed)
            boards = [random_board(4, 4, generator) for _ in range(5000)]
            compare("5,000 random boards", boards, arguments, cache)
    if "empty" in arguments.parts:
        from_nothing(arguments.repeats)
    if not DATA:
        print("\nThe published boards were skipped: FIFTEEN_DATA is not set.")


if __name__ == "__main__":
    main()
