#!/usr/bin/env python3
"""Times optimal 5x5 solving on the easiest of Korf and Felner's boards, and prints Markdown rows.

Our time is for the whole process, with the tables stored, and every solution is replayed and its
length compared with the published one. A peer is a command as for speed.py, with 25 numbers a line.
"""

import argparse
import re
import shlex

from harness import COMMAND, parse_board, published, run
from speed import time_ours


def published_boards() -> list[tuple[str, int]]:
    """Each board with its length, in order of the nodes that Korf and Felner needed."""
    text = published("korf-felner50.txt")
    rows = re.findall(r"^([\d /]+) #.* optimal=(\d+) nodes_kf=(\d+)", text, re.MULTILINE)
    return [(board, int(length)) for board, length, _ in sorted(rows, key=lambda row: int(row[2]))]


def time_peer(command: str, boards: list[str]) -> tuple[list[int], float]:
    lines = (" ".join(map(str, parse_board(board)[0])) + "\n" for board in boards)
    *lengths, summary = run(shlex.split(command), "".join(lines))[0].splitlines()
    return [int(length) for length in lengths], float(summary.split()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="how many boards")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--threads", default="2")
    parser.add_argument("--memory", default="1G")
    parser.add_argument("--each", action="store_true", help="print every board's figures too")
    arguments = parser.parse_args()

    chosen = published_boards()[: arguments.count]
    boards, lengths = [board for board, _ in chosen], [length for _, length in chosen]
    run([COMMAND, "tables", "build", "5x5", "--memory", arguments.memory])
    print(f"| The {len(boards)} easiest | Seconds | Nodes | Peak MB |\n|---|---|---|---|")
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        found, seconds = time_peer(command, boards)
        assert found == lengths, f"{name} disagrees"
        print(f"| {name} | {seconds:.1f} | | |", flush=True)

    options = [
        "--optimal",
        "--goal",
        "first",
        "--threads",
        arguments.threads,
        "--memory",
        arguments.memory,
    ]
    seconds, megabytes, records = time_ours(boards, options)
    assert [record["length"] for record in records] == lengths, "lengths differ"
    nodes = sum(record["nodes"] for record in records)
    print(f"| `--threads {arguments.threads}` | {seconds:.1f} | {nodes:,} | {megabytes:.0f} |")
    for place, record in enumerate(records if arguments.each else [], 1):
        print(
            f"| {place}: {record['length']} moves, {record['tables']} "
            f"| {record['seconds']:.1f} | {record['nodes']:,} | |"
        )


if __name__ == "__main__":
    main()
