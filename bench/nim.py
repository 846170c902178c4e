#!/usr/bin/env python3
"""Times `fifteen nim`, and prints a Markdown table. Times and memory are for the whole process.

periods: the sparse-space method, beside the plain quadratic one and a peer, if they are asked for.
positions: a million heaps and heaps of 10,000 digits, with a tenth of each to show the growth.
"""

import argparse
import json
import os
import random
import re
import tempfile
from pathlib import Path

from harness import COMMAND, Record, print_row, run

GAMES = ["0.77", "0.137", "0.07", "0.127", "0.16", "0.56", "0.376", "0.354"]

# Rules, heaps, digits in each, and options.
POSITIONS: list[tuple[str, int, int, list[str]]] = [
    ("normal", 100_000, 18, []),
    ("normal", 1_000_000, 18, []),
    ("normal", 1_000_000, 18, ["--all"]),
    ("normal", 1_000_000, 18, ["--json"]),
    ("normal", 1_000_000, 18, ["--explain"]),
    ("misere", 1_000_000, 18, []),
    ("kayles", 1_000_000, 18, []),
    ("moore:3", 1_000_000, 18, []),
    ("normal", 3, 10_000, []),
    ("normal", 100, 10_000, []),
    ("normal", 1_000, 10_000, []),
    ("kayles", 3, 10_000, []),
    ("moore:3", 100, 10_000, []),
    ("wythoff", 2, 10_000, []),
]


def cost(seconds: float, megabytes: float) -> str:
    return f"{seconds:.3f} s, {megabytes:.0f} MB"


def time_plain(program: str, code: str, record: Record, allowed: float) -> str:
    """It is given only as many heaps as the theorem needs, and spared the search for the period."""
    needed = 2 * (record["preperiod"] + record["period"]) + len(code) - 2
    output, seconds, _ = run([program, code, str(needed), str(allowed)])
    reached = int(output.split()[0])
    return (
        f"{seconds:.3f} s"
        if reached == needed
        else f"{reached:,} of {needed:,} heaps in {allowed:g} s"
    )


def time_peer(program: str, code: str, record: Record) -> str:
    output, seconds, megabytes = run([program, code])
    start, period = map(int, re.findall(r"start=(\d+) period=(\d+)", output)[0])
    assert (start, period) == (record["preperiod"], record["period"]), f"they disagree on {code}"
    return cost(seconds, megabytes)


def time_periods(arguments: argparse.Namespace, scratch: Path) -> None:
    plain = str(scratch / "plain")
    if arguments.plain:
        source = Path(__file__).with_name("nim_plain.c")
        run([os.environ.get("CC", "cc"), "-O3", str(source), "-o", plain])
    print("| Game | Period | From heap | Sparse space | Plain | Peer |\n|---|---|---|---|---|---|")
    for code in arguments.games:
        output, seconds, megabytes = run(
            [COMMAND, "nim", "--rules", "octal:" + code, "--period", "--json"]
        )
        record = json.loads(output)
        cells = [
            code,
            f"{record['period']:,}",
            f"{record['preperiod']:,}",
            cost(seconds, megabytes),
            time_plain(plain, code, record, arguments.plain) if arguments.plain else "",
            time_peer(arguments.peer, code, record) if arguments.peer else "",
        ]
        print_row(*cells)


def write_heaps(path: Path, count: int, digits: int) -> None:
    """A piece at a time, as a child's peak memory starts from this process's own."""
    generator = random.Random(1)
    with path.open("w") as file:
        for _ in range(count):
            for first in range(0, digits, 1000):
                length = min(1000, digits - first)
                file.write(str(generator.randrange(10 ** (length - 1), 10**length)))
            file.write("\n")


def time_positions(scratch: Path) -> None:
    print("| Rules | Heaps | Digits | Options | Time, memory |\n|---|---|---|---|---|")
    for rules, count, digits, options in POSITIONS:
        path = scratch / f"{count}-{digits}.txt"
        if not path.exists():
            write_heaps(path, count, digits)
        command = [COMMAND, "nim", "--rules", rules, *options, str(path)]
        _, seconds, megabytes = run(["sh", "-c", 'exec "$@" >/dev/null', "sh", *command])
        spent = cost(seconds, megabytes)
        print_row(rules, f"{count:,}", f"{digits:,}", " ".join(options), spent)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=["periods", "positions"])
    parser.add_argument("--games", nargs="+", default=GAMES, metavar="CODE")
    parser.add_argument("--plain", type=float, metavar="SECONDS", help="the time for each game")
    parser.add_argument(
        "--peer", metavar="PROGRAM", help="a built old/bin/analyze of tczajka/octal-games"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.what == "periods":
            time_periods(arguments, Path(scratch))
        else:
            time_positions(Path(scratch))


if __name__ == "__main__":
    main()
