#!/usr/bin/env python3
"""Prints how hard each method's boards are, as the table in docs/scrambles.md.

Usage: bench/scrambles.py [PUZZLE [COUNT]], for a flat grid of up to 16 cells.
"""

import sys
from statistics import mean

from harness import COMMAND, Record, records_in, run


def places(board: str) -> dict[str, tuple[int, int]]:
    rows = enumerate(board.split("/"))
    return {tile: (x, y) for y, row in rows for x, tile in enumerate(row.split()) if tile != "0"}


def manhattan(record: Record) -> int:
    homes = places(record["goal"])
    tiles = places(record["board"]).items()
    return sum(abs(x - homes[tile][0]) + abs(y - homes[tile][1]) for tile, (x, y) in tiles)


def main(puzzle: str = "4x4", count: str = "1000") -> None:
    print("| Method | Moves played | Manhattan distance | Shortest solution | Least | Most |")
    print("|---|---|---|---|---|---|")
    for method in ("uniform", "walk", "loop", "mixed", "direct"):
        options = ["--method", method, "--count", count, "--seed", "1", "--json"]
        text = run([COMMAND, "scramble", puzzle, *options]).output
        dealt = records_in(text)
        solved = records_in(run([COMMAND, "solve", "--optimal", "--json"], text).output)
        lengths = [record["length"] for record in solved]
        played = f"{mean(each['length'] for each in dealt):.1f}" if "length" in dealt[0] else ""
        print(
            f"| `{method}` | {played} | {mean(map(manhattan, dealt)):.1f} | {mean(lengths):.1f}"
            f" | {min(lengths)} | {max(lengths)} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
