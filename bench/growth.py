#!/usr/bin/env python3
"""Prints how each command's time and memory grow when its job is made ten times as large.

Usage: bench/growth.py [jobs|batches [WORD]]; with a word, only the rows whose name has it.
It needs GNU time.
Times are of the processor, for the whole process, so other work on the machine matters little.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness import COMMAND, print_head, print_row

Size = int | str

# A name, the two sizes, a line of shell that writes the input, and the command's arguments.
DEAL = "fifteen scramble --seed 1 $n"
SQUARES = ("316x316", "1000x1000")
THERE_AND_BACK = "yes RDLU | head -n $((n / 4))"
CYCLE = 'echo "($(seq -s , $n))"'
JOBS: list[tuple[str, Sequence[Size], str, str]] = [
    ("`scramble`", SQUARES, "", "scramble --seed 1 $n"),
    ("`scramble --method mixed`", SQUARES, "", "scramble --seed 1 --method mixed $n"),
    ("`scramble --distance`", (10**5, 10**6), "", "scramble --seed 1 1000x1000 --distance $n"),
    ("`check`", SQUARES, DEAL, "check input"),
    ("`check`, unsolvable", SQUARES, f"{DEAL} --unsolvable", "check input"),
    ("`check`, 3 blanks", SQUARES, f"{DEAL} --blanks 3", "check input"),
    ("`check`, a ring", ("cycle:100000", "cycle:1000000"), DEAL, "check input"),
    ("`explain`", SQUARES, DEAL, "explain input"),
    ("`explain --method snake`", SQUARES, DEAL, "explain --method snake input"),
    ("`explain --method cycles`", SQUARES, DEAL, "explain --method cycles input"),
    ("`solve --method greedy`", ("63x63", "200x200"), DEAL, "solve --method greedy input"),
    ("`solve --explain`", ("32x32", "100x100"), DEAL, "solve --explain input"),
    ("`solve`, a box", ("8x8x8", "17x17x17"), DEAL, "solve --method greedy input"),
    ("`apply`, moves", (10**6, 10**7), THERE_AND_BACK, "apply 1 2/3 0 --moves @input"),
    (
        "`apply --trace`, moves",
        (10**5, 10**6),
        THERE_AND_BACK,
        "apply 1 2/3 0 --trace --moves @input",
    ),
    ("`moves simplify`, moves", (10**6, 10**7), THERE_AND_BACK, "moves simplify @input"),
    (
        "`moves shorten`, moves",
        (10**5, 10**6),
        THERE_AND_BACK,
        "moves shorten @input --board '1 2/3 0'",
    ),
    ("`perm`, points", (10**5, 10**6), CYCLE, "perm --json @input"),
    ("`perm`, factors", (10**5, 10**6), "seq $n | sed 's/.*/(1 &)/; 1d'", "perm --json @input"),
    ("`group`", SQUARES, "", "group $n"),
    (
        "`group`, a graph's edges",
        (10**5, 10**6),
        "seq 2 $n | awk '{print $1, int($1 / 2)}'",
        "group input",
    ),
    (
        "`group --generators`, points",
        (10**4, 10**5),
        f"{CYCLE}; echo '(1 2)'",
        "group --generators @input",
    ),
    ("`census`, 132 times the boards", ("2x5", "3x4"), "", "census --threads 1 $n"),
    ("`nim`, heaps", (10**5, 10**6), "seq $n", "nim input"),
    ("`nim --table`", (10**5, 10**6), "", "nim --rules kayles --table $n"),
    ("`render` as SVG", ("100x100", "316x316"), DEAL, "render input -o out.svg"),
    ("`render` as PNG", ("32x32", "100x100"), DEAL, "render input -o out.png --size 16"),
    ("`render`, moves", (1000, 10000), THERE_AND_BACK, "render 1 2/3 0 --moves @input -o out.svg"),
    ("`bench`, 3×3 boards", (10**4, 10**5), "", "bench --puzzle 3x3 --count $n"),
]

# `apply` gets each board with moves of its own, and the others get boards as they will answer.
BATCH_SIZES = (10**5, 10**6)
BATCHES = [
    ("scramble", "scramble 3x3 --seed 1 --count $n", None),
    ("check", "check", "{form}"),
    ("solve", "solve --threads 1", "{form}"),
    ("apply", "apply --reverse", "--method walk --json"),
]


def shell(line: str, size: Size, scratch: str) -> bytes:
    variables = {
        "PATH": f"{scratch}:{os.environ['PATH']}",
        "FIFTEEN_CACHE": scratch,
        "n": str(size),
    }
    done = subprocess.run(["bash", "-c", line], cwd=scratch, env=variables, capture_output=True)
    assert done.returncode <= 1, f"{line}: {done.stderr.decode()}"
    return done.stderr


def measure(arguments: str, size: Size, scratch: str, before: str = "") -> tuple[float, float]:
    """Returns the seconds and the peak megabytes."""
    # GNU time knows the peak, but only the shell gives milliseconds.
    run = f"command time -qo peak -f %M fifteen {arguments} >/dev/null"
    said = shell(f"TIMEFORMAT='%3U %3S'; {before} (time {run})", size, scratch)
    user, system = map(float, said.split()[-2:])
    kibibytes = int(Path(scratch, "peak").read_text())
    return user + system, kibibytes * 1024 / 1e6


def print_growth(name: str, sizes: Sequence[Size], costs: list[tuple[float, float]]) -> None:
    print_row(
        name,
        " → ".join(f"{size:,}" if isinstance(size, int) else size for size in sizes),
        " → ".join(f"{seconds:.3f}" for seconds, _ in costs),
        " → ".join(f"{megabytes:.0f}" for _, megabytes in costs),
    )


def jobs(word: str, scratch: str) -> None:
    for name, sizes, make, arguments in JOBS:
        if word in name:
            before = f"({make}) >input;" if make else ""
            print_growth(name, sizes, [measure(arguments, size, scratch, before) for size in sizes])


def batches(word: str, scratch: str) -> None:
    for command, arguments, dealing in BATCHES:
        for form in "", "--json":
            deal = f"fifteen scramble 3x3 --seed 1 --count $n {(dealing or '').format(form=form)}"
            sources = {
                ", from a pipe": (f"{deal} |", ""),
                ", from a file": (f"{deal} >input;", "input"),
            }
            for source, (before, operand) in sources.items() if dealing else [("", ("", ""))]:
                name = f"`{f'{command} {form}'.strip()}`{source}"
                if word in name:
                    line = f"{arguments} {form} {operand}"
                    costs = [measure(line, size, scratch, before) for size in BATCH_SIZES]
                    print_growth(name, BATCH_SIZES, costs)


def main(part: str | None = None, word: str = "") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "fifteen").symlink_to(Path(COMMAND).resolve())
        for table in jobs, batches:
            if part in (None, table.__name__):
                print_head("Job", "Size", "Seconds", "Peak MB")
                table(word, scratch)


if __name__ == "__main__":
    main(*sys.argv[1:])
