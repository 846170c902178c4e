#!/usr/bin/env python3
"""Measures two MPI ranks against one, or the sizes of a search's units of work and what they allow.

    cluster.py ratio [--rounds N] -- ARGUMENTS OF SOLVE
    cluster.py model [--seconds S] -- ARGUMENTS OF SOLVE, FOR ONE BOARD

The tables must have been stored. Both print a Markdown table.
"""

import argparse
import heapq
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from harness import COMMAND, read_checkpoint, records_in

CLUSTER = Path(COMMAND).with_name("fifteen-mpi")
THREADS = [2, 8, 32, 64, 128, 256, 1024]
ENOUGH_MEASURED = 0.9


def timed(ranks: int, arguments: list[str]) -> tuple[float, int, list[int]]:
    """Returns the seconds of the whole run, the nodes and the lengths."""
    command = [
        "mpirun",
        "-n",
        str(ranks),
        str(CLUSTER),
        "solve",
        "--json",
        "--threads",
        "1",
        *arguments,
    ]
    started = time.perf_counter()
    output = subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)
    seconds = time.perf_counter() - started
    records = records_in(output)
    return seconds, sum(record["nodes"] for record in records), [r["length"] for r in records]


def ratio(options: argparse.Namespace) -> None:
    runs = [[timed(ranks, options.solve) for ranks in (1, 2)] for _ in range(options.rounds)]
    assert all(one[2] == two[2] for one, two in runs), "the lengths differ"
    print("| Ranks | Seconds | Nodes | Speed-up |\n|--:|--:|--:|--:|")
    for ranks in (1, 2):
        seconds = statistics.median(run[ranks - 1][0] for run in runs)
        nodes = statistics.median(run[ranks - 1][1] for run in runs)
        speed_up = statistics.median(run[0][0] / run[ranks - 1][0] for run in runs)
        print(f"| {ranks} | {seconds:.2f} | {nodes:,.0f} | {speed_up:.2f} |")


def share_done(board: SimpleNamespace) -> float:
    done: int = sum(unit.weight for unit in board.units if unit.nodes is not None)
    total: int = sum(unit.weight for unit in board.units)
    return done / max(total, 1)


def measure_units(options: argparse.Namespace) -> SimpleNamespace:
    """Searches for a while, and then in ever shorter runs until the iteration is nearly done."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "checkpoint"
        command = [COMMAND, "solve", "--optimal", *options.solve]
        seconds, board = options.seconds, None
        while not board or share_done(board) < ENOUGH_MEASURED:
            run = [*command, "--checkpoint", path, "--time", f"{seconds:.3f}"]
            subprocess.run(run, capture_output=True, check=False)
            (later,) = read_checkpoint(path)
            assert later, "the board was not saved"
            if board and (not later.units or later.bound > board.bound):
                break
            if not later.units:
                sys.exit("the search was over too soon, or never began")
            board = later
            left = sum(unit.weight for unit in board.units if unit.nodes is None) * board.growth
            seconds = 0.7 * left * board.seconds / board.nodes + options.seconds / 10
    return board


def sizes_in_order(board: SimpleNamespace) -> list[float]:
    """A unit that was not done is given the growth of those that were."""
    done = [unit for unit in board.units if unit.nodes is not None]
    growth = sum(unit.nodes for unit in done) / sum(unit.weight for unit in done)
    return [unit.weight * growth if unit.nodes is None else unit.nodes for unit in board.units]


def makespan(sizes: list[float], threads: int) -> float:
    """In nodes. Each thread holds two units, and is given the next as it finishes one."""
    busy_until = [0.0] * threads
    wants = [(0.0, turn, thread) for turn in range(2) for thread in range(threads)]
    for size in sizes:
        _, _, thread = heapq.heappop(wants)
        busy_until[thread] += size
        heapq.heappush(wants, (busy_until[thread], 2, thread))
    return max(busy_until)


def model(options: argparse.Namespace) -> None:
    board = measure_units(options)
    sizes = sizes_in_order(board)
    total = sum(sizes)
    print(
        f"Bound {board.bound}: {total:.3g} nodes in {len(sizes):,} units, {share_done(board):.0%} "
        f"of them measured by weight; the largest has {max(sizes):.3g}.\n"
    )
    print("| Threads |", " | ".join(map(str, THREADS)), "|\n|---|" + "--:|" * len(THREADS))
    print("| Speed-up |", " | ".join(f"{total / makespan(sizes, n):.1f}" for n in THREADS), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("task", choices=["ratio", "model"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=20)
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])
    options.solve = sys.argv[split + 1 :]
    {"ratio": ratio, "model": model}[options.task](options)


if __name__ == "__main__":
    main()
