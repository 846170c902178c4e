#!/usr/bin/env python3
"""Measures solving in the metric mtm, and prints Markdown tables. Every solution is replayed.

"speed" times shortest solutions of random 4x4 boards on one thread, with tables already built. A
peer is a command that reads boards for the goal "last", one a line with rows separated by slashes,
and prints a line for each: its length in multi-tile moves, and the seconds of its search.

"lengths" counts the multi-tile moves in solutions of large boards. "human" needs FIFTEEN_DATA.
"""

import csv
import math
import random
import shlex
from argparse import ArgumentParser, Namespace

from harness import (
    COMMAND,
    DATA,
    Record,
    count_pushes,
    print_head,
    print_row,
    published,
    random_board,
    records_in,
    replay,
    run,
)
from lengths import deal

SIDES = [5, 10, 20]


def solve(boards: list[str], metric: str, *options: object) -> list[Record]:
    command = [COMMAND, "solve", "--json", "--metric", metric, *map(str, options)]
    records = records_in(run(command, "\n".join(boards)).output)
    assert [record["board"] for record in records] == boards, "a board went missing"
    for record in records:
        assert replay(record["board"], record["moves"])[0] == record["goal"]
        record["pushes"] = count_pushes(record["moves"])
        assert metric != "mtm" or record["pushes"] == record["length"]
    return records


def total(records: list[Record], field: str) -> float:
    return math.fsum(record[field] for record in records)


def measure_speed(arguments: Namespace) -> None:
    generator = random.Random(arguments.seed)
    boards = [random_board(4, 4, generator) for _ in range(arguments.boards or 100)]
    # A first board, one move from the goal, is charged for the tables.
    first = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"
    building, *records = solve([first, *boards], "mtm", "--threads", 1, "--tables", "mtm-large")
    assert all(record["optimal"] for record in records)
    ours = total(records, "seconds")
    print_head(f"{len(boards)} random 4×4 boards", "Seconds", "Against ours")
    print_row(f"Ours, after {building['seconds']:.2f} s for tables", f"{ours:.2f}", "")
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        rows = [
            line.split() for line in run(shlex.split(command), "\n".join(boards))[0].splitlines()
        ]
        assert [int(row[0]) for row in rows] == [r["length"] for r in records], f"{name} disagrees"
        seconds = sum(float(row[1]) for row in rows)
        print_row(name, f"{seconds:.2f}", f"{seconds / ours:.1f}×")


def solve_both_ways(boards: list[str], arguments: Namespace) -> tuple[list[Record], list[Record]]:
    options = ["--time", arguments.time, "--threads", arguments.threads]
    return solve(boards, "stm", *options), solve(boards, "mtm", *options)


def measure_lengths(arguments: Namespace) -> None:
    print_head("Random boards", "Solved in `stm`", "In `mtm`", "Saved", "Lower bound")
    for side in arguments.sides:
        count = arguments.boards or 4
        steps, pushes = solve_both_ways(deal(side, count, arguments), arguments)
        before, after = total(steps, "pushes"), total(pushes, "pushes")
        print_row(
            f"{side}×{side}",
            f"{before / count:,.1f}",
            f"{after / count:,.1f}",
            f"{1 - after / before:.0%}",
            f"{total(pushes, 'lower_bound') / count:,.0f}",
        )


def measure_human(arguments: Namespace) -> None:
    if not DATA:
        print("\nhuman: skipped, as FIFTEEN_DATA is not set")
        return
    print_head("Human solve", "Its multi-tile moves", "Ours in `stm`", "In `mtm`")
    for row in csv.DictReader(published("human-solves.tsv").splitlines(), delimiter="\t"):
        side = int(row["size"].partition("x")[0])
        if side in arguments.sides:
            ours = (total(r, "pushes") for r in solve_both_ways([row["scramble"]], arguments))
            print_row(
                f"{side}×{side}", *(f"{n:,.0f}" for n in (count_pushes(row["solution"]), *ours))
            )


PARTS = {"speed": measure_speed, "lengths": measure_lengths, "human": measure_human}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--boards", type=int, help="how many of each size")
    parser.add_argument("--sides", nargs="+", type=int, default=SIDES)
    parser.add_argument("--time", type=float, default=2, help="seconds for each large board")
    parser.add_argument("--threads", type=int, default=2, help="for large boards")
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    for part in arguments.parts:
        PARTS[part](arguments)


if __name__ == "__main__":
    main()
