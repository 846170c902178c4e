#!/usr/bin/env python3
"""Prints how hard each method's boards are, as the table in docs/scrambles.md.

Usage: bench/scrambles.py [PUZZLE [COUNT]], for a flat grid of up to 16 cells.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean

COMMAND = os.environ.get("FIFTEEN_COMMAND", Path(__file__).resolve().parents[1] / "build/fifteen")


def run(*arguments, input=None):
    output = subprocess.check_output([COMMAND, *arguments, "--json"], input=input, text=True)
    return output, [json.loads(line) for line in output.splitlines()]


def places(board):
    rows = enumerate(board.split("/"))
    return {tile: (x, y) for y, row in rows for x, tile in enumerate(row.split()) if tile != "0"}


def manhattan(record):
    homes = places(record["goal"])
    tiles = places(record["board"]).items()
    return sum(abs(x - homes[tile][0]) + abs(y - homes[tile][1]) for tile, (x, y) in tiles)


def main(puzzle="4x4", count="1000"):
    print("| Method | Moves played | Manhattan distance | Shortest solution | Least | Most |")
    print("|---|---|---|---|---|---|")
    for method in ("uniform", "walk", "loop", "mixed", "direct"):
        text, dealt = run("scramble", puzzle, "--method", method, "--count", count, "--seed", "1")
        lengths = [record["length"] for record in run("solve", "--optimal", input=text)[1]]
        played = f"{mean(each['length'] for each in dealt):.1f}" if "length" in dealt[0] else ""
        print(
            f"| `{method}` | {played} | {mean(map(manhattan, dealt)):.1f} | {mean(lengths):.1f}"
            f" | {min(lengths)} | {max(lengths)} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
