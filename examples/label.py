"""Labels random boards with their distances and best moves, to train a program on.

    python label.py 4x4 10000 training.npz

It needs the package libfifteen, and NumPy.
"""

import argparse
import sys

import fifteen
import numpy


def show(progress: fifteen.Progress) -> None:
    print(f"\r{progress.done:,} of {progress.total:,}", end="", file=sys.stderr)


def save_training_set(puzzle: str, count: int, path: str) -> None:
    boards = numpy.array(fifteen.scramble(puzzle, count, seed=1))  # N × height × width
    labels = fifteen.label(boards, progress=show if sys.stderr.isatty() else None)
    numpy.savez_compressed(
        path,
        boards=boards,
        distances=labels.distances,  # N
        best_moves=labels.best_moves,  # N × 4: a tile slides up, left, right or down
        manhattan=labels.estimates.manhattan,  # N, as a baseline
    )
    print(f"\r{len(boards):,} boards in {path}; the mean distance is {labels.distances.mean():.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("puzzle", nargs="?", default="4x4")
    parser.add_argument("count", nargs="?", default=10_000, type=int)
    parser.add_argument("path", nargs="?", default="training.npz")
    try:
        save_training_set(**vars(parser.parse_args()))
    except ValueError as error:
        parser.error(str(error))
