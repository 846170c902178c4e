#!/usr/bin/env python3
"""Times the Python package, and prints the tables of "Python" in docs/performance.md.

Run it with a Python that has libfifteen and NumPy, and for the part "peer" slidingpuzzle too.
"""

import argparse
import importlib
import os
import sys
import tempfile
import time
from pathlib import Path

import fifteen
import numpy

from harness import COMMAND, print_head, print_row, records_in, run

# A whole program, as the command is: it starts, loads the boards and the tables, and saves.
PROGRAM = """
import sys, fifteen, numpy
boards, threads = numpy.load(sys.argv[1]), int(sys.argv[3])
numpy.save(sys.argv[2], fifteen.{})
"""

# The call, the command that does the same, and the way to that result in the command's record.
LABELLINGS = [
    ("label(boards, threads=threads).distances", ["analyse"], ["distance"]),
    ("distances(boards, threads=threads)", ["solve"], ["length"]),
    (
        "estimates(boards, threads=threads).manhattan",
        ["analyse", "--estimates"],
        ["estimates", "manhattan"],
    ),
]

# The puzzle, the distance or None for random boards, and how many boards.
PEER_BOARDS = [("3x3", None, 100), ("4x4", 30, 20), ("4x4", 40, 5)]


def beside_the_command(count: int, threads: str, scratch: Path) -> None:
    boards = fifteen.scramble("4x4", count, seed=1)
    numpy.save(scratch / "boards.npy", numpy.array(boards, numpy.uint8))
    text = "\n".join(map(str, boards))
    files = [str(scratch / "boards.npy"), str(scratch / "results.npy")]
    print_head(f"{count:,} random 4x4 boards", "Python, s", "Command", "Command, s")
    for call, words, keys in LABELLINGS:
        ours = run([sys.executable, "-c", PROGRAM.format(call), *files, threads])
        theirs = run([COMMAND, *words, "--json", "--threads", threads], text)
        expected = records_in(theirs.output)
        for key in keys:
            expected = [record[key] for record in expected]
        assert numpy.load(files[1]).tolist() == expected
        names = f"`{call.partition('(')[0]}`", f"`{' '.join(words)}`"
        print_row(names[0], f"{ours.seconds:.2f}", names[1], f"{theirs.seconds:.2f}")


def beside_the_peer(scale: float) -> None:
    """Each package solves a board at a time on one thread, with its default search."""
    peer = importlib.import_module("slidingpuzzle")
    print_head(
        "Boards",
        "slidingpuzzle, ms a board",
        "`solve`, ms a board",
        "Ratio",
        "Its longer solutions",
    )
    for puzzle, distance, count in PEER_BOARDS:
        boards = fifteen.scramble(puzzle, max(1, round(count * scale)), seed=1, distance=distance)
        arrays = list(numpy.array(boards))
        fifteen.free_tables()
        started = time.perf_counter()
        ours = [fifteen.solve(array, threads=1).length for array in arrays]
        between = time.perf_counter()
        theirs = [len(peer.search(array).solution) for array in arrays]
        our_seconds, their_seconds = between - started, time.perf_counter() - between
        assert all(shortest <= length for shortest, length in zip(ours, theirs))
        print_row(
            f"{len(boards)} of {puzzle}, " + (f"{distance} moves away" if distance else "random"),
            f"{their_seconds / len(boards) * 1000:,.0f}",
            f"{our_seconds / len(boards) * 1000:.2f}",
            f"{their_seconds / our_seconds:,.0f}",
            sum(shortest < length for shortest, length in zip(ours, theirs)),
        )


def main() -> None:
    parts = ["command", "peer"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of boards")
    parser.add_argument("--threads", default="2")
    parser.add_argument("--cache", help="where to store tables; by default a new directory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FIFTEEN_CACHE"] = options.cache or scratch
        fifteen.build_tables("4x4", tables="7-8")
        if "command" in options.parts:
            beside_the_command(int(100_000 * options.scale), options.threads, Path(scratch))
        if "peer" in options.parts:
            beside_the_peer(options.scale)


if __name__ == "__main__":
    main()
