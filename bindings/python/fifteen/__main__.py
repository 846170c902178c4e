"""Checks, solves and deals sliding-tile puzzles. The command `fifteen` does much more."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from pathlib import Path

import fifteen

from ._native import LEVELS, METRICS, NOTATIONS

# The exit codes of the command.
DONE, UNSOLVABLE, BAD_INPUT, LIMIT, SYSTEM, INTERRUPTED = 0, 1, 2, 3, 4, 130


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m fifteen", description=__doc__)
    parser.add_argument("--version", action="version", version=fifteen.__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    check = commands.add_parser("check", help="say whether boards can be solved, and why")
    solve = commands.add_parser("solve", help="find a solution for each board")
    scramble = commands.add_parser("scramble", help="deal fair boards")
    for command, run in [(check, check_boards), (solve, solve_boards), (scramble, deal_boards)]:
        command.set_defaults(run=run)
        command.add_argument("--goal", help="last (the default), first, snail, or a board")
        command.add_argument("--json", action="store_true", help="print an object for each board")
    for command in check, solve:
        command.add_argument("input", nargs="*", help="a board or a file; or else standard input")
        command.add_argument("--puzzle", help="such as 3x2, if the rows do not show it")
    solve.add_argument("--optimal", action="store_true", help="accept only a shortest solution")
    solve.add_argument("--time", type=float, help="the most seconds for each board")
    solve.add_argument("--metric", choices=METRICS, default="stm")
    solve.add_argument("--notation", choices=NOTATIONS)
    scramble.add_argument("puzzle", help="such as 4x4")
    scramble.add_argument("--count", type=int, default=1)
    scramble.add_argument("--seed", type=int, help="gives the same boards on every machine")
    scramble.add_argument("--level", choices=LEVELS)
    scramble.add_argument("--distance", type=int, help="the length of a shortest solution")
    return parser.parse_args()


def complain(message: object) -> None:
    """Where the package advises a keyword, this advises the option."""
    print("fifteen:", re.sub(r"\b(goal|puzzle)=", r"--\1", str(message)), file=sys.stderr)


def read_input(options: argparse.Namespace) -> list[fifteen.Board]:
    text = " ".join(options.input)
    if text in ("", "-") or os.path.isfile(text):
        data = sys.stdin.buffer.read() if text in ("", "-") else Path(text).read_bytes()
        # This is the standard library's test for UTF-8, UTF-16 and their byte order marks.
        text = data.decode(json.detect_encoding(data), errors="replace")
    boards = fifteen.read_boards(text, goal=options.goal, puzzle=options.puzzle)
    for note in dict.fromkeys(board.note for board in boards if board.note):
        complain(f"as the input was read, {note}")
    return boards


def report(options: argparse.Namespace, board: fifteen.Board, text: str, **fields: object) -> None:
    """The fields are some of those in the command's record."""
    record = {"board": str(board), "puzzle": board.puzzle, "goal": board.goal, **fields}
    print(json.dumps(record) if options.json else text)


def report_verdict(options: argparse.Namespace, verdict: fifteen.Verdict) -> int:
    text = f"{'solvable' if verdict else 'unsolvable'}\n{verdict.reason}"
    report(options, verdict.board, text, solvable=verdict.solvable, reason=verdict.reason)
    return DONE if verdict else UNSOLVABLE


def check_boards(options: argparse.Namespace) -> int:
    return max([report_verdict(options, fifteen.check(board)) for board in read_input(options)])


def solve_board(options: argparse.Namespace, board: fifteen.Board) -> int:
    keywords = {name: vars(options)[name] for name in ("optimal", "time", "metric", "notation")}
    try:
        solution = fifteen.solve(board, **keywords)
    except fifteen.UnsolvableError as error:
        return report_verdict(options, error.verdict)
    except fifteen.LimitError as error:
        complain(f"{error}; the lower bound is {error.lower_bound}")
        return LIMIT
    claim = "shortest" if solution.optimal else f"lower bound {solution.lower_bound}"
    text = f"{solution.moves}\n{solution.length} move{'s' * (solution.length != 1)}, {claim}"
    names = ("moves", "length", "metric", "optimal", "lower_bound")
    fields = {name: getattr(solution, name) for name in names}
    report(options, board, text, solvable=True, notation=solution.moves.notation, **fields)
    return DONE


def solve_boards(options: argparse.Namespace) -> int:
    return max([solve_board(options, board) for board in read_input(options)])


def deal_boards(options: argparse.Namespace) -> int:
    keywords = {name: vars(options)[name] for name in ("count", "seed", "level", "distance")}
    target = "last" if options.goal is None else options.goal
    for board in fifteen.scramble(options.puzzle, goal=target, **keywords):
        goal = "" if board.goal == "last" else f"for-goal({board.goal}) "
        report(options, board, f"{goal}{board}")
    return DONE


def main() -> int:
    options = parse_arguments()
    try:
        code: int = options.run(options)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader has left, so the flush at exit must go elsewhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except (fifteen.Error, OSError) as error:
        complain(error)
        if isinstance(error, fifteen.LimitError):
            return LIMIT
        return SYSTEM if isinstance(error, OSError) else BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
