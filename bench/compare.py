#!/usr/bin/env python3
"""Compares the speed of two builds of the command, and prints a Markdown table.

Each workload is a fixed amount of work on seeded input, timed as a whole process. The builds take
turns, and each has its own table cache. A ratio above 1 means that the new build is slower. The
last column says whether both gave the same lengths and counts; if not, they did different work.
"""

import argparse
import os
import shlex
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from harness import print_head, print_row, records_in, run


class Workload(NamedTuple):
    name: str
    arguments: str
    # The input: the arguments of `scramble`, which the old build runs, or else `text`.
    deal: str = ""
    text: str = ""
    # The arguments of `tables build`, run beforehand. Without them, each run has an empty cache.
    tables: str = ""


# Two of the seventeen 4x4 boards that need 80 moves.
HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n0 12 10 13/15 11 14 9/3 7 2 5/4 8 6 1\n"
# One of the easiest of Korf and Felner's boards, which is for the goal "first".
EASY_5X5 = "10 3 24 12 0/7 8 11 14 21/22 23 2 1 9/17 18 6 20 4/13 15 5 19 16"
SMALL_5X5 = "--goal first --tables 5-5-5-5-4"
HEAPS = " ".join(map(str, Random(1).choices(range(10**18), k=200_000)))

WORKLOADS = [
    Workload("4x4-hard", "solve --threads 1", text=HARD * 3, tables="4x4"),
    Workload("4x4-batch", "solve --threads 1", "4x4 --count 1500", tables="4x4"),
    Workload("4x4-batch-2-threads", "solve --threads 2", "4x4 --count 3000", tables="4x4"),
    Workload("4x4-empty-cache", "solve --threads 1", "4x4 --count 150"),
    Workload("3x3-batch", "solve --threads 1", "3x3 --count 20000"),
    Workload("3x3-batch-2-threads", "solve --threads 2", "3x3 --count 30000"),
    Workload(
        "5x5-optimal",
        f"solve --threads 1 --optimal {SMALL_5X5}",
        text=EASY_5X5,
        tables=f"5x5 {SMALL_5X5}",
    ),
    Workload("mtm", "solve --threads 1 --metric mtm --tables mtm-small", "4x4 --count 10"),
    Workload("tables-build", "tables build 4x4 --threads 2"),
    Workload("grid-beam", "solve --threads 2 --effort 7", "10x10"),
    Workload("graph-beam", "solve --threads 2 --effort 25", "4x4x4"),
    Workload("greedy-200x200", "solve --method greedy", "200x200 --count 2"),
    Workload("graph-proofs", "solve --threads 1 --optimal", "coiled --count 3"),
    Workload("graph-batch", "solve --threads 1", "petersen --count 1500"),
    Workload("census", "census 3x4 --threads 1"),
    Workload("scrambles", "scramble 20x20 --seed 1 --count 30000"),
    Workload(
        "scrambles-by-distance", "scramble 4x4 --seed 1 --threads 1 --distance 45 --count 150"
    ),
    Workload("check", "check", "1000x1000"),
    Workload("check-batch", "check", "4x4 --count 50000"),
    Workload("nim-values", "nim --rules octal:0.354 --table 1000000"),
    Workload("nim-heaps", "nim", text=HEAPS),
]
COMPARED = ["length", "depths", "board", "solvable", "values", "nim_sum"]


class Build:
    """One build of the command, with the tables that it has stored."""

    def __init__(self, command: str, directory: Path):
        self.command, self.directory = os.path.abspath(command), directory

    def cache_for(self, workload: Workload) -> str:
        cache = self.directory / (workload.tables or "empty")
        if not workload.tables:
            shutil.rmtree(cache, ignore_errors=True)
        elif not cache.exists():
            building = [self.command, "tables", "build", *workload.tables.split()]
            run(building, FIFTEEN_CACHE=str(cache))
        return str(cache)

    def measure(self, workload: Workload, source: Path | None) -> tuple[float, object]:
        """Returns the seconds, and the parts of the answers that the builds should agree on."""
        command = [self.command, *shlex.split(workload.arguments), "--json"]
        result = run(command + [str(source)] * bool(source), FIFTEEN_CACHE=self.cache_for(workload))
        records = records_in(result.output)
        # On several threads, the node counts of an optimal search vary from run to run.
        repeats = "--threads 1" in workload.arguments or "--effort" in workload.arguments
        fields = COMPARED + ["nodes"] * repeats
        return result.seconds, [[record.get(field) for field in fields] for record in records]


def write_input(workload: Workload, dealer: Build, path: Path) -> Path | None:
    text = workload.text
    if workload.deal:
        text = run([dealer.command, "scramble", "--seed", "1", *workload.deal.split()]).output
    path.write_text(text)
    return path if text else None


def compare(workload: Workload, builds: list[Build], source: Path | None, runs: int) -> float:
    """Prints the workload's row, and returns the ratio of the best times."""
    times: list[list[float]] = [[], []]
    answers: list[object] = [None, None]
    for turn in range(runs):
        for side in (0, 1) if turn % 2 == 0 else (1, 0):
            seconds, answers[side] = builds[side].measure(workload, source)
            times[side].append(seconds)
    old, new = min(times[0]), min(times[1])
    median = statistics.median(after / before for before, after in zip(*times))
    same = "yes" if answers[0] == answers[1] else "no"
    print_row(workload.name, f"{old:.3f}", f"{new:.3f}", f"{new / old:.3f}", f"{median:.3f}", same)
    return new / old


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the command to compare with, such as a release")
    parser.add_argument("new", help="the command to measure")
    names = [workload.name for workload in WORKLOADS]
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, metavar="WORKLOAD", help=", ".join(names)
    )
    parser.add_argument("--runs", type=int, default=3, help="of each build on each workload")
    parser.add_argument("--limit", type=float, help="fail if a ratio of best times is above this")
    arguments = parser.parse_args()

    print_head("Workload", "Old, best s", "New, best s", "Ratio", "Median ratio", "Same answers")
    too_slow = []
    with tempfile.TemporaryDirectory() as scratch:
        builds = [Build(getattr(arguments, side), Path(scratch, side)) for side in ("old", "new")]
        for workload in WORKLOADS:
            if workload.name in arguments.only:
                source = write_input(workload, builds[0], Path(scratch, "input"))
                ratio = compare(workload, builds, source, arguments.runs)
                if arguments.limit and ratio > arguments.limit:
                    too_slow.append(workload.name)
    if too_slow:
        sys.exit(f"Above the limit: {' '.join(too_slow)}")


if __name__ == "__main__":
    main()
